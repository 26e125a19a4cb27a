"""Text for a console: its width in columns, and ASCII spellings where symbols cannot be shown."""

from __future__ import annotations

import re
import unicodedata

SPELLINGS = {
    **dict(zip("θαβηλμσπ", ["theta", "alpha", "beta", "eta", "lambda", "mu", "sigma", "pi"])),
    **dict(zip("·×−–≈′∂•│─└", "**--~'do|-+")),
    **{"Σ": "sum", "…": "...", "½": "1/2", "ⱼ": "_j", "ᵀ": "^T ", "∈": "in", "√": "sqrt"},
    **{"⁽ⁱ⁾": "(i)", "⁽ᵏ⁾": "(k)", "₁x": "1*x", "₀x": "0*x", "₂x": "2*x"},
}
SYMBOL = re.compile("|".join(SPELLINGS) + "|[⁰¹²³⁴-⁹⁻]+|[₀-₉]")


def encoding_of(stream: object) -> str:
    return getattr(stream, "encoding", None) or "utf-8"


def can_show(text: str, encoding: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding) == text


def spell(text: str, encoding: str) -> str:
    """The text for a console. If that lacks any of the symbols, all are spelled out.

    >>> spell("θ₁ := θ₁ − α·x² café 点", "ascii")
    'theta1 := theta1 - alpha*x^2 cafe ?'
    """
    if not can_show("".join(SPELLINGS), encoding):
        text = SYMBOL.sub(lambda match: _spelling(match[0]), text)
    if can_show(text, encoding):
        return text
    bare = (c if can_show(c, encoding) else unicodedata.normalize("NFKD", c)[0] for c in text)
    return "".join(bare).encode(encoding, "replace").decode(encoding)


def _spelling(symbol: str) -> str:
    digits = unicodedata.normalize("NFKC", symbol).replace("−", "-")
    return SPELLINGS.get(symbol) or (digits if "₀" <= symbol <= "₉" else f"^{digits}")


def width(text: str) -> int:
    """Columns on a terminal, where a Chinese character takes two."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def clipped(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    return next(text[:end] for end in range(columns, -1, -1) if width(text[:end]) < columns) + "…"
