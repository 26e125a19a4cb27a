"""How a program is run: harmlessly, for a limited time, and as Python and Jupyter would."""

import json
import os
import random
import sys
from pathlib import Path

import pytest
from support import ROOT, python

import gdlite
from gdlite.common import limits

DESCENT = """
def descend(x, y, rate):
    w = b = 0
    for step in range(200):
        errors = [w * u + b - v for u, v in zip(x, y)]
        w -= rate * sum(e * u for e, u in zip(errors, x)) / len(x)
        b -= rate * sum(errors) / len(x)
    return w, b
"""
CALL = "descend([1, 2, 4], [3, 5, 8], 0.05)\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def checked(source, name="mine.py", **options):
    Path(name).write_text(source, encoding="utf-8")
    return gdlite.check(name, **options)


def contents():
    return {
        path: path.is_file() and path.read_bytes()
        for path in Path().rglob("*")
        if path.name != "mine.py"
    }


@pytest.mark.parametrize(
    "line",
    [
        "open('results.npy', 'w').write('1')",
        "open('new.txt', 'a').write('1')",
        "open('results.npy', 'r+').truncate(0)",
        "import pathlib; pathlib.Path('results.npy').write_text('1')",
        "import pathlib; pathlib.Path('results.npy').unlink()",
        "import os; os.remove('results.npy')",
        "import os; os.rename('results.npy', 'other')",
        "import os; os.makedirs('a/b')",
        "import os; os.open('results.npy', os.O_WRONLY | os.O_TRUNC)",
        "import shutil; shutil.copy('mine.py', 'results.npy')",
        "import os; os.system('echo 1 > results.npy')",
        "import subprocess, sys; subprocess.run([sys.executable, '-c', 'open(\"new\", \"w\")'])",
        "import numpy; numpy.save('results.npy', [1])",
        "from numpy import savetxt; savetxt('results.npy', [1]); savetxt('new.txt', [1])",
    ],
)
def test_files_are_left_as_they_were_and_that_is_said(line):
    if "numpy" in line:
        pytest.importorskip("numpy")
    Path("results.npy").write_text("a week's work")
    before = contents()
    for source in (DESCENT + CALL + line, DESCENT.replace("    return", f"    {line}\n    return")):
        review = checked(source)
        assert contents() == before
        assert review.correct is not False
        assert "kept from" in review.as_json()["notes"][-1]


def test_writing_works_again_afterwards():
    checked(DESCENT + "import os\nkept = os.remove")
    Path("a").write_text("1")
    os.rename("a", "b")
    assert Path("b").read_text() == "1"


def test_plots_do_nothing_however_they_are_unpacked():
    plots = "    figure, (a, b, c) = plt.subplots(1, 3)\n    line, = a.plot(x, y)\n    plt.show()\n"
    source = "import matplotlib.pyplot as plt\n" + DESCENT.replace("    w = b", plots + "    w = b")
    review = checked(source + CALL)
    assert (review.correct, review.as_json()["notes"]) == (True, [])


@pytest.mark.parametrize(
    "loop",
    ["while True: pass", "while True:\n    try:\n        float('')\n    except:\n        pass"],
)
def test_any_endless_loop_is_stopped(loop, monkeypatch):
    monkeypatch.setattr(limits, "PROGRAM_SECONDS", 0.3)
    review = checked(f"{loop}\n{DESCENT}")
    assert review.functions["descend"]["verdict"] == "right"
    assert "ran out of time" in review.as_json()["notes"][0]


def test_a_long_run_is_judged_on_what_was_seen_unless_it_is_stuck(monkeypatch):
    monkeypatch.setattr(limits, "PROGRAM_SECONDS", 1.5)
    (descent,) = checked(DESCENT.replace("200", "10**12") + CALL).descents
    assert (descent["verdict"], descent["theta"], descent["status"]) == ("right", None, None)
    stuck = DESCENT.replace("for step in range(200)", "while len(x) < 200")
    assert checked(stuck + CALL.replace("0.05", "0.125")).descents[0]["verdict"] == "wrong"


def test_modules_and_data_beside_the_file_are_found():
    Path("work").mkdir()
    Path("work/my_tools.py").write_text(DESCENT)
    Path("work/data.txt").write_text("1 3\n2 5\n4 8\n")
    script = "from my_tools import descend\nrows = [line.split() for line in open('data.txt')]\n"
    script += "descend([float(row[0]) for row in rows], [float(row[1]) for row in rows], 0.05)"
    (descent,) = checked(script, "work/mine.py").descents
    assert (descent["function"], descent["line"], descent["rows"]) == ("descend", 4, 3)
    assert "my_tools" not in sys.modules and not Path("work/__pycache__").exists()


def test_a_first_row_taken_for_a_header_gets_a_note():
    script = DESCENT + "rows = [line.split(',') for line in open('data.csv')][1:]\n"
    script += "descend([float(row[0]) for row in rows], [float(row[1]) for row in rows], 0.05)"
    for first_row, is_noted in [("0,1", True), ("x,y", False)]:
        Path("data.csv").write_text(f"{first_row}\n1,3\n2,5\n4,8\n")
        notes = " ".join(checked(script).descents[0]["notes"])
        assert ("3 rows, but data.csv has 4" in notes) == is_noted


def test_arguments_and_input_reach_the_program():
    source = (
        DESCENT + "import sys\ndescend([1, 2, 4], [3, 5, float(input('y? '))], float(sys.argv[1]))"
    )
    notes = checked(source.replace("float(input('y? '))", "8")).as_json()["notes"]
    assert "give them after --" in notes[0]
    command = ["-m", "gdlite", "check", "mine.py", "--json", "--", "2"]
    Path("mine.py").write_text(source)
    result = python(*command, cwd=Path.cwd(), stdin=b"8\n", PYTHONPATH=str(ROOT))
    assert json.loads(result.stdout)["descents"][0]["status"] == "diverged"
    assert result.stderr == b"y? "


def test_a_coding_line_is_obeyed():
    source = "# coding: gbk\n" + DESCENT.replace("rate", "学习率") + CALL
    Path("mine.py").write_bytes(source.encode("gbk"))
    assert gdlite.check("mine.py").correct


def test_a_magic_costs_at_most_its_line():
    sources = [
        "! pip install x\nfiles = !ls\nn = (7\n% 4)",
        "%%bash\nls -l",
        "%%capture\n" + DESCENT,
        "len?\n%time " + CALL,
    ]
    cells = [{"cell_type": "code", "source": each} for each in sources]
    review = checked(json.dumps({"cells": cells}), "mine.ipynb")
    assert (review.correct, len(review.descents), review.as_json()["notes"]) == (True, 1, [])


history = []
last_rate = None


def test_a_live_call_is_watched_and_its_variables_are_left_as_they_were():
    theta, rows = [0.0, 0.0], [(1, 3), (2, 5), (4, 8)]

    def train(theta, rate):
        global last_rate
        last_rate = rate
        for _ in range(50):
            u, v = random.choice(rows)
            error = theta[0] + theta[1] * u - v
            theta[:] = theta[0] - rate * error, theta[1] - rate * error * u
            history.append(error)
        rows.clear()

    state = random.getstate()
    review = gdlite.check(lambda: train(theta, 0.05))
    assert (review.correct, review.descents[0]["method"]) == (True, "stochastic")
    assert (theta, len(rows), history, last_rate) == ([0, 0], 3, [], None)
    assert random.getstate() == state


def test_a_live_descent_that_plots_is_right_and_shows_no_figure():
    pytest.importorskip("matplotlib").use("Agg")
    plt = pytest.importorskip("matplotlib.pyplot")

    def descent(x, y, w, b, alpha, iters):
        for _ in range(iters):
            errors = [w * u + b - v for u, v in zip(x, y)]
            w, b = w - alpha * sum(e * u for e, u in zip(errors, x)), b - alpha * sum(errors)
            plt.figure()
        return w, b

    assert (gdlite.check(descent).correct, plt.get_fignums()) == (True, [])
