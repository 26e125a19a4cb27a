"""Recognising the descents among a program's loops, by their numbers alone.

The right choice of θ, table and rows is the one for which θ′ = θ − η·gradient holds, turn after
turn. Failing that, it is one that follows a slip; and failing that, one that follows the formula
in part: in its first update, or in one θⱼ.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, Optional

from gdlite.checking import gradients
from gdlite.checking.candidates import (
    ONES,
    Design,
    Rows,
    Schedule,
    Tables,
    Turn,
    schedules,
    theta_choices,
)
from gdlite.checking.gradients import Batch, Match, Observation, Observations
from gdlite.checking.paths import MAX_UPDATES, MIN_STEP, Path, path_of, turns_of
from gdlite.checking.watch import MAX_RUNS, MIN_TURNS, LoopRecord, Run
from gdlite.exam.slips import Slip
from gdlite.formulas import Vector, dot, step

MAX_CANDIDATES = 4_000  # choices of θ, table and rows that are tried on one loop
CHANCE = 1e-4  # that a fair draw would leave some row out of all the watched updates


class Candidate(NamedTuple):
    """A choice of θ, table and rows. `first` is the place in θ of the number to put first."""

    path: Path
    design: Design
    first: int
    schedule: Schedule | None


class Descent(NamedTuple):
    """A recognised descent. θ has the intercept first, if there is one."""

    record: LoopRecord
    runs: list[Run]  # of its loop, each going on from the last
    names: Sequence[str]  # of the variables that hold θ
    design: Design
    table: Batch
    seen: Observations  # its first updates
    end: Vector | None  # None if it was cut short
    turns: int  # of its loop, in all
    match: Match = Match(math.nan)
    departure: int | None = None  # if no slip explains it: the first update that is not right

    @property
    def method(self) -> str:
        """batch, stochastic or minibatch."""
        size = self.seen[0].batch.size
        if size == self.table.size:
            return "batch"
        return "stochastic" if size == 1 else "minibatch"

    @property
    def verdict(self) -> str:
        """right, wrong or unchecked."""
        if self.departure is None:
            return "wrong" if self.match.slips else "right"
        return "unchecked" if self.cost_change() < 0 or len(self.seen) == 1 else "wrong"

    def cost_change(self) -> float:
        """E at the end, less E at the start: the move times the mean of the two gradients."""
        start = self.seen[0].theta
        end = self.end or step(self.seen[-1].theta, 1, self.seen[-1].values)
        gradients = zip(self.table.gradient(start), self.table.gradient(end))
        change = sum((new - old) * sum(pair) / 2 for old, new, pair in zip(start, end, gradients))
        return math.inf if math.isnan(change) else change


Matcher = Callable[[Descent], Optional[Descent]]
Stage = tuple[Matcher, bool]  # and whether it looks for batch descent, or for the other two


def with_first(theta: Vector, first: int) -> Vector:
    """θ with one of its numbers moved to the front."""
    return [theta[first], *theta[:first], *theta[first + 1 :]]


class Search:
    """The search for one descent, which begins with the first of some runs of a loop."""

    def __init__(self, record: LoopRecord, runs: list[Run]) -> None:
        """Each run has its own tables, since the program may shuffle them between epochs."""
        self.record = record
        self.runs = runs
        self.tables = {run: Tables(run.snapshots[0]) for run in runs}
        self.schedules: dict[int, list[Schedule]] = {}  # by the number of rows
        self.paths: dict[int, list[Path]] = {}  # by the length of θ
        for n, choices in theta_choices(record, runs[0].snapshots[0]).items():
            paths = [path_of(record, runs, names) for names in choices]
            moving = [path for path in paths if path.updates]
            # θ itself comes before a copy of it that is one turn behind.
            self.paths[n] = sorted(moving, key=lambda path: path.updates[0].turn.number)

    def distinct_schedules(self, m: int) -> list[Schedule]:
        """The schedules that apply to the first turns, and do not give them all the same rows."""
        if m not in self.schedules:
            turns = list(islice(turns_of(self.runs), MIN_TURNS))
            distinct: dict[tuple[Rows, ...], Schedule] = {}
            for schedule in schedules(self.record, self.runs[0], m):
                rows = tuple(map(schedule, turns))
                if all(rows) and len(set(rows)) > 1:
                    distinct.setdefault(rows, schedule)
            self.schedules[m] = list(distinct.values())
        return self.schedules[m]

    def batch(self, design: Design, schedule: Schedule | None, turn: Turn) -> Batch | None:
        """The rows of a turn: all of them with no schedule, and None if it does not apply."""
        if schedule is None:
            return self.tables[self.runs[0]].batch(design)
        tables = self.tables[turn.run]
        if not tables.has(design, self.tables[self.runs[0]]):
            return None
        rows = tables.indices_of(design, schedule(turn))
        return tables.batch(design, rows) if rows else None

    def candidates(self, is_batch: bool) -> Iterator[Candidate]:
        """Each choice of θ, table and schedule, from the shortest θ to the longest."""
        tables = self.tables[self.runs[0]]
        first_turn = next(turns_of(self.runs))
        for n, paths in self.paths.items():
            for design, first in tables.designs(n) if paths else ():
                m = len(tables.column(design[-1]))
                names = {column.name for column in design}
                apart = [path for path in paths if names.isdisjoint(path.names)]
                for schedule in [None] if is_batch else self.distinct_schedules(m):
                    if apart and self.batch(design, schedule, first_turn):
                        yield from (Candidate(path, design, first, schedule) for path in apart)

    def unmatched(self, candidate: Candidate, count: int) -> Iterator[Descent]:
        """A candidate's first `count` updates: as sums and, if their sizes vary, as means."""
        path, design, first, schedule = candidate
        seen: list[Observation] = []
        for turn, before, after, tolerance in path.updates[:count]:
            batch = self.batch(design, schedule, turn)
            if batch is None:
                return
            move = with_first(step(before, 1, after), first)
            number = min(turn.number, seen[-1].turn + 1) if seen else 0
            seen.append(Observation(batch, with_first(before, first), move, tolerance, number))
        table = self.tables[self.runs[0]].batch(design)
        end = path.end and with_first(path.end, first)
        descent = Descent(self.record, path.runs, path.names, design, table, seen, end, path.turns)
        yield descent
        if len({each.batch.size for each in seen}) > 1:
            means = []
            for each in seen:
                weight = each.batch.size / seen[0].batch.size
                means.append(each._replace(values=[weight * value for value in each.values]))
            yield descent._replace(seen=means)

    def descents(self, matcher: Matcher, is_batch: bool) -> Iterator[Descent]:
        """The candidates that a matcher accepts, on their first three updates and then on all."""
        for candidate in islice(self.candidates(is_batch), MAX_CANDIDATES):
            if any(map(matcher, self.unmatched(candidate, 3))):
                for found in filter(None, map(matcher, self.unmatched(candidate, MAX_UPDATES))):
                    yield self.with_row_slips(found, candidate.schedule)

    def with_row_slips(self, descent: Descent, schedule: Schedule | None) -> Descent:
        """A right descent, with a slip if it shuffles X apart from y, or never uses some rows."""
        if schedule is None or descent.verdict != "right":
            return descent
        used: dict[Run, list[tuple[float, ...]]] = {}
        for turn in turns_of(descent.runs):
            tables = self.tables[turn.run]
            is_same_shape = tables.has(descent.design, self.tables[self.runs[0]])
            rows = tables.indices_of(descent.design, schedule(turn)) if is_same_shape else ()
            if not rows:
                return descent
            columns = tables.table(descent.design)
            used.setdefault(turn.run, []).extend(tuple(each[i] for each in columns) for i in rows)
        table = set(zip(*descent.table.columns))
        all_used = set().union(*used.values())
        strangers = all_used - table
        slips = []
        if strangers and {row[:-1] for row in strangers} <= {row[:-1] for row in table}:
            slips.append(Slip("misaligned", "rows"))
        elif table - all_used and not strangers and is_no_accident(used, len(table)):
            slips.append(Slip("skipped-row", "unused", str(len(table - all_used))))
        return descent._replace(match=descent.match._replace(slips=slips))


def is_no_accident(used: dict[Run, list[tuple[float, ...]]], m: int) -> bool:
    """Whether rows that these runs all missed cannot have been missed by chance."""
    whole = [rows for run, rows in used.items() if len(run.snapshots) > run.turns]
    if len(whole) > 2 and len(whole[0]) > 2 and all(rows == whole[0] for rows in whole):
        return True
    by_draws = (1 - 1 / m) ** sum(map(len, used.values()))
    by_epochs = math.prod(1 - len(set(rows)) / m for rows in used.values())
    is_cut_off = len(whole) < len(used)  # the unwatched turns of an epoch may take the other rows
    return m * (by_draws if is_cut_off else min(by_draws, by_epochs)) < CHANCE


def as_right(descent: Descent) -> Descent | None:
    """The descent, if it follows the formulas. One update is too few to tell."""
    match = gradients.match_right(descent.seen) if len(descent.seen) > 1 else None
    return descent._replace(match=match) if match else None


def as_slip(descent: Descent) -> Descent | None:
    """The descent, if it follows a slip."""
    seen = descent.seen
    steps = [value for each in seen for value in each.values]
    if len(seen) < 3 or max(steps) - min(steps) < MIN_STEP * seen[0].tolerance:
        return None  # too few, or all one number, as a counter's are
    match = gradients.match_step(seen, are_steps=True)
    return descent._replace(match=match) if match and match.slips else None


def as_departing(descent: Descent) -> Descent | None:
    """The descent, if its first update follows the formula, or one of its θⱼ does throughout."""
    seen = descent.seen
    if len(seen[0].theta) == 1:
        return None
    count = 0
    while count < len(seen) and gradients.match_right(seen[: count + 1]):
        count += 1
    is_telling = len({0, *seen[0].values}) > 2  # a step such as (1, 1) fits too much
    match = gradients.match_right(seen[:1]) if is_telling else None
    for j, multiple in enumerate(gradients.own_multiples(seen, gradients.right_gradient(seen))):
        steps = [each.values[j] for each in seen]
        if multiple and len(seen) > 2 and max(steps) - min(steps) > MIN_STEP * seen[0].tolerance:
            match = match or Match(abs(multiple))
    if match is None or all(is_along_a_row(each, descent.table) for each in seen[:3]):
        return None
    return descent._replace(match=match, departure=min(count, len(seen) - 1))


def is_along_a_row(each: Observation, table: Batch) -> bool:
    """Whether a step is a multiple of some row, as in a loop that only adds up a gradient."""
    for x in table.rows()[0]:
        rest = step(each.values, dot(each.values, x) / (dot(x, x) or 1), x)
        if math.hypot(*rest) <= MIN_STEP * each.tolerance:
            return True
    return False


def first_descent(search: Search, stages: Sequence[Stage]) -> Descent | None:
    """The first descent that a stage finds; or of several in doubt, the one that ends lowest."""
    without_intercept = None
    for matcher, is_batch in stages:
        descents: Iterable[Descent] = search.descents(matcher, is_batch)
        if matcher is as_departing:
            descents = sorted(descents, key=lambda each: (not each.departure, each.cost_change()))
        for found in descents:
            # On a centred x the slope alone is a right descent, whatever the intercept does.
            is_longer = without_intercept and len(found.design) > len(without_intercept.design)
            if ONES in found.design and (
                not without_intercept or (is_longer and found.departure != 0)
            ):
                return found
            without_intercept = without_intercept or found
    return without_intercept


def descents_of(record: LoopRecord, stages: Sequence[Stage]) -> list[Descent]:
    """The descents that a loop made, one after another."""
    found = []
    runs = record.runs
    while runs and len(runs[0].snapshots) > 1:
        descent = first_descent(Search(record, runs), stages)
        if descent is None:
            break
        found.append(descent)
        runs = runs[len(descent.runs) :]
    return found


def find_descents(run: Run) -> list[Descent]:
    """The descents among the loops that ran within a run, in order."""
    likely = [(as_right, True), (as_slip, True), (as_right, False)]
    unlikely = [(as_slip, False), (as_departing, True), (as_departing, False)]
    found = []
    for record in run.inner.values():
        own = descents_of(record, likely)
        if own and ONES not in own[0].design:
            own = descents_of(record, likely + unlikely)
        if record.runs and not any(each.verdict == "right" for each in own):
            # An epoch loop holds its descent, as a loop over learning rates does.
            inner = find_descents(record.runs[0])
            if any(each.verdict == "right" if own else each.departure is None for each in inner):
                later = chain.from_iterable(map(find_descents, record.runs[1:]))
                own = inner + list(islice(later, max(0, MAX_RUNS - len(inner))))
            elif not own:
                own = descents_of(record, unlikely) or inner
        found += own
    return found
