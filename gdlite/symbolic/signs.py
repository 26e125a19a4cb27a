"""The table of signs of a polynomial's derivative, on the whole real line.

Sturm's theorem counts the roots in an interval exactly, so bisection in fractions misses none.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from gdlite.common.numerals import bits
from gdlite.symbolic.algebra import degree
from gdlite.symbolic.calculus import derivative
from gdlite.symbolic.tree import Tree, evaluate, variables

Polynomial = list[Fraction]  # its coefficients, with the constant first

# Past these limits the fractions grow long and slow, and there is no table.
MAX_DEGREE = 10
MAX_COEFFICIENT_BITS = 100
ROOT_PRECISION = Fraction(1, 10**20)  # relative


class SignTable(NamedTuple):
    """The critical points of g, at which g′ is 0, and the sign of g′ around them."""

    critical_points: list[tuple[Fraction, Fraction]]  # (x, g(x)), from left to right
    signs: list[int]  # −1 or 1: before, between and after the points


def sign_table(tree: Tree) -> SignTable | None:
    """The table for a polynomial in one variable with rational coefficients, or else None.

    >>> from gdlite.symbolic.parser import parse
    >>> sign_table(parse("x^2 + 3"))
    SignTable(critical_points=[(Fraction(0, 1), Fraction(3, 1))], signs=[-1, 1])
    """
    if degree(tree) > MAX_DEGREE:
        return None
    g = coefficients(tree)
    if len(g) < 2 or any(isinstance(c, float) or bits(c) > MAX_COEFFICIENT_BITS for c in g):
        return None
    slope = differentiate(g)
    bound = 2 + max(abs(c / slope[-1]) for c in slope)  # Cauchy's: every root is nearer to 0
    g_sequence = sturm_sequence(g)
    table = SignTable([], [sign(slope, -bound)])
    for low, high in isolate_roots(sturm_sequence(slope), -bound, bound):
        x = Fraction(0) if low < 0 < high else (low + high) / 2
        is_root_of_g = x != 0 and count_roots(g_sequence, low, high) > 0
        table.critical_points.append((x, Fraction(0) if is_root_of_g else value_at(g, x)))
        table.signs.append(sign(slope, high))
    return table


def coefficients(tree: Tree) -> Polynomial:
    """By Taylor's theorem, coefficient k is g⁽ᵏ⁾(0)/k!. An irrational one is a float."""
    (x,) = variables(tree)
    p = []
    for k in range(int(degree(tree)) + 1):
        p.append(evaluate(tree, {x: 0}) / Fraction(math.factorial(k)))
        tree = derivative(tree, x)
    return trimmed(p)


def trimmed(p: Polynomial) -> Polynomial:
    """The polynomial without leading zero coefficients."""
    while p and p[-1] == 0:
        p = p[:-1]
    return p


def differentiate(p: Polynomial) -> Polynomial:
    """p′."""
    return [k * p[k] for k in range(1, len(p))]


def value_at(p: Polynomial, x: Fraction) -> Fraction:
    """p(x), by Horner's rule."""
    value = Fraction(0)
    for c in reversed(p):
        value = value * x + c
    return value


def sign(p: Polynomial, x: Fraction) -> int:
    """The sign of p(x), where x is not a root."""
    return 1 if value_at(p, x) > 0 else -1


def sturm_sequence(p: Polynomial) -> list[Polynomial]:
    """p, p′, and then the negated remainders of Euclid's algorithm."""
    sequence = [p]
    divisor = differentiate(p)
    while divisor:
        remainder = sequence[-1]
        while len(remainder) >= len(divisor):
            quotient = remainder[-1] / divisor[-1]
            shifted = [0] * (len(remainder) - len(divisor)) + divisor
            remainder = trimmed([a - quotient * b for a, b in zip(remainder, shifted)])
        sequence.append(divisor)
        divisor = [-c for c in remainder]
    return sequence


def count_roots(sequence: list[Polynomial], low: Fraction, high: Fraction) -> int:
    """Sturm's theorem: the sequence loses one change of sign at each distinct root."""
    changes = []
    for x in (low, high):
        values = [value_at(p, x) for p in sequence]
        is_positive = [value > 0 for value in values if value != 0]
        changes.append(sum(a != b for a, b in zip(is_positive, is_positive[1:])))
    return changes[0] - changes[1]


def isolate_roots(
    sequence: list[Polynomial], low: Fraction, high: Fraction
) -> list[tuple[Fraction, Fraction]]:
    """An interval around each root, from left to right. It is narrow, unless the root is 0."""
    p = sequence[0]
    intervals = []
    waiting = [(low, high)]
    while waiting:
        low, high = waiting.pop()
        count = count_roots(sequence, low, high)
        holds_root_0 = low < 0 < high and p[0] == 0
        if count == 1 and (holds_root_0 or high - low < ROOT_PRECISION * abs(high)):
            intervals.append((low, high))
        elif count > 0:
            middle = (low + high) / 2
            while value_at(p, middle) == 0:  # an end must not be a root
                middle = (low + middle) / 2
            waiting += [(middle, high), (low, middle)]
    return intervals
