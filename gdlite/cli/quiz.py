"""A practice session: ask, read one answer a line, and keep the score."""

from __future__ import annotations

import sys

from gdlite.cli.console import say, show
from gdlite.exam.practising import HOW, Exercise, Practice
from gdlite.render.blocks import Grid, Heading


def quiz(problems: Practice) -> int:
    """The exit status: 0 if every answer was right."""
    show([f"{HOW} Type ? to see the working, or q to stop."])
    scores: dict[str, list[bool]] = {}
    try:
        for number, problem in enumerate(problems, 1):
            heading = Heading(f"Problem {number} of {problems.count}: {problem.topic}")
            show(["", heading, *problem.statement()], end="\n\n")
            correct = _ask(problem)
            scores.setdefault(problem.topic, []).append(correct)
    except (EOFError, KeyboardInterrupt):
        say("")
    right, asked = sum(map(sum, scores.values())), sum(map(len, scores.values()))
    rows = [[topic, f"{sum(marks)} of {len(marks)}"] for topic, marks in scores.items()]
    rest = f", with {problems.count - asked} not answered" * (asked < problems.count)
    show(["", Heading(f"Score: {right} of {asked}{rest}"), *[Grid((), rows, left=1)] * bool(rows)])
    say(f"\nTo repeat this set: {problems.command}")
    return int(right < problems.count)


def _ask(problem: Exercise) -> bool:
    while True:
        say(f"{', '.join(problem.parts.symbols)} = ", end="")
        try:
            line = input().strip()
            if not sys.stdin.isatty():
                say(line)
            if line.lower() in ("q", "quit", "exit"):
                raise EOFError
            if line in ("?", "？"):
                show(["", *problem.solution()])
                return False
            feedback = problem.check(line)
        except ValueError as error:
            say(f"Try again: {error}.")
        else:
            show(["", *feedback.document()])
            return feedback.correct
