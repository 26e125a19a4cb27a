"""The written questions. Each option is put to a calculation, and only the key may pass it.

A check gives a value for every option, in the order written. It is None for an option that no
calculation can settle, such as a purpose or a definition.
"""

import math
import re
from fractions import Fraction as F
from itertools import combinations, cycle, islice, permutations

import pytest
from support import factor, least_squares, misses, polynomial_rows, slopes, updated

from gdlite import practice
from gdlite.exam.multiple_choice import wordings

IDEAS = wordings("ideas")
x, y = [1, 2, 3, 4, 6], [2, 5, 4, 9, 10]
X = polynomial_rows(x, 1)
BEST = least_squares(X, y)
START = [F(1), F(-1)]
SMALL = F(1, 50)
TINY = F(1, 10**6)
CHECKS = {}


def check(function):
    CHECKS[function.__name__.replace("_", "-")] = function
    return function


def true_or_false(function):
    CHECKS[function.__name__.replace("_", "-")] = lambda: [function(), not function()]
    return function


def numbers_in(name):
    options = IDEAS[name]["options"].values()
    return [[F(number) for number in re.findall(r"[\d.]+", each["text"])] for each in options]


def cost(theta, X=X, y=y, name="J"):
    return factor(name, len(y)) * sum(error**2 for error in misses(theta, X, y)) / 2


def least(X, y=y):
    return cost(least_squares(X, y), X, y)


def run(theta, rate, count, X=X, y=y):
    path = [[float(value) for value in theta]]
    for _ in range(count):
        path.append(updated(path[-1], X, y, float(rate)))
    return path


def on_rows(theta, K, rate):
    return updated(theta, [X[k] for k in K], [y[k] for k in K], rate)


def stochastic_excess(theta, rates):
    """How far J is above its minimum, on average over the last two epochs."""
    costs = []
    for k, rate in zip(cycle(range(5)), rates):
        theta = on_rows([float(value) for value in theta], [k], rate)
        costs.append(cost(theta) - cost(BEST))
    return sum(costs[-10:]) / 10


def derivative(f, at):
    return (f(at + TINY) - f(at - TINY)) / (2 * TINY)


def partials(f, theta):
    def along(j):
        return lambda value: f([*theta[:j], value, *theta[j + 1 :]])

    return [derivative(along(j), theta[j]) for j in range(len(theta))]


def is_convex(f, points):
    for a, b in combinations(points, 2):
        if f([(u + v) / 2 for u, v in zip(a, b)]) > (f(a) + f(b)) / 2:
            return False
    return True


def standardised(values, like=None):
    like = like or values
    mean = sum(like) / len(like)
    sigma = math.sqrt(sum((value - mean) ** 2 for value in like) / len(like))
    return [(value - mean) / sigma for value in values]


def valley_reached(start, rate=0.01, count=500, noise=(0,)):
    """On x⁴ − 3x² + x, whose deeper valley is at -1.3 and whose shallower one is at 1.13."""
    for jolt in islice(cycle(noise), count):
        start -= rate * (4 * start**3 - 6 * start + 1 + jolt)
    return "deep" if start < 0 else "shallow"


def polynomial_costs(degree):
    """The training and the held-out cost, on a line with noise of alternating sign."""
    train, held = range(10), [F(2 * k + 1, 2) for k in range(9)]
    targets = [k + (-1) ** k for k in train]
    theta = least_squares(polynomial_rows(train, degree), targets)
    return (
        cost(theta, polynomial_rows(train, degree), targets),
        cost(theta, polynomial_rows(held, degree), held),
    )


SOME_THETAS = [[F(a), F(b)] for a in (-9, 0, 4) for b in (-3, 1, 8)]


@check
def intercept():
    old, new = (lambda x: 1 + 3 * x), (lambda x: 3 + 3 * x)
    return [
        all(new(k) == old(k) + 2 for k in x),
        all(new(k) == old(k - 2) for k in x),
        new(0) == old(0),
        all(new(k) == 3 * old(k) for k in x),
    ]


@check
def linear_in_theta():
    rows, theta = polynomial_rows(x, 2), [F(1), F(2), F(3)]
    same_rule = partials(lambda theta: cost(theta, rows), theta) == slopes(theta, rows, y)
    return [same_rule, slopes(theta, rows, y)[2] == 0, None, None]


@check
def parameter_count():
    theta = least_squares(polynomial_rows(range(10), 3), y * 2)
    return [count == [len(theta)] for count in numbers_in("parameter-count")]


@check
def constant_feature():
    at_zero = misses(BEST, [[1, 0]], [0])[0]
    return [at_zero == BEST[0], at_zero == 0, max(x) == 1, BEST[0] == 1]


@check
def shape_of_X():
    rows = [[1, *features] for features in [[7, 8, 9]] * 50]
    return [shape == [len(rows), len(rows[0])] for shape in numbers_in("shape-of-X")]


@check
def shapes_of_theta_and_y():
    rows = polynomial_rows(range(200), 5)
    theta = least_squares(rows, y * 40)
    lengths = [len(theta), len(misses(theta, rows, y * 40))]
    return [each == lengths for each in numbers_in("shapes-of-theta-and-y")]


@check
def shape_of_gradient():
    gradient = partials(lambda theta: cost(theta, polynomial_rows(range(80), 4), y * 16), [1] * 5)
    return [count == [len(gradient)] for count in numbers_in("shape-of-gradient")]


@check
def why_square():
    level = [[1]] * 5
    pulled = least_squares(level, [0, 0, 0, 0, 100])[0]  # absolute errors give the median, 0
    in_y_units = cost([0], level, [10 * value for value in y]) == 10 * cost([0], level)
    return [cost([0], [[1], [1]], [3, -3]) > 0, pulled <= 0, in_y_units, None]


@check
def why_half():
    moves = partials(lambda theta: cost(theta, name="MSE"), BEST) != [0, 0]
    was_convex = is_convex(lambda theta: cost(theta, name="MSE"), SOME_THETAS)
    return [derivative(lambda u: u**2 / 2, F(7)) == 7, moves, None, not was_convex]


@check
def why_mean():
    ratios = [cost(START, X * 2, y * 2, name) / cost(START, name=name) for name in "JE"]
    return [ratios == each for each in ([1, 2], [2, 1], [F(1, 2), 1], [2, 2])]


@check
def same_contour():
    mirrored = [2 * best - value for best, value in zip(BEST, START)]
    return [
        cost(START) == cost(mirrored),
        misses(START, X, y) == misses(mirrored, X, y),
        START[1] == mirrored[1],
        START[0] == mirrored[0],
    ]


@check
def gradient_direction():
    def rise(angle):
        return cost([START[0] + 1e-4 * math.cos(angle), START[1] + 1e-4 * math.sin(angle)])

    angles = [math.radians(degrees) for degrees in range(360)]
    up, down = max(angles, key=rise), min(angles, key=rise)
    to_best = math.atan2(BEST[1] - START[1], BEST[0] - START[0])
    gradient = math.atan2(*slopes(START, X, y)[::-1])
    return [math.cos(gradient - way) > 0.999 for way in (up, down, to_best, up + math.pi / 2)]


@check
def negative_derivative():
    new = -1 - SMALL * derivative(lambda x: (x - 1) ** 2, F(-1))
    outcome = (new > -1, (new - 1) ** 2 > 4)
    return [outcome == each for each in [(1, 0), (0, 0), (1, 1), (0, 1)]]


@check
def shrinking_steps():
    path = run(START, SMALL, 50)
    norms = [math.hypot(*slopes(theta, X, y)) for theta in path]
    divided = math.dist(path[9], path[10]) < SMALL * norms[9] / 2
    return [norms == sorted(norms, reverse=True), divided, None, math.hypot(*path[-1]) < 1]


@check
def start_at_local_minimum():
    slope = 12 * (-2) ** 3 - 12 * (-2) ** 2 - 72 * -2  # of 3x⁴ − 4x³ − 36x², which is lower at 3
    moves = [-2 - rate * slope != -2 for rate in (SMALL, 1000)]
    return [not any(moves), moves[0], moves[0], moves[1]]


@check
def restart():
    ends = [valley_reached(-2), valley_reached(1.13, count=5000), valley_reached(1.13, 0.001)]
    shifted = derivative(lambda x: x**4 - 5, F(2)) != derivative(lambda x: x**4, F(2))
    return [*(end == "deep" for end in ends), shifted]


@check
def simultaneous():
    (a, b), (da, db) = START, [SMALL * slope for slope in slopes(START, X, y)]
    sequential = [a - da, b - SMALL * slopes([a - da, b], X, y)[1]]
    mean = (da + db) / 2
    right = [value - SMALL * slope for value, slope in zip(START, partials(cost, START))]
    return [
        right == new for new in ([a - da, b - db], sequential, [a, b - db], [a - mean, b - mean])
    ]


@check
def chain_rule():
    by_theta = derivative(lambda theta1: 2 + theta1 * 7, F(3))  # at θ₁ = 3 and x₁ = 7, with y = 5
    by_x = derivative(lambda x1: 2 + 3 * x1, F(7))
    by_h = derivative(lambda h: (h - 5) ** 2 / 2, F(23))
    return [value == 7 for value in (by_theta, by_x, derivative(lambda theta1: 5, F(3)), by_h)]


@check
def alpha_and_eta():
    step = updated(START, X * 20, y * 20, F(1, 2))
    return [
        updated(START, X * 20, y * 20, *eta, "E") == step for eta in numbers_in("alpha-and-eta")
    ]


@check
def rising_cost():
    assert cost(run(START, 0.2, 1)[-1]) > cost(START)
    remedies = [(START, SMALL, 20), (START, 0.4, 20), (START, 0.2, 200), ([3.7, 0.6], 0.2, 20)]
    return [cost(run(*remedy)[-1]) < cost(START) for remedy in remedies]


@check
def why_scale():
    rooms, area = [1, 4, 2, 5, 3], [500, 900, 4000, 2500, 1500]
    raw = [[1, *row] for row in zip(rooms, area)]
    scaled = [[1, *row] for row in zip(standardised(rooms), standardised(area))]

    def converges(rows, rate):
        return cost(run([0, 0, 0], rate, 20, rows)[-1], rows) < 1.01 * least(raw)

    helps = converges(scaled, 0.5) and not any(converges(raw, 2.0**-k) for k in range(18, 30))
    had_minima = not is_convex(lambda theta: cost([1, *theta], raw), SOME_THETAS)
    return [helps, len(scaled[0]) < len(raw[0]), had_minima, len(scaled) < len(raw)]


@check
def scaling_new_input():
    theta = least_squares([[1, z] for z in standardised(x)], y)
    new = [7, 9, 20]

    def predictions(theta, values):
        return [float(theta[0] + theta[1] * value) for value in values]

    ways = [predictions(theta, each) for each in (standardised(new, x), standardised(new), new)]
    ways.append(standardised(ways[-1], x))
    return [way == pytest.approx(predictions(BEST, new)) for way in ways]


@check
def standardised_values():
    z = standardised([0, 0, 0, 0, 50])
    moments = [sum(value**k for value in z) / 5 for k in (1, 2, 3)]
    in_range = [(min(z), max(z)) == (0, 1), max(map(abs, z)) <= 1]
    return [moments[:2] == pytest.approx([0, 1]), *in_range, moments[2] == pytest.approx(0)]


@check
def two_drawbacks():
    escapes = valley_reached(1.13, noise=[300] + [0] * 499) != valley_reached(1.13)
    is_noisy = slopes(START, X, y) != partials(cost, START)
    return [escapes, None, is_noisy, is_noisy]


@check
def updates_per_epoch():
    counts = [len(range(0, 1000, size)) for size in (1000, 50, 1)]
    return [each == counts for each in numbers_in("updates-per-epoch")]


@check
def why_jitter():
    moves = all(on_rows(BEST, [k], SMALL) != BEST for k in range(5))  # in fractions, at one rate
    return [moves, not is_convex(cost, SOME_THETAS), not moves, not moves]


@check
def settling():
    now = stochastic_excess(START, [0.02] * 2000)
    falling = [0.02 / (1 + k / 50) for k in range(2000)]
    rising = [0.02 + k / 10**5 for k in range(2000)]
    runs = [(BEST, falling), (BEST, rising), (START, [0.02] * 4000), (BEST, [0.02] * 2000)]
    return [stochastic_excess(*each) < now / 2 for each in runs]


@check
def when_stochastic_wins():
    one_pass = stochastic_excess(START, [0.005] * 1000)  # over the rows, each 200 times
    batch_pass = min(cost(run(START, rate / 100, 1)[-1]) for rate in range(1, 20)) - cost(BEST)
    precise = stochastic_excess(START, [0.05] * 5000) < cost(run(START, 0.05, 1000)[-1]) - cost(
        BEST
    )
    always_falls = cost(on_rows(BEST, [0], SMALL)) < cost(BEST)
    ends = [on_rows(on_rows(START, [a], SMALL), [b], SMALL) for a, b in [(0, 1), (1, 0)]]
    return [one_pass < batch_pass, precise, always_falls, ends[0] == ends[1]]


@check
def larger_mini_batch():
    def noise(size):
        steps = [on_rows(START, K, 1) for K in combinations(range(5), size)]
        return sum(math.dist(each, updated(START, X, y, 1)) for each in steps) / len(steps)

    return [noise(4) < noise(2), noise(4) > noise(2), None, noise(4) > noise(2)]


@check
def zero_training_cost():
    rows = polynomial_rows(x, 4)
    exact = misses(least_squares(rows, y), rows, y) == [0] * 5
    line = least_squares(X, [2 * value for value in x])
    training, held_out = polynomial_costs(9)
    assert training == least(rows) == 0
    return [exact, held_out < 1, cost(line, [[1, 50]], [100]) > 0, line == [0, 0]]


@check
def overfitting_remedy():
    lower, now, higher = (polynomial_costs(degree)[1] for degree in (1, 8, 9))
    return [lower < now, higher < now, None, None]


@check
def normal_equation():
    differs = math.dist(run(START, 0.1, 2000)[-1], BEST) > 1e-9
    absolute_errors = [sum(map(abs, misses([c], [[1]] * 3, [0, 0, 9]))) for c in (3, 0)]
    return [slopes(BEST, X, y) == [0, 0], None, differs, absolute_errors[0] <= absolute_errors[1]]


@check
def when_to_stop():
    costs = [cost(theta) for theta in run(START, 0.1, 1000)]
    flat = next(new for old, new in zip(costs, costs[1:]) if old - new < 1e-9)
    near = 1.001 * cost(BEST)
    return [flat < near, 0 in costs, costs[1] < near, min(costs) < 0.1]


@true_or_false
def negative_cost():
    return cost([0, 0]) < 0


@true_or_false
def same_minimiser():
    return partials(cost, BEST) == partials(lambda theta: cost(theta, name="E"), BEST) == [0, 0]


@true_or_false
def least_cost_is_zero():
    return cost(BEST) == 0


@true_or_false
def regression_local_minimum():
    return any(math.dist(run(theta, 0.1, 600)[-1], BEST) > 1e-3 for theta in SOME_THETAS)


@true_or_false
def polynomial_is_convex():
    rows = polynomial_rows(x, 5)
    return is_convex(
        lambda theta: cost(theta, rows), [a + b + a for a, b in permutations(SOME_THETAS[:4], 2)]
    )


@true_or_false
def zero_derivative():
    assert derivative(lambda x: -(x**2), F(0)) == 0
    return -(TINY**2) >= 0


@true_or_false
def rate_must_fall():
    return math.dist(run(START, 0.1, 1000)[-1], BEST) > 1e-6


@true_or_false
def any_rate():
    return cost(run(START, 1, 20)[-1]) < cost(START)


@true_or_false
def batch_never_rises():
    return all(cost(updated(theta, X, y, SMALL)) <= cost(theta) for theta in [*SOME_THETAS, BEST])


@true_or_false
def batch_order():
    return len({tuple(on_rows(START, K, SMALL)) for K in permutations(range(5))}) == 1


@true_or_false
def stochastic_can_rise():
    return cost(on_rows(BEST, [0], TINY)) > cost(BEST)


@true_or_false
def mean_gradient():
    singles = [slopes(START, [row], [target]) for row, target in zip(X, y)]
    return [sum(parts) / 5 for parts in zip(*singles)] == partials(cost, START)


@true_or_false
def one_parameter():
    return sum(new != old for new, old in zip(on_rows(START, [2], SMALL), START)) == 1


@true_or_false
def always_escapes():
    return valley_reached(1.13, count=5000, noise=(1, -1)) == "deep"


@true_or_false
def full_mini_batch():
    return on_rows(START, [3, 0, 4, 2, 1], SMALL) == updated(START, X, y, SMALL)


@true_or_false
def degree_and_training_cost():
    costs = [least(polynomial_rows(x, degree)) for degree in range(5)]
    return costs == sorted(costs, reverse=True)


@true_or_false
def lowest_training_cost():
    costs = [polynomial_costs(degree) for degree in (1, 9)]
    return min(costs) == min(costs, key=lambda pair: pair[1])


@true_or_false
def interpolation():
    return all(least(polynomial_rows(x, 4), order) == 0 for order in islice(permutations(y), 9))


@true_or_false
def scaling_and_least_cost():
    return least([[1, z] for z in standardised(x)]) < cost(BEST) - 1e-9


@true_or_false
def errors_sum_to_zero():
    return sum(misses(BEST, X, y)) == 0


@true_or_false
def normal_is_lower():
    return cost(BEST) < cost(run(START, 0.1, 1000)[-1]) - 1e-12


@pytest.mark.parametrize("name", IDEAS)
def test_only_the_right_option_passes_its_calculation(name):
    keys, results = list(IDEAS[name]["options"]), CHECKS[name]()
    assert len(results) == len(keys)
    assert [key for key, holds in zip(keys, results) if holds] == ["right"]


def value_of(formula, name):
    """A formula of the topic `recall` at START, for j = 1, k = 2 and K = {2, 3}."""
    K = [2, 3] if name == "minibatch" and "ᵏ" in formula else range(5)
    text = re.sub("⁽.⁾", "", formula.split(":= ")[-1])
    for old, new in {
        "h(x)": "h",
        "g′(x)": "3",
        "g(x)": "5",
        "xⱼ": "x",
        "θⱼ": "t",
        "|K|": "K",
    }.items():
        text = text.replace(old, new)
    text = text.translate(str.maketrans({"·": "*", "−": "-", "²": "**2", "α": "r", "η": "r"}))
    text = text.replace("½", "F(1, 2)").replace("2m", "2*m")
    text = re.sub(r"^(.*\()Σ (.*)(\)\*\*2)$", r"\1sum(\2 for h, x, y in rows)\3", text)
    text = re.sub("Σ (.*)", r"sum(\1 for h, x, y in rows)", text)
    rows = [(START[0] + START[1] * x[k], x[k], y[k]) for k in K]
    one = {"h": START[0] + START[1] * x[2], "x": x[2], "y": y[2]}
    return eval(
        text, {"F": F, "m": F(5), "K": F(2), "r": SMALL, "t": START[1], "rows": rows, **one}
    )


@pytest.mark.parametrize("convention", ["J", "E", "MSE", "SSE"])
def test_only_the_right_formula_gives_the_right_number(convention):
    def stepped(K):
        return updated(START, [X[k] for k in K], [y[k] for k in K], SMALL, convention)[1]

    truths = {
        "cost": cost(START, name=convention),
        "gradient": partials(lambda theta: cost(theta, name=convention), START)[1],
        "descent": x[2] - SMALL * 3,
        "batch": stepped(range(5)),
        "stochastic": stepped([2]),
        "minibatch": stepped([2, 3]),
    }
    names = {wording["ask"]: name for name, wording in wordings("recall").items()}
    for problem in practice(topic="recall", cost=convention, count=36, seed=1):
        name = names[problem.data.wording["ask"]]
        values = [value_of(choice, name) for choice in problem.choices]
        assert [k for k, value in zip("ABCD", values) if value == truths[name]] == [problem.answer]
