"""Reading a script or a notebook and running it, or borrowing a function from a live session."""

from __future__ import annotations

import ast
import copy
import inspect
import io
import json
import linecache
import os
import re
import sys
import tokenize
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from types import CodeType, ModuleType
from typing import IO, Any, NamedTuple

from gdlite.checking.guard import DISPLAY_PACKAGES, Guard, StandIn, patched
from gdlite.checking.variables import is_library, is_own_class
from gdlite.checking.watch import OutOfTime, Watch
from gdlite.common import limits
from gdlite.common.files import Path
from gdlite.common.language import _
from gdlite.tables.lines import read_content

SCRIPT = "<script>"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")
MAGIC = re.compile(r"(\s*)(?:%time +(.*)|(?:[\w, ]+= *)?[%!?].*|pip .*|.*\?)")


class MissingArgument(IndexError):
    """The program wants a command-line argument that it was not given."""


class Arguments(list[str]):
    """sys.argv, with an error of its own for an argument that is missing."""

    def __getitem__(self, index: Any) -> Any:
        """The argument at an index."""
        if isinstance(index, int) and index >= len(self):
            raise MissingArgument
        return super().__getitem__(index)


# Errors that come from where the program runs, and not from what it says.
OUTSIDE_ERRORS = (ImportError, OSError, EOFError, SystemExit, MissingArgument, OutOfTime)


class Program(NamedTuple):
    """Code that has been run."""

    namespace: dict[str, Any]
    watch: Watch
    errors: list[BaseException]  # one for each statement that failed
    lost: set[str]  # the names that those statements would have defined

    def is_outside_error(self, error: BaseException) -> bool:
        """Whether an error comes of something missing here: a file, a package or an input."""
        if isinstance(error, NameError):
            name = str(error).split("'")[1:2]
            return bool(self.lost & {"*", *name})
        return isinstance(error, OUTSIDE_ERRORS)


def read_cells(source: Path | IO[Any]) -> dict[str, str]:
    """The code of a script, or of each cell of a notebook, by the name that errors give it."""
    text = read_content(source, limits.CODE_BYTES)
    if isinstance(text, bytes):
        encoding = "utf-8-sig"
        with suppress(SyntaxError):
            encoding = tokenize.detect_encoding(io.BytesIO(text).readline)[0]
        text = text.decode(encoding, "replace")
    if "\0" in text:
        raise ValueError(_("the file is not Python code in UTF-8: save it as that"))
    if not text.lstrip().startswith("{"):
        script = io.StringIO(text, newline=None).read()
        check_syntax(script)
        return {SCRIPT: script}
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, LookupError, TypeError):
        raise ValueError(_("the notebook cannot be read: open it and save it again")) from None
    return {f"<cell {number}>": without_magics(cell) for number, cell in enumerate(sources, 1)}


def check_syntax(script: str) -> None:
    """Refuse a script that Python cannot read, and name the line."""
    try:
        compile(script, SCRIPT, "exec", dont_inherit=True)
    except (RecursionError, MemoryError):
        raise ValueError(_("the code is nested too deeply for Python to read")) from None
    except SyntaxError as error:
        lines = script.split("\n")
        line = min(error.lineno or 1, len(lines))
        places = {"line": line, "code": lines[line - 1].strip()[:60], "reason": error.msg}
        if "'print'" in error.msg:
            problem = _("line {line} is Python 2: write print(…) with brackets: {code}", **places)
        else:
            problem = _("line {line} is not valid Python ({reason}): {code}", **places)
        raise ValueError(problem) from None


def without_magics(cell: str) -> str:
    """A cell, with each line of IPython's own that Python rejects made harmless."""
    if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(PYTHON_CELL_MAGICS):
        return ""
    lines = cell.splitlines()
    while True:
        try:
            ast.parse("\n".join(lines))
            return "\n".join(lines)
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            magic = MAGIC.fullmatch(lines[index])
            if not magic:
                return "\n".join(lines)
            assigned = re.match(r" *(\w+ *=)", lines[index])
            lines[index] = magic[1] + (magic[2] or (f"{assigned[1]} []" if assigned else "pass"))


def run_file(
    cells: dict[str, str], path: str, arguments: Sequence[str], guard: Guard, folder: str
) -> Program:
    """Run a file's statements in order, in a folder. One that fails does not stop the rest."""
    main = ModuleType("__main__")
    vars(main).update(__file__=path, display=StandIn(), get_ipython=StandIn())
    guard.patch(sys, argv=Arguments([path, *arguments]), path=[os.path.dirname(path), *sys.path])
    guard.enter_context(patched(sys.modules, {"__main__": main}))
    guard.callback(forget_own_modules, set(sys.modules))
    guard.callback(os.chdir, os.getcwd())
    os.chdir(folder)
    program = Program(vars(main), Watch(guard, limits.PROGRAM_SECONDS), [], set())
    for filename, text in cells.items():
        linecache.cache[filename] = (len(text), None, text.splitlines(True), filename)
        try:
            statements = ast.parse(text, filename).body
        except SyntaxError as error:
            program.errors.append(error)
            continue
        futures = [each for each in statements if getattr(each, "module", "") == "__future__"]
        for statement in statements:
            run_statement(program, ast.Module([*futures, statement], []), filename)
    return program


def run_statement(program: Program, module: ast.Module, filename: str) -> None:
    """Run a statement. Once the program has exited or had its time, only definitions are run."""
    is_over = any(isinstance(error, (SystemExit, OutOfTime)) for error in program.errors)
    if not is_over or isinstance(module.body[-1], DEFINITIONS):
        watch = Watch(program.watch.guard, limits.PROBE_SECONDS) if is_over else program.watch

        def execute() -> None:
            exec(compile(module, filename, "exec", dont_inherit=True), program.namespace)

        error = watch.run(execute)[1]
        if error is None:
            return
        program.errors.append(error)
    for node in ast.walk(module):
        if isinstance(node, ast.alias):
            program.lost.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            program.lost.add(node.id)


def forget_own_modules(earlier: set[str]) -> None:
    """Remove the student's modules that the run imported, so that the next run reads them anew."""
    for name in sys.modules.keys() - earlier:
        filename = vars(sys.modules[name]).get("__file__")
        if filename and not is_library(filename):
            del sys.modules[name]


def functions_of(thing: Any) -> list[Any]:
    """The student's own functions in a function, a class or an object."""
    if inspect.ismethod(thing) or inspect.isfunction(thing):
        members: list[Any] = [thing]
    else:
        kind = thing if inspect.isclass(thing) else type(thing)
        names = dir(kind) if is_own_class(kind) else []
        # From 3.14 on, Python makes a function of a class's annotations.
        members = [getattr(kind, name, None) for name in names if "__annotate" not in name]
    functions = [inspect.unwrap(each) for each in members if inspect.isroutine(each)]
    functions = [each for each in functions if hasattr(each, "__code__")]
    return [each for each in functions if not is_library(each.__code__.co_filename)]


def names_in(code: CodeType) -> Iterator[str]:
    """The global names and the attributes that some code mentions."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def reachable_functions(thing: Any) -> list[Any]:
    """The functions of a thing, and the student's other functions that they mention."""
    found = functions_of(thing)
    for function in found:  # which grows
        mentioned = [function.__globals__.get(name) for name in names_in(function.__code__)]
        mentioned += inspect.getclosurevars(function).nonlocals.values()
        found += [new for value in mentioned for new in functions_of(value) if new not in found]
    return found


def borrow(thing: Any, guard: Guard) -> Program:
    """The Program around a live function or class, whose variables are copies for the time being.

    A function that needs no arguments, such as `lambda: train(X, y)`, is called.
    """
    functions = reachable_functions(thing)
    if not functions:
        raise ValueError(_("check needs a file, or a function or a class written in Python"))
    copies: dict[int, Any] = {}
    replacements = []
    for function in functions:
        scope = function.__globals__
        names = set(names_in(function.__code__))
        guard.callback(restore, scope, {name: scope[name] for name in names & scope.keys()}, names)
        for name in names & scope.keys():
            replacements.append(partial(scope.__setitem__, name, spare(scope[name], copies)))
        for cell in function.__closure__ or ():
            value = cell.cell_contents
            guard.callback(setattr, cell, "cell_contents", value)
            replacements.append(partial(setattr, cell, "cell_contents", spare(value, copies)))
    for replace in replacements:
        replace()
    program = Program(functions[0].__globals__, Watch(guard, limits.PROGRAM_SECONDS), [], set())
    if inspect.isroutine(thing) and not inspect.signature(thing).parameters:
        error = program.watch.run(spare(thing, copies))[1]
        program.errors.extend([error] if error else [])
    return program


def spare(value: Any, copies: dict[int, Any]) -> Any:
    """What code may use in place of a live value: a copy, or a stand-in for anything that plots."""
    if inspect.ismodule(value):
        home = value.__name__
    else:
        home = str(getattr(value, "__module__", ""))
    if home.partition(".")[0] in DISPLAY_PACKAGES:
        return StandIn()
    try:
        return copy.deepcopy(value, copies)
    except Exception:  # a module, an open file or a generator cannot be copied
        return value


def restore(scope: dict[str, Any], values: dict[str, Any], names: set[str]) -> None:
    """Give names their old values, and remove those that had none."""
    for name in names:
        scope.pop(name, None)
    scope.update(values)


def place_of(error: BaseException) -> tuple[str, int]:
    """The last file and line of the student's that was running when an error was raised."""
    if isinstance(error, SyntaxError) and error.filename:
        return error.filename, error.lineno or 1
    place = SCRIPT, 0
    for frame, line in traceback.walk_tb(error.__traceback__):
        if not is_library(frame.f_code.co_filename):
            place = frame.f_code.co_filename, line
    return place
