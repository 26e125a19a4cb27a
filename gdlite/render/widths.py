"""The width of text in columns, where a Chinese character takes two; and wrapping by it."""

from __future__ import annotations

import re
import unicodedata

WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60"
OPENING = "（“‘「『《"
CLOSING = "，。、；：？！）”’」』》"
# A line may break at a space or beside a Chinese character, but not just inside its punctuation.
UNBREAKABLE = re.compile(rf" *[{OPENING}]*(?:[^ {WIDE}{OPENING}{CLOSING}]+|[^ ])[{CLOSING}]*")
# Nor does it break in (1, 2), in α = 0.1 or in --rate 0.1, whose spaces are glued meanwhile.
KEPT_TOGETHER = re.compile(r"[(\[][^()\[\]]{1,12}[)\]]| = |--[a-z]+ [\d.,]+")
GLUE = "\0"


def width(text: str) -> int:
    """Columns on a terminal.

    >>> width("θ 学习率")
    8
    """
    columns = 0
    for character in text:
        if unicodedata.east_asian_width(character) in "WF":
            columns += 2
        elif not unicodedata.combining(character):
            columns += 1
    return columns


def wrapped(text: str, columns: int) -> list[str]:
    """The text in lines of at most this many columns, as far as its words allow.

    >>> wrapped("one two three", 8), wrapped("学习率太大，发散。", 10)
    (['one two', 'three'], ['学习率太', '大，发散。'])
    """
    lines = [""]
    text = KEPT_TOGETHER.sub(lambda match: match[0].replace(" ", GLUE), text.replace("\n", " "))
    for piece in UNBREAKABLE.findall(text):
        if lines[-1] and width(lines[-1] + piece) > columns:
            lines.append(piece.lstrip())
        else:
            lines[-1] += piece
    return [line.replace(GLUE, " ") for line in lines]


def clipped(text: str, columns: int) -> str:
    """The text, cut short with … if it is wider than this many columns."""
    if width(text) <= columns:
        return text
    text = text[:columns]
    while width(text) >= columns:
        text = text[:-1]
    return text + "…"


def padded(text: str, columns: int, on_left: bool) -> str:
    """The text, with spaces on one side to fill this many columns."""
    spaces = " " * (columns - width(text))
    return spaces + text if on_left else text + spaces
