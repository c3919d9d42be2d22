"""Recurrent layers and their cells. A state is a tuple: of one array, or of two for an LSTM."""

import _gnomon as _g

import torch
from torch._arguments import require_rank, require_shape
from torch._results import arbitrary, dense, filled, select
from torch.nn import functional as F
from torch.nn._module import _Layer
from torch.nn._weights import blank, redraw, start
from torch.nn.utils.rnn import PackedSequence

_NAMES = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


def _sigmoid(a):
    return _g.elements(torch.sigmoid(_g.tensor(a)))


def _tanh(a):
    return _g.elementwise("tanh", a)


def _gates(a, count):
    width = a.shape[-1] // count
    return [_g.section(a, a.ndim - 1, k * width, width, 1) for k in _g.unrolled(count)]


def _step(mode, from_input, state, weight, bias):
    from_state = _g.elements(F.linear(_g.tensor(state[0]), weight, bias))
    if mode == "GRU":
        (r, z, n), (hr, hz, hn) = _gates(from_input, 3), _gates(from_state, 3)
        candidate = _tanh(n + _sigmoid(r + hr) * hn)
        return (candidate + _sigmoid(z + hz) * (state[0] - candidate),)
    total = from_input + from_state
    if mode == "LSTM":
        i, f, g, o = _gates(total, 4)
        cell = _sigmoid(f) * state[1] + _sigmoid(i) * _tanh(g)
        return _sigmoid(o) * _tanh(cell), cell
    return (_tanh(total) if mode == "RNN_TANH" else select(total <= 0, 0, total),)


def _sweep(mode, input, state, weights, is_backward, lengths):
    """One layer in one direction. A sequence that has ended keeps its state, and gives zeros."""
    from_inputs = _g.elements(F.linear(input, weights[0], weights[2]))
    outputs = filled((len(input), *state[0].shape), 0, state[0].dtype)
    state = _g.tuple([_g.reshape_copy(part, part.shape) for part in state])
    for step in range(len(input)):
        t = len(input) - 1 - step if is_backward else step
        updated = _step(mode, from_inputs[t], state, weights[1], weights[3])
        if lengths is None:
            outputs[t], state = updated[0], updated
        else:
            is_live = (t < _g.elements(lengths))[:, None]
            outputs[t] = select(is_live, updated[0], 0)
            state = _g.tuple([select(is_live, new, old) for new, old in zip(updated, state)])
    return _g.tensor(outputs), state


class _Recurrent(_Layer):
    def _add_weights(self, suffix, inputs, dtype):
        rows = {"LSTM": 4, "GRU": 3}.get(self.mode, 1) * self.hidden_size
        shapes = ((rows, inputs), (rows, self.hidden_size), (rows,), (rows,))
        for k in _g.unrolled(4 if self.bias else 2):
            setattr(self, _NAMES[k] + suffix, blank(shapes[k], dtype))

    def _weights(self, suffix):
        return [
            getattr(self, name + suffix) if self.bias or name[0] == "w" else None for name in _NAMES
        ]

    def reset_parameters(self):
        redraw([parameter for _, parameter in self._own_parameters()], self.hidden_size)

    def _require_input(self, input, ranks, weight):
        a = _g.elements(input)
        require_rank(a, ranks, "the input of this layer")
        message = "the layer takes {} features, but the last axis of {} is {}"
        given = a.shape[-1]
        _g.require(given == self.input_size, "shape-mismatch", message, self.input_size, a, given)
        message = "the layer has weights of {}, but is given {}"
        _g.require(input.dtype is weight.dtype, "type-mismatch", message, weight.dtype._numpy, a)

    def _initial(self, hx, shape, dtype):
        count = 2 if self.mode == "LSTM" else 1
        if hx is None:
            return (filled(shape, 0, dtype),) * count
        if count == 2:
            is_pair = isinstance(hx, (tuple, list)) and len(hx) == 2
            _g.require(is_pair, "type-mismatch", "the state of an LSTM is a pair, not {}", hx)
        state = _g.tuple([_g.elements(part) for part in (hx if count == 2 else (hx,))])
        for part in state:
            require_shape(part, shape, "the hidden state")
            _g.require(part.dtype is dtype, "type-mismatch", "the state {} is not {}", part, dtype)
        return state


def _as_result(parts):
    return _g.tuple(parts) if len(parts) == 2 else parts[0]


class RNNCellBase(_Recurrent):
    def __init__(self, input_size, hidden_size, bias=True, device=None, dtype=None):
        self.input_size, self.hidden_size, self.bias = input_size, hidden_size, bias
        self._add_weights("", input_size, dtype)
        start(self)

    def forward(self, input, hx=None):
        weights = self._weights("")
        self._require_input(input, (1, 2), weights[0])
        state = self._initial(hx, (*input.shape[:-1], self.hidden_size), input.dtype._numpy)
        if _g.only_checks():
            return _as_result([arbitrary(part.shape, part.dtype) for part in state])
        from_input = _g.elements(F.linear(input, weights[0], weights[2]))
        state = _step(self.mode, from_input, state, weights[1], weights[3])
        return _as_result([dense(part) for part in state])


class RNNCell(RNNCellBase):
    mode = property(lambda self: "RNN_" + self.nonlinearity.upper())

    def __init__(self, input_size, hidden_size, bias=True, nonlinearity="tanh", **options):
        self.nonlinearity = nonlinearity
        super().__init__(input_size, hidden_size, bias, **options)


class LSTMCell(RNNCellBase):
    mode = "LSTM"


class GRUCell(RNNCellBase):
    mode = "GRU"


class RNNBase(_Recurrent):
    def __init__(
        self,
        input_size,
        hidden_size,
        num_layers=1,
        bias=True,
        batch_first=False,
        dropout=0.0,
        bidirectional=False,
        *,
        device=None,
        dtype=None,
    ):
        self.input_size, self.hidden_size, self.num_layers = input_size, hidden_size, num_layers
        self.bias, self.batch_first = bias, batch_first
        self.dropout, self.bidirectional = dropout, bidirectional
        for layer in _g.unrolled(num_layers):
            inputs = input_size if layer == 0 else hidden_size * len(self._directions())
            for direction in self._directions():
                self._add_weights(f"_l{layer}{direction}", inputs, dtype)
        start(self)

    def _directions(self):
        return ("", "_reverse") if self.bidirectional else ("",)

    def flatten_parameters(self):
        pass

    def _run(self, input, initial, lengths):
        """On a batch whose first axis is time."""
        finals = []
        for layer in _g.unrolled(self.num_layers):
            if layer > 0:
                input = F.dropout(input, self.dropout, self.training)
            outputs = []
            for direction in self._directions():
                state = _g.tuple([part[len(finals)] for part in initial])
                weights = self._weights(f"_l{layer}{direction}")
                output, state = _sweep(self.mode, input, state, weights, direction != "", lengths)
                outputs.append(output)
                finals.append([_g.tensor(part) for part in state])
            input = torch.cat(outputs, -1)
        return input, [
            torch.stack([final[k] for final in finals]) for k in _g.unrolled(len(initial))
        ]

    def forward(self, input, hx=None):
        packed = input if isinstance(input, PackedSequence) else None
        input = input if packed is None else packed._padded
        self._require_input(input, (2, 3), self.weight_ih_l0)
        is_swapped = self.batch_first and packed is None and input.ndim == 3
        steps = input.transpose(0, 1) if is_swapped else input
        width, dtype = len(self._directions()), input.dtype._numpy
        shape = (self.num_layers * width, *steps.shape[1:-1], self.hidden_size)
        initial = self._initial(hx, shape, dtype)
        if _g.only_checks():
            output = arbitrary((*steps.shape[:-1], width * self.hidden_size), dtype)
            final = [arbitrary(shape, dtype) for _ in initial]
        else:
            _g.require(len(steps) > 0, "bad-value", "the sequence {} has no steps", input)
            output, final = self._run(steps, initial, None if packed is None else packed._lengths)
        if packed is not None:
            output = _g.record(PackedSequence, output, packed._lengths)
        elif is_swapped:
            # PyTorch's kernels differ in how they lay the result out.
            output = _g.tensor(_g.laid_out(_g.elements(output.transpose(0, 1)), None))
        return output, _as_result(final)


class RNN(RNNBase):
    mode = property(lambda self: "RNN_" + self.nonlinearity.upper())

    def __init__(
        self, input_size, hidden_size, num_layers=1, nonlinearity="tanh", *args, **options
    ):
        self.nonlinearity = nonlinearity
        super().__init__(input_size, hidden_size, num_layers, *args, **options)


class LSTM(RNNBase):
    mode = "LSTM"


class GRU(RNNBase):
    mode = "GRU"
