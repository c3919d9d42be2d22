"""Products of matrices. Unlike other functions, they do not promote. All are methods too."""

import _gnomon as _g
import numpy as np

from torch._arguments import BOOL, require_rank, require_same_dtype
from torch._results import dense


def _factors(input, other):
    a, b = _g.elements(input), _g.elements(other)
    require_same_dtype(a, b)
    _g.require(a.dtype is not BOOL, "type-mismatch", "cannot multiply {} by {}", a, b)
    return a, b


def matmul(input, other):
    return _g.tensor(_g.matmul(*_factors(input, other)))


def _of_ranks(input, other, first, second, name):
    require_rank(_g.elements(input), (first,), "the first factor of " + name)
    require_rank(_g.elements(other), (second,), "the second factor of " + name)
    return matmul(input, other)


def mm(input, mat2):
    return _of_ranks(input, mat2, 2, 2, "`mm`")


def mv(input, vec):
    return _of_ranks(input, vec, 2, 1, "`mv`")


def dot(input, tensor):
    return _of_ranks(input, tensor, 1, 1, "`dot`")


def bmm(input, mat2):
    result = _of_ranks(input, mat2, 3, 3, "`bmm`")
    message = "`bmm` does not broadcast, and the batches of {} and {} differ"
    _g.require(len(input) == len(mat2), "shape-mismatch", message, input, mat2)
    return result


def _added(input, product, beta, alpha):
    require_same_dtype(_g.elements(input), _g.elements(product))
    input = input.expand_as(product)
    return product * alpha if beta == 0 else product * alpha + input * beta


def addmm(input, mat1, mat2, *, beta=1, alpha=1):
    return _added(input, mm(mat1, mat2), beta, alpha)


def addmv(input, mat, vec, *, beta=1, alpha=1):
    return _added(input, mv(mat, vec), beta, alpha)


def baddbmm(input, batch1, batch2, *, beta=1, alpha=1):
    return _added(input, bmm(batch1, batch2), beta, alpha)


def outer(input, vec2):
    for vector in (input, vec2):
        require_rank(_g.elements(vector), (1,), "a factor of `outer`")
    return input[:, None] * vec2


ger = outer


def inner(input, other):
    return dense(np.inner(*_factors(input, other)))


def kron(input, other):
    return dense(np.kron(*_g.promoted(False, input, other)))


def cross(input, other, dim=None):
    dim = (*input.shape,).index(3) if dim is None else dim
    return dense(np.cross(*_factors(input, other), axis=dim))


def trace(input):
    require_rank(_g.elements(input), (2,), "the argument of `trace`")
    return input.diagonal().sum()


def matrix_power(input, n):
    return dense(np.linalg.matrix_power(_g.elements(input), n))
