"""The `copy` module."""

import _gnomon as _g

_ABSENT = "Error dispatch_table error"

_PICKLING = ("__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__getnewargs__")


def copy(x):
    return _g.dispatch(_copy, x)


def _copy(x):
    if type(x) is not type and _has_method(x, "__copy__"):
        return x.__copy__()
    if _g.is_array(x):
        return _copy_array(x)
    if isinstance(x, (list, dict, set)):
        return x.copy()
    if not _is_instance_to_copy(x):
        return x
    made = _g.instance(type(x))
    for name in _g.attribute_names(x):
        _g.store_attribute(made, name, _stored(x, name))
    return made


def _copy_array(x):
    import numpy as np

    return np.array(x)


def _stored(instance, name):
    return _g.values(instance)[_g.keys(instance).index(name)]


def _is_instance_to_copy(x):
    if type(x) is _Generator:
        return _g.unsupported("a copy of such a value")
    if _g.attribute_names(x) is None:
        return False
    if any(_has_method(x, name) for name in _PICKLING):
        return _g.unsupported("a copy of an object that says how it is pickled")
    return True


def deepcopy(x, memo=None):
    if memo is not None:
        return _deep(x, memo)
    memo = _Memo()
    made = _deep(x, memo)
    # Only the interpreter can tell that an object is also an element of a list of run-time length.
    return _g.snapshot(x)[0] if memo._is_plain_with_rows() else made


class _Memo(_Builtin):
    """What has been copied, so that what was shared stays shared."""

    def __init__(self, pairs=()):
        self._pairs, self._has_closure = list(pairs), False

    def _is_plain_with_rows(self):
        """Whether a list of run-time length holds objects, and a snapshot is a deep copy."""
        if self._has_closure or not _g.has_elements(self._pairs) or len(self._pairs) < 2:
            return False
        originals = [original for original, _ in self._pairs]
        lists = [x for x in originals if type(x) is list and not _g.has_elements(x)]
        if all(_g.is_number(form) for x in lists for form in _g.element_forms(x)):
            return False
        arrays = [x for x in originals if _g.is_array(x)]
        for i, a in enumerate(arrays):
            if any(_g.shares_buffer(a, b) for b in arrays[:i]):
                return False
        has_hook = any(_has_method(x, "__deepcopy__") and not _g.is_array(x) for x in originals)
        return not has_hook and not any(_holds_hook(x) for x in lists)

    def _note(self, original, made):
        self._pairs.append((original, made))
        return made


def _has_hook(x):
    return _has_method(x, "__deepcopy__") and not _g.is_from_library(type(x))


def _holds_hook(x):
    """Whether a `__deepcopy__` of the program's has a say in this element of a list."""
    return _g.dispatch(_has_hook if _g.is_boxed(x) else _form_holds_hook, x)


def _form_holds_hook(x):
    parts = _g.element_forms(x) if type(x) is list else _g.parts(x)
    return _has_hook(x) or (parts is not None and any(_holds_hook(part) for part in parts))


def _deep(x, memo):
    if _g.is_boxed(x):
        # What a box holds can never be written, so it may as well be shared.
        message = "Gnomon cannot handle the `__deepcopy__` of recursive data"
        _g.require(not _holds_hook(x), "unsupported", message)
        return x
    return x if _g.is_constant(x) else _g.dispatch(_deep_form, x, memo)


def _deep_form(x, memo):
    if type(memo) is not _Memo:
        return _g.unsupported("a `memo` of the program's own")
    if type(x) is _Function:
        memo._has_closure = True
    if _g.is_number(x) or isinstance(x, (str, range, _Function, type)):
        return x
    for original, made in memo._pairs:
        if _g.is_same(original, x):
            return made
    if _has_method(x, "__deepcopy__"):
        return memo._note(x, x.__deepcopy__(memo))
    if _g.is_array(x):
        return memo._note(x, _copy_array(x))
    if isinstance(x, tuple):
        return _g.tuple([_deep(item, memo) for item in x], type(x))
    if type(x) is slice:
        return slice(*[_deep(bound, memo) for bound in (x.start, x.stop, x.step)])
    if type(x) is list:
        made = memo._note(x, [])
        if _g.has_elements(x):
            made.extend(_deep(item, memo) for item in x)
        elif _holds_hook(x):
            made.extend(_deep(item, _Memo(memo._pairs)) for item in x)
        else:
            # A list whose length is known only at run time owns copies of its elements.
            made.extend(x)
        return made
    if type(x) is dict:
        made = memo._note(x, {})
        for key in x:
            made[key] = _deep(x[key], memo)
        return made
    if not _is_instance_to_copy(x):
        return _g.unsupported("a deep copy of such a value")
    made = memo._note(x, _g.instance(type(x)))
    for name in _g.attribute_names(x):
        _g.store_attribute(made, name, _deep(_stored(x, name), memo))
    return made
