"""Derivatives of formulas, in tidy form."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

from gdlite.exam.expression import (
    Tree,
    base_and_exponent,
    is_number,
    operation,
    variables,
    written,
)
from gdlite.numerals import Number, bits


def derivative(tree: Tree, x: str) -> Tree:
    """The derivative with respect to x.

    >>> written(derivative(("^", ("+", "x", -1), 2), "x"))
    '2(x − 1)'
    """
    slope = _slope(_tidied(tree), x)
    if operation(slope) != "+":
        return slope
    opened = [times(c, part) for c, rest in map(_split, slope[1:]) for part in _flat("+", [rest])]
    return min(slope, plus(*opened), key=lambda form: len(written(form)))


def _slope(tree: Tree, x: str) -> Tree:
    if x not in variables(tree):
        return 0
    if tree == x:
        return 1
    kind, u, *rest = tree
    parts = tree[1:]
    if kind == "+":
        return plus(*(_slope(part, x) for part in parts))
    if kind == "*":
        return plus(
            *(times(*parts[:i], _slope(p, x), *parts[i + 1 :]) for i, p in enumerate(parts))
        )
    if kind == "^":
        v, log_u = rest[0], 1 if u == "e" else ("ln", u)
        return plus(
            times(v, raised(u, plus(v, -1)), _slope(u, x)), times(log_u, tree, _slope(v, x))
        )
    outer = {
        "abs": times(u, raised(tree, -1)),
        "cos": times(-1, ("sin", u)),
        "exp": tree,
        "ln": raised(u, -1),
        "sin": ("cos", u),
        "sqrt": times(Fraction(1, 2), raised(tree, -1)),
    }
    return times(outer[kind], _slope(u, x))


def degree(tree: Tree) -> float:
    """A bound on the degree as a polynomial, or infinity for any other function."""
    base, exponent = base_and_exponent(tree)
    if not variables(tree) or isinstance(tree, str):
        return len(variables(tree))
    if operation(tree) in ("+", "*"):
        return (max if tree[0] == "+" else sum)([degree(part) for part in tree[1:]])
    return degree(base) * exponent if base != tree and exponent > 0 == exponent % 1 else math.inf


def plus(*terms: Tree) -> Tree:
    """A sum, with like terms gathered and the constant last."""
    amounts: dict[Tree, Number] = {}
    for amount, rest in map(_split, _flat("+", terms)):
        amounts[rest] = amounts.get(rest, 0) + amount
    order = sorted((rest for rest in amounts if amounts[rest]), key=is_number)
    return _joined("+", [times(amounts[rest], rest) for rest in order], 0)


def times(*factors: Tree) -> Tree:
    """A product, with like factors gathered and the number first."""
    amount = 1
    exponents: dict[Tree, Number] = {}
    for part in _flat("*", factors):
        if is_number(part):
            amount *= part
        else:
            base, exponent = base_and_exponent(part)
            exponents[base] = exponents.get(base, 0) + exponent
    bases = sorted(exponents, key=_rank)
    parts = [raised(base, exponents[base]) for base in bases if exponents[base]]
    return _joined("*", [amount] * (amount != 1) + parts, 1) if amount else 0


def raised(base: Tree, exponent: Tree) -> Tree:
    if exponent in (0, 1):
        return base if exponent else 1
    if is_number(exponent) and exponent % 1 == 0:
        inner, times_over = base_and_exponent(base)
        if is_number(base) and base and bits(base) * abs(exponent) < 400:
            return Fraction(base) ** int(exponent)
        if times_over != 1:
            return raised(inner, times_over * exponent)
        if operation(base) == "*" and exponent == -1:
            return times(*(raised(part, -1) for part in base[1:]))
    return ("^", base, exponent)


def _tidied(tree: Tree) -> Tree:
    if not isinstance(tree, tuple):
        return tree
    kind, parts = tree[0], [_tidied(part) for part in tree[1:]]
    if kind == "^":
        return raised(*parts)
    return plus(*parts) if kind == "+" else times(*parts) if kind == "*" else (kind, *parts)


def _rank(base: Tree) -> tuple[int, str]:
    """The order of factors: π, variables by name, brackets, and then functions."""
    if isinstance(base, str) and base != "e":
        return base != "π", base
    return 2 if operation(base) == "+" else 3, ""


def _split(term: Tree) -> tuple[Number, Tree]:
    """A term's coefficient, and the rest of it."""
    if is_number(term):
        return term, 1
    if operation(term) == "*" and is_number(term[1]):
        return term[1], _joined("*", list(term[2:]), 1)
    return 1, term


def _flat(kind: str, parts: Iterable[Tree]) -> Iterator[Tree]:
    for part in parts:
        yield from part[1:] if operation(part) == kind else [part]


def _joined(kind: str, parts: list[Tree], empty: int) -> Tree:
    return (kind, *parts) if len(parts) > 1 else parts[0] if parts else empty
