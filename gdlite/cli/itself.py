"""The two commands that read gdlite's own source, from a folder or from a bundle."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import Any

from gdlite.render import files
from gdlite.render.blocks import Document, Heading, Lines
from gdlite.render.result import Result

LAUNCHER = "import sys\nfrom gdlite.cli import main\nsys.exit(main())\n"


def _sources() -> dict[str, bytes]:
    from importlib.resources import files  # here, since it is slow to import

    def walk(folder: Any, path: str) -> Iterator[tuple[str, bytes]]:
        for entry in folder.iterdir():
            if entry.is_dir():
                yield from walk(entry, f"{path}/{entry.name}")
            elif entry.name.endswith(".py"):
                yield f"{path}/{entry.name}", entry.read_bytes()

    return dict(sorted(walk(files("gdlite"), "gdlite")))


def _lean(source: bytes) -> bytes:
    """The same code without the docstrings that have no example, which keeps a bundle small."""
    import ast  # here, as above

    lines = source.splitlines(keepends=True)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef)) and node.body[1:]:
            first = node.body[0]
            if ">>>" not in (ast.get_docstring(node) or ">>>"):
                for i in range(first.lineno - 1, first.end_lineno or 0):
                    lines[i] = b""
    return b"".join(lines)


class Formulas(Result):
    """Each numbered formula in formulas.py, with the body of its function."""

    def __init__(self) -> None:
        source = _sources()["gdlite/formulas.py"].decode().replace("\r\n", "\n") + "\n"
        self.entries = [
            {
                "number": int(number),
                "formula": formula,
                "function": match[1],
                "line": source.count("\n", 0, match.start(3)) + 1,
                "code": [line[4:] for line in match[3].splitlines()],
            }
            for match in re.finditer(r'(?s)\ndef (\w+).*?"""(.*?)"""\n(.*?)\n\n', source)
            for number, formula in re.findall(r"(?m)^ *\((\d+)\) +(.+)", match[2])
        ]
        self.entries.sort(key=lambda entry: int(entry["number"]))

    def as_json(self) -> dict[str, Any]:
        return {"formulas": self.entries}

    def document(self) -> Document:
        document: Document = [Heading("The formulas, and the lines of formulas.py that run", 1)]
        for entry in self.entries:
            code = [f"{n:5} │ {line}" for n, line in enumerate(entry["code"], entry["line"])]
            document.append(
                Lines(
                    [f"({entry['number']}) {entry['formula']}", f"    {entry['function']}", *code]
                )
            )
        return document


class Bundle(Result):
    """The package, written as one file that Python runs."""

    def __init__(self, archive: str) -> None:
        import zipapp  # here, since these are slow to import
        import zipfile

        if not archive.lower().endswith(".pyz"):
            raise ValueError(f"a bundle's name must end in .pyz, unlike {archive!r}")
        zipped, runnable = io.BytesIO(), io.BytesIO()
        with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as bundle:
            for name, content in {"__main__.py": LAUNCHER.encode(), **_sources()}.items():
                bundle.writestr(name, content if name.endswith("/formulas.py") else _lean(content))
        zipped.seek(0)
        zipapp.create_archive(zipped, runnable, interpreter="/usr/bin/env python3")
        files.write(archive, runnable.getvalue())
        self.archive, self.size = archive, runnable.tell()

    def as_json(self) -> dict[str, Any]:
        return {"file": self.archive, "bytes": self.size}

    def document(self) -> Document:
        run = f"python {self.archive} fit --example"
        return [
            f"Wrote {self.archive} ({self.size // 1000} kB). Copy it anywhere, then:",
            Lines([run]),
        ]
