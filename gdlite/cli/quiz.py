"""A practice session: ask, read one answer a line, and keep the score."""

from __future__ import annotations

import sys

from gdlite.cli.terminal import Terminal
from gdlite.common.language import _, paragraph
from gdlite.common.typed import plain
from gdlite.explain import worksheets as words
from gdlite.library.practice import Practice, PracticeProblem
from gdlite.render.blocks import Heading


def quiz(practice: Practice, terminal: Terminal) -> int:
    """The exit status: 0 if every answer was right. Ctrl-C shows the score, and is passed on."""
    keys = _("Type ? to see the working, or q to stop.")
    terminal.show([paragraph([words.how_to_answer(), keys])])
    marks: list[tuple[str, bool]] = []
    try:
        for number, problem in enumerate(practice.problems, 1):
            heading = _(
                "Problem {number} of {count}: {topic}",
                number=number,
                count=len(practice.problems),
                topic=words.topic_title(problem.topic),
            )
            terminal.show_after_gap([Heading(heading), *problem.document()])
            terminal.say("")
            marks.append((problem.topic, ask(problem, terminal)))
    except EOFError:
        terminal.say("")
    except KeyboardInterrupt:
        terminal.show_after_gap(words.score(practice.plan, marks))
        raise
    terminal.show_after_gap(words.score(practice.plan, marks))
    right = sum(1 for topic, correct in marks if correct)
    return 0 if right == len(practice.problems) else 1


def ask(problem: PracticeProblem, terminal: Terminal) -> bool:
    """Whether the student gets it right. An answer that cannot be read is asked for again."""
    while True:
        terminal.say(f"{words.prompt(problem.data)} ", end="")
        try:
            if sys.stdin is None:  # it was closed before gdlite started
                raise EOFError
            line = input().strip()
            if not sys.stdin.isatty():
                terminal.say(line)
            if plain(line).lower() in ("q", "quit", "exit"):
                raise EOFError
            if plain(line) == "?":
                terminal.show_after_gap(words.solution(problem.data))
                return False
            feedback = problem.check(line)
        except ValueError as error:
            terminal.say(_("Try again: {problem}.", problem=error))
        else:
            terminal.show_after_gap(feedback.document())
            return feedback.correct
