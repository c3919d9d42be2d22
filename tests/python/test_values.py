"""What crosses into compiled code, and back."""

import collections
import dataclasses
import enum
import types
import typing

import gnomon
import numpy as np
import pytest
from agreement import agrees, assert_same

MATRIX = np.arange(30.0).reshape(5, 6)


@dataclasses.dataclass
class Layer:
    weights: np.ndarray
    scale: float = 2.0
    tags: list[str] = dataclasses.field(default_factory=list)

    def apply(self, x):
        return self.scale * (x @ self.weights)


@dataclasses.dataclass(frozen=True, slots=True)
class Settings:
    steps: int
    name: str = "plain"


@dataclasses.dataclass
class Tree:
    value: float
    left: "Tree | None" = None
    right: "Tree | None" = None


class Point(typing.NamedTuple):
    x: float
    y: float = 1.5

    def norm(self):
        return (self.x**2 + self.y**2) ** 0.5


Pair = collections.namedtuple("Pair", "first second")


class Mode(enum.Enum):
    SUM = "sum"
    MAX = "max"


def grow(depth, value=1.0):
    if depth == 0:
        return Tree(value)
    return Tree(value, grow(depth - 1, value + 1), grow(depth - 1, value * 0.5))


def squares(tree):
    return 0.0 if tree is None else tree.value**2 + squares(tree.left) + squares(tree.right)


@pytest.mark.parametrize("dtype", "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16 q".split())
def test_every_dtype(dtype):
    x = np.arange(6).astype(dtype)
    assert gnomon.jit(lambda x: x * x)(x).tobytes() == (x * x).tobytes()
    assert gnomon.jit(lambda x: x * x)(x[2]).dtype == x.dtype


@pytest.mark.parametrize(
    "value",
    [None, True, 3, -2.5, 1 + 2j, "téxt", np.float32(2), np.int8(3), np.bool_(True), np.array(2.0)]
    + [(), (1, (2.0, "x")), [1, [np.ones(2)]], {"a": 1, 2: None, (1, "b"): 3.0, "it's": 4}]
    + [Point(1.0), Pair(1, np.ones(2)), Settings(3), np.zeros((0, 3))],
    ids=repr,
)
def test_values_pass_through(value):
    agrees(lambda x: x, value)
    agrees(lambda x: [x, {"copy": x}], value)


def test_results_have_the_types_of_numpy():
    agrees(lambda x: (x.sum(), float(x[0]), x.size, x[0] > 0, np.array(x[1]), x[:0]), np.ones(3))


def test_result_that_depends_on_the_data():
    def first_positive(x):
        for i in range(len(x)):
            if x[i] > 0:
                return {"at": i, "rest": x[i:].copy()}
        return None

    agrees(first_positive, np.array([-1.0, 2.0, 3.0]))
    agrees(first_positive, -np.ones(3))


def test_list_of_run_time_length():
    agrees(lambda x: [v * 2 for v in x if v > 1], np.arange(5.0))


@pytest.mark.parametrize(
    "view",
    [
        lambda a: a.T,
        lambda a: a[::2, 1:],
        lambda a: a[::-1, ::-2],
        lambda a: a[:, 2:3],
        lambda a: a.astype(">f8"),
    ],
)
def test_any_strides_are_read_and_written(view):
    def update(x):
        x[0] += x[-1]
        return (x * x).sum(axis=0), x.ravel() + 0

    ours, theirs = MATRIX.copy(), MATRIX.copy()
    ours_view, theirs_view = view(ours), view(theirs)
    assert_same(gnomon.jit(update)(ours_view), update(theirs_view))
    assert_same((ours, ours_view), (theirs, theirs_view))


def test_read_only_arrays():
    frozen = np.broadcast_to(np.arange(3.0), (2, 3))
    assert gnomon.jit(lambda x: x.sum())(frozen) == 6

    def write(x):
        x[0] = 1

    with pytest.raises(ValueError, match="read-only"):
        gnomon.jit(write)(frozen)


def test_an_argument_that_is_returned_is_the_same_object():
    def scale(x, layer):
        x *= 2
        return x, layer, layer.weights

    for x in (MATRIX.copy(), MATRIX.copy().T, MATRIX.copy()[::2]):
        layer = Layer(np.ones(2))
        result = gnomon.jit(scale)(x, layer)
        assert result[0] is x and result[1] is layer and result[2] is layer.weights


def test_results_own_their_elements():
    double = gnomon.jit(lambda x: x * 2)
    first, second = double(np.ones(1000)), double(np.zeros(1000))
    first[0] = 5
    assert first.sum() == 2003 and second.sum() == 0


def shift(a, b):
    for i in range(len(a)):
        a[i] = b[i] + 1
    return b.sum()


@pytest.mark.parametrize(
    "views",
    [
        lambda m: (m, m),
        lambda m: (m, m[:]),
        lambda m: (m[1:], m[:-1]),
        lambda m: (m.ravel()[1:], m.ravel()[:-1]),
        lambda m: (m[:, 1:], m[:, :-1]),
        lambda m: (m[:, :5], m[:, :5].T),
        lambda m: (m[::-1, ::2], m[:, 1:4]),
        lambda m: (m[:, 0], m[:, 1]),
        lambda m: (m[:, 1], m[1]),
        lambda m: (m, np.broadcast_to(m[1], (5, 6))),
    ],
)
def test_overlapping_arguments(views):
    ours, theirs = MATRIX.copy(), MATRIX.copy()
    assert gnomon.jit(shift)(*views(ours)) == shift(*views(theirs))
    assert_same(ours, theirs)


def test_overlap_across_dtypes_is_refused():
    x = np.ones(4)
    with pytest.raises(gnomon.InferenceError, match="overlap"):
        gnomon.jit(shift)(x, x.view(np.int64))


def test_dataclasses():
    agrees(lambda layer, x: layer.apply(x), Layer(MATRIX), np.ones(5))
    agrees(lambda x: Layer(x + 1, tags=["new"]), MATRIX)
    agrees(lambda s: (dataclasses.replace(s, steps=s.steps + 1), s == Settings(2)), Settings(2))


def test_named_tuples():
    agrees(lambda p: (p.norm(), p._replace(x=2.0), Point(p[0]), Pair(*p)), Point(3.0, 4.0))


def test_enums():
    def reduce(x, mode):
        return (x.sum() if mode is Mode.SUM else x.max()), mode.value, mode

    agrees(reduce, MATRIX, Mode.SUM)
    agrees(reduce, MATRIX, Mode.MAX)


def test_trees():
    tree = grow(3)
    agrees(squares, tree)
    gradient = gnomon.grad(squares)(tree)
    assert gradient.left.right.value == 2 * tree.left.right.value
    assert gradient.left.right.left.left is None


@dataclasses.dataclass
class Branch:
    children: list[object]


def test_a_tree_that_is_built_at_run_time():
    def until_large(x):
        return Tree(x) if x[0] > 3 else Tree(x, until_large(x + 1))

    def fan(n):
        return Branch([fan(i) for i in range(n)]) if n > 0 else Tree(1.0)

    agrees(grow, 3)
    agrees(lambda x: (x.sum(), [until_large(x)]), np.ones(2))
    agrees(fan, 3)


def test_results_that_only_the_interpreter_can_make():
    agrees(
        lambda x: (Mode.SUM if x[0] > 0 else Mode.MAX, x.dtype, f"{x[0]:.2f} of {x}"), -MATRIX[1]
    )


def test_changes_to_containers_reach_the_caller():
    def change(items, table, layer, space):
        items.append(items.pop(0) * 2)
        table["new"] = table.pop("old") + 1
        layer.scale *= 2
        layer.weights = layer.weights + 1
        layer.tags.append("seen")
        space.count += 1

    agrees(change, [1.0, 2.0], {"old": 1}, Layer(np.ones(2)), types.SimpleNamespace(count=1))


def test_changes_to_collections_reach_the_caller():
    def change(seen, queue, ordered, lists):
        seen.add(7)
        queue.append(queue.popleft())
        ordered["b"] = 2
        lists["b"].append(1)
        return 1 in seen

    queue, ordered = collections.deque([1.0, 2.0], 5), collections.OrderedDict(a=1)
    agrees(change, {1, 2}, queue, ordered, collections.defaultdict(list))


def test_aliased_containers_stay_aliased():
    def append(a, b):
        a.append(1)
        return len(b)

    compiled, shared = gnomon.jit(append), []
    assert (compiled(shared, shared), compiled([], [])) == (1, 0)


def test_long_lists_of_numbers():
    def total(values):
        values.append(values[0])
        return sum(values)

    compiled = gnomon.jit(total)
    for length in range(100, 110):
        values = [0.5 + i for i in range(length)]
        assert compiled(values) == sum(values) and len(values) == length + 1
    assert compiled.cache_info().compilations == 2
    agrees(total, list(range(50)))


@pytest.mark.parametrize("make", [np.random.default_rng, np.random.RandomState])
def test_a_generator_goes_on_with_its_stream(make):
    def draw(rng):
        return rng.normal(size=3), rng.random()

    ours, theirs, compiled = make(5), make(5), gnomon.jit(draw)
    for _ in range(2):
        assert_same(compiled(ours), draw(theirs))
    assert ours.normal() == theirs.normal()


def test_the_global_stream_goes_on():
    np.random.seed(1)
    ours = gnomon.jit(lambda: np.random.rand(2))(), np.random.rand()
    np.random.seed(1)
    assert_same(ours, (np.random.rand(2), np.random.rand()))


@pytest.mark.parametrize("foreign", [2**70, np.array(["a"]), b"bytes", np.ma.ones(2), iter(())])
def test_a_foreign_object_only_matters_if_it_is_used(foreign):
    assert gnomon.jit(lambda x, other: (x + 1, other))(1.0, foreign)[1] is foreign
    for use in (lambda x: x + 1, lambda x: isinstance(x, int), lambda x: not x, lambda x: x == 1):
        with pytest.raises(gnomon.InferenceError, match="unsupported"):
            gnomon.jit(use)(foreign)


def test_a_local_class_keeps_its_qualified_name():
    @dataclasses.dataclass
    class Local:
        a: int

    assert gnomon.jit(lambda: repr(Local(1)))() == repr(Local(1))


def test_endless_nesting_is_an_error():
    nested = []
    for _ in range(100_000):
        nested = [nested]
    with pytest.raises(RecursionError):
        gnomon.jit(lambda x: 0)(nested)
