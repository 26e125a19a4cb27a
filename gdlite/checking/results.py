"""The verdict on what a function returns: a prediction, a cost, a gradient or one update."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from gdlite.checking import gradients
from gdlite.checking.findings import Example, Finding, stopped_by
from gdlite.checking.gradients import Match, Observation, Observations
from gdlite.checking.paths import SINGLE_PRECISION
from gdlite.checking.probes import (
    RATE,
    Call,
    Layout,
    Subject,
    call,
    probes,
    readings,
)
from gdlite.common.language import note
from gdlite.exam.slips import Slip
from gdlite.fitting.conventions import CONVENTIONS
from gdlite.formulas import dot, h, step

# How a wrong factor may depend on the number of rows.
FORMS: dict[str, Callable[[int], float]] = {
    "": lambda m: 1,
    "1/m": lambda m: 1 / m,
    "1/(m − 1)": lambda m: 1 / max(1, m - 1),
    "1/(m + 1)": lambda m: 1 / (m + 1),
    "m": lambda m: m,
    "1/m²": lambda m: 1 / m**2,
}
ROUGHLY = 1e-3  # a result this near may be rounded, or come from a difference quotient
LARGEST_SLIP = 8  # a constant factor past this is a unit or a row count, written into the code


def without_numbers(subject: Subject, kind: str, made: Call) -> Finding:
    """The finding on a call that raised an error, or gave nothing to judge."""
    finding = Finding(subject.name, kind, "unchecked")
    if made.error:
        return stopped_by(finding, made.error)
    if kind in ("descent", "model"):
        return finding.noting(note("No descent was seen in it."))
    return finding.noting(note("It does not return the numbers that its name promises."))


def cost_with(
    factors: list[tuple[float, int]], costs: Sequence[str], precision: float = 1e-3
) -> str | None:
    """The first of these costs that has each factor, on its number of rows."""
    for cost in sorted(costs, key=lambda cost: CONVENTIONS[cost].takes_mean):
        convention = CONVENTIONS[cost]
        if all(math.isclose(each, convention.factor(m), rel_tol=precision) for each, m in factors):
            return cost
    return None


def with_factor(
    finding: Finding, factors: list[tuple[float, int]], costs: Sequence[str]
) -> Finding:
    """A finding that is right but for its factor, once that is judged on two sizes of table."""
    cost = cost_with(factors, costs)
    if cost:
        return finding._replace(cost=cost, example=None)
    other = cost_with(factors, list(CONVENTIONS))
    slip = Slip("convention", "other", other) if other else None
    if finding.kind != "cost" and cost_with(
        [(each * RATE, m) for each, m in factors], list(CONVENTIONS)
    ):
        slip = Slip("no-rate")
    for text, form in FORMS.items():
        first, second = (factor / form(m) for factor, m in factors)
        number = Fraction(first / (2 if finding.kind == "cost" else 1)).limit_denominator(1000)
        is_plausible = text or 1 / LARGEST_SLIP <= number <= LARGEST_SLIP
        if not slip and is_plausible and math.isclose(first, second, rel_tol=1e-3):
            written = text if number == 1 and text else f"{number} · {text}".removesuffix(" · ")
            slip = Slip("divisor", "", written)
    if slip:
        return against_cost(finding._replace(verdict="wrong", slips=[slip]), costs[0])
    fixed = note("Its factor does not follow the number of rows, so it can suit only one table.")
    return finding.noting(fixed, verdict="unchecked", example=None)


def against_cost(finding: Finding, cost: str) -> Finding:
    """A wrong finding whose example shows what right code gives under a cost."""
    example = finding.example
    if example is None:
        return finding
    multiple = float(CONVENTIONS[cost].factor(example.seen.batch.size))
    if finding.kind in ("update", "descent", "model"):
        multiple *= RATE
    return finding._replace(cost=cost, example=example._replace(multiple=multiple))


def observations(subject: Subject, kind: str, layout: Layout, made: Call) -> dict[str, Observation]:
    """Each way to read what a call gave. An update may change its θ in place."""
    batch, theta = made.probe[:2]
    length = {"cost": 1, "hypothesis": batch.size}.get(kind, len(theta))
    found = readings(
        made.value, length, layout._replace(intercept="none") if kind == "hypothesis" else layout
    )
    if kind == "gradient" and not found:  # one partial derivative
        found = readings(made.value, 1, layout)
    if kind == "update":
        roles = {**subject.globals, **subject.parameters}
        parts = [
            made.given[name] for name in roles if roles[name] in ("theta", "slope", "intercept")
        ]
        if made.value is None:
            changed = readings(parts, length, layout)
            found = {} if tuple(theta) in changed.values() else changed
        found = {label: step(theta, 1, values) for label, values in found.items()}
    size = max(map(abs, theta)) if kind == "update" else 1
    return {
        label: Observation(batch, theta, values, SINGLE_PRECISION * max(size, *map(abs, values)))
        for label, values in found.items()
    }


def judge_values(subject: Subject, kind: str, layout: Layout, costs: Sequence[str]) -> Finding:
    """The finding on a prediction, a cost, a gradient or one update, by what it returns."""
    seen = []
    for probe in [probe for table in probes(layout) for probe in table]:
        made = call(subject, layout, probe._replace(steps=1))
        seen.append(observations(subject, kind, layout, made))
        if made.error or not seen[-1]:
            return without_numbers(subject, kind, made)
    findings = []
    for label in seen[0]:
        if all(label in each for each in seen):
            read = [each[label] for each in seen]
            findings.append(judge_reading(Finding(subject.name, kind, "right"), read, costs))
    if not findings:
        return without_numbers(subject, kind, made)
    finding = max(
        findings,
        key=lambda each: (each.verdict == "right", bool(each.slips), each.verdict != "wrong"),
    )
    if finding.verdict == "wrong" and not finding.slips and subject.unset:
        other = note(
            "Its results are not the formula's, but they may depend on {name}.",
            name=subject.unset[0],
        )
        return finding.noting(other, verdict="unchecked")
    return finding


def judge_reading(finding: Finding, seen: Observations, costs: Sequence[str]) -> Finding:
    """The finding on one reading of the results, of which half are from each table."""
    halves = [seen[: len(seen) // 2], seen[len(seen) // 2 :]]
    matches = [match_values(finding.kind, half) for half in halves]
    wrong = finding._replace(verdict="wrong", example=Example(seen[0], 1))
    if not (matches[0] and matches[1]):
        return unexplained(against_cost(wrong, costs[0]), halves[1])
    unit = RATE if finding.kind == "update" else 1
    factors = [
        (match.multiple / unit, half[0].batch.size) for match, half in zip(matches, halves) if match
    ]
    slips = matches[0].slips or matches[1].slips
    if finding.kind == "hypothesis":
        other_units = note("Its predictions are a multiple of h(x), as in other units.")
        is_right = all(math.isclose(factor, 1, rel_tol=1e-5) for factor, _m in factors)
        return finding if is_right else finding.noting(other_units, verdict="unchecked")
    if slips:
        return against_cost(wrong._replace(slips=slips), cost_with(factors, costs) or costs[0])
    return with_factor(finding._replace(example=wrong.example), factors, costs)


def unexplained(finding: Finding, seen: Observations) -> Finding:
    """A finding that no slip explains. It may be right in its own way all the same."""
    if gradients.is_other_formula(seen):
        other = note("It computes something else: logistic regression, or another error measure.")
        return finding.noting(other, verdict="unchecked")
    roughly = [each._replace(tolerance=ROUGHLY * max(map(abs, each.values))) for each in seen]
    match = match_values(finding.kind, roughly)
    if match and not match.slips:
        return finding.noting(note("It is nearly right, as if it rounded."), verdict="unchecked")
    if finding.kind != "update":
        return finding
    if not any(any(each.values) for each in seen):
        return finding._replace(slips=[Slip("step-count", "none")])
    for each in seen:
        middle = step(each.theta, 0.5, each.values)
        if not dot(each.values, each.batch.gradient(middle)) > 0:  # the fall in E
            return finding
    other = note("Its update is not the plain formula's, yet the cost goes down.")
    return finding.noting(other, verdict="unchecked")


def match_values(kind: str, seen: Observations) -> Match | None:
    """What some results on one table follow."""
    if kind == "cost":
        return gradients.match_cost(seen)
    if kind == "hypothesis":
        predictions = [[h(each.theta, x) for x in each.batch.rows()[0]] for each in seen]
        match = gradients.match_slip(seen, predictions.__getitem__)
        return None if match and match.slips else match
    if len(seen[0].values) < len(seen[0].theta):
        return next(partial_derivatives(seen), None)
    match = gradients.match_step(seen, are_steps=kind == "update")
    if match is None or any(slip.name == "broadcast" for slip in match.slips):
        return None
    if kind == "gradient" and Slip("sign", "step") in match.slips:
        return match._replace(slips=[Slip("sign", "gradient")])
    return match


def partial_derivatives(seen: Observations) -> Iterator[Match]:
    """The matches of results that are one number of the gradient."""
    for j in range(len(seen[0].theta)):
        derivatives = [each.batch.gradient(each.theta)[j : j + 1] for each in seen]
        match = gradients.match_slip(seen, derivatives.__getitem__)
        if match:
            yield match
