"""The tracer: it runs code for a limited time, and copies the variables at each turn of each loop.

A LoopRecord holds the runs of one loop within one run of the loop around it. So they form a tree:
the epoch loop's one run has a record of the row loop, with a run for each epoch.
"""

from __future__ import annotations

import ast
import inspect
import linecache
import re
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from gdlite.checking.guard import Guard
from gdlite.checking.variables import MAX_NUMBERS, Snapshot, is_library, snapshot

EARLY_TURNS = 3  # in which all small variables are copied, to see which of them change
SMALL = 5_000  # numbers; a larger variable is copied only as a loop begins
MIN_TURNS = 12  # that are watched in any run that is watched at all
MAX_RUNS = 20  # of one loop
BUDGET = 400_000  # numbers copied for one record, which takes about a tenth of a second
OVERHEAD = 25  # the time to copy a variable, beyond its numbers, counted in numbers
TURN_OVERHEAD = 3  # likewise, the time to trace a turn
MAX_CALLS = 50  # of a function, whose results are kept
REPEAT_CHECK = 1_000  # turns between two checks of whether a loop's variables still change
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class OutOfTime(BaseException):
    """Raised inside code that has had its time. `except Exception` does not catch it."""


class Loop(NamedTuple):
    """The lines of a loop. A turn ends when Python comes back to a line up to `top`."""

    first: int
    top: int
    last: int


class Run:
    """One execution of a loop, from its first turn to its last."""

    def __init__(self, snapshots: list[Snapshot], is_first_or_continued: bool = False) -> None:
        """The first snapshot has every variable. Each later one follows a turn."""
        self.snapshots = snapshots
        self.is_first_or_continued = is_first_or_continued
        self.turns = 0
        self.end: Snapshot | None = None  # None while it runs, and if it was cut short
        self.is_stuck = False  # its variables no longer change
        self.latest: Snapshot = {}
        self.returned: Any = None  # by the function that holds the loop
        self.called: set[CodeType] = set()
        self.inner: dict[tuple[CodeType, Loop], LoopRecord] = {}


class LoopRecord:
    """The first runs of one loop. Once it is closed, the loop runs unwatched."""

    def __init__(self, code: CodeType, line: int, outer: Run) -> None:
        """`outer` is the run that the loop is within."""
        self.outer = outer
        self.code = code
        self.line = line
        self.runs: list[Run] = []
        self.changing: set[str] = set()  # the variables that the loop changes
        self.roots: set[str] = set()  # the plain names that hold them: self for self.w
        self.spent = 0
        self.is_closed = False

    def copy(self, frame: FrameType, most: int | None = None) -> Snapshot:
        """The variables with at most `most` numbers or, by default, those that the loop changes."""
        scope = {**frame.f_locals, **frame.f_globals, **frame.f_locals}  # locals first, and on top
        if most is None:
            copies = snapshot({name: scope.get(name) for name in self.roots}, SMALL, self.changing)
        else:
            copies = snapshot({name: scope[name] for name in scope if name[:2] != "__"}, most)
        self.spent += sum(OVERHEAD + len(array.numbers) for array in copies.values())
        return copies

    def begin(self, frame: FrameType) -> Run | None:
        """The Run to record into, or None once the record has had its runs or its budget."""
        self.is_closed = len(self.runs) >= MAX_RUNS or (len(self.runs) > 1 and self.spent > BUDGET)
        if self.is_closed:
            return None
        entry = self.copy(frame, MAX_NUMBERS)
        self.runs.append(Run([entry], not self.runs or self.continues(entry)))
        return self.runs[-1]

    def continues(self, entry: Snapshot) -> bool:
        """Whether a variable goes on from where the last run left it, as θ does across epochs."""
        end = self.runs[-1].end or {}
        start = self.runs[0].snapshots[0]
        return any(name in start and entry.get(name) == end[name] != start[name] for name in end)

    def end_turn(self, run: Run, frame: FrameType) -> None:
        """Count a turn, and copy the variables while that is affordable."""
        run.turns += 1
        self.spent += TURN_OVERHEAD
        has_no_gap = len(run.snapshots) == run.turns
        if run is self.runs[0] and run.turns <= EARLY_TURNS:
            run.snapshots.append(self.copy(frame, SMALL))
            self.learn_changes(run.snapshots[-2], run.snapshots[-1])
        elif has_no_gap and (
            run.turns <= MIN_TURNS or (run.is_first_or_continued and self.spent < BUDGET)
        ):
            run.snapshots.append(self.copy(frame))
        elif run.turns % REPEAT_CHECK < 2:
            latest = self.copy(frame)
            run.is_stuck = run.is_stuck if run.turns % REPEAT_CHECK == 0 else latest == run.latest
            run.latest = latest

    def learn_changes(self, before: Snapshot, after: Snapshot) -> None:
        """Note the variables that a turn changed. A history, which only grows, is left out."""
        is_generator = self.code.co_flags & inspect.CO_GENERATOR
        for name, array in after.items():
            old = before.get(name)
            root = re.split(r"[.\[]", name)[0]
            if is_generator and root not in self.code.co_varnames + self.code.co_cellvars:
                continue  # its caller changed this one, between two turns
            if old and f"{name}[-1]" in after and array.height == old.height + 1:
                self.changing.discard(name)
            elif old != array:
                self.changing.add(name)
                self.roots.add(root)


@lru_cache(maxsize=100)
def loops_in(source: str) -> dict[int, dict[int, tuple[Loop, ...]]]:
    """For each function, by its first line or 0 for the top level: the loops around each line."""
    scopes: dict[int, dict[int, tuple[Loop, ...]]] = defaultdict(dict)

    def visit(node: ast.AST, scope: int, around: tuple[Loop, ...]) -> None:
        if isinstance(node, SCOPES):
            scope = min(part.lineno for part in [node, *node.decorator_list])
            around = ()
        if isinstance(node, (ast.For, ast.While)):
            top = max(node.lineno, node.body[0].lineno - 1)
            if sys.version_info < (3, 10) and isinstance(getattr(node, "test", 0), ast.Constant):
                top = node.body[0].lineno  # Python 3.9 never visits the line `while True:`
            loop = Loop(node.lineno, top, node.body[-1].end_lineno or top)
            around = (*around, loop)
            scopes[scope].update(dict.fromkeys(range(loop.first, loop.last + 1), around))
        for child in ast.iter_child_nodes(node):
            is_after_loop = around and getattr(child, "lineno", 0) > around[-1].last
            visit(child, scope, around[:-1] if is_after_loop else around)

    with suppress(SyntaxError):
        visit(ast.parse(source), 0, ())
    return scopes


class Watch:
    """What running some code has shown."""

    def __init__(self, guard: Guard, seconds: float) -> None:
        """The code has `seconds` in all, from now."""
        self.guard = guard
        self.deadline = time.monotonic() + seconds - guard.seconds_paused
        self.roots: list[Run] = []  # one for each call of `run`, to hold its outermost loops
        self.untraced: set[CodeType] = set()  # until another run begins or ends
        self.calls: Counter[CodeType] = Counter()
        self.results: dict[CodeType, list[Any]] = defaultdict(list)
        self.loops: dict[CodeType, dict[int, tuple[Loop, ...]]] = {}

    def is_late(self, grace: float = 0) -> bool:
        """Whether the time is up."""
        now = time.monotonic() - self.guard.seconds_paused
        return now > self.deadline + grace and not self.guard.is_paused

    def run(self, call: Callable[[], Any]) -> tuple[Any, BaseException | None]:
        """What a call returns, and what it raises."""
        self.roots.append(Run([{}]))
        self.untraced.clear()
        finished = threading.Event()
        timer = threading.Thread(target=self.interrupt, args=(threading.get_ident(), finished))
        with suppress(RuntimeError):  # Python in a browser has no threads
            timer.start()
        earlier_tracer = sys.gettrace()
        try:
            try:
                sys.settrace(self.on_call)
                return call(), None
            finally:
                finished.set()
                sys.settrace(earlier_tracer)
        except (Exception, SystemExit, OutOfTime) as error:
            return None, error

    def interrupt(self, thread: int, finished: threading.Event) -> None:
        """Stop what the tracer cannot: `while True: pass`, or a loop with a bare `except`."""
        while not finished.wait(0.05):
            if self.is_late(grace=0.5):
                import ctypes  # here, since it is seldom needed

                raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in_thread(ctypes.c_ulong(thread), ctypes.py_object(OutOfTime))

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Python calls this as each function begins. The result traces its lines, or is None."""
        code = frame.f_code
        if code in self.untraced:
            return None
        if frame.f_trace:  # a generator that goes on
            return frame.f_trace
        if is_library(code.co_filename):
            self.untraced.add(code)
            return None
        self.calls[code] += 1
        if code not in self.loops:
            scopes = loops_in("".join(linecache.getlines(code.co_filename)))
            scope = 0 if code.co_name == "<module>" else code.co_firstlineno
            self.loops[code] = scopes.get(scope, {})
        caller = self.innermost_run(frame)
        caller.called.add(code)
        records = [caller.inner.get((code, around[0])) for around in self.loops[code].values()]
        frame.f_trace_lines = not all(record and record.is_closed for record in records)
        if not frame.f_trace_lines and self.calls[code] > MAX_CALLS:
            self.untraced.add(code)
        return FrameTracer(self, self.loops[code], caller).on_event

    def innermost_run(self, frame: FrameType | None) -> Run:
        """The innermost run that a frame was called from."""
        while frame:
            tracer = getattr(frame.f_trace, "__self__", None)
            if isinstance(tracer, FrameTracer):
                return tracer.innermost_run()
            frame = frame.f_back
        return self.roots[-1]


class FrameTracer:
    """Follows one call of a function from line to line, into and out of its loops."""

    def __init__(self, watch: Watch, loops: dict[int, tuple[Loop, ...]], caller: Run) -> None:
        """`loops` has the loops around each line."""
        self.watch = watch
        self.loops = loops
        self.caller = caller
        self.line = 0
        self.around: tuple[Loop, ...] = ()
        self.active: list[tuple[LoopRecord, Run] | None] = []  # for each of those, if watched
        self.begun: set[Run] = set()

    def innermost_run(self) -> Run:
        """The innermost run that is being watched."""
        watched = [each for each in self.active if each]
        return watched[-1][1] if watched else self.caller

    def on_event(self, frame: FrameType, event: str, argument: Any) -> None:
        """Python calls this before each line, and as the function returns."""
        if event == "line":
            line = frame.f_lineno
            around = self.loops.get(line, ())
            if around is not self.around:
                self.move(frame, around)
            if self.active and self.active[-1]:
                loop = around[-1]
                if line <= loop.top and (loop.top < self.line or loop.top == loop.last):
                    self.end_turn(frame)
            self.line = line
        elif event == "return":
            self.on_return(frame, argument)

    def move(self, frame: FrameType, around: tuple[Loop, ...]) -> None:
        """End the loops that the next line is outside of, and begin those that it is inside."""
        if self.active and not self.active[0] and around[:1] == self.around[:1]:
            return  # within a loop that is not watched
        while self.around != around[: len(self.around)]:
            self.end_run(frame, self.active.pop(), self.around[-1])
            self.around = self.around[:-1]
        for loop in around[len(self.around) :]:
            self.active.append(self.begin_run(frame, loop) if all(self.active) else None)
            self.line = 0
        self.around = around

    def begin_run(self, frame: FrameType, loop: Loop) -> tuple[LoopRecord, Run] | None:
        """The record and the run for a loop that begins, if it is watched."""
        outer = self.innermost_run()
        record = outer.inner.get((frame.f_code, loop))
        if record is None:
            record = outer.inner[frame.f_code, loop] = LoopRecord(frame.f_code, loop.first, outer)
        run = record.begin(frame)
        if run is None:
            return None
        self.watch.untraced.clear()
        return record, run

    def end_turn(self, frame: FrameType) -> None:
        """A turn of the innermost loop is over."""
        if self.watch.is_late():
            raise OutOfTime
        record, run = self.active[-1]  # type: ignore[misc]
        if self.line:  # or else it is only beginning
            record.end_turn(run, frame)

    def end_run(self, frame: FrameType, watched: tuple[LoopRecord, Run] | None, loop: Loop) -> None:
        """A loop is over. If `break` or `return` left it, then so is a last turn."""
        if watched:
            record, run = watched
            if self.line > loop.top:
                record.end_turn(run, frame)
            run.end = None if self.watch.is_late() else record.copy(frame)
            self.begun.add(run)
            self.watch.untraced.clear()

    def on_return(self, frame: FrameType, value: Any) -> None:
        """The function returns, raises or yields."""
        if frame.f_code.co_flags & inspect.CO_GENERATOR:  # it may never be resumed
            for record, run in filter(None, self.active):
                run.end = record.copy(frame)
            return
        self.move(frame, ())
        for run in self.begun:
            run.returned = value
        if self.watch.calls[frame.f_code] <= MAX_CALLS:
            self.watch.results[frame.f_code].append(value)


def records_under(run: Run) -> Iterator[LoopRecord]:
    """The records of all the loops that ran within a run, however deep."""
    for record in run.inner.values():
        yield record
        for inner_run in record.runs:
            yield from records_under(inner_run)
