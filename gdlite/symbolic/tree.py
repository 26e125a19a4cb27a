"""A formula as a tree, and its value.

A tree is a number, a name, or an Operation on smaller trees. There is no subtraction and no
division: a − b is a + (−1)·b, and a / b is a·b⁻¹.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from gdlite.common.numerals import Number, bits, root

Tree = Any  # a Number, a str or an Operation

CONSTANTS = {"e": math.e, "π": math.pi}
LONGEST_FRACTION = 3000  # bits; a longer one becomes a float
LARGEST = 1e300  # floats end soon after this


class Operation(NamedTuple):
    """A sum "+", a product "*", a power "^" or a function such as "sin", with its parts."""

    kind: str
    parts: tuple[Tree, ...]


class Undefined(ValueError):
    """A value outside a function's domain."""


def apply(kind: str, *parts: Tree) -> Operation:
    """The tree for an operation on these parts."""
    return Operation(kind, parts)


def is_number(tree: Tree) -> bool:
    """Whether a tree is just a number."""
    return not isinstance(tree, (str, Operation))


def is_whole(tree: Tree) -> bool:
    """Whether a tree is just a whole number."""
    return is_number(tree) and tree % 1 == 0


def kind_of(tree: Tree) -> str | None:
    """The operation at the top of a tree, if there is one."""
    return tree.kind if isinstance(tree, Operation) else None


def base_and_exponent(tree: Tree) -> tuple[Tree, Number]:
    """A tree as a power with a number for its exponent. Any other is itself to the power 1."""
    if kind_of(tree) == "^" and is_number(tree.parts[1]):
        return tree.parts[0], tree.parts[1]
    return tree, 1


def variables(tree: Tree) -> set[str]:
    """The names in a tree, other than e and π."""
    if isinstance(tree, Operation):
        return {name for part in tree.parts for name in variables(part)}
    if isinstance(tree, str) and tree not in CONSTANTS:
        return {tree}
    return set()


def size(tree: Tree) -> int:
    """The number of numbers, names and operations in a tree."""
    if isinstance(tree, Operation):
        return 1 + sum(size(part) for part in tree.parts)
    return 1


def contains(tree: Tree, kind: str) -> bool:
    """Whether an operation of this kind is anywhere in a tree."""
    if not isinstance(tree, Operation):
        return False
    return tree.kind == kind or any(contains(part, kind) for part in tree.parts)


def power(base: Number, exponent: Number) -> Number:
    """A power: exact if it can be. An odd root of a negative number is negative.

    >>> power(Fraction(-8), Fraction(2, 3))
    Fraction(4, 1)
    """
    if exponent == 0:
        return 1
    if exponent < 0 and base == 0:
        raise Undefined
    if exponent < 0 and float(base) == 0:
        raise OverflowError
    top, bottom = exponent.as_integer_ratio()
    if bottom > 1:
        return fractional_power(base, top, bottom)
    if isinstance(base, float) or isinstance(exponent, float):
        return float(base) ** top
    if bits(base) * abs(top) > LONGEST_FRACTION:
        return float(base) ** top
    return Fraction(base) ** top


def fractional_power(base: Number, top: int, bottom: int) -> Number:
    """base^(top/bottom)."""
    if base < 0 and bottom % 2 == 0:
        raise Undefined
    sign = -1 if base < 0 and top % 2 == 1 else 1
    size = abs(base) if isinstance(base, float) else abs(Fraction(base))
    if isinstance(root(size, bottom), float):
        return sign * float(size) ** (top / bottom)
    return sign * power(root(size, bottom), top)


def natural_logarithm(x: Number) -> Number:
    """ln(x)."""
    if float(x) <= 0:
        raise Undefined
    return 0 if x == 1 else math.log(x)


def above(a: Number, b: Number) -> Number:
    """[a > b]: 1 if a is above b, and 0 if it is below. It picks a piece of max or min."""
    if a == b:
        raise Undefined
    return 1 if a > b else 0


# At 0 the functions give an exact value, so that the working stays in fractions.
FUNCTIONS: dict[str, Callable[..., Number]] = {
    "+": lambda *terms: sum(terms),
    "*": lambda *factors: math.prod(factors),
    "^": power,
    "above": above,
    "abs": abs,
    "cos": lambda x: math.cos(x) if x else 1,
    "exp": lambda x: math.exp(x) if x else 1,
    "ln": natural_logarithm,
    "max": max,
    "min": min,
    "sin": lambda x: math.sin(x) if x else 0,
    "sqrt": lambda x: power(x, Fraction(1, 2)),
    "tan": lambda x: math.tan(x) if x else 0,
}


def evaluate(tree: Tree, at: Mapping[str, Number]) -> Number:
    """The value: exact for as long as it can be. Raises Undefined or OverflowError."""
    if isinstance(tree, str):
        return at[tree] if tree in at else CONSTANTS[tree]
    if not isinstance(tree, Operation):
        return tree
    value = FUNCTIONS[tree.kind](*[evaluate(part, at) for part in tree.parts])
    if not abs(value) < LARGEST:
        raise OverflowError
    if isinstance(value, float) or bits(value) < LONGEST_FRACTION:
        return value
    return float(value)
