"""The commands and their options. The library checks the values."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from gdlite import __version__
from gdlite.cli.console import say
from gdlite.exam.topics import TOPICS

OPTIONS = {  # name: (the kind of value it takes, help)
    "file": ("FILE", "a table as text, such as CSV; - reads standard input"),
    "--points": ("ROWS", 'a table typed in place, as in "1,2 2,3 3,5"'),
    "--example": ("", "the built-in, invented table of advertising cost and clicks"),
    "--target": ("C", "the column to predict, by name or number (default: the last)"),
    "--features": ("C,C", "the columns to predict it from (default: all the others)"),
    "--encoding": ("NAME", "the file's encoding, such as gbk (default: utf-8)"),
    "--degree": ("N", "use each feature's powers 1…N (default: 1)"),
    "--no-intercept": ("", "leave out θ₀"),
    "--method": ("M", "batch (the default), stochastic, minibatch or normal"),
    "--cost": (
        "NAME",
        "Σ (h − y)² times 1/2m for J (the default), ½ for E, 1/m for MSE, 1 for SSE",
    ),
    "--rate": ("R", "the learning rate, as in 0.1 or 1/4"),
    "--decay": ("D", "in epoch e, from 0, the rate is R/(1 + D·e)"),
    "--start": ("A,B", "where to start (default: zeros)"),
    "--steps": ("N", "how many updates to make"),
    "--epochs": ("N", "how many passes over the table to make"),
    "--batch-size": ("N", "the rows in a mini-batch (default: 10)"),
    "--order": ("O", "listed (trace's default), shuffle (fit's), random, or rows, as in 3,1,2"),
    "--seed": ("N", "the same seed gives the same random choices"),
    "--scale": ("S", "none, standard, minmax or whiten"),
    "--predict": ("X", "predict at X, or at 1650,3 for two features; may be repeated"),
    "--exact": ("", "with --method normal, solve in fractions"),
    "--answer": ("A,B", "check your result: give it once, or once for each update"),
    "formula": ("FORMULA", 'as on paper: "(x-1)^2", "x² + 3xy" or "exp(x) - 2x"'),
    "--topic": ("T", f"one of {', '.join(TOPICS)} (default: a mix)"),
    "--count": ("N", "how many problems (default: 5)"),
    "--report": ("FILE", "write a report, with figures, as .html or .md"),
    "--json": ("", "print one JSON object and nothing else"),
    "archive": ("FILE.pyz", "the file to write"),
}
SHARED = list(OPTIONS)[: list(OPTIONS).index("--exact")]
OUTPUT = ["--report", "--json"]
COMMANDS = {  # name: (purpose, options, example)
    "fit": (
        "Fit a line or a curve to a table. With no --rate, it chooses a recipe that works.",
        [*SHARED, "--exact", *OUTPUT],
        "--example --degree 2 --predict 200",
    ),
    "trace": (
        "Show the working of a descent in exact fractions, and check your answer.",
        [*SHARED, "--answer", *OUTPUT],
        '--points "1,1 2,2 3,3" --rate 0.1 --answer 0.2,0.47',
    ),
    "minimize": (
        "Show the working of descent on a formula, and check your answer.",
        ["formula", "--start", "--rate", "--steps", "--answer", *OUTPUT],
        '"(x-1)^2" --start 3 --rate 0.1 --steps 4',
    ),
    "compare": (
        "Fit once for each value in a list given to --degree, --rate or --method.",
        [*SHARED, *OUTPUT],
        "--example --degree 1,2,9",
    ),
    "practice": (
        "Answer fresh exam problems or, with --report, write a worksheet with its key.",
        ["--topic", "--count", "--seed", *OUTPUT],
        "--topic batch --count 3",
    ),
    "formulas": ("Show each formula beside the code that computes it.", ["--json"], ""),
    "bundle": (
        "Write gdlite as one file that any Python 3.9+ runs.",
        ["archive", "--json"],
        "gdlite.pyz",
    ),
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}; see {self.prog} --help")

    def print_help(self, file: Any = None) -> None:
        say(self.format_help(), end="")


def read_options(arguments: Sequence[str] | None) -> dict[str, Any]:
    """The command, and only those options that were typed."""
    layout = argparse.RawDescriptionHelpFormatter
    parser = Parser(
        prog="gdlite",
        description="Linear regression and gradient descent, formula by formula.",
        epilog="example:\n  gdlite fit --example --predict 200",
        formatter_class=layout,
    )
    parser.add_argument("--version", action="version", version=f"gdlite {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (purpose, options, example) in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=purpose,
            description=purpose,
            epilog=f"example:\n  gdlite {name} {example}".rstrip(),
            formatter_class=layout,
        )
        for option in options:
            kind, words = OPTIONS[option]
            how: dict[str, Any] = {"metavar": kind, "type": _value} if kind else {}
            if option in ("--predict", "--answer") or not kind:
                how["action"] = "append" if kind else "store_true"
            elif option == "file":
                how["nargs"] = "?"
            command.add_argument(option, help=words, default=None, **how)
    # A leading space keeps argparse from taking -5,-2 or -x^2 for an option.
    typed = sys.argv[1:] if arguments is None else arguments
    found = parser.parse_args([re.sub("^-(?!-|h?$)", " -", word) for word in typed] or ["--help"])
    if found.command is None:
        parser.error("name a command")
    return {name: value for name, value in vars(found).items() if value is not None}


def _value(word: str) -> str:
    return word[1:] if word.startswith(" -") else word
