"""Building sums, products and powers in tidy form: x + x is 2x, x·x is x², and x¹ is x."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction

from gdlite.common.numerals import Number, bits
from gdlite.symbolic.tree import (
    Operation,
    Tree,
    apply,
    base_and_exponent,
    is_number,
    is_whole,
    kind_of,
    variables,
)

LONGEST_POWER = 400  # bits; a power of a number that is any longer is left as it was typed


def plus(*terms: Tree) -> Tree:
    """A sum, with like terms gathered and the constant last."""
    coefficients: dict[Tree, Number] = {}
    for term in opened("+", terms):
        coefficient, rest = split_coefficient(term)
        coefficients[rest] = coefficients.get(rest, 0) + coefficient
    constant = coefficients.pop(1, 0)
    parts = [times(coefficient, rest) for rest, coefficient in coefficients.items()]
    parts.append(constant)
    return joined("+", [part for part in parts if part != 0], empty=0)


def times(*factors: Tree) -> Tree:
    """A product, with like factors gathered and the number first."""
    coefficient = 1
    exponents: dict[Tree, Number] = {}
    for part in opened("*", factors):
        if is_number(part):
            coefficient *= part
        else:
            base, exponent = base_and_exponent(part)
            exponents[base] = exponents.get(base, 0) + exponent
    if coefficient == 0:
        return 0
    parts = [coefficient]
    for base in sorted(exponents, key=place_in_product):
        parts.append(raised(base, exponents[base]))
    return joined("*", [part for part in parts if part != 1], empty=1)


def raised(base: Tree, exponent: Tree) -> Tree:
    """A power, worked out where the exponent is a whole number and that is simpler."""
    if exponent == 0:
        return 1
    if exponent == 1:
        return base
    if is_whole(exponent):
        inner_base, inner_exponent = base_and_exponent(base)
        if is_number(base) and base != 0 and bits(base) * abs(exponent) < LONGEST_POWER:
            return Fraction(base) ** int(exponent)
        if inner_exponent != 1:
            return raised(inner_base, inner_exponent * exponent)
        if kind_of(base) == "*" and exponent == -1:
            return times(*[raised(part, -1) for part in base.parts])
    return apply("^", base, exponent)


def tidied(tree: Tree) -> Tree:
    """The same formula, rebuilt in tidy form."""
    if not isinstance(tree, Operation):
        return tree
    parts = [tidied(part) for part in tree.parts]
    if tree.kind == "+":
        return plus(*parts)
    if tree.kind == "*":
        return times(*parts)
    if tree.kind == "^":
        return raised(*parts)
    return apply(tree.kind, *parts)


def multiplied_out(tree: Tree) -> Tree:
    """A sum with its numbers multiplied into their brackets: 2(x − 1) + 2(x − 3) is 4x − 8."""
    terms = []
    for term in opened("+", [tree]):
        coefficient, rest = split_coefficient(term)
        if kind_of(rest) == "+":
            rest = multiplied_out(rest)
        terms += [times(coefficient, part) for part in opened("+", [rest])]
    return plus(*terms)


def degree(tree: Tree) -> float:
    """A bound on the degree as a polynomial, or infinity for any other function."""
    if not variables(tree):
        return 0
    if isinstance(tree, str):
        return 1
    if tree.kind == "+":
        return max(degree(part) for part in tree.parts)
    if tree.kind == "*":
        return sum(degree(part) for part in tree.parts)
    if tree.kind == "^" and is_whole(tree.parts[1]) and tree.parts[1] > 0:
        return degree(tree.parts[0]) * tree.parts[1]
    return math.inf


def place_in_product(base: Tree) -> tuple[int, str]:
    """The order of factors: π, variables by name, brackets, and then functions."""
    if base == "π":
        return 0, ""
    if isinstance(base, str) and base != "e":
        return 1, base
    if kind_of(base) == "+":
        return 2, ""
    return 3, ""


def split_coefficient(term: Tree) -> tuple[Number, Tree]:
    """A term's leading number, and the rest of it."""
    if is_number(term):
        return term, 1
    if kind_of(term) == "*" and is_number(term.parts[0]):
        return term.parts[0], joined("*", list(term.parts[1:]), empty=1)
    return 1, term


def opened(kind: str, trees: Iterable[Tree]) -> list[Tree]:
    """The trees, with those of this kind replaced by their parts: a + (b + c) is a + b + c."""
    parts: list[Tree] = []
    for tree in trees:
        if kind_of(tree) == kind:
            parts += tree.parts
        else:
            parts.append(tree)
    return parts


def joined(kind: str, parts: list[Tree], empty: int) -> Tree:
    """The sum or the product of any number of parts."""
    if not parts:
        return empty
    if len(parts) == 1:
        return parts[0]
    return apply(kind, *parts)
