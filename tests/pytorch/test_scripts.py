"""What `gnomon check` says of whole programs."""

import json
import re
import subprocess
from pathlib import Path

import pytest

SCRIPT = (Path(__file__).parent / "cases" / "train_digits.py").read_text()
MANUAL = Path(__file__).parents[2] / "docs" / "pytorch.md"
HEAD = "import torch\nimport torch.nn.functional as F\nfrom torch import nn\n"


@pytest.fixture
def gnomon(pytestconfig, tmp_path):
    def invoke(source, verb, entry, *options):
        (tmp_path / "example.py").write_text(source)
        command = [
            Path(pytestconfig.option.gnomon).absolute(),
            verb,
            "example.py" + entry,
            *options,
        ]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)

    return invoke


@pytest.fixture
def check(gnomon):
    def report(source, entry="", *types):
        options = [f"--arg={declared}" for declared in types]
        return json.loads(gnomon(source, "check", entry, "--format=json", *options).stdout)

    return report


def findings(report, source):
    lines = source.splitlines()
    return [(found["code"], lines[found["line"] - 1].strip()) for found in report["diagnostics"]]


def test_a_training_script_is_checked_whole(check):
    report = check(SCRIPT)
    assert report["diagnostics"] == []
    assert report["summary"]["unchecked"] == report["summary"]["checked_in_part"] == 0


@pytest.mark.parametrize(
    ("right", "wrong", "code", "line"),
    [
        ("8 * 13 * 13", "8 * 14 * 14", "shape-mismatch", "self.fc1(x)"),
        (".unsqueeze(0), int(", ".unsqueeze(0), float(", "type-mismatch", "loss = F.nll_loss"),
        (
            "model(data), target)",
            "model(data), target, reduction='none')",
            "shape-mismatch",
            "backward",
        ),
    ],
)
def test_a_mistake_in_it_is_found(check, right, wrong, code, line):
    source = SCRIPT.replace(right, wrong)
    found = findings(check(source), source)
    assert found[0][0] == code and line in found[0][1]


def test_the_error_in_the_manual_is_what_gnomon_prints(gnomon):
    source, printed = re.findall(
        r"```python\n(.*?)```\n\n```text\n(.*?)```", MANUAL.read_text(), re.S
    )[0]
    assert gnomon(source, "check", "").stderr == printed


def test_sizes_that_a_model_needs_are_conditions(check):
    source = (
        HEAD
        + """
def hourglass(x):
    x, skips = x + torch.zeros(512, 512)[: x.size(2), : x.size(3)], []
    for halve in [nn.MaxPool2d(2)] * 5:
        skips.append(x)
        x = halve(x)
    for skip in skips[::-1]:
        x = torch.cat([F.interpolate(x, scale_factor=2), skip], 1)[:, :1]
    return x
"""
    )
    (function,) = check(source, ":hourglass", "x=torch.f32[B, 1, H, W]")["functions"]
    assert {"H % 32 == 0", "W % 32 == 0", "H <= 512"} <= {*function["conditions"]}


def test_annotations_are_held_against_tensors(check):
    source = (
        HEAD
        + """
from jaxtyping import Float
from torch import Tensor

def pool(x: Float[Tensor, "b t d"]) -> Float[Tensor, "b d"]:
    return x.mean(dim=2)
"""
    )
    assert findings(check(source), source) == [("annotation-mismatch", "return x.mean(dim=2)")]


def test_warnings_apply_to_tensors(check):
    source = (
        HEAD
        + """
def error(x: "torch.f32[N, 3]", y: "torch.f32[N]"):
    x.clamp(min=0)
    x.clamp_(min=0)
    F.mse_loss(nn.Linear(3, 1)(x), y).backward()
    return nn.Linear(3, 1)(x) - y
"""
    )
    assert findings(check(source), source) == [
        ("unused-result", "x.clamp(min=0)"),
        ("suspicious-broadcast", "F.mse_loss(nn.Linear(3, 1)(x), y).backward()"),
        ("suspicious-broadcast", "return nn.Linear(3, 1)(x) - y"),
    ]


def test_what_is_unknown_causes_no_error(check):
    source = (
        HEAD
        + """
import framework

model = nn.Sequential(nn.Linear(4, 3), framework.Layer(), nn.Conv2d(framework.WIDTH, 2, 1))
optimizer = framework.Optimizer(model.to(framework.DEVICE).parameters())
model.load_state_dict(framework.load())
model.eval()(torch.ones(2, 4).to(framework.DEVICE)).view(7)
model(torch.ones(2, 5))
"""
    )
    found = findings(check(source), source)
    assert found == [
        ("unsupported", "import framework"),
        ("shape-mismatch", "model(torch.ones(2, 5))"),
    ]


def test_a_run_refuses_what_only_a_check_follows(gnomon):
    source = HEAD + "def step():\n    nn.Linear(2, 1)(torch.ones(2)).backward()\n"
    done = gnomon(source, "run", ":step")
    assert done.returncode == 1 and "[unsupported]" in done.stderr and "gnomon.grad" in done.stderr


def test_the_default_dtype_is_the_one_that_the_module_sets(check):
    source = (
        HEAD
        + """
torch.set_default_dtype(torch.float64)

def predict(x):
    return nn.Linear(3, 2)(x), torch.arange(3) / 2, torch.tensor([0.5]), torch.ones(1).float() * 2.0
"""
    )
    (function,) = check(source, ":predict", "x=torch.f64[N, 3]")["functions"]
    assert function["result"] == "(torch.f64[N, 2], torch.f64[3], torch.f64[1], torch.f32[1])"


@pytest.mark.parametrize(
    "statement",
    ["x.unsqueeze_(0)", "x.data = x[None].clone()", "torch.add(torch.ones(2, 3), 1, out=x)"],
)
def test_what_is_unsupported_is_not_the_programs_fault(check, statement):
    source = HEAD + f"x = torch.ones(3)\n{statement}\nx.size(1)\n"
    assert findings(check(source), source) == [("unsupported", statement)]


@pytest.mark.parametrize(
    "statements",
    [
        "missing, unexpected = m.load_state_dict({}, strict=False)\nassert missing[1] == 'bias'",
        "assert m.load_state_dict(m.state_dict()).unexpected_keys == []",
        "m.state_dict().move_to_end('weight')",
        "w, rows = m.weight, torch.ones(5, 2, 3)\n"
        "g = torch.autograd.grad(w.sin(), w, rows, is_grads_batched=True)[0].view(30)",
        "d = torch.device('cuda:1')\nassert (d.type, d.index, str(d)) == ('cuda', 1, 'cuda:1')",
        "assert torch.optim.RMSprop(m.parameters(), 0.1, 0.9).param_groups[0]['alpha'] == 0.9",
        "assert torch.optim.SGD(m.parameters()).defaults['maximize'] is False",
        "assert torch.optim.Adam(m.named_parameters()).param_groups[0]['params'][0].ndim == 2",
    ],
)
def test_what_surrounds_a_model_is_as_in_pytorch(check, statements):
    assert check(f"{HEAD}m = nn.Linear(3, 2)\n{statements}\n")["diagnostics"] == []


@pytest.mark.parametrize(
    "statement",
    [
        "step = torch.optim.Adam([x]).state_dict()['state'][0]['step']",
        "rows = list(torch.utils.data.DataLoader(x, batch_size=None))",
        "total = torch.einsum(x, [0], [])",
    ],
)
def test_what_the_library_does_not_keep_is_unsupported(check, statement):
    source = HEAD + f"x = torch.ones(3)\n{statement}\n"
    assert findings(check(source), source) == [("unsupported", statement)]


@pytest.mark.parametrize(
    ("hook", "statement"),
    [
        ("get_extra_state", "state = A().state_dict()"),
        ("_load_from_state_dict", "nn.Sequential(A()).load_state_dict({})"),
        ("_apply", "a = A().double()"),
    ],
)
def test_a_hook_that_would_not_be_called_is_unsupported(check, hook, statement):
    source = f"{HEAD}class A(nn.Module):\n    def {hook}(self, *args): pass\n{statement}\n"
    assert findings(check(source), source) == [("unsupported", statement)]


def test_an_attribute_that_is_resized_loses_its_shape(check):
    source = HEAD + "m = nn.Module()\nm.buf = torch.ones(3)\nm.buf.resize_(3, 2)\nm.buf.size(1)\n"
    assert findings(check(source), source) == [("unsupported", "m.buf.resize_(3, 2)")]


@pytest.mark.parametrize(
    "statement",
    [
        "m.state_dict()['extra'].ndim",
        "nn.Sequential(m).state_dict()['0.extra'].ndim",
        "m.load_state_dict({'a.weight': torch.ones(2, 3), 'a.bias': torch.ones(2), 'extra': x})",
        "dict(m.named_buffers())['extra']",
        "(only,) = m.buffers()",
        "list(m.children())[1]",
        "[name for name, _ in m.named_modules()][2]",
        "torch.optim.Adam(m.parameters()).step()",
    ],
)
def test_an_unknown_attribute_may_be_a_part_of_its_module(check, statement):
    unknown, mistake = "m.extra = nn.Buffer(x)", "m.double().a(torch.ones(4).double())"
    lines = ["x = torch.ones(3)", "m = nn.Module()", "m.a = nn.Linear(3, 2)", unknown]
    source = HEAD + "\n".join([*lines, statement, mistake, ""])
    assert findings(check(source), source) == [
        ("unsupported", unknown),
        ("shape-mismatch", mistake),
    ]
