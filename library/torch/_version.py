"""`torch.__version__`."""

import _gnomon as _g


def _release(version):
    """The three numbers of a string or a tuple."""
    parts = version if type(version) is tuple else str(version).split(".")
    if not 0 < len(parts) <= 3 or not all(str(part).isdigit() for part in parts):
        return _g.unsupported("a comparison with such a version")
    return tuple(int(parts[k]) if k < len(parts) else 0 for k in _g.unrolled(3))


def _compare(operation, version, other):
    return operation(_release(version), _release(other))


def _call(name, version, *args):
    return getattr(str(version), name)(*args)


def _by_release(operation):
    return _as_method(_g.bind(_compare, operation))


def _as_text(name):
    return _as_method(_g.bind(_call, name))


class TorchVersion(str):
    """A string that compares as a version does, so that "2.10" comes after "2.4"."""

    def __new__(cls, text):
        return _g.record(cls, text)

    def __str__(self):
        return _g.part(self, 0)

    def __repr__(self):
        return repr(str(self))

    def __format__(self, spec):
        return format(str(self), spec)

    def __radd__(self, other):
        return other + str(self)

    __eq__ = _by_release(lambda a, b: a == b)
    __ne__ = _by_release(lambda a, b: a != b)
    __lt__ = _by_release(lambda a, b: a < b)
    __le__ = _by_release(lambda a, b: a <= b)
    __gt__ = _by_release(lambda a, b: a > b)
    __ge__ = _by_release(lambda a, b: a >= b)

    __add__ = _as_text("__add__")
    __contains__ = _as_text("__contains__")
    __getitem__ = _as_text("__getitem__")
    __len__ = _as_text("__len__")
    endswith = _as_text("endswith")
    partition = _as_text("partition")
    split = _as_text("split")
    startswith = _as_text("startswith")
