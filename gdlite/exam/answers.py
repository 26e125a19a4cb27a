"""Reading an answer as it is written, and the precision that it claims."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from gdlite.common.language import _
from gdlite.common.numerals import Number, Numbers
from gdlite.common.typed import DECIMAL, NUMERAL, TRANSPOSED, exact, in_order, listed, plain
from gdlite.symbolic.algebra import degree
from gdlite.symbolic.parser import constant, parse
from gdlite.symbolic.tree import evaluate, kind_of, variables

FLOAT_NOISE = 1e-12  # of the largest number: what arithmetic in floats may leave in any of them
CANCELLATION_ERROR = 1e-14  # cancellation error allowed, relative to the largest starting value
FLOAT32_TOLERANCE = Fraction(1, 10**6)  # of a 32-bit float, such as PyTorch uses
LINE_SYMBOLS = ["θ₀", "θ₁"]
HAT = "\u0302"  # the accent of b̂
TWO_PLACES = Fraction(1, 100)
MIN_ROUNDED_INTEGER = 100  # a whole number of this size may be a rounded one

# Each pattern is replaced in turn, to leave only names, numbers, =, commas and round brackets.
CLEANING = [
    (r"\\d?frac\{(.*?)\}\{(.*?)\}", r"\1/\2"),  # LaTeX
    (r"\\approx", "="),
    (r"\\(?:wide)?hat\s*\{?([ab])\}?", rf"\1{HAT}"),
    (r"\b([ab])(_?hat|\^)(?![\w(])", rf"\1{HAT}"),
    ("â", f"a{HAT}"),
    (r"_\{(\w+)\}", r"\1"),
    (r"[\\$\"'’]|[。.]\s*$", ""),  # the rest of LaTeX, quotes, and a full stop
    (TRANSPOSED.pattern, ""),
    (r"∈\s*\(\s*0\s*,(.*)[)\]]", r"=\1"),  # α ∈ (0, 0.1)
    (r"Fraction\((-?\d+), (\d+)\)", r"\1/\2"),
    (r",\s*(dtype|grad_fn|requires_grad)=[\w.<>]+", ""),
    (r"\b(np\.|numpy\.)?(array|matrix|tensor|float\d*|int\d*)(?=\()", ""),
    (r"(?<![/\d.])([\d.]+)\s*[×x*]\s*10\^\(?([+-]?\d+)\)?", r"\1e\2"),  # 2×10^-3
    (r"^\s*0\s*[<≤]=?(?=\s*[^\W\d])", ""),  # the first half of 0 < α < 0.1
    (r":=|<=|=\s*≈|[:≈≃~←<≤]", "="),
    (r"\band\b|[;和\n]", ","),
    (r"(slope|intercept|斜率|截距)\s*(is|是|为|為)?\s*(?=[-\d.])", r"\1="),
    (r"[\[{【]", "("),
    (r"[\]}】]", ")"),
    (r"\s*([=/,])\s*", r"\1"),
]
SPACE_BETWEEN_VALUES = re.compile(r"(?<=[\d.)])\s+(?=[+-]?[\d.(]|[^\W\d]\S*=)")
# What turns a variable's name into that of its derivative: ∂J/∂w, dj_dw, dw or grad_w.
DERIVATIVE_PREFIX = re.compile(r"^(?:[∂d]\w*?[/_][∂d]|grad_?|[∂d](?=\w))", re.IGNORECASE)


class TypedNumber(NamedTuple):
    """A number as a student typed it."""

    text: str
    value: Fraction
    places: int | None  # after the point; None for a whole number or a fraction
    digits: int  # significant ones
    tolerance: Fraction  # how far the true value may be from this one


Answer = list[TypedNumber]


def answer_list(answer: Any, n: int) -> list[Any]:
    """One answer of n numbers ("1,2" or [1, 2]), or a list of such answers."""
    if answer is None:
        return []
    if isinstance(answer, (str, Mapping)) or hasattr(answer, "ndim"):
        return [answer]
    items = listed(answer)
    are_numbers = all(NUMERAL.fullmatch(as_text(item)) for item in items)
    if are_numbers and len(items) == n:  # even as ["1", "2"] or [[1], [2]]
        return [items]
    return items if any(isinstance(item, Iterable) for item in items) else [items]


def read_answer(answer: Any, symbols: Sequence[str], flag: str = "--answer") -> Answer:
    """One number for each symbol: in order, or named.

    >>> [typed.text for typed in read_answer("w = 7/15 ≈ 0.47, b := 0.2", ["θ₀", "θ₁"])]
    ['0.2', '7/15']
    """
    text = as_text(answer)
    if len(symbols) == 1:
        text = re.sub(r"^(.*=\s*|\s*)(-?)(\d+) (\d+/\d+)\s*$", r"\1\2(\3+\4)", text)  # as in 2 1/3
    text = cleaned(text)
    if re.search(r"\b(nan|inf|infinity)\b|∞", text, re.IGNORECASE):
        raise ValueError(
            _(
                "nan or inf means that your descent diverged, until its numbers overflowed: "
                "check the sign of the step and the rate, and give finite numbers"
            )
        )
    names, texts = names_and_numbers(text, symbols)
    if symbols[0].startswith("∂"):
        names = [DERIVATIVE_PREFIX.sub("", name) for name in names]
        symbols = [symbol.split("∂")[-1] for symbol in symbols]
    letters = [name.rstrip(HAT) for name in names]
    if list(symbols) == LINE_SYMBOLS and sorted(letters) == ["a", "b"]:
        names = ["θ₀" if letter == "a" else "θ₁" for letter in letters]  # as in ŷ = b̂x + â
    return with_tolerances(in_order(names, texts, symbols, flag), flag)


def names_and_numbers(text: str, symbols: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names in a cleaned answer, of which there may be none, and its numbers."""
    line = read_line_equation(text) if list(symbols) == LINE_SYMBOLS else []
    if line:
        return LINE_SYMBOLS, line
    text = SPACE_BETWEEN_VALUES.sub(",", text)
    pairs = [name_and_number(chain) for chain in equality_chains(text, len(symbols))]
    return [name for name, number in pairs if name], [number for name, number in pairs]


def read_line_equation(text: str) -> list[str]:
    """The intercept and the slope of an answer that is a line, or nothing.

    A coefficient that is one of the typed decimals keeps its digits. Any other is exact.

    >>> read_line_equation("y=-0.40(x) + -0.2"), read_line_equation("y=6.5(x - 2) + 1")
    (['-0.2', '-0.40'], ['-12', '6.5'])
    """
    formula = text.split("=")[-1]
    values = coefficients(formula)
    texts = [str(value) for value in values]
    for match in re.finditer(DECIMAL, formula):
        without = coefficients(formula[: match.start()] + "0" + formula[match.end() :])
        for j, (value, rest) in enumerate(zip(values, without)):
            if rest == 0 and abs(value) == exact(match[0]) and not match[0].isdigit():
                texts[j] = "-" + match[0] if value < 0 else match[0]
    return texts


def coefficients(formula: str) -> Numbers:
    """The intercept and the slope of a formula, or nothing if it is not a line."""
    with suppress(ValueError, OverflowError):
        tree = parse(formula)
        letters = variables(tree)  # a short name such as TV is parsed as a product of its letters
        if (letters == {"x"} or kind_of(tree) == "+") and degree(tree) == len(letters) > 0:
            at_0 = evaluate(tree, dict.fromkeys(letters, 0))
            at_1 = evaluate(tree, dict.fromkeys(letters, 1))
            return [at_0, at_1 - at_0]
    return []


def as_text(answer: Any) -> str:
    """An answer as text, whatever Python value it came as."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, str):
        return answer
    items = listed(answer)
    if items == [answer]:
        return str(answer)
    return ",".join(as_text(item) for item in items)


def cleaned(text: str) -> str:
    """The text in one plain notation."""
    text = re.sub(r"10([⁻⁰¹²³⁴-⁹]+)", lambda match: "10^" + from_superscript(match[1]), plain(text))
    for pattern, replacement in CLEANING:
        text = re.sub(pattern, replacement, text.strip())
    return text


def from_superscript(exponent: str) -> str:
    """⁻³ as -3."""
    return exponent.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"))


def outer_split(text: str, sign: str) -> list[str]:
    """The text, parted at each such sign that is outside all brackets."""
    parts = [""]
    depth = 0
    for character in text:
        if character == "(":
            depth += 1
        elif character == ")":
            depth -= 1
        if character == sign and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts]


def items_of(text: str) -> list[str]:
    """The items of a list, however deeply it is bracketed.

    >>> items_of("((0.2),(0.47))")
    ['0.2', '0.47']
    """
    parts = [part for part in outer_split(text, ",") if part]
    if len(parts) != 1:
        return [item for part in parts for item in items_of(part)]
    inside = parts[0][1:-1]
    is_bracketed = parts[0].startswith("(") and parts[0].endswith(")")
    closes_early = inside.find(")") < inside.find("(")  # as in (1+2)*(3+4)
    if is_bracketed and not closes_early:
        return items_of(inside)
    return parts


def equality_chains(text: str, count: int) -> list[list[str]]:
    """Split the text into one chain of equalities per value: "w=1/2=0.5" gives w, 1/2, 0.5."""
    sides = [items_of(side) for side in outer_split(text, "=")]
    if len(sides) > 1 and count > 1:
        if len(sides[0]) == 1 and not NUMERAL.fullmatch(sides[0][0]):  # as in θ = (0.2, 0.47)
            sides = sides[1:]
        is_by_rows = all(len(side) == count and all_names_or_all_values(side) for side in sides)
        if is_by_rows:  # as in (w, b) = (7/15, 1/5) ≈ (0.47, 0.2)
            return [list(chain) for chain in zip(*sides)]
    result = []
    for item in items_of(text):
        links = outer_split(item, "=")
        result.append([",".join(items_of(link)) for link in links if link])
    return result


def all_names_or_all_values(side: list[str]) -> bool:
    """Whether these are all names or all values, unlike the middle of "b = 0.2, w = 0.47"."""
    return len({is_name(item) for item in side}) == 1


def is_name(text: str) -> bool:
    """Whether this is the name of a value, and not a value such as sqrt(2) or -1/2."""
    return not re.match(r"[\d.+\-(√¼-¾]|(sqrt|ln|exp|pi|π|e)\b", text)


def name_and_number(chain: list[str]) -> tuple[str, str]:
    """The name (or "") and value in a chain a=b=c: its first numeral, or else its last item."""
    if not chain:
        return "", ""
    name = chain[0] if len(chain) > 1 and is_name(chain[0]) else ""
    numerals = [link for link in chain if NUMERAL.fullmatch(link)]
    for other in numerals[1:]:
        first = read_number(numerals[0])
        second = read_number(other)
        if abs(first.value - second.value) > max(last_place(first), last_place(second)):
            raise ValueError(
                _("{first} and {second} are not the same number", first=first.text, second=other)
            )
    return name, numerals[0] if numerals else chain[-1]


def last_place(typed: TypedNumber) -> Fraction:
    """One unit in the last place that was typed. A fraction has no last place."""
    if typed.places is not None:
        return Fraction(10) ** -typed.places
    return Fraction(1 if typed.value.denominator == 1 else 0)


def read_number(text: str, flag: str = "--answer") -> TypedNumber:
    """One number, before its tolerance is known."""
    cut_short = re.fullmatch(r"(-?\d*\.\d+)(…|\.\.+)", text)  # 0.4666… is within 0.46665 ± 0.00005
    if cut_short:
        middle = read_number(cut_short[1] + "5")
        return middle._replace(text=text, places=len(cut_short[1].split(".")[1]))
    if not NUMERAL.fullmatch(text):
        return TypedNumber(text, Fraction(constant(text, flag)), None, 0, Fraction(0))
    value = exact(text, flag)
    if not re.search(r"\.\d|[eE]", text):
        return TypedNumber(text, value, None, 0, Fraction(0))
    parts = Decimal(text).as_tuple()
    return TypedNumber(text, value, -int(parts.exponent), len(parts.digits), Fraction(0))


def is_single_precision(typed: TypedNumber) -> bool:
    """Whether a long decimal is exactly what Python prints for a 32-bit float."""
    value = float(typed.value)
    if typed.digits < 12 or not 1e-30 < abs(value) < 1e30:
        return False
    return struct.unpack("f", struct.pack("f", value))[0] == value


def with_tolerances(texts: list[str], flag: str) -> Answer:
    """The numbers, each with half a unit in its last place as its tolerance.

    A decimal needs two digits or two places. A shorter one has dropped its zeros, so that 0.2 is
    0.20, and so has a whole number beside decimals. Other whole numbers and fractions are exact.
    """
    numbers = [read_number(text, flag) for text in texts]
    has_decimals = any(typed.places is not None for typed in numbers)
    answer = []
    for typed in numbers:
        is_whole = typed.places is None and "/" not in typed.text and typed.value.denominator == 1
        if is_single_precision(typed):
            unit = FLOAT32_TOLERANCE * abs(typed.value)
        elif typed.places is not None and typed.digits >= 2:
            unit = last_place(typed)
        elif typed.places is not None:
            unit = min(last_place(typed), max(TWO_PLACES, last_place(typed) / 10))
        elif is_whole and abs(typed.value) >= MIN_ROUNDED_INTEGER:
            unit = Fraction(1)
        elif is_whole and has_decimals:
            unit = TWO_PLACES
        else:
            unit = Fraction(0)
        answer.append(typed._replace(tolerance=unit / 2))
    return answer


def agrees(answer: Answer, truth: Numbers, size: Number = 0) -> bool:
    """Whether all typed numbers match when rounded. `size` is the largest starting value."""
    return not disagreements(answer, truth, size)


def disagreements(answer: Answer, truth: Numbers, size: Number = 0) -> list[int]:
    """The places of the typed numbers that are not the true ones, rounded."""
    noise = Fraction(FLOAT_NOISE * max(abs(value) for value in truth) + CANCELLATION_ERROR * size)
    places = []
    for j, (typed, value) in enumerate(zip(answer, truth)):
        if abs(typed.value - Fraction(value)) > typed.tolerance + noise:
            places.append(j)
    return places


def is_near(typed: TypedNumber, truth: Number) -> bool:
    """Whether a number is off by at most one in its last place, and by a small part of itself."""
    distance = abs(typed.value - Fraction(truth))
    reach = last_place(typed) if typed.places is not None else last_place(typed) / 2
    if typed.places is not None and distance <= reach / 2:  # rounded rightly, but too short
        return True
    return distance <= reach and 4 * distance <= abs(truth)
