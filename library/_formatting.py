"""The text of values, and the three notations that put it into a template."""

import _gnomon as _g

_DIGITS = "0123456789"


def _show(value, spec, as_repr):
    """Formats what is not a number or an array."""
    if as_repr:
        text = _represent(value)
    elif _has_method(value, "__format__"):
        return value.__format__(spec)
    elif type(value) is str:
        text = value
    else:
        _g.require(spec == "", "type-mismatch", "{} takes no format specification", value)
        text = value.__str__() if _has_method(value, "__str__") else _represent(value)
    return text if spec == "" else _pad(text, spec)


def _represent(value):
    if _g.is_number(value) or _g.is_array(value):
        return repr(value)
    if type(value) is str:
        return _quote(value)
    if value is None or value is Ellipsis:
        return "None" if value is None else "Ellipsis"
    if type(value) is type:
        return "<class '" + _qualified_name(value) + "'>"
    if _has_method(value, "__repr__"):
        return value.__repr__()
    if _g.has_elements(value):
        inside = ", ".join(repr(item) for item in value)
        if type(value) is list:
            return "[" + inside + "]"
        return "(" + inside + (",)" if len(value) == 1 else ")")
    if _g.is_from_library(type(value)):
        return _g.unsupported("the text of such a value")
    return "<" + _qualified_name(type(value)) + " object>"


def _qualified_name(cls):
    if not _g.is_from_library(cls):
        return "__main__." + cls.__qualname__
    return ("numpy." if _g.class_has(cls, "itemsize") else "") + cls.__name__


def _quote(text):
    if not _g.is_constant(text):
        return "'" + text + "'"
    mark = '"' if "'" in text and '"' not in text else "'"
    escapes = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", mark: "\\" + mark}
    quoted = mark
    for letter in text:
        code = ord(letter)
        if letter not in escapes and (code < 32 or 127 <= code <= 160 or code == 173):
            quoted += f"\\x{code:02x}"
        else:
            quoted += escapes.get(letter, letter)
    return quoted + mark


def _split_at_other(text, letters):
    """The longest prefix made of the letters, and the rest."""
    rest = text.lstrip(letters)
    return text[: len(text) - len(rest)], rest


def _pad(text, spec):
    fill, alignment = " ", "<"
    if len(spec) > 1 and spec[1] in "<>^":
        fill, alignment, spec = spec[0], spec[1], spec[2:]
    elif spec[0] in "<>^":
        alignment, spec = spec[0], spec[1:]
    width, spec = _split_at_other(spec, _DIGITS)
    if width.startswith("0"):
        return _g.unsupported("a string padded with zeros")
    if spec.startswith("."):
        precision, spec = _split_at_other(spec[1:], _DIGITS)
        text = text[: int(precision)]
    _g.require(spec in ("", "s"), "bad-value", "a string cannot be formatted with `{}`", spec)
    missing = max(int(width) - len(text), 0) if width else 0
    left = {"<": 0, "^": missing // 2, ">": missing}[alignment]
    return fill * left + text + fill * (missing - left)


def _interpolate(template, values):
    """`template % values`."""
    pending = list(values) if isinstance(values, tuple) else [values]
    text, rest = "", template
    for _ in _g.unrolled(template.count("%")):
        literal, percent, rest = rest.partition("%")
        text += literal
        if rest.startswith("%"):
            text, rest = text + "%", rest[1:]
        elif percent:
            if rest.startswith("("):
                key, _, rest = rest[1:].partition(")")
                pending = [values[key]]
            flags, rest = _split_at_other(rest, "-+ 0#")
            size, rest = _split_at_other(rest, _DIGITS + ".")
            if rest.startswith(("*", "l", "h", "L")):
                return _g.unsupported("this conversion in a format")
            _g.require(rest != "", "bad-value", "the format is incomplete")
            _g.require(len(pending) > 0, "type-mismatch", "the format needs more values")
            text, rest = text + _convert(pending.pop(0), flags, size, rest[0]), rest[1:]
    # Python takes whatever can be indexed for a mapping, whose entries need not be used.
    is_mapping = not isinstance(values, (tuple, str)) and _has_method(values, "__getitem__")
    _g.require(is_mapping or len(pending) == 0, "type-mismatch", "the format leaves values unused")
    return text + rest


def _convert(value, flags, size, kind):
    if kind in "sr":
        text = str(value) if kind == "s" else repr(value)
        return _pad(text, ("<" if "-" in flags else ">") + size) if size else text
    if kind not in "diuxXoeEfFgG" or (kind in "diuxXo" and "." in size) or size.endswith("."):
        return _g.unsupported("this conversion in a format")
    _g.require(not isinstance(value, str), "type-mismatch", "`%{}` takes no string", kind)
    if kind in "diu":
        value, kind = int(value), "d"
    else:
        value = _g.index(value) if kind in "xXo" else float(value)
    sign = "+" if "+" in flags else " " if " " in flags else ""
    zero = "0" if "0" in flags and "-" not in flags else ""
    return format(value, "<" * ("-" in flags) + sign + "#" * ("#" in flags) + zero + size + kind)


def _fill(template, values, named, automatic):
    """`str.format`. `automatic` yields the values for the fields that have no name."""
    text, field, depth, skip = "", "", 0, False
    letters = _g.characters(template)
    for i, letter in enumerate(letters):
        if skip:
            skip = False
        elif depth == 0 and letter in "{}" and letters[i + 1 : i + 2] == (letter,):
            text, skip = text + letter, True
        elif depth == 0 and letter != "{":
            _g.require(letter != "}", "bad-value", "a single `}}` is not allowed in a format")
            text += letter
        else:
            depth += (letter == "{") - (letter == "}")
            field += letter
            if depth == 0:
                text, field = text + _fill_field(field[1:-1], values, named, automatic), ""
    _g.require(depth == 0, "bad-value", "a `{{` in the format is not closed")
    return text


def _fill_field(field, values, named, automatic):
    name, _, spec = field.partition(":")
    name, _, conversion = name.partition("!")
    name, *path = name.replace("[", ".[").split(".")
    if name == "":
        _g.require(automatic._has_next(), "bad-index", "the format needs more values")
        value = next(automatic)
    else:
        value = values[int(name)] if name.isdigit() else named[name]
    for step in path:
        key = step[1:-1]
        value = value[int(key) if key.isdigit() else key] if "[" in step else getattr(value, step)
    if conversion not in ("", "r", "s"):
        return _g.unsupported("this conversion in a format")
    if conversion:
        value = repr(value) if conversion == "r" else str(value)
    return format(value, _fill(spec, values, named, automatic))
