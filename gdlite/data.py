"""The checked table that everything else works on, made from whatever a caller passes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import islice
from operator import itemgetter
from typing import Any

from gdlite import limits
from gdlite.numerals import Number, counted, exact, listed, loosely, subscript

Columns = Sequence[Sequence[Number]]

COUNTER = "only counts the rows"


class Table:
    """Features `x` and a target `y`, with their names, and `notes` on what was left out."""

    def __init__(self, columns: Columns, names: Sequence[str], notes: Sequence[str] = ()) -> None:
        """The last of the columns, and of the names, is the target."""
        limits.check(len(columns[-1]), limits.ROWS, "the number of rows", "take a sample")
        *self.features, self.target = names
        *self.columns, self.y = map(floats, columns, names)
        self.notes = list(notes)
        self._given = columns

    @property
    def x(self) -> list[list[float]]:
        return [list(row) for row in zip(*self.columns)]

    @cached_property
    def ranges(self) -> list[tuple[float, float]]:
        return [(min(column), max(column)) for column in self.columns]

    def fractions(self) -> list[list[Number]]:
        """All the columns, exactly as they were typed."""
        return [list(map(exact, column)) for column in self._given]

    def __repr__(self) -> str:
        return f"<{counted(len(self.y), 'row')}: {self.target} against {', '.join(self.features)}>"


def default_names(count: int) -> list[str]:
    return ["x", "y"] if count == 2 else [*(subscript("x", j) for j in range(1, count)), "y"]


def choose_columns(
    names: list[str], unfit: dict[int, str], target: Any, features: Any
) -> list[int]:
    """The places of the features, and then of the target. `unfit` says why a column is no use."""

    def find(wanted: object) -> int:
        key = str(wanted).strip()
        places = [j for j, name in enumerate(names) if name == key]
        places = places or [j for j, name in enumerate(names) if loosely(name) == loosely(key)]
        places = places or [j for j in range(len(names)) if str(j + 1) == loosely(key)]
        if len(places) > 1:
            raise ValueError(f"several columns are named {key!r}: give the number of one")
        if not places:
            raise ValueError(f"there is no column {key!r}: choose from {', '.join(names)}")
        return places[0]

    last = len(names) - 1 if target is None else find(target)
    if target is None and last in unfit:
        raise ValueError(
            f"the last column, {names[last]!r}, {unfit[last]}: name the column to predict "
            f"with --target (one of {', '.join(names)})"
        )
    if features is not None:
        lone = loosely(str(features)) in map(loosely, names)  # one name, which may hold a comma
        used = [*map(find, [features] if lone else listed(features)), last]
        if len(used) < 2 or len(set(used)) < len(used):
            raise ValueError(f"--features must name columns once each, and not {names[last]!r}")
        return used
    others = [j for j in range(len(names)) if j != last]
    used = [j for j in others if j not in unfit] or [j for j in others if unfit[j] == COUNTER][:1]
    if not used:
        reasons = ", and ".join(f"{names[j]!r} {unfit[j]}" for j in others)
        raise ValueError(f"no feature is left, as {reasons}: add a column of numbers")
    return [*used, last]


def as_table(x: Any, y: Any = None) -> Table:
    """A Table from lists, tuples, generators, NumPy arrays, pandas frames, or a Table."""
    if isinstance(x, Table) != (y is None):
        raise ValueError("give both x and y, or a table from read_table alone")
    if y is None:
        return x
    features, target = as_columns(x, "x"), as_columns(y, "y")
    if len(target) != 1:
        raise ValueError(f"y must have one number in each row, not {len(target)}")
    if len(features[0]) != len(target[0]):
        raise ValueError(f"x has {counted(len(features[0]), 'row')} but y has {len(target[0])}")
    defaults = default_names(len(features) + 1)
    given = [*_names(x, len(features)), *_names(y, 1)]
    names = [name if isinstance(name, str) else usual for name, usual in zip(given, defaults)]
    return Table([*features, *target], names)


def as_columns(values: Any, name: str) -> Columns:
    """The columns of a sequence of numbers, or of a sequence of rows."""
    rows = _items(values, name)
    if not _is_sequence(rows[0]):
        return [rows]
    if not set(map(type, rows)) <= {list, tuple}:
        rows = list(map(listed, rows))
    width = len(rows[0])
    if not width or set(map(len, rows)) != {width}:
        i, row = next((i, row) for i, row in enumerate(rows, 1) if not row or len(row) != width)
        raise ValueError(f"the rows of {name} must have one length, but row {i} has {len(row)}")
    return [list(map(itemgetter(j), rows)) for j in range(width)]


def as_queries(values: Any, features: Sequence[str]) -> Columns:
    """The columns of the points to predict at. A lone number, or a lone row, is one point."""
    if isinstance(values, Table):
        named = dict(zip(values.features, values.columns))
        values = zip(*(map(named.get, features) if {*named} >= {*features} else values.columns))
    elif hasattr(values, "loc") and {*values.keys()} >= {*features}:  # pandas goes by name
        values = values[list(features)]
    rows = _items(values if isinstance(values, Iterable) else [values], "predict")
    columns = as_columns([rows] if features[1:] and not _is_sequence(rows[0]) else rows, "predict")
    if len(columns) != len(features):
        wanted = f"{counted(len(features), 'number')} ({', '.join(features)})"
        raise ValueError(f"--predict needs {wanted} for each prediction, not {len(columns)}")
    return columns


def floats(column: Sequence[Number], name: str) -> list[float]:
    """The column as floats whose squares neither overflow nor vanish."""
    try:
        size = math.hypot(*column)  # one quick pass that meets any text, NaN or infinity
    except (TypeError, ValueError, OverflowError):
        size = math.nan
    if not math.isfinite(size):
        for i, value in enumerate(column, 1):
            if not _finite(value):
                raise ValueError(f"row {i} of {name} is {value!r:.40}, not a finite number")
    numbers = list(map(float, column))
    if size and not 1e4 / limits.MAGNITUDE < size < limits.MAGNITUDE:
        check_size(max(map(abs, numbers)), 1, name)
    return numbers


def check_size(largest: float, degree: int, name: str) -> None:
    if largest and abs(math.log10(largest)) * degree > math.log10(limits.MAGNITUDE):
        raise ValueError(
            f"{name}{f' to the power {degree}' * (degree > 1)} is too "
            f"{'large' if largest > 1 else 'small'} to square (the limit is "
            f"{limits.MAGNITUDE ** (1 if largest > 1 else -1):g}): change its units"
        )


def _items(values: Any, name: str) -> list[Any]:
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if getattr(getattr(values, "dtype", None), "kind", None) in ("M", "m"):
        raise ValueError(f"{name} holds dates or times: turn them into numbers, such as days")
    if hasattr(values, "tolist"):
        values = values.tolist()
    if not _is_sequence(values):
        raise ValueError(f"{name} must be a list of numbers or rows, not {type(values).__name__}")
    items = list(islice(values, limits.ROWS + 1))
    limits.check(len(items), limits.ROWS, "the number of rows", "take a sample")
    if not items:
        raise ValueError(f"{name} is empty: there are no rows")
    return items


def _is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping, Set))


def _finite(value: Any) -> bool:
    try:
        return math.isfinite(value)
    except (TypeError, ValueError, OverflowError):
        return False


def _names(values: Any, count: int) -> list[object]:
    """The names that a pandas frame or series carries."""
    return list(getattr(values, "columns", [getattr(values, "name", None)] * count))
