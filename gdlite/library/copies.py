"""Copies of gdlite's own source: a bundle, a file for a calculator, and a blank to fill in."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from typing import Any

from gdlite.common import files, source
from gdlite.common.language import _
from gdlite.library.result import Result
from gdlite.render.blocks import Document, Lines

SHEBANG = b"#!/usr/bin/env python3\n"
PACKED_SUFFIXES = (".py", ".mo", ".json", ".typed")


class Written(Result):
    """A file that was written: a "bundle", a "calculator" file or a "blank"."""

    def __init__(self, kind: str, path: str, content: bytes) -> None:
        """Write it."""
        files.write(path, content, executable=kind == "bundle")
        self.kind = kind
        self.path = path
        self.size = len(content)

    def document(self) -> Document:
        """What it is, and what to do with it."""
        places = {"path": self.path, "size": f"{self.size / 1000:.1f}"}
        if self.kind == "bundle":
            sentence = _("Wrote {path} ({size} kB). Copy it anywhere, then:", **places)
            return [sentence, Lines([f"python {self.path} fit --example"])]
        if self.kind == "blank":
            sentence = _(
                "Wrote {path}. Each formula stands above a blank. Turn it into code, then:",
                **places,
            )
            return [sentence, Lines([f"gdlite check {self.path}"])]
        module = os.path.splitext(os.path.basename(self.path))[0]
        sentence = _("Wrote {path} ({size} kB). Copy it to your calculator, then:", **places)
        example = "line_step(0, 0, [1, 2, 3], [1, 2, 3], 0.1)"
        return [sentence, Lines([f"from {module} import *", example])]

    def as_json(self) -> dict[str, Any]:
        """What --json prints."""
        return {"file": self.path, "bytes": self.size}


def bundle(path: str) -> Written:
    """Write all of gdlite as a .pyz, or formulas.py for a calculator as a .py."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix == ".pyz":
        return Written("bundle", path, archive())
    if suffix != ".py":
        raise ValueError(
            _(
                "a bundle's name must end in .pyz, or in .py for a calculator, unlike {name!r}",
                name=path,
            )
        )
    check_is_new(path)
    return Written("calculator", path, source.calculator_source().encode("ascii"))


def blank(path: str) -> Written:
    """Write formulas.py with a blank under each formula, for the student to turn into code."""
    if not path.lower().endswith(".py"):
        raise ValueError(_("--blank needs a name that ends in .py, unlike {name!r}", name=path))
    check_is_new(path)
    heading = _("Replace each raise NotImplementedError with your own code, then run gdlite check.")
    return Written("blank", path, source.blank_source(heading, hints()).encode("utf-8"))


def hints() -> dict[str, str]:
    """What each function of the blank is to do, in the student's language."""
    return {
        "dot": _("Multiply a and b place by place, and add up."),
        "h": _("The prediction for one row x."),
        "powers": _("The list 1, x, x², … up to the degree."),
        "errors": _("A list with the prediction less y, for each row."),
        "J": _("Half the mean of the squared errors."),
        "E": _("Half the sum of the squared errors."),
        "descend": _("Step against gradient(theta) for ever, and yield each new theta."),
        "step": _("A new list, in which each θⱼ has moved against its slope."),
        "gradient_E": _("A list with the slope of E along each θⱼ."),
        "gradient_J": _("A list with the slope of J along each θⱼ."),
        "batch_descent": _("Update on all the rows for ever, and yield each new theta."),
        "stochastic_descent": _("Update on each row k in picks, and yield each new theta."),
        "minibatch_descent": _("Update on each set K in batches, and yield each new theta."),
        "line_step": _("One update of a line, as the list [new θ₀, new θ₁]."),
    }


def check_is_new(path: str) -> None:
    """Refuse to write over a Python file, which may be the student's own work."""
    if os.path.lexists(path):
        raise ValueError(
            _("{path} exists, and gdlite never overwrites code: choose another name", path=path)
        )


def archive() -> bytes:
    """The package as a zip file that Python runs."""
    import zipfile  # here, since these two are slow to import
    from importlib.resources import files as package_files

    contents = dict(walk(package_files("gdlite"), "gdlite"))
    contents["__main__.py"] = contents["gdlite/__main__.py"]
    packed = io.BytesIO(SHEBANG)
    packed.seek(len(SHEBANG))
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name in sorted(contents):
            zipped.writestr(name, contents[name])
    return packed.getvalue()


def walk(folder: Any, path: str) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file to pack, in a folder or in a bundle."""
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from walk(entry, f"{path}/{entry.name}")
        elif entry.name.endswith(PACKED_SUFFIXES):
            yield f"{path}/{entry.name}", entry.read_bytes()
