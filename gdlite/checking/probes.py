"""Calling a function or a class on small invented tables, on which no two slips agree."""

from __future__ import annotations

import importlib
import inspect
import sys
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from itertools import islice, permutations, product
from typing import Any, NamedTuple

from gdlite.checking.gradients import Batch
from gdlite.checking.guard import patched
from gdlite.checking.program import Program, functions_of, names_in, reachable_functions
from gdlite.checking.roles import kind_of, roles_of
from gdlite.checking.variables import as_array
from gdlite.checking.watch import Watch
from gdlite.common import limits
from gdlite.formulas import Matrix, Vector, h

RATE = 0.004  # stable on each table under every cost, and far from converged after the steps
# Three features and y; the size of a mini-batch; and the number of steps.
TABLES: list[tuple[Matrix, int, int]] = [
    ([(1, 2, 4, 3), (2, 0, 1, -1), (-1, 3, 2, 1), (1, 6, 5, 2)], 2, 100),
    (
        [
            (0.5, -1.3, 2.1, 0.9, -0.4, 1.7),
            (1.2, 0.7, -0.8, 2.3, -1.6, 0.2),
            (-0.9, 1.4, 0.6, -1.8, 0.8, 2.0),
            (2.9, -1.1, 0.4, 5.2, 1.8, -3.3),
        ],
        3,
        130,
    ),
]
THETAS = [(1, 2, -1, 3), (-4.7, -3.6, -5.45, -4.2), (0.7, -1.6, 0.35, 1.2)]
X_FORMS = [("rows", "flat", "columns"), ("one row", "number")]
# The container, and the forms of y and θ in it, in the order in which they are tried.
FORMS = [
    ("list", "flat", "flat"),
    ("array", "flat", "flat"),
    ("array", "column", "column"),
    ("array", "column", "row"),
    ("array", "flat", "column"),
    ("matrix", "column", "row"),
    ("matrix", "column", "column"),
    ("frame", "flat", "flat"),
]


class Subject(NamedTuple):
    """A function or a class, and the role of each parameter and global that it needs."""

    name: str
    thing: Any
    program: Program
    trainer: str | None  # a class's method that fits
    parameters: dict[str, str]
    globals: dict[str, str]
    unreadable: list[str]  # the required parameters with no role
    unset: list[str]  # the other numbers that it reads: defaults and globals with no role

    @property
    def roles(self) -> set[str]:
        """All the roles that it is given."""
        return {*self.parameters.values(), *self.globals.values()}


class Layout(NamedTuple):
    """One way to pass a table and θ."""

    container: str
    y: str  # "flat", "column", "row" or "number"
    theta: str  # likewise
    x: str  # "rows", "columns", "flat" for one feature, or "one row" or "number" for one example
    # "ones" if X has a column of ones; "first" or "last" in θ if it has none; "apart" from the
    # weights, or "swapped" with the slope, if it is a parameter of its own; or "none".
    intercept: str
    features: int


class Probe(NamedTuple):
    """A problem to call code on. θ has the intercept first, if there is one."""

    batch: Batch
    theta: Vector
    batch_size: int
    steps: int


class Call(NamedTuple):
    """A call that was made."""

    probe: Probe
    watch: Watch
    value: Any  # for a class, the fitted object
    error: BaseException | None
    given: dict[str, Any]  # the arguments and globals, as the code left them


def parameters_of(function: Any) -> list[inspect.Parameter]:
    """A function's named parameters, less `self`."""
    if not inspect.isfunction(function) and not inspect.ismethod(function):
        return []
    parameters = inspect.signature(function).parameters.values()
    return [each for each in parameters if each.name != "self" and str(each)[0] != "*"]


def make_subject(name: str, thing: Any, program: Program) -> Subject:
    """Read the names of a function's parameters, or of those of a class and its trainer."""
    trainer = None
    parameters = parameters_of(thing)
    if inspect.isclass(thing):
        methods = [each.__name__ for each in functions_of(thing)]
        trainers = [each for each in ("fit", "train", *methods) if kind_of(each) == "descent"]
        trainer = next((each for each in trainers if each in methods), None)
        parameters = parameters_of(thing.__init__) + parameters_of(getattr(thing, trainer or "", 0))
    numbers: dict[str, None] = {}  # the globals that hold numbers, in order
    for function in reachable_functions(thing):
        for each in names_in(function.__code__):
            if each in program.lost or as_array(function.__globals__.get(each)):
                numbers[each] = None
    roles = roles_of([*numbers, *[each.name for each in parameters]])
    own = {each.name: roles[each.name] for each in parameters if each.name in roles}
    is_given = {*own.values(), "tolerance", "predictions"} - {"rows"}
    others = {each: roles[each] for each in numbers if roles.get(each, "tolerance") not in is_given}
    unnamed = [each for each in parameters if each.name not in roles]
    unset = [each for each in numbers if each not in others]
    unset += [each.name for each in unnamed if isinstance(each.default, float) and each.default]
    unreadable = [each.name for each in unnamed if each.default is each.empty]
    return Subject(name, thing, program, trainer, own, others, unreadable, unset)


def layouts(subject: Subject) -> Iterator[Layout]:
    """The layouts to try: whole tables with one feature and then more, and last single rows."""
    roles = subject.roles
    intercepts = ["first", "ones"]  # for code that makes its own θ
    counts = [1, 2, 3]
    if "theta" in roles:
        intercepts = ["ones", "first", "last", "none"]
    if "slope" in roles:
        intercepts = ["none"]
        counts = [2 if "second slope" in roles else 1]
    if "intercept" in roles:
        is_either_way = "slope" in roles and any(name[-1] in "a0" for name in subject.parameters)
        intercepts = ["apart", "swapped"] if is_either_way else ["apart"]
    containers = ["list", "array", "matrix"] if find_spec("numpy") else ["list"]
    if "pandas" in sys.modules:
        containers.append("frame")
    for x_forms, count, (container, y, theta) in product(X_FORMS, counts, FORMS):
        for intercept, x in product(intercepts, x_forms):
            is_flat = x in ("flat", "number")
            fits = count == 1 and intercept != "ones" if is_flat else intercept != "none"
            y_form = (
                "number" if "number" in x_forms else "row" if (x, y) == ("columns", "column") else y
            )
            theta_form = "number" if is_flat and intercept not in ("first", "last") else theta
            if fits and container in containers:
                yield Layout(container, y_form, theta_form, x, intercept, count)


def probes(layout: Layout) -> list[list[Probe]]:
    """For each table, a probe at each θ. Code that takes one example gets another row each time."""
    found = []
    for (*features, y), batch_size, steps in TABLES:
        columns = [*features[: layout.features], y]
        first = 1
        if layout.intercept != "none":
            columns.insert(0, (1,) * len(y))
            first = 0
        at_each_theta = []
        for i, theta in enumerate(THETAS, 1):
            rows = slice(i, i + 1) if layout.y == "number" else slice(None)
            batch = Batch([tuple(map(float, column[rows])) for column in columns])
            numbers = tuple(map(float, theta[first : layout.features + 1]))
            at_each_theta.append(Probe(batch, numbers, batch_size, steps))
        found.append(at_each_theta)
    return found


def contained(values: Any, form: str, container: str) -> Any:
    """Numbers, or rows of them, in a form and a container."""
    if form in ("number", "one row"):
        return contained(values[0], "flat", container) if form == "one row" else values[0]
    values = {"column": [[value] for value in values], "row": [values]}.get(form, values)
    if container == "list":
        return values
    array = importlib.import_module("numpy").array(values)
    if container == "frame":
        pandas = sys.modules["pandas"]
        return pandas.DataFrame(array) if array.ndim == 2 else pandas.Series(array)
    return (
        array.reshape(len(array), -1).view(sys.modules["numpy"].matrix)
        if container == "matrix"
        else array
    )


def x_value(X: Matrix, layout: Layout) -> Any:
    """X, or its one example, as a layout has it."""
    if layout.x in ("flat", "number"):
        form = layout.y if layout.container != "frame" else "flat"
        return contained([row[0] for row in X], form, layout.container)
    rows = zip(*X) if layout.x == "columns" else X
    return contained([list(row) for row in rows], layout.x, layout.container)


def value_for(role: str, probe: Probe, layout: Layout, subject: Subject) -> Any:
    """A fresh value for a parameter or a global that has this role."""
    full_X, y = probe.batch.rows()
    X = full_X if layout.intercept in ("ones", "none") else [row[1:] for row in full_X]
    theta = list(probe.theta[::-1] if layout.intercept == "swapped" else probe.theta)
    weights = {"apart": theta[1:], "swapped": theta[1:], "last": theta[1:] + theta[:1]}
    weights_given = weights.get(layout.intercept, theta)
    if role in ("cost", "gradient"):
        functions = reachable_functions(subject.thing)[0].__globals__.items()
        return next((f for name, f in functions if kind_of(name) == role and callable(f)), None)
    if role == "x":
        return x_value(X, layout)
    if role == "points":
        points = [[*row, target] for row, target in zip(X, y)]
        return contained(points, "one row" if layout.y == "number" else "rows", layout.container)
    if role in ("y", "predictions"):
        values = list(y) if role == "y" else [h(probe.theta, x) for x in full_X]
        return contained(values, layout.y, layout.container)
    if role == "theta":
        return contained(weights_given, layout.theta, layout.container.replace("frame", "array"))
    plain = {
        "intercept": theta[0],
        "slope": weights_given[0],
        "second slope": theta[-1],
        "rows": len(y),
        "rate": RATE,
        "steps": probe.steps,
        "batch size": probe.batch_size,
        "tolerance": 1e-12 if "steps" in subject.roles else 1e-5,
        "zero": 0,
    }
    return plain[role]


def call(subject: Subject, layout: Layout, probe: Probe, **replaced: Any) -> Call:
    """Call the code on fresh copies of a probe, and watch it. `replaced` has values by role."""
    guard = subject.program.watch.guard
    with guard.paused():  # NumPy may have to be imported
        roles = {**subject.globals, **subject.parameters}
        given = {name: value_for(role, probe, layout, subject) for name, role in roles.items()}
        guard.prepare_modules()
    guard.seed()
    given.update({name: replaced[role] for name, role in roles.items() if role in replaced})

    def with_arguments(function: Any, signature: Any) -> Any:
        names = [each.name for each in parameters_of(signature) if each.name in given]
        return function(**{name: given[name] for name in names})

    def invoke() -> Any:
        thing = subject.thing
        result = with_arguments(thing, thing.__init__ if inspect.isclass(thing) else thing)
        if subject.trainer and not watch.roots[-1].inner:  # unless it has trained in __init__
            trainer = getattr(result, subject.trainer)
            with_arguments(trainer, trainer)
        return list(islice(result, probe.steps)) if inspect.isgenerator(result) else result

    watch = Watch(guard, limits.PROBE_SECONDS)
    namespace = reachable_functions(subject.thing)[0].__globals__
    with patched(namespace, {name: given[name] for name in subject.globals}):
        value, error = watch.run(invoke)
        given.update({name: namespace[name] for name in subject.globals})
    return Call(probe, watch, value, error, given)


def items_of(value: Any) -> dict[str, Vector]:
    """The numbers in each item of a result that is a tuple, a list or a dict."""
    if isinstance(value, (list, tuple)):
        value = dict(enumerate(value))
    if not isinstance(value, Mapping):
        return {}
    arrays = {str(key): as_array(item, limits.TERMS) for key, item in islice(value.items(), 10)}
    return {key: array.numbers for key, array in arrays.items() if array}


def readings(value: Any, length: int, layout: Layout) -> dict[str, Vector]:
    """Each way to read `length` numbers out of a result, with the intercept's first."""
    whole = as_array(value, limits.TERMS)
    items = items_of(value)
    found = {"whole": whole.numbers if whole else (), **items}
    if layout.intercept in ("apart", "swapped") and length > 1:
        for a, b in permutations(items, 2):
            found[f"{a}, {b}"] = (*items[a], *items[b]) if len(items[a]) == 1 else ()
        found["reversed"] = found["whole"][::-1]
    elif layout.intercept == "last":
        found = {key: (*numbers[-1:], *numbers[:-1]) for key, numbers in found.items()}
    return {key: numbers for key, numbers in found.items() if len(numbers) == length}


def call_text(subject: Subject, layout: Layout, probe: Probe) -> str:
    """A call as it would be typed."""
    arguments = []
    for name, role in {**subject.parameters, **subject.globals}.items():
        value = value_for(role, probe, layout, subject)
        text = getattr(value, "__name__", repr(value))
        if hasattr(value, "shape"):
            text = f"{type(value).__name__}({sys.modules['numpy'].asarray(value).tolist()})"
        arguments.append(f"{name}={text.replace('ndarray', 'array')}")
    return f"{subject.name}({', '.join(arguments)})"
