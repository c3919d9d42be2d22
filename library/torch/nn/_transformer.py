"""Attention with several heads, and the transformer that is built of it."""

from copy import deepcopy

import _gnomon as _g

import torch
from torch._arguments import INFINITY, require_rank, require_shape
from torch.nn import functional as F
from torch.nn import init
from torch.nn._containers import ModuleList
from torch.nn._linear import Dropout, Linear
from torch.nn._module import _Layer
from torch.nn._normalization import LayerNorm
from torch.nn._weights import constant, start


def _additive(mask, like):
    if mask.dtype is torch.bool:
        return like.new_zeros(mask.shape).masked_fill(mask, -INFINITY)
    message = "a mask holds booleans or floats, unlike {}"
    _g.require(mask.is_floating_point(), "type-mismatch", message, mask)
    return mask.type_as(like)


class MultiheadAttention(_Layer):
    def __init__(
        self,
        embed_dim,
        num_heads,
        dropout=0.0,
        bias=True,
        *,
        kdim=None,
        vdim=None,
        batch_first=False,
        device=None,
        dtype=None,
    ):
        message = "{} features do not make {} equal heads"
        _g.require(embed_dim % num_heads == 0, "assertion", message, embed_dim, num_heads)
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim = embed_dim if kdim is None else kdim
        self.vdim = embed_dim if vdim is None else vdim
        self.dropout, self.batch_first = dropout, batch_first
        is_fused = self.kdim == embed_dim and self.vdim == embed_dim
        self.in_proj_weight = constant((3 * embed_dim, embed_dim), 0, dtype) if is_fused else None
        for name, width in (("q", embed_dim), ("k", self.kdim), ("v", self.vdim)):
            weight = None if is_fused else constant((embed_dim, width), 0, dtype)
            setattr(self, name + "_proj_weight", weight)
        self.in_proj_bias = constant((3 * embed_dim,), 0, dtype) if bias else None
        self.out_proj = Linear(embed_dim, embed_dim, bias, dtype=dtype)
        start(self, "_reset_parameters")

    def _reset_parameters(self):
        for _, parameter in self._own_parameters():
            if parameter.ndim == 2:
                init.xavier_uniform_(parameter)
        if self.in_proj_bias is not None:
            init.zeros_(self.in_proj_bias)
            init.zeros_(self.out_proj.bias)

    def _heads(self, k, input):
        """Projects a batch of sequences, and puts the heads before the steps."""
        first, width = k * self.embed_dim, self.embed_dim
        if self.in_proj_weight is None:
            weight = (self.q_proj_weight, self.k_proj_weight, self.v_proj_weight)[k]
        else:
            weight = self.in_proj_weight.narrow(0, first, width)
        bias = None if self.in_proj_bias is None else self.in_proj_bias.narrow(0, first, width)
        projected = F.linear(input, weight, bias)
        return projected.unflatten(-1, (self.num_heads, self.head_dim)).transpose(1, 2)

    def _bias(self, query, key, key_padding_mask, attn_mask):
        """What the masks add to the scores, or None."""
        batch, sizes, total = len(query), (query.size(1), key.size(1)), None
        if attn_mask is not None:
            shape = sizes if attn_mask.ndim == 2 else (batch * self.num_heads, *sizes)
            require_shape(_g.elements(attn_mask), shape, "the attention mask")
            total = _additive(attn_mask, query)
            total = total if total.ndim == 2 else total.unflatten(0, (batch, self.num_heads))
        if key_padding_mask is not None:
            require_shape(_g.elements(key_padding_mask), (batch, sizes[1]), "the padding mask")
            padding = _additive(key_padding_mask, query)[:, None, None]
            total = padding if total is None else total + padding
        return total

    def forward(
        self,
        query,
        key,
        value,
        key_padding_mask=None,
        need_weights=True,
        attn_mask=None,
        average_attn_weights=True,
        is_causal=False,
    ):
        require_rank(_g.elements(query), (2, 3), "the query")
        for other in (key, value):
            require_rank(_g.elements(other), (query.ndim,), "a key or a value of this query")
        is_single = query.ndim == 2
        # PyTorch's result has the steps outermost in memory, except on its path for inference.
        may_be_fused = self.batch_first and not self.training and _g.shares_buffer(query, key)
        if is_single:
            query, key, value = query[None], key[None], value[None]
            key_padding_mask = None if key_padding_mask is None else key_padding_mask[None]
        elif not self.batch_first:
            query, key, value = [x.transpose(0, 1) for x in (query, key, value)]
        require_shape(_g.elements(value), (len(query), key.size(1), value.size(2)), "the value")
        bias = self._bias(query, key, key_padding_mask, attn_mask)
        q, k, v = self._heads(0, query), self._heads(1, key), self._heads(2, value)
        p, weights = self.dropout * self.training, None
        if need_weights:
            scores = q @ k.transpose(2, 3) * self.head_dim**-0.5
            weights = F.dropout((scores if bias is None else scores + bias).softmax(-1), p)
            mixed, weights = weights @ v, weights.mean(1) if average_attn_weights else weights
        else:
            mixed = F.scaled_dot_product_attention(q, k, v, bias, p)
        order = (0, 2, 1, 3) if may_be_fused or is_single else (2, 0, 1, 3)
        output = self.out_proj(mixed.permute(order).flatten(2))
        if is_single:
            return output[0], None if weights is None else weights[0]
        return output.transpose(0, 1) if self.batch_first and not may_be_fused else output, weights


class _TransformerLayer(_Layer):
    """Blocks of attention and then a feed-forward one, each with a residual connection."""

    def __init__(
        self,
        d_model,
        nhead,
        dim_feedforward=2048,
        dropout=0.1,
        activation="relu",
        layer_norm_eps=1e-5,
        batch_first=False,
        norm_first=False,
        bias=True,
        device=None,
        dtype=None,
    ):
        options = {"bias": bias, "dtype": dtype}
        for name in self._attentions:
            block = MultiheadAttention(d_model, nhead, dropout, batch_first=batch_first, **options)
            setattr(self, name, block)
        self.linear1 = Linear(d_model, dim_feedforward, **options)
        self.dropout = Dropout(dropout)
        self.linear2 = Linear(dim_feedforward, d_model, **options)
        numbers = ("1", "2", "3")[: len(self._attentions) + 1]
        for number in numbers:
            setattr(self, "norm" + number, LayerNorm(d_model, layer_norm_eps, **options))
        for number in numbers:
            setattr(self, "dropout" + number, Dropout(dropout))
        self.norm_first = norm_first
        self.activation = getattr(F, activation) if type(activation) is str else activation

    def _residual(self, number, x, block, *args):
        norm, dropout = getattr(self, "norm" + number), getattr(self, "dropout" + number)
        if self.norm_first:
            return x + dropout(block(norm(x), *args))
        return norm(x + dropout(block(x, *args)))

    def _attend(self, x, attention, memory, mask, padding):
        memory = x if memory is None else memory
        return attention(x, memory, memory, padding, False, mask)[0]

    def _feed_forward(self, x):
        return self.linear2(self.dropout(self.activation(self.linear1(x))))


class TransformerEncoderLayer(_TransformerLayer):
    _attentions = ("self_attn",)

    def forward(self, src, src_mask=None, src_key_padding_mask=None, is_causal=False):
        masks = (src_mask, src_key_padding_mask)
        x = self._residual("1", src, self._attend, self.self_attn, None, *masks)
        return self._residual("2", x, self._feed_forward)


class TransformerDecoderLayer(_TransformerLayer):
    _attentions = ("self_attn", "multihead_attn")

    def forward(
        self,
        tgt,
        memory,
        tgt_mask=None,
        memory_mask=None,
        tgt_key_padding_mask=None,
        memory_key_padding_mask=None,
        tgt_is_causal=False,
        memory_is_causal=False,
    ):
        own, cross = (tgt_mask, tgt_key_padding_mask), (memory_mask, memory_key_padding_mask)
        x = self._residual("1", tgt, self._attend, self.self_attn, None, *own)
        x = self._residual("2", x, self._attend, self.multihead_attn, memory, *cross)
        return self._residual("3", x, self._feed_forward)


class _Stack(_Layer):
    def _make(self, layer, num_layers, norm):
        self.layers = ModuleList([deepcopy(layer) for _ in _g.unrolled(num_layers)])
        self.num_layers, self.norm = num_layers, norm

    def _run(self, x, *args):
        for layer in self.layers:
            x = layer(x, *args)
        return x if self.norm is None else self.norm(x)


class TransformerEncoder(_Stack):
    def __init__(
        self, encoder_layer, num_layers, norm=None, enable_nested_tensor=True, mask_check=True
    ):
        self._make(encoder_layer, num_layers, norm)

    def forward(self, src, mask=None, src_key_padding_mask=None, is_causal=None):
        return self._run(src, mask, src_key_padding_mask)


class TransformerDecoder(_Stack):
    def __init__(self, decoder_layer, num_layers, norm=None):
        self._make(decoder_layer, num_layers, norm)

    def forward(
        self,
        tgt,
        memory,
        tgt_mask=None,
        memory_mask=None,
        tgt_key_padding_mask=None,
        memory_key_padding_mask=None,
        tgt_is_causal=None,
        memory_is_causal=False,
    ):
        paddings = (tgt_key_padding_mask, memory_key_padding_mask)
        return self._run(tgt, memory, tgt_mask, memory_mask, *paddings)


class Transformer(_Layer):
    def __init__(
        self,
        d_model=512,
        nhead=8,
        num_encoder_layers=6,
        num_decoder_layers=6,
        dim_feedforward=2048,
        dropout=0.1,
        activation="relu",
        *,
        layer_norm_eps=1e-5,
        batch_first=False,
        norm_first=False,
        bias=True,
    ):
        sizes = (d_model, nhead, dim_feedforward)
        options = (dropout, activation, layer_norm_eps, batch_first, norm_first, bias)
        norms = [LayerNorm(d_model, layer_norm_eps, bias=bias) for _ in (0, 1)]
        layer = TransformerEncoderLayer(*sizes, *options)
        self.encoder = TransformerEncoder(layer, num_encoder_layers, norms[0])
        layer = TransformerDecoderLayer(*sizes, *options)
        self.decoder = TransformerDecoder(layer, num_decoder_layers, norms[1])
        self.d_model, self.nhead, self.batch_first = d_model, nhead, batch_first
        start(self, "_reset_parameters")

    def _reset_parameters(self):
        for parameter in self.parameters():
            if parameter.ndim > 1:
                init.xavier_uniform_(parameter)

    def forward(
        self,
        src,
        tgt,
        src_mask=None,
        tgt_mask=None,
        memory_mask=None,
        src_key_padding_mask=None,
        tgt_key_padding_mask=None,
        memory_key_padding_mask=None,
        src_is_causal=None,
        tgt_is_causal=None,
        memory_is_causal=False,
    ):
        memory = self.encoder(src, src_mask, src_key_padding_mask)
        paddings = (tgt_key_padding_mask, memory_key_padding_mask)
        return self.decoder(tgt, memory, tgt_mask, memory_mask, *paddings)

    @staticmethod
    def generate_square_subsequent_mask(sz, device=None, dtype=None):
        return torch.full((sz, sz), -INFINITY, dtype=dtype).triu(1)
