"""The builtins that iterate.

A generator runs inside the loop that consumes it, so these cost what the plain loop would. It
cannot be suspended, so only an `_Iterator` can be advanced step by step.
"""

import _gnomon as _g
from _iterators import _Cursor, _Entries, _is_unrolled, _Iterator, _sequence_of, _zip_in_step


class _Exhausted: ...


# What a program's `__next__` returns where it raises `StopIteration`.
_EXHAUSTED = _g.record(_Exhausted, 0)


def _iterate(value):
    """What a `for` runs over, for a value that is no built-in container or generator."""
    if _is_enum(value):
        return tuple(_g.get_attribute(value, name) for name in value._member_names_)
    if _has_method(value, "_drain"):
        return value._drain()
    if _has_method(value, "__iter__"):
        iterator = value.__iter__()
        if _has_method(iterator, "__next__") and not _has_method(iterator, "_drain"):
            return _advancing(iterator)
        if type(iterator) is not type(value):
            return iterator
        _g.require(False, "type-mismatch", "{} has no `__next__`", iterator)
    if _has_method(value, "__getitem__") and not _g.is_number(value):
        return _g.unsupported("iteration through `__getitem__`", value)
    return _g.lack_method(value, "__iter__", "{} is not iterable")


def _advancing(iterator):
    while True:
        item = _g.advance(iterator)
        if item is _EXHAUSTED:
            return
        yield _g.dispatch(_unless_exhausted, item, _MISSING)


def _unless_exhausted(item, default):
    if item is not _EXHAUSTED:
        return item
    if default is _MISSING:
        raise StopIteration
    return default


def _bound_next(iterator):
    if isinstance(iterator, (type, super)):
        return _g.unsupported("`__next__` of a class")
    return _g.bind(next, iterator)


def _is_indexed(value):
    return _g.is_array(value) or isinstance(value, (tuple, list, range, _Entries))


def _indexed(iterable):
    return iterable if _is_indexed(iterable) else _collect(iterable)


def _shortest(sequences):
    count = len(sequences[0])
    for sequence in sequences[1:]:
        count = _g.min(count, len(sequence))
    return count


def _positions(sequences):
    """The indices that they all have. They are constants if the elements may be unlike."""
    count = _shortest(sequences)
    for sequence in sequences:
        if _is_unrolled(sequence) and _g.is_constant(count):
            return _g.unrolled(count)
    return range(count)


def _in_any_order(iterable):
    return iterable._items if _has_method(iterable, "_is_set") else iterable


def enumerate(iterable, start=0):
    start = _g.index(start)
    if _g.is_array(iterable) or type(iterable) is range:
        for i in range(len(iterable)):
            yield start + i, iterable[i]
    else:
        for item in iterable:
            yield start, item
            start += 1


def zip(*iterables, strict=False):
    for iterable in iterables:
        if not _is_indexed(iterable):
            return _zip_in_step(iterables, strict)
    return _zip_indexed(iterables, strict)


def _zip_indexed(sequences, strict):
    if len(sequences) == 0:
        return
    count = _shortest(sequences)
    if strict:
        for sequence in sequences:
            message = "`zip` is given sequences of the lengths {} and {}"
            first = len(sequences[0])
            _g.require(len(sequence) == first, "bad-value", message, first, len(sequence))
    for i in _positions(sequences):
        yield _g.tuple([sequence[i] for sequence in sequences])
        message = "Gnomon cannot handle `zip` of a list whose length changes"
        _g.require(_shortest(sequences) == count, "unsupported", message)


def _transposed(rows):
    """`zip(*rows)`, with lists in place of tuples whose length is known only at run time."""
    _g.require(len(rows) > 0, "unsupported", "Gnomon cannot handle `zip(*rows)` with no rows")
    width = len(rows[0])
    for row in rows:
        message = "Gnomon cannot handle `zip(*rows)` with a row that is shorter than the first"
        _g.require(len(row) >= width, "unsupported", message)
    return _g.tuple([[row[k] for row in rows] for k in _g.unrolled(width)])


def reversed(sequence, /):
    if _has_method(sequence, "__reversed__"):
        return sequence.__reversed__()
    if _is_enum(sequence):
        return _backwards(_iterate(sequence))
    if _is_indexed(sequence) or _has_method(sequence, "__getitem__"):
        return _backwards(sequence)
    return _g.lack_method(sequence, "__reversed__", "{} cannot be reversed")


def _backwards(sequence):
    """No generator itself, so that the length is read at once."""
    return _counting_down(sequence, len(sequence) - 1, _positions((sequence,)))


def _counting_down(sequence, last, positions):
    for i in positions:
        if type(sequence) is list and last - i >= len(sequence):
            return
        yield sequence[last - i]


def map(function, first, /, *others):
    if len(others) == 0:
        for item in first:
            yield function(item)
    else:
        for items in zip(first, *others):
            yield function(*items)


def filter(function, iterable, /):
    for item in iterable:
        if item if function is None else function(item):
            yield item


def iter(iterable, /):
    if _is_indexed(iterable):
        return _Cursor(iterable)
    if type(iterable) is _Generator or _has_method(iterable, "_drain"):
        return iterable
    if _has_method(iterable, "_snapshot"):
        return _Cursor(_sequence_of(iterable))
    iterator = iterable.__iter__() if _has_method(iterable, "__iter__") else _iterate(iterable)
    return _Cursor(iterator) if _is_indexed(iterator) else iterator


def next(iterator, default=_MISSING, /):
    if type(iterator) is _Generator:
        for item in iterator:
            return item
    elif isinstance(iterator, _Iterator):
        if iterator._has_next():
            return iterator._take()
    elif not _has_method(iterator, "__next__"):
        return _g.lack_method(iterator, "__next__", "{} is not an iterator")
    else:
        return _g.dispatch(_unless_exhausted, _g.advance(iterator), default)
    return _unless_exhausted(_EXHAUSTED, default)


def any(iterable, /):
    for item in _in_any_order(iterable):
        if item:
            return True
    return False


def all(iterable, /):
    for item in _in_any_order(iterable):
        if not item:
            return False
    return True


def sum(iterable, /, start=0):
    if type(start) is str:
        _g.require(False, "type-mismatch", "`sum` does not take strings; use `join`")
    # As CPython does, this makes up for the rounding errors of Python's own floats, and no others.
    lost = 0.0
    for item in _in_any_order(iterable):
        if type(start) is float and type(item) is float:
            lost += _rounding_error(start, item)
        elif type(item) is not int and type(item) is not bool:
            start, lost = _restored(start, lost), 0.0
        start = start + item
    return _restored(start, lost)


def _rounding_error(a, b):
    """What `a + b` is short of the exact sum."""
    total = a + b
    error = (a - total) + b if abs(a) >= abs(b) else (b - total) + a
    return _g.item(_g.elementwise("stop_gradient", error))


def _restored(total, lost):
    return total + lost if type(total) is float and 0 < abs(lost) < 1e999 else total


def min(first, /, *others, key=None, default=_MISSING):
    return _extreme((first, *others) if others else first, key, default, False)


def max(first, /, *others, key=None, default=_MISSING):
    return _extreme((first, *others) if others else first, key, default, True)


def _extreme(items, key, default, largest):
    """The best so far is None, or a tuple of the element and, if there is a key, its rank."""
    if key is not None and type(items) is list and not _g.has_elements(items):
        # A position is cheaper to carry around the loop than an element that holds objects.
        if default is not _MISSING and len(items) == 0:
            return default
        return items[_extreme(range(len(items)), lambda i: key(items[i]), _MISSING, largest)]
    best = None
    for item in _in_any_order(items) if key is None else items:
        candidate = (item,) if key is None else (item, key(item))
        if best is None:
            best = candidate
        elif key is None and type(item) is int and type(best[0]) is int:
            best = (_g.max(best[0], item) if largest else _g.min(best[0], item),)
        elif candidate[-1] > best[-1] if largest else candidate[-1] < best[-1]:
            best = candidate
    return _g.dispatch(_winner, best, default)


def _winner(best, default):
    if best is not None:
        return best[0]
    if default is _MISSING:
        raise ValueError("an empty sequence has no least or greatest element")
    return default


def sorted(iterable, /, *, key=None, reverse=False):
    items = _collect(_in_any_order(iterable) if key is None else iterable)
    ranks = items if key is None else [key(item) for item in items]
    if _g.has_elements(ranks) and _g.is_constant(tuple(ranks)):
        order = _order_of_constants(_g.unrolled(len(ranks)), ranks, reverse)
    elif (dtype := _dtype_of_ranks(ranks)) is not None:
        order = _order_of_numbers(ranks, dtype, reverse)
    else:
        order = _merge_order(ranks, reverse)
    return [items[i] for i in order]


def _dtype_of_ranks(ranks):
    """A dtype that orders the ranks exactly as Python does, if they are numbers that have one."""
    names = []
    for form in _g.element_forms(ranks):
        name = _g.dtype_facts(_g.result_type(form))[0] if _g.is_number(form) else None
        if name not in names:
            _g.append(names, name)
    if len(names) != 1 or names[0] in (None, "uint64", "complex64", "complex128"):
        return None
    return _g.dtype_named("float64" if names[0].startswith("float") else "int64")


def _order_of_numbers(ranks, dtype, reverse):
    """The runtime's stable sort costs far less to analyse, and to run, than a merge in Python."""
    keys = _g.full((len(ranks),), _g.convert(0, dtype))
    for i in _count_to(len(ranks)):
        keys[i] = ranks[i]
    if reverse:
        keys = -keys if dtype == _g.dtype_named("float64") else ~keys
    order = _g.routine("argsort", (keys,))
    return [_g.index(order[i]) for i in _count_to(len(ranks))]


def _order_of_constants(positions, ranks, reverse):
    """A stable merge sort whose loops all unroll."""
    if len(positions) <= 1:
        return positions
    left = _order_of_constants(positions[: len(positions) // 2], ranks, reverse)
    right = _order_of_constants(positions[len(positions) // 2 :], ranks, reverse)
    merged, i, j = [], 0, 0
    for _ in positions:
        if i == len(left) or (j < len(right) and _overtakes(ranks, left[i], right[j], reverse)):
            _g.append(merged, right[j])
            j += 1
        else:
            _g.append(merged, left[i])
            i += 1
    return merged


def _overtakes(ranks, earlier, later, reverse):
    return bool(ranks[earlier] < ranks[later] if reverse else ranks[later] < ranks[earlier])


def _merge_order(ranks, reverse):
    """The positions in sorted order, by a stable bottom-up merge."""
    count = len(ranks)
    order, width = list(range(count)), 1
    while width < count:
        merged = []
        for low in range(0, count, 2 * width):
            middle, high = _g.min(low + width, count), _g.min(low + 2 * width, count)
            i, j = low, middle
            while i < middle or j < high:
                takes_right = i >= middle
                if i < middle and j < high:
                    takes_right = _overtakes(ranks, order[i], order[j], reverse)
                merged.append(order[j if takes_right else i])
                i, j = i + (not takes_right), j + takes_right
        order, width = merged, 2 * width
    return [order[i] for i in _count_to(count)]
