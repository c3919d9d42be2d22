"""The functions that cut a tensor into views. All are methods too.

They give a tuple, or a list if the number of pieces is large or known only at run time.
"""

import _gnomon as _g
import numpy as np

from torch._arguments import dim_of, is_surely

# Each piece of a tuple is interpreted on its own by the loop that takes it.
_MAX_PIECES = 64


def _axis(a, dim):
    _g.require(a.ndim > 0, "shape-mismatch", "{} has no axis to split", a)
    return dim_of(a, dim)


def _pieces(count, piece):
    if _g.is_constant(count) and count <= _MAX_PIECES:
        return _g.tuple([piece(i) for i in _g.unrolled(count)])
    return [piece(i) for i in range(count)]


def _piece(a, dim, step, i):
    length = _g.min(step, a.shape[dim] - i * step)
    return _g.tensor(_g.section(a, dim, i * step, length, 1))


def _equal_pieces(a, dim, step, count):
    return _g.tuple([_g.tensor(_g.section(a, dim, i * step, step, 1)) for i in _g.unrolled(count)])


def split(tensor, split_size_or_sections=None, dim=0, *, split_size=None):
    a = _g.elements(tensor)
    dim, step = _axis(a, dim), split_size if split_size is not None else split_size_or_sections
    if _g.length(step) is not None:
        return split_with_sizes(tensor, step, dim)
    size, step = a.shape[dim], _g.index(step)
    if is_surely(step == 0) and is_surely(size == 0):
        return _equal_pieces(a, dim, 0, 1)
    _g.require(step > 0, "bad-value", "cannot split {} into pieces of {}", a, step)
    count = _g.max((size + step - 1) // step, 1)
    for guess in (count,) if _g.is_constant(count) else (1, 2, 3, 4, 5, 6, 7, 8):
        if guess <= _MAX_PIECES and is_surely(size == guess * step):
            return _equal_pieces(a, dim, step, guess)
    return _pieces(count, lambda i: _piece(a, dim, step, i))


def split_with_sizes(input, split_sizes, dim=0):
    a = _g.elements(input)
    dim, pieces, start = _axis(a, dim), [], 0
    for length in split_sizes:
        length = _g.index(length)
        _g.require(length >= 0, "bad-value", "a piece cannot have {} elements", length)
        pieces.append((start, length))
        start += length
    message = "the pieces add up to {}, but axis {} of {} is {}"
    _g.require(start == a.shape[dim], "shape-mismatch", message, start, dim, a, a.shape[dim])
    views = [_g.tensor(_g.section(a, dim, start, length, 1)) for start, length in pieces]
    return _g.tuple(views) if _g.has_elements(views) else views


def chunk(input, chunks, dim=0):
    a = _g.elements(input)
    dim = _axis(a, dim)
    _g.require(chunks > 0, "bad-value", "cannot split {} into {} chunks", a, chunks)
    size = a.shape[dim]
    if _g.is_constant(chunks) and is_surely(size % chunks == 0):
        return _equal_pieces(a, dim, size // chunks, chunks)
    step = (size + chunks - 1) // chunks
    if _g.is_constant(size) or not _g.is_constant(chunks):
        return split(input, step, dim)
    message = "Gnomon cannot handle a variable size that gives fewer chunks than were asked for"
    _g.require((chunks - 1) * step < size, "unsupported", message)
    last = _g.section(a, dim, (chunks - 1) * step, size - (chunks - 1) * step, 1)
    return (*_equal_pieces(a, dim, step, chunks - 1), _g.tensor(last))


def tensor_split(input, indices_or_sections, dim=0):
    a = _g.elements(input)
    pieces = np.array_split(a, _g.unwrapped(indices_or_sections), _axis(a, dim))
    views = [_g.tensor(piece) for piece in pieces]
    return _g.tuple(views) if _g.has_elements(views) else views


def unbind(input, dim=0):
    a = _g.elements(input)
    before = (slice(None),) * _axis(a, dim)
    return _pieces(a.shape[len(before)], lambda i: _g.tensor(a[(*before, i, ...)]))
