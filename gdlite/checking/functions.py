"""The verdict on one function or class, from calls on the probes.

It is right if some usual layout of the data gives the right numbers on every probe. Otherwise the
first layout that shows a slip counts, and failing that the first that gives numbers at all.
"""

from __future__ import annotations

import inspect
import math
import re
import traceback
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import Any

from gdlite.checking.descents import Descent, find_descents
from gdlite.checking.diagnosis import descent_finding, setting_slips
from gdlite.checking.findings import Example, Finding
from gdlite.checking.probes import (
    RATE,
    Call,
    Layout,
    Subject,
    call,
    call_text,
    layouts,
    parameters_of,
    probes,
    value_for,
)
from gdlite.checking.results import cost_with, judge_values, with_factor, without_numbers
from gdlite.checking.roles import kind_of
from gdlite.checking.variables import as_array, is_library
from gdlite.checking.watch import OutOfTime, records_under
from gdlite.common.language import Note, note
from gdlite.formulas import h


def kinds_to_try(subject: Subject) -> list[str]:
    """What a function with these parameters may be. Its name chooses between cost and gradient."""
    roles = subject.roles
    has_table = {"x", "y"} <= roles or "points" in roles
    has_theta = bool(roles & {"theta", "slope"})
    named = kind_of(subject.name)
    singles = [role for role in subject.parameters.values() if role not in ("rows", "zero")]
    if subject.unreadable or len(set(singles)) < len(singles):
        return []
    if not any(layouts(subject)):
        return []
    if inspect.isclass(subject.thing):
        return ["model"] if has_table else []
    if has_table and ("rate" in roles or named == "descent"):
        return ["descent"]
    if (has_table and has_theta) or {"predictions", "y"} <= roles:
        return [named] if named in ("cost", "gradient") else ["cost", "gradient"]
    return ["hypothesis"] if "x" in roles and has_theta else []


def judge(subject: Subject, kind: str, costs: Sequence[str]) -> Finding:
    """The finding on a subject as one kind of function. `costs` are the conventions allowed."""
    findings: dict[Layout, Finding] = {}
    results = set()
    for layout in layouts(subject):
        # A bug in a sum vanishes on one row, so that is tried only if no table gives numbers.
        has_numbers = any(each.example for each in findings.values())
        if has_numbers and (layout.features > 1 or (layout.y == "number" and kind != "hypothesis")):
            continue
        made = call(subject, layout, probes(layout)[0][0])
        result = repr([layout.x, layout.intercept, as_array(made.value), made.error])
        if result in results and not inspect.isclass(subject.thing):
            continue  # another container, to the same effect
        results.add(result)
        finding = findings[layout] = judge_layout(subject, kind, layout, costs, made)
        if finding.verdict == "right":
            return with_more_features(subject, finding, layout, costs)
        is_explained = finding.descent and (finding.slips or finding.notes)
        if is_explained or isinstance(made.error, OutOfTime):
            break
    errors = [repr(each.error) for each in findings.values()]
    ranked = sorted(findings, key=lambda layout: evidence(findings[layout], errors), reverse=True)
    best = ranked[0]
    finding = findings[best]._replace(call=call_text(subject, best, probes(best)[0][0]))
    on_a_table = next((findings[each] for each in ranked if each.y != "number"), finding)
    is_excused = any(is_out_of_reach(each.error, subject) for each in findings.values())
    if finding.error and (is_excused or needs_numpy(on_a_table.error)):
        return finding._replace(verdict="unchecked")
    return finding


def evidence(finding: Finding, errors: list[str]) -> tuple[Any, ...]:
    """A key that prefers a slip, then numbers, then the error that came latest and most often."""
    if finding.error is None or finding.descent:
        has_numbers = bool(finding.example or finding.descent)
        is_in_doubt = has_numbers and finding.verdict == "unchecked"
        return 1, bool(finding.slips), bool(finding.descent), has_numbers, is_in_doubt
    steps = traceback.walk_tb(finding.error.__traceback__)
    progress = [frame.f_lasti for frame, _line in steps if not is_library(frame.f_code.co_filename)]
    return 0, progress, errors.count(repr(finding.error))


def is_out_of_reach(error: BaseException | None, subject: Subject) -> bool:
    """Whether an error shows that code needs what the probes cannot give, and so may be no bug."""
    if error is None:
        return False
    if isinstance(error, OutOfTime):  # with no count to obey, a descent may just be long
        return "rate" in subject.roles and "steps" not in subject.roles
    if isinstance(error, (KeyError, NotImplementedError)) or "not str" in str(error):
        return True  # it wants named columns or parameters, or is not written yet
    if isinstance(error, AttributeError) and "points" in subject.roles:
        return True
    return subject.program.is_outside_error(error)


def needs_numpy(error: BaseException | None) -> bool:
    """Whether an error comes of using a list as an array, on a machine that has no arrays."""
    wants_arrays = re.search("operand.*'list'|tuple|multiply sequence|'(T|shape|dot)'", str(error))
    return bool(wants_arrays) and not find_spec("numpy")


def with_more_features(
    subject: Subject, finding: Finding, layout: Layout, costs: Sequence[str]
) -> Finding:
    """A finding that is right on one feature, once two have been tried too, with its traps."""
    finding = finding.noting(*trap_notes(subject, layout))
    if layout.features > 1 or layout.x in ("flat", "number") or "slope" in subject.roles:
        return finding
    layout = layout._replace(features=2)
    kind = "descent" if finding.kind == "update" else finding.kind
    wider = judge_layout(subject, kind, layout, costs, call(subject, layout, probes(layout)[0][0]))
    if wider.slips:
        return wider._replace(call=call_text(subject, layout, probes(layout)[0][0]))
    if wider.verdict != "right" and not wider.error:
        return finding.noting(note("It is right for one feature, but not for several."))
    return finding


def judge_layout(
    subject: Subject, kind: str, layout: Layout, costs: Sequence[str], made: Call
) -> Finding:
    """The finding on a subject in one layout, in which the call on the first probe is made."""
    if kind in ("descent", "model"):
        first, second = probes(layout)
        found = judge_loop(subject, layout, made)
        if found and found.verdict == "right":
            again = judge_loop(subject, layout, call(subject, layout, second[1]))
            found = with_settings(subject, [found, again], costs) if again else None
        if found:
            return found._replace(name=subject.name, kind=kind)
        if made.error or kind == "model" or not subject.roles & {"theta", "slope"}:
            return without_numbers(subject, kind, made)
        finding = judge_values(subject, "update", layout, costs)
        has_long_loop = any(
            each.runs[0].turns > first[0].batch.size
            for each in records_under(made.watch.roots[0])
            if each.runs
        )
        if has_long_loop and finding.verdict == "right":  # its first update says little of the rest
            return without_numbers(subject, kind, made)
        return finding._replace(kind="descent") if "steps" in subject.roles else finding
    return judge_values(subject, kind, layout, costs)


def judge_loop(subject: Subject, layout: Layout, made: Call) -> Finding | None:
    """The finding on the descent that a call ran, if it ran one on the probe's table."""
    descents = find_descents(made.watch.roots[0])
    if not descents or descents[0].table.size != made.probe.batch.size:
        return None
    descent = descents[0]
    finding = descent_finding(descent)
    if any(slip.name == "broadcast" for slip in finding.slips):  # the layout is not its own
        return None
    steps = made.probe.steps if "steps" in subject.roles else None
    batch_size = made.probe.batch_size if "batch size" in subject.roles else None
    slips = setting_slips(descent, steps, batch_size)
    if slips:
        return Finding(subject.name, "descent", "wrong", slips=slips, descent=descent)
    if isinstance(made.error, OutOfTime) and steps:
        never = note("It never ends. Can the loop's condition ever change?")
        return finding._replace(verdict="wrong", notes=[never], error=made.error)
    has_own_error = made.error and not isinstance(made.error, (OutOfTime, OverflowError))
    if has_own_error and not finding.slips:
        return None
    if finding.verdict == "right" and not predicts_rightly(subject, layout, made, descent):
        wrong = note("It fits the right θ, but its predict does not give h(x) at that θ.")
        return finding.noting(wrong, verdict="wrong")
    return finding


def predicts_rightly(subject: Subject, layout: Layout, made: Call, descent: Descent) -> bool:
    """Whether a class's `predict` gives h(x) at the θ that it fitted, if it scales nothing."""
    predict: Any = getattr(made.value, "predict", None)
    is_same_table = set(zip(*descent.table.columns)) == set(zip(*made.probe.batch.columns))
    if len(parameters_of(predict)) != 1 or not is_same_table or not descent.end:
        return True
    X = value_for("x", made.probe, layout, subject)
    got = as_array(made.watch.run(lambda: predict(X))[0])
    wanted = [h(descent.end, x) for x in made.probe.batch.rows()[0]]
    return not got or len(got.numbers) != len(wanted) or math.dist(got.numbers, wanted) < 1e-4


def with_settings(subject: Subject, findings: list[Finding], costs: Sequence[str]) -> Finding:
    """The finding on two descents, against the learning rate and the steps that they were given."""
    finding = next((each for each in findings if each.verdict != "right"), findings[0])
    descents = [each.descent for each in findings if each.descent]
    if finding.verdict != "right" or descents[0].match.is_falling:
        return finding
    if "steps" in subject.roles and descents[0].turns == descents[1].turns:
        return finding.noting(
            note("It ignores the number of steps that it is given."), verdict="wrong"
        )
    if "rate" not in subject.roles:
        return finding
    factors = [(each.match.multiple / RATE, each.seen[0].batch.size) for each in descents]
    of_all_rows = [(factor, each.table.size) for (factor, _size), each in zip(factors, descents)]
    if len(costs) > 1 and not cost_with(factors, costs) and cost_with(of_all_rows, costs):
        factors = of_all_rows  # each batch takes its share of the cost on all m rows
    return with_factor(finding._replace(example=Example(descents[0].seen[0], 0)), factors, costs)


def trap_notes(subject: Subject, layout: Layout) -> Iterator[Note]:
    """A note on each trap in a function that is right in this layout."""
    probe = probes(layout)[0][0]
    made = call(subject, layout, probe)
    result = as_array(made.value)
    for name, role in subject.parameters.items():
        fresh = as_array(value_for(role, probe, layout, subject))
        if result and as_array(made.given[name]) != fresh:
            yield note("It changes its argument {name}, and so the caller's own.", name=name)
    if layout.container == "matrix":
        yield note("It is right only on np.matrix, where * multiplies matrices. Arrays need @.")
    if layout.container != "array" or as_array(call(subject, layout, probe).value) != result:
        return  # these need NumPy, and a result that is the same each time
    if "theta" in subject.roles and layout.theta != "number":
        whole = value_for("theta", probe, layout, subject).astype(int)
        other = call(subject, layout, probe, theta=whole)
        if not other.error and as_array(other.value) != result:
            yield note("A θ of integers, such as np.array([0, 0]), truncates. Start from floats.")
    if "y" in subject.roles and layout.y in ("flat", "column"):
        turned = layout._replace(y="column" if layout.y == "flat" else "flat")
        other = call(subject, layout, probe, y=value_for("y", probe, turned, subject))
        if not other.error and as_array(other.value) != result:
            yield note(
                "It is right as long as y has the shape of h(x). If one were flat and the other a "
                "column, h − y would broadcast to m × m, with no error."
            )
