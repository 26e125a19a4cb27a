"""A formula as it is written on paper, with or without numbers put in for its variables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Optional

from gdlite.common.numerals import Number, factor, is_decimal, show, superscript
from gdlite.symbolic.tree import Tree, apply, base_and_exponent, is_number, is_whole, kind_of

Values = Optional[Mapping[str, Number]]


def written(tree: Tree, at: Values = None) -> str:
    """The formula, with the numbers in `at` put in if there are any.

    >>> tree = apply("*", 2, apply("^", apply("+", "x", -1), 2))
    >>> written(tree), written(tree, {"x": -3})
    ('2(x − 1)²', '2 × ((-3) − 1)²')
    """
    if isinstance(tree, str):
        return factor(at[tree]) if at and tree in at else tree
    if is_number(tree):
        return show(tree)
    if tree.kind == "+":
        return written_sum(tree.parts, at)
    if tree.kind == "*":
        return written_product(tree.parts, at)
    if tree.kind == "^":
        return written_power(tree, at)
    arguments = [written(part, at) for part in tree.parts]
    if tree.kind == "above":
        return f"[{arguments[0]} > {arguments[1]}]"
    return f"{tree.kind}({', '.join(arguments)})"


def written_sum(terms: Sequence[Tree], at: Values) -> str:
    """a + b − c."""
    text = ""
    for term in terms:
        part = f"({written(term, at)})" if kind_of(term) == "+" else written(term, at)
        if not text:
            text = part
        elif part.startswith("-"):
            text += f" − {part[1:]}"
        else:
            text += f" + {part}"
    return text


def is_divisor(tree: Tree) -> bool:
    """Whether a factor has a negative exponent, and so is written below the line."""
    return base_and_exponent(tree)[1] < 0


def is_quotient_or_negative(tree: Tree) -> bool:
    """Whether a tree is written with a / or a leading minus, and so needs brackets as a factor."""
    if is_number(tree):
        return tree < 0 or not is_decimal(tree)
    if kind_of(tree) == "*":
        return any(map(is_divisor, tree.parts)) or is_quotient_or_negative(tree.parts[0])
    return is_divisor(tree)


def as_factor(tree: Tree, at: Values) -> str:
    """A tree as one factor of a product."""
    if kind_of(tree) == "+" or is_quotient_or_negative(tree):
        return f"({written(tree, at)})"
    return written(tree, at)


def written_power(tree: Tree, at: Values) -> str:
    """x², e^x or x^(1/2)."""
    if is_divisor(tree):
        return written_product([tree], at)
    base, exponent = tree.parts
    base_text = as_factor(base, at)
    put_in_fraction = at and isinstance(base, str) and base in at and is_positive_ratio(at[base])
    if put_in_fraction or (kind_of(base) in ("*", "^") and not is_quotient_or_negative(base)):
        base_text = f"({base_text})"
    if is_whole(exponent):
        return superscript(base_text, int(exponent))
    if isinstance(exponent, str) and not at:
        return f"{base_text}^{exponent}"
    return f"{base_text}^({written(exponent, at)})"


def is_positive_ratio(value: Number) -> bool:
    """Whether `factor` writes a number as a/b, with no brackets of its own."""
    return value > 0 and not is_decimal(value) and factor(value) == show(value)


def written_product(factors: Sequence[Tree], at: Values) -> str:
    """-2x·y, or 3x/(2y)."""
    sign = ""
    over: list[Tree] = []
    under: list[Tree] = []
    rest = list(factors)
    if is_number(rest[0]):
        coefficient = rest.pop(0)
        sign = "-" if coefficient < 0 else ""
        top, bottom = abs(coefficient), 1
        if any(map(is_divisor, rest)) or not is_decimal(coefficient):
            top, bottom = abs(coefficient).as_integer_ratio()
        over = [top] if top != 1 else []
        under = [bottom] if bottom != 1 else []
    for part in rest:
        base, exponent = base_and_exponent(part)
        if exponent == -1:
            under.append(base)
        elif exponent < 0:
            under.append(apply("^", base, -exponent))
        else:
            over.append(part)
    if not under:
        return sign + multiplied(over, at)
    return f"{sign}{multiplied(over, at)}/{as_denominator(under, at)}"


def as_denominator(factors: Sequence[Tree], at: Values) -> str:
    """The factors below the line, in brackets unless they are plainly one."""
    first = factors[0]
    is_product = kind_of(first) == "*" and not is_quotient_or_negative(first)
    put_in_fraction = at and isinstance(first, str) and first in at and is_positive_ratio(at[first])
    if len(factors) > 1 or is_product or put_in_fraction:
        return f"({multiplied(factors, at)})"
    return multiplied(factors, at)


def multiplied(factors: Sequence[Tree], at: Values) -> str:
    """Factors side by side: 2x·y, or 2 × 3 × 4 with numbers put in."""
    texts = [as_factor(part, at) for part in factors]
    if not texts:
        return "1"
    if at:
        return " × ".join(texts)
    # A leading number needs no dot, unless 2·3 would read as 23, or 2·e as the start of 2e5.
    if len(texts) > 1 and is_number(factors[0]) and texts[1][0] not in "0123456789e":
        texts[:2] = [texts[0] + texts[1]]
    return "·".join(texts)
