"""`torch.linalg`, over NumPy's."""

import _gnomon as _g
import numpy as np

import torch
from torch._arguments import floats, require_same_dtype


def _wrapped(result):
    """LAPACK leaves matrices in Fortran's order, which PyTorch keeps for some."""
    return _g.tensor(_g.laid_out(result, None) if result.ndim > 1 else result)


def _call(name, A, *args):
    return _wrapped(getattr(np.linalg, name)(floats(A), *args))


class _Factors(tuple):
    __incomplete__ = True

    Q = U = eigenvalues = sign = _part(0)
    R = S = eigenvectors = logabsdet = _part(1)
    Vh = _part(2)


def _factors(name, A, *args):
    parts = getattr(np.linalg, name)(floats(A), *args)
    return _g.tuple([_wrapped(part) for part in parts], _Factors)


def _hermitian(A):
    """A matrix of which one triangle is read. Its gradient is shared between the two."""
    is_square = floats(A).ndim > 1 and A.shape[-1] == A.shape[-2]
    _g.require(is_square, "shape-mismatch", "{} is no square matrix", A)
    change = (A - A.detach()).where(A.isfinite(), 0)
    return A.detach() + (change + change.mT.conj()) * 0.5


def inv(A):
    return _call("inv", A)


def det(A):
    return _call("det", A)


def pinv(A):
    return _call("pinv", A, max(A.shape[-2:]) * torch.finfo(A.dtype).eps)


def cholesky(A, *, upper=False):
    A = _hermitian(A)
    return _call("cholesky", A.mT).mT if upper else _call("cholesky", A)


def svdvals(A):
    return _call("svdvals", A)


def eigvalsh(A, UPLO="L"):
    return _call("eigvalsh", _hermitian(A), UPLO)


def solve(A, B):
    require_same_dtype(floats(A), floats(B))
    if B.ndim > 1 and B.ndim == A.ndim - 1 and B.shape == A.shape[:-1]:
        return solve(A, B[..., None])[..., 0]
    return _call("solve", A, floats(B))


def slogdet(A):
    return _factors("slogdet", A)


def qr(A, mode="reduced"):
    return _factors("qr", A, mode)


def svd(A, full_matrices=True):
    return _factors("svd", A, full_matrices)


def eigh(A, UPLO="L"):
    return _factors("eigh", _hermitian(A), UPLO)


def vector_norm(x, ord=2, dim=None, keepdim=False, *, dtype=None):
    return x.norm(ord, dim, keepdim, dtype=dtype)


def matrix_norm(A, ord="fro", dim=(-2, -1), keepdim=False):
    return _call("norm", A, ord, (*dim,), keepdim)


def norm(A, ord=None, dim=None, keepdim=False):
    axes = A.ndim if dim is None else _g.length(dim) or 1
    if ord is None or axes == 1:
        return A.norm(ord, dim, keepdim)
    return matrix_norm(A, ord, (0, 1) if dim is None else dim, keepdim)


def cross(input, other, *, dim=-1):
    return input.cross(other, dim)


matmul = torch.matmul
matrix_power = torch.matrix_power
