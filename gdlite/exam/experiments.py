"""Multiple-choice questions on the results of real runs, on invented data.

The runs are in fractions, so that a seed gives the same question on every Python. The data are
built, or else drawn again, so that one option is right by a clear margin.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import Any

from gdlite.common.numerals import Columns, Number, Numbers
from gdlite.exam.multiple_choice import MultipleChoice, Option, Placeholders, wordings
from gdlite.exam.topics import Sampler, Style, formula_problem
from gdlite.fitting.exact import exact_solution
from gdlite.fitting.features import raw_terms
from gdlite.fitting.scaling import mean_and_deviation
from gdlite.formulas import J, batch_descent, descend, h, powers, stochastic_descent

UPDATES = 10
TRIES = 20  # at a stochastic run on one table
CLEAR_COST_RATIO = 3  # a cost is clearly higher than another if it is this many times as high
# On a standardised feature, batch descent is fastest at α = 1, and diverges beyond 2.
STANDARDISED_ROWS: Columns = [[1, Fraction(x, 5)] for x in (-7, -1, 1, 7)]
RATES = {"small": ["0.005", "0.01"], "good": ["0.3", "0.35", "0.4"], "large": ["2.1", "2.2"]}
NOISE = [1, -1, -1, 1]  # on the standardised rows, no line explains any of it
TRAINING_X = range(-10, 11, 2)
HELD_OUT_X = range(-9, 10, 2)
# Each entry is (left minimum, right minimum, formula in u), with a local maximum at u = 0.
VALLEYS = [
    (-2, 3, "3u^4-4u^3-36u^2"),
    (-3, 2, "3u^4+4u^3-36u^2"),
    (-3, 4, "3u^4-4u^3-72u^2"),
    (-4, 3, "3u^4+4u^3-72u^2"),
]
THETA_GRID = range(5)
# The right option, two that each have one thing wrong, and one that has both wrong.
FOUR_OPTIONS: list[Option] = [("right", {}), ("first", {}), ("second", {}), ("both", {})]
# Deviations from a mean, whose σ is a whole number.
DEVIATIONS = [(-7, -1, 1, 7), (-3, -1, 0, 1, 3), (-7, -1, 1, 2, 5), (-5, -2, -1, 1, 7)]


def cost_curve(descent: Iterable[Numbers], y: Numbers) -> Numbers:
    """J at θ = 0, and after each of the first updates."""
    return [J(theta, STANDARDISED_ROWS, y) for theta in [[0, 0], *islice(descent, UPDATES)]]


def jittering_curve(sampler: Sampler, y: Numbers, eta: Number) -> Numbers:
    """The cost curve of a stochastic descent with a clear peak below its start, if one is found."""
    for _attempt in range(TRIES):
        picks = [sampler.between(0, len(y) - 1) for _ in range(UPDATES)]
        costs = cost_curve(stochastic_descent([0, 0], STANDARDISED_ROWS, y, eta, picks), y)
        for before, peak, after in zip(costs, costs[1:], costs[2:]):
            if peak - max(before, after) > costs[0] / 12 and max(costs) == costs[0]:
                return costs
    return []


def rate_question(sampler: Sampler, style: Style) -> MultipleChoice:
    """The verdict on one run's learning rate; or which run has this rate, or is stochastic."""
    name = style.pick("judge-rate", "match-rate", "match-method")
    theta: Numbers = [Fraction(sampler.between(30, 60), 10) for _ in range(2)]
    noise = sampler.between(4, 5)  # enough for stochastic descent to jitter clearly
    y = [h(theta, x) + noise * sign for x, sign in zip(STANDARDISED_ROWS, NOISE)]
    alphas: dict[str, Number] = {key: Fraction(sampler.pick(RATES[key])) for key in RATES}
    curves = {
        key: cost_curve(batch_descent([0, 0], STANDARDISED_ROWS, y, alpha / len(y)), y)
        for key, alpha in alphas.items()
    }
    right = sampler.pick(list(RATES))
    places = {**alphas, "rate": alphas[right]}
    shown = keys = sampler.several(RATES, 3)
    if name == "judge-rate":
        places = {"least": Fraction(noise**2, 2), "first": curves[right][0]}
        places["last"] = curves[right][-1]
        shown = [right]
    elif name == "match-method":
        right = "stochastic"
        curves[right] = jittering_curve(sampler, y, alphas["good"])
        if not curves[right]:
            return rate_question(sampler, style)  # on another table
        shown = keys = sampler.several(["good", right], 2)
    table = [range(UPDATES + 1), *[curves[key] for key in shown]]
    return question(name, places, [(key, {}) for key in keys], right, table)


def fit_costs(y: dict[int, Number], degree: int) -> Placeholders:
    """The training cost and the held-out cost of the best polynomial of this degree."""
    terms = raw_terms(1, degree, intercept=True)._replace(number=int)
    theta: Numbers = exact_solution(terms, [TRAINING_X], [y[x] for x in TRAINING_X]).theta
    training, held_out = (
        J(theta, [powers(x, degree) for x in xs], [y[x] for x in xs])
        for xs in (TRAINING_X, HELD_OUT_X)
    )
    return {"degree": degree, "training": training, "held_out": held_out}


def verdict_on(fit: Placeholders, best: Placeholders) -> str:
    """How a fit compares with that of the true degree: "unclear", unless by a clear margin."""
    generalises = fit["held_out"] < CLEAR_COST_RATIO * fit["training"]
    if fit is best:
        return "best" if generalises else "unclear"
    if fit["held_out"] > CLEAR_COST_RATIO * best["held_out"]:
        if generalises and fit["training"] > CLEAR_COST_RATIO * best["training"]:
            return "underfits"
        if 2 * fit["training"] < best["training"]:
            return "overfits"
    return "unclear"


def overfitting(sampler: Sampler, style: Style) -> MultipleChoice:
    """Which of three degrees is the one to choose, or which overfits, if any does?"""
    name, too_high = style.pick(("choose-degree", [8, 9]), ("find-overfit", [9]))
    degree = sampler.between(2, 4)
    degrees = [degree, *sampler.several([*range(1, degree), *too_high], 2)]
    verdicts = ["unclear"]
    while "unclear" in verdicts:
        roots = sampler.several(range(-9, 10, 3), degree)
        y = {}
        for x in range(-10, 11):
            y[x] = 20 * math.prod(x - root for root in roots) // 7**degree + sampler.between(-4, 4)
        fits = [fit_costs(y, each) for each in degrees]
        verdicts = [verdict_on(fit, fits[0]) for fit in fits]
    options = list(zip(verdicts, fits))
    right = "best"
    if name == "find-overfit":
        right = "overfits" if "overfits" in verdicts else "none"
        options.append(("none" if right == "none" else "not-none", {}))
    table = list(zip(*sorted(list(fit.values()) for fit in fits)))
    return question(name, {}, options, right, table)


def two_valleys(sampler: Sampler) -> MultipleChoice:
    """In which of two valleys does descent end, and is it the lower one?"""
    hill, height = sampler.between(-4, 6), 10 * sampler.between(0, 30)
    left, right, formula = sampler.pick(VALLEYS)
    problem = formula_problem(formula.replace("u", f"(x-({hill}))") + f"+{height}", 0)
    xs = range(hill + left - 1, hill + right + 2)
    start = hill + sampler.pick([left - 1, left + 1, -1, 1, right - 1, right + 1])
    descent = descend(lambda point: problem.gradient(point, 0), [float(start)], 0.002)
    end = round(next(islice(descent, 50, None))[0])
    other = 2 * hill + left + right - end
    g = {x: problem.cost([x]) for x in xs}
    places = {"start": start, "hill": hill, "end": end, "other": other}
    places |= {"g_end": g[end], "g_other": g[other]}
    name = "global-minimum" if g[end] < g[other] else "local-minimum"
    return question(name, places, FOUR_OPTIONS, "right", [xs, list(g.values())], problem.cost)


def best_theta_question(sampler: Sampler) -> MultipleChoice:
    """Which of four points (θ₀, θ₁) has the best line? The others cost twice as much or more."""
    X = [[1, x] for x in sampler.pick([(-1, 0, 1, 2), (-2, -1, 0, 1), (-1, 0, 2, 2)])]
    centre = (sampler.between(1, 3), sampler.between(1, 3))
    cost = partial(J, X=X, y=[h(centre, x) + Fraction(sign, 2) for x, sign in zip(X, NOISE)])
    table = [THETA_GRID, *[[cost((a, b)) for a in THETA_GRID] for b in THETA_GRID]]
    grid = [theta for theta in product(THETA_GRID, repeat=2) if theta != centre]
    costs: Numbers = [1, 1]
    while costs[1] < 2 * costs[0]:
        points = sorted(sampler.several(grid, 4), key=cost)
        costs = list(map(cost, points))
    options = [
        (key, {"theta": theta, "cost": cost(theta)})
        for key, theta in zip(["best", "worse", "worse", "worse"], points)
    ]
    return question("best-point", {"least": costs[0]}, options, "best", table, cost)


def scaling(sampler: Sampler, style: Style) -> MultipleChoice:
    """A feature's value after standardisation or mean normalisation, among usual slips."""
    unit, centre = sampler.pick([1, 2, 5, 10]), sampler.between(8, 20)
    column = [Fraction(unit * (centre + deviation)) for deviation in sampler.pick(DEVIATIONS)]
    mean, sigma = mean_and_deviation(column)
    x = sampler.pick([value for value in column if value != mean])
    span = max(column) - min(column)
    listed = ", ".join(map(str, column))
    places = {"values": listed, "x": x, "mean": mean, "sigma": sigma, "span": span}
    for name, spread in [("standard", sigma), ("normalised", span)]:
        places[name] = float((x - mean) / spread)
        places[f"minus_{name}"] = -places[name]
    return question(style.pick("standardise", "normalise"), places, FOUR_OPTIONS, "right")


def question(name: str, *parts: Any) -> MultipleChoice:
    """The question with this wording."""
    return MultipleChoice(wordings("experiments")[name], *parts)


EXPERIMENTS: dict[str, Callable[[Sampler, Style], MultipleChoice]] = {
    "rate": rate_question,
    "overfitting": overfitting,
    "valley": lambda sampler, style: style.pick(two_valleys, best_theta_question)(sampler),
    "scaling": scaling,
}
