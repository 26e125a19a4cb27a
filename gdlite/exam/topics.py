"""One maker of small, tidy questions for each topic."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from gdlite.exam.marking import Replay, replays
from gdlite.exam.minimizing import minimize
from gdlite.exam.problem import Theta, describe
from gdlite.exam.tracing import Trace, trace
from gdlite.exam.working import Working
from gdlite.fitting.recipe import COSTS, METHODS, Cost
from gdlite.formulas import dot, errors, h
from gdlite.numerals import Number, counted, equals, factor, show, subscript
from gdlite.render.blocks import Document, Lines, labelled

RATES = [Fraction(1, k) for k in (2, 4, 5, 10, 10, 10, 20, 100)]
CONVENTIONS = ["J", "J", "E", "E", "MSE", "SSE"]


class Question(NamedTuple):
    ask: str
    given: list[tuple[str, str]]
    symbols: Sequence[str]
    key: Theta
    slips: Iterable[Replay]
    working: Callable[[], Document]


def hypothesis(chance: Random) -> Question:
    n = chance.choice([2, 3])
    theta: Theta = [
        Fraction(chance.randint(-8, 10), chance.choice([1, 1, 2])) for _ in range(n + 1)
    ]
    x = [1, *chance.sample([-3, -2, 2, 3, 4, 5, 6, 10], n)]
    given = [
        ("Model", "h(x) = θᵀx, with x₀ = 1"),
        ("θ", describe([subscript("θ", j) for j in range(n + 1)], theta)),
        ("x", describe([subscript("x", j + 1) for j in range(n)], x[1:])),
    ]
    slips = [
        Replay("no-intercept", "You left out θ₀, which counts once.", [h(theta[1:], x[1:])]),
        Replay("misaligned", "θ₀ goes with x₀ = 1, and θ₁ with x₁.", [h(theta, [*x[1:], 1])]),
    ]
    products = " + ".join(f"{factor(t)} × {factor(x_j)}" for t, x_j in zip(theta, x))
    return _one("Find h(x).", given, "h(x)", h(theta, x), slips, [f"h(x) = {products}"])


def cost(chance: Random) -> Question:
    worked = _table(chance, steps=0)
    problem, step, own = worked.problem, worked.trace[0], worked.recipe.cost
    error = errors(step.theta, problem.X, problem.y)
    slips = _conventions(own, len(error), [step.cost], lambda other: other.formula)
    story, times = "You squared the sum. Square each error, then sum.", own.factor(len(error)) / 2
    slips.append(Replay("no-square", story, [times * sum(error) ** 2]))
    slips.append(Replay("no-square", "You did not square the errors.", [times * sum(error)]))
    table = problem.table(step.theta, range(len(error)), squares=True)
    working: Document = [table, Lines([problem.cost_line(step)])]
    ask = f"Find the cost {own.name} at this θ."
    return Question(ask, _given(worked), [own.name], [step.cost], slips, lambda: working)


def gradient(chance: Random) -> Question:
    worked = _table(chance, steps=0)
    own, key = worked.recipe.cost, worked.trace[0].gradient or ()
    slips = _conventions(own, worked.recipe.m, key, lambda c: f"{c.before_slope}Σ error·xⱼ")
    slips.append(Replay("sign", "The error is h(x) − y, not y − h(x).", [-slope for slope in key]))
    slips.append(Replay("no-x", "Multiply each error by its xⱼ, then sum.", [key[0], key[0]]))
    symbols = [f"∂{own.name}/∂{symbol}" for symbol in worked.problem.symbols]
    ask = f"Find the gradient of {own.name} at this θ."
    return Question(ask, _given(worked), symbols, key, slips, worked.lines_of_working)


def batch(chance: Random) -> Question:
    return _updates(_table(chance, steps=chance.choice([1, 1, 2]), rate=chance.choice(RATES)))


def stochastic(chance: Random) -> Question:
    order = chance.sample([1, 2, 3], 2)
    worked = _table(chance, steps=2, method="stochastic", order=order, rate=chance.choice(RATES))
    return _updates(worked, f": on row {order[0]}, then row {order[1]}")


def minibatch(chance: Random) -> Question:
    size = chance.choice([2, 2, 3])
    K = sorted(chance.sample(range(1, 6), size))
    options: dict[str, Any] = {"order": K, "batch_size": size, "rate": chance.choice(RATES)}
    rows = f", on the rows K = {{{', '.join(map(str, K))}}}"
    return _updates(_table(chance, m=5, steps=1, method="minibatch", **options), rows)


def polynomial(chance: Random) -> Question:
    degree, features = chance.choice([(2, 1), (1, 2)])
    rate = chance.choice(RATES[3:])
    return _updates(_table(chance, chance.choice([2, 3]), features, degree, steps=1, rate=rate))


def formula(chance: Random) -> Question:
    a, b, c = (chance.randint(1, 4) for _ in range(3))
    text = chance.choice(
        [f"{a}(x-{b})^2", f"{a}x^2+{b}x+{c}", f"x^3-{3 * a}x", f"{a}x^2+{b}y^2", f"x^2+{a}y^2-xy"]
    )
    start = chance.sample([-2, -1, 1, 2, 3, 4], 1 + ("y" in text))
    worked = minimize(text, start=start, rate=chance.choice(RATES), steps=chance.choice([1, 2, 2]))
    given = [rule for rule in worked.problem.rules() if rule[0] != "Derivative"]
    derivatives = labelled([rule for rule in worked.problem.rules() if rule not in given])
    return _descent(worked, "gradient descent", given, [derivatives])


def stable_rate(chance: Random) -> Question:
    xs = sorted(chance.sample(range(1, 5), chance.choice([2, 3])))
    worked = trace(
        xs,
        [chance.randint(1, 9) for _ in xs],
        cost=chance.choice(CONVENTIONS),
        steps=0,
        intercept=False,
    )
    own, times = worked.recipe.cost, worked.recipe.cost.factor(len(xs))
    curvature = times * dot(xs, xs)
    slips = _conventions(own, len(xs), [2 / curvature], lambda other: other.formula, power=-1)
    story = "That rate lands on the optimum in one update. Rates up to twice it still converge."
    slips.append(Replay("half", story, [1 / curvature]))
    lines = [
        f"Each update multiplies the distance from the optimum by 1 − {own.letter}·c, where",
        f"c = {own.before_slope}Σ x² = {times} × {dot(xs, xs)} {equals(curvature)}.",
        f"The distance shrinks while 1 − {own.letter}·c stays above −1, so the limit is",
        f"{own.letter} = 2/c",
    ]
    ask = "Find the largest stable rate: the limit below which batch descent converges."
    return _one(ask, _given(worked)[:-1], own.letter, 2 / curvature, slips, lines)


def normal(chance: Random) -> Question:
    worked = _table(chance, chance.choice([3, 4]), method="normal")
    problem = worked.problem
    x, y = [row[1] for row in problem.X], problem.y
    story = "You solved each equation as if the other θⱼ were 0. Solve the two together."
    slips = [Replay("uncoupled", story, [sum(y) / len(y), dot(x, y) / dot(x, x)])]
    ask, given = "Solve the normal equation for the best line.", _given(worked)[:2]
    return Question(ask, given, problem.symbols, worked.theta, slips, worked.lines_of_working)


def backwards(chance: Random) -> Question:
    a, b, start = chance.randint(1, 3), chance.randint(1, 5), chance.randint(-3, 8)
    rate = chance.choice([rate for rate in RATES if 2 * a * rate != 1])
    start += start == b
    worked = minimize(f"{a}(x-{b})^2", start=start, rate=rate)
    function, slope, update, eta, begin = worked.problem.rules()
    (end,), (g,), c = worked.theta, worked.trace[0].gradient or (), 2 * a * rate
    given, added = [function, update, ("After", f"x = {show(end)}")], "You added the step."
    if chance.random() < 0.5:
        slips = [Replay("sign", added, [-rate]), Replay("no-2", "g′ has a factor 2.", [2 * rate])]
        lines = [
            f"{slope[1]}, so g′({start}) = {show(g)}",
            f"{show(end)} = {start} − η × {factor(g)}",
        ]
        lines.append(f"η = ({start} − {factor(end)}) / {factor(g)}")
        given.insert(2, begin)
        return _one("One update was made. Find the rate.", given, "η", rate, slips, lines)
    story = "You took the slope at the new x. It is taken at the old one."
    slips = [Replay("sign", added, [(end + c * b) / (1 + c)])]
    slips.append(Replay("new-slope", story, [end + c * (end - b)]))
    lines = [slope[1], f"{show(end)} = x − {show(c)}(x − {b}) = {show(1 - c)}·x + {show(c * b)}"]
    lines.append(f"x = ({show(end)} − {show(c * b)}) / {factor(1 - c)}")
    given.insert(2, eta)
    return _one("One update was made. Find the start.", given, "x", start, slips, lines)


def epoch(chance: Random) -> Question:
    m, size = 10 * chance.randint(5, 50), chance.choice([8, 16, 20, 25, 32, 64])
    epochs, (full, short) = chance.randint(2, 10), divmod(m, size)
    each = full + bool(short)
    given = [("Rows", f"m = {m}"), ("Batch size", f"{size}; a short last batch is kept")]
    slips = [
        Replay("short-batch", "You dropped the short last batch.", [epochs * full]),
        Replay("one-epoch", "That is the count for one epoch.", [each]),
        Replay("method", "One update for each row is stochastic descent.", [epochs * m]),
    ]
    lines = [f"{m} = {full} × {size} + {short}, so an epoch has {counted(each, 'update')}"]
    lines.append(f"updates = {epochs} × {each}")
    ask = f"How many updates does mini-batch descent make in {epochs} epochs?"
    return _one(ask, given, "updates", epochs * each, slips, lines)


MAKERS = (hypothesis, cost, gradient, batch, stochastic, minibatch, polynomial, formula)
TOPICS = {
    maker.__name__.replace("_", "-"): maker
    for maker in (*MAKERS, stable_rate, normal, backwards, epoch)
}


def _table(chance: Random, m: int = 3, features: int = 1, degree: int = 1, **options: Any) -> Trace:
    columns = [chance.sample(range(-1, max(m, 6 - degree)), m) for _ in range(features)]
    y = [chance.randint(-1, 8) for _ in range(m)]
    start = [chance.randint(-1, 2) for _ in range(1 + features * degree)]
    x = sorted(zip(*columns))
    return trace(x, y, degree=degree, start=start, cost=chance.choice(CONVENTIONS), **options)


def _given(worked: Trace) -> list[tuple[str, str]]:
    table = worked.bowl.best.table
    rows = [f"({', '.join(map(show, row))})" for row in zip(*table.fractions())]
    data = f"({', '.join([*table.features, 'y'])}) = {', '.join(rows)}"
    rules = [("Rows", data), *worked.problem.rules()]
    if len(worked.trace) > 1:
        return rules
    return [("θ" if name == "Start" else name, text) for name, text in rules if name != "Update"]


def _updates(worked: Trace, rows: str = "") -> Question:
    return _descent(worked, METHODS[worked.recipe.method] + rows, _given(worked), [])


def _descent(
    worked: Working, method: str, given: list[tuple[str, str]], first: Document
) -> Question:
    problem, count = worked.problem, len(worked.trace) - 1

    def working() -> Document:
        steps = enumerate(zip(worked.trace, worked.trace[1:]))
        return first + [block for k, pair in steps for block in problem.update(k, *pair)]

    ask, slips = (
        f"Make {counted(count, 'update')} of {method}.",
        replays(problem, problem.start, 0, count),
    )
    return Question(ask, given, problem.symbols, worked.theta, slips, working)


def _one(
    ask: str,
    given: list[tuple[str, str]],
    name: str,
    key: Number,
    slips: list[Replay],
    lines: list[str],
) -> Question:
    """A question whose answer is the one number that its last line of working comes to."""
    working: Document = [Lines([*lines[:-1], f"{lines[-1]} {equals(key)}"])]
    return Question(ask, given, [name], [key], slips, lambda: working)


def _conventions(
    own: Cost, m: int, key: Theta, written: Callable[[Cost], str], power: int = 1
) -> list[Replay]:
    """The key as it comes out under each of the other costs."""
    return [
        Replay(
            "convention",
            f"You used the factor of {other.name}, not of {own.name}.",
            [value * (other.factor(m) / own.factor(m)) ** power for value in key],
            [f"yours:  {written(other)}", f"right:  {written(own)}"],
        )
        for other in COSTS.values()
        if other != own
    ]
