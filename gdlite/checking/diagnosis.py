"""The verdict on one descent, and what `fit` would say of that very run."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product

from gdlite.checking.candidates import ONES
from gdlite.checking.descents import Descent
from gdlite.checking.findings import Example, Finding
from gdlite.checking.paths import HUGE
from gdlite.checking.probes import items_of
from gdlite.checking.variables import as_array
from gdlite.common import limits
from gdlite.common.language import Note, note
from gdlite.common.numerals import subscript
from gdlite.exam.slips import Slip
from gdlite.fitting import stopping
from gdlite.fitting.conventions import CONVENTIONS
from gdlite.fitting.fit import Fit, make_fit
from gdlite.fitting.options import read_table_options
from gdlite.fitting.reduction import reduce_table
from gdlite.fitting.surface import distance_to_optimum, make_surface
from gdlite.formulas import Vector
from gdlite.tables.table import Table


def descent_finding(descent: Descent) -> Finding:
    """The verdict on a descent's updates, and on what its function hands back."""
    slips, seen = descent.match.slips, descent.seen
    name = descent.record.code.co_name
    finding = Finding(name, "descent", descent.verdict, None, slips, descent=descent)
    for number, each in enumerate(seen if finding.verdict != "right" else ()):
        right = [descent.match.multiple * slope for slope in each.batch.gradient(each.theta)]
        if math.dist(each.values, right) > 4 * each.tolerance:
            finding = finding._replace(example=Example(each, descent.match.multiple, number + 1))
            break
    if len(seen) == 1:
        return finding.noting(note("One update is too few to judge it by."))
    if descent.departure is not None:
        still = [j for j in range(len(seen[0].theta)) if not any(each.values[j] for each in seen)]
        for j in still[:1]:
            symbol = subscript("θ", j if ONES in descent.design else j + 1)
            finding = finding.noting(note("{symbol} never moves.", symbol=symbol))
    if finding.verdict == "unchecked":
        return finding.noting(
            note(
                "On the closest choice of θ, X and y, its updates are not the formula's, yet the "
                "cost goes down. That may be momentum or a penalty, or it may be a bug."
            )
        )
    if descent.end is None and any(run.is_stuck for run in descent.runs):
        stuck = note("It never ends: its variables have stopped changing, and the loop goes on.")
        return finding.noting(stuck, verdict="wrong")
    if finding.verdict == "right" and returns_other_theta(descent):
        other = note("Its updates are right, but it does not return the θ that they reach.")
        return finding.noting(other, verdict="wrong")
    return finding


def returned_numbers(descent: Descent) -> list[float]:
    """The numbers that a descent's function returns, but for those of long lists."""
    size = len(descent.seen[0].theta)
    value = descent.runs[-1].returned
    whole = as_array(value, size)
    parts = [whole.numbers] if whole else items_of(value).values()
    return [number for part in parts if len(part) <= size for number in part]


def returns_other_theta(descent: Descent) -> bool:
    """Whether a function returns the θ that it began with, or one of the θⱼ in another's place."""
    start, end = descent.seen[0].theta, descent.end
    numbers = returned_numbers(descent)
    if end is None or set(end) <= set(numbers) or len(numbers) < len(start):
        return False
    return sorted(numbers[: len(start)]) == sorted(start) or set(numbers) <= set(end)


def named_rate(descent: Descent, costs: Sequence[str]) -> tuple[str, float] | None:
    """The cost and the learning rate, if a variable or a literal has a rate that fits."""
    arrays = [each for variables in descent.runs[0].snapshots[:2] for each in variables.values()]
    variables = [array.numbers[0] for array in arrays if len(array.numbers) == 1]
    literals = [each for each in descent.record.code.co_consts if isinstance(each, float)]
    size = descent.seen[0].batch.size
    in_order = sorted(costs, key=lambda cost: size == 1 and CONVENTIONS[cost].takes_mean)
    for cost, value in [*product(in_order, variables), *product(in_order, literals)]:
        rate = descent.match.multiple / CONVENTIONS[cost].factor(size)
        if math.isclose(value, rate, rel_tol=1e-4):
            return cost, value
    return None


def as_fit(descent: Descent, cost: str) -> Fit | None:
    """The run as a Fit, with its status. None if it was cut short, or `fit` refuses the table."""
    if descent.end is None:
        return None
    intercept = ONES in descent.design
    size = descent.seen[0].batch.size
    rate = Fraction(descent.match.multiple) / CONVENTIONS[cost].factor(size)
    keywords = {"intercept": intercept, "method": descent.method, "batch_size": size}
    with suppress(ValueError, OverflowError):
        table = Table(descent.table.columns[1:] if intercept else descent.table.columns)
        terms, options = read_table_options(table, keywords, "listed", limits.STEPS)
        options = options._replace(rate=rate, convention=CONVENTIONS[cost])
        surface = make_surface(reduce_table(table, terms), "none")
        start = descent.seen[0].theta
        is_finite = all(abs(value) < HUGE for value in descent.end)
        end: Vector = descent.end if is_finite else start
        is_steady = descent.verdict == "right" and not descent.match.is_falling
        first_distance = max(distance_to_optimum(surface, start), surface.reduced.y_norm)
        distance = distance_to_optimum(surface, end)
        status = "stopped"
        if distance <= stopping.tolerance(surface.reduced, options):
            status = "converged"
        if not is_finite or distance > stopping.FINAL_DIVERGENCE_FACTOR * first_distance:
            status = "diverged"
        if is_steady and stopping.is_unstable(surface, options):
            status = "diverged"
        path = [stopping.Checkpoint(0, start), stopping.Checkpoint(descent.turns, end)]
        return make_fit(surface, options, options, stopping.Run(path, status))
    return None


def lost_row_notes(descent: Descent, files_read: Sequence[str]) -> list[Note]:
    """A note if a file that the program read has one more row of numbers than its table."""
    for path in dict.fromkeys(files_read):
        with suppress(OSError, ValueError), open(path, encoding="utf-8-sig") as file:
            first_row = [float(cell) for cell in re.split(r"[,;\s]+", file.readline(9999).strip())]
            if first_row and sum(1 for line in file if line.strip()) == descent.table.size:
                return [
                    note(
                        "Its table has {rows} rows, but {file} has {lines}. Was the first one "
                        "taken for a header? pandas.read_csv needs header=None.",
                        rows=descent.table.size,
                        file=re.split(r"[/\\]", path)[-1],
                        lines=descent.table.size + 1,
                    )
                ]
    return []


def setting_slips(descent: Descent, steps: float | None, batch_size: float | None) -> list[Slip]:
    """The slips that show only against the number of steps and the batch size that it was given."""
    size = descent.seen[0].batch.size
    if batch_size and 1 < batch_size < descent.table.size and descent.method != "minibatch":
        return [Slip("method", "batch") if descent.method == "batch" else Slip("last-row")]
    if not steps or descent.end is None or descent.match.slips:
        return []
    if descent.turns == 1 < steps:
        return [Slip("step-count", "one")]
    returned = returned_numbers(descent)
    is_result = not returned or set(descent.end) <= set(returned)
    entry, after_one_turn = descent.runs[0].snapshots[:2]
    moves_at_once = any(entry[name] != after_one_turn.get(name) for name in descent.names)
    if not (descent.verdict == "right" and is_result and moves_at_once):
        return []  # the turns of its loop may not be the updates of its result
    turns_per_run = descent.runs[0].turns
    counts = {
        descent.turns,
        descent.turns / turns_per_run,
        descent.turns * size / descent.table.size,
    }
    if steps in counts:
        return []
    if steps - 1 in counts:
        return [Slip("step-count", "fewer")]
    return [Slip("step-count", "more")] if steps + 1 in counts else []
