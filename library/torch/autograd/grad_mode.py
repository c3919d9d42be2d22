"""Turns derivatives off. The interpreter reads the mode whenever it opens a tensor."""

from contextlib import ContextDecorator

import _gnomon as _g

from torch._arguments import BOOL
from torch._results import arbitrary_number

# (whether gradients are recorded, the modes before that). No type depends on it.
_modes = (True, None)


def _enter(mode):
    global _modes
    if not _g.only_checks():
        _modes = (bool(mode), _modes)


def _leave():
    global _modes
    if not _g.only_checks():
        _modes = _modes[1]


def is_grad_enabled():
    return arbitrary_number(BOOL, "") if _g.only_checks() else _g.records_gradients()


class _Mode(ContextDecorator):
    def __enter__(self):
        _enter(_g.part(self, 0))

    def __exit__(self, kind, error, traceback):
        _leave()

    def __call__(self, function):
        if _g.only_checks():
            return super().__call__(function)
        return _as_method(_g.bind(_g.bind(_call_in_mode, self), function))


def _call_in_mode(manager, function, /, *args, **kwargs):
    with manager:
        result = function(*args, **kwargs)
    return _steps(_g.part(manager, 0), result) if type(result) is _Generator else result


def _steps(mode, generator):
    """The mode holds while the generator runs, and not while it is suspended."""
    _enter(mode)
    for item in generator:
        _leave()
        yield item
        _enter(mode)
    _leave()


def _manage(mode, function):
    manager = _g.record(_Mode, mode)
    return manager if function is None else manager(function)


def no_grad(orig_func=None):
    return _manage(False, orig_func)


def enable_grad(orig_func=None):
    return _manage(True, orig_func)


def inference_mode(mode=True):
    return _manage(False, mode) if callable(mode) else _manage(not mode, None)


class set_grad_enabled(_Builtin):
    def __new__(cls, mode):
        _enter(mode)
        return _g.record(cls, mode)

    def __call__(self, function):
        _leave()
        return _manage(_g.part(self, 0), function)

    def __enter__(self):
        pass

    def __exit__(self, kind, error, traceback):
        _leave()
