"""Saving a document as a report."""

from __future__ import annotations

import os

from gdlite.common import files
from gdlite.common.language import _
from gdlite.render.blocks import Document, named_figures
from gdlite.render.markdown import figure_file, markdown
from gdlite.render.pages import html_page


def report_suffix(path: files.Path) -> str:
    """The end of a report's name, which decides its format."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in (".html", ".htm", ".md"):
        raise ValueError(
            _("a report's name must end in .html or .md, unlike {name!r}", name=os.fspath(path))
        )
    return suffix


def save_report(document: Document, path: files.Path) -> list[str]:
    """Write a report, and return the names of all the files written."""
    written = [os.fspath(path)]
    if report_suffix(path) != ".md":
        files.write(path, html_page(document).encode("utf-8", "replace"))
        return written
    stem = os.path.splitext(path)[0]
    files.write(path, markdown(document, os.path.basename(stem)).encode("utf-8", "replace"))
    for name, figure in named_figures(document):
        written.append(figure_file(stem, name))
        figure.save(written[-1])
    return written
