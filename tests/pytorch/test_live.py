"""Tensors and live modules in compiled functions, held against PyTorch's own execution."""

import copy
import doctest
import re
from collections.abc import Callable
from pathlib import Path

import gnomon
import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn


def assert_close(got, want):
    torch.testing.assert_close(got, want, rtol=1e-5, atol=1e-6)


@pytest.fixture(autouse=True)
def seed() -> None:
    torch.manual_seed(0)


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(3, 4, batch_first=True)
        self.head = nn.Linear(4, 2)

    def forward(self, x):
        return self.head(self.lstm(x)[0][:, -1])


NETWORKS = {
    "mlp": (lambda: nn.Sequential(nn.Linear(3, 8), nn.Tanh(), nn.Linear(8, 2)), (5, 3)),
    "convolutional": (
        lambda: nn.Sequential(
            nn.Conv2d(2, 3, 3, padding=1),
            nn.ReLU(),
            nn.MaxPool2d(2),
            nn.Flatten(),
            nn.Linear(18, 2),
        ),
        (4, 2, 6, 5),
    ),
    "lstm": (Reader, (2, 6, 3)),
}
HEADS = {"0-d": lambda y: y.sum(), "(1,)": lambda y: y.mean().view(1), "full": lambda y: y}


@pytest.mark.parametrize("head", HEADS)
@pytest.mark.parametrize("network", NETWORKS)
def test_gradients_match_autograd(network: str, head: str) -> None:
    make, shape = NETWORKS[network]
    model, x, finish = make(), torch.randn(shape, requires_grad=True), HEADS[head]

    def function(x):
        return finish(model(x))

    inputs, want, got = [x, *model.parameters()], function(x), gnomon.jit(function)(x)
    sensitivity = torch.randn_like(want)
    assert_close(got, want)
    assert_close(*(torch.autograd.grad(y, inputs, sensitivity) for y in (got, want)))


class Tied(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.head = nn.Embedding(5, 4), nn.Linear(4, 5)
        self.blocks = nn.ModuleList([nn.LayerNorm(4), nn.MultiheadAttention(4, 2)])
        self.head.weight = self.embed.weight
        self.head.bias.requires_grad = False
        self.temperature, self.finish = 2.0, self.scaled

    def scaled(self, logits):
        return logits / self.temperature

    def forward(self, ids):
        x = self.blocks[0](self.embed(ids))
        return self.finish(self.head(self.blocks[1](x, x, x)[0]))


def test_the_gradient_of_a_module_is_a_dict() -> None:
    def loss(model, ids):
        return F.cross_entropy(model(ids), ids)

    model, ids = Tied(), torch.tensor([0, 3, 3, 1])
    value, gradients = gnomon.value_and_grad(loss)(model, ids)
    trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
    assert_close(value, loss(model, ids))
    assert_close(
        gradients, dict(zip(trained, torch.autograd.grad(loss(model, ids), [*trained.values()])))
    )
    assert list(gradients) == list(trained)


def test_a_call_updates_statistics_once() -> None:
    model, x = nn.Sequential(nn.BatchNorm1d(3)), torch.randn(5, 3)
    twin = copy.deepcopy(model)
    for network in (gnomon.jit(model), twin):
        network(x).pow(3).sum().backward()
    assert_close(model.state_dict(), twin.state_dict())
    assert_close(model[0].weight.grad, twin[0].weight.grad)


def test_changes_reach_the_module() -> None:
    @gnomon.jit
    def freeze(model):
        model.eval().weight.requires_grad = False
        model.bias.data = model.bias.data + 1
        model.register_buffer("scale", torch.ones(2))
        with torch.no_grad():
            model.weight *= 2

    model = nn.Linear(3, 2)
    weight, bias = model.weight.detach().clone(), model.bias.detach().clone()
    freeze(model)
    assert not model.training and not model.weight.requires_grad
    assert_close(
        model.state_dict(), {"weight": 2 * weight, "bias": bias + 1, "scale": torch.ones(2)}
    )


def test_the_random_stream_goes_on() -> None:
    def draw():
        return torch.randn(3), torch.rand(700)

    want = draw(), draw(), draw()
    torch.manual_seed(0)
    assert_close((draw(), gnomon.jit(draw)(), draw()), want)


def test_backward_sees_the_same_dropout() -> None:
    x = torch.ones(40, requires_grad=True)
    y = gnomon.jit(nn.Dropout(0.5))(x)
    state = torch.get_rng_state()
    y.sum().backward()
    assert set(y.tolist()) == {0, 2}
    assert_close(x.grad, y.detach())
    assert torch.equal(state, torch.get_rng_state())


def test_a_node_among_pytorchs_own_has_second_derivatives() -> None:
    def middle(x, scale):
        return {"wave": x.sin() * scale, "same": x, "count": (x > 0).sum()}

    def curvature(function):
        x = torch.linspace(-1, 1, 4, requires_grad=True)
        parts = function(x.exp(), scale=3.0)
        (slope,) = torch.autograd.grad((parts["wave"] * parts["same"]).sum(), x, create_graph=True)
        return slope, torch.autograd.grad(slope.sum(), x)

    assert_close(curvature(gnomon.jit(middle)), curvature(middle))


def test_no_history_is_kept_under_no_grad() -> None:
    with torch.no_grad():
        assert not gnomon.jit(nn.Linear(2, 2))(torch.ones(2)).requires_grad


def test_backward_refuses_a_tensor_that_has_been_written() -> None:
    model = nn.Linear(2, 1)
    y = gnomon.jit(model)(torch.ones(2))
    nn.init.zeros_(model.weight)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        y.backward()


def test_tensors_and_arrays_keep_their_families() -> None:
    def both(t, a, dtype):
        t[0] = 7
        return t.t().to(dtype), a + 1, t.sum()

    t = torch.zeros(2, 3)
    first, second, third = gnomon.jit(both)(t, np.zeros(2), torch.int32)
    assert_close((first, third), (t.t().int(), torch.tensor(21.0)))
    assert type(second) is np.ndarray and t[0, 0] == 7


def test_a_device_keeps_its_name() -> None:
    assert gnomon.jit(lambda device: device.index)(torch.device("cuda:1")) == 1


@pytest.mark.parametrize(
    "question",
    [
        lambda: torch.__version__ >= "2.4",
        lambda: "2.4" < torch.__version__,  # noqa: SIM300
        lambda: torch.__version__ < (2, 9, 1),
        lambda: torch.__version__ == "2.10",
        lambda: str(torch.__version__) >= "2.4",
        lambda: int(torch.__version__.split(".")[1]),
        lambda: torch.__version__.startswith("2.") and "2.1" in torch.__version__,
        lambda: ("v" + torch.__version__[:3], f"{torch.__version__}") == ("v2.1", "2.10.0"),
        lambda: isinstance(torch.__version__, str),
    ],
)
def test_the_version_compares_as_one(question: Callable[[], object]) -> None:
    assert gnomon.jit(question)() == question()


@pytest.mark.parametrize("function", [lambda z: (z * z * (1 + 2j)).real, lambda z: z * z * 2j])
def test_complex_gradients_match_autograd(function):
    z = torch.randn(3, dtype=torch.complex64, requires_grad=True)
    weights = torch.randn_like(function(z))
    got, want = (torch.autograd.grad(f(z), z, weights) for f in (gnomon.jit(function), function))
    assert_close(got, want)


def test_a_module_list_keeps_the_names_of_its_items() -> None:
    def names(layers):
        return [name for name, _ in layers.named_children()] == ["0", "head"], layers.head.bias

    layers = nn.ModuleList([nn.ReLU()])
    layers.add_module("head", nn.Linear(2, 2))
    assert_close(gnomon.jit(names)(layers), names(layers))


@pytest.mark.parametrize(
    "question",
    [
        lambda: nn.Embedding(5, 2, padding_idx=-1).padding_idx,
        lambda: (torch.ones(2, 3).shape * 2).numel(),
    ],
)
def test_sizes_are_those_of_pytorch(question: Callable[[], object]) -> None:
    assert gnomon.jit(question)() == question()


def hooked() -> nn.Module:
    layer = nn.Linear(2, 2)
    layer.register_forward_hook(lambda module, args, result: 2 * result)
    return layer


@pytest.mark.parametrize("make", [hooked, lambda: nn.LSTM(2, 3, proj_size=1), nn.Softmax2d])
def test_what_the_library_lacks_is_refused(make):
    with pytest.raises(gnomon.InferenceError) as raised:
        gnomon.jit(lambda model, x: model(x))(make(), torch.ones(1, 2, 2))
    assert raised.value.diagnostics[0].code == "unsupported"


def test_infer_takes_a_live_module() -> None:
    model = nn.Sequential(nn.Conv2d(3, 8, 3, padding=1), nn.Upsample(scale_factor=2.0))
    assert str(gnomon.infer(model, "torch.f32[B, 3, H, W]")) == "torch.f32[B, 8, 2*H, 2*W]"


def test_the_snippets_of_the_manual_print_what_it_says() -> None:
    text = (Path(__file__).parents[2] / "docs" / "pytorch.md").read_text()
    snippets = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(snippets, {}, "pytorch.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert failed == 0 and attempted > 5
