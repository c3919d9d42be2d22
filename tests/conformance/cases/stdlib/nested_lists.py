"""Writes to the elements of lists whose length is known only at run time."""

import copy
from dataclasses import dataclass

import numpy as np


def edit_distance(a, b):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            if i == 0 or j == 0:
                table[i][j] = i + j
            else:
                change = table[i - 1][j - 1] + int(a[i - 1] != b[j - 1])
                table[i][j] = min(table[i - 1][j] + 1, table[i][j - 1] + 1, change)
    return table[-1][-1]


def product(a, b):
    c = [[0.0 for _ in range(b.shape[1])] for _ in range(len(a))]
    for i, row in enumerate(c):
        for k in range(len(b)):
            for j in range(len(row)):
                row[j] += a[i, k] * b[k, j]
    return sum(v * v for row in c for v in row)


def two_names_for_a_row(x, k):
    rows = [[v, 1.0] for v in x]
    a, b = rows[k[0]], rows[k[1]]
    a[1] += 5
    b[1] *= 2
    c = rows[k[0]]
    c[0] = a[1] + b[1]
    return a[0], b[0], a is b, a is c, sum(r[0] * r[1] for r in rows)


def adjacency(k):
    neighbours = [[] for _ in range(len(k))]
    for i, j in enumerate(k):
        mine = neighbours[i]
        mine.append(int(j))
        neighbours[j].append(i)
        neighbours[j] += [7]
        mine.append(len(mine))
    neighbours[0].pop()
    return np.array([v for row in neighbours for v in row])


def cube(n):
    cells = [[[0] * n for _ in range(n)] for _ in range(n)]
    for i in range(n):
        for j in range(n):
            cells[i][j][(i + j) % n] += cells[i - 1][j][i] + j + 1
    return np.array([v for plane in cells for row in plane for v in row])


@dataclass
class Body:
    position: float
    speed: float = 0.0

    def move(self, dt):
        self.position += self.speed * dt
        if self.position > 1:
            self.speed = -self.speed


def attract(a, b):
    a.speed += b.position - a.position
    b.speed -= 0.5 * a.speed


def bodies(x, steps):
    system = [Body(v, v) for v in x]
    for _ in range(steps):
        for a in system:
            for b in system:
                if a is not b:
                    attract(a, b)
            attract(a, system[0])
        for body in system:
            body.move(0.1)
    return sum(body.position for body in system)


def bump(rows, i):
    rows[i][0] += 1


def written_by_a_callee(n):
    rows = [[i] * n for i in range(n)]
    for i in range(n):
        bump(rows, i // 2)
    return rows[0][0], rows[1][0]


def one_row_many_times(n):
    rows = [[0] * n] * n
    rows[0][0] = 1
    return rows[1][0]


def row_stored_in_a_loop(n):
    row, rows = [0, 0], []
    for _ in range(n):
        rows.append(row)
    del row
    rows[0][0] = 1
    return rows[1][0]


def row_that_is_still_named(n):
    rows = [[i] for i in range(n)]
    last = [5]
    rows.append(last)
    rows[-1][0] = 1
    return last[0]


def shallow_copy(n):
    rows = [[i] * n for i in range(n)]
    others = rows[:]
    rows[0][0] = 7
    return others[0][0]


def deep_copy(n):
    rows = [[i] * n for i in range(n)]
    others = copy.deepcopy(rows)
    rows[0][0] = 7
    return others[0][0]


def rows_copied_one_by_one(n):
    rows = [[i] * n for i in range(n)]
    others = [row[:] for row in rows]
    rows[0][0] = 7
    others[0][1] = 8
    return others[0][0], rows[0][1], rows[0][0]


def row_that_has_moved(n):
    rows = [[i] * n for i in range(n)]
    first = rows[0]
    rows.reverse()
    first[0] = 7
    return rows[0][0], rows[-1][0]


def row_that_a_callee_cannot_see(n):
    rows = [[i] * n for i in range(n)]
    first = rows[0]
    bump(rows, 0)
    return first[0]


def keep(rows, row):
    rows.append(row)


def row_stored_twice_by_a_callee(n):
    rows, row = [[i] for i in range(n)], [5]
    keep(rows, row)
    keep(rows, row)
    rows[-1][0] = 1
    return rows[-2][0]


def row_or_a_new_list(n):
    rows = [[i] * n for i in range(n)]
    row = rows[0] if n > 2 else [9] * n
    row[0] = 7
    return rows[0][0]


class Stamped:
    def __init__(self, stamp):
        self.stamp = stamp

    def __deepcopy__(self, memo):
        return Stamped(copy.deepcopy(self.stamp, memo) + 100)


def copies_through_hooks(n):
    flat = copy.deepcopy([Stamped(i) for i in range(n)])
    nested = copy.deepcopy([(i, [Stamped(j) for j in range(i)]) for i in range(n)])
    return sum(one.stamp for one in flat), sum(one.stamp for _, row in nested for one in row)


class Ranking:
    def __init__(self, x):
        self.rows, self.scores = [[i, 0] for i in range(len(x))], x.copy()
        self.best = self.rows[0]


def copy_keeps_a_shared_row(x):
    original = Ranking(x)
    made = copy.deepcopy(original)
    made.best[1] = 4
    made.scores[0] = 1
    return made.rows[0][1], original.rows[0][1], original.best[1], made.scores, original.scores


def copy_parts_views(x):
    base = x.copy()
    rows, whole, view = copy.deepcopy(([[i] for i in range(len(x))], base, base[:1]))
    view[0] = 7
    return rows[-1][0], whole, base


# --- cases ---
case(edit_distance, Array("i64[N]", high=3), Array("i64[M]", high=3))
case(product, "f64[N,K]", "f64[K,M]", wrt="a,b", sizes=[{"N": 3, "K": 2, "M": 4}, {"N": 12, "K": 9, "M": 20}])
case(two_names_for_a_row, "f64[N]", Array("i64[M]", high=2), wrt="x")
case(adjacency, Array("i64[N]", high="N"), sizes=[{"N": 3}, {"N": 30}], dynamic=True)
case(cube, 3, dynamic=True)
case(bodies, "f64[N]", 2, wrt="x")
case(written_by_a_callee, 4)
case(rows_copied_one_by_one, 4)
case(one_row_many_times, 4, may_refuse=True)
case(row_stored_in_a_loop, 4, may_refuse=True)
case(row_that_is_still_named, 4, may_refuse=True)
case(shallow_copy, 4, may_refuse=True)
case(deep_copy, 4, may_refuse=True)
case(row_that_has_moved, 4, may_refuse=True)
case(row_that_a_callee_cannot_see, 4, may_refuse=True)
case(row_stored_twice_by_a_callee, 4, may_refuse=True)
case(row_or_a_new_list, 4, may_refuse=True)
case(copies_through_hooks, 4)
case(copy_keeps_a_shared_row, "f64[N]", wrt="x")
case(copy_parts_views, "f64[N]")
