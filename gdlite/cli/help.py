"""What --help prints."""

from __future__ import annotations

from gdlite.cli.flags import COMMANDS, EVERYWHERE, VALUES
from gdlite.common.language import _
from gdlite.exam.problem_sets import ALL_TOPICS
from gdlite.render.blocks import Document, Heading, Lines, labelled


def purposes() -> dict[str, str]:
    """What each command is for."""
    return {
        "formulas": _("Learn the twelve formulas, each with the code that computes it."),
        "trace": _("Show the working of a descent in exact fractions, and check your answer."),
        "minimize": _("Show the working of descent on a formula, and check your answer."),
        "practice": _(
            "Answer fresh exam problems or, with --report, write a worksheet and its key."
        ),
        "check": _("Find the bug in your own Python program. This runs the whole file."),
        "fit": _(
            "Fit a line or a curve to a table. With no --rate, it chooses settings that work."
        ),
        "compare": _("Fit once for each value in a list given to --degree, --rate or --method."),
        "bundle": _("Write gdlite as one file, or the formulas for a calculator."),
    }


def operand_help(command: str) -> str:
    """What a command's one plain word is."""
    others = {
        "minimize": _('as on paper: "(x-1)^2", "x² + 3xy" or "max(0, 3-x)"'),
        "check": _("a .py or .ipynb file that you trust, or -; its arguments follow --"),
        "bundle": _("a name ending in .pyz for any Python 3.9+, or in .py for MicroPython"),
    }
    return others.get(command, _("a table as text, such as CSV; - reads standard input"))


def table_help() -> dict[str, str]:
    """The flags that say which table, and how to read it."""
    return {
        "points": _('a table typed in place, as in "1,2 2,3 3,5"'),
        "example": _("the built-in, invented table of advertising cost and clicks"),
        "target": _("the column to predict, by name or number (default: y, or else the last)"),
        "features": _("the columns to predict it from (default: all the others)"),
        "encoding": _("the file's encoding, such as gbk or big5 (default: utf-8)"),
        "header": _("the line that has the names, or 0 if none has"),
        "skip": _("leave out these lines and no other row; 0 keeps every row"),
        "decimal": _("the decimal mark, . or , (the other one groups thousands)"),
        "transpose": _("each variable is a row, as textbooks print them"),
    }


def descent_help(command: str) -> dict[str, str]:
    """The flags that describe a descent."""
    rate = _("the learning rate, as in 0.1 or 1/4")
    if command in ("trace", "minimize"):
        rate = _("the learning rate, as in 0.1 or 1/4; or exact, for a line search")
    return {
        "degree": _("use each feature's powers up to N (default: 1)"),
        "no-intercept": _("leave out θ₀"),
        "method": _("batch (the default), stochastic, minibatch or normal"),
        "cost": _("Σ (h − y)² times 1/(2m) for J, ½ for E, 1/m for MSE, or 1 for SSE"),
        "rate": rate,
        "decay": _("in epoch e, from 0, the rate is R/(1 + D·e)"),
        "start": _("where to start, as in 1,2 or w=2,b=1 (default: zeros)"),
        "steps": _("how many updates to make"),
        "epochs": _("how many passes over the table to make"),
        "batch-size": _("the rows in a mini-batch (default: 10)"),
        "order": _(
            "listed (trace's default), shuffle (fit's), random, or rows, as in 3,1,2 or {set}",
            set='"K={4, 1}"',
        ),
        "seed": _("the same seed gives the same random choices"),
        "scale": _("none, standard, sample, minmax, mean or whiten"),
        "predict": _("predict at X, or at 1650,3 for two features; may be repeated"),
        "exact": _("with --method normal, solve in fractions"),
    }


def other_help() -> dict[str, str]:
    """The flags for exams, practice, code and output."""
    return {
        "answer": _("check your result: give it once, or once for each update"),
        "ask": _("what --answer gives: theta (the default), cost, gradient or prediction"),
        "find": _("rate or start: work out the one that gets to --reach"),
        "reach": _("where the updates end, for --find"),
        "derive": _("begin with the chain rule for this model and cost"),
        "topic": _("any of {topics} (default: a mix)", topics=", ".join(ALL_TOPICS)),
        "count": _("how many problems (default: 5)"),
        "versions": _("this many sets, with the same topics and other numbers"),
        "key": _("write the worked key to this file, and not into the report"),
        "function": _("check only this function or class"),
        "blank": _("write formulas.py with a blank under each formula, for you to turn into code"),
        "report": _("write a report, with any figures, as .html or .md"),
        "json": _("print one JSON object and nothing else"),
        "lang": _("en, zh-Hans or zh-Hant (default: GDLITE_LANG, or else the system's)"),
        "ascii": _("spell Greek letters and other symbols in ASCII"),
        "help": _("show this help"),
        "version": _("show the version"),
    }


def flag_rows(flags: list[str], command: str) -> list[tuple[str, str]]:
    """Each flag with its meaning."""
    meanings = {**table_help(), **descent_help(command), **other_help()}
    return [(f"--{flag} {VALUES[flag]}".rstrip(), meanings[flag]) for flag in flags]


def help_document(name: str) -> Document:
    """The help for a command, or for gdlite as a whole if the name is empty."""
    if not name:
        return [
            _("Usage: gdlite COMMAND [options]"),
            _("Linear regression and gradient descent, formula by formula."),
            labelled(list(purposes().items())),
            labelled(flag_rows(["lang", "ascii", "help", "version"], name)),
            Heading(_("Example:")),
            Lines(["gdlite trace --help"]),
        ]
    command = COMMANDS[name]
    rows = flag_rows([*command.flags, *EVERYWHERE], name)
    if command.operand:
        rows.insert(0, (command.operand.strip("[]"), operand_help(name)))
    return [
        _("Usage: gdlite {command} [options]", command=f"{name} {command.operand}".rstrip()),
        purposes()[name],
        labelled(rows),
        Heading(_("Example:")),
        Lines([f"gdlite {name} {command.example}"]),
    ]
