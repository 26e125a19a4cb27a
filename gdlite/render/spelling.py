"""Text for a console that may not have θ, Σ or subscripts."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from gdlite.common.language import current_language

# fmt: off
SPELLINGS = {
    "x̄": "xbar", "ȳ": "ybar", "⁽ⁱ⁾": "(i)", "⁽ᵏ⁾": "(k)", "₀x": "0*x", "₁x": "1*x", "₂x": "2*x",
    "θ": "theta", "α": "alpha", "β": "beta", "η": "eta", "λ": "lambda", "μ": "mu", "σ": "sigma",
    "π": "pi", "φ": "phi", "Σ": "sum", "∂": "d", "√": "sqrt", "∈": "in", "½": "1/2", "ⱼ": "_j",
    "ᵢ": "_i", "ᵀ": "^T ", "·": "*", "×": "*", "−": "-", "–": "-", "≈": "~", "≤": "<=", "′": "'",
    "÷": "/", "…": "...", "†": "+", "•": "o", "│": "|", "─": "-", "└": "+",
}
# fmt: on
SYMBOL = re.compile("|".join(SPELLINGS) + "|[⁰¹²³⁴-⁹⁻]+|[₀-₉]")
# Words that a console must have to show each script.
SAMPLES = {"zh-Hans": "这个学习率说错", "zh-Hant": "這個學習率說錯值夠"}


class Console(NamedTuple):
    """What a console can show."""

    encoding: str = "utf-8"
    ascii: bool = False  # spell every symbol, whatever the encoding claims


def console_of(stream: object, ascii: bool = False) -> Console:
    """The console behind a stream."""
    return Console(getattr(stream, "encoding", None) or "utf-8", ascii)


def can_show(text: str, encoding: str) -> bool:
    """Whether an encoding has every character of a text."""
    return text.encode(encoding, "replace").decode(encoding) == text


def language_for(console: Console) -> str:
    """The current language if the console can show it, and otherwise English."""
    language = current_language()
    return language if can_show(SAMPLES.get(language, ""), console.encoding) else "en"


def spell(text: str, console: Console) -> str:
    """The text for a console.

    English is spelled all in ASCII if any symbol is lacking, since theta beside α would look odd.
    Chinese keeps the symbols that its console has.

    >>> spell("θ₁ := θ₁ − α·x² café 点", Console("ascii"))
    'theta1 := theta1 - alpha*x^2 cafe ?'
    """
    encoding = console.encoding
    lacks_symbols = not can_show("".join(SPELLINGS), encoding)
    spells_all = console.ascii or (lacks_symbols and language_for(console) == "en")

    def spelled(match: re.Match[str]) -> str:
        symbol = match[0]
        return spelling_of(symbol) if spells_all or not can_show(symbol, encoding) else symbol

    if spells_all or lacks_symbols:
        text = SYMBOL.sub(spelled, text)
    if can_show(text, encoding):
        return text
    return "".join(nearest_shown(character, encoding) for character in text)


def spelling_of(symbol: str) -> str:
    """A symbol in ASCII. A subscript is just its digit, and a superscript follows a ^."""
    if symbol in SPELLINGS:
        return SPELLINGS[symbol]
    digits = unicodedata.normalize("NFKC", symbol).replace("−", "-")
    return digits if "₀" <= symbol <= "₉" else f"^{digits}"


def nearest_shown(character: str, encoding: str) -> str:
    """The character; or else the same without its accent; or else a question mark."""
    for candidate in (character, unicodedata.normalize("NFKD", character)[0]):
        if can_show(candidate, encoding):
            return candidate
    return "?"
