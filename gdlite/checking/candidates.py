"""The ways to pick θ, X, y and each update's rows from a loop's variables. No name is read."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations, permutations
from typing import NamedTuple, Union

from gdlite.checking.gradients import Batch
from gdlite.checking.variables import Array, Snapshot
from gdlite.checking.watch import LoopRecord, Run
from gdlite.common import limits
from gdlite.formulas import Vector, dot

MAX_STATE = 6  # variables that θ is picked from
MAX_IN_THETA = 4  # variables
MAX_COMBINED = 8  # columns that separate features are picked from
HIGHEST_POWER = 6


class Column(NamedTuple):
    """Where a column of the table is: one of a variable's columns or rows, raised to a power."""

    name: str
    place: int = 0
    is_row: bool = False
    power: int = 1


ONES = Column("1")
Design = tuple[Column, ...]  # the columns of X, and then y


class Turn(NamedTuple):
    """One turn of a loop: its run, its number in that run from 0, and the variables after it."""

    run: Run
    number: int
    variables: Snapshot


class Tables:
    """The tables that can be made of the variables as a run began."""

    def __init__(self, entry: Snapshot) -> None:
        """Whatever is worked out from them is kept, since many candidates share it."""
        self.entry = entry
        self.columns: dict[tuple[Column, int], Vector] = {}
        self.dots: dict[tuple[int, int], float] = {}
        self.batches: dict[tuple[Design, tuple[int, ...] | None], Batch] = {}
        self.places: dict[Design, dict[Vector, int]] = {}

    def column(self, column: Column, m: int = 0) -> Vector:
        """A column's numbers. The column of ones has m."""
        key = column, m if column == ONES else 0
        if key not in self.columns:
            numbers, width = Array((1.0,) * m) if column == ONES else self.entry[column.name]
            if column.is_row:
                numbers = numbers[column.place * width : (column.place + 1) * width]
            else:
                numbers = numbers[column.place :: width]
            if column.power > 1:
                numbers = tuple(math.prod([x] * column.power) for x in numbers)
            self.columns[key] = numbers
        return self.columns[key]

    def has(self, design: Design, model: Tables) -> bool:
        """Whether a table's variables are here, in the sizes that they have in `model`."""
        names = [column.name for column in design if column != ONES]
        return self is model or all(
            name in self.entry and len(self.entry[name].numbers) == len(model.entry[name].numbers)
            for name in names
        )

    def table(self, design: Design) -> list[Vector]:
        """The columns of X, and then y."""
        m = len(self.column(design[-1]))
        return [self.column(column, m) for column in design]

    def batch(self, design: Design, rows: tuple[int, ...] | None = None) -> Batch:
        """Some rows of a table, or all of them."""
        if (design, rows) not in self.batches:
            columns = self.table(design)
            if rows is None:
                self.batches[design, rows] = Batch(columns, self.dot)
            else:
                self.batches[design, rows] = Batch([[each[i] for i in rows] for each in columns])
        return self.batches[design, rows]

    def dot(self, a: Vector, b: Vector) -> float:
        """The dot product of two of the columns that are kept here."""
        key = min(id(a), id(b)), max(id(a), id(b))
        if key not in self.dots:
            self.dots[key] = dot(a, b)
        return self.dots[key]

    def indices_of(self, design: Design, rows: Rows) -> tuple[int, ...]:
        """The index of each row, or none if one is not here. Its numbers may begin with a 1."""
        found = []
        for row in rows:
            if isinstance(row, int):
                found.append(row)
                continue
            if design not in self.places:
                given = tuple(each for each in design if each != ONES and each.power == 1)
                self.places[design] = {row: i for i, row in enumerate(zip(*self.table(given)))}
            places = self.places[design]
            index = places.get(row, places.get(row[1:]) if row[0] == 1 else None)
            if index is None:
                return ()
            found.append(index)
        return tuple(found)

    def blocks(self) -> dict[int, list[list[Column]]]:
        """By their length: the columns of each variable, and the rows of each wide one."""
        blocks = defaultdict(list)
        for name, array in self.entry.items():
            height, width = array.height, array.width
            if name.endswith("[-1]"):
                continue
            if height > 1 and width <= limits.TERMS:
                blocks[height].append([Column(name, j) for j in range(width)])
            if width > 1 and height <= min(max(width, 3), limits.TERMS):
                blocks[width].append([Column(name, i, is_row=True) for i in range(height)])
        return blocks

    def designs(self, n: int) -> Iterator[tuple[Design, int]]:
        """Each table for a θ of n numbers, with the place in θ of the number to put first.

        Any column of ones comes first in a design, wherever the program keeps its intercept.
        """
        for m, blocks in sorted(self.blocks().items(), reverse=True):
            by_values: dict[Vector, Column] = {(1.0,) * m: ONES}
            distinct = []
            for block in sorted(blocks, key=len):
                distinct.append([by_values.setdefault(self.column(each), each) for each in block])
            pool = list(by_values.values())[1:]
            counts = Counter(chain.from_iterable(distinct))
            repeated = {column for column in pool if counts[column] > 1}  # y may equal a feature
            choices = list(feature_sets(distinct, pool, n))
            for features in feature_sets(distinct, pool, n - 1):
                if ONES not in features:
                    choices += [(ONES, *features), (*features, ONES)]
            for X in dict.fromkeys(choices):
                first = X.index(ONES) if ONES in X else 0
                for y in pool:
                    if (y not in X or y in repeated) and set(X) != {ONES}:
                        yield (X[first], *X[:first], *X[first + 1 :], y), first


def feature_sets(blocks: list[list[Column]], pool: list[Column], count: int) -> Iterator[Design]:
    """Each way to get `count` columns: a matrix less its ends, loose columns, or powers of one."""
    for block in blocks:
        for part in (block, block[:-1], block[1:], block[1:-1]):
            if len(part) == count:
                yield tuple(part)
    if count < MAX_IN_THETA:
        yield from combinations(pool if count == 1 else pool[:MAX_COMBINED], count)
    if 1 < count <= HIGHEST_POWER:
        for column in pool[:MAX_COMBINED]:
            yield tuple(column._replace(power=k) for k in range(1, count + 1))


def numbers_of(array: Array, size: int) -> Vector:
    """A variable's numbers; or its rows' means, if it has broadcast from `size` to `size` × m."""
    numbers = array.numbers
    if len(numbers) == size or array.height != size:
        return numbers
    return [
        sum(numbers[i : i + array.width]) / array.width for i in range(0, len(numbers), array.width)
    ]


def state_variables(record: LoopRecord) -> list[str]:
    """The variables that θ may be: they are there before the loop, and it changes them."""
    snapshots = record.runs[0].snapshots
    names = []
    for name, start in snapshots[0].items():
        size = len(start.numbers)
        is_item_of_state = name.endswith("[-1]") and name[:-4] in record.changing
        if name not in record.changing or size > limits.TERMS or is_item_of_state:
            continue
        path = [numbers_of(each[name], size) for each in snapshots[:8] if name in each]
        steps = {new[0] - old[0] for old, new in zip(path[1:], path[2:])}
        is_counter = size == 1 and len(steps) == 1 and steps.pop() in range(1, limits.ROWS)
        if {len(numbers) for numbers in path} == {size} and not is_counter:
            names.append(name)
    return names[:MAX_STATE]


def theta_choices(record: LoopRecord, entry: Snapshot) -> dict[int, list[tuple[str, ...]]]:
    """By the length of θ: each sequence of variables that it may be."""
    names = [name for name in state_variables(record) if name in entry]
    choices = defaultdict(list)
    for count in range(1, MAX_IN_THETA + 1):
        for chosen in permutations(names, count):
            choices[sum(len(entry[name].numbers) for name in chosen)].append(chosen)
    return dict(sorted(choices.items()))


# The rows that a turn used, each by its index or by its numbers; or none, if they do not show.
Rows = tuple[Union[int, tuple[float, ...]], ...]
Schedule = Callable[[Turn], Rows]


def schedules(record: LoopRecord, run: Run, m: int) -> Iterator[Schedule]:
    """Each way in which the variables may show the rows of a stochastic or mini-batch update."""
    entry = run.snapshots[0]
    first, second = run.snapshots[1], run.snapshots[:3][-1]
    changing = sorted(record.changing & first.keys() & second.keys())
    sizes = {1.0, m // run.turns, math.ceil(m / run.turns)}
    sizes.update(array.numbers[0] for array in entry.values() if len(array.numbers) == 1)
    sizes.update(second[name].numbers[0] - first[name].numbers[0] for name in changing)
    orders = [name for name in entry if entry[name].height > 1 and indices(entry[name].numbers, m)]
    for size in sorted(size for size in sizes if 1 <= size < m and size % 1 == 0):
        for order in ["", *orders]:
            yield partial(next_in_order, int(size), order, m)
    for name in changing:
        yield partial(named_by, name, m)
    for names in [*combinations(changing, 1), *permutations(changing, 2)]:
        yield partial(held_by, names)


def indices(numbers: Sequence[float], m: int) -> Rows:
    """Some numbers as indices of rows, if they can be that."""
    if all(-m <= value < m and value % 1 == 0 for value in numbers):
        return tuple(int(value) % m for value in numbers)
    return ()


def next_in_order(size: int, order: str, m: int, turn: Turn) -> Rows:
    """The next `size` rows: as the variable `order` lists them, or else as the table does."""
    array = turn.variables.get(order) or turn.run.snapshots[0].get(order)
    numbers = array.numbers if array else range(m)
    first = turn.number % math.ceil(len(numbers) / size) * size
    return indices(numbers[first : first + size], m)


def named_by(name: str, m: int, turn: Turn) -> Rows:
    """The rows whose indices a variable holds."""
    return indices(turn.variables[name].numbers, m) if name in turn.variables else ()


def held_by(names: Sequence[str], turn: Turn) -> Rows:
    """The rows whose numbers one variable holds, or two: their features, and their y."""
    if not all(name in turn.variables for name in names):
        return ()
    *features, last = (turn.variables[name] for name in names)
    count = len(last.numbers) if features else last.height if last.width > 1 else 1
    rows: list[tuple[float, ...]] = [()] * count
    for array in (*features, last):
        width = len(array.numbers) // count
        rows = [row + array.numbers[i * width : (i + 1) * width] for i, row in enumerate(rows)]
    return tuple(rows)
