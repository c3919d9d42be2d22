"""Data sets and their loaders."""

import _gnomon as _g
import numpy as np

import torch


class Dataset:
    __incomplete__ = "__add__ __iter__"

    def __init__(self):
        pass


class TensorDataset(Dataset):
    def __init__(self, *tensors):
        for tensor in tensors:
            message = "{} and {} differ in their number of samples"
            _g.require(len(tensor) == len(tensors[0]), "assertion", message, tensors[0], tensor)
        self.tensors = tensors

    def __getitem__(self, index):
        return _g.tuple([tensor[index] for tensor in self.tensors])

    def __len__(self):
        return len(self.tensors[0])


class Subset(Dataset):
    def __init__(self, dataset, indices):
        self.dataset, self.indices = dataset, indices

    def __getitem__(self, index):
        if isinstance(index, list):
            return self.dataset[[self.indices[i] for i in index]]
        return self.dataset[self.indices[index]]

    def __len__(self):
        return len(self.indices)


def _is_one(total):
    return _g.is_constant(total) and total == 1


def random_split(dataset, lengths, generator=None):
    total = len(dataset)
    if any([isinstance(n, float) for n in lengths]) or _is_one(sum(lengths)):
        floors = [int(total * fraction) for fraction in lengths]
        lengths = [n + (k < total - sum(floors)) for k, n in enumerate(floors)]
    parts = torch.randperm(total, generator=generator).split(lengths)
    return [Subset(dataset, part.tolist()) for part in parts]


def default_collate(batch):
    first = batch[0]
    if _g.is_tensor(first):
        return torch.stack(batch)
    if _g.is_array(first) or isinstance(first, np.generic):
        return torch.from_numpy(np.stack(batch))
    if _g.is_number(first):
        return torch.tensor(batch, dtype=torch.float64 if type(first) is float else None)
    if isinstance(first, dict):
        return {key: default_collate([sample[key] for sample in batch]) for key in first}
    if not _g.has_elements(first):
        return _g.unsupported("a batch of such samples")
    parts = [default_collate([sample[k] for sample in batch]) for k in _g.unrolled(len(first))]
    return type(first)(*parts) if _g.class_has(type(first), "_fields") else parts


def _batch(dataset, rows, collate_fn):
    if collate_fn is None and type(dataset) is TensorDataset:
        return [tensor.index_select(0, rows) for tensor in dataset.tensors]
    if collate_fn is None and type(dataset) is Subset:
        return _batch(
            dataset.dataset, torch.as_tensor(dataset.indices, dtype=torch.int64)[rows], None
        )
    samples = [dataset[_g.index(rows[i])] for i in range(len(rows))]
    return default_collate(samples) if collate_fn is None else collate_fn(samples)


class DataLoader:
    __incomplete__ = True

    def __init__(
        self,
        dataset,
        batch_size=1,
        shuffle=None,
        sampler=None,
        batch_sampler=None,
        num_workers=0,
        collate_fn=None,
        pin_memory=False,
        drop_last=False,
        **options,
    ):
        if sampler is not None or batch_sampler is not None or batch_size is None:
            dataset = _g.unsupported("a loader with a sampler, or with no batches")
            batch_size = dataset if batch_size is None or batch_sampler is not None else batch_size
        self.dataset, self.batch_size, self.drop_last = dataset, batch_size, drop_last
        self._shuffles, self._collate = shuffle, collate_fn

    def __len__(self):
        return (
            len(self.dataset) + (0 if self.drop_last else self.batch_size - 1)
        ) // self.batch_size

    def __iter__(self):
        total, size = len(self.dataset), self.batch_size
        order = torch.randperm(total) if self._shuffles else torch.arange(total)
        # A constant count would have the loop unrolled, and the model analysed for each batch.
        count = _g.index(_g.variable(np.int64(len(self))))
        _g.assume(count == len(self))
        for i in range(count):
            is_full = self.drop_last or (_g.is_constant(total % size) and total % size == 0)
            yield _batch(self.dataset, _rows(order, i * size, size, is_full), self._collate)


def _rows(order, start, size, is_full):
    count = size if is_full else _g.min(size, len(order) - start)
    _g.assume(count > 0)
    return _g.tensor(_g.section(_g.elements(order), 0, start, count, 1))
