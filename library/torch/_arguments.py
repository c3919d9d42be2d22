"""How PyTorch's functions read their arguments: tensors become arrays, and options are checked."""

import _gnomon as _g

BOOL = _g.dtype_named("bool")
I64 = _g.dtype_named("int64")
F16 = _g.dtype_named("float16")
F32 = _g.dtype_named("float32")
F64 = _g.dtype_named("float64")
INFINITY = 1e999


def dim_of(a, dim, extra=0):
    """The axis counted from the start. An array with no axes is taken to have one."""
    rank, dim = a.ndim + extra or 1, _g.constant(dim)
    _g.require(-rank <= dim < rank, "bad-axis", "there is no axis {} for {}", dim, a)
    return dim % rank


def dims_of(a, dims):
    """Distinct axes in ascending order. None, or none at all, stands for every axis."""
    if dims is None:
        return _g.unrolled(a.ndim)
    if not _g.has_elements(dims):
        return (dim_of(a, dims),)[: a.ndim]
    given = [dim_of(a, dim) for dim in dims]
    found = _g.tuple([k for k in _g.unrolled(a.ndim) if k in given or len(given) == 0])
    _g.require(len(given) <= (len(found) or 1), "bad-axis", "an axis is repeated in {}", (*dims,))
    return found


def sizes_of(args):
    """Integers that are given one by one, or as one sequence."""
    if _g.length(args) == 1 and _g.is_unknown(args[0]):
        return args[0]
    if _g.length(args) == 1 and not _g.is_number(args[0]) and not _g.is_tensor(args[0]):
        args = args[0]
    return args if _g.has_elements(args) else _g.tuple([_g.index(size) for size in args])


def each(value, count):
    """An option that has a value for each of some axes, or one for all."""
    if _g.length(value) is None:
        return (value,) * count
    message = "{} does not have one value for each of {} axes"
    _g.require(len(value) == 1 or len(value) == count, "bad-value", message, (*value,), count)
    return (*value,) * (count // len(value))


def product(sizes):
    total = 1
    for size in sizes:
        total *= size
    return total


def replaced(items, position, item):
    return (*items[:position], item, *items[position + 1 :])


def is_surely(condition):
    return _g.is_constant(condition) and condition


def category(dtype):
    """The order in which kinds of number widen: bool, integer, float, complex."""
    return (0, 1, 1, 2, 3)[_g.find_text("buifc", _g.dtype_facts(dtype)[1])]


def numpy_dtype(dtype, default):
    if dtype is None:
        return default
    if type(dtype) is type:
        return {float: F64, int: I64, bool: BOOL, complex: _g.result_type(1j)}[dtype]
    is_dtype = type(dtype).__name__ == "dtype" and _g.class_has(type(dtype), "_numpy")
    _g.require(is_dtype, "type-mismatch", "one of PyTorch's dtypes is needed, not {}", dtype)
    return _g.part(dtype, 0)


def float_dtype(dtype):
    return _g.default_dtype() if dtype is None else numpy_dtype(dtype, None)


def cast(a, dtype):
    return a if _g.is_array(a) and a.dtype is dtype else _g.convert(a, dtype)


def precise(a):
    """The array in the dtype that PyTorch computes with, which for float16 is float32."""
    return _g.convert(a, F32) if a.dtype is F16 else a


def floats(tensor):
    """The array of a tensor, for a function that has no kernel for integers."""
    a = _g.elements(tensor)
    _g.require(_g.is_inexact(a), "type-mismatch", "this function takes floats, not {}", a)
    return a


def as_floats(tensor):
    """The array of a tensor, for a function that converts integers."""
    a = _g.elements(tensor)
    return a if _g.is_inexact(a) else _g.convert(a, _g.default_dtype())


def optional(tensor):
    return None if tensor is None else _g.elements(tensor)


def number(value):
    """A Python number, which may come as a tensor of one element."""
    if _g.is_tensor(value):
        return value.item()
    _g.require(_g.is_number(value), "type-mismatch", "a number is needed here, not {}", value)
    return value


def require_same_dtype(a, b):
    _g.require(a.dtype is b.dtype, "type-mismatch", "{} and {} differ in dtype", a, b)


def require_rank(a, ranks, what):
    _g.require(a.ndim in ranks, "shape-mismatch", "{} cannot be {}", what, a)


def require_shape(a, shape, what):
    message = "{} is {}, but must have the shape {}"
    _g.require(a.ndim == len(shape), "shape-mismatch", message, what, a, shape)
    for k in _g.unrolled(a.ndim):
        size, wanted = a.shape[k], shape[k]
        phrase = "{} is {}, but must have the shape {}\nits axis {} is {}, not {}"
        _g.require(size == wanted, "shape-mismatch", phrase, what, a, shape, k, size, wanted)


def require_indices(indices, size):
    """For the functions that, unlike a subscript, take no negative index."""
    if not _g.only_checks():
        is_outside = _g.convert((indices < 0) | (indices >= size), I64)
        count = _g.reduce("sum", _g.full(indices.shape, is_outside), _g.unrolled(indices.ndim))
        _g.require(count == 0, "bad-index", "an index is out of range for a size of {}", size)
