"""A set of practice problems in words: the pages to hand out, the key, and the score."""

from __future__ import annotations

from collections.abc import Sequence

from gdlite.common.language import _
from gdlite.exam.multiple_choice import MultipleChoice, wordings
from gdlite.exam.problem_sets import AnyQuestion, Plan
from gdlite.explain import multiple_choice, practice
from gdlite.render.blocks import Document, Exercise, Grid, Heading, Lines, Page

Versions = Sequence[Sequence[AnyQuestion]]

# A browser cannot start a version on a fresh sheet, so the problems are shared out among pages
# here. Heights are in units of about 3 cm, and fit both A4 and Letter.
PAGE_HEIGHT = 7
TITLE_HEIGHT = 1
ANSWERS_ACROSS = 5


def topic_title(topic: str) -> str:
    """A topic, as a heading names it."""
    return multiple_choice.filled_in(wordings("topics")[topic]["title"], {})


def how_to_answer() -> str:
    """The form that answers take."""
    return _(
        "Give an option's letter, or numbers in the order asked, as fractions or as decimals of at "
        "least two digits."
    )


def command(topics: Sequence[str], cost: str | None) -> str:
    """The command that sets fresh problems on these topics."""
    words = ["gdlite practice"]
    if topics:
        names = ",".join(topics)
        words.append(f'--topic "{names}"' if "," in names else f"--topic {names}")  # for PowerShell
    if cost:
        words.append(f"--cost {cost}")
    return " ".join(words)


def how_to_repeat(plan: Plan, version_count: int = 1) -> Document:
    """The command that gives the same problems again."""
    line = f"{command(plan.topics, plan.cost)} --count {plan.size} --seed {plan.seed}"
    if version_count > 1:
        line += f" --versions {version_count}"
    return [_("To repeat this set:"), Lines([line])]


def score(plan: Plan, marks: list[tuple[str, bool]]) -> Document:
    """The score, in all and by topic; and how to repeat the set, and practise what went wrong."""
    right = sum(1 for topic, correct in marks if correct)
    left = plan.size - len(marks)
    places = {"right": right, "asked": len(marks), "left": left}
    if left:
        heading = _("Score: {right} of {asked}, with {left} not answered", **places)
    else:
        heading = _("Score: {right} of {asked}", **places)
    rows = []
    missed = []
    for topic in dict.fromkeys(topic for topic, correct in marks):  # each once, in order
        own = [correct for name, correct in marks if name == topic]
        rows.append([topic, f"{sum(own)}/{len(own)}", topic_title(topic)])
        if not all(own):
            missed.append(topic)
    document: Document = [Heading(heading), Grid((), rows, left=3), *how_to_repeat(plan)]
    if missed:
        document.append(_("To practise what went wrong ({topics}):", topics=", ".join(missed)))
        document.append(Lines([command(missed, plan.cost)]))
    return document


def answer_text(question: AnyQuestion) -> str:
    """The key, as an answer that could be typed."""
    if isinstance(question, MultipleChoice):
        return question.answer
    return practice.answer_text(question)


def prompt(question: AnyQuestion) -> str:
    """What stands before the student's answer."""
    if isinstance(question, MultipleChoice):
        return _("Your choice:")
    return f"{', '.join(question.symbols)} ="


def statement(question: AnyQuestion, figure_name: str = "") -> Document:
    """What is asked. Given a name for it, a run is shown as a figure and not as a table."""
    if isinstance(question, MultipleChoice):
        return multiple_choice.statement(question, figure_name)
    return practice.statement(question)


def solution(question: AnyQuestion) -> Document:
    """The key and its working."""
    if isinstance(question, MultipleChoice):
        return [_("Answer: {answer}.", answer=question.answer), *multiple_choice.working(question)]
    return practice.solution(question)


def problem_heading(question: AnyQuestion, number: int, version: int | None) -> Heading:
    """A problem's number and topic, and its version if there are several."""
    topic = topic_title(question.topic)
    if version is None:
        return Heading(_("Problem {number}: {topic}", number=number, topic=topic))
    return Heading(
        _(
            "Version {version}, problem {number}: {topic}",
            version=version,
            number=number,
            topic=topic,
        )
    )


def numbered(versions: Versions) -> list[tuple[int | None, Sequence[AnyQuestion]]]:
    """Each version with its number, which a lone one does not need."""
    if len(versions) == 1:
        return [(None, versions[0])]
    return list(enumerate(versions, 1))


def question_pages(versions: Versions, on_paper: bool) -> Document:
    """The problems to hand out. Each version has whole sheets, and nothing leads to the key."""
    document: Document = []
    for version, problems in numbered(versions):
        title = _("Practice") if version is None else _("Practice, version {n}", n=version)
        pages: list[Document] = [
            [Heading(title, level=1), _("Name: ____________________"), how_to_answer()]
        ]
        room = PAGE_HEIGHT - TITLE_HEIGHT
        for number, question in enumerate(problems, 1):
            height = wordings("topics")[question.topic]["height"]
            if height > room:
                pages.append([])
                room = PAGE_HEIGHT
            room -= height
            blocks = statement(question, f"{version or 1}-{number}" if on_paper else "")
            heading = problem_heading(question, number, version)
            needs_room = not isinstance(question, MultipleChoice)
            pages[-1].append(Exercise([heading, *blocks], prompt(question), needs_room))
        if on_paper and len(pages) % 2:
            pages.append([_("This page is for your working.")])
        for n, blocks in enumerate(pages, 1):
            footer = _("{title}: page {n} of {count}", title=title, n=n, count=len(pages))
            document.append(Page(blocks, footer))
    return document


def answer_grids(versions: Versions) -> Document:
    """The answers alone: a row for each version, and a column for each problem."""
    answers = [list(map(answer_text, version)) for version in versions]
    numbers = [str(number) for number in range(1, len(answers[0]) + 1)]
    grids: Document = []
    for first in range(0, len(numbers), ANSWERS_ACROSS):
        part = slice(first, first + ANSWERS_ACROSS)
        rows = [[str(version), *row[part]] for version, row in enumerate(answers, 1)]
        grids.append(Grid([_("version"), *numbers[part]], rows))
    return grids


def key_pages(plan: Plan, versions: Versions) -> Document:
    """The answers alone, the command that makes the set again, and the working."""
    document: Document = [
        Heading(_("Worked key"), level=1),
        *answer_grids(versions),
        *how_to_repeat(plan, len(versions)),
    ]
    for version, problems in numbered(versions):
        for number, question in enumerate(problems, 1):
            heading = problem_heading(question, number, version)
            document.append(heading._replace(new_page=number == 1 and version is not None))
            for block in solution(question):
                document.append(block._replace(level=3) if isinstance(block, Heading) else block)
    return document
