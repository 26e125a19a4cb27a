"""Numbers as people like to read them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

Number = Any  # a float, a Fraction or a Decimal: the same arithmetic serves all three
Numbers = Sequence[Number]
Columns = Sequence[Numbers]

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
SHORT = 13  # characters: a longer exact number is too long to follow in a line of working
LONG = 20  # characters: a longer one is not worth showing even as a result


def is_exact(values: Numbers) -> bool:
    """Whether no value is a float."""
    return not any(isinstance(value, float) for value in values)


def in_floats(values: Numbers) -> list[float]:
    """The values as floats."""
    return [float(value) for value in values]


def bits(value: Fraction) -> int:
    """How long a fraction is. A decimal digit takes about 3.3 bits."""
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def root(value: Number, degree: int = 2) -> Number:
    """A root of a number that is not negative: exact if it is a modest fraction.

    >>> root(Fraction(9, 4)), root(Fraction(2))
    (Fraction(3, 2), 1.4142135623730951)
    """
    if isinstance(value, Fraction) and bits(value) < 500:
        top = round(value.numerator ** (1 / degree))
        bottom = round(value.denominator ** (1 / degree))
        guess = Fraction(top, bottom)
        if guess**degree == value:
            return guess
    return value ** (1 / degree)


def rounded(value: Number, digits: int) -> Decimal:
    """Rounded to significant digits, with halves away from zero."""
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    if isinstance(value, float):
        return context.normalize(Decimal(repr(float(value))))
    top, bottom = value.as_integer_ratio()
    return context.normalize(context.divide(top, bottom))


def decimal(value: Number, digits: int = 6) -> str:
    """As a decimal with `digits` significant digits, or with all the digits before its point.

    >>> decimal(Fraction(1, 8), 2), decimal(-0.0), decimal(1234567.8), decimal(2.5e-9)
    ('0.13', '0', '1234568', '2.5e-9')
    """
    if value == 0:
        return "0"
    if 10**digits <= abs(value) < 1e12:
        digits = len(str(int(abs(value))))
    number = rounded(value, digits)
    if -7 < number.adjusted() < max(12, digits):
        return format(number, "f")
    return format(number, "e")


def is_decimal(value: Number) -> bool:
    """Whether an exact number ends when it is written as a decimal, as 1/4 does and 1/3 doesn't."""
    bottom = value.as_integer_ratio()[1]
    return 10 ** bottom.bit_length() % bottom == 0


def show(value: Number) -> str:
    """In full if exact: as a decimal where that ends, or else as a fraction.

    >>> show(Fraction(57, 25)), show(Fraction(7, 15)), show(2 / 3)
    ('2.28', '7/15', '0.666667')
    """
    if isinstance(value, float):
        return decimal(value)
    top, bottom = value.as_integer_ratio()
    if is_decimal(value):
        enough_digits = top.bit_length() + bottom.bit_length()
        return decimal(value, enough_digits)
    return f"{Decimal(top)}/{Decimal(bottom)}"  # str() refuses a very long int; Decimal does not


def brief(value: Number) -> str:
    """Exact while that is short enough to follow, and marked as rounded after that."""
    text = show(value)
    if len(text) <= SHORT:
        return text
    return f"≈{decimal(value)}"


def factor(value: Number) -> str:
    """A number as it stands after × or −."""
    text = brief(value)
    if value < 0 or len(show(value)) > SHORT:
        return f"({text})"
    return text


def divided(value: Number) -> str:
    """A number as it stands beside ÷, where a fraction needs brackets too."""
    if isinstance(value, float) or is_decimal(value):
        return factor(value)
    return f"({brief(value)})"


def equals(value: Number) -> str:
    """The end of a line of working.

    >>> equals(Fraction(7, 15)), equals(Fraction(1, 5)), equals(2 / 3)
    ('= 7/15 ≈ 0.466667', '= 0.2', '≈ 0.666667')
    """
    text = show(value)
    if isinstance(value, float) or len(text) > LONG:
        return f"≈ {decimal(value)}"
    if is_decimal(value) and len(text) <= SHORT:
        return f"= {text}"
    return f"= {text} ≈ {decimal(value)}"


def tidy(value: float) -> Fraction:
    """The nearest number with two significant digits."""
    return Fraction(f"{value:.1e}")


def just_below(limit: float) -> str:
    """A limit, rounded down to six digits, so that all below the number printed is within it."""
    last_place = Fraction(10) ** (math.floor(math.log10(limit)) - 5)
    lifted = Fraction(limit * (1 + 1e-12))  # so that 0.99999999999999 is printed as 1
    return decimal(math.floor(lifted / last_place) * last_place)


def subscript(symbol: str, index: int) -> str:
    """θ and 1 make θ₁."""
    return symbol + str(index).translate(SUBSCRIPTS)


def superscript(symbol: str, exponent: int) -> str:
    """x and 2 make x²."""
    return symbol + str(exponent).translate(SUPERSCRIPTS)


def assignments(symbols: Sequence[str], values: Numbers, most: int = 6) -> str:
    """Named values, as in "θ₀ = 0.2, θ₁ = 7/15"."""
    parts = []
    for symbol, value in zip(symbols[:most], values):
        if len(show(value)) <= SHORT:
            parts.append(f"{symbol} = {show(value)}")
        else:
            parts.append(f"{symbol} ≈ {decimal(value)}")
    if len(values) > most:
        parts.append("…")
    return ", ".join(parts)
