"""A formula as a tree: its value, and how it is written.

A tree is a number, a name, or a tuple: ("+", a, b, …), ("*", a, b, …), ("^", a, b), ("sin", a).
So a − b is a + (−1)·b, and a / b is a·b⁻¹.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from gdlite.numerals import SUPERSCRIPTS, Number, bits, decimal, factor, root, show

Tree = Any

CONSTANTS = {"e": math.e, "π": math.pi}
LONGEST = 3000  # bits; a longer fraction becomes a float


class Undefined(ValueError):
    """A value outside a function's domain."""


def power(base: Number, exponent: Number) -> Number:
    if exponent < 0 and not float(base):
        raise OverflowError if base else Undefined("it divides by 0")
    top, bottom = exponent.as_integer_ratio()
    if not top:
        return 1
    if bottom > 1:
        if base < 0 and bottom % 2 == 0:
            raise Undefined(f"it takes a root of {decimal(base)}, which is negative")
        sign = -1 if base < 0 else 1
        size = root(abs(Fraction(base) if isinstance(base, int) else base), bottom)
        if isinstance(size, float):
            return sign ** (top % 2) * float(abs(base)) ** float(exponent)
        base = sign * size
    if isinstance(base, float) or isinstance(exponent, float) or bits(base) * abs(top) > LONGEST:
        return float(base) ** top
    return Fraction(base) ** top


def _log(x: Number) -> Number:
    if float(x) <= 0:
        raise Undefined(f"it takes the logarithm of {decimal(x)}, which is not above 0")
    return 0 if x == 1 else math.log(x)


OPERATIONS: dict[str, Any] = {
    "+": lambda *terms: sum(terms),
    "*": lambda *factors: math.prod(factors),
    "^": power,
    "abs": abs,
    "cos": lambda x: math.cos(x) if x else 1,
    "exp": lambda x: math.exp(x) if x else 1,
    "ln": _log,
    "sin": lambda x: math.sin(x) if x else 0,
    "sqrt": lambda x: power(x, Fraction(1, 2)),
}


def evaluate(tree: Tree, at: Mapping[str, Number]) -> Number:
    """The value: exact for as long as it can be. Raises Undefined or OverflowError."""
    if isinstance(tree, str):
        return at[tree] if tree in at else CONSTANTS[tree]
    if not isinstance(tree, tuple):
        return tree
    value = OPERATIONS[tree[0]](*[evaluate(part, at) for part in tree[1:]])
    if not abs(value) < 1e300:
        raise OverflowError
    return value if isinstance(value, float) or bits(value) < LONGEST else float(value)


def variables(tree: Tree) -> set[str]:
    if isinstance(tree, tuple):
        return set().union(*map(variables, tree[1:]))
    return {tree} - CONSTANTS.keys() if isinstance(tree, str) else set()


def is_number(tree: Tree) -> bool:
    return not isinstance(tree, (str, tuple))


def operation(tree: Tree) -> str | None:
    return tree[0] if isinstance(tree, tuple) else None


def base_and_exponent(tree: Tree) -> tuple[Tree, Number]:
    return tree[1:] if operation(tree) == "^" and is_number(tree[2]) else (tree, 1)


def written(tree: Tree, at: Mapping[str, Number] | None = None) -> str:
    """The formula as on paper, or with numbers put in for its variables.

    >>> written(("*", 2, ("^", ("+", "x", -1), 2)), {"x": -3})
    '2 × ((-3) − 1)²'
    """
    if isinstance(tree, str):
        return factor(at[tree]) if at and tree in at else tree
    if is_number(tree):
        return show(tree)
    kind, *parts = tree
    if kind == "+":
        first, *rest = (_bracketed(part, at, "+") for part in parts)
        return first + "".join(f" − {t[1:]}" if t[0] == "-" else f" + {t}" for t in rest)
    if kind == "*" or base_and_exponent(tree)[1] < 0:
        return _product(parts if kind == "*" else [tree], at)
    if kind != "^":
        return f"{kind}({written(parts[0], at)})"
    base, exponent = _bracketed(parts[0], at, "+*^/"), written(parts[1], at)
    if is_number(parts[1]) and exponent.isdigit():
        return base + exponent.translate(SUPERSCRIPTS)
    return (
        f"{base}^{exponent}"
        if isinstance(parts[1], str) and "/" not in exponent
        else f"{base}^({exponent})"
    )


def _product(factors: list[Tree], at: Mapping[str, Number] | None) -> str:
    sign, above, below = "", [], []
    divides = any(base_and_exponent(part)[1] < 0 for part in factors)
    for i, part in enumerate(factors):
        base, exponent = base_and_exponent(part)
        if i == 0 and is_number(part):
            sign, part = "-" * (part < 0), abs(part)
            top, bottom = part.as_integer_ratio() if divides or "/" in show(part) else (part, 1)
            above, below = [top] * (top != 1), [bottom] * (bottom != 1)
        elif exponent < 0:
            below.append(base if exponent == -1 else ("^", base, -exponent))
        else:
            above.append(part)

    def joined(parts: list[Tree], brackets: str) -> str:
        texts = [_bracketed(part, at, brackets) for part in parts]
        if not at and parts[1:] and is_number(parts[0]) and not texts[1][0].isdigit():
            texts[:2] = [texts[0] + "·" * (texts[1][0] == "e") + texts[1]]
        return (" × " if at else "·").join(texts) or "1"

    bottom_text = f"({joined(below, '+/')})" if len(below) > 1 else joined(below, "+*/")
    return sign + joined(above, "+/") + f"/{bottom_text}" * bool(below)


def _bracketed(tree: Tree, at: Mapping[str, Number] | None, kinds: str) -> str:
    """In brackets if it is of one of these kinds, where / stands for fractions and negatives."""
    text = written(tree, at)
    loose = "/" in kinds and (
        text[0] == "-" or ("/" in text and operation(tree) in (None, "*", "^"))
    )
    return f"({text})" if loose or operation(tree) in tuple(kinds) else text
