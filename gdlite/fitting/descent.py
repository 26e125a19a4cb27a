"""Running a descent: choosing a recipe where none is given, and knowing when and how it ended."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from itertools import islice

from gdlite.fitting.algebra import bending, curvatures, generic
from gdlite.fitting.bowl import Bowl, LeastSquares
from gdlite.fitting.recipe import COSTS, Recipe
from gdlite.formulas import Vector, dot, errors
from gdlite.numerals import tidy

Path = list[tuple[int, Vector]]  # (step, θ), thinned

BATCH_TOLERANCE = 1e-11  # of ‖y‖; an open-ended run goes on from there for as long as it gains
NOISY_TOLERANCE = 5e-5  # of R²


def patience(recipe: Recipe, n: int) -> int:
    """The updates that take a few seconds."""
    if recipe.noisy:
        return max(3 * 10**7 // (n + 8) // (recipe.size + 1) * 2, 50 * recipe.per_epoch)
    return 10**8 // (n + 8) ** 2


def choose_bowl(best: LeastSquares, recipe: Recipe, scale: str | None) -> Bowl:
    """Standardise, and whiten only where descent would still crawl."""
    bowl = Bowl(best, scale or "standard", tidied=True)
    least, greatest = bowl.curvatures
    bearable = 10 if recipe.noisy else min(1000, patience(recipe, bowl.terms.n) / 40)
    if scale is None and (greatest > bearable * least or bowl.overlapping):
        return Bowl(best, "whiten", tidied=True)
    return bowl


def choose_rate(bowl: Bowl, recipe: Recipe, start: Vector) -> Recipe:
    """A rate that is safe for every update and, where updates are noisy, a decay to calm them."""
    least, greatest = bowl.curvatures
    greatest = greatest or 1.0
    least = max(least, 1e-16 * greatest)
    if not recipe.noisy or (recipe.size == recipe.m and isinstance(recipe.order, str)):
        eta = min(0.5 / least, 1.8 / (least + greatest))  # at most half way, so the path is seen
        return recipe._replace(rate=tidy(eta / recipe.cost.factor(recipe.m)))
    eta = min(1 / min(_heaviest(bowl, recipe.size), greatest), 6 / least)
    if recipe.m % recipe.size and recipe.cost.mean:  # a mean would favour the short last batch
        recipe = recipe._replace(cost=COSTS["E"])
    # After e epochs the start's error has shrunk by (1 + decay·e)^power: more for a far start.
    power = max(1.5, math.log(1 + bowl.gap(start) / tolerance(bowl, recipe)) / 5)
    decay = tidy(eta * least / power) if recipe.decay is None else recipe.decay
    return recipe._replace(rate=tidy(eta / recipe.cost.factor(recipe.size)), decay=decay)


def tolerance(bowl: Bowl, recipe: Recipe) -> float:
    """The gap that counts as converged."""
    if recipe.noisy and bowl.best.deviation:
        return math.sqrt(NOISY_TOLERANCE * bowl.m) * bowl.best.deviation
    return (1e-3 if recipe.noisy else BATCH_TOLERANCE) * (math.hypot(*bowl.y) or 1.0)


def largest_rate(bowl: Bowl, recipe: Recipe) -> float | None:
    """The rate above which batch descent diverges."""
    if recipe.method != "batch" or not bowl.curvatures[1]:
        return None
    return 2 / bowl.curvatures[1] / float(recipe.cost.factor(recipe.m))


def safe_rate(bowl: Bowl, recipe: Recipe) -> float:
    """A rate below which no update overshoots by more than it corrects, whatever its rows."""
    sizes = {recipe.size, recipe.m % recipe.size or recipe.size}
    return min(2 / _heaviest(bowl, size) / recipe.cost.factor(size) for size in sizes)


def _heaviest(bowl: Bowl, size: int) -> float:
    """A bound on the curvature of E over any set of so many rows."""
    return sum(heapq.nlargest(size, (math.hypot(*x) ** 2 for x in bowl.X))) or 1.0


def descend(bowl: Bowl, recipe: Recipe, theta: Vector) -> tuple[Path, str | None]:
    """The path taken, and "diverged" or "too-slow" if it failed."""
    n, open_ended = len(theta), recipe.steps is None
    last = patience(recipe, n) if recipe.steps is None else recipe.steps
    # Factorising costs about as much as n/2 updates on all the rows.
    condense = not recipe.noisy and (2 * last > n or bowl.m * n * n < 10**6)
    X, y = bowl.condensed if condense else (bowl.X, bowl.y)
    unstable = not recipe.noisy and last > 0 and _unstable(bowl, recipe, last, condense)
    if unstable and open_ended:
        last, open_ended = 100, False
    lengths = [math.hypot(*x_j) for x_j in (zip(*X) if condense else bowl.columns)]
    usual = bowl.best.size + dot(lengths, list(map(abs, theta))) or 1.0
    if usual > 1e145:
        raise ValueError("--start gives predictions too large to square: start nearer to 0")

    def grown(theta: Vector, times: float) -> bool:
        huge = min(times * usual, 1e150)
        if dot(lengths, list(map(abs, theta))) + bowl.best.size < huge:  # saves a pass
            return False
        return not math.hypot(*errors(theta, X, y)) < huge

    path, updates = [(0, theta)], recipe.descent(theta, X, y)
    near, gap = tolerance(bowl, recipe), bowl.gap(theta) if open_ended else math.inf
    for step in checkpoints(last if gap else 0, recipe.per_epoch):
        steps = step - path[-1][0]
        theta = next(islice(updates, steps - 1, None))
        if grown(theta, 1e6):
            return path + [(step, theta)] * (not grown(theta, math.inf)), "diverged"
        path.append((step, theta))
        if step > 100 or not condense:
            bowl.best.progress(f"update {step:,}" + f" of {last:,}" * (not open_ended))
        if open_ended:
            before, gap = gap, bowl.gap(theta)
            if gap <= near and (recipe.noisy or gap >= before or gap <= 1e-5 * near):
                return path, None
            # A batch run never again gains as fast as it does now.
            hope = gap * min(1, gap / before) ** ((last - step) / steps)
            if not recipe.noisy and step >= 1000 and hope > near:
                return path, "too-slow"
    if unstable or grown(theta, 10):
        return path, "diverged"
    return path, "too-slow" if open_ended and gap > near else None


def _unstable(bowl: Bowl, recipe: Recipe, last: int, condensed: bool) -> bool:
    eta = float(recipe.rate_at(last - 1) * recipe.cost.factor(recipe.m))
    if not condensed:  # settle the plain cases without factorising
        if eta * sum(math.hypot(*x_j) ** 2 for x_j in bowl.columns) < 2:
            return False
        if eta * curvatures(bending(bowl.X), generic([1] * bowl.terms.n), rounds=4)[1] < 1:
            return False
    return eta * bowl.curvatures[1] > 2 + 1e-12


def checkpoints(last: int, per_epoch: int) -> Iterator[int]:
    """Every step at first, then one in each 2%, on the end of an epoch where there is one."""
    step = 0
    while step < last:
        ahead = step + 1 + step // 50
        epoch_end = ahead - ahead % per_epoch
        step = min(last, epoch_end if epoch_end > step else ahead)
        yield step
