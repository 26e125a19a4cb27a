"""The records that hold the verdicts, and the notes on errors that several of them share."""

from __future__ import annotations

import linecache
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from gdlite.checking.descents import Descent
from gdlite.checking.gradients import Observation
from gdlite.checking.program import MissingArgument, place_of
from gdlite.checking.watch import OutOfTime
from gdlite.common.language import Note, note
from gdlite.exam.slips import Slip
from gdlite.fitting.fit import Fit


class Example(NamedTuple):
    """Numbers on which code is wrong: what it gave, beside `multiple` times the right formula."""

    seen: Observation
    multiple: float
    number: int = 1  # of the update


class Finding(NamedTuple):
    """The verdict on a function, a class or a descent: "right", "wrong" or "unchecked"."""

    name: str
    kind: str  # "hypothesis", "cost", "gradient", "update", "descent" or "model"
    verdict: str
    cost: str | None = None  # the convention that it follows, where that can be seen
    slips: Sequence[Slip] = ()
    notes: Sequence[Note] = ()
    example: Example | None = None
    call: str = ""  # how gdlite called it, if it did
    error: BaseException | None = None
    blamed: str = ""  # a function that it calls, which makes the same slips
    descent: Descent | None = None
    fit: Fit | None = None  # that descent's run, as `fit` would report it

    def noting(self, *notes: Note, **changes: Any) -> Finding:
        """A copy with more notes, and with any other changes."""
        return self._replace(notes=[*self.notes, *notes], **changes)


def where(filename: str, line: int) -> Note:
    """A line of the script, of a notebook's cell, or of another file."""
    if filename.startswith("<cell "):
        return note("code cell {cell}, line {line}", cell=filename[6:-1], line=line)
    if not os.path.isfile(filename):  # the script, or a cell of a live notebook
        return note("line {line}", line=line)
    return note("line {line} of {file}", line=line, file=os.path.basename(filename))


def failing_line(error: BaseException) -> str:
    """The student's line that raised an error."""
    return linecache.getline(*place_of(error)).strip()


def error_note(error: BaseException) -> Note:
    """What stopped some code, and where."""
    place = where(*place_of(error))
    if isinstance(error, OutOfTime):
        return note("It ran out of time, and was stopped at {where}.", where=place)
    if isinstance(error, MissingArgument):
        return note("At {where}, it needs arguments: give them after --.", where=place)
    text = f"{type(error).__name__}: {error}"[:200].rstrip(".: ")
    return note("At {where}, it raises {error}.", where=place, error=text)


def stopped_by(finding: Finding, error: BaseException) -> Finding:
    """A finding on a call that raised an error: wrong, unless its body is not written yet."""
    if isinstance(error, NotImplementedError):
        unwritten = note("Its body is not written yet.")
        return finding.noting(unwritten, verdict="unchecked", cost=None, error=error)
    return finding.noting(error_note(error), verdict="wrong", error=error)
