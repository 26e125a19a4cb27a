"""The values that some variables took from turn to turn of a loop, if they are taken for θ."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gdlite.checking.candidates import Turn, numbers_of
from gdlite.checking.variables import Snapshot
from gdlite.checking.watch import LoopRecord, Run
from gdlite.formulas import Vector

MAX_UPDATES = 30  # that are compared with the formulas
DOUBLE_PRECISION = 1e-9  # of the largest θⱼ
SINGLE_PRECISION = 2e-6  # the same, for 32-bit floats
MIN_STEP = 100  # tolerances: a smaller step shows nothing
HUGE = 1e100  # a θⱼ past this has diverged, and its squares would overflow


class Update(NamedTuple):
    """A turn that changed θ."""

    turn: Turn
    before: Vector
    after: Vector
    tolerance: float


class Path(NamedTuple):
    """The values that some variables took, if they are θ."""

    names: Sequence[str]
    runs: list[Run]  # of the loop, each going on from the last
    updates: list[Update]
    end: Vector | None
    turns: int


def theta_in(variables: Snapshot | None, names: Sequence[str], entry: Snapshot) -> Vector | None:
    """The numbers of these variables end to end, if each has as many as it had in `entry`."""
    theta: list[float] = []
    for name in names:
        if variables is None or name not in variables:
            return None
        numbers = numbers_of(variables[name], len(entry[name].numbers))
        if len(numbers) != len(entry[name].numbers):
            return None
        theta += numbers
    return theta


def chained_runs(runs: list[Run], names: Sequence[str]) -> list[Run]:
    """The first run, and each that goes on from the θ at which the one before it ended."""
    entry = runs[0].snapshots[0]
    for count, run in enumerate(runs[1:], 1):
        end = theta_in(runs[count - 1].end, names, entry)
        if repr(theta_in(run.snapshots[0], names, entry)) != repr(end):
            return runs[:count]
    return runs


def turns_of(runs: list[Run]) -> Iterator[Turn]:
    """The turns that were watched."""
    for run in runs:
        for number, variables in enumerate(run.snapshots[1:]):
            yield Turn(run, number, variables)


def updates_of(runs: list[Run], names: Sequence[str]) -> Iterator[Update]:
    """The watched turns that changed θ, for as long as θ is finite."""
    entry = runs[0].snapshots[0]
    for turn in turns_of(runs):
        before = theta_in(turn.run.snapshots[turn.number], names, entry)
        after = theta_in(turn.variables, names, entry)
        if before is None or after is None or not all(abs(value) < HUGE for value in after):
            return
        tolerance = precision(after) * max(map(abs, [*before, *after]))
        if math.dist(before, after) > MIN_STEP * tolerance:
            yield Update(turn, before, after, tolerance)


def path_of(record: LoopRecord, runs: list[Run], names: Sequence[str]) -> Path:
    """The path of these variables, from the first of the runs."""
    runs = chained_runs(runs, names)
    updates = list(islice(updates_of(runs, names), MAX_UPDATES))
    end = runs[-1].end
    turns = sum(run.turns for run in runs)
    if record.is_closed and len(runs) == len(record.runs):  # it went on, an epoch to an outer turn
        end = as_outer_ended(record.outer, runs[0].end or {})
        turns = runs[0].turns * record.outer.turns
    return Path(names, runs, updates, theta_in(end, names, runs[0].snapshots[0]), turns)


def as_outer_ended(outer: Run, inner_end: Snapshot) -> Snapshot:
    """An inner loop's variables at the very end: those of the outer loop that took their values."""
    final: Snapshot = {}
    outer_end = outer.end or {}
    for name, value in inner_end.items():
        for outer_name in [name, *outer_end]:
            if outer_name in outer_end and outer.snapshots[1].get(outer_name) == value:
                final.setdefault(name, outer_end[outer_name])
    return final


def precision(values: Vector) -> float:
    """The share of these numbers that rounding may have changed."""
    largest = max(map(abs, values))
    is_single = largest < 1e38 and struct.unpack("f", struct.pack("f", largest))[0] == largest
    is_round = largest == float(f"{largest:.6g}")
    return SINGLE_PRECISION if is_single and not is_round else DOUBLE_PRECISION
