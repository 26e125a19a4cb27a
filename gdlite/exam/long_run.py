"""Where a descent leads if it goes on for ever: it converges, diverges or oscillates."""

from __future__ import annotations

import math
from typing import NamedTuple

from gdlite.common.numerals import in_floats, is_exact
from gdlite.exam.problem import Problem, Working
from gdlite.exam.table_problem import TableProblem
from gdlite.fitting import fit
from gdlite.fitting.eigenvalues import extreme_eigenvalues
from gdlite.fitting.least_squares import subtract_multiple
from gdlite.fitting.stability import RELATIVE_TOLERANCE, convergence, stable_limit
from gdlite.fitting.stopping import is_unstable
from gdlite.formulas import Matrix, Vector, dot
from gdlite.symbolic.tree import Undefined

TRIAL_WORK = 200_000  # multiplications spent on running on: a small part of a second
MAX_TRIAL_UPDATES = 4000
MAX_GROWTH = 1e9  # times the size of the first steps
LONGEST_CYCLE = 8  # updates, within which a run is seen to repeat itself
SPAN_TOLERANCE = 1e-10  # of a vector's length: what rounding may leave of it
GRADIENT_NOISE = 1e-13  # what floats leave of a gradient that is really 0
# Rounding error in θ, relative to the distance travelled and to ‖θ‖ respectively.
DISTANCE_ROUNDOFF = 1e-10
THETA_NOISE = 1e-14
CYCLE_TOLERANCE = 1e-7  # of its amplitude: a run that comes back this near is in a cycle


class LongRun(NamedTuple):
    """The verdict, or None if it cannot be told; and where a run in floats settled, if one did."""

    verdict: str | None
    end: Vector | None = None


def long_run(problem: Problem, working: Working) -> LongRun:
    """What becomes of this descent."""
    options = problem.options
    if options.rate is None and not options.line_search:
        return LongRun(None)
    if working.ending and working.ending != "optimum":
        return LongRun("diverges" if working.ending == "overflow" else None)
    if isinstance(problem, TableProblem):
        return LongRun(table_verdict(problem))
    if is_stationary(problem):
        return LongRun("converges", in_floats(problem.start))
    if options.line_search:
        return LongRun(quadratic_verdict(problem))
    trial = simulate_long_run(problem, len(working.steps))
    if not problem.is_quadratic:
        return trial
    verdict = quadratic_verdict(problem)
    return LongRun(verdict, trial.end if verdict == "converges" else None)


def is_stationary(problem: Problem) -> bool:
    """Whether the gradient is 0 at the start, but for rounding at a start such as π."""
    rounding = 0 if is_exact(problem.start) else GRADIENT_NOISE
    return all(abs(part) <= rounding for part in problem.gradient(problem.start, 0))


def restricted_hessian(problem: Problem) -> Matrix:
    """The Hessian H of a quadratic, restricted to those directions in which this descent moves.

    From (1, 0), descent on x² + 10y² never moves y, so the second derivative in y is harmless.
    Descent stays in the space spanned by its first gradient g, H·g, H·H·g, …: the Krylov space.
    """
    H = [in_floats(row) for row in problem.hessian()]
    directions: list[Vector] = []  # each of length 1, and at right angles to the others
    new: Vector = in_floats(problem.gradient(problem.start, 0))
    while len(directions) < len(H):
        whole_length = math.hypot(*new)
        for direction in directions:
            along = dot(new, direction)
            new = subtract_multiple(new, along, direction)
        length = math.hypot(*new)
        if length <= SPAN_TOLERANCE * whole_length:
            break
        directions.append([part / length for part in new])
        new = [dot(row, directions[-1]) for row in H]
    images = [[dot(row, direction) for row in H] for direction in directions]
    return [[dot(direction, other) for other in images] for direction in directions]


def has_minimum(problem: Problem) -> bool:
    """Whether a quadratic is strictly convex in the directions in which this descent moves."""
    matrix = restricted_hessian(problem)
    smallest, largest = extreme_eigenvalues(matrix)
    return not matrix or smallest > RELATIVE_TOLERANCE * abs(largest)


def quadratic_verdict(problem: Problem) -> str:
    """The verdict for batch descent on a quadratic, from the eigenvalues of its Hessian."""
    if not isinstance(problem, TableProblem) and not has_minimum(problem):
        return "diverges"
    if problem.options.line_search:
        return "converges"
    rate = float(problem.rate(problem.start, 0))
    if convergence(extreme_eigenvalues(problem.hessian()).largest, rate) == "converges":
        return "converges"
    return convergence(extreme_eigenvalues(restricted_hessian(problem)).largest, rate)


def table_verdict(problem: TableProblem) -> str | None:
    """The verdict for a table. Of the stochastic methods, it tells only that they diverge."""
    options = problem.options
    if options.method == "normal":
        return None
    if options.is_stochastic:
        return "diverges" if simulate_long_run(problem, 0).verdict == "diverges" else None
    if options.decay:
        return "diverges" if is_unstable(problem.surface, options) else "converges"
    return quadratic_verdict(problem)


def simulate_long_run(problem: Problem, least_updates: int) -> LongRun:
    """What a long run in floats shows, if it shows anything."""
    count = max(least_updates, min(MAX_TRIAL_UPDATES, TRIAL_WORK // problem.work))
    path: list[Vector] = [in_floats(problem.start)]
    distance = 0.0  # the furthest that the run has been from its start
    try:
        for k in range(count):
            theta = problem.update(path[-1], k)
            path.append(theta)
            if math.hypot(*theta) > MAX_GROWTH * (1 + math.hypot(*path[0]) + math.hypot(*path[1])):
                return LongRun("diverges")
            if len(path) % (2 * LONGEST_CYCLE) == 0:
                distance = max(distance, math.dist(theta, path[0]))
                verdict = limit_verdict(path[-LONGEST_CYCLE - 1 :], distance)
                if verdict:
                    return LongRun(verdict, theta if verdict == "converges" else None)
    except OverflowError:
        return LongRun("diverges")
    except Undefined:
        pass
    return LongRun(None)


def limit_verdict(recent: list[Vector], distance: float) -> str | None:
    """The verdict, if the latest points stand still or repeat. `distance` is the run's size."""
    theta = recent[-1]
    gaps = [math.dist(theta, earlier) for earlier in reversed(recent)]
    noise = DISTANCE_ROUNDOFF * distance + THETA_NOISE * math.hypot(*theta)
    has_moved = 1000 * noise < distance  # unlike a run whose rate is too small to change a float
    if max(gaps) <= noise and has_moved:
        return "converges"
    for period in range(2, len(gaps)):
        amplitude = max(gaps[:period])
        if amplitude > 100 * noise and gaps[period] < CYCLE_TOLERANCE * amplitude:
            return "oscillates"
    return None


def max_rate(problem: Problem) -> float | None:
    """The rate below which batch descent is stable, for a convex quadratic with a minimum."""
    if isinstance(problem, TableProblem):
        return fit.max_rate(problem.surface, problem.options)
    if not problem.is_quadratic or not has_minimum(problem):
        return None
    smallest, largest = extreme_eigenvalues(problem.hessian())
    return stable_limit(largest) if smallest >= -RELATIVE_TOLERANCE * largest else None
