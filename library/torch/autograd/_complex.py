"""PyTorch's gradient of a complex tensor is the conjugate of Gnomon's."""

import _gnomon as _g
from gnomon import _trees


def conjugated(tree):
    # No type depends on it.
    return tree if _g.only_checks() else _trees.map_floats(_conjugate, tree)


def _conjugate(leaf):
    return leaf.conjugate() if _trees.is_complex(leaf) else leaf
