"""The verdict on a filled-in `formulas --blank`: each function against gdlite's own."""

from __future__ import annotations

import copy
import inspect
import math
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from gdlite import formulas
from gdlite.checking.findings import Finding, stopped_by
from gdlite.checking.functions import judge, kinds_to_try
from gdlite.checking.guard import patched
from gdlite.checking.probes import make_subject, parameters_of
from gdlite.checking.program import Program
from gdlite.checking.variables import as_array
from gdlite.checking.watch import Watch
from gdlite.common import limits
from gdlite.common.language import note

ENOUGH_ALIKE = 7  # functions that a file must share with formulas.py, to be taken for a copy of it
UPDATES = 3  # that are taken from a descent

# The kind of each function, and its convention.
KINDS = {
    "dot": ("hypothesis", None),
    "h": ("hypothesis", None),
    "powers": ("hypothesis", None),
    "errors": ("cost", None),
    "J": ("cost", "J"),
    "E": ("cost", "E"),
    "descend": ("descent", None),
    "step": ("update", None),
    "gradient_E": ("gradient", "E"),
    "gradient_J": ("gradient", "J"),
    "batch_descent": ("descent", "E"),
    "stochastic_descent": ("descent", "E"),
    "minibatch_descent": ("descent", "E"),
    "line_step": ("update", "J"),
}


def quadratic_gradient(theta: list[float]) -> list[float]:
    """A gradient to give to `descend`."""
    return [(j + 2) * theta_j - theta[0] for j, theta_j in enumerate(theta)]


# Two values for each parameter: small whole numbers, and then uneven ones of another size.
SMALL: dict[str, Any] = {
    "theta": [1, 2],
    "X": [[1, 1], [1, 2], [1, 4]],
    "y": [1, 6, 5],
    "picks": [2, 0, 2],
    "batches": [[2, 0], [1]],
    **{"a": [1, 2], "b": [3, 5], "slope": [4, -2], "degree": 3, "theta0": 1, "theta1": 2},
    **{"rate": 0.1, "eta": 0.1, "alpha": 0.1, "gradient": quadratic_gradient},
}
UNEVEN: dict[str, Any] = {
    "theta": [-0.7, 1.6, 0.45],
    "X": [[0.9, 0.5, 1.2], [1.1, -1.3, 0.7], [0.4, 2.1, -0.8], [2, 0.9, 2.3], [-1, 0.4, 1.6]],
    "y": [2.9, -1.1, 0.4, 5.2, 1.8],
    "picks": [4, 1, 0, 3],
    "batches": [[4, 1, 3], [0, 2], [1, 2]],
    **{"a": [0.5, -2, 3], "b": [1.5, 4, -7], "slope": [0.3, -2, 5], "degree": 5},
    **{"theta0": -0.7, "theta1": 1.6, "rate": 0.03, "eta": 0.03, "alpha": 0.03},
    "gradient": quadratic_gradient,
}
X_VALUES = {
    "h": ([1, 3], [0.9, 0.5, 1.2]),
    "powers": (2, -1.5),
    "line_step": ([1, 2, 4], UNEVEN["y"][::-1]),
}


def parameter_names(function: Any) -> list[str]:
    """The names of a function's parameters."""
    return [each.name for each in parameters_of(function)]


def exercise_names(program: Program) -> list[str]:
    """The functions that a copy of formulas.py shares with it. Any other program has none."""
    shared = []
    for name in KINDS:
        if parameter_names(program.namespace.get(name)) == parameter_names(getattr(formulas, name)):
            shared.append(name)
    return shared if len(shared) >= ENOUGH_ALIKE else []


def argument_lists(name: str) -> Iterator[list[Any]]:
    """The arguments to call a function on."""
    for i, values in enumerate((SMALL, UNEVEN)):
        names = parameter_names(getattr(formulas, name))
        yield [X_VALUES[name][i] if each == "x" else values[each] for each in names]


def result_of(function: Any, arguments: list[Any]) -> Any:
    """What a function gives on copies of the arguments: from a descent, its first few θ."""
    result = function(*copy.deepcopy(arguments))
    if inspect.isgenerator(result):
        return [copy.copy(theta) for theta in islice(result, UPDATES)]
    return result


def is_same(got: Any, wanted: Any) -> bool:
    """Whether two results hold the same numbers, but for rounding."""
    a, b = as_array(got), as_array(wanted)
    if not (a and b) or len(a.numbers) != len(b.numbers):
        return False
    return math.dist(a.numbers, b.numbers) < 1e-9


def judge_exercise(program: Program, name: str) -> Finding:
    """The finding on one function alone: the others that it calls are gdlite's own meanwhile."""
    function = program.namespace[name]
    kind, cost = KINDS[name]
    finding = Finding(name, kind, "right", cost)
    others = {other: getattr(formulas, other) for other in KINDS if other != name}
    with patched(program.namespace, others):
        for arguments in argument_lists(name):
            wanted = result_of(getattr(formulas, name), arguments)
            watch = Watch(program.watch.guard, limits.PROBE_SECONDS)
            got, error = watch.run(partial(result_of, function, arguments))
            if error:
                return stopped_by(finding, error)
            if not is_same(got, wanted):
                return explained(finding, program, arguments, got, wanted)
    return finding


def explained(
    finding: Finding, program: Program, arguments: list[Any], got: Any, wanted: Any
) -> Finding:
    """A wrong finding with its slip, or else with the call that shows it to be wrong."""
    subject = make_subject(finding.name, program.namespace[finding.name], program)
    for kind in kinds_to_try(subject) if finding.cost else []:
        general = judge(subject, kind, [finding.cost or ""])
        if general.slips:
            return general
    shown = ", ".join(getattr(argument, "__name__", repr(argument)) for argument in arguments)
    differs = note("It gives {got}, but should give {right}.", got=repr(got)[:200], right=wanted)
    return finding.noting(differs, verdict="wrong", call=f"{finding.name}({shown})")
