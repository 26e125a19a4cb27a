"""A problem worked through and marked: all the data behind `trace` and `minimize`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import Numbers, assignments, show
from gdlite.common.typed import exact, find_symbol, one_of
from gdlite.exam import marking
from gdlite.exam.answers import (
    LINE_SYMBOLS,
    Answer,
    answer_list,
    as_text,
    cleaned,
    names_and_numbers,
    read_answer,
)
from gdlite.exam.backwards import (
    BackwardSolution,
    backward_slips,
    find_rate,
    find_start,
    reaches_target,
)
from gdlite.exam.normal import (
    NormalEquation,
    normal_equation_slips,
    rounded_solutions,
    solve_normal,
    solves,
)
from gdlite.exam.problem import Problem, Working, floats_if_too_long, work_out
from gdlite.exam.slips import Replay
from gdlite.exam.table_problem import TableProblem
from gdlite.fitting.options import Options

ASK_CHOICES = ("theta", "cost", "gradient", "prediction")
FIND_CHOICES = ("rate", "start")


class Request(NamedTuple):
    """What the user wants of a problem, as typed."""

    ask: str | None = None
    find: str | None = None
    reach: Any = None
    answer: Any = None


class Worked(NamedTuple):
    """A problem with its working. `asked` is one of ASKS or FINDS."""

    problem: Problem
    working: Working
    asked: str
    found: BackwardSolution | None = None
    equation: NormalEquation | None = None
    marking: marking.Marking | None = None


def solve_and_mark(problem: Problem, request: Request) -> Worked:
    """Work a problem, and mark the answer if there is one."""
    asked = one_of(request.ask or "theta", ASK_CHOICES, "--ask")
    if asked == "prediction" and not prediction_names(problem):
        raise ValueError(_("--ask prediction needs a table and a point, as in trace --predict 5"))
    answers = answer_list(request.answer, len(asked_symbols(problem, asked)))
    count = 0 if is_normal(problem) else update_count(problem, len(answers), asked)
    found = None
    equation = None
    if request.find is not None or request.reach is not None:
        problem, found = work_backwards(problem, request, count)
        asked = found.kind
    if isinstance(problem, TableProblem) and is_normal(problem):
        equation = solve_normal(problem)
        problem = problem.with_start(equation.theta)
    else:
        check_rate(problem, count)

    working = work_out(problem, count)
    if working.steps[0].gradient is None:
        raise start_error(problem, working)
    worked = Worked(problem, working, asked, found, equation)
    if not answers:
        return worked
    return worked._replace(marking=mark(worked, answers, count))


def is_normal(problem: Problem) -> bool:
    """Whether a problem is to be solved by the normal equation, with no descent."""
    return isinstance(problem, TableProblem) and problem.options.method == "normal"


def update_count(problem: Problem, answer_count: int, asked: str) -> int:
    """The steps that were asked for; or else one, or one for each answer."""
    options = problem.options
    if options.steps is not None:
        count = options.steps
    elif asked != "theta" and options.rate is None and not options.line_search:
        count = 0  # with no rate, the value at the start must be meant
    else:
        count = max(1, answer_count)
    if count * problem.work > limits.CELLS:
        raise ValueError(
            _(
                "updates × the work of each is past the limit of {limit:,}: take fewer steps",
                limit=limits.CELLS,
            )
        )
    return count


def check_rate(problem: Problem, count: int) -> None:
    """Refuse updates that have no rate, and a line search where there is none to make."""
    options = problem.options
    if options.line_search and not problem.is_quadratic:
        raise ValueError(_("--rate exact needs a quadratic, and this function is not one"))
    if (
        options.line_search
        and isinstance(options, Options)
        and (options.is_stochastic or options.decay)
    ):
        raise ValueError(_("--rate exact goes with batch descent, and with no --decay"))
    if count > 0 and options.rate is None and not options.line_search:
        raise ValueError(
            _("an update needs a rate, as in --rate 0.1; --steps 0 shows only the start")
        )


def work_backwards(
    problem: Problem, request: Request, count: int
) -> tuple[Problem, BackwardSolution]:
    """The problem with its unknown rate or start filled in, and how that was found."""
    options = problem.options
    if request.find is None or request.reach is None:
        raise ValueError(_("--find and --reach go together, as in --find rate --reach 0.2,0.47"))
    unknown = one_of(request.find, FIND_CHOICES, "--find")
    if unknown in options.given:
        raise ValueError(_("--find {name} works that out: leave out --{name}", name=unknown))
    if is_normal(problem) or options.line_search or request.ask:
        raise ValueError(_("--find cannot go with --method normal, --rate exact or --ask"))
    reach = read_answer(request.reach, problem.symbols, "--reach")
    if unknown == "start":
        check_rate(problem, count)
        found = find_start(problem, count, [typed.value for typed in reach])._replace(typed=reach)
        return problem.with_start(floats_if_too_long(found.values)), found
    if count != 1:
        raise ValueError(_("--find rate works on one update: leave out --steps and --epochs"))
    found = find_rate(problem, reach)
    return problem.with_rate(found.values[0]), found


def start_error(problem: Problem, working: Working) -> ValueError:
    """The error for a start at which nothing can be worked out."""
    point = assignments(problem.symbols, problem.start)
    if working.ending == "domain":
        return ValueError(_("the function is undefined at {point}: change --start", point=point))
    if working.ending == "derivative":
        return ValueError(_("the derivative is undefined at {point}: change --start", point=point))
    return ValueError(_("the numbers are too large at {point}: change --start", point=point))


def cost_name(problem: Problem) -> str:
    """J, E, MSE or SSE for a table, and g for a function."""
    return problem.options.convention.name if isinstance(problem, TableProblem) else "g"


def rate_letter(problem: Problem) -> str:
    """The cost's own letter for a table, and η for a function, as in note 2."""
    return problem.options.convention.rate_letter if isinstance(problem, TableProblem) else "η"


def gradient_names(problem: Problem) -> list[str]:
    """∂J/∂θ₀, ∂J/∂θ₁, …; or g′ for a function of one variable."""
    if cost_name(problem) == "g" and len(problem.symbols) == 1:
        return ["g′"]
    return [f"∂{cost_name(problem)}/∂{symbol}" for symbol in problem.symbols]


def prediction_names(problem: Problem) -> list[str]:
    """h(5), h(6), …: one name for each point to predict at."""
    if not isinstance(problem, TableProblem):
        return []
    return [f"h({','.join(show(exact(x)) for x in point)})" for point in zip(*problem.queries)]


def asked_symbols(problem: Problem, asked: str) -> list[str]:
    """The names of the numbers that an answer gives."""
    if asked == "prediction":
        return prediction_names(problem)
    names = {
        "cost": [cost_name(problem)],
        "gradient": gradient_names(problem),
        "rate": [rate_letter(problem)],
    }
    return names.get(asked, problem.symbols)


def correct_answer(worked: Worked) -> Numbers:
    """The right answer."""
    if worked.found:
        return worked.found.values
    steps = worked.working.steps
    return marking.asked_values(worked.problem, steps[-1].theta, len(steps) - 1, worked.asked)


def possible_slips(worked: Worked) -> Iterator[Replay]:
    """The wrong answers that the usual slips lead to."""
    steps = worked.working.steps
    if worked.found:
        return backward_slips(worked.problem, worked.found, len(steps) - 1)
    if worked.equation and worked.asked == "theta":
        return normal_equation_slips(worked.equation)
    return marking.usual_slips(worked.problem, steps[-1].theta, len(steps) - 1, worked.asked)


def mark(worked: Worked, answers: list[Any], count: int) -> marking.Marking:
    """Mark one answer to what was asked, or one θ for each of `count` updates."""
    working = worked.working
    is_descent = worked.asked == "theta" and not worked.equation
    if is_descent and count == 0:
        raise ValueError(
            _("--answer checks θ after an update: use --steps 1 or more, or --ask cost or gradient")
        )
    if len(answers) > 1 and not (is_descent and len(answers) == count):
        raise ValueError(_("give --answer once or, for θ, once for each update"))
    last = working.steps[-1]
    is_cut_short = len(working.steps) <= count and working.ending != "optimum"
    lacks_value = {"cost": last.cost, "gradient": last.gradient}.get(worked.asked, last) is None
    if is_cut_short or lacks_value:
        raise ValueError(
            _(
                "no answer can be right, as the working cannot go on from step {step}: "
                "leave out --answer to see why",
                step=len(working.steps) - 1,
            )
        )
    return mark_answers(worked, answers, "--answer")


def mark_answers(worked: Worked, answers: list[Any], flag: str) -> marking.Marking:
    """Read answers and mark them. Of two ways to read them, the one with fewer errors counts."""
    problem = worked.problem
    symbols = asked_symbols(problem, worked.asked)
    typed = [read_answer(answer, symbols, flag) for answer in answers]
    result = mark_numbers(worked, typed)
    if len(symbols) == 1 or worked.asked == "prediction":
        return result
    names = names_and_numbers(cleaned(as_text(answers[0])), symbols)[0]
    start_names = problem.options.start_names if isinstance(problem, TableProblem) else ()
    if symbols == LINE_SYMBOLS and sorted(names) == ["a", "b"]:  # y = bx + a, or y = ax + b
        result = result._replace(names="ab")
        order = [1, 0]
    elif start_names and not names:  # the answer may be in the order of --start w=2,b=1
        named = [find_symbol(name, problem.symbols) for name in start_names]
        order = [named.index(symbol) for symbol in problem.symbols]
    else:
        return result
    if result.first_wrong is None:
        return result
    other = mark_numbers(worked, [[answer[j] for j in order] for answer in typed])
    return min(result, other._replace(names=result.names[::-1]), key=marking_sort_key)


def marking_sort_key(result: marking.Marking) -> tuple[int, bool]:
    """A key that sorts markings by their wrong numbers, and then puts those with a slip first."""
    return sum(len(each.wrong) for each in result.marks), not result.slips


def mark_numbers(worked: Worked, typed: list[Answer]) -> marking.Marking:
    """Mark answers that have been read."""
    problem, working, asked = worked.problem, worked.working, worked.asked
    if len(typed) > 1:
        return marking.mark_each_step(problem, working, typed)
    answer = typed[0]
    if worked.found or worked.equation:
        result = marking.judge(0, answer, correct_answer(worked), other_solutions(worked, answer))
        replays = possible_slips(worked)
        if worked.equation:
            replays = chain(replays, marking.data_slips(problem, 0, asked))
        return marking.with_slips(result, replays)
    at_end = marking.mark_last_step(problem, working, answer, asked)
    if at_end.first_wrong and asked == "gradient" and problem.options.steps is None:
        # "Find the gradient and the new θ" means the gradient that the one update uses.
        at_start = marking.judge(0, answer, working.steps[0].gradient or [])
        if not at_start.wrong:
            return marking.Marking([at_start], [])
    return at_end


def other_solutions(worked: Worked, answer: Answer) -> marking.AcceptedValues:
    """What counts as right beside the key, for the normal equation or for --find."""
    values = [typed.value for typed in answer]
    count = len(worked.working.steps) - 1
    if worked.found and reaches_target(worked.problem, worked.found, answer, count):
        yield "also", values
    if worked.equation and worked.asked == "theta" and solves(worked.equation, answer):
        yield "also", values
    if worked.equation and worked.asked == "prediction":
        for theta in rounded_solutions(worked.equation):
            yield "rounded", marking.asked_values(worked.problem, theta, 0, worked.asked)
