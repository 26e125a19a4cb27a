"""Multiple-choice questions on the results of real runs, on invented data.

The runs are in fractions, so that a seed gives the same question on every Python. The data are
built, or else drawn again, so that one option is right by a clear margin.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import islice, product
from typing import Any

from gdlite.core.least_squares import eliminate, products, solve
from gdlite.core.scaling import mean_and_deviation
from gdlite.exam.multiple_choice import MultipleChoice, Places, wordings
from gdlite.exam.topics import Sampler, Style
from gdlite.formulas import J, batch_descent, descend, powers, stochastic_descent
from gdlite.numerals import Columns, Number, Numbers

UPDATES = 10
MARGIN = 3  # a cost is clearly higher than another if it is this many times as high
# On a standardised feature, batch descent is fastest at α = 1, and diverges beyond 2.
STANDARDISED_ROWS: Columns = [[1, Fraction(x, 5)] for x in (-7, -1, 1, 7)]
RATES = {"small": ["0.005", "0.01"], "good": ["0.4", "0.5", "0.6"], "large": ["2.1", "2.2"]}
TRAINING_X = range(-10, 11, 2)
HELD_OUT_X = range(-9, 10, 2)
THETA_GRID = range(5)
# Deviations from a mean, whose σ is a whole number.
DEVIATIONS = [(-7, -1, 1, 7), (-3, -1, 0, 1, 3), (-7, -1, 1, 2, 5), (-5, -2, -1, 1, 7)]


def noisy_line(sampler: Sampler) -> tuple[Numbers, Number]:
    """y for the standardised rows, and the least cost. No line explains any of the noise."""
    intercept, slope, noise = sampler.between(2, 6), sampler.between(2, 6), sampler.between(2, 4)
    residuals = [noise, -noise, -noise, noise]
    y = [intercept + slope * x + residual for (_, x), residual in zip(STANDARDISED_ROWS, residuals)]
    return y, Fraction(noise**2, 2)


def cost_curve(descent: Iterable[Numbers], y: Numbers) -> Numbers:
    """J at θ = 0, and after each of the first updates."""
    return [J(theta, STANDARDISED_ROWS, y) for theta in [[0, 0], *islice(descent, UPDATES)]]


def batch_curve(y: Numbers, alpha: str) -> Numbers:
    """The cost curve of batch descent."""
    eta: Number = Fraction(alpha) / len(y)
    return cost_curve(batch_descent([0, 0], STANDARDISED_ROWS, y, eta), y)


def judge_rate(sampler: Sampler) -> MultipleChoice:
    """Is this run's learning rate too small, good or too large?"""
    y, least = noisy_line(sampler)
    right = sampler.pick(list(RATES))
    costs = batch_curve(y, sampler.pick(RATES[right]))
    places = {"least": least, "first": costs[0], "last": costs[-1]}
    table = [range(UPDATES + 1), costs]
    return question("judge-rate", places, [(verdict, {}) for verdict in RATES], right, table)


def match_rate(sampler: Sampler) -> MultipleChoice:
    """Which of three runs had this learning rate?"""
    y, least = noisy_line(sampler)
    rates = {verdict: sampler.pick(RATES[verdict]) for verdict in sampler.several(list(RATES), 3)}
    right = sampler.pick(list(RATES))
    places = {**rates, "rate": rates[right]}
    options = [(verdict, {"n": n}) for n, verdict in enumerate(rates, 1)]
    table = [range(UPDATES + 1), *[batch_curve(y, alpha) for alpha in rates.values()]]
    return question("match-rate", places, options, right, table)


def match_method(sampler: Sampler) -> MultipleChoice:
    """Which of two runs is stochastic descent? Its cost clearly rises, at least twice."""
    rises: Numbers = []
    while len(rises) < 2:
        y, least = noisy_line(sampler)
        picks = [sampler.between(0, len(y) - 1) for _ in range(UPDATES)]
        eta: Number = Fraction("0.4")
        costs = cost_curve(stochastic_descent([0, 0], STANDARDISED_ROWS, y, eta, picks), y)
        rises = [new for old, new in zip(costs, costs[1:-1]) if new - old > max(costs) / 10]
    curves = {"batch": batch_curve(y, "0.4"), "stochastic": costs}
    methods = sampler.several(list(curves), 2)
    options = [(method, {"n": n}) for n, method in enumerate(methods, 1)]
    table = [range(UPDATES + 1), *[curves[method] for method in methods]]
    return question("match-method", {}, options, "stochastic", table)


def fit_costs(y: dict[int, Number], degree: int) -> Places:
    """The training cost and the held-out cost of the best polynomial of this degree."""
    rows = [[*powers(x, degree), y[x]] for x in TRAINING_X]
    matrix = [list(map(Fraction, row)) for row in products(list(zip(*rows)))]
    triangle = eliminate(matrix)
    theta = solve(triangle, triangle.targets)
    training, held_out = (
        J(theta, [powers(x, degree) for x in xs], [y[x] for x in xs])
        for xs in (TRAINING_X, HELD_OUT_X)
    )
    return {"degree": degree, "training": training, "held_out": held_out}


def verdict_on(fit: Places, best: Places) -> str:
    """How a fit compares with that of the true degree: "unclear", unless by a clear margin."""
    generalises = fit["held_out"] < MARGIN * fit["training"]
    if fit is best:
        return "best" if generalises else "unclear"
    if fit["held_out"] > MARGIN * best["held_out"]:
        if generalises and fit["training"] > MARGIN * best["training"]:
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
    return question(name, {}, options, right, table).shuffled(sampler)


def two_valleys(sampler: Sampler) -> MultipleChoice:
    """In which of two valleys does descent end, and is it the lower one?"""
    hill = sampler.between(-4, 6)
    left, right = sampler.pick([(2, 3), (3, 2), (3, 4), (4, 3)])  # from the hill to each valley
    height = 10 * sampler.between(0, 30)

    def g(x: Number) -> Number:
        u = x - hill
        return 3 * u**4 + 4 * (left - right) * u**3 - 6 * left * right * u**2 + height

    def gradient(point: Numbers) -> Numbers:
        u = point[0] - hill
        return [12 * u * (u + left) * (u - right)]

    valleys = [hill - left, hill + right]
    xs = range(valleys[0] - 1, valleys[1] + 2)
    start = sampler.pick([x for x in xs if gradient([x]) != [0]])
    end = round(next(islice(descend(gradient, [start], 0.001), 200, None))[0])
    other = sum(valleys) - end
    places = {"start": start, "hill": hill, "end": end, "other": other}
    places |= {"g_end": g(end), "g_other": g(other)}
    name = "global-minimum" if g(end) < g(other) else "local-minimum"
    options = [(key, places) for key in wordings("experiments")[name]["options"]]
    return question(name, places, options, "right", [xs, list(map(g, xs))], g).shuffled(sampler)


def best_point(sampler: Sampler) -> MultipleChoice:
    """Which of four points (θ₀, θ₁) has the best line? Each cost is twice the next, or more."""
    X = [[1, x] for x in sampler.pick([(-1, 0, 1, 2), (-2, -1, 0, 1), (-1, 0, 2, 2)])]
    intercept, slope = sampler.between(1, 3), sampler.between(1, 3)
    y: Numbers = [intercept + slope * x + Fraction(sampler.between(-1, 1), 2) for _, x in X]

    def cost(*theta: Number) -> Number:
        return J(theta, X, y)

    costs = {theta: cost(*theta) for theta in product(THETA_GRID, repeat=2)}
    table = [THETA_GRID, *[[costs[a, b] for a in THETA_GRID] for b in THETA_GRID]]
    del costs[intercept, slope]  # whose contour would be too small to see
    ranked: Numbers = [1, 1]
    while any(higher < 2 * lower for lower, higher in zip(ranked, ranked[1:])):
        points = sorted(sampler.several(list(costs), 4), key=costs.__getitem__)
        ranked = [costs[point] for point in points]
    options = []
    for key, (a, b) in zip(["best", "worse", "worse", "worse"], points):
        options.append((key, {"intercept": a, "slope": b, "cost": costs[a, b]}))
    places = {"least": ranked[0]}
    return question("best-point", places, options, "best", table, cost).shuffled(sampler)


def scaling(sampler: Sampler, style: Style) -> MultipleChoice:
    """A feature's value after standardisation or mean normalisation, among usual slips."""
    unit = sampler.pick([1, 2, 5, 10])
    centre = sampler.between(8, 20)
    column = [Fraction(unit * (centre + deviation)) for deviation in sampler.pick(DEVIATIONS)]
    mean, sigma = mean_and_deviation(column)
    x = sampler.pick([value for value in column if value != mean])
    span = max(column) - min(column)
    name, spread, other = style.pick(("standardise", sigma, span), ("normalise", span, sigma))
    values = {"right": (x - mean) / spread, "other-spread": (x - mean) / other}
    values |= {"reversed": (mean - x) / spread, "both": (mean - x) / other}
    options = [(key, {"z": f"{float(round(z, 2)):+.2f}"}) for key, z in values.items()]
    listed = ", ".join(map(str, column))
    places = {"values": listed, "x": x, "mean": mean, "sigma": sigma, "span": span}
    return question(name, places, options, "right").shuffled(sampler)


def question(name: str, *parts: Any) -> MultipleChoice:
    """The question with this wording."""
    return MultipleChoice(wordings("experiments")[name], *parts)


EXPERIMENTS: dict[str, Callable[[Sampler, Style], MultipleChoice]] = {
    "rate": lambda sampler, style: style.pick(judge_rate, match_rate, match_method)(sampler),
    "overfitting": overfitting,
    "valley": lambda sampler, style: style.pick(two_valleys, best_point)(sampler),
    "scaling": scaling,
}
