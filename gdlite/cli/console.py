"""Writing to a console of any encoding."""

from __future__ import annotations

import json
import sys
import time
from typing import Any, TextIO

from gdlite.render.blocks import Document
from gdlite.render.spelling import can_show, encoding_of, spell
from gdlite.render.text import text


def say(words: str, stream: TextIO | None = None, end: str = "\n") -> None:
    stream = stream or sys.stdout
    print(spell(words, encoding_of(stream)), file=stream, end=end, flush=True)


def show(document: Document, end: str = "\n") -> None:
    say(text(document, encoding_of(sys.stdout)), end=end)


def show_json(value: Any) -> None:
    escape = not can_show("ⱼ", encoding_of(sys.stdout))
    print(json.dumps(value, ensure_ascii=escape, allow_nan=False, default=float), flush=True)


class Progress:
    """One line on a terminal's standard error, once a run has taken a second."""

    def __init__(self) -> None:
        self.due, self.width = time.monotonic() + 1, 0

    def __call__(self, words: str) -> None:
        if time.monotonic() > self.due and sys.stderr.isatty():
            line = f"{words} (Ctrl-C stops)".ljust(self.width)
            self.due, self.width = time.monotonic() + 0.2, len(line)
            say(f"\r{line}", sys.stderr, end="")

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self.width:
            say(f"\r{' ' * self.width}\r", sys.stderr, end="")
