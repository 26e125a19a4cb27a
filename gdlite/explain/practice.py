"""Practice problems in words: each calculation, and its solution."""

from __future__ import annotations

from gdlite.common.language import _, ngettext, paragraph
from gdlite.common.numerals import assignments, equals, factor, show, subscript
from gdlite.exam.function_problem import FormulaProblem
from gdlite.exam.marking import Marking
from gdlite.exam.problem import Problem
from gdlite.exam.table_problem import TableProblem
from gdlite.exam.topics import Question
from gdlite.exam.worked import Worked, cost_name, rate_letter
from gdlite.explain import notation, steps, table_working
from gdlite.explain.backwards import backward_working
from gdlite.explain.marks import reading_notes, rounding_remark, slips_document
from gdlite.explain.normal import normal_working
from gdlite.formulas import dot
from gdlite.render.blocks import Document, Formula, Grid, Lines, labelled
from gdlite.symbolic.algebra import opened, split_coefficient, tidied
from gdlite.symbolic.calculus import derivative
from gdlite.symbolic.parser import parse
from gdlite.symbolic.tree import base_and_exponent
from gdlite.symbolic.writing import written

Rules = list[tuple[str, str]]


def answer_text(question: Question) -> str:
    """The key, as an answer that could be typed."""
    write = written if question.topic == "derivative" else show
    return ", ".join(write(value) for value in question.key)


def named_answer(question: Question) -> str:
    """The key, with the names of its values."""
    if question.topic == "derivative":
        return f"{question.symbols[0]} = {answer_text(question)}"
    return assignments(question.symbols, question.key)


def statement(question: Question) -> Document:
    """What is asked, and what is given."""
    if question.worked is None:
        ask, given = plain_statement(question)
        return [ask, typeset(given)]
    sentences = [what_is_asked(question, question.worked)]
    if len(question.symbols) > 1:
        sentences.append(_("Give {symbols}.", symbols=", ".join(question.symbols)))
    return [paragraph(sentences), typeset(what_is_given(question.topic, question.worked))]


def typeset(rules: Rules) -> Grid:
    """Labelled lines, with those that are formulas marked as such."""
    labels = [_("Model"), _("Cost"), _("Update"), _("Function")]
    return labelled([(label, Formula(text) if label in labels else text) for label, text in rules])


def plain_statement(question: Question) -> tuple[str, Rules]:
    """The two topics that have no descent in them."""
    if question.topic == "hypothesis":
        theta, x = question.given
        return _("Find h(x)."), [
            (_("Model"), _("h(x) = θᵀx, with x₀ = 1")),
            ("θ", assignments([subscript("θ", j) for j in range(len(theta))], theta)),
            ("x", assignments([subscript("x", j) for j in range(1, len(x))], x[1:])),
        ]
    m, size, epochs = question.given
    ask = _("Find N, the number of updates that mini-batch descent makes in {n} epochs.", n=epochs)
    return ask, [
        (_("Row count"), f"m = {m}"),
        (_("Batch size"), _("{size}; a short last batch is kept", size=size)),
    ]


def what_is_asked(question: Question, worked: Worked) -> str:
    """The sentence that sets a problem."""
    topic = question.topic
    problem = worked.problem
    count = len(worked.working.steps) - 1
    name = cost_name(problem)
    order = problem.options.order if isinstance(problem, TableProblem) else []
    rows = [str(row + 1) for row in order if isinstance(row, int)]
    if topic == "stochastic":
        return _(
            "Make 2 updates of stochastic descent: on row {first}, then on row {second}.",
            first=rows[0],
            second=rows[1],
        )
    if topic == "backwards" and worked.asked == "rate":
        return _("One update was made. Find the rate.")
    batch = ngettext(
        "Make {count} update of batch descent.", "Make {count} updates of batch descent.", count
    )
    asks = {
        "cost": _("Find the cost {name} at this θ.", name=name),
        "gradient": _("Find the gradient of {name} at this θ.", name=name),
        "derivative": _("Find {name} as a formula, in any form.", name=question.symbols[0]),
        "batch": batch,
        "polynomial": batch,
        "minibatch": _(
            "Make 1 update of mini-batch descent, on the rows K = {set}.",
            set="{" + ", ".join(rows) + "}",
        ),
        "formula": ngettext(
            "Make {count} update of gradient descent.",
            "Make {count} updates of gradient descent.",
            count,
        ),
        "line-search": _("Make 1 update of steepest descent, with exact line search."),
        "stable-rate": _("Find the rate below which batch descent is stable."),
        "normal": _("Solve the normal equation for the best line."),
        "backwards": _("One update was made. Find the start."),
    }
    return asks[topic]


def what_is_given(topic: str, worked: Worked) -> Rules:
    """The labelled lines of a problem: all that its solver needs, and nothing that it asks for."""
    problem = worked.problem
    rules = steps.rules(worked, with_derivatives=False)
    if not isinstance(problem, TableProblem):
        return rules[:1] if topic == "derivative" else rules
    rows = rows_rule(problem)
    if topic in ("cost", "gradient"):
        theta = ("θ", assignments(problem.symbols, problem.start))
        return [rows, *table_working.model_rules(problem), theta]
    if topic in ("normal", "stable-rate"):  # which need no cost, and no start
        return [rows, *rules[:-1]]
    return [rows, *rules]


def rows_rule(problem: TableProblem) -> tuple[str, str]:
    """A small table on one line."""
    table = problem.surface.reduced.table
    features, y = table.fractions()
    rows = [f"({', '.join(map(show, row))})" for row in zip(*features, y)]
    return _("Rows"), f"({', '.join([*table.features, 'y'])}) = {', '.join(rows)}"


def working(question: Question) -> Document:
    """How the key is worked out."""
    worked = question.worked
    if worked is None:
        return [Lines(plain_working(question))]
    problem, first = worked.problem, worked.working.steps[0]
    if question.topic == "derivative":
        return derivative_working(question)
    if question.topic == "stable-rate":
        return stable_rate_working(problem)
    if worked.asked == "cost":
        return steps.cost_working(problem, first)
    if worked.asked == "gradient":
        return steps.gradient_working(problem, first, 0)
    return long_working(worked)


def derivative_working(question: Question) -> Document:
    """The chain rule on each square c·u² of the function."""
    text, name = question.given
    terms = []
    for term in opened("+", [tidied(parse(text))]):
        c, square = split_coefficient(term)
        u = base_and_exponent(square)[0]
        terms.append(f"{factor(c)} × 2({written(u)}) × {factor(derivative(u, name))}")
    lines = [f"{question.symbols[0]} = {' + '.join(terms)}", f"    = {answer_text(question)}"]
    return [
        _("By the chain rule, the derivative of c·u² is c × 2u × the derivative of u."),
        Lines(lines),
    ]


def long_working(worked: Worked) -> Document:
    """The working of the normal equation, of a descent, or of one run backwards."""
    problem = worked.problem
    if worked.equation and isinstance(problem, TableProblem):
        return normal_working(problem, worked.equation._replace(line=None), worked.working.steps[0])
    document: Document = []
    if isinstance(problem, FormulaProblem):
        document.append(labelled(steps.derivative_rules(problem)))
    if worked.found:
        return document + backward_working(worked, worked.found)
    for k in range(len(worked.working.steps) - 1):
        document += steps.update_working(problem, worked.working, k)
    return document


def plain_working(question: Question) -> list[str]:
    """The lines for the two topics that have no descent in them."""
    key = question.key[0]
    if question.topic == "hypothesis":
        theta, x = question.given
        products = " + ".join(f"{factor(t)} × {factor(x_j)}" for t, x_j in zip(theta, x))
        return notation.worked_line("h(x)", products, key)
    m, size, epochs = question.given
    full, left_over = divmod(m, size)
    per_epoch = int(key / epochs)
    division = f"{m} = {full} × {size} + {left_over}"
    updates = notation.update_count(per_epoch)
    return [
        _("{division}, so an epoch has {updates}.", division=division, updates=updates),
        f"N = {epochs} × {per_epoch} = {key}",
    ]


def stable_rate_working(problem: Problem) -> Document:
    """The second derivative c, and the limit 2/c."""
    assert isinstance(problem, TableProblem)
    letter = rate_letter(problem)
    convention = problem.options.convention
    x = problem.surface.reduced.table.columns[0]
    multiplier = convention.factor(len(x))
    c = problem.hessian()[0][0]
    formula = f"c = {notation.before_gradient(convention)}x²"
    return [
        _(
            "Each update multiplies the distance from the optimum by 1 − {letter}·c, where c is "
            "the second derivative. The distance shrinks while that stays above −1.",
            letter=letter,
        ),
        Lines(
            [
                f"{formula} = {multiplier} × {show(dot(x, x))} {equals(c)}",
                f"{letter} < 2/c {equals(2 / c)}",
            ]
        ),
    ]


def solution(question: Question) -> Document:
    """The key and its working."""
    return [_("Answer: {answer}.", answer=named_answer(question)), *working(question)]


def feedback(question: Question, marking: Marking) -> Document:
    """What a student is told of an answer."""
    if marking.first_wrong is None and marking.marks[0].outcome == "rounded":
        return [_("Right."), *rounding_remark(marking, question.symbols)]
    if marking.first_wrong is None:
        return [_("Right: {answer}.", answer=named_answer(question)), *reading_notes(marking)]
    moved = question.worked.problem.symbols if question.worked else question.symbols
    return [
        _("Not quite. The answer is {answer}.", answer=named_answer(question)),
        *reading_notes(marking),
        *slips_document(marking, question.symbols, moved),
        *working(question),
    ]
