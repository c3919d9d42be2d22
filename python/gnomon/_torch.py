"""PyTorch's objects in compiled code, and compiled calls in PyTorch's autograd graph.

Nothing here runs, or imports PyTorch, until a call meets one of its objects. The other half of each
recipe is in library/torch/_host.py.
"""

import functools
import math
import struct
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from . import _classes, _core
from ._errors import unsupported
from ._reflection import Recipe, is_library_module

Parts = tuple[object, ...]
# Keys, and the names of attributes in tuples of their own, that lead to a part of a result.
Path = tuple[object, ...]

_HOOKS = ("_forward_hooks", "_forward_pre_hooks", "_backward_hooks", "_backward_pre_hooks")
# The options that the library's layers do not have.
_OPTIONS = ("add_zero_attn", "bias_k", "proj_size", "scale_grad_by_freq")
# A generator's state: its seed, the words left, whether it is seeded, the next position, the words
# of a Mersenne Twister, and what remains of the last pair of normal numbers.
_STATE = struct.Struct("QiiQ624Qdddi")
_DEGREE = 624


def _torch() -> Any:
    return sys.modules["torch"]


def _tensor(tensor: Any) -> Parts | None:
    try:
        array = tensor.detach().numpy()
    except (RuntimeError, TypeError):
        return None  # It is on another device, or is sparse, or NumPy has no such dtype.
    if isinstance(tensor, _torch().nn.Parameter):
        return "torch._host:parameter", array, tensor.requires_grad
    if not tensor.requires_grad:
        return "torch._host:tensor", array
    if not tensor.is_leaf:
        # A write would have to become a part of the tensor's history.
        array.flags.writeable = False
    return "torch._host:tracked", array


@functools.lru_cache(maxsize=1024)
def _constant(value: float) -> Recipe:
    return Recipe("torch._host:only_key", {value: None})


@functools.cache
def _bookkeeping() -> frozenset[str]:
    of_recurrent = ("_flat_weights", "_flat_weights_names", "_flat_weight_refs", "_all_weights")
    return frozenset({*vars(_torch().nn.Module()), *of_recurrent} - {"training"})


def _attributes(module: Any) -> dict[str, object] | None:
    """As the library keeps them, where parameters, buffers and children are attributes too."""
    nn, own = _torch().nn, vars(module)
    is_layer = is_library_module(type(module).__module__)
    if any(own[name] for name in _HOOKS) or (is_layer and _has_other_options(module)):
        return None
    found = {name: value for name, value in own.items() if name not in _bookkeeping()}
    if is_layer:
        found.update((k, _constant(v)) for k, v in found.items() if type(v) is float)
    if module._buffers:
        fleeting = module._non_persistent_buffers_set
        found["_buffer_names"] = tuple((name, name not in fleeting) for name in module._buffers)
    if isinstance(module, nn.ModuleList | nn.ParameterList):
        children = module._modules if isinstance(module, nn.ModuleList) else {}
        if named := [(i, name) for i, name in enumerate(children) if name != str(i)]:
            found["_names"] = tuple(named)
            found.update((name, module._modules[name]) for _, name in named)
        return {**found, **module._buffers, "_list": list(module)}
    if isinstance(module, nn.Sequential | nn.ModuleDict | nn.ParameterDict):
        found["_names"] = (*module._modules, *getattr(module, "_keys", ()))
    return {**module._parameters, **module._buffers, **module._modules, **found}


def _has_other_options(layer: Any) -> bool:
    is_adaptive = type(layer).__name__.startswith("AdaptiveMax")
    given = (getattr(layer, name, None) for name in _OPTIONS)
    has_option = any(value is not None and value is not False and value != 0 for value in given)
    return has_option or (is_adaptive and layer.return_indices)


def _generator(generator: Any) -> Parts | None:
    if generator.device.type != "cpu":
        return None
    _, left, _, _, *words, _, spare, _, has_spare = _STATE.unpack_from(
        generator.get_state().numpy()
    )
    state = np.array([*words, _DEGREE + 1 - left], np.uint32)
    return "torch._host:generator", state, np.float64(spare if has_spare else math.nan)


def strategy_for(cls: type) -> Callable[[Any], Parts | dict[str, object] | None] | None:
    torch = sys.modules.get("torch")
    if torch is None:
        return None
    if issubclass(cls, torch.nn.Module):
        return _attributes
    recipes: dict[type, Callable[[Any], Parts | None]] = {
        torch.Tensor: _tensor,
        torch.nn.Parameter: _tensor,
        torch.Generator: _generator,
        torch.Size: lambda size: ("torch:Size", tuple(size)),
        torch.device: lambda device: ("torch:device", str(device)),
        torch.dtype: lambda dtype: ("torch._host:named", str(dtype).removeprefix("torch.")),
    }
    return recipes.get(cls)


def restore(target: Any, contents: Any) -> None:
    """Gives one of PyTorch's objects the contents that a call has left in it."""
    torch = _torch()
    if isinstance(target, torch.Generator):
        _restore_generator(target, *contents)
    elif isinstance(target, torch.Tensor):
        array, requires_grad = contents
        if array.__array_interface__ != target.detach().numpy().__array_interface__:
            target.data = torch.from_numpy(array)
        if target.is_leaf:
            target.requires_grad = requires_grad
    else:
        _restore_module(target, contents)


def _restore_generator(generator: Any, words: Any, spare: float) -> None:
    state, position, has_spare = generator.get_state(), int(words[-1]), not math.isnan(spare)
    counters = generator.initial_seed(), _DEGREE + 1 - position, 1, position
    normal = 0, spare if has_spare else 0, 0, has_spare
    _STATE.pack_into(state.numpy(), 0, *counters, *words[:-1].tolist(), *normal)
    generator.set_state(state)


def _restore_module(module: Any, contents: dict[str, Any]) -> None:
    for name, is_kept in contents.get("_buffer_names", ()):
        module.register_buffer(name, contents[name], is_kept)
    for name, value in contents.items():
        is_ours = name in ("_buffer_names", "_list", "_names")
        if not is_ours and getattr(module, name, restore) is not value:
            setattr(module, name, value)


def _outputs(value: object, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, _torch().Tensor):
        yield path, value
    elif isinstance(value, tuple | list | dict):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _outputs(part, (*path, key))
    elif _classes.can_outline(type(value)) and not isinstance(value, _torch().nn.Module):
        for name, part in getattr(value, "__dict__", {}).items():
            yield from _outputs(part, (*path, (name,)))


@functools.cache
def _node() -> Any:
    def forward(context: Any, backward: Any, outputs: list[Any], read: Any, *tracked: Any) -> Any:
        context.run = backward
        context.set_materialize_grads(False)
        # PyTorch then refuses to go backward if one of them has been written since.
        context.save_for_backward(*read)
        return tuple(outputs)

    def backward(context: Any, *cotangents: Any) -> Any:
        _ = context.saved_tensors
        return None, None, None, *context.run(cotangents)

    methods = {"forward": staticmethod(forward), "backward": staticmethod(backward)}
    return type("Gnomon", (_torch().autograd.Function,), methods)


def record(
    run: Callable[[], Any], seen: list[Any], call: tuple[Any, ...], cache: _core.Cache
) -> Any:
    """Makes a call that sees these objects, and gives the tensors of its result their history."""
    torch = _torch()
    if torch.get_default_dtype() != torch.float32:
        raise unsupported("tensors while PyTorch's default dtype is not `float32`")
    tensors = {id(one): one for one in seen if isinstance(one, torch.Tensor)}
    tracked = tuple(tensor for tensor in tensors.values() if tensor.requires_grad)
    if not tracked or not torch.is_grad_enabled():
        return run()
    states = [(one, one.get_state()) for one in seen if isinstance(one, torch.Generator)]
    result = run()
    outputs = {
        path: tensor
        for path, tensor in _outputs(result, ())
        if (tensor.is_floating_point() or tensor.is_complex()) and id(tensor) not in tensors
    }
    paths, (callee, args, kwargs) = list(outputs), call

    def backward(cotangents: tuple[Any, ...]) -> Any:
        given = {
            path: one.resolve_conj().contiguous()
            for path, one in zip(paths, cotangents)
            if one is not None
        }
        now = [(generator, generator.get_state()) for generator, _ in states]
        try:
            _set_states(states)
            pull_back = _core.Callable[..., Any](Recipe("torch._host:pulling_back", callee), cache)
            return pull_back(args, kwargs, tracked, given)
        finally:
            _set_states(now)

    if outputs:
        read = [*tracked, *(one for one in args if isinstance(one, torch.Tensor))]
        _node().apply(backward, list(outputs.values()), read, *tracked)
    return result


def _set_states(states: list[tuple[Any, Any]]) -> None:
    for generator, state in states:
        generator.set_state(state)
