"""When a run ends, and its status.

The optimum is known, so the distance of the predictions from the best ones can be measured.

    converged   the distance is within the tolerance
    stopped     the steps that were asked for ended short of that
    diverged    the rate is unstable, or the distance has grown out of all proportion
    too-slow    no steps were asked for, and a few seconds' updates would not converge

Measuring costs as much as an update, so it is done at checkpoints, which thin out as a run goes on.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from gdlite.common.language import _
from gdlite.fitting.descent import Rows, eta_for, theta_after, theta_iterates
from gdlite.fitting.options import Options
from gdlite.fitting.reduction import Progress, ReducedTable, minimum_E, total_sum_of_squares
from gdlite.fitting.stability import convergence
from gdlite.fitting.surface import CostSurface, distance_to_optimum
from gdlite.formulas import Vector

BATCH_TOLERANCE = 1e-11  # of ‖y‖: about as near as floats can be relied on to come
STOCHASTIC_TOLERANCE = 5e-5  # of R²: stochastic updates jitter for ever, so four places must do
CONSTANT_Y_TOLERANCE = 1e-3  # stochastic tolerance relative to ‖y‖, used when y is constant
MIN_SSE_WEIGHT = 0.01  # of the best fit's Σ error²: see stochastic_tolerance
FLOAT_EPSILON = 1e-16  # a float cannot show a smaller share of itself
DIVERGENCE_FACTOR = 1e6  # a distance that has grown by this factor will not come back
FINAL_DIVERGENCE_FACTOR = 10  # the same, for the distance at the end of a stochastic run
MAX_DISTANCE = 1e150  # a larger one cannot be squared
UNSTABLE_STEPS = 100  # enough to show an unstable rate at work
MAX_DECAY_EPOCHS = 20_000  # epochs, for a decay to bring the rate below the limit
MIN_BATCH_STEPS = 1000  # a batch run is not called too slow before this many

# The multiplications allowed per run (a few seconds), and the overhead per row in the same unit.
WORK_BUDGET = 10**8
ROW_OVERHEAD = 8


class Checkpoint(NamedTuple):
    """θ after `step` updates, in the units of the descent."""

    step: int
    theta: Vector


class Run(NamedTuple):
    """The checkpoints of a descent, from its start to its end, and how it ended."""

    path: list[Checkpoint]
    status: str


def checkpoint_steps(last: int, updates_per_epoch: int = 1) -> Iterator[int]:
    """The steps to record: each up to 50, then about 2% apart, at epoch ends where possible.

    >>> list(checkpoint_steps(56))[-5:]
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


def update_budget(options: Options, n: int) -> int:
    """The number of updates that take a few seconds, with n terms."""
    row_work = n + ROW_OVERHEAD
    if not options.is_stochastic:
        return WORK_BUDGET // (row_work * row_work)  # about n rows, once reduced
    update_work = 2 * row_work * (options.batch_size + 1)
    return max(WORK_BUDGET // update_work, 50 * options.updates_per_epoch)


def y_scale(reduced: ReducedTable) -> float:
    """‖y‖, the unit for tolerances; or 1 if y is all zeros."""
    return reduced.y_norm or 1.0


def stochastic_tolerance(reduced: ReducedTable) -> float:
    """The distance from the best predictions that lowers R² by STOCHASTIC_TOLERANCE."""
    # Without an intercept even the best fit may miss y by far more than y varies. The jitter
    # grows with those misses, so the tolerance must too.
    reference = max(total_sum_of_squares(reduced), MIN_SSE_WEIGHT * 2 * minimum_E(reduced))
    if reference == 0:  # y is constant, and can be fitted perfectly
        return CONSTANT_Y_TOLERANCE * y_scale(reduced)
    return math.sqrt(STOCHASTIC_TOLERANCE * reference)


def tolerance(reduced: ReducedTable, options: Options) -> float:
    """The distance that counts as converged."""
    if options.is_stochastic:
        return stochastic_tolerance(reduced)
    # Tighten the tolerance when y is large but nearly constant, down to float precision.
    ceiling = max(stochastic_tolerance(reduced), 10 * FLOAT_EPSILON * y_scale(reduced))
    return min(BATCH_TOLERANCE * y_scale(reduced), ceiling)


def is_unstable(surface: CostSurface, options: Options) -> bool:
    """Whether batch descent at this rate diverges in the long run.

    A decay brings any rate below the limit in the end, but that may come too late.
    """
    eigenvalue = surface.eigenvalues.largest
    if (
        options.is_stochastic
        or convergence(eigenvalue, eta_for(options, 0, options.m)) != "diverges"
    ):
        return False
    if not options.decay:
        return True
    growth = 1.0
    for epoch in range(MAX_DECAY_EPOCHS):
        multiplier = eta_for(options, epoch, options.m) * eigenvalue - 1  # of the error
        growth *= multiplier
        if multiplier <= 1 or growth >= DIVERGENCE_FACTOR:
            break
    return multiplier > 1


def run_descent(
    surface: CostSurface, options: Options, start: Vector, rows: Rows, progress: Progress
) -> Run:
    """Descend from the start, for the steps asked for or else until there is a reason to end."""
    open_ended = options.steps is None
    last = update_budget(options, len(start)) if options.steps is None else options.steps
    unstable = last > 0 and is_unstable(surface, options)
    if open_ended and unstable:  # it can never arrive, so only show it going wrong
        open_ended = False
        last = UNSTABLE_STEPS

    distances = [distance_to_optimum(surface, start)]
    scale = max(distances[0], surface.reduced.y_norm) or 1.0  # both may be 0
    if not DIVERGENCE_FACTOR * scale < MAX_DISTANCE:
        raise ValueError(_("--start gives predictions too large to square: start nearer to 0"))
    path = [Checkpoint(0, start)]
    if open_ended and distances[0] == 0:
        return Run(path, "converged")

    descent = theta_iterates(options, start, rows)
    for step in checkpoint_steps(last, options.updates_per_epoch):
        theta = theta_after(step - path[-1].step, descent)
        distances.append(distance_to_optimum(surface, theta))
        if distances[-1] < MAX_DISTANCE:
            path.append(Checkpoint(step, theta))
        if not distances[-1] < DIVERGENCE_FACTOR * scale:  # written so, it catches NaN too
            return Run(path, "diverged")
        progress("updates", step, options.steps)
        if open_ended and should_end(surface, options, path, distances):
            break

    if unstable or (options.is_stochastic and distances[-1] > FINAL_DIVERGENCE_FACTOR * scale):
        return Run(path, "diverged")
    if distances[-1] <= tolerance(surface.reduced, options):
        return Run(path, "converged")
    return Run(path, "too-slow" if open_ended else "stopped")


def should_end(
    surface: CostSurface, options: Options, path: list[Checkpoint], distances: list[float]
) -> bool:
    """Whether a run with no set length has converged, or cannot within its budget."""
    near_enough = tolerance(surface.reduced, options)
    before, now = distances[-2:]
    if options.is_stochastic:
        return now <= near_enough
    if now <= near_enough:  # batch descent goes on for as long as it gains a digit that shows
        y_spread = math.sqrt(total_sum_of_squares(surface.reduced)) or y_scale(surface.reduced)
        return now >= before or now <= FLOAT_EPSILON * y_spread
    step = path[-1].step
    if step < MIN_BATCH_STEPS:
        return False
    # Batch descent never again gains as fast as it does now. Would even this pace be enough?
    shrinking = min(1.0, now / before)  # since the last checkpoint
    updates_since = step - path[-2].step
    updates_left = update_budget(options, len(path[-1].theta)) - step
    return now * shrinking ** (updates_left / updates_since) > near_enough
