"""The findings on a whole program: its descents, its functions, and what was left alone."""

from __future__ import annotations

import inspect
import math
from collections.abc import Iterator, Sequence
from types import CodeType
from typing import Any, NamedTuple

from gdlite.checking import diagnosis, gradients
from gdlite.checking.candidates import state_variables
from gdlite.checking.descents import Descent, find_descents
from gdlite.checking.exercise import exercise_names, judge_exercise
from gdlite.checking.findings import Finding
from gdlite.checking.functions import judge, kinds_to_try
from gdlite.checking.paths import HUGE
from gdlite.checking.probes import Subject, make_subject
from gdlite.checking.program import Program, functions_of, reachable_functions
from gdlite.checking.results import cost_with
from gdlite.checking.roles import kind_of, roles_of
from gdlite.checking.variables import as_array
from gdlite.checking.watch import LoopRecord, Run, records_under
from gdlite.common.language import note
from gdlite.exam.slips import Slip
from gdlite.fitting.conventions import CONVENTIONS

SEVERITY = ["right", "unchecked", "wrong"]
SCALINGS = {"sign", "divisor", "convention"}  # slips in a gradient that its caller can make up for


class Findings(NamedTuple):
    """All that is found out about a program."""

    descents: list[Finding]
    functions: list[Finding]
    left_alone: list[str]  # the other functions
    other_loops: list[tuple[str, int]]  # the file and line of each other loop that changes numbers
    error: BaseException | None  # the program's own first bug, or else whatever first stopped it
    is_bug: bool
    prevented: list[str]

    @property
    def verdict(self) -> str:
        """The worst verdict. With no descent seen, an error or a loop may have hidden one."""
        verdicts = [each.verdict for each in self.descents + self.functions]
        has_descent = any(each.descent for each in self.descents + self.functions)
        if not verdicts or (not has_descent and (self.error or self.other_loops)):
            verdicts.append("unchecked")
        return "wrong" if self.is_bug else max(verdicts, key=SEVERITY.index)

    def only(self, name: str) -> Findings:
        """The findings on one function, and on the descents in it."""
        descents = [each for each in self.descents if each.name == name]
        return Findings(descents, self.functions, self.left_alone, [], None, False, self.prevented)


def review(
    program: Program, definitions: dict[str, Any], costs: Sequence[str], asked: str = ""
) -> Findings:
    """Judge a program's descents and definitions. The one `asked` for is never left alone."""
    guard = program.watch.guard
    guard.may_ask = False
    found = [descent for root in program.watch.roots for descent in find_descents(root)]
    descents = [own_descent(descent, costs, list(guard.files_read)) for descent in found]

    exercise = exercise_names(program)
    functions = [judge_exercise(program, name) for name in exercise if name in definitions]
    judged: set[CodeType] = set()
    for name, thing in {} if exercise else definitions.items():
        subject = make_subject(name, thing, program)
        finding = judge_definition(subject, descents, costs, is_asked=name == asked)
        if finding:
            functions.append(finding)
            judged |= codes_of(thing)
    functions += cost_methods(program, definitions, found, costs)
    listed = {each.name for each in functions}
    loops = [each for root in program.watch.roots for each in other_loops(root, found, judged)]

    errors = [error for error in program.errors if not is_overflow(error, descents)]
    not_imports = [error for error in errors if not isinstance(error, ImportError)]
    is_bug = bool(not_imports) and not program.is_outside_error(not_imports[0])
    return Findings(
        descents=descents,
        functions=[with_blame(each, functions, definitions) for each in functions],
        left_alone=[name for name in definitions if name not in listed],
        other_loops=list(dict.fromkeys((each.code.co_filename, each.line) for each in loops)),
        error=not_imports[0] if is_bug else next(iter(errors), None),
        is_bug=is_bug,
        prevented=list(dict.fromkeys(guard.prevented)),
    )


def codes_of(thing: Any) -> set[CodeType]:
    """The code of a function, or of a class's methods."""
    return {function.__code__ for function in functions_of(thing)}


def is_overflow(error: BaseException, descents: list[Finding]) -> bool:
    """Whether an error is only what comes of a descent that diverged: numbers too large, or NaN."""
    has_diverged = any(each.fit and each.fit.status == "diverged" for each in descents)
    return has_diverged and isinstance(error, (ArithmeticError, ValueError))


def own_descent(descent: Descent, costs: Sequence[str], files_read: Sequence[str]) -> Finding:
    """The finding on a descent that the program ran on its own data."""
    finding = diagnosis.descent_finding(descent)
    code, entry = descent.record.code, descent.runs[0].snapshots[0]
    roles = roles_of(code.co_varnames[: code.co_argcount])
    settings = {role: entry[name].numbers[0] for name, role in roles.items() if name in entry}
    steps = settings.get("steps") if descent.turns == 1 else None
    slips = diagnosis.setting_slips(descent, steps, settings.get("batch size"))
    allowed = diagnosis.named_rate(descent, costs)
    named = allowed or diagnosis.named_rate(descent, list(CONVENTIONS))
    if named and not allowed and not finding.slips:
        slips.append(Slip("convention", "other", named[0]))
    if slips:
        finding = finding._replace(verdict="wrong", slips=slips, notes=[])
    cost = named[0] if named else None
    notes = diagnosis.lost_row_notes(descent, files_read)
    return finding.noting(*notes, cost=cost, fit=diagnosis.as_fit(descent, cost or costs[0]))


def judge_definition(
    subject: Subject, descents: list[Finding], costs: Sequence[str], is_asked: bool
) -> Finding | None:
    """The finding on a function or a class, or None if it has some other job."""
    codes = codes_of(subject.thing)
    held = [each for each in descents if each.descent and each.descent.record.code in codes]
    if held:
        worst = max(held, key=lambda each: SEVERITY.index(each.verdict))
        kind = "model" if inspect.isclass(subject.thing) else "descent"
        return worst._replace(name=subject.name, kind=kind)
    seen = [each.descent for each in descents if each.descent]
    kinds = kinds_to_try(subject)
    named = "descent" if subject.trainer or kinds == ["descent"] else kind_of(subject.name)
    finding = (
        own_cost(subject.name, codes, subject.program, seen, costs) if named == "cost" else None
    )
    if finding:
        return finding

    unreadable = note("Its parameters do not show how to call it. Call it in the file itself.")
    finding = min(
        (judge(subject, kind, costs) for kind in kinds),
        key=lambda each: SEVERITY.index(each.verdict),
        default=Finding(subject.name, named or "descent", "unchecked", notes=[unreadable]),
    )
    is_claimed = named and (named != "hypothesis" or finding.verdict == "wrong")
    if not (finding.verdict == "right" or is_claimed or is_asked):
        return None
    if any(subject.program.watch.calls[code] for code in codes):
        return as_called(finding, subject, seen)
    return finding


def as_called(finding: Finding, subject: Subject, descents: list[Descent]) -> Finding | None:
    """A finding from the probes, weighed against the program's own calls of the function."""
    reached = {function.__code__ for function in reachable_functions(subject.thing)}
    users = [each for each in descents if codes_of(subject.thing) & called_in(each)]
    is_part_of_descent = users or any(each.record.code in reached for each in descents)
    if finding.verdict == "right" and finding.descent and not is_part_of_descent:
        unseen = note(
            "It is right on gdlite's tables, but in the program's own call no descent was seen. "
            "Look for NaN, integers or other shapes in what it is given."
        )
        return finding.noting(unseen, verdict="unchecked")
    if finding.verdict == "right":
        return finding
    if finding.kind != "cost" and any(each.verdict == "right" for each in users):
        return made_up_for(finding)
    is_in_doubt = finding.verdict == "unchecked" or finding.error
    is_minor = descents and is_part_of_descent and finding.kind != "cost"
    if finding.kind == "hypothesis" or (is_in_doubt and is_minor):
        return None
    if finding.error or (is_in_doubt and not finding.call):
        unsettled = note("gdlite cannot call it, and the program's own calls do not settle it.")
        return Finding(finding.name, finding.kind, "unchecked", notes=[unsettled])
    return finding


def made_up_for(finding: Finding) -> Finding | None:
    """A gradient with another sign or factor is right, if a right descent relies on it."""
    slips = {slip.name for slip in finding.slips}
    if finding.kind != "gradient" or not slips or not slips <= SCALINGS:
        return None
    text = note("It is the gradient with another sign or factor, which its caller makes up for.")
    return Finding(finding.name, "gradient", "right", notes=[text])


def called_in(descent: Descent) -> set[CodeType]:
    """The student's functions that a descent's loop called."""
    runs = [run for record in records_under(descent.runs[0]) for run in record.runs]
    return set().union(descent.runs[0].called, *[run.called for run in runs])


def own_cost(
    name: str, codes: set[CodeType], program: Program, descents: list[Descent], costs: Sequence[str]
) -> Finding | None:
    """The finding on a cost function, if its results are some cost along a descent's own path."""
    arrays = [as_array(value, 1) for code in codes for value in program.watch.results[code]]
    results = [array.numbers[0] for array in arrays if array]
    for descent in descents[:1] if results else ():
        path = [each.theta for each in descent.seen[1:3]]
        if descent.end and all(abs(value) < HUGE for value in descent.end):
            path.append(descent.end)
        along = [gradients.costs(descent.table, theta) for theta in path]
        m = descent.table.size
        for slip in [None, Slip("broadcast")] if along else ():
            for values in along:
                factors = [(2 * result / (values[slip] or math.nan), m) for result in results]
                for factor in factors:
                    cost = cost_with([factor], costs, precision=1e-7)
                    if cost:
                        return Finding(
                            name, "cost", "wrong" if slip else "right", cost, [slip] if slip else []
                        )
    return None


def cost_methods(
    program: Program, definitions: dict[str, Any], descents: list[Descent], costs: Sequence[str]
) -> Iterator[Finding]:
    """The findings on the cost methods of classes, where the program's own calls settle them."""
    for name, thing in definitions.items():
        for method in functions_of(thing) if inspect.isclass(thing) else ():
            if kind_of(method.__name__) == "cost":
                full_name = f"{name}.{method.__name__}"
                finding = own_cost(full_name, codes_of(method), program, descents, costs)
                yield from [finding] if finding else []


def with_blame(finding: Finding, findings: list[Finding], definitions: dict[str, Any]) -> Finding:
    """A wrong finding, with a note if a function that it uses makes the same slips."""
    if finding.verdict != "wrong" or finding.name not in definitions or not finding.slips:
        return finding
    used = {each.__code__ for each in reachable_functions(definitions[finding.name])}
    used |= called_in(finding.descent) if finding.descent else set()
    slips = {slip.name for slip in finding.slips}
    for other in findings:
        codes = codes_of(definitions.get(other.name))
        is_used = other is not finding and other.kind != "cost" and codes & used
        if is_used and slips <= {slip.name for slip in other.slips}:
            return finding._replace(blamed=other.name)
    return finding


def other_loops(run: Run, descents: list[Descent], judged: set[CodeType]) -> Iterator[LoopRecord]:
    """The outermost loops that change numbers of their own, and neither are nor hold a descent."""
    known = {descent.record for descent in descents}
    for record in run.inner.values():
        inner = {each for inner_run in record.runs for each in records_under(inner_run)}
        if record in known or inner & known or record.code in judged or not record.runs:
            continue
        if state_variables(record):
            yield record
        else:
            yield from other_loops(record.runs[0], descents, judged)
