"""Sets of practice problems: which topics come up, which questions are fair, and their marking."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle, islice
from typing import Any, NamedTuple, Union

from gdlite.common.language import _
from gdlite.common.numerals import Numbers, decimal
from gdlite.exam import marking
from gdlite.exam.answers import read_answer
from gdlite.exam.experiments import EXPERIMENTS
from gdlite.exam.multiple_choice import MultipleChoice, wordings, written_question
from gdlite.exam.topics import TOPICS, Question, Sampler, Style, is_tidy
from gdlite.exam.worked import mark_answers
from gdlite.symbolic.parser import parse
from gdlite.symbolic.tree import Tree, Undefined, evaluate, variables

CORE_TOPICS = ["cost", "gradient", "derivative", "batch", "stochastic", "minibatch", "formula"]
ONLY_WHEN_NAMED = ["line-search", "stable-rate", "normal", "backwards"]
WRITTEN_TOPICS = ["recall", "ideas"]
ALL_TOPICS = [*TOPICS, *EXPERIMENTS, *WRITTEN_TOPICS]
# A default set takes its problems from these two by turns. A topic listed twice is twice as common.
CALCULATIONS = CORE_TOPICS + [topic for topic in TOPICS if topic not in ONLY_WHEN_NAMED]
CONCEPTS = [*EXPERIMENTS, *WRITTEN_TOPICS, "ideas", "ideas", "ideas"]
NOTES_COSTS = ["J", "E"]
VARIANT_COUNT = 60  # divisible by 1 to 6, so each kind of question in a topic is equally likely
TRIES = 200  # attempts at a question new to all versions, before accepting one new to this set
# Two polynomials of low degree that agree at such points are the same.
TRIAL_VALUES = [Fraction(top, 97) for top in (131, -59, 211, 17, -173, 89, 307, -251)]

AnyQuestion = Union[Question, MultipleChoice]


class Plan(NamedTuple):
    """What a set is to be. With no topics it is a mix, and with no cost it has the notes' two."""

    topics: list[str]
    cost: str | None
    size: int  # the number of problems
    seed: int


def topic_mix(sampler: Sampler) -> Iterator[str]:
    """A calculation and a concept, by turns."""
    for pair in zip(sampler.dealt(CALCULATIONS), sampler.dealt(CONCEPTS)):
        yield from pair


def make_versions(plan: Plan, version_count: int) -> list[list[AnyQuestion]]:
    """Sets with the same topics, in the same order and styles, but with other numbers."""
    sampler = Sampler(plan.seed)
    topics = list(islice(cycle(plan.topics) if plan.topics else topic_mix(sampler), plan.size))
    costs = [plan.cost] if plan.cost else NOTES_COSTS
    styles = [Style(sampler.pick(costs), sampler.between(0, VARIANT_COUNT - 1)) for topic in topics]
    in_any_set: set[str] = set()
    versions: list[list[AnyQuestion]] = []
    while len(versions) < version_count:
        in_this_set: set[str] = set()
        decks = {topic: sampler.dealt(wordings(topic).values()) for topic in WRITTEN_TOPICS}
        version = []
        for topic, style in zip(topics, styles):
            if topic in decks:
                question: AnyQuestion = written_question(next(decks[topic]), style.cost, sampler)
            else:
                question = fresh_question(topic, style, sampler, in_this_set, in_any_set)
            if isinstance(question, MultipleChoice):
                question = question.shuffled(sampler)
            version.append(question._replace(topic=topic))
        versions.append(version)
    return versions


def fresh_question(
    topic: str, style: Style, sampler: Sampler, in_this_set: set[str], in_any_set: set[str]
) -> AnyQuestion:
    """A fair question that this set has not had, nor any other if that can be helped."""
    for attempt in range(10 * TRIES):
        if attempt >= 2 * TRIES:  # this kind of question has run out, so try the others
            style = style._replace(variant=style.variant + 1)
        question = (TOPICS.get(topic) or EXPERIMENTS[topic])(sampler, style)
        identity = repr([topic, question.given])
        taken = in_any_set if attempt < TRIES else in_this_set
        if identity not in taken and (topic == "derivative" or is_fair(question)):
            in_this_set.add(identity)
            in_any_set.add(identity)
            return question
    raise ValueError(
        _("there are not that many different {topic} problems: lower --count", topic=topic)
    )


def is_fair(question: AnyQuestion) -> bool:
    """Whether the key is tidy, any descent goes downhill, and no slip gives the key."""
    if isinstance(question, MultipleChoice):  # which is made with a clear margin
        return True
    key = question.key
    if not all(is_tidy(value) for value in key):
        return False
    if question.worked:
        costs: Numbers = [step.cost for step in question.worked.working.steps]
        if question.worked.working.ending == "optimum" and len(costs) == 1:
            return False
        if any(later >= earlier for earlier, later in zip(costs, costs[1:])):
            return False
    wrong = [replay.values for replay in question.slips]
    if len(key) > 1:
        wrong.append(key[::-1])
    return not any(equal_when_rounded(values, key) for values in wrong)


def equal_when_rounded(values: Numbers, key: Numbers) -> bool:
    """Whether two answers could be the same, once rounded to two digits or two places."""
    for value, right in zip(values, key):
        if decimal(value, 2) != decimal(right, 2) and abs(value - right) > Fraction(1, 100):
            return False
    return True


def mark_answer(question: Question, answer: Any) -> marking.Marking:
    """Mark an answer. One that cannot be read raises ValueError."""
    if question.topic == "derivative":
        tree = read_formula(str(answer), question.key[0])
        if is_equivalent(tree, question.key[0]):
            return marking.Marking([marking.Mark(0, [], question.key, "right")], [])
        slips = [slip for slip in question.slips if is_equivalent(tree, slip.values[0])]
        return marking.Marking([marking.Mark(0, [], question.key, "wrong")], slips)
    if question.worked and question.topic != "stable-rate":  # the one that trace does not ask
        return mark_answers(question.worked, [answer], _("your answer"))
    typed = read_answer(answer, question.symbols, _("your answer"))
    return marking.with_slips(marking.judge(0, typed, question.key), question.slips)


def read_formula(text: str, key: Tree) -> Tree:
    """The last formula in a chain such as g′(x) = 2(x − 1) = 2x − 2, in the key's variables."""
    tree = parse(text.replace("＝", "=").split("=")[-1].strip().rstrip("。.").lower())
    if not variables(tree) <= variables(key):
        names = ", ".join(sorted(variables(key)))
        raise ValueError(_("the answer must be a formula in {names}", names=names))
    return tree


def is_equivalent(tree: Tree, other: Tree) -> bool:
    """Whether two formulas have the same value at several unremarkable points."""
    names = sorted(variables(tree) | variables(other))
    for shift in range(len(TRIAL_VALUES)):
        at = dict(zip(names, TRIAL_VALUES[shift:] + TRIAL_VALUES[:shift]))
        try:
            if abs(evaluate(tree, at) - evaluate(other, at)) > 1e-9:
                return False
        except (Undefined, OverflowError):
            return False
    return True
