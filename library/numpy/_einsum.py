"""`numpy.einsum`, as a chain of matrix products.

An operand travels with its labels, one for each axis. A label is a letter, or for an axis of `...`
its position counted from the right, which is negative.
"""

import _gnomon as _g

import numpy as np
from numpy._arguments import deliver, product
from numpy._layout import is_surely

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"


def einsum(*operands, out=None, optimize=False, dtype=None, order="K", casting="safe"):
    _g.require(len(operands) > 1, "bad-value", "`einsum` needs subscripts and an operand")
    if type(operands[0]) is str:
        inputs, output = _parse(operands[0])
        arrays = _g.tuple([np.asarray(a) for a in operands[1:]])
    else:
        inputs = [_spelled(labels) for labels in operands[1::2]]
        output = _spelled(operands[-1]) if len(operands) % 2 == 1 else None
        arrays = _g.tuple([np.asarray(a) for a in operands[: 2 * len(inputs) : 2]])
    message = "there are subscripts for {} operands, but {} are given"
    _g.require(len(inputs) == len(arrays), "bad-value", message, len(inputs), len(arrays))
    inputs = _g.tuple([_labels_of(a, words) for a, words in zip(arrays, inputs)])
    output = _output_labels(output, inputs)

    if len(arrays) == 1 and out is None and all(label in output for label in inputs[0]):
        view = _arranged(*_diagonals(arrays[0], inputs[0]), output)
        return view[()] if view.ndim == 0 else view
    if dtype is None:
        dtype = _g.result_type(*arrays, arrays[0] if out is None else out)
    for a in arrays:
        fits = np.can_cast(a.dtype, dtype, casting) if a.dtype != dtype else True
        _g.require(fits, "type-mismatch", "{} cannot be cast by the rule '{}'", a, casting)
    terms = [_diagonals(np.asarray(a, dtype), labels) for a, labels in zip(arrays, inputs)]
    result = _contract(_broadcast(terms, arrays), output)
    if out is not None:
        fits = np.can_cast(dtype, out.dtype, casting)
        if optimize is not False and len(arrays) > 1:
            # Whether NumPy heeds the rule then depends on the path that it chooses.
            message = "Gnomon cannot handle `optimize` with an `out` of a narrower dtype"
            _g.require(fits, "unsupported", message)
        _g.require(fits, "type-mismatch", "{} cannot be cast by the rule '{}'", result, casting)
        return deliver(np.asarray(result, out.dtype), out)
    if result.ndim == 0:
        return result[()]
    return np.array(result, order=order) if order != "K" else _g.laid_out(result, None)


def _parse(subscripts):
    """The words of each operand, and of the result or None. A word is a letter or `...`."""
    groups, words, dots, arrows, previous = (), (), 0, 0, ""
    message = "the subscripts '{}' are not well formed"
    for letter in _g.characters(subscripts):
        _g.require((previous == "-") == (letter == ">"), "bad-value", message, subscripts)
        _g.require(dots == 0 or letter == ".", "bad-value", message, subscripts)
        if letter == ".":
            dots = (dots + 1) % 3
            words = (*words, ...) if dots == 0 else words
        elif letter == "," or letter == ">":
            _g.require(arrows == 0, "bad-value", message, subscripts)
            groups, words, arrows = (*groups, words), (), int(letter == ">")
        elif letter != " " and letter != "-":
            _g.require(_g.find_text(_LETTERS, letter) >= 0, "bad-value", message, subscripts)
            words = (*words, letter)
        previous = letter
    _g.require(dots == 0 and previous != "-", "bad-value", message, subscripts)
    return (groups, words) if arrows else ((*groups, words), None)


def _spelled(numbers):
    words = ()
    for number in numbers:
        if number is not ...:
            number = _g.constant(number)
            _g.require(0 <= number < 52, "bad-value", "the subscript {} is out of range", number)
            number = _g.characters(_LETTERS)[number]
        words = (*words, number)
    return words


def _expanded(words, count):
    """The labels, with `count` of them in place of `...`."""
    labels, has_dots = (), False
    for word in words:
        if word is ...:
            _g.require(not has_dots, "bad-value", "the subscripts of one array hold `...` twice")
            labels, has_dots = (*labels, *[k - count for k in _g.unrolled(count)]), True
        else:
            labels = (*labels, word)
    return labels


def _labels_of(a, words):
    labels = _expanded(words, a.ndim - len(words) + 1)
    text = (
        "".join(["..." if word is ... else word for word in words]) if len(labels) != a.ndim else ""
    )
    _g.require(
        len(labels) == a.ndim, "shape-mismatch", "the subscripts '{}' do not fit {}", text, a
    )
    return labels


def _output_labels(words, inputs):
    seen, hidden = (), 0
    for labels in inputs:
        seen = (*seen, *labels)
    for label in seen:
        hidden = _g.max(hidden, -label) if type(label) is int else hidden
    if words is None:
        letters = [x for x in seen if type(x) is str and seen.count(x) == 1]
        return _expanded((..., *sorted(letters)), hidden)
    message = "the operands have axes in `...`, so the result needs it too"
    _g.require(hidden == 0 or ... in words, "bad-value", message)
    labels = _expanded(words, hidden)
    for k in _g.unrolled(len(labels)):
        _g.require(labels[k] in seen, "bad-value", "no operand has the label '{}'", labels[k])
        _g.require(labels[k] not in labels[:k], "bad-value", "the result repeats '{}'", labels[k])
    return labels


def _diagonals(a, labels):
    """The view with one axis for each label."""
    distinct, sizes, axes = (), (), ()
    for k in _g.unrolled(a.ndim):
        if labels[k] in distinct:
            axes = (*axes, distinct.index(labels[k]))
            message = "the axes of {} that are labelled '{}' differ in size"
            _g.require(a.shape[k] == sizes[axes[k]], "shape-mismatch", message, a, labels[k])
        else:
            distinct, sizes, axes = (
                (*distinct, labels[k]),
                (*sizes, a.shape[k]),
                (*axes, len(sizes)),
            )
    return _g.window(a, sizes, axes, (0,) * a.ndim, (1,) * a.ndim), distinct


def _broadcast(terms, arrays):
    """The terms with one size for each label. An axis of size one stretches."""
    sizes, owners = {}, {}
    message = "cannot contract {} with {}\nthe label '{}' is {} in one and {} in the other"
    for (a, labels), given in zip(terms, arrays):
        for label, n in zip(labels, a.shape):
            m = sizes.get(label, 1)
            if is_surely(m, 1):
                sizes[label], owners[label] = n, given
            elif not is_surely(m, n):
                is_rigid = _g.is_hopeless(m == 1) and _g.is_hopeless(n == 1)
                name = "..." if type(label) is int else label
                if is_rigid:
                    _g.require(m == n, "shape-mismatch", message, owners[label], given, name, m, n)
                (sizes[label],) = _g.broadcast_shapes((m,), (n,))
    return [(_g.broadcast_to(a, [sizes[x] for x in labels]), labels) for a, labels in terms]


def _arranged(a, labels, wanted):
    """The view with the axes in the order of `wanted`, and a new one for each label it lacks."""
    sizes = [a.shape[labels.index(x)] if x in labels else 1 for x in wanted]
    return _g.window(a, sizes, [wanted.index(x) for x in labels], (0,) * a.ndim, (1,) * a.ndim)


def _summed(a, labels, needed):
    """The term without the labels that nothing else needs."""
    axes = _g.tuple([k for k in _g.unrolled(a.ndim) if labels[k] not in needed])
    if len(axes) == 0:
        return a, labels
    return np.asarray(np.sum(a, axes, a.dtype)), _g.tuple([x for x in labels if x in needed])


def _needed(terms, i, j, output):
    needed = output
    for k in _g.unrolled(len(terms)):
        needed = needed if k == i or k == j else (*needed, *terms[k][1])
    return needed


def _cheapest_pair(terms, output):
    """The pair whose product has the fewest axes, then spans the fewest: sizes may be unknown."""
    best, least = (0, 1), None
    for j in _g.unrolled(len(terms) if len(terms) > 2 else 0):
        for i in _g.unrolled(j):
            first, needed = terms[i][1], _needed(terms, i, j, output)
            spanned = (*first, *[x for x in terms[j][1] if x not in first])
            cost = (len([x for x in spanned if x in needed]), len(spanned))
            if least is None or cost < least:
                best, least = (i, j), cost
    return best


def _contract(terms, output):
    for _ in _g.unrolled(len(terms) - 1):
        i, j = _cheapest_pair(terms, output)
        merged = _multiply(terms[i], terms[j], _needed(terms, i, j, output))
        terms = [*terms[:i], merged, *terms[i + 1 : j], *terms[j + 1 :]]
    return _arranged(*_summed(*terms[0], output), output)


def _multiply(first, second, needed):
    a, left = _summed(*first, (*needed, *second[1]))
    b, right = _summed(*second, (*needed, *left))
    batch = _g.tuple([x for x in left if x in right and x in needed])
    inner = _g.tuple([x for x in left if x in right and x not in needed])
    rows = _g.tuple([x for x in left if x not in right])
    columns = _g.tuple([x for x in right if x not in left])
    labels = (*batch, *rows, *columns)
    if len(inner) == 0 or len(rows) + len(columns) == 0:
        spanned = (*left, *columns)
        terms = _arranged(a, left, spanned) * _arranged(b, right, spanned)
        return _summed(np.asarray(terms), spanned, labels)
    a, b = (
        _arranged(a, left, (*batch, *rows, *inner)),
        _arranged(b, right, (*batch, *inner, *columns)),
    )
    stack, count = a.shape[: len(batch)], product(b.shape[len(batch) : len(batch) + len(inner)])
    height, width = a.shape[len(batch) : a.ndim - len(inner)], b.shape[b.ndim - len(columns) :]
    a = _g.reshape_copy(a, (*stack, product(height), count))
    b = _g.reshape_copy(b, (*stack, count, product(width)))
    return _g.reshape_copy(_g.matmul(a, b), (*stack, *height, *width)), labels
