"""Files, notebooks, options and reports; live functions; and formulas.py written from memory."""

import json
import random
import sys
from pathlib import Path

import pytest
from support import ROOT

import gdlite

COST = """
def cost(x, y, w, b):
    return sum((w * u + b - v) ** 2 for u, v in zip(x, y)) / (2 * len(x))
"""
GRADIENT = """
def gradient(x, y, w, b):
    errors = [w * u + b - v for u, v in zip(x, y)]
    return sum(e * u for e, u in zip(errors, x)) / len(x), sum(errors) / len(x)
"""
DESCENT = """
def descent(x, y, w, b, alpha, iters):
    for _ in range(iters):
        dw, db = gradient(x, y, w, b)
        w, b = w - alpha * dw, b - alpha * db
    return w, b
"""
NO_X = GRADIENT.replace("e * u for", "e for")


@pytest.fixture
def check(cli):
    """Save some code, and check it."""

    def run(source, *options, name="mine.py"):
        Path(name).write_text(source, encoding="utf-8")
        return cli("check", name, *options)

    return run


def verdicts(report):
    return {name: found["verdict"] for name, found in report["functions"].items()}


def in_one_line(text):
    return " ".join(text.split())


def notebook(*sources):
    cells = [{"cell_type": "code", "source": each.splitlines(True)} for each in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": ["My θ"]}, *cells]})


def test_the_json_of_right_code(check):
    status, report, err = check(COST + GRADIENT + DESCENT, "--json")
    assert (status, err, report["correct"]) == (0, "", True)
    assert report["functions"] == {
        kind: {"kind": kind, "verdict": "right", "cost": "J", "slips": [], "notes": []}
        for kind in ("cost", "gradient", "descent")
    }


def test_a_wrong_function_gets_an_example_its_slip_and_the_usual_cause(check):
    status, out, _ = check(NO_X)
    assert status == 1
    for words in ("yours:", "right:", "error·x", "no-x", "missing * x[i][j]"):
        assert words in in_one_line(out)


def test_a_descent_is_wrong_only_because_its_gradient_is(check):
    _, report, _ = check(NO_X + DESCENT, "--json")
    assert report["functions"]["descent"]["notes"] == ["It is wrong because gradient is."]


def test_a_descent_with_a_bug_of_its_own_is_not_excused(check):
    _, report, _ = check(NO_X + DESCENT.replace("- alpha", "+ alpha"), "--json")
    assert verdicts(report)["descent"] == "wrong"
    assert "because" not in " ".join(report["functions"]["descent"]["notes"])


def test_one_function_can_be_singled_out(check):
    status, report, _ = check(COST + NO_X, "--function", "cost", "--json")
    assert (status, verdicts(report)) == (0, {"cost": "right"})
    status, _, err = check(COST + NO_X, "--function", "loss")
    assert status == 2
    assert "cost, gradient" in err


def test_one_convention_can_be_asked_for(check):
    assert check(COST, "--cost", "J")[0] == 0
    status, report, _ = check(COST, "--cost", "E", "--json")
    assert (status, report["functions"]["cost"]["slips"]) == (1, ["convention"])


def test_code_comes_from_standard_input_and_a_report_goes_to_a_file(cli):
    assert cli("check", "-", "--report", "found.html", stdin=NO_X)[0] == 1
    assert "no-x" in Path("found.html").read_text(encoding="utf-8")


def test_the_help_says_that_the_code_is_run(cli):
    assert "runs the whole file" in cli("check", "--help")[1]


def test_what_the_code_prints_is_captured(check):
    status, out, err = check(COST.replace("    return", "    print('chatter')\n    return"))
    assert (status, err) == (0, "")
    assert "chatter" not in out


def test_what_cannot_be_called_is_unchecked_with_a_way_on(check):
    status, report, _ = check("def cost(settings):\n    return settings.total\n", "--json")
    assert (status, verdicts(report)) == (2, {"cost": "unchecked"})
    assert "Call it in the file" in " ".join(report["functions"]["cost"]["notes"])


def test_an_exception_is_shown_with_its_line(check):
    status, out, _ = check(COST.replace("len(x)", "m"))
    assert status == 1
    assert "line 3" in in_one_line(out)
    assert "NameError" in out


@pytest.mark.parametrize(
    ("line", "words"), [("print 'done'", "line 4 is Python 2"), ("def h(x)", "line 4 is not valid")]
)
def test_a_syntax_error_names_its_line(check, line, words):
    status, _, err = check(COST + line + "\n")
    assert status == 2
    assert words in err


def test_an_endless_loop_is_stopped_and_is_wrong(check):
    endless = DESCENT.replace("for _ in range(iters):", "while iters > 0:")
    status, out, _ = check(GRADIENT + endless)
    assert status == 1
    assert "never ends" in out


def test_a_notebook_is_read_past_its_magics_and_its_last_definition_counts(check):
    cells = notebook("%matplotlib inline\n!echo hello", "%%bash\nls -l", NO_X, GRADIENT, DESCENT)
    _, report, _ = check(cells, "--json", name="mine.ipynb")
    assert verdicts(report) == {"gradient": "right", "descent": "right"}


def test_a_fault_in_a_notebook_names_its_cell(check):
    _, out, _ = check(notebook("rows = 3", COST.replace("len(x)", "m")), name="mine.ipynb")
    assert "code cell 2, line 3" in in_one_line(out)
    _, report, _ = check(notebook("print 'done'", COST), "--json", name="mine.ipynb")
    assert "code cell 1, line 1" in report["notes"][0]
    assert verdicts(report) == {"cost": "right"}


def test_a_live_function_shows_itself_in_a_notebook():
    def cost(x, y, w, b):
        return sum(w * u + b - v for u, v in zip(x, y)) ** 2 / 2

    review = gdlite.check(cost)
    assert review.correct is False
    assert "no-square" in review._repr_html_()


def test_a_live_class_is_checked_and_leaves_no_trace():
    class Line:
        def fit(self, x, y, lr=0.1, epochs=20):
            self.w = self.b = random.random()
            for _ in range(epochs):
                errors = [self.w * u + self.b - v for u, v in zip(x, y)]
                self.w -= lr * sum(e * u for e, u in zip(errors, x))
                self.b -= lr * sum(errors)

    def state():
        return random.getstate(), sys.gettrace(), sys.stdout, list(sys.path)

    before = state()
    found = gdlite.check(Line).functions["Line"]
    assert (found["kind"], found["verdict"], found["cost"]) == ("model", "right", "E")
    assert state() == before


def test_formulas_itself_is_all_right(cli):
    status, report, _ = cli("check", str(ROOT / "gdlite" / "formulas.py"), "--json")
    assert (status, set(verdicts(report).values())) == (0, {"right"})


@pytest.fixture
def blank(cli):
    """The blank formulas.py, with the bodies that are given."""
    assert cli("formulas", "--blank", "blank.py")[0] == 0

    def filled(**bodies):
        source = Path("blank.py").read_text(encoding="utf-8")
        for name, body in bodies.items():
            start = source.index("raise NotImplementedError", source.index(f"def {name}("))
            source = source[:start] + body + source[source.index("\n", start) :]
        return source

    return filled


def test_a_blank_never_overwrites_a_file(cli):
    Path("mine.py").write_text(COST, encoding="utf-8")
    assert cli("formulas", "--blank", "mine.py")[0] == 2
    assert Path("mine.py").read_text(encoding="utf-8") == COST


def test_a_body_not_yet_written_is_no_bug(check, blank):
    assert set(verdicts(check(blank(), "--json")[1]).values()) == {"unchecked"}
    status, out, _ = check(blank(dot="return sum(u * v for u, v in zip(a, b))"))
    assert status == 2
    assert "Next: write h." in out


def test_bodies_may_be_written_in_any_order(check, blank):
    source = blank(gradient_J="return [s / len(y) for s in gradient_E(theta, X, y)]")
    assert verdicts(check(source, "--json")[1])["gradient_J"] == "right"


def test_a_wrong_body_comes_before_the_next_one(check, blank):
    source = blank(dot="return a[0] * b[0]", h="return dot(theta, x)")
    status, out, _ = check(source)
    assert status == 1
    assert verdicts(check(source, "--json")[1])["h"] == "right"
    assert "Next: mend dot, and then write powers." in out


def test_a_slip_from_memory_is_named(check, blank):
    source = blank(J="return sum(e * e for e in errors(theta, X, y)) / 2 * len(y)")
    assert check(source, "--json")[1]["functions"]["J"]["slips"] == ["divisor"]


def test_a_counted_loop_may_stand_for_an_endless_one(check):
    source = (ROOT / "gdlite" / "formulas.py").read_text("utf-8")
    status, report, _ = check(source.replace("while True", "for _ in range(1000)"), "--json")
    assert (status, set(verdicts(report).values())) == (0, {"right"})


def test_a_right_cost_does_not_pass_a_descent_that_is_unwritten_or_unreadable(check):
    for descent in (
        "def descent(x, y, w, b, alpha):\n    pass\n",
        "def descent(job):\n    job()\n",
    ):
        status, report, _ = check(COST + descent, "--json")
        assert (status, report["correct"]) == (2, None)
        assert verdicts(report) == {"cost": "right", "descent": "unchecked"}


def test_a_file_with_nothing_to_check_says_what_it_left_alone(check):
    status, out, _ = check("def greet(name):\n    return name\n")
    assert status == 2
    assert "No descent was seen." in out and "Left alone: greet." in out


def test_parts_unpacked_in_the_other_order_are_the_callers_slip(check):
    _, report, _ = check(GRADIENT + DESCENT.replace("dw, db =", "db, dw ="), "--json")
    assert verdicts(report) == {"gradient": "right", "descent": "wrong"}
    assert report["functions"]["descent"]["slips"] == ["swapped"]
