"""Numbers as people type them and as people like to read them."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

from gdlite import limits

Number = Any  # a float, a Fraction or a Decimal: the same code serves all three

KEYBOARD = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
KEYBOARD.update(zip(map(ord, "−–、\u3000\xa0\u2009\u202f"), map(ord, "--,    ")))
NUMERAL = re.compile(r"[+-]?(\d+/0*[1-9]\d*|(\d+(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?)")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def plain(text: str) -> str:
    """The text as a Western keyboard would have typed it."""
    return text.translate(KEYBOARD)


def loosely(name: str) -> str:
    """A name as it is compared: x₁, X1 and x_1 are alike."""
    return unicodedata.normalize("NFKC", plain(name)).casefold().replace("_", "").strip()


def exact(value: object, name: str = "a value") -> Fraction:
    """The number that was meant: 0.1 is one tenth.

    >>> exact(0.1), exact("−1/4")
    (Fraction(1, 10), Fraction(-1, 4))
    """
    if isinstance(value, Fraction) and abs(value) < limits.MAGNITUDE:
        return value
    text = plain(str(int(value) if isinstance(value, bool) else value)).strip()
    if not NUMERAL.fullmatch(text):
        raise ValueError(f"{name} must be a number such as 3, 0.1 or 1/4, not {text[:40]!r}")
    limits.check(len(text), limits.DIGITS, f"the number of digits in {name}", "round it")
    number = Fraction(text)
    limits.check(abs(number), limits.MAGNITUDE, name, "use a smaller number")
    return number


def whole(value: object, name: str, least: int, most: float = limits.MAGNITUDE) -> int:
    number = exact(value, name)
    if number.denominator != 1 or number < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {show(number)}")
    limits.check(int(number), most, f"{name} {decimal(number)}", "use a smaller number")
    return int(number)


def listed(values: object) -> list[Any]:
    """The items of a typed list ("1, 2"), of a sequence, or a lone value."""
    if isinstance(values, str):
        text = plain(values).strip()
        if re.fullmatch(r"[(\[][^()\[\]]*[)\]]", text):
            text = text[1:-1]
        return [item.strip() for item in re.split("[,;]", text)]
    return list(values) if isinstance(values, Iterable) else [values]


def bits(value: Fraction) -> int:
    """How long a fraction is. A decimal digit takes about 3.3 bits."""
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def root(value: Number, degree: int = 2) -> Number:
    """A root of a number that is not negative, exact if a modest fraction is."""
    if isinstance(value, Fraction) and bits(value) < 500:
        guess = Fraction(*(round(part ** (1 / degree)) for part in value.as_integer_ratio()))
        if guess**degree == value:
            return guess
    return value ** (1 / degree)


def decimal(value: Number, digits: int = 6) -> str:
    """Rounded to significant digits, with halves away from zero and no −0.

    >>> decimal(Fraction(1, 8), 2), decimal(-0.0), decimal(1234567.8), decimal(2.5e-9)
    ('0.13', '0', '1234568', '2.5e-9')
    """
    if not value:
        return "0"
    if 10**digits <= abs(value) < 1e12:
        digits = len(str(int(abs(value))))
    top, bottom = (Decimal(str(value)), 1) if isinstance(value, float) else value.as_integer_ratio()
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    rounded = context.normalize(context.divide(top, bottom))
    return format(rounded, "f" if -7 < rounded.adjusted() < max(12, digits) else "e")


def show(value: Number) -> str:
    """In full if exact: as a decimal where that ends, or else as a fraction.

    >>> show(Fraction(57, 25)), show(Fraction(7, 15)), show(2 / 3)
    ('2.28', '7/15', '0.666667')
    """
    if isinstance(value, float):
        return decimal(value)
    top, bottom = value.as_integer_ratio()
    if 10 ** bottom.bit_length() % bottom:
        return f"{top}/{bottom}"
    return decimal(value, top.bit_length() + bottom.bit_length())


def brief(value: Number) -> str:
    """Exact while that is short enough to follow, and marked as rounded after that."""
    text = show(value)
    return text if len(text) <= 13 else f"≈{decimal(value)}"


def factor(value: Number) -> str:
    """A number as it stands after × or −."""
    text = brief(value)
    return f"({text})" if value < 0 or text[0] == "≈" else text


def equals(value: Number) -> str:
    """The end of a line of working: "= 7/15 ≈ 0.466667"."""
    text, near = show(value), decimal(value)
    if isinstance(value, float) or len(text) > 20:
        return f"≈ {near}"
    return f"= {text} ≈ {near}" if "/" in text or len(text) > 13 else f"= {text}"


def tidy(value: float) -> Fraction:
    """The nearest number with two significant digits."""
    return Fraction(f"{value:.1e}")


def just_below(value: float) -> str:
    """A limit, rounded down so that the number printed is itself within it."""
    unit = Fraction(10) ** (math.floor(math.log10(value)) - 5)
    return decimal(math.floor(Fraction(value * (1 + 1e-12)) / unit) * unit)


def subscript(symbol: str, index: int) -> str:
    return symbol + str(index).translate(SUBSCRIPTS)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)
