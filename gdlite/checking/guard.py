"""Keeping a student's code from changing files, starting programs and opening windows.

The usual ways to do so are replaced by functions that do nothing, so that the code goes on. An
audit hook refuses the others. This guards against accidents, and is no sandbox.
"""

from __future__ import annotations

import ast
import builtins
import io
import linecache
import os
import random
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

from gdlite.checking.variables import is_library

DISPLAY_PACKAGES = {
    *("matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "bokeh", "IPython"),
    *("tkinter", "turtle", "pygame", "PyQt5", "PyQt6", "PySide6", "wx", "cv2", "webbrowser"),
}
SKIPPED_FUNCTIONS = {
    "os": ["mkdir", "remove", "unlink", "rename", "replace", "rmdir", "system"],
    "shutil": ["copy", "copy2", "copyfile", "move", "rmtree"],
    "numpy": ["savetxt"],  # it opens its file twice, and the second time needs it to exist
    "torch": ["save"],  # it writes from C, where there is no audit hook
}
REFUSED_EVENTS = {
    *("os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.truncate", "os.link", "os.symlink"),
    *("os.chmod", "os.system", "os.exec", "os.fork", "os.spawn", "os.posix_spawn", "os.startfile"),
    *("subprocess.Popen", "_winapi.CreateProcess", "sqlite3.connect"),
}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
ABSENT = object()

guards: list[Guard] = []  # the last one is in force


class StandIn:
    """Takes the place of a plotting library. Whatever is done with it does nothing."""

    def __init__(self, targets: ast.expr | None = None) -> None:
        """`targets` is the part of an assignment's left side that this is unpacked into."""
        self._targets = targets

    def _absorb(self, *arguments: Any, **keywords: Any) -> StandIn:
        return StandIn()

    __call__ = __getitem__ = __setitem__ = __enter__ = __add__ = __mul__ = __sub__ = _absorb

    def __getattr__(self, name: str) -> StandIn:
        """Another stand-in, but for the special names that Python and NumPy look for."""
        if name.startswith("__"):
            raise AttributeError(name)
        return StandIn()

    def __exit__(self, *details: object) -> None:
        """The end of a `with` block."""

    def __iter__(self) -> Iterator[StandIn]:
        """As many stand-ins as the line unpacks, as in `figure, (a, b, c) = plt.subplots(3)`."""
        frame = sys._getframe(1)
        left_side = linecache.getline(frame.f_code.co_filename, frame.f_lineno).split("=")[0]
        targets = self._targets
        with suppress(SyntaxError):
            targets = targets or ast.parse(left_side.strip(), mode="eval").body
        return map(StandIn, getattr(targets, "elts", [None]))


class Sink(io.BytesIO):
    """A stream that keeps nothing."""

    def write(self, data: Any) -> int:
        """Throw the data away."""
        return len(data)


@contextmanager
def patched(namespace: dict[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    """Give some names other values, for the length of a `with` block."""
    before = {name: namespace.get(name, ABSENT) for name in values}
    namespace.update(values)
    try:
        yield
    finally:
        namespace.update(before)
        for name in values:
            if before[name] is ABSENT:
                del namespace[name]


class Guard(ExitStack):
    """A `with` block in which code is quiet, repeatable and harmless."""

    def __init__(self) -> None:
        """Nothing is replaced until the block begins."""
        super().__init__()
        self.prevented: list[str] = []  # the files and programs that the code was kept from
        self.files_read: list[str] = []
        self.seconds_paused = 0.0  # importing libraries, or waiting for the user to type
        self.is_paused = False
        self.may_ask = True
        self.real: dict[str, Any] = {"open": open, "import": builtins.__import__, "input": input}
        self.terminal = {"stdin": sys.stdin, "stdout": sys.stderr}
        self.prepared: set[str] = set()

    def __enter__(self) -> Guard:
        """Replace the streams and the functions."""
        add_audit_hook()
        nowhere = io.TextIOWrapper(Sink(), "utf-8", "replace")
        self.patch(sys, stdout=nowhere, stderr=nowhere, dont_write_bytecode=True)
        self.patch(builtins, open=self.open, input=self.input, __import__=self.import_module)
        self.patch(io, open=self.open)
        self.patch(time, sleep=self.sleep)
        self.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")
        self.callback(close_new_figures, open_figures())
        self.callback(random.setstate, random.getstate())
        self.prepare_modules()
        self.seed()
        guards.append(self)
        self.callback(guards.pop)
        return self

    def patch(self, module: Any, **values: Any) -> None:
        """Replace some of a module's attributes until the block ends."""
        self.enter_context(patched(vars(module), values))

    def prepare_modules(self) -> None:
        """Replace the harmful functions of each module imported so far, and seed its randomness."""
        for name in SKIPPED_FUNCTIONS.keys() & sys.modules.keys() - self.prepared:
            self.prepared.add(name)
            module = sys.modules[name]
            for function in SKIPPED_FUNCTIONS[name]:
                self.patch(module, **{function: partial(self.skip, getattr(module, function))})
            if name == "numpy":
                self.callback(module.random.set_state, module.random.get_state())
                module.random.seed(0)

    def seed(self) -> None:
        """Start Python's random numbers, and NumPy's, from the same place each time."""
        random.seed(0)
        if "numpy" in self.prepared:
            sys.modules["numpy"].random.seed(0)

    @property
    def is_on(self) -> bool:
        """False during a pause; and after the block, when a library may still hold our methods."""
        return self in guards and not self.is_paused

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Lift the guard and stop the clock, for work that is not the student's."""
        started = time.monotonic()
        with patched(vars(self), {"is_paused": True}):
            try:
                yield
            finally:
                self.seconds_paused += time.monotonic() - started

    def skip(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        """Record a call that would change a file or start a program, and do not make it."""
        if not self.is_on:
            return function(*arguments, **keywords)
        paths = [each for each in arguments if isinstance(each, (str, os.PathLike))]
        self.prevented.append(str(paths[0]) if paths else function.__name__)
        return 0

    def sleep(self, seconds: float, real: Callable[[float], None] = time.sleep) -> None:
        """Do not wait for a reader who is not there."""
        if not self.is_on:
            real(seconds)

    def open(self, file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        """Open a file. What is written to it stays in memory."""
        if not self.is_on or isinstance(file, int) or not set(mode) & set("wax+"):
            return self.real["open"](file, mode, *arguments, **keywords)
        content = b""
        if "r" in mode:
            with self.real["open"](file, "rb") as original:
                content = original.read()
        self.prevented.append(str(file))
        if "b" in mode:
            return io.BytesIO(content)
        return io.TextIOWrapper(io.BytesIO(content), keywords.get("encoding") or "utf-8")

    def input(self, prompt: object = "") -> str:
        """Ask the user, with the prompt on standard error."""
        if not self.may_ask:
            raise EOFError
        with self.paused(), patched(vars(sys), self.terminal):
            return self.real["input"](prompt)

    def import_module(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        """Import a module. A display package is a stand-in, and a library may write its caches."""
        package = name.partition(".")[0]
        load = partial(self.real["import"], name, *arguments, **keywords)
        is_relative = len(arguments) == 4 and arguments[3]
        if not self.is_on or is_relative or is_library(sys._getframe(1).f_code.co_filename):
            return load()
        if package in DISPLAY_PACKAGES:
            if ("*",) in arguments:  # a stand-in has no list of names
                raise ImportError(name=package)
            return StandIn()
        spec = None if package in sys.modules else find_spec(package)
        if spec is None or not (spec.origin and is_library(spec.origin)):
            return load()
        with self.paused():
            module = load()
            self.prepare_modules()
        return module


@cache
def add_audit_hook() -> None:
    """Add the hook once. Python cannot remove it, so it does nothing outside a Guard."""
    sys.addaudithook(audit)


def audit(event: str, arguments: tuple[Any, ...]) -> None:
    """Record the files that are read, and refuse what would change one or start a program."""
    if not guards or guards[-1].is_paused:
        return
    opens_path = event == "open" and not isinstance(arguments[0], int)
    if event in REFUSED_EVENTS or (opens_path and arguments[2] & WRITING):
        guards[-1].prevented.append(str(arguments[0]) if arguments else event)
        raise PermissionError(event)
    if opens_path:
        guards[-1].files_read.append(os.path.abspath(os.fsdecode(arguments[0])))


def open_figures() -> set[int]:
    """The numbers of Matplotlib's open figures."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def close_new_figures(earlier: set[int]) -> None:
    """Close the figures that a library such as pandas has made, before a notebook shows them."""
    for number in open_figures() - earlier:
        sys.modules["matplotlib.pyplot"].close(number)
