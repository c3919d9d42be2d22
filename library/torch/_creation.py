"""The functions that make tensors."""

import _gnomon as _g
import numpy as np

from torch._arguments import I64, cast, float_dtype, number, numpy_dtype, sizes_of
from torch._dtypes import preserve_format
from torch._results import dense, filled, ordered_like


def _default_for(dtype):
    """The dtype that PyTorch gives Python numbers, for the one that NumPy does."""
    if dtype.kind == "c":
        return _g.result_type(_g.default_dtype(), 1j)
    return _g.default_dtype() if dtype.kind == "f" else dtype


def full(size, fill_value, *, dtype=None, layout=None, device=None, requires_grad=False):
    value = number(fill_value)
    natural = _g.result_type(value)
    dtype = numpy_dtype(dtype, I64 if natural.kind in "iu" else _default_for(natural))
    return _g.tensor(filled(size, value, dtype))


def _constant(value, sizes, size, dtype):
    shape = sizes_of(sizes) if size is None else size
    return _g.tensor(filled(shape, value, float_dtype(dtype)))


def zeros(*sizes, size=None, dtype=None, layout=None, device=None, requires_grad=False):
    return _constant(0, sizes, size, dtype)


def ones(*sizes, size=None, dtype=None, layout=None, device=None, requires_grad=False):
    return _constant(1, sizes, size, dtype)


empty = zeros


def full_like(
    input,
    fill_value,
    *,
    dtype=None,
    device=None,
    requires_grad=False,
    memory_format=None,
    **options,
):
    a = _g.elements(input)
    result = _g.tensor(filled(a.shape, number(fill_value), numpy_dtype(dtype, a.dtype)))
    if memory_format is None or memory_format is preserve_format:
        return ordered_like(result, a)
    return result.contiguous(memory_format)


def zeros_like(input, **options):
    return full_like(input, 0, **options)


def ones_like(input, **options):
    return full_like(input, 1, **options)


empty_like = zeros_like


def eye(n, m=None, *, dtype=None, device=None, requires_grad=False):
    return _g.tensor(np.eye(n, m, 0, float_dtype(dtype)))


def arange(start=None, end=None, step=1, *, dtype=None, device=None, requires_grad=False):
    if end is None:
        start, end = 0, start
    start, end, step = 0 if start is None else number(start), number(end), number(step)
    _g.require(step != 0, "bad-value", "the step of `arange` cannot be zero")
    message = "`arange` cannot go from {} to {} in steps of {}"
    _g.require(end >= start if step > 0 else end <= start, "bad-value", message, start, end, step)
    is_whole = not (_g.is_inexact(start) or _g.is_inexact(end) or _g.is_inexact(step))
    dtype = numpy_dtype(dtype, I64 if is_whole else _g.default_dtype())
    if is_whole and _g.is_constant((start, step)) and start == 0 and step == 1:
        return _g.tensor(cast(_g.iota(end), dtype))
    return _g.tensor(cast(np.arange(start, end, step), dtype))


def linspace(start, end, steps, *, dtype=None, device=None, requires_grad=False):
    values = np.linspace(number(start), number(end), steps)
    return _g.tensor(_g.convert(values, float_dtype(dtype)))


def logspace(start, end, steps, base=10.0, *, dtype=None, device=None, requires_grad=False):
    values = base ** np.linspace(number(start), number(end), steps)
    return _g.tensor(_g.convert(values, float_dtype(dtype)))


def from_numpy(ndarray):
    _g.require(_g.is_array(ndarray), "type-mismatch", "{} is not an array of NumPy's", ndarray)
    return _g.tensor(ndarray[...])


def _natural_dtype(data):
    """Python's floats count as the default dtype, and arrays as what they are."""
    if type(data) is range:
        return I64
    if not isinstance(data, (tuple, list)):
        data = _g.unwrapped(data)
        if _g.is_array(data) or isinstance(data, np.generic):
            return data.dtype
        _g.require(_g.is_number(data), "type-mismatch", "a tensor cannot be made of {}", data)
        return _default_for(_g.result_type(data))
    found = [_g.tensor(filled((), 0, _natural_dtype(form))) for form in _g.element_forms(data)]
    return _g.promoted(False, *found)[0].dtype if found else _g.default_dtype()


def _numbers(data):
    """The nest, with each tensor as its one number."""
    if isinstance(data, (tuple, list)):
        return [_numbers(item) for item in data]
    return data.item() if _g.is_tensor(data) else data


def tensor(data, *, dtype=None, device=None, requires_grad=False, pin_memory=False):
    dtype = _natural_dtype(data) if dtype is None else numpy_dtype(dtype, None)
    if _g.is_tensor(data):
        a = _g.detached(_g.elements(data))
        return ordered_like(dense(_g.convert(a, dtype)), a)
    if _g.is_array(data):
        return ordered_like(dense(_g.convert(data, dtype)), data)
    if _g.is_number(data):
        return _g.tensor(_g.convert(data, dtype))
    table = _g.literal(data, dtype)
    return dense(np.asarray(_numbers(data), dtype) if table is None else table)


def as_tensor(data, dtype=None, device=None):
    if _g.is_tensor(data) or _g.is_array(data):
        return (data if _g.is_tensor(data) else from_numpy(data)).to(dtype=dtype)
    return tensor(data, dtype=dtype)


def scalar_tensor(s, *, dtype=None, device=None):
    return _g.tensor(_g.convert(s, float_dtype(dtype)))
