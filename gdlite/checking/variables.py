"""Copying the numeric variables of running code, whatever lists, arrays or objects hold them."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain
from numbers import Number
from typing import Any, NamedTuple

STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
GDLITE = os.path.dirname(os.path.dirname(__file__)) + os.sep
MAX_NUMBERS = 2_000_000  # in one variable
MAX_PARTS = 50  # a dict with more items is data, and not a group of variables
DEEPEST = 3  # levels of nesting


class Array(NamedTuple):
    """A number, a vector or a matrix, as its numbers row by row."""

    numbers: tuple[float, ...]
    width: int = 1

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.numbers) // self.width


Snapshot = dict[str, Array]  # by the variable's name, such as "w" or "self.bias"


@cache
def is_library(filename: str) -> bool:
    """Whether a file belongs to Python, to an installed package or to gdlite."""
    is_installed = "site-packages" in filename or "dist-packages" in filename
    return is_installed or filename.startswith((STANDARD_LIBRARY, GDLITE, "<frozen", "<builtin"))


def is_own_class(kind: type) -> bool:
    """Whether the student wrote this class."""
    if kind.__module__ == "__main__":
        return True
    filename = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return filename is not None and not is_library(filename)


def as_array(value: Any, most: int = MAX_NUMBERS) -> Array | None:
    """A copy of a value's numbers. None if it has more than `most`, or holds anything else."""
    try:
        return flatten(value, most, 0)
    except Exception:  # any library's object may refuse in its own way
        return None


def flatten(value: Any, most: int, depth: int) -> Array:
    """As `as_array`, but it raises an error where that returns None."""
    if hasattr(type(value), "shape") and (len(value.shape) > 2 or math.prod(value.shape) > most):
        raise OverflowError
    if hasattr(type(value), "select_dtypes"):  # a data frame, which may have text columns too
        value = value.infer_objects().select_dtypes(["number", "bool"]).to_numpy()
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, Number) or (depth > 0 and isinstance(value, str)):
        return Array((float(value),))  # type: ignore[arg-type]
    if depth > 0 and is_own_class(type(value)) and not isinstance(value, tuple):
        value = vars(value)
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, (list, tuple)) or not 0 < len(value) <= most or depth > DEEPEST:
        raise TypeError
    if isinstance(value[0], float) and isinstance(value[-1], float):
        return Array(tuple(map(float, value)))
    rows = [flatten(row, most // len(value), depth + 1).numbers for row in value]
    widths = {len(row) for row in rows}
    return Array(tuple(chain.from_iterable(rows)), widths.pop() if len(widths) == 1 else 1)


def parts(name: str, value: Any, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """A variable; or the items of a dict, or the attributes of one of the student's objects."""
    if hasattr(type(value), "named_parameters"):  # a PyTorch model
        inner = {f"{name}.{key}": item for key, item in value.named_parameters()}
    elif isinstance(value, dict) and len(value) <= MAX_PARTS:
        inner = {f"{name}[{key!r}]": item for key, item in value.items()}
    elif is_own_class(type(value)) and hasattr(value, "__dict__"):
        inner = {f"{name}.{key}": item for key, item in vars(value).items()}
    else:
        yield name, value
        if isinstance(value, list) and value:  # θ may be the last entry of a history
            yield f"{name}[-1]", value[-1]
        return
    if depth < DEEPEST:
        for part_name, part in inner.items():
            yield from parts(part_name, part, depth + 1)


def snapshot(scope: Mapping[str, Any], most: int, only: set[str] | None = None) -> Snapshot:
    """A copy of the variables that have at most `most` numbers, or of just those in `only`."""
    copies = {}
    for root, value in scope.items():
        for name, part in parts(root, value):
            array = as_array(part, most) if only is None or name in only else None
            if array:
                copies[name] = array
    return copies
