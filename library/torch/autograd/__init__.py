"""`torch.autograd`. A check follows the types of its gradients; `torch.func` computes them."""

import _gnomon as _g

from torch._results import arbitrary

from .function import Function
from .grad_mode import enable_grad, inference_mode, no_grad, set_grad_enabled


def Variable(data, requires_grad=False, volatile=False):
    return data.detach()


def grad(
    outputs,
    inputs,
    grad_outputs=None,
    retain_graph=None,
    create_graph=False,
    only_inputs=True,
    allow_unused=None,
    is_grads_batched=False,
    materialize_grads=False,
):
    if not _g.only_checks():
        return _g.unsupported("`torch.autograd.grad`, except in a check; use `torch.func.grad`")
    given = grad_outputs[0] if isinstance(grad_outputs, (tuple, list)) else grad_outputs
    batch = ()
    if is_grads_batched:
        batch, given = (len(given),), given.sum(0)
    if _g.is_tensor(outputs):
        outputs.backward(given)
    inputs = (inputs,) if _g.is_tensor(inputs) else inputs
    return _g.tuple([arbitrary((*batch, *x.shape), _g.elements(x).dtype) for x in inputs])
