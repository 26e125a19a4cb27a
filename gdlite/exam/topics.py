"""A generator of small questions with tidy answers, for each topic that is a calculation."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from gdlite.common import limits
from gdlite.common.numerals import Columns, Numbers
from gdlite.exam.function_problem import FormulaProblem, function_options
from gdlite.exam.slips import Replay, Slip, other_conventions
from gdlite.exam.table_problem import TableProblem
from gdlite.exam.worked import (
    Request,
    Worked,
    asked_symbols,
    correct_answer,
    possible_slips,
    solve_and_mark,
)
from gdlite.fitting.options import read_table_options
from gdlite.fitting.reduction import reduce_table
from gdlite.formulas import h
from gdlite.symbolic.algebra import times
from gdlite.symbolic.calculus import derivative as differentiate
from gdlite.symbolic.parser import parse
from gdlite.tables.table import Table

MAX_ANSWER = 500
LARGEST_DENOMINATOR = 30  # of a key that does not end within three decimal places
RATES = [Fraction(1, k) for k in (2, 4, 5, 10, 10, 10, 20, 20, 100)]


Item = TypeVar("Item")


class Sampler:
    """Random choices that are the same on every version of Python.

    Python promises to keep only the stream of random() for a seed, so all else is built on that.
    """

    def __init__(self, seed: int) -> None:
        """The same seed gives the same choices."""
        self.stream = random.Random(seed)

    def between(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        return low + int(self.stream.random() * (high - low + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        """One of the items."""
        return items[self.between(0, len(items) - 1)]

    def several(self, items: Collection[Item], count: int) -> list[Item]:
        """`count` of the items, each at most once, in a random order."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]

    def dealt(self, items: Collection[Item]) -> Iterator[Item]:
        """The items in a random order, without end. None comes again until all have come."""
        while True:
            yield from self.several(items, len(items))


class Style(NamedTuple):
    """What stays the same in every version of a problem."""

    cost: str
    variant: int  # picks among a topic's kinds of question

    def pick(self, *kinds: Any) -> Any:
        """The kind that this style has."""
        return kinds[self.variant % len(kinds)]


class Question(NamedTuple):
    """A question and its key. For the topic `derivative`, the key and the slips are formulas."""

    symbols: Sequence[str]
    key: Numbers
    slips: list[Replay]
    given: Sequence[Any]  # all that it states, which tells it from any other of its topic
    worked: Worked | None = None
    topic: str = ""


def is_tidy(value: Any) -> bool:
    """Whether a number is small, and a short decimal or a simple fraction."""
    if isinstance(value, float) or abs(value) >= MAX_ANSWER:
        return False
    return 1000 % value.denominator == 0 or value.denominator < LARGEST_DENOMINATOR


def from_worked(worked: Worked, given: Sequence[Any]) -> Question:
    """Make a Question from a solved problem. Slips are computed only if the answer is tidy."""
    key = correct_answer(worked)
    slips = list(possible_slips(worked)) if all(map(is_tidy, key)) else []
    return Question(asked_symbols(worked.problem, worked.asked), key, slips, given, worked)


def table_problem(columns: Columns, **keywords: Any) -> TableProblem:
    """The problem for these columns, of which y is the last."""
    table = Table(columns)
    raw, options = read_table_options(table, keywords, "listed", limits.TRACE_STEPS)
    return TableProblem(reduce_table(table, raw), options)


def from_table(sampler: Sampler, shape: tuple[int, int], ask: str, **keywords: Any) -> Question:
    """A question on a random table of this shape, rows × features, from a random start."""
    m, feature_count = shape
    degree = keywords.get("degree", 1)
    features = [sampler.several(range(-1, max(m, 6 - degree)), m) for _ in range(feature_count)]
    features[0].sort()
    columns = [*features, [sampler.between(-1, 8) for _ in range(m)]]
    if keywords.get("method") != "normal":
        keywords["start"] = [sampler.between(-1, 2) for _ in range(1 + feature_count * degree)]
    worked = solve_and_mark(table_problem(columns, **keywords), Request(ask))
    return from_worked(worked, [columns, keywords])


def formula_problem(text: str, start: Any, **keywords: Any) -> FormulaProblem:
    """The problem for a formula."""
    return FormulaProblem(parse(text), start, function_options(start, **keywords))


def from_formula(text: str, start: Any, **keywords: Any) -> Question:
    """A question on descent from this start."""
    worked = solve_and_mark(formula_problem(text, start, **keywords), Request())
    question = from_worked(worked, [text, start, keywords])
    if "xy" in text:
        return question
    # Neither derivative depends on the other variable, so updating one before the other is no slip.
    slips = [replay for replay in question.slips if replay.slip.name != "sequential"]
    return question._replace(slips=slips)


def hypothesis(sampler: Sampler, style: Style) -> Question:
    """θᵀx."""
    n = style.pick(2, 3)
    theta: Numbers = [
        Fraction(sampler.between(-8, 10), sampler.pick([1, 1, 2])) for _ in range(n + 1)
    ]
    x = [1, *sampler.several([-3, -2, 2, 3, 4, 5, 6, 10], n)]
    slips = [
        Replay(Slip("no-intercept"), [h(theta[1:], x[1:])]),
        Replay(Slip("misaligned"), [h(theta, [*x[1:], 1])]),
    ]
    return Question(["h(x)"], [h(theta, x)], slips, [theta, x])


def cost(sampler: Sampler, style: Style) -> Question:
    """The cost at a given θ."""
    return from_table(sampler, (3, 1), "cost", cost=style.cost, steps=0)


def gradient(sampler: Sampler, style: Style) -> Question:
    """The gradient at a given θ."""
    return from_table(sampler, (3, 1), "gradient", cost=style.cost, steps=0)


def batch(sampler: Sampler, style: Style) -> Question:
    """One or two batch updates."""
    steps = style.pick(1, 1, 2)
    return from_table(
        sampler, (3, 1), "theta", cost=style.cost, steps=steps, rate=sampler.pick(RATES)
    )


def stochastic(sampler: Sampler, style: Style) -> Question:
    """Two updates, on one row each."""
    rows = {"method": "stochastic", "order": sampler.several([1, 2, 3], 2), "steps": 2}
    return from_table(sampler, (3, 1), "theta", cost=style.cost, rate=sampler.pick(RATES), **rows)


def minibatch(sampler: Sampler, style: Style) -> Question:
    """One update, on a set K."""
    size = style.pick(2, 2, 3)
    K = sorted(sampler.several(range(1, 6), size))
    rows = {"method": "minibatch", "order": K, "batch_size": size}
    return from_table(sampler, (5, 1), "theta", cost=style.cost, rate=sampler.pick(RATES), **rows)


def polynomial(sampler: Sampler, style: Style) -> Question:
    """One update with x², or with two features."""
    degree, feature_count = style.pick((2, 1), (1, 2))
    shape = (style.pick(2, 2, 3), feature_count)
    return from_table(
        sampler, shape, "theta", cost=style.cost, degree=degree, rate=sampler.pick(RATES)
    )


def normal(sampler: Sampler, style: Style) -> Question:
    """The best line, by the normal equation."""
    return from_table(sampler, (style.pick(3, 4), 1), "theta", cost=style.cost, method="normal")


def descent_question(sampler: Sampler, style: Style) -> Question:
    """Descent on a formula in one or two variables."""
    a, b, c = sampler.between(1, 4), sampler.between(1, 6), sampler.between(1, 6)
    text, variable_count = style.pick(
        (f"{a}(x-{b})^2", 1),
        (f"{a}x^2+{b}x+{c}", 1),
        (f"x^3-{3 * a}x+{c}", 1),
        (f"{a}x^2+{b}y^2", 2),
        (f"{a}x^2+{b}y^2-xy", 2),
    )
    start = sampler.several([-3, -2, -1, 1, 2, 3, 4, 5], variable_count)
    return from_formula(text, start, rate=sampler.pick(RATES), steps=style.pick(1, 2, 2))


def line_search(sampler: Sampler, style: Style) -> Question:
    """One update with exact line search. The derivatives are in a simple ratio, so η is tidy."""
    a, b = sampler.several(range(1, 7), 2)
    c, d = sampler.between(1, 6), sampler.between(1, 4)
    x, y = b * sampler.pick([-2, -1, 1, 2]), a * sampler.pick([-2, -1, 1, 2])
    # In the third kind, this makes the two derivatives equal.
    balance = (2 * b * d - c) - (2 * a * c - d)
    text, start = style.pick(
        (f"{a}x^2+{b}y^2", [x, y]),
        (f"{a}(x-{c})^2+{b}(y-{d})^2", [c + x, d + y]),
        (f"{a}x^2+{b}y^2-xy{balance:+}x", [c, d]),
    )
    return from_formula(text, start, rate="exact")


def backwards(sampler: Sampler, style: Style) -> Question:
    """The rate or the start, given the result of one update."""
    a, b = sampler.between(1, 4), sampler.between(1, 9)
    text = f"{a}(x-{b})^2"
    start = b + sampler.pick([-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6])
    rate = sampler.pick([rate for rate in RATES if 2 * a * rate != 1])  # which would hide the start
    reach = formula_problem(text, start, rate=rate).update([Fraction(start)], 0)
    unknown = style.pick("rate", "start")
    if unknown == "rate":
        problem = formula_problem(text, start)
    else:
        problem = formula_problem(text, None, rate=rate)
    worked = solve_and_mark(problem, Request(find=unknown, reach=reach))
    return from_worked(worked, [text, start, rate, unknown])


def derivative(sampler: Sampler, style: Style) -> Question:
    """A derivative by the chain rule, as a formula."""
    a, b, c = sampler.between(2, 9), sampler.between(1, 19), sampler.between(2, 9)
    text, name = style.pick(
        (f"{c}({a}x-{b})^2", "x"),
        (f"1/2({a}w+b-{b})^2+1/2({c}w+b-{a})^2", "w"),
        (f"({b}-{a}w-{c}b)^2", "w"),
        (f"({a}w+{c}b-{b})^2", "b"),
    )
    worked = solve_and_mark(formula_problem(text, None, steps=0), Request("gradient"))
    key = differentiate(parse(text), name)
    slips = [
        Replay(Slip("convention", "lost-2"), [times(Fraction(1, 2), key)]),
        Replay(Slip("sign", "derivative"), [times(-1, key)]),
    ]
    if style.pick(True, False, True, True):  # where there is one bracket, with one inner derivative
        inner = style.pick(a, 0, -a, c)
        slips.append(Replay(Slip("no-x", "inner"), [times(Fraction(1, inner), key)]))
    symbol = "g′(x)" if name == "x" else f"∂g/∂{name}"
    return Question([symbol], [key], slips, [text, name], worked)


def stable_rate(sampler: Sampler, style: Style) -> Question:
    """The rate below which batch descent on a line through the origin is stable."""
    x = sorted(sampler.several(range(1, 5), style.pick(2, 3)))
    columns = [x, [sampler.between(1, 12) for _ in x]]
    problem = table_problem(columns, cost=style.cost, intercept=False, steps=0)
    limit = 2 / problem.hessian()[0][0]
    slips = [Replay(slip, [limit / ratio]) for slip, ratio in other_conventions(problem, len(x))]
    slips.append(Replay(Slip("half"), [limit / 2]))
    worked = solve_and_mark(problem, Request())._replace(asked="rate")
    return Question(asked_symbols(problem, "rate"), [limit], slips, [columns, style.cost], worked)


def epoch(sampler: Sampler, style: Style) -> Question:
    """The number of updates in a number of epochs."""
    m = 10 * sampler.between(5, 80)
    size = sampler.pick([8, 16, 20, 25, 32, 64])
    epochs = sampler.between(2, 10)
    per_epoch = math.ceil(m / size)
    slips = [
        Replay(Slip("short-batch"), [epochs * (m // size)]),
        Replay(Slip("one-epoch"), [per_epoch]),
        Replay(Slip("method", "each-row"), [epochs * m]),
    ]
    return Question(["N"], [Fraction(epochs * per_epoch)], slips, [m, size, epochs])


TOPICS: dict[str, Callable[[Sampler, Style], Question]] = {
    "hypothesis": hypothesis,
    "cost": cost,
    "gradient": gradient,
    "derivative": derivative,
    "batch": batch,
    "stochastic": stochastic,
    "minibatch": minibatch,
    "polynomial": polynomial,
    "formula": descent_question,
    "line-search": line_search,
    "stable-rate": stable_rate,
    "normal": normal,
    "backwards": backwards,
    "epoch": epoch,
}
