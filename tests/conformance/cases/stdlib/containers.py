"""Lists, dicts and sets, `collections`, `heapq`, `bisect` and `copy`."""

import bisect
import copy
import heapq
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from types import SimpleNamespace

import numpy as np

MODES = {"sum", "mean"}
Cell = namedtuple("Cell", "row column")


def list_edits(x):
    items = list(range(7))
    items[::3] = [10, 20, 30]
    del items[1::4]
    items.insert(-1, 5)
    values = x.tolist()
    values.insert(1, 0.5)
    values[2] += 1
    del values[::3]
    return tuple(items), items.index(5, 1), np.array(values), max(range(3), key=items.__getitem__)


def identity_comes_first(x, y):
    arrays = [x, y]
    return x in arrays, arrays.index(x), (x, 1) == (x, 1), float("nan") in [float("nan")]


def ranges_and_slices(n):
    r = range(n, -20, -3)
    return -5 in r, 4 in r, r.index(n - 6), r == range(n, -21, -3), slice(-2, None, -1).indices(n), slice(1, 99).indices(n)


def keys_known_at_run_time(k):
    table, total = {0: 1.5, 1: 2.5, 2: -1.0}, 0.0
    for key in k:
        total += table[key % 3] + table.get(key, 7.0) + (key in table)
    return total, {(1, 2): 3}[Cell(1, 2)]


def absent_key(n):
    return {0: 1.5, 1: 2.5}[n]


def dict_methods(x):
    d = dict.fromkeys("ab", x) | {"c": 2 * x}
    _, last = d.popitem()
    return last, len(d.keys() & {"a", "z"}), d.keys() == {"a", "b"}, next(reversed(d)) == "b", len(d.keys() - ["a"])


def dict_that_changes_size(n):
    d = {0: 1, 1: 2}
    for key in d:
        if n > 0:
            del d[key]
    return n


def constant_sets(x, n):
    a, b = {1, 2, 3, 2.0}, frozenset(range(3, 6))
    a |= {7}
    a.discard(1)
    counts = len(a), len(a & b), len(a ^ b), a <= a | b, a < a, a.isdisjoint([9]), "sum" in MODES
    return counts, tuple(a - b), tuple(sorted(b, reverse=True)), n in {1, 5}, len({x.shape[0], n, n})


def sets_of_data(k):
    seen, repeats = set(), 0
    for value in k:
        if (value, value % 2) in seen:
            repeats += 1
            seen.remove((value, value % 2))
        else:
            seen.add((int(value), int(value) % 2))
    return repeats, len(seen), np.array(sorted(set(k))), max(set(k) - {3})


def order_of_a_set():
    return tuple({100, 3, 17, 8})


def mappings(x):
    groups = defaultdict(list)
    for name, value in (("a", x), ("b", 2 * x), ("a", 3 * x)):
        groups[name].append(value)
    ordered = OrderedDict(p=1, q=2, r=3)
    ordered.move_to_end("p")
    counts = Counter("abracadabra") - Counter(None, a=1)
    common = counts.most_common(2)
    return sum(groups["a"]), len(groups), ordered.popitem(last=False)[1], dict(**ordered)["p"], common[1][1], counts["z"], counts.total()


def moving_window(x):
    window, means = deque(maxlen=3), []
    for value in x:
        window.append(value)
        means.append(sum(window) / len(window))
    return np.array(means), window[0], window[-1]


def both_ends(k):
    queue, total = deque([1, 2]), 0
    for value in k:
        if value < 2 and queue:
            total = 3 * total + queue.popleft()
        elif value < 4 and queue:
            total = 3 * total + queue.pop()
        elif value < 7:
            queue.appendleft(int(value))
        else:
            queue.append(int(value))
    queue.extend((5, 6))
    queue.rotate(-1)
    return total, np.array(list(queue))


def priority_queue(x):
    heap = []
    for i, value in enumerate(x):
        heapq.heappush(heap, (value, i))
    least = heapq.heappop(heap)
    values = x.tolist()
    heapq.heapify(values)
    heapq.heappushpop(values, 0.25)
    return least, np.array([i for _, i in heap]), np.array(values), sum(heapq.nlargest(2, x))


def sorted_insertion(x):
    values = []
    for value in x:
        bisect.insort(values, value)
    return np.array(values), bisect.bisect_left(values, 0.0), bisect.bisect([1, 2, 2, 3], 2)


def copies(x):
    state = SimpleNamespace(w=x.copy(), history=[1], options={"rate": 0.5})
    state.tied = state.w
    shallow, deep = copy.copy(state), copy.deepcopy(state)
    deep.w += 1
    deep.history.append(2)
    shallow.options["rate"] = 2.0
    shallow.w = None
    return state.w, deep.tied, len(state.history), state.options["rate"], deep.options["rate"], copy.copy(x)


def misspelt_key(x):
    return {"scale": x}.pop("scael")


def array_as_key(x):
    return len({x})


def misspelt_namespace(x):
    return SimpleNamespace(scale=x).scael


def inserts_beyond_the_ends(x, n):
    few, many = [], [v for v in x]
    few.insert(1, 7)
    few.insert(n + 5, 8)
    few.insert(-n - 5, 9)
    many.insert(len(x) + n, 1.0)
    many.insert(-len(x) - n, 2.0)
    many.insert(-1, 3.0)
    return np.array(few), np.array(many)


# --- cases ---
case(list_edits, "f64[N]", dynamic=True)
case(identity_comes_first, "f64[N]", "f64[N]")
case(ranges_and_slices, 7)
case(keys_known_at_run_time, Array("i64[N]", high=5))
raises(absent_key, 2)
case(dict_methods, "f64[N]")
raises(dict_that_changes_size, 1)
case(constant_sets, "f64[N]", 5)
case(sets_of_data, Array("i64[N]", high=30), sizes=[{"N": 9}, {"N": 300}], dynamic=True)
case(order_of_a_set, may_refuse=True)
case(mappings, "f64[N]", wrt="x")
case(moving_window, "f64[N]", wrt="x", dynamic=True)
case(both_ends, "i64[N]", sizes=[{"N": 7}, {"N": 40}], dynamic=True)
case(priority_queue, "f64[N]", wrt="x", dynamic=True)
case(sorted_insertion, "f64[N]", wrt="x", dynamic=True)
case(copies, "f64[N]", wrt="x")
bug(misspelt_key, "f64[N]", fix=('pop("scael")', 'pop("scale")'))
bug(array_as_key, "f64[N]", fix=("len({x})", "len({x[0]})"))
bug(misspelt_namespace, "f64[N]", fix=(").scael", ").scale"))
case(inserts_beyond_the_ends, "f64[N]", 3, wrt="x")
