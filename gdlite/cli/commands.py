"""What each command does, and the exit status that it ends with."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gdlite import DescentError, Table, compare, example, fit, minimize, practice, read_table, trace
from gdlite.cli import console, itself
from gdlite.cli.options import read_options
from gdlite.cli.quiz import quiz
from gdlite.numerals import exact, listed
from gdlite.render.result import Result, report_format
from gdlite.table import parse_points


def main(arguments: Sequence[str] | None = None) -> int:
    """0 for done, 1 for a failed descent or a wrong answer, and 2 for bad input."""
    try:
        return _run(read_options(arguments))
    except ValueError as error:
        console.say(f"gdlite: {error}", sys.stderr)
    except OverflowError:
        console.say("gdlite: the numbers overflow: change the units or the start", sys.stderr)
    except MemoryError:
        console.say("gdlite: there is not enough memory: use fewer rows or terms", sys.stderr)
    except KeyboardInterrupt:
        console.say("\ngdlite: interrupted", sys.stderr)
        return 130
    except OSError as error:  # standard output is closed or full
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL
            return 0
        console.say(f"gdlite: {error.strerror}", sys.stderr)
    return 2


def _run(options: dict[str, Any]) -> int:
    command, as_json = options.pop("command"), options.pop("json", False)
    report = options.pop("report", None)
    if report is not None:
        report_format(report)
        _protect(options.get("file"), report)
    if command == "practice" and not (as_json or report):
        return quiz(practice(**options))
    result = _result(command, options)
    if report:
        result.save(report)
    if as_json:
        console.show_json(result.as_json())
    else:
        document = [] if command == "practice" else result.document()
        console.show(document + [f"Wrote {report}"] * bool(report))
    return int(bool(getattr(result, "failure", None)) or getattr(result, "correct", None) is False)


def _result(command: str, options: dict[str, Any]) -> Result:
    others: dict[str, Any] = {
        "minimize": minimize,
        "practice": practice,
        "formulas": itself.Formulas,
        "bundle": itself.Bundle,
    }
    if command in others:
        return others[command](**options)
    table = _table(options)
    options["intercept"] = not options.pop("no_intercept", False)
    if "predict" in options:
        points = [[exact(v, "--predict") for v in listed(point)] for point in options["predict"]]
        options["predict"] = points
    if command == "trace":
        return trace(table, **options)
    with console.Progress() as progress:
        try:
            return (fit if command == "fit" else compare)(table, progress=progress, **options)
        except DescentError as error:
            return error.model


def _table(options: dict[str, Any]) -> Table:
    """The table that the options name. This removes them."""
    sources = {name: options.pop(name) for name in ("file", "points", "example") if name in options}
    target, features = options.pop("target", None), options.pop("features", None)
    encoding = options.pop("encoding", "utf-8")
    if len(sources) != 1:
        raise ValueError(
            'name one table: a FILE, - for standard input, --points "1,2 2,3" or --example'
        )
    if "points" in sources:
        return parse_points(sources["points"], target, features)
    if "example" in sources:
        return example(target=target, features=features)
    path = sys.stdin.buffer if sources["file"] == "-" else sources["file"]
    return read_table(path, target=target, features=features, encoding=encoding)


def _protect(source: str | None, report: str) -> None:
    with suppress(OSError):
        if source and os.path.samestat(os.stat(0 if source == "-" else source), os.stat(report)):
            raise ValueError(f"the report would overwrite its own input, {report}: rename it")
