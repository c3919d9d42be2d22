"""PyTorch, defined over the same intrinsics as NumPy. A tensor is an object around an array."""

import _gnomon as _g

from ._random import *
from ._runtime import *
from ._sorting import *
from .amp import autocast
from .autograd.grad_mode import (
    enable_grad,
    inference_mode,
    is_grad_enabled,
    no_grad,
    set_grad_enabled,
)

# A name is looked up from the last import backwards, so the most used parts come last.
# isort: off
from ._transcendental import *
from ._selection import *
from ._splitting import *
from ._products import *
from ._reductions import *
from ._views import *
from ._pointwise import *
from ._functions import *
from ._creation import *
from ._dtypes import *
from ._tensor import Tensor as Tensor
from ._version import TorchVersion as _TorchVersion

__version__ = _TorchVersion("2.10.0")
e = 2.718281828459045
inf = 1e999
nan = inf - inf
newaxis = None
pi = 3.141592653589793

# What is mutable is defined here, since inference runs those top-level statements of a program that
# spell out the name of its module.
default_generator = Generator().manual_seed(_g.entropy())
_default_dtype = [_g.dtype_named("float32")]
