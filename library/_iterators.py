"""Iterators that keep their place in an object, and `zip` over any mix of iterables."""

import _gnomon as _g


class _Iterator(_Builtin):
    """A subclass has `_has_next()`, and `_take()` for when that is true."""

    __incomplete__ = ""

    def __iter__(self):
        return self

    def __next__(self):
        return next(self)

    def _drain(self):
        while self._has_next():
            yield self._take()


class _Cursor(_Iterator):
    __name__ = "iterator"

    def __init__(self, items):
        self._items, self._position = items, 0

    def _has_next(self):
        return self._position < len(self._items)

    def _take(self):
        self._position += 1
        return self._items[self._position - 1]

    def _drain(self):
        # The elements may be unlike, so the loop is unrolled for as long as it can be.
        if _is_unrolled(self._items) and _g.is_constant(self._position):
            for _ in _g.unrolled(len(self._items) - self._position):
                if not self._has_next():
                    return
                yield self._take()
        while self._has_next():
            yield self._take()


class _Entries(_Builtin):
    """A dict's view as a sequence, which reads each value when it is due. Parts: view, keys."""

    def __len__(self):
        return len(_g.part(self, 1))

    def __getitem__(self, position):
        return _g.part(self, 0)._at(_g.part(self, 1)[position])


def _sequence_of(container):
    if type(container) is _DictView:
        return _g.record(_Entries, container, _g.part(container, 0)._snapshot())
    return container._snapshot()


def _is_unrolled(sequence):
    return _g.has_elements(_g.part(sequence, 1) if type(sequence) is _Entries else sequence)


def _source(iterable):
    """The iterable as a sequence, an `_Iterator` or a generator."""
    if _is_indexed(iterable) or isinstance(iterable, (_Iterator, _Generator)):
        return iterable
    if _has_method(iterable, "_snapshot"):
        return _sequence_of(iterable)
    return _source(_iterate(iterable))


def _stepped(iterable):
    """The iterable as a sequence or an `_Iterator`."""
    source = _source(iterable)
    return _g.collect_ahead(source) if type(source) is _Generator else source


def _has(source, i):
    return source._has_next() if isinstance(source, _Iterator) else i < len(source)


def _element(source, i):
    return source._take() if isinstance(source, _Iterator) else source[i]


def _row(sources, i):
    """The next element of each, or None. As in Python, the earlier ones advance even so."""
    row = []
    for source in sources:
        if not _has(source, i):
            return None
        _g.append(row, _element(source, i))
    return _g.tuple(row)


def _zip_in_step(iterables, strict):
    sources = [_source(iterable) for iterable in iterables]
    if strict:
        whole = [one if _is_indexed(one) else _g.collect_ahead(one) for one in sources]
        return _zip_indexed(_g.tuple(whole), True)
    for position, source in enumerate(sources):
        if type(source) is _Generator:
            after = [_stepped(other) for other in sources[position + 1 :]]
            return _zip_around(_g.tuple(sources[:position]), source, _g.tuple(after))
    if all(_is_indexed(source) for source in sources):
        return _zip_indexed(_g.tuple(sources), False)
    return _zip_stepped(_g.tuple(sources))


def _zip_around(before, generator, after):
    """The generator drives the loop. It is not advanced once one of those before it has ended."""
    i, head = 0, _row(before, 0)
    if head is None:
        return
    for item in generator:
        tail = _row(after, i)
        if tail is None:
            return
        yield (*head, item, *tail)
        i += 1
        row = _row(before, i)
        if row is None:
            return
        head = row


def _zip_stepped(sources):
    i = 0
    for source in sources:
        items = source._items if type(source) is _Cursor else source
        if _is_unrolled(items):
            # The elements may be unlike, so the loop is unrolled.
            for i in _g.unrolled(len(items) + 1):
                row = _row(sources, i)
                if row is None:
                    return
                yield row
            i += 1
            break
    while True:
        row = _row(sources, i)
        if row is None:
            return
        yield row
        i += 1
