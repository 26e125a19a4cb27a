"""What every result can do: print itself, show itself in a notebook, and save a report."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from typing import Any

from gdlite.common.files import Path
from gdlite.common.language import speaking
from gdlite.render.blocks import Document, named_figures
from gdlite.render.figure import Figure
from gdlite.render.pages import html
from gdlite.render.reports import save_report
from gdlite.render.spelling import console_of, language_for
from gdlite.render.text import text


class Result(ABC):
    """The result of a command."""

    exit_status = 0

    @abstractmethod
    def document(self) -> Document:
        """The words and tables."""

    @abstractmethod
    def as_json(self) -> dict[str, Any]:
        """What --json prints: plain values, which json.dumps accepts."""

    def report(self) -> Document:
        """The document, with its figures if it has any."""
        return self.document()

    @property
    def figures(self) -> dict[str, Figure]:
        """The figures by name."""
        return dict(named_figures(self.report()))

    def save(self, path: Path) -> None:
        """Write a report: .html, or .md with its figures beside it."""
        save_report(self.report(), path)

    def __repr__(self) -> str:
        """The document as text that the console can show."""
        console = console_of(sys.stdout)
        with speaking(language_for(console)):
            return text(self.document(), console)

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return html(self.report())
