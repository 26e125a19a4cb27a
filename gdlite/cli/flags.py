"""The commands and their flags, and reading a command line. The library checks the values."""

from __future__ import annotations

import getopt
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from gdlite.common.language import _

# What stands for the value of each flag in the help. A flag with "" takes no value.
# fmt: off
VALUES = {
    "points": "ROWS", "example": "", "target": "C", "features": "C,C", "encoding": "NAME",
    "header": "N", "decimal": "MARK", "transpose": "", "degree": "N", "no-intercept": "",
    "method": "M", "cost": "NAME", "rate": "R", "decay": "D", "start": "A,B", "steps": "N",
    "epochs": "N", "batch-size": "N", "order": "O", "seed": "N", "scale": "S", "predict": "X",
    "exact": "", "answer": "A,B", "ask": "WHAT", "find": "WHAT", "reach": "A,B", "derive": "",
    "topic": "T,T", "count": "N", "versions": "N", "key": "FILE", "function": "NAME",
    "blank": "FILE.py", "report": "FILE", "json": "", "lang": "NAME", "ascii": "", "help": "",
    "version": "", "skip": "N,N",
}
READING = ["target", "features", "encoding", "header", "skip", "decimal", "transpose"]
DESCENT = [
    "degree", "no-intercept", "method", "cost", "rate", "decay", "start", "steps", "epochs",
    "batch-size", "order", "seed", "scale", "predict",
]
# fmt: on
TABLE = ["points", "example", *READING]
EXAM = ["answer", "ask", "find", "reach"]
EVERYWHERE = ["json", "lang", "ascii", "help"]
REPEATABLE = ("predict", "answer")


class Command(NamedTuple):
    """What a command takes."""

    operand: str  # the name of its one word that is no flag, if it has one; [FILE] is optional
    flags: list[str]
    example: str


COMMANDS = {
    "formulas": Command("", ["blank", "report"], "--report lesson.html"),
    "trace": Command(
        "[FILE]",
        [*TABLE, *DESCENT, *EXAM, "derive", "report"],
        '--points "1,1 2,2 3,3" --rate 0.1 --answer 0.2,0.47',
    ),
    "minimize": Command(
        "FORMULA",
        ["start", "rate", "steps", *EXAM, "report"],
        '"(x-1)^2" --start 3 --rate 0.1 --steps 4',
    ),
    "practice": Command(
        "",
        ["topic", "cost", "count", "seed", "versions", "key", "report"],
        "--topic batch,gradient --count 4",
    ),
    "check": Command("FILE", ["function", "cost", "report"], "ex1.py"),
    "fit": Command(
        "[FILE]", [*TABLE, *DESCENT, "exact", "report"], "--example --degree 2 --predict 200"
    ),
    "compare": Command("[FILE]", [*TABLE, *DESCENT, "report"], "--example --degree 1,2,9"),
    "bundle": Command("FILE", [], "gdlite.pyz"),
}


class CommandLine(NamedTuple):
    """A command line, read."""

    command: str  # "" if none was named
    operand: str | None
    options: dict[str, Any]  # only those that were typed, by their keywords: batch_size


def typed_value(words: Sequence[str], flag: str) -> str | None:
    """What follows a flag, or its abbreviation, if that is among the words.

    --lang and --ascii are needed first, so that errors in the other words obey them.
    """
    own = words[: words.index("--")] if "--" in words else words
    for word, following in zip(own, [*own[1:], ""]):
        name, equals, value = word.partition("=")
        if len(name) > 2 and flag.startswith(name):
            return value if equals else following
    return None


def read_command_line(words: Sequence[str]) -> CommandLine:
    """The command, its operand and its options."""
    arguments = {}
    if "--" in words and "check" in words:  # the rest belongs to the program that is checked
        arguments = {"arguments": list(words[words.index("--") + 1 :])}
        words = words[: words.index("--")]
    # A leading space keeps getopt from taking a formula such as -x^2 for a flag.
    words = [re.sub("^-(?!-|h?$)", " -", word) for word in words]
    before, rest = split_flags(words, [*EVERYWHERE, "version"], "", getopt.getopt)
    if not rest:
        return CommandLine("", None, collect(before))
    name = rest[0]
    if name not in COMMANDS:
        raise ValueError(
            _(
                "there is no command {name!r}: choose from {names}",
                name=name,
                names=", ".join(COMMANDS),
            )
        )
    command = COMMANDS[name]
    after, operands = split_flags(rest[1:], [*command.flags, *EVERYWHERE], name, getopt.gnu_getopt)
    options = {**collect([*before, *after]), **arguments}
    operands = [unspaced(operand) for operand in operands]
    room = 1 if command.operand else 0
    if len(operands) > room:
        raise ValueError(
            _(
                "{word!r} is a word too many: put quotes around a value that has spaces, "
                "or see gdlite {command} --help",
                word=operands[room],
                command=name,
            )
        )
    if command.operand in ("FILE", "FORMULA") and not operands and "help" not in options:
        raise ValueError(
            _(
                "{operand} is missing, as in gdlite {command} {example}",
                operand=command.operand,
                command=name,
                example=command.example,
            )
        )
    return CommandLine(name, operands[0] if operands else None, options)


def split_flags(
    words: Sequence[str], flags: list[str], command: str, parse: Any
) -> tuple[list[tuple[str, str]], list[str]]:
    """The flags with their values, and the other words, by one of getopt's two functions."""
    try:
        return parse(list(words), "h", [f"{flag}=" if VALUES[flag] else flag for flag in flags])
    except getopt.GetoptError as error:
        places = {"flag": f"--{error.opt}", "help": f"gdlite {command} --help".replace("  ", " ")}
        if error.opt not in flags:
            raise ValueError(_("there is no option {flag}: see {help}", **places)) from None
        if VALUES[error.opt]:
            raise ValueError(_("{flag} needs a value: see {help}", **places)) from None
        raise ValueError(_("{flag} takes no value: see {help}", **places)) from None


def unspaced(word: str) -> str:
    """A word without the space that was put before its minus."""
    return word[1:] if word.startswith(" -") else word


def collect(pairs: list[tuple[str, str]]) -> dict[str, Any]:
    """The options by keyword. A flag that is repeated with another value is refused."""
    options: dict[str, Any] = {}
    for flag, typed in pairs:
        name = "help" if flag == "-h" else flag.removeprefix("--")
        keyword = name.replace("-", "_")
        value = unspaced(typed) if VALUES[name] else True
        if name in REPEATABLE:
            options.setdefault(keyword, []).append(value)
        elif options.setdefault(keyword, value) != value:
            raise ValueError(
                _(
                    "{flag} is given twice, as {first} and as {second}: keep one",
                    flag=flag,
                    first=options[keyword],
                    second=value,
                )
            )
    return options
