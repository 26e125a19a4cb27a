"""What every result can do: print itself, show itself in a notebook, and save a report."""

from __future__ import annotations

import os
import sys
from abc import ABC, abstractmethod
from typing import Any

from gdlite.render import files, pages
from gdlite.render.blocks import Document, Gallery
from gdlite.render.figure import Figure
from gdlite.render.spelling import encoding_of
from gdlite.render.text import text

FORMATS = {".html": pages.html_page, ".htm": pages.html_page, ".md": pages.markdown}


def report_format(path: str | os.PathLike[str]) -> str:
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in FORMATS:
        raise ValueError(f"a report's name must end in .html or .md, unlike {os.fspath(path)!r}")
    return suffix


class Result(ABC):
    @abstractmethod
    def document(self) -> Document:
        """The words and tables."""

    @abstractmethod
    def as_json(self) -> dict[str, Any]:
        """What --json prints."""

    def gallery(self) -> Document:
        """The figures, which follow the document in a report."""
        return []

    @property
    def figures(self) -> dict[str, Figure]:
        """The figures by name."""
        galleries = [block for block in self.gallery() if isinstance(block, Gallery)]
        return {name: figure for block in galleries for name, figure in block.figures.items()}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a report: .html or .md."""
        page = FORMATS[report_format(path)](self.document() + self.gallery())
        files.write(path, page.encode("utf-8", "replace"))

    def __repr__(self) -> str:
        return text(self.document(), encoding_of(sys.stdout))

    def _repr_html_(self) -> str:
        return pages.html(self.document() + self.gallery())
