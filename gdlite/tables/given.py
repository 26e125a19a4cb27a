"""Tables, and points to predict at, from Python values: lists, generators, arrays and frames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import Columns, Numbers
from gdlite.common.typed import listed, loosely
from gdlite.tables.table import Table, check_row_count, default_names


def as_table(x: Any, y: Any = None) -> Table:
    """A Table from x, which holds numbers or rows of numbers, and y; or x if it is a Table."""
    if isinstance(x, Table) and y is None:
        return x
    if isinstance(x, Table) or y is None:
        raise ValueError(_("give both x and y, or a table from read_table alone"))
    features = as_columns(x, "x")
    targets = as_columns(y, "y")
    if len(targets) != 1:
        raise ValueError(_("y must have one number in each row, not {count}", count=len(targets)))
    if len(features[0]) != len(targets[0]):
        raise ValueError(
            _(
                "x and y must have as many rows, but have {x_rows} and {y_rows}",
                x_rows=len(features[0]),
                y_rows=len(targets[0]),
            )
        )
    defaults = default_names(len(features) + 1)
    feature_names = names_of(x) or defaults[:-1]
    target_names = names_of(y) or defaults[-1:]
    table = Table([*features, *targets], feature_names + target_names)
    table.named = bool(names_of(x))
    return table


def names_of(values: Any) -> list[str]:
    """The names that a pandas frame or series carries. Its default numbers are no names."""
    if hasattr(values, "columns"):
        names = list(values.columns)
    else:
        names = [getattr(values, "name", None)]
    if any(isinstance(name, str) for name in names):
        return [str(name) for name in names]
    return []


def as_columns(values: Any, name: str) -> list[Numbers]:
    """The columns of a sequence of numbers, or of a sequence of rows."""
    rows = as_list(values, name)
    if not is_sequence(rows[0]):
        return [rows]
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [listed(row) for row in rows]
    width = len(rows[0])
    if width == 0 or set(map(len, rows)) != {width}:
        raise ragged_error(rows, name)
    cells: list[Any] = []
    for row in rows:
        cells += row
    return [cells[j::width] for j in range(width)]  # one pass over the rows is the fastest way


def ragged_error(rows: Sequence[Numbers], name: str) -> ValueError:
    """The error for the first row that is empty, or unlike the first in length."""
    odd = [i for i, row in enumerate(rows) if len(row) == 0 or len(row) != len(rows[0])]
    return ValueError(
        _(
            "the rows of {name} must have one length, but row {row} has {length}",
            name=name,
            row=odd[0] + 1,
            length=len(rows[odd[0]]),
        )
    )


def as_list(values: Any, name: str) -> list[Any]:
    """The items of any sequence, as plain Python values."""
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if hasattr(values, "dtype") and getattr(values.dtype, "kind", None) in ("M", "m"):
        raise ValueError(
            _("{name} holds dates or times: turn them into numbers, such as days", name=name)
        )
    if hasattr(values, "tolist"):
        values = values.tolist()
    if not is_sequence(values):
        raise ValueError(
            _(
                "{name} must be a list of numbers or rows, not {kind}",
                name=name,
                kind=type(values).__name__,
            )
        )
    items = list(islice(values, limits.ROWS + 1))
    check_row_count(len(items))
    if not items:
        raise ValueError(_("{name} is empty: there are no rows", name=name))
    return items


def is_sequence(value: object) -> bool:
    """Whether this holds items in an order. Text is not a list of numbers."""
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping, Set))


def as_queries(values: Any, table: Table) -> Columns:
    """The feature columns of the points to predict at. A lone number or row is one point.

    Where both the points and the table have names, the names must match.
    """
    named = named_columns(values, table)
    if named and (table.named or all(name in dict(named) for name in table.features)):
        values = zip(*[column_named(name, named) for name in table.features])
    elif isinstance(values, Table):
        values = values.x
    rows = as_list(values if isinstance(values, Iterable) else [values], "predict")
    if len(table.features) > 1 and not is_sequence(rows[0]):
        rows = [rows]
    columns = as_columns(rows, "predict")
    if len(columns) != len(table.features):
        raise ValueError(
            _(
                "--predict needs one number for each of {features}, but has {count}",
                features=", ".join(table.features),
                count=len(columns),
            )
        )
    return columns


def named_columns(values: Any, table: Table) -> list[tuple[str, Any]]:
    """The names and columns of a Table, a pandas frame or series, or a dict. It may have none."""
    if isinstance(values, Table):
        if not values.named:
            return []
        return list(zip([*values.features, values.target], [*values.columns, values.y]))
    is_series = hasattr(values, "to_numpy") and not hasattr(values, "columns")
    if is_series and len(table.features) == 1 and table.features[0] not in values:
        return [(name, values) for name in names_of(values)]  # a column, and not a row
    if hasattr(values, "items"):
        return [(name, column) for name, column in values.items() if isinstance(name, str)]
    return []


def column_named(wanted: str, named: Sequence[tuple[str, Any]]) -> list[Any]:
    """The one column of this name, in any case if need be."""
    found = [column for name, column in named if name == wanted]
    if not found:
        found = [column for name, column in named if loosely(name) == loosely(wanted)]
    if len(found) != 1:
        raise ValueError(
            _(
                "to predict, the model needs one column named {name!r}, but was given {names}: "
                "rename the columns, or give plain rows of numbers",
                name=wanted,
                names=", ".join(name for name, column in named),
            )
        )
    if is_sequence(found[0]):
        return as_list(found[0], "predict")
    return [found[0]]
