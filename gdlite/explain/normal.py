"""The working of the normal equation and, for a line, of the school's formula."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.common.numerals import Numbers, brief, divided, equals, factor
from gdlite.exam.normal import LineSums, NormalEquation
from gdlite.exam.problem import Step
from gdlite.exam.table_problem import TableProblem
from gdlite.explain import table_working
from gdlite.explain.notation import worked_line
from gdlite.render.blocks import Document, Grid, Heading, Lines

MAX_COLUMNS = 6
MAX_EQUATIONS = 4  # that are written out as equations too


def normal_working(problem: TableProblem, equation: NormalEquation, solution: Step) -> Document:
    """The equation, its solution and its cost."""
    labels = table_working.labels_of(problem)
    rows = equation.sums[:-1]
    document: Document = [
        _(
            "At the optimum the gradient is 0, which is to say XᵀX·θ = Xᵀy. Each entry below "
            "sums, over the rows, the product of its two terms."
        ),
        Grid(
            shortened(["XᵀX", *labels, "Xᵀy"]),
            [shortened([label, *map(brief, row)]) for label, row in zip(labels, rows)],
            left=1,
        ),
    ]
    if len(rows) <= MAX_EQUATIONS:
        document.append(Lines([equation_line(problem.symbols, row) for row in rows]))
    if equation.dependent:
        document.append(
            _(
                "XᵀX is singular: on these rows, earlier terms determine {terms}. So it has no "
                "inverse, and many θ fit equally well. This one gives such terms θⱼ = 0.",
                terms=", ".join(labels[j] for j in equation.dependent),
            )
        )
    lines = [f"{symbol} {equals(value)}" for symbol, value in zip(problem.symbols, solution.theta)]
    document += [Heading(_("Solution")), Lines(lines + table_working.cost_lines(problem, solution))]
    if equation.line:
        document += school_working(equation.line, equation)
    return document


def shortened(cells: list[str]) -> list[str]:
    """A row with its label, its first few entries and its last."""
    if len(cells) <= MAX_COLUMNS + 2:
        return cells
    return [*cells[: MAX_COLUMNS + 1], "…", cells[-1]]


def equation_line(symbols: list[str], row: Numbers) -> str:
    """3·θ₀ + 6·θ₁ = 10."""
    left_side = " + ".join(f"{factor(entry)}·{symbol}" for entry, symbol in zip(row, symbols))
    return f"{left_side} = {brief(row[-1])}"


def school_working(line: LineSums, equation: NormalEquation) -> Document:
    """The same line from the means and the two sums, and the correlation r."""
    m, x_sum, y_sum = equation.sums[0]
    x_mean, y_mean = factor(line.x_mean), factor(line.y_mean)
    intercept, slope = equation.theta
    xy_numbers = f"{brief(equation.sums[1][2])} − {m} × {x_mean} × {y_mean}"
    xx_numbers = f"{brief(equation.sums[1][1])} − {m} × {table_working.squared(line.x_mean)}"
    yy_numbers = f"{brief(equation.sums[2][2])} − {m} × {table_working.squared(line.y_mean)}"
    lines = [
        *worked_line("x̄ = Σ x / m", f"{factor(x_sum)} ÷ {m}", line.x_mean),
        *worked_line("ȳ = Σ y / m", f"{factor(y_sum)} ÷ {m}", line.y_mean),
        *worked_line("Sxy = Σ (x − x̄)(y − ȳ) = Σ xy − m·x̄·ȳ", xy_numbers, line.xy),
        *worked_line("Sxx = Σ (x − x̄)² = Σ x² − m·x̄²", xx_numbers, line.xx),
        *worked_line("θ₁ = Sxy / Sxx", f"{divided(line.xy)} ÷ {divided(line.xx)}", slope),
        *worked_line(
            "θ₀ = ȳ − θ₁·x̄", f"{brief(line.y_mean)} − {factor(slope)} × {x_mean}", intercept
        ),
    ]
    document: Document = [
        Heading(_("As school exams work it")),
        _("The slope θ₁ comes from two sums about the means. The line passes through (x̄, ȳ)."),
        Lines(lines),
    ]
    if line.r is None:
        return [*document, _("The correlation r is undefined, as y never varies.")]
    r_numbers = f"{divided(line.xy)} ÷ √({factor(line.xx)} × {factor(line.yy)})"
    r_lines = [
        *worked_line("Syy = Σ (y − ȳ)² = Σ y² − m·ȳ²", yy_numbers, line.yy),
        *worked_line("r = Sxy / √(Sxx·Syy)", r_numbers, line.r),
    ]
    return [*document, _("The correlation r needs one sum more."), Lines(r_lines)]
