"""Derivatives, by the rules of a first course."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from gdlite.common.numerals import Number
from gdlite.symbolic.algebra import multiplied_out, opened, plus, raised, tidied, times
from gdlite.symbolic.tree import Operation, Tree, Undefined, apply, contains, evaluate, variables

EPSILON = Fraction(1, 10**40)  # a step to either side of a point
MAX_SLOPE = 1e9  # a steeper slope, so near to a point, is growing without bound
SLOPE_TOLERANCE = 1e-13  # one-sided derivatives that differ by less are equal


def derivative(tree: Tree, x: str) -> Tree:
    """The derivative with respect to x, multiplied out if that gathers like terms.

    >>> from gdlite.symbolic.writing import written
    >>> written(derivative(apply("^", apply("+", "x", -1), 2), "x"))
    '2(x − 1)'
    """
    slope = differentiate(tidied(tree), x)
    if contains(slope, "+") and len(opened("+", [multiplied_out(slope)])) < count_terms(slope):
        return multiplied_out(slope)
    return slope


def count_terms(tree: Tree) -> int:
    """The terms in a formula, counting those inside its brackets too."""
    if not isinstance(tree, Operation) or tree.kind not in ("+", "*"):
        return 1
    counts = [count_terms(part) for part in tree.parts]
    return sum(counts) if tree.kind == "+" else max(counts)


def slope_at(slope: Tree, at: Mapping[str, Number], x: str) -> Number:
    """The value of a derivative with respect to x. Raises Undefined at a kink.

    Where two pieces meet, its formula has no value. It has one all the same if the pieces have one
    slope there, as x·|x| does at 0.
    """
    with suppress(Undefined):
        return evaluate(slope, at)
    exactly = {name: Fraction(value) for name, value in at.items()}
    left, right = (
        evaluate(slope, {**exactly, x: exactly[x] + step}) for step in (-EPSILON, EPSILON)
    )
    if abs(left - right) > SLOPE_TOLERANCE or abs(right) > MAX_SLOPE:
        raise Undefined
    return right if isinstance(right, float) else Fraction(right).limit_denominator(10**12)


def differentiate(tree: Tree, x: str) -> Tree:
    """Apply the rule for the operation at the top of the tree."""
    if x not in variables(tree):
        return 0
    if tree == x:
        return 1
    if tree.kind == "+":
        return plus(*[differentiate(term, x) for term in tree.parts])
    if tree.kind == "*":
        return product_rule(tree.parts, x)
    if tree.kind == "^":
        return power_rule(tree, x)
    if tree.kind in ("max", "min"):
        return piecewise_rule(tree, x)
    return times(outer_derivative(tree), differentiate(tree.parts[0], x))  # the chain rule


def product_rule(factors: tuple[Tree, ...], x: str) -> Tree:
    """(uv)′ = u′v + uv′."""
    terms = []
    for i, factor in enumerate(factors):
        terms.append(times(*factors[:i], differentiate(factor, x), *factors[i + 1 :]))
    return plus(*terms)


def power_rule(tree: Operation, x: str) -> Tree:
    """(uᵛ)′ = v·uᵛ⁻¹·u′ + ln(u)·uᵛ·v′."""
    u, v = tree.parts
    log_u = 1 if u == "e" else apply("ln", u)
    from_base = times(v, raised(u, plus(v, -1)), differentiate(u, x))
    from_exponent = times(log_u, tree, differentiate(v, x))
    return plus(from_base, from_exponent)


def piecewise_rule(tree: Operation, x: str) -> Tree:
    """max(u, v)′ = [u > v]·u′ + [v > u]·v′, and the other way round for min."""
    u, v = tree.parts
    u_wins = apply("above", u, v)
    v_wins = apply("above", v, u)
    if tree.kind == "min":
        u_wins, v_wins = v_wins, u_wins
    return plus(times(u_wins, differentiate(u, x)), times(v_wins, differentiate(v, x)))


def outer_derivative(tree: Operation) -> Tree:
    """f′(u), for the tree f(u)."""
    u = tree.parts[0]
    rules = {
        "above": 0,
        "abs": times(u, raised(tree, -1)),
        "cos": times(-1, apply("sin", u)),
        "exp": tree,
        "ln": raised(u, -1),
        "sin": apply("cos", u),
        "sqrt": times(Fraction(1, 2), raised(tree, -1)),
        "tan": raised(apply("cos", u), -2),
    }
    return rules[tree.kind]
