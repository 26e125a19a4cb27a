"""The Unicode text of a formula as MathML, so that the typeset form cannot differ from the text.

Spacing follows the text. What has two readings, such as 1/2m, keeps its slash.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from html import escape
from itertools import takewhile
from typing import NamedTuple

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾ⁱᵏᵀ"
TOKEN = re.compile(
    rf"(?P<sub>[{SUBSCRIPTS}]+)|(?P<sup>[{SUPERSCRIPTS}]+)|(?P<space>\s+)"
    r"|(?P<mn>[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?)"
    r"|(?P<mtext>[A-Za-z]{2,}|[\u3000-\u9fff\uff00-\uffef]+)"
    r"|(?P<mi>∂?[A-Za-zα-ω]\u0304?|\|\w\|)"
    r"|(?P<mo>:=|.)"
)
OPERANDS = ("mn", "mi", "mtext", "group")
BREAKS_BEFORE = (":=", "=", "≈", "+", "−")


class Part(NamedTuple):
    """A token, or several that have been joined into one operand."""

    kind: str  # a group of TOKEN, or "group"
    text: str
    markup: str
    inside: str = ""  # the markup between its brackets, if it has them

    @property
    def bare(self) -> str:
        """Its markup without brackets, which a fraction, a root or a power makes needless."""
        return self.inside or self.markup


def mathml(formula: str) -> str:
    """One <math> element for each piece that a narrow screen may put on a line of its own."""
    parts = parse(tokens(formula))
    pieces = [""]
    for part, following in zip(parts, [*parts[1:], None]):
        if part.kind == "space" and following and following.text in BREAKS_BEFORE:
            pieces.append("")
        else:
            pieces[-1] += part.markup
    return " ".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces)


def tokens(formula: str) -> Iterator[Part]:
    """The numbers, letters, words, signs and scripts of a formula."""
    for match in TOKEN.finditer(formula.replace(" / ", "/")):
        kind, text = str(match.lastgroup), match[0]
        if kind in ("sub", "sup"):
            markup = row(list(tokens(unicodedata.normalize("NFKC", text))))
        elif kind == "space":
            markup = '<mspace width=".25em"></mspace>'
        elif text == "Σ":
            markup = summation(formula)
        elif text == "½":
            markup = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"
        elif kind == "mi":
            markup = "<mrow>" + re.sub(r"(\w\u0304?|.)", letter, text) + "</mrow>"
        elif kind == "mo":
            markup = sign(text.replace("-", "−"))
        else:
            markup = f"<{kind}>{text}</{kind}>"
        yield Part(kind, text, markup)


def letter(match: re.Match[str]) -> str:
    """A variable, or the ∂ or | that belongs to it."""
    return sign("|") if match[0] == "|" else f"<mi>{match[0]}</mi>"


def sign(text: str) -> str:
    """An operator or a bracket, which looks the same with and without a font for mathematics."""
    return f'<mo lspace="0" rspace="0" stretchy="false">{escape(text)}</mo>'


def summation(formula: str) -> str:
    """Σ over the set K, or over all m rows, if the formula names either."""
    sigma = '<mtext class="sum">∑</mtext>'
    if "K" in formula or "ᵏ" in formula:
        return f"<munder>{sigma}{row(list(tokens('k∈K')))}</munder>"
    if re.search(r"ⁱ|(?<![a-z])m(?![a-z])", formula):
        return f"<munderover>{sigma}{row(list(tokens('i=1')))}<mi>m</mi></munderover>"
    return sigma


def row(parts: list[Part]) -> str:
    """Parts side by side, as one element."""
    return "<mrow>" + "".join(part.markup for part in parts) + "</mrow>"


def parse(remaining: Iterator[Part], closing: str = "") -> list[Part]:
    """The parts up to a closing bracket, which is the last of them, or else up to the end."""
    parts: list[Part] = []
    for part in remaining:
        if part.text == "(":
            inner = parse(remaining, ")")
            is_closed = inner and inner[-1].text == ")"
            part = Part("group", "", row([part, *inner]), row(inner[:-1]) if is_closed else "")
        if part.kind in ("sub", "sup") and parts:
            part = with_script(parts.pop(), part)
        elif part.kind in OPERANDS and parts and parts[-1].text == "√":
            part = Part("group", "", f"<msqrt>{part.bare}</msqrt>")
            parts.pop()
        parts.append(part)
        if closing and part.text == closing:
            break
    return with_fractions(with_powers(parts))


def with_script(base: Part, script: Part) -> Part:
    """θⱼ or x²; and xⱼ⁽ⁱ⁾, whose superscript stands above its subscript."""
    if script.kind == "sup" and base.markup.startswith("<msub>"):
        both = base.markup.removeprefix("<msub>").removesuffix("</msub>") + script.markup
        return Part("group", "", f"<msubsup>{both}</msubsup>")
    tag = "m" + script.kind
    return Part("group", "", f"<{tag}>{base.markup}{script.markup}</{tag}>")


def with_powers(parts: list[Part]) -> list[Part]:
    """Each a^b as one part. From the right, since a^b^c is a^(b^c)."""
    for i in reversed(range(1, len(parts))):
        if parts[i].text == "^" and leading_operands(parts[i + 1 :]):
            exponent = Part("sup", "", parts[i + 1].bare)
            parts[i - 1 : i + 2] = [with_script(parts[i - 1], exponent)]
    return parts


def with_fractions(parts: list[Part]) -> list[Part]:
    """Each a/b as one part: all the operands that touch before the slash, over the one after."""
    joined: list[Part] = []
    while parts:
        part, *parts = parts
        above = leading_operands(joined[::-1])[::-1]
        below = leading_operands(parts)
        if part.text == "/" and above and len(below) == 1:
            numerator = above[0].bare if len(above) == 1 else row(above)
            part = Part("group", "", f"<mfrac>{numerator}{parts.pop(0).bare}</mfrac>")
            del joined[-len(above) :]
        joined.append(part)
    return joined


def leading_operands(parts: list[Part]) -> list[Part]:
    """The parts before the first sign or space."""
    return list(takewhile(lambda part: part.kind in OPERANDS, parts))
