"""`torch.nn.utils`."""

import _gnomon as _g

import torch
from torch._arguments import F32
from torch._results import arbitrary


def clip_grad_norm_(parameters, max_norm, norm_type=2.0, error_if_nonfinite=False, foreach=None):
    if not _g.only_checks():
        return _g.unsupported("`grad`, except in a check; use `gnomon.grad`")
    for parameter in (parameters,) if _g.is_tensor(parameters) else parameters:
        return _g.note_effect(arbitrary((), _g.elements(parameter).dtype))
    return _g.note_effect(arbitrary((), F32))


def clip_grad_value_(parameters, clip_value, foreach=None):
    clip_grad_norm_(parameters, clip_value)


def parameters_to_vector(parameters):
    return torch.cat([parameter.reshape(-1) for parameter in parameters])
