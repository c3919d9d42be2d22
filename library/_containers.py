"""Tuples, lists, ranges and slices. Indexing them is the interpreter's own."""

import _gnomon as _g

# A list is built element by element up to this length, and by a loop beyond it.
_SHORT = 64


def _collect(iterable):
    """A new list of what the iterable yields."""
    items = []
    for item in iterable:
        _g.append(items, item)
    return items


def _chain(*iterables):
    items = []
    for iterable in iterables:
        items.extend(iterable)
    return items


def _count_to(n):
    return _g.unrolled(n) if _g.is_constant(n) and n <= _SHORT else range(n)


def _take(items, resolved_slice):
    first, step, count = resolved_slice
    return [items[first + i * step] for i in range(count)]


def _is_equal(a, b):
    """Containers take an object for equal to itself without asking it."""
    return _g.is_same(a, b) or bool(a == b)


def _is_integer(value):
    if _g.is_number(value):
        return type(value) is int or type(value) is bool or _kind(value) in ("i", "u")
    return not _g.is_array(value) and _has_method(value, "__index__")


class _Sequence(_Builtin):
    def __contains__(self, item):
        for element in self:
            if _is_equal(element, item):
                return True
        return False

    def __getitem__(self, index):
        return self[index]

    def __iter__(self):
        return iter(self)

    def __eq__(self, other):
        if _may_be_tuples(self, other):
            _g.require(not _has_equal_elements(self, other), "unsupported", _COLUMN_AS_TUPLE)
            return False
        return _has_equal_elements(self, other) if _is_same_kind(self, other) else NotImplemented

    def __lt__(self, other):
        return _is_before(self, other, False) if _is_same_kind(self, other) else NotImplemented

    def __le__(self, other):
        return _is_before(self, other, True) if _is_same_kind(self, other) else NotImplemented

    def __len__(self):
        return len(self)

    def count(self, item):
        return sum(_is_equal(element, item) for element in self)

    def index(self, item, start=0, stop=None, /):
        first, _, count = _g.resolve_slice(slice(start, stop), len(self))
        for position, element in enumerate(self):
            if first <= position < first + count and _is_equal(element, item):
                return position
        raise ValueError("the value is not in the sequence")


_COLUMN_AS_TUPLE = (
    "Gnomon cannot handle a list of run-time length as a tuple, even a column of `zip(*rows)`"
)


def _may_be_column(value):
    """Whether the value may stand for a tuple: see `_transposed`."""
    return type(value) is list and not _g.has_elements(value)


def _may_be_tuples(a, b):
    return (_may_be_column(a) and isinstance(b, tuple)) or (
        _may_be_column(b) and isinstance(a, tuple)
    )


def _has_equal_elements(a, b):
    if len(a) != len(b):
        return False
    for x, y in zip(a, b):
        if not _is_equal(x, y):
            return False
    return True


def _is_same_kind(a, b):
    _g.require(not _may_be_tuples(a, b), "unsupported", _COLUMN_AS_TUPLE)
    return isinstance(b, tuple) if isinstance(a, tuple) else isinstance(b, list)


def _is_before(a, b, or_equal):
    for x, y in zip(a, b):
        if not _is_equal(x, y):
            return bool(x < y)
    return len(a) <= len(b) if or_equal else len(a) < len(b)


class tuple(_Sequence):
    __incomplete__ = ""

    def __new__(cls, iterable=()):
        is_listed = _g.has_elements(iterable) or type(iterable) is list
        return _g.tuple(iterable if is_listed else _collect(iterable), cls)

    def __add__(self, other):
        return (*self, *other) if _is_same_kind(self, other) else NotImplemented

    def __mul__(self, count):
        if not _is_integer(count):
            return NotImplemented
        return _g.tuple([item for _ in _g.unrolled(count) for item in self])

    __rmul__ = __mul__


class list(_Sequence):
    __incomplete__ = ""

    def __new__(cls, iterable=(), /):
        return _g.tabulate_rows(_collect(iterable))

    def __add__(self, other):
        return [*self, *other] if _is_same_kind(self, other) else NotImplemented

    def __iadd__(self, other):
        self.extend(other)
        return self

    def __mul__(self, count):
        if not _is_integer(count):
            return NotImplemented
        return [item for _ in _count_to(_g.index(count)) for item in self]

    __rmul__ = __mul__

    def __imul__(self, count):
        self._replace(self * count)
        return self

    def __setitem__(self, where, values):
        if type(where) is not slice:
            self[where] = values
            return
        first, step, count = _g.resolve_slice(where, len(self))
        if step == 1:
            self._replace(_chain(self[:first], values, self[first + count :]))
            return
        values = _collect(values)
        message = "cannot assign {} values to a stepped slice of {} elements"
        _g.require(len(values) == count, "bad-value", message, len(values), count)
        for i in _count_to(count):
            self[first + i * step] = values[i]

    def __delitem__(self, where):
        if type(where) is not slice:
            self.pop(where)
        elif where.step is None:
            self[where] = ()
        else:
            doomed = range(len(self))[where]
            self._replace([item for i, item in enumerate(self) if i not in doomed])

    def _replace(self, items):
        self.clear()
        self.extend(items)

    def append(self, item):
        _g.append(self, item)

    def clear(self):
        _g.truncate(self, 0)

    def copy(self):
        return _collect(self)

    def extend(self, iterable):
        for item in _collect(iterable) if _g.is_same(iterable, self) else iterable:
            _g.append(self, item)

    def insert(self, index, item):
        position = _clamped(_g.index(index), 0, len(self), 1)
        _g.append(self, item)
        last = len(self) - 1
        for i in _count_to(last - position):
            self[last - i] = self[last - i - 1]
        self[position] = item

    def pop(self, index=-1):
        length = len(self)
        if length == 0:
            raise IndexError("pop from empty list")
        position = _g.position(index, length)
        item = self[position]
        for i in _count_to(length - 1 - position):
            self[position + i] = self[position + i + 1]
        _g.truncate(self, length - 1)
        return item

    def remove(self, item):
        self.pop(self.index(item))

    def reverse(self):
        self._replace(self[::-1])

    def sort(self, *, key=None, reverse=False):
        self._replace(sorted(self, key=key, reverse=reverse))


class _Bounds(_Builtin):
    start = property(lambda self: _g.part(self, 0))
    stop = property(lambda self: _g.part(self, 1))
    step = property(lambda self: _g.part(self, 2))

    def __eq__(self, other):
        return self._key() == other._key() if type(other) is type(self) else NotImplemented


class range(_Bounds):
    __incomplete__ = ""

    def __new__(cls, start, stop=_MISSING, step=1, /):
        if stop is _MISSING:
            return _g.range(0, start, 1)
        _g.require(_g.index(step) != 0, "bad-value", "the step of a range cannot be zero")
        return _g.range(start, stop, step)

    def __contains__(self, item):
        if not _is_integer(item):
            return any(element == item for element in self)
        position, rest = divmod(_g.index(item) - self.start, self.step)
        return rest == 0 and 0 <= position < len(self)

    def __getitem__(self, index):
        if not isinstance(index, slice):
            return self.start + self.step * _g.position(index, len(self))
        first, last, step = index.indices(len(self))
        return range(
            self.start + self.step * first, self.start + self.step * last, self.step * step
        )

    def __iter__(self):
        return iter(self)

    def __len__(self):
        return len(self)

    def __repr__(self):
        return f"range({self.start}, {self.stop}" + (")" if self.step == 1 else f", {self.step})")

    def _key(self):
        count = len(self)
        return count, self.start if count > 0 else 0, self.step if count > 1 else 0

    def count(self, item):
        return int(item in self)

    def index(self, item):
        if item not in self:
            raise ValueError(f"{item} is not in the range")
        return (int(item) - self.start) // self.step


class slice(_Bounds):
    __incomplete__ = "__lt__ __le__ __gt__ __ge__"

    def __new__(cls, start, stop=_MISSING, step=None, /):
        return _g.slice(None, start, None) if stop is _MISSING else _g.slice(start, stop, step)

    def __repr__(self):
        return f"slice({self.start!r}, {self.stop!r}, {self.step!r})"

    def _key(self):
        return self.start, self.stop, self.step

    def indices(self, length):
        length, step = _g.index(length), 1 if self.step is None else _g.index(self.step)
        _g.require(length >= 0, "bad-value", "the length cannot be negative")
        _g.require(step != 0, "bad-value", "the step of a slice cannot be zero")
        first, last = (0, length) if step > 0 else (length - 1, -1)
        return (
            _clamped(self.start, first, length, step),
            _clamped(self.stop, last, length, step),
            step,
        )


def _clamped(bound, default, length, step):
    if bound is None:
        return default
    bound, shift = _g.index(bound), int(step < 0)
    return _g.max(bound + length, -shift) if bound < 0 else _g.min(bound, length - shift)
