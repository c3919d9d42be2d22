"""Dense layers, tables, dropout, and the layers that only reshape."""

import _gnomon as _g

import torch
from torch.nn import functional as F
from torch.nn._module import Parameter, _Layer
from torch.nn._weights import blank, redraw, start


class Identity(_Layer):
    def __init__(self, *args, **kwargs):
        pass

    def forward(self, input):
        return input


class Linear(_Layer):
    def __init__(self, in_features, out_features, bias=True, device=None, dtype=None):
        self.in_features, self.out_features = in_features, out_features
        self.weight = blank((out_features, in_features), dtype)
        self.bias = blank((out_features,), dtype) if bias else None
        start(self)

    def reset_parameters(self):
        redraw((self.weight, self.bias), self.in_features)

    def forward(self, input):
        return F.linear(input, self.weight, self.bias)


class LazyLinear(Linear):
    def __init__(self, out_features, bias=True, device=None, dtype=None):
        self.in_features, self.out_features = None, out_features
        self.weight, self.bias = Parameter(), Parameter() if bias else None

    def forward(self, input):
        if self.in_features is None:
            made = Linear(input.size(-1), self.out_features, self.bias is not None)
            self.in_features, self.weight.data = made.in_features, made.weight
            if self.bias is not None:
                self.bias.data = made.bias
        return F.linear(input, self.weight, self.bias)


class Bilinear(_Layer):
    def __init__(
        self, in1_features, in2_features, out_features, bias=True, device=None, dtype=None
    ):
        self.in1_features, self.in2_features = in1_features, in2_features
        self.out_features = out_features
        self.weight = blank((out_features, in1_features, in2_features), dtype)
        self.bias = blank((out_features,), dtype) if bias else None
        start(self)

    def reset_parameters(self):
        redraw((self.weight, self.bias), self.in1_features)

    def forward(self, input1, input2):
        return F.bilinear(input1, input2, self.weight, self.bias)


class Embedding(_Layer):
    def __init__(
        self,
        num_embeddings,
        embedding_dim,
        padding_idx=None,
        max_norm=None,
        *,
        sparse=False,
        _weight=None,
        device=None,
        dtype=None,
    ):
        self.num_embeddings, self.embedding_dim = num_embeddings, embedding_dim
        if padding_idx is not None:
            padding_idx = _g.position(padding_idx, num_embeddings)
        self.padding_idx, self.max_norm = padding_idx, max_norm
        if _weight is None:
            self.weight = blank((num_embeddings, embedding_dim), dtype)
            start(self)
        else:
            self.weight = Parameter(_weight)

    def reset_parameters(self):
        self.weight.detach().normal_()
        self._fill_padding_idx_with_zero()

    def _fill_padding_idx_with_zero(self):
        if self.padding_idx is not None:
            self.weight.detach()[self.padding_idx] = 0

    @classmethod
    def from_pretrained(cls, embeddings, freeze=True, padding_idx=None):
        return cls(*embeddings.shape, padding_idx, _weight=embeddings).requires_grad_(not freeze)

    def forward(self, input):
        return F.embedding(input, self.weight, self.padding_idx, self.max_norm)


class _Dropout(_Layer):
    def __init__(self, p=0.5, inplace=False):
        _g.require(0 <= p <= 1, "bad-value", "a probability lies between 0 and 1")
        self.p, self.inplace = p, inplace


class Dropout(_Dropout):
    def forward(self, input):
        return F.dropout(input, self.p, self.training, self.inplace)


class Dropout1d(_Dropout):
    def forward(self, input):
        return F.dropout1d(input, self.p, self.training, self.inplace)


class Dropout2d(_Dropout):
    def forward(self, input):
        return F.dropout2d(input, self.p, self.training, self.inplace)


class Dropout3d(_Dropout):
    def forward(self, input):
        return F.dropout3d(input, self.p, self.training, self.inplace)


class Flatten(_Layer):
    def __init__(self, start_dim=1, end_dim=-1):
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, input):
        return torch.flatten(input, self.start_dim, self.end_dim)


class Unflatten(_Layer):
    def __init__(self, dim, unflattened_size):
        self.dim, self.unflattened_size = dim, unflattened_size

    def forward(self, input):
        return torch.unflatten(input, self.dim, self.unflattened_size)


class CosineSimilarity(_Layer):
    def __init__(self, dim=1, eps=1e-8):
        self.dim, self.eps = dim, eps

    def forward(self, x1, x2):
        return F.cosine_similarity(x1, x2, self.dim, self.eps)


class PairwiseDistance(_Layer):
    def __init__(self, p=2.0, eps=1e-6, keepdim=False):
        self.norm, self.eps, self.keepdim = p, eps, keepdim

    def forward(self, x1, x2):
        return F.pairwise_distance(x1, x2, self.norm, self.eps, self.keepdim)
