"""The Unicode text of a formula as MathML, so that the typeset form cannot differ from the text.

Each token has a role, which is one character. The layouts are patterns of roles, and the tokens
that match one become a single operand. What has two readings, such as 1/2m, keeps its slash.
"""

from __future__ import annotations

import re
import unicodedata
from html import escape
from typing import NamedTuple

# The roles are o for an operand, b for a subscript, p for a superscript, and a sign for itself.
TOKEN = re.compile(
    r"(?P<b>[₀-₉ᵢⱼₖ]+)|(?P<p>[⁰¹²³⁴-⁹⁻⁽⁾ⁱᵏᵀ]+)"
    r"|(?P<mn>[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?)"
    r"|(?P<mtext>[A-Za-z]{2,}|[\u3000-\u9fff\uff00-\uffef]+)"
    r"|(?P<mi>∂?[A-Za-zα-ω]\u0304?|\|[A-Z]\|)"
    r"|(?P<mo>:=|.)"
)
LAYOUTS = [  # in order of precedence
    ("msubsup", r"(.)(b)(p)"),
    ("msub", r"(.)(b)"),
    ("msup", r"(.)(p)"),
    ("msqrt", r"√(o)"),
    ("msup", r"(o)\^(o)(?!\^)"),
    ("mfrac", r"(o+)/(o)(?!o)"),
]
# Spacing follows the text, and no bracket grows: it looks the same with any font.
SIGN = '<mo lspace="0" rspace="0" stretchy="false">{}</mo>'
SIGMA = '<mtext class="sum">∑</mtext>'
SYMBOLS = {" ": '<mspace width=".25em"></mspace>', "½": "<mfrac><mn>1</mn><mn>2</mn></mfrac>"}
OVER_K = f"<munder>{SIGMA}<mrow><mi>k</mi><mo>∈</mo><mi>K</mi></mrow></munder>"
OVER_ALL = f"<munderover>{SIGMA}<mrow><mi>i</mi><mo>=</mo><mn>1</mn></mrow><mi>m</mi></munderover>"
LINE_BREAK = re.compile(" (?=[:=≈+−])")


class Part(NamedTuple):
    """A token, or several that have been joined into one operand."""

    role: str
    markup: str
    inside: str = ""  # the markup between its brackets, if it has them


def mathml(formula: str) -> str:
    """One <math> element for each piece that a narrow screen may put on a line of its own."""
    parts = laid_out(tokens(formula.replace("⁾, k ∈ K", "⁾")))  # Σ has that as its limit
    pieces = [part.markup for part in parts]
    for space in LINE_BREAK.finditer(roles(parts)):
        pieces[space.start()] = '</math> <math displaystyle="true">'
    return f'<math displaystyle="true">{"".join(pieces)}</math>'


def tokens(formula: str) -> list[Part]:
    """The numbers, letters, words, signs and scripts of a formula."""
    symbols = {**SYMBOLS, "Σ": summation(formula)}
    parts = []
    for match in TOKEN.finditer(formula.replace(" / ", "/")):
        kind, text = match.lastgroup, match[0]
        if kind in ("b", "p"):
            parts.append(Part(kind, row(tokens(unicodedata.normalize("NFKC", text)))))
        elif kind == "mo":
            sign = SIGN.format(escape(text.replace("-", "−")))
            parts.append(Part(text[0], symbols.get(text, sign)))
        elif kind == "mi":  # ∂J and |K| are one operand each
            parts.append(Part("o", re.sub("(.\u0304?)", r"<mi>\1</mi>", text)))
        else:
            parts.append(Part("o", f"<{kind}>{text}</{kind}>"))
    return parts


def summation(formula: str) -> str:
    """Σ over the set K, or over all m rows, if the formula names either."""
    if re.search("K|ᵏ", formula):
        return OVER_K
    return OVER_ALL if re.search("ⁱ|(?<![a-z])m(?![a-z])", formula) else SIGMA


def roles(parts: list[Part]) -> str:
    """The role of each part: "o/(oo)" for 1/(2m)."""
    return "".join(part.role for part in parts)


def row(parts: list[Part]) -> str:
    """Parts side by side, as one element."""
    return "<mrow>" + "".join(part.markup for part in parts) + "</mrow>"


def laid_out(parts: list[Part]) -> list[Part]:
    """The parts, with each pair of brackets and then each layout joined into one."""
    while match := re.search(r"\([^()]*\)", roles(parts)):
        opening, *inner, closing = parts[match.start() : match.end()]
        inner = laid_out(inner)
        parts[match.start() : match.end()] = [
            Part("o", row([opening, *inner, closing]), row(inner))
        ]
    for tag, pattern in LAYOUTS:
        while match := re.search(pattern, roles(parts)):
            children = ""
            for start, end in map(match.span, range(1, len(match.groups()) + 1)):
                is_base = tag.startswith("msu") and not children  # (y − 1)² needs its brackets
                if end - start == 1 and parts[start].inside and not is_base:
                    children += parts[start].inside
                else:
                    children += row(parts[start:end])
            parts[match.start() : match.end()] = [Part("o", f"<{tag}>{children}</{tag}>")]
    return parts
