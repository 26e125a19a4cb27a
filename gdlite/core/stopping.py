"""When a run ends, and how.

The notes say "repeat until convergence". gdlite knows the optimum from condensing, so it can
measure the gap that is left. A run ends in one of four ways.

    converged   the gap is within the tolerance
    stopped     the steps that were asked for ended short of that
    diverged    the rate is unstable, or the gap has grown out of all proportion
    too-slow    no steps were asked for, and a few seconds' updates would not close the gap

Measuring costs as much as an update, so it is done at checkpoints, which thin out as a run goes on.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from gdlite.core.condensing import Condensed, Progress, lowest_E, variation
from gdlite.core.descent import Rows, after, eta_for, updates
from gdlite.core.options import Options
from gdlite.core.stability import convergence
from gdlite.core.surface import Surface, gap
from gdlite.formulas import Vector
from gdlite.language import _

BATCH_TOLERANCE = 1e-11  # of ‖y‖: about as near as floats can be relied on to come
NOISY_TOLERANCE = 5e-5  # of R²: noisy updates jitter for ever, so four places must do
CONSTANT_TOLERANCE = 1e-3  # of ‖y‖, in its place, where y is constant and there is no R²
MISS_SHARE = 0.01  # of the best fit's Σ error²: see noisy_tolerance
LAST_DIGIT = 1e-16  # a float cannot show a smaller share of itself
RUNAWAY = 1e6  # a gap that has grown so many times will not come back
GROWN = 10  # a noisy run that ends with its gap so many times larger has diverged
LARGEST_GAP = 1e150  # a larger one cannot be squared
UNSTABLE_STEPS = 100  # enough to show an unstable rate at work
LONGEST_WAIT = 20_000  # epochs, for a decay to bring the rate below the limit
TRIAL_STEPS = 1000  # a batch run is not called too slow before so many

# The multiplications that take a few seconds, and what the rest of Python's work on a row is worth.
FEW_SECONDS = 10**8
ROW_OVERHEAD = 8


class Checkpoint(NamedTuple):
    """θ after so many updates, in the units of the descent."""

    step: int
    theta: Vector


class Run(NamedTuple):
    """The checkpoints of a descent, from its start to its end, and how it ended."""

    path: list[Checkpoint]
    status: str


def checkpoints(last: int, updates_per_epoch: int = 1) -> Iterator[int]:
    """Every step up to 50, and then one in each 2%: at the end of an epoch, where there is one.

    >>> list(checkpoints(56))[-5:]
    [49, 50, 52, 54, 56]
    """
    step = 0
    while step < last:
        ahead = step + 1 + step // 50
        epoch_end = ahead - ahead % updates_per_epoch
        if epoch_end > step:
            ahead = epoch_end
        step = min(last, ahead)
        yield step


def patience(options: Options, n: int) -> int:
    """The number of updates that take a few seconds, with n terms."""
    row_work = n + ROW_OVERHEAD
    if not options.noisy:
        return FEW_SECONDS // (row_work * row_work)  # about n rows, once condensed
    update_work = 2 * row_work * (options.batch_size + 1)
    return max(FEW_SECONDS // update_work, 50 * options.updates_per_epoch)


def y_size(condensed: Condensed) -> float:
    """‖y‖, against which gaps are measured; or 1 if y is all zeros, so that no tolerance is 0."""
    return condensed.y_length or 1.0


def noisy_tolerance(condensed: Condensed) -> float:
    """The gap that changes R² by NOISY_TOLERANCE."""
    # Without an intercept even the best fit may miss y by far more than y varies. The jitter
    # grows with those misses, so the tolerance must too.
    yardstick = max(variation(condensed), MISS_SHARE * 2 * lowest_E(condensed))
    if yardstick == 0:  # y is constant, and can be fitted perfectly
        return CONSTANT_TOLERANCE * y_size(condensed)
    return math.sqrt(NOISY_TOLERANCE * yardstick)


def tolerance(condensed: Condensed, options: Options) -> float:
    """The gap that counts as converged."""
    if options.noisy:
        return noisy_tolerance(condensed)
    # A huge y that hardly varies needs more, as far as floats allow.
    at_least_noisy = max(noisy_tolerance(condensed), 10 * LAST_DIGIT * y_size(condensed))
    return min(BATCH_TOLERANCE * y_size(condensed), at_least_noisy)


def is_unstable(surface: Surface, options: Options) -> bool:
    """Whether batch descent at this rate diverges in the long run.

    A decay brings any rate below the limit in the end, but that may come too late.
    """
    eigenvalue = surface.eigenvalues.largest
    if options.noisy or convergence(eigenvalue, eta_for(options, 0, options.m)) != "diverges":
        return False
    if not options.decay:
        return True
    growth = 1.0
    for epoch in range(LONGEST_WAIT):
        multiplier = eta_for(options, epoch, options.m) * eigenvalue - 1  # of the error
        growth *= multiplier
        if multiplier <= 1 or growth >= RUNAWAY:
            break
    return multiplier > 1


def run_descent(
    surface: Surface, options: Options, start: Vector, rows: Rows, progress: Progress
) -> Run:
    """Descend from the start, for the steps asked for or else until there is a reason to end."""
    open_ended = options.steps is None
    last = patience(options, len(start)) if options.steps is None else options.steps
    unstable = last > 0 and is_unstable(surface, options)
    if open_ended and unstable:  # it can never arrive, so only show it going wrong
        open_ended = False
        last = UNSTABLE_STEPS

    gaps = [gap(surface, start)]
    usual_gap = max(gaps[0], surface.condensed.y_length) or 1.0  # both may be 0
    if not RUNAWAY * usual_gap < LARGEST_GAP:
        raise ValueError(_("--start gives predictions too large to square: start nearer to 0"))
    path = [Checkpoint(0, start)]
    if open_ended and gaps[0] == 0:
        return Run(path, "converged")

    descent = updates(options, start, rows)
    for step in checkpoints(last, options.updates_per_epoch):
        theta = after(step - path[-1].step, descent)
        gaps.append(gap(surface, theta))
        if gaps[-1] < LARGEST_GAP:
            path.append(Checkpoint(step, theta))
        if not gaps[-1] < RUNAWAY * usual_gap:  # written so, it catches NaN too
            return Run(path, "diverged")
        progress("updates", step, options.steps)
        if open_ended and should_end(surface, options, path, gaps):
            break

    if unstable or (options.noisy and gaps[-1] > GROWN * usual_gap):
        return Run(path, "diverged")
    if gaps[-1] <= tolerance(surface.condensed, options):
        return Run(path, "converged")
    return Run(path, "too-slow" if open_ended else "stopped")


def should_end(
    surface: Surface, options: Options, path: list[Checkpoint], gaps: list[float]
) -> bool:
    """Whether an open-ended run has arrived, or plainly never will."""
    near_enough = tolerance(surface.condensed, options)
    before, now = gaps[-2:]
    if options.noisy:
        return now <= near_enough
    if now <= near_enough:  # batch descent goes on for as long as it gains a digit that shows
        y_spread = math.sqrt(variation(surface.condensed)) or y_size(surface.condensed)
        return now >= before or now <= LAST_DIGIT * y_spread
    step = path[-1].step
    if step < TRIAL_STEPS:
        return False
    # Batch descent never again gains as fast as it does now. Would even this pace be enough?
    shrinking = min(1.0, now / before)  # since the last checkpoint
    updates_since = step - path[-2].step
    updates_left = patience(options, len(path[-1].theta)) - step
    return now * shrinking ** (updates_left / updates_since) > near_enough
