"""Schedules of the learning rate, for checks: the rate becomes some float."""

import _gnomon as _g

from torch._arguments import F64
from torch._results import arbitrary_number
from torch.optim import _PartialState


def _some_rate():
    return arbitrary_number(F64, "a schedule of the learning rate, except in a check")


class LRScheduler:
    __incomplete__ = True

    def __init__(self, optimizer, *args, **options):
        self.optimizer, self.last_epoch = optimizer, 0
        self.base_lrs = [group["lr"] for group in optimizer.param_groups]
        for group in optimizer.param_groups:
            group["initial_lr"], group["lr"] = group["lr"], _some_rate()

    def step(self, metrics=None, epoch=None):
        self.last_epoch += 1

    def get_last_lr(self):
        return [_some_rate() for _ in self.base_lrs]

    get_lr = get_last_lr

    def state_dict(self):
        return _PartialState(base_lrs=self.base_lrs, last_epoch=self.last_epoch)

    def load_state_dict(self, state_dict):
        pass


_LRScheduler = LRScheduler


class ConstantLR(LRScheduler): ...


class CosineAnnealingLR(LRScheduler): ...


class CosineAnnealingWarmRestarts(LRScheduler): ...


class CyclicLR(LRScheduler): ...


class ExponentialLR(LRScheduler): ...


class LambdaLR(LRScheduler): ...


class LinearLR(LRScheduler): ...


class MultiplicativeLR(LRScheduler): ...


class MultiStepLR(LRScheduler): ...


class OneCycleLR(LRScheduler): ...


class PolynomialLR(LRScheduler): ...


class ReduceLROnPlateau(LRScheduler): ...


class SequentialLR(LRScheduler): ...


class StepLR(LRScheduler): ...
