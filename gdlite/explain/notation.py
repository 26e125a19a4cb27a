"""How costs, updates and terms are written, in every document alike."""

from __future__ import annotations

from collections.abc import Sequence

from gdlite.common.language import _, ngettext
from gdlite.common.numerals import Number, Numbers, equals, factor, show, superscript
from gdlite.common.typed import exact
from gdlite.exam.problem import FunctionOptions
from gdlite.fitting.conventions import Convention
from gdlite.fitting.features import Terms
from gdlite.fitting.options import Options, unused_keywords

BEFORE_SQUARES = {"J": "1/(2m) · ", "E": "½ · ", "MSE": "1/m · ", "SSE": ""}
WIDEST_LINE = 78  # columns; a longer line of working is broken before its numbers
SHORT_FORMULA = 8  # columns; this is not left on a line of its own


def method_name(method: str) -> str:
    """A method's name, as it starts a sentence or stands in a title."""
    names = {
        "batch": _("Batch descent"),
        "stochastic": _("Stochastic descent"),
        "minibatch": _("Mini-batch descent"),
        "normal": _("The normal equation"),
    }
    return names[method]


def row_count(count: int) -> str:
    """A number of rows, in words."""
    return ngettext("{count:,} row", "{count:,} rows", count)


def update_count(count: int) -> str:
    """A number of updates, in words."""
    return ngettext("{count:,} update", "{count:,} updates", count)


def cost_formula(convention: Convention) -> str:
    """J(θ) = 1/(2m) · Σ (h(x) − y)²."""
    return f"{convention.name}(θ) = {BEFORE_SQUARES[convention.name]}Σ (h(x) − y)²"


def cost_rule(convention: Convention, m: int) -> tuple[str, str]:
    """The cost as a labelled line."""
    if convention.takes_mean:
        return _("Cost"), _("{formula}, with m = {m:,}", formula=cost_formula(convention), m=m)
    return _("Cost"), cost_formula(convention)


def before_gradient(convention: Convention, method: str = "batch") -> str:
    """What stands before error·xⱼ in the gradient: "1/m · Σ ", "2/|K| · Σ ", "2 · " and so on."""
    summation = "" if method == "stochastic" else "Σ "
    if convention.takes_mean and method != "stochastic":
        rows = "|K|" if method == "minibatch" else "m"
        return f"{convention.weight}/{rows} · {summation}"
    if convention.weight == 2:
        return f"2 · {summation}"
    return summation


def descent_rules(options: Options) -> list[tuple[str, str]]:
    """The update, the rows that it sees and its rate, as labelled lines."""
    letter = options.convention.rate_letter
    gradient = before_gradient(options.convention, options.method) + "(h(x) − y)·xⱼ"
    rules = [(_("Update"), f"θⱼ := θⱼ − {letter} · {gradient}")]
    if options.is_stochastic:
        rules.append((_("Each on"), rows_of_an_update(options)))
    return rules + rate_rule(options, letter)


def rate_rule(options: Options | FunctionOptions, letter: str) -> list[tuple[str, str]]:
    """The rate as a labelled line, if there is a rate."""
    if options.line_search:
        text = _("the {letter} that makes the function least along each step", letter=letter)
    elif options.rate is None:
        return []
    elif isinstance(options, Options) and options.decay:
        formula = f"{letter} = {show(options.rate)} / (1 + {show(options.decay)}·e)"
        text = _("{formula} in epoch e = 0, 1, …", formula=formula)
    else:
        text = f"{letter} = {show(options.rate)}"
    return [(_("Rate"), text)]


def rows_of_an_update(options: Options) -> str:
    """How a stochastic or mini-batch descent takes its rows."""
    order = options.order if isinstance(options.order, str) else "given"
    if options.method == "stochastic":
        return {
            "listed": _("one row, in the order listed"),
            "shuffle": _("one row, in an order reshuffled each epoch"),
            "random": _("one row, drawn at random"),
            "given": _("one row, in the order given"),
        }[order]
    size = options.batch_size
    if isinstance(options.order, list):
        size = min(size, len(options.order))
    return {
        "listed": _("a set K of |K| = {size} rows, in the order listed", size=size),
        "shuffle": _("a set K of |K| = {size} rows, reshuffled each epoch", size=size),
        "random": _("a set K of |K| = {size} rows, drawn at random", size=size),
        "given": _("a set K of |K| = {size} rows, as given", size=size),
    }[order]


def flag_of(keyword: str) -> str:
    """batch_size as --batch-size."""
    return "--" + keyword.replace("_", "-")


def unused_option_notes(options: Options, *others: Options) -> list[str]:
    """A note on each option that was given and has no effect, on this run or on the others."""
    notes = []
    for keyword in unused_keywords(options):
        if any(keyword not in unused_keywords(other) for other in others):
            continue
        if keyword == "seed":
            notes.append(_("--seed has no effect, as nothing here is drawn at random."))
        else:
            notes.append(
                _(
                    "{flag} has no effect with --method {method}.",
                    flag=flag_of(keyword),
                    method=options.method,
                )
            )
    return notes


def term_labels(terms: Terms, features: Sequence[str]) -> list[str]:
    """1, x, x², …"""
    labels = ["1"] if terms.intercept else []
    for name in features:
        for k in range(1, terms.degree + 1):
            labels.append(name if k == 1 else superscript(name, k))
    return labels


def some_names(names: Sequence[str]) -> str:
    """Names, of which only the first and the last are written if there are many."""
    if len(names) > 5:
        names = [*names[:3], "…", names[-1]]
    return ", ".join(names)


def point_text(names: Sequence[str], values: Numbers) -> str:
    """A point to predict at: "cost = 200"."""
    return ", ".join(f"{name} = {show(exact(value))}" for name, value in zip(names, values))


def worked_line(formula: str, numbers: str, result: Number) -> list[str]:
    """formula = numbers put in = result, on two lines if one would be too long."""
    rest = f"= {numbers} {equals(result)}" if numbers else equals(result)
    if numbers and len(formula) > SHORT_FORMULA and len(formula) + len(rest) >= WIDEST_LINE:
        return [formula, f"    {rest}"]
    return [f"{formula} {rest}"]


def signed_sum(terms: Sequence[tuple[Number, str]]) -> str:
    """Numbers times symbols, added up, with the zeros left out.

    >>> signed_sum([(4, ""), (-1, "x"), (0, "y"), (3, "z")])
    '4 − x + 3·z'
    """
    text = ""
    for value, symbol in terms:
        if value == 0:
            continue
        part = factor(abs(value))
        if symbol:
            part = symbol if abs(value) == 1 else f"{part}·{symbol}"
        if text:
            text += f" − {part}" if value < 0 else f" + {part}"
        else:
            text = f"-{part}" if value < 0 else part
    return text or "0"
