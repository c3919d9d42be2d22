"""The distributions that policies and variational models use most."""

import _gnomon as _g

import torch
from torch.nn import functional as F

_LOG_ROOT_TWO_PI = 0.9189385332046727


def _broadcast(*values):
    tensors = [value for value in values if _g.is_tensor(value)]
    dtype = tensors[0].dtype if tensors else torch.get_default_dtype()
    made = [v if _g.is_tensor(v) else torch.tensor(v, dtype=dtype) for v in values]
    return torch.broadcast_tensors(*made)


def _require_one(probs, logits):
    message = "a distribution takes either `probs` or `logits`"
    _g.require((probs is None) != (logits is None), "bad-value", message)


def _clamped(probs):
    eps = torch.finfo(probs.dtype).eps
    return probs.clamp(eps, 1 - eps)


class Distribution:
    __incomplete__ = True

    event_shape = property(lambda self: torch.Size())

    def _require_valid(self, are_valid, what):
        if not _g.only_checks() and self._validate_args is not False:
            _g.require(are_valid.all(), "bad-value", "the distribution is given invalid {}", what)

    def sample(self, sample_shape=()):
        return self.rsample(sample_shape).detach()


class Normal(Distribution):
    def __init__(self, loc, scale, validate_args=None):
        self._validate_args = validate_args
        self.loc, self.scale = _broadcast(loc, scale)
        self._require_valid((self.scale > 0) & (self.loc == self.loc), "parameters")
        self.batch_shape = self.loc.shape

    mean = property(lambda self: self.loc)
    stddev = property(lambda self: self.scale)
    variance = property(lambda self: self.stddev**2)

    def rsample(self, sample_shape=()):
        noise = torch.randn((*sample_shape, *self.batch_shape), dtype=self.loc.dtype)
        return self.loc + noise * self.scale

    def log_prob(self, value):
        return -0.5 * ((value - self.loc) / self.scale) ** 2 - self.scale.log() - _LOG_ROOT_TWO_PI

    def cdf(self, value):
        return 0.5 * (1 + ((value - self.loc) / self.scale / 2**0.5).erf())

    def entropy(self):
        return 0.5 + _LOG_ROOT_TWO_PI + self.scale.log()

    def _divergence(self, other):
        ratio, shift = (self.scale / other.scale) ** 2, ((self.loc - other.loc) / other.scale) ** 2
        return 0.5 * (ratio + shift - 1 - ratio.log())


class Uniform(Distribution):
    def __init__(self, low, high, validate_args=None):
        self._validate_args = validate_args
        self.low, self.high = _broadcast(low, high)
        self._require_valid(self.low < self.high, "bounds")
        self.batch_shape = self.low.shape

    def rsample(self, sample_shape=()):
        fractions = torch.rand((*sample_shape, *self.batch_shape), dtype=self.low.dtype)
        return self.low + fractions * (self.high - self.low)

    def log_prob(self, value):
        self._require_valid((self.low <= value) & (value <= self.high), "values")
        return ((self.low <= value) & (value < self.high)).type_as(self.low).log() - self.entropy()

    def entropy(self):
        return (self.high - self.low).log()


class Bernoulli(Distribution):
    def __init__(self, probs=None, logits=None, validate_args=None):
        self._validate_args = validate_args
        _require_one(probs, logits)
        (given,) = _broadcast(logits if probs is None else probs)
        self.probs = given.sigmoid() if probs is None else given
        self._require_valid((self.probs >= 0) & (self.probs <= 1), "probabilities")
        self.logits = given if probs is None else _clamped(given).logit()
        self.batch_shape = given.shape

    mean = property(lambda self: self.probs)

    def sample(self, sample_shape=()):
        return torch.bernoulli(self.probs.expand(*sample_shape, *self.batch_shape))

    def log_prob(self, value):
        self._require_valid((value == 0) | (value == 1), "values")
        logits, value = _broadcast(self.logits, value)
        return -F.binary_cross_entropy_with_logits(logits, value, reduction="none")

    def entropy(self):
        return F.binary_cross_entropy_with_logits(self.logits, self.probs, reduction="none")


class Categorical(Distribution):
    def __init__(self, probs=None, logits=None, validate_args=None):
        self._validate_args = validate_args
        _require_one(probs, logits)
        self.probs = logits.softmax(-1) if probs is None else probs / probs.sum(-1, True)
        self._require_valid(self.probs >= 0, "probabilities")
        self.logits = logits.log_softmax(-1) if probs is None else _clamped(self.probs).log()
        self.batch_shape = self.probs.shape[:-1]

    def sample(self, sample_shape=()):
        rows = self.probs.reshape(self.batch_shape.numel(), self.probs.size(-1))
        drawn = torch.multinomial(rows, torch.Size(sample_shape).numel(), True)
        return drawn.t().reshape((*sample_shape, *self.batch_shape))

    def log_prob(self, value):
        value, logits = torch.broadcast_tensors(value.long()[..., None], self.logits)
        return logits.gather(-1, value[..., :1])[..., 0]

    def entropy(self):
        return -(self.probs * self.logits.clamp(min=torch.finfo(self.probs.dtype).min)).sum(-1)

    def _divergence(self, other):
        terms = self.probs * (self.logits - other.logits)
        terms = torch.where(other.probs == 0, torch.inf, terms)
        return torch.where(self.probs == 0, 0, terms).sum(-1)


class Independent(Distribution):
    def __init__(self, base_distribution, reinterpreted_batch_ndims, validate_args=None):
        self.base_dist, self._count = base_distribution, reinterpreted_batch_ndims

    event_shape = property(lambda self: self.base_dist.batch_shape[len(self.batch_shape) :])
    batch_shape = property(lambda self: self.base_dist.batch_shape[: -self._count or None])
    mean = property(lambda self: self.base_dist.mean)

    def _total(self, terms):
        return terms.flatten(-self._count).sum(-1) if self._count else terms

    def sample(self, sample_shape=()):
        return self.base_dist.sample(sample_shape)

    def rsample(self, sample_shape=()):
        return self.base_dist.rsample(sample_shape)

    def log_prob(self, value):
        return self._total(self.base_dist.log_prob(value))

    def entropy(self):
        return self._total(self.base_dist.entropy())

    def _divergence(self, other):
        return self._total(kl_divergence(self.base_dist, other.base_dist))


def kl_divergence(p, q):
    if type(p) is not type(q):
        return _g.unsupported("the divergence between distributions of two kinds")
    return p._divergence(q)
