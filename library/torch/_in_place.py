"""The methods that write to their tensor."""

import _gnomon as _g

import torch
from torch._draws import draw_like, draw_normal, draw_uniform
from torch._results import require_unexpanded, store, stored_as


def _update(name, input, /, *args, **kwargs):
    return store(input, getattr(input, name)(*args, **kwargs))


def _in_place(name):
    return _as_method(_g.bind(_update, name))


abs_ = _in_place("abs")
add_ = _in_place("add")
addcdiv_ = _in_place("addcdiv")
addcmul_ = _in_place("addcmul")
addmm_ = _in_place("addmm")
bitwise_and_ = _in_place("bitwise_and")
bitwise_not_ = _in_place("bitwise_not")
bitwise_or_ = _in_place("bitwise_or")
bitwise_xor_ = _in_place("bitwise_xor")
ceil_ = _in_place("ceil")
clamp_ = _in_place("clamp")
clamp_max_ = _in_place("clamp_max")
clamp_min_ = _in_place("clamp_min")
clip_ = _in_place("clip")
cos_ = _in_place("cos")
cumsum_ = _in_place("cumsum")
div_ = _in_place("div")
eq_ = _in_place("eq")
erf_ = _in_place("erf")
erfinv_ = _in_place("erfinv")
exp_ = _in_place("exp")
floor_ = _in_place("floor")
floor_divide_ = _in_place("floor_divide")
fmod_ = _in_place("fmod")
ge_ = _in_place("ge")
gt_ = _in_place("gt")
index_add_ = _in_place("index_add")
index_copy_ = _in_place("index_copy")
index_fill_ = _in_place("index_fill")
index_put_ = _in_place("index_put")
le_ = _in_place("le")
lerp_ = _in_place("lerp")
log_ = _in_place("log")
log1p_ = _in_place("log1p")
logical_and_ = _in_place("logical_and")
logical_not_ = _in_place("logical_not")
logical_or_ = _in_place("logical_or")
lt_ = _in_place("lt")
masked_fill_ = _in_place("masked_fill")
masked_scatter_ = _in_place("masked_scatter")
mul_ = _in_place("mul")
nan_to_num_ = _in_place("nan_to_num")
ne_ = _in_place("ne")
neg_ = _in_place("neg")
pow_ = _in_place("pow")
reciprocal_ = _in_place("reciprocal")
relu_ = _in_place("relu")
remainder_ = _in_place("remainder")
round_ = _in_place("round")
rsqrt_ = _in_place("rsqrt")
scatter_ = _in_place("scatter")
scatter_add_ = _in_place("scatter_add")
scatter_reduce_ = _in_place("scatter_reduce")
sigmoid_ = _in_place("sigmoid")
sign_ = _in_place("sign")
sin_ = _in_place("sin")
sqrt_ = _in_place("sqrt")
square_ = _in_place("square")
sub_ = _in_place("sub")
tanh_ = _in_place("tanh")
tril_ = _in_place("tril")
triu_ = _in_place("triu")
trunc_ = _in_place("trunc")


def copy_(input, other, non_blocking=False):
    a, values = _g.elements(input), other if _g.is_number(other) else _g.elements(other)
    _g.store_result(a, stored_as(values, a.dtype))
    return input


def fill_(input, value):
    if _g.is_tensor(value):
        _g.require(value.ndim == 0, "shape-mismatch", "a fill is one number, not {}", value)
    require_unexpanded(_g.elements(input))
    return copy_(input, value)


def zero_(input):
    return fill_(input, 0)


def fill_diagonal_(input, fill_value):
    _g.require(input.ndim == 2, "unsupported", "Gnomon cannot fill the diagonal of {}", input)
    fill_(input.diagonal(), fill_value)
    return input


def uniform_(input, a=0, b=1, *, generator=None):
    dtype = input.dtype._numpy
    return copy_(input, draw_like(input, lambda shape: draw_uniform(shape, dtype, a, b, generator)))


def normal_(input, mean=0, std=1, *, generator=None):
    def draw(shape):
        is_dense = (
            _g.only_checks() or _g.strides(_g.elements(input)) is None or input.is_contiguous()
        )
        return draw_normal(shape, input.dtype._numpy, mean, std, generator, is_dense)

    return copy_(input, draw_like(input, draw))


def bernoulli_(input, p=0.5, *, generator=None):
    return copy_(input, torch.rand(input.shape, generator=generator) < p)


def exponential_(input, lambd=1, *, generator=None):
    fractions = torch.rand(input.shape, dtype=torch.float64, generator=generator)
    return copy_(input, -torch.log1p(-fractions) / lambd)


def random_(input, low, high=None, *, generator=None):
    low, high = (0, low) if high is None else (low, high)
    return copy_(
        input, draw_like(input, lambda size: torch.randint(low, high, size, generator=generator))
    )


def requires_grad_(input, requires_grad=True):
    input.requires_grad = requires_grad
    return input
