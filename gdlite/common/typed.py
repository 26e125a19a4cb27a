"""Numbers, lists and names as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from gdlite.common import limits
from gdlite.common.language import _

FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # such as １ and ，
KEYBOARD = {**FULL_WIDTH, **str.maketrans("−–、\u3000\xa0\u2009\u202f", "--,    ")}
FRACTION = r"\d+/0*[1-9]\d*"
DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,3})?"
NUMERAL = re.compile(rf"[+-]?(?:{FRACTION}|{DECIMAL})")

# What other courses call the parameters.
INTERCEPT_NAMES = ("b", "c", "bias", "intercept", "截距")
SLOPE_NAMES = ("w", "k", "m", "weight", "slope", "斜率")
NUMBERED_NAME = re.compile(r"(?:θ|w|t|a|b|β|beta)(\d+)")
# What may follow a name without changing it: a step as in x(1) or x⁽¹⁾, a prime, a hat, or "new".
DECORATION = re.compile(r"(\^?\(\w+\)|['′*\u0302]+|hat|new)$")
TRANSPOSED = re.compile(r"(?<=[)\]}])\s*(ᵀ|\^?\s*[T⊤]|\.T)(?!\w)")


def plain(text: str) -> str:
    """The text as a Western keyboard would have typed it."""
    return text.translate(KEYBOARD)


def spelled_alike(name: str) -> str:
    """A name in its usual spelling: θ₁, θ_1 and theta1 all become θ1."""
    name = unicodedata.normalize("NFKC", plain(name))
    return name.replace("theta", "θ").replace("_", "").strip()


def loosely(name: str) -> str:
    """A name as it is compared when its case does not matter."""
    return spelled_alike(name.casefold())


def words_in(name: str) -> str:
    """A name as its words in lower case.

    >>> words_in("computeCost"), words_in("least_squares_SGD")
    ('compute cost', 'least squares sgd')
    """
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("_", " ").lower().strip()


def exact(value: object, name: str = "x") -> Fraction:
    """The number that was meant: 0.1 is one tenth. `name` says where it was typed.

    >>> exact(0.1), exact("−1/4")
    (Fraction(1, 10), Fraction(-1, 4))
    """
    if isinstance(value, (int, Fraction)):
        number = Fraction(value)
    else:
        text = plain(str(value)).strip()
        if not NUMERAL.fullmatch(text):
            raise ValueError(
                _(
                    "{name} must be a number such as 3, 0.1 or 1/4, not {text!r}",
                    name=name,
                    text=text[:40],
                )
            )
        if len(text) > limits.DIGITS:
            raise ValueError(
                _(
                    "a number in {name} is past the limit of {limit} characters: round it",
                    name=name,
                    limit=limits.DIGITS,
                )
            )
        number = Fraction(text)
    check_at_most(abs(number), limits.MAGNITUDE, name)
    return number


def whole(value: object, name: str, least: int, most: float = limits.MAGNITUDE) -> int:
    """A whole number from `least` to `most`."""
    number = exact(value, name)
    if number.denominator != 1 or number < least:
        raise ValueError(
            _(
                "{name} must be a whole number, {least} or more, not {value}",
                name=name,
                least=least,
                value=value,
            )
        )
    check_at_most(number, most, name)
    return int(number)


def check_at_most(number: Fraction | float, limit: float, name: str) -> None:
    """Refuse a number that is past its limit."""
    if number > limit:
        raise ValueError(
            _("{name} is past the limit of {limit:,}: use a smaller number", name=name, limit=limit)
        )


def one_of(value: object, choices: Iterable[str], name: str) -> str:
    """The choice that was meant, whatever its case."""
    for choice in choices:
        if choice.lower() == plain(str(value)).strip().lower():
            return choice
    raise ValueError(
        _(
            "{name} must be one of {choices}, not {value!r}",
            name=name,
            choices=", ".join(choices),
            value=value,
        )
    )


def listed(values: object) -> list[Any]:
    """The items of a typed list, of a sequence, or a lone value.

    >>> listed("(1, 2)"), listed(range(2)), listed(5), listed({"w": 2})
    (['1', '2'], [0, 1], [5], ['w=2'])
    """
    if isinstance(values, str):
        text = TRANSPOSED.sub("", plain(values)).strip()
        text = re.sub(r"^[^,=]*=\s*(?=[(\[][^=]*,[^=]*$)", "", text)  # the name in θ = (1, 2)
        if re.fullmatch(r"[(\[{][^()\[\]]*[)\]}]", text):
            text = text[1:-1]
        return [item.strip() for item in re.split("[,;]", text)]
    if isinstance(values, Mapping):
        return [f"{name}={value}" for name, value in values.items()]
    if isinstance(values, Iterable):
        return list(values)
    return [values]


def names_and_values(typed: object) -> tuple[list[str], list[Any]]:
    """A typed list such as "w=2, b=1" as its names and its values. There may be no names."""
    names = []
    values = []
    for item in listed(typed):
        if isinstance(item, str) and "=" in item:
            name, value = item.split("=", 1)
            names.append(name.strip())
            values.append(value)
        else:
            values.append(item)
    return names, values


def find_symbol(name: str, symbols: Sequence[str]) -> str | None:
    """The symbol that a typed name stands for, or None.

    >>> find_symbol("theta_1", ["θ₀", "θ₁"]), find_symbol("b", ["θ₀", "θ₁"])
    ('θ₁', 'θ₀')
    >>> find_symbol("X", ["x", "X"])
    'X'
    """
    by_spelling = {spelled_alike(symbol): symbol for symbol in symbols}
    bare = DECORATION.sub("", unicodedata.normalize("NFD", spelled_alike(name)))
    loose = loosely(bare)
    spellings = [spelled_alike(name), bare, loose, loose.upper()]
    numbered = NUMBERED_NAME.fullmatch(loose)
    if numbered:
        spellings.append(f"θ{numbered[1]}")
    if loose in INTERCEPT_NAMES:
        spellings.append("θ0")
    if loose in SLOPE_NAMES:
        spellings.append("θ1")
    for spelling in spellings:
        if spelling in by_spelling:
            return by_spelling[spelling]
    return None


def in_order(
    names: Sequence[str], values: Sequence[Any], symbols: Sequence[str], flag: str
) -> list[Any]:
    """One value for each symbol, from values that are all named or else in the symbols' order."""
    wanted = ", ".join(symbols)
    if len(values) != len(symbols):
        raise ValueError(
            _("{flag} needs one number for each of {symbols}", flag=flag, symbols=wanted)
        )
    if not names or len(symbols) == 1:
        return list(values)
    meant = [find_symbol(name, symbols) for name in names]
    if set(meant) != set(symbols):
        raise ValueError(
            _("{flag} must name each of {symbols}, or none", flag=flag, symbols=wanted)
        )
    return [values[meant.index(symbol)] for symbol in symbols]
