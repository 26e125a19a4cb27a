"""What each command does, and the exit status that it ends with."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Sequence
from typing import IO, Any

import gdlite
from gdlite.cli.flags import READING, CommandLine, read_command_line, typed_value
from gdlite.cli.help import help_document
from gdlite.cli.quiz import quiz
from gdlite.cli.terminal import Terminal
from gdlite.common import files
from gdlite.common.language import _, current_language, note, speaking
from gdlite.common.typed import exact, listed
from gdlite.library import copies
from gdlite.library.practice import Practice
from gdlite.library.result import Result
from gdlite.render.blocks import Document
from gdlite.render.reports import report_suffix, save_report
from gdlite.tables.inline import parse_points

BAD_INPUT = 2
INTERRUPTED = 130
OUTPUT_OPTIONS = ("json", "lang", "ascii", "report", "key")


def main(arguments: Sequence[str] | None = None) -> int:
    """0 for done, 1 for a failed descent or a wrong answer, and 2 for bad input."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    terminal = Terminal(ascii=typed_value(words, "--ascii") is not None)
    try:
        with speaking(typed_value(words, "--lang") or current_language()):
            language = current_language()
            with speaking(terminal.language()):
                return run_safely(words, terminal, language)
    except ValueError as error:  # a language that gdlite does not speak
        terminal.say(f"gdlite: {error}", sys.stderr)
        return BAD_INPUT


def run_safely(words: list[str], terminal: Terminal, language: str) -> int:
    """Run a command line, and turn whatever stops it into one line on standard error."""
    status = BAD_INPUT
    try:
        return run(read_command_line(words), terminal, language)
    except ValueError as error:
        message = str(error)
    except OverflowError:
        message = _("the numbers overflow: change the units or the start")
    except MemoryError:
        message = _("there is not enough memory: use fewer rows or terms")
    except KeyboardInterrupt:
        message = _("interrupted")
        status = INTERRUPTED
    except OSError as error:  # standard output is closed or full
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL
            return 0
        message = files.reason_for(error)
    terminal.clear_progress()
    terminal.say(f"gdlite: {message}", sys.stderr)
    return status


def run(line: CommandLine, terminal: Terminal, language: str) -> int:
    """Run a command. Files and JSON are in `language`, even if the console must have English."""
    if "version" in line.options:
        terminal.say(f"gdlite {gdlite.__version__}")
        return 0
    if "help" in line.options or not line.command:
        terminal.show(help_document(line.command))
        return 0
    output = {name: line.options.pop(name) for name in OUTPUT_OPTIONS if name in line.options}
    check_outputs(line, output)
    result = result_of(line, terminal)
    terminal.clear_progress()
    is_for_later = "json" in output or "report" in output or "key" in output
    if isinstance(result, Practice) and not is_for_later and not result.has_versions:
        return quiz(result, terminal)

    with speaking(language):
        written = save(result, output.get("report"), output.get("key"))
        if "json" in output:
            terminal.show_json(result.as_json())
            return result.exit_status
    document = on_screen(line.command, result, output)
    if written:
        document.append(_("Wrote {names}", names=", ".join(written)))
    terminal.show(document)
    return result.exit_status


def check_outputs(line: CommandLine, output: dict[str, Any]) -> None:
    """Refuse, before any work, a report that has no format or would overwrite something needed."""
    if "blank" in line.options and "report" in output:
        raise ValueError(_("give --blank or --report, not both"))
    paths = [output[name] for name in ("report", "key") if name in output]
    source = 0 if line.operand == "-" else line.operand  # 0 is standard input
    for path in paths:
        report_suffix(path)
        if source is not None and files.is_same_file(source, path):
            raise ValueError(
                _("the report would overwrite its own input, {path}: rename it", path=path)
            )


def save(result: Result, report: str | None, key: str | None) -> list[str]:
    """Write the files that were asked for, and return their names."""
    if isinstance(result, Practice) and key and report:
        result.save(report, key)
        return [report, key]
    if isinstance(result, Practice) and key:
        return save_report(result.key(), key)
    if report:
        return save_report(result.report(), report)
    return []


def on_screen(command: str, result: Result, output: dict[str, Any]) -> Document:
    """What is printed: the result, unless it is a long one that has just gone into a file."""
    if command in ("practice", "formulas") and "report" in output:
        return []
    if isinstance(result, Practice) and "key" in output:
        return result.questions()
    return result.document()


def result_of(line: CommandLine, terminal: Terminal) -> Result:
    """Call the library."""
    options = line.options
    operand = line.operand or ""
    if line.command == "formulas":
        return copies.blank(options["blank"]) if "blank" in options else gdlite.lesson()
    if line.command == "bundle":
        return copies.bundle(operand)
    if line.command == "practice":
        return gdlite.practice(**options)
    if line.command == "minimize":
        return gdlite.minimize(operand, **options)
    if line.command == "check":
        return gdlite.check(source_of(operand), **options)
    return table_result(line, terminal)


def source_of(name: str) -> str | IO[bytes]:
    """A file's name, or standard input for -."""
    if name == "-" and sys.stdin is None:
        raise ValueError(_("standard input is closed: name a file in place of -"))
    return sys.stdin.buffer if name == "-" else name


def table_result(line: CommandLine, terminal: Terminal) -> Result:
    """Call fit, trace or compare."""
    options = dict(line.options)
    table = take_table(line.operand, options)
    options["intercept"] = not options.pop("no_intercept", False)
    if "predict" in options:
        points = [listed(point) for point in options["predict"]]
        options["predict"] = [[exact(value, "--predict") for value in point] for point in points]
    if line.command == "trace":
        return gdlite.trace(table, **options)
    if line.command == "compare":
        return gdlite.compare(table, progress=terminal.show_progress, **options)
    try:
        return gdlite.fit(table, progress=terminal.show_progress, **options)
    except gdlite.DescentError as error:
        return error.model


def take_table(file: str | None, options: dict[str, Any]) -> gdlite.Table:
    """The table that the options name. This removes those options."""
    points = options.pop("points", None)
    example = options.pop("example", None)
    reading = {name: options.pop(name) for name in READING if name in options}
    if [file, points, example].count(None) != 2:
        raise ValueError(
            _('name one table: a FILE, - for standard input, --points "1,2 2,3" or --example')
        )
    if file is not None:
        return gdlite.read_table(source_of(file), **reading)
    target = reading.pop("target", None)
    features = reading.pop("features", None)
    if example:
        table = gdlite.example(target=target, features=features)
    else:
        table = parse_points(points, target, features)
    for name in reading:
        table.remarks.append(note("{flag} has no effect, as no file is read.", flag=f"--{name}"))
    return table
