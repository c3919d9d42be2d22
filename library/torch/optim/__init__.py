"""`torch.optim`, for checks: a step changes no type. To train, apply `gnomon.grad`'s result."""

import _gnomon as _g
from _dicts import _Mapping


class _PartialState(_Mapping):
    """A state of which Gnomon keeps only some entries."""

    def __getitem__(self, key):
        return (
            self._entries[key] if key in self._entries else _g.unsupported("this part of a state")
        )


def _unnamed(parameter):
    return parameter[1] if type(parameter) is tuple else parameter


class Optimizer:
    __incomplete__ = True

    def __init__(self, params, defaults):
        message = "an optimizer takes a collection of tensors, not {}"
        _g.require(not _g.is_tensor(params), "type-mismatch", message, params)
        self.defaults, self.param_groups, given = defaults, [], list(params)
        is_grouped = not _g.is_unknown(given) and len(given) > 0 and isinstance(given[0], dict)
        for group in given if is_grouped else ({"params": given},):
            self.add_param_group(group)

    def add_param_group(self, param_group):
        params = param_group["params"]
        params = [params] if _g.is_tensor(params) else [_unnamed(p) for p in params]
        self.param_groups.append({**self.defaults, **param_group, "params": params})

    def zero_grad(self, set_to_none=True):
        pass

    def step(self, closure=None):
        if not _g.only_checks():
            return _g.unsupported("an optimizer, except in a check; use `gnomon.grad`")
        return None if closure is None else closure()

    def state_dict(self):
        return {"state": _PartialState(), "param_groups": [dict(g) for g in self.param_groups]}

    def load_state_dict(self, state_dict):
        pass


class _Standard(Optimizer):
    """`_settings` has those that a call may give by position, in order, with their defaults."""

    def __init__(self, params, *given, **options):
        flags = ("capturable", "decoupled_weight_decay", "differentiable", "maximize")
        settings = self._settings()
        settings = {**settings, **dict(zip(settings, given)), **options}
        super().__init__(
            params, {"foreach": None, "fused": None, **{flag: False for flag in flags}, **settings}
        )


class Adadelta(_Standard):
    def _settings(self):
        return dict(lr=1.0, rho=0.9, eps=1e-6, weight_decay=0)


class Adagrad(_Standard):
    def _settings(self):
        return dict(lr=1e-2, lr_decay=0, weight_decay=0, initial_accumulator_value=0, eps=1e-10)


class Adam(_Standard):
    def _settings(self):
        return dict(lr=1e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0, amsgrad=False)


class Adamax(_Standard):
    def _settings(self):
        return dict(lr=2e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0)


class AdamW(Adam):
    def _settings(self):
        return dict(lr=1e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=1e-2, amsgrad=False)


class ASGD(_Standard):
    def _settings(self):
        return dict(lr=1e-2, lambd=1e-4, alpha=0.75, t0=1e6, weight_decay=0)


class LBFGS(_Standard):
    def _settings(self):
        return dict(
            lr=1,
            max_iter=20,
            max_eval=25,
            tolerance_grad=1e-7,
            tolerance_change=1e-9,
            history_size=100,
            line_search_fn=None,
        )


class NAdam(_Standard):
    def _settings(self):
        return dict(lr=2e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0, momentum_decay=4e-3)


class RAdam(_Standard):
    def _settings(self):
        return dict(lr=1e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0)


class RMSprop(_Standard):
    def _settings(self):
        return dict(lr=1e-2, alpha=0.99, eps=1e-8, weight_decay=0, momentum=0, centered=False)


class Rprop(_Standard):
    def _settings(self):
        return dict(lr=1e-2, etas=(0.5, 1.2), step_sizes=(1e-6, 50))


class SGD(_Standard):
    def _settings(self):
        return dict(lr=1e-3, momentum=0, dampening=0, weight_decay=0, nesterov=False)


class SparseAdam(_Standard):
    def _settings(self):
        return dict(lr=1e-3, betas=(0.9, 0.999), eps=1e-8)
