"""Writing to a console of any encoding."""

from __future__ import annotations

import json
import sys
import time
from typing import Any, TextIO

from gdlite.common.language import _, speaking
from gdlite.render.blocks import Document
from gdlite.render.spelling import can_show, console_of, language_for, spell
from gdlite.render.text import text
from gdlite.render.widths import padded, width

PATIENCE = 1.0  # seconds before a long job shows its progress
REFRESH = 0.2  # seconds between two showings of it


class Terminal:
    """Standard output and standard error."""

    def __init__(self, ascii: bool) -> None:
        """With `ascii`, every symbol is spelled out."""
        self.ascii = ascii
        self.progress_due = time.monotonic() + PATIENCE
        self.progress_width = 0

    def language(self) -> str:
        """The current language if the console can show it, and otherwise English."""
        return language_for(console_of(sys.stdout))

    def say(self, words: str, stream: TextIO | None = None, end: str = "\n") -> None:
        """Print words as they are, but for their spelling."""
        stream = stream or sys.stdout
        print(spell(words, console_of(stream, self.ascii)), file=stream, end=end, flush=True)

    def show(self, document: Document) -> None:
        """Print a document."""
        self.say(text(document, console_of(sys.stdout, self.ascii)))

    def show_after_gap(self, document: Document) -> None:
        """Print a blank line, and a document."""
        self.say("")
        self.show(document)

    def show_json(self, value: Any) -> None:
        """Print JSON, with escapes for anything but ASCII unless the console has it all."""
        escapes = self.ascii or not can_show("ⱼ学學", console_of(sys.stdout).encoding)
        print(json.dumps(value, ensure_ascii=escapes, allow_nan=False), flush=True)

    def show_progress(self, stage: str, done: int, total: int | None) -> None:
        """Keep one line up to date on a terminal's standard error, once a job has taken a while."""
        if time.monotonic() < self.progress_due or not sys.stderr.isatty():
            return
        with speaking(self.language()):
            if stage == "rows":
                words = _(
                    "reading row {done:,} of {total:,} (Ctrl-C stops)", done=done, total=total
                )
            elif total is None:
                words = _("update {done:,} (Ctrl-C stops)", done=done)
            else:
                words = _("update {done:,} of {total:,} (Ctrl-C stops)", done=done, total=total)
        self.progress_width = max(self.progress_width, width(words))
        self.progress_due = time.monotonic() + REFRESH
        self.say("\r" + padded(words, self.progress_width, on_left=False), sys.stderr, end="")

    def clear_progress(self) -> None:
        """Wipe that line, if it was shown."""
        if self.progress_width:
            self.say("\r" + " " * self.progress_width + "\r", sys.stderr, end="")
            self.progress_width = 0
