"""Whole scripts with meaningless names: right as they stand, and wrong once a slip is planted."""

import io
import random
import re
from textwrap import dedent

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import least_squares, updated, with_ones

import gdlite

# Each word in capitals becomes a meaningless name, and $x and $y become the data.
SCALARS = """
    XS, YS = $x, $y
    W = B = 0.5
    RATE = 0.02
    DW = DB = 0
    for T in range(300):
        DW = DB = 0  # afresh
        for I in range(len(XS)):
            MISS = W * XS[I] + B - YS[I]
            DW += MISS * XS[I]
            DB += MISS
        W -= RATE * DW / len(XS)
        B -= RATE * DB / len(XS)
"""
VECTOR = """
    def DESCEND(ROWS, YS, THETA):
        START = list(THETA)
        for T in range(300):
            NEW = list(THETA)
            for J in range(2):
                MISSES = [THETA[0] + THETA[1] * ROW[1] - V for ROW, V in zip(ROWS, YS)]
                NEW[J] -= 0.02 * sum(D * ROW[J] for D, ROW in zip(MISSES, ROWS)) / len(YS)
            THETA = NEW
        return THETA
    DESCEND([[1, U] for U in $x], $y, [0.5, 0.5])
"""
CLASS = """
    class MODEL:
        def RUN(self, POINTS):
            self.STATE = {"p": 0.5, "q": 0.5}
            T = 0
            while T < 300:
                MISSES = [self.STATE["p"] + self.STATE["q"] * U - V for U, V in POINTS]
                self.STATE["q"] -= 0.02 * sum(D * P[0] for D, P in zip(MISSES, POINTS)) / len($x)
                self.STATE["p"] -= 0.02 * sum(MISSES) / len(POINTS)
                T += 1
    MODEL().RUN(list(zip($x, $y)))
"""
ARRAYS = """
    import numpy
    TABLE = numpy.array([[1.0] * len($x), $x, $y]).T
    ROWS, YS = TABLE[:, :2], TABLE[:, 2:]
    THETA = numpy.full((2, 1), 0.5)
    for T in range(300):
        THETA = THETA - 0.02 * ROWS.T @ (ROWS @ THETA - YS) / len(YS)
"""
STOCHASTIC = """
    import random
    POINTS = list(zip($x, $y))
    W = B = 0.5
    for T in range(40):
        random.shuffle(POINTS)
        for U, V in POINTS:
            MISS = W * U + B - V
            W = W - 0.01 * MISS * U
            B = B - 0.01 * MISS
"""
MINIBATCH = """
    import random
    XS, YS = $x, $y
    W = B = 0.5
    ORDER = list(range(len(XS)))
    for T in range(40):
        random.shuffle(ORDER)
        for FIRST in range(0, len(ORDER), 3):
            DW = DB = 0
            for I in ORDER[FIRST : FIRST + 3]:
                DW += (W * XS[I] + B - YS[I]) * XS[I]
                DB += W * XS[I] + B - YS[I]
            SIZE = len(ORDER[FIRST : FIRST + 3])
            W, B = W - 0.01 * DW / SIZE, B - 0.01 * DB / SIZE
"""
# For each script: its method, and for each slip the text to replace and its replacement.
SCRIPTS = {
    SCALARS: (
        "batch",
        {
            "sign": ("-= RATE", "+= RATE"),
            "no-x": ("MISS * XS[I]", "MISS"),
            "no-reset": ("DW = DB = 0  # afresh", ""),
            "skipped-row": ("range(len(XS))", "range(len(XS) - 1)"),
            "last-row": ("+= MISS", "= MISS"),
            "divisor": ("DB / len(XS)", "DB"),
        },
    ),
    VECTOR: (
        "batch",
        {
            "sequential": ("NEW = list(THETA)", "NEW = THETA"),
            "stale": ("THETA[0] + THETA[1]", "START[0] + START[1]"),
            "swapped": ("ROW[J]", "ROW[1 - J]"),
        },
    ),
    CLASS: ("batch", {"no-x": ("D * P[0]", "D"), "sign": ('"p"] -=', '"p"] +=')}),
    ARRAYS: ("batch", {"broadcast": ("TABLE[:, 2:]", "TABLE[:, 2]"), "sign": ("A - 0", "A + 0")}),
    STOCHASTIC: (
        "stochastic",
        {
            "no-x": ("MISS * U", "MISS"),
            "sequential": ("B - 0.01 * MISS", "B - 0.01 * (W * U + B - V)"),
        },
    ),
    MINIBATCH: (
        "minibatch",
        {"skipped-row": ("range(len(XS))", "range(1, len(XS))"), "no-x": (") * XS[I]", ")")},
    ),
}
PLANTINGS = [(script, slip) for script in SCRIPTS for slip in SCRIPTS[script][1]]
seeds = st.integers(0, 10**6)


def table(seed):
    generator = random.Random(seed)
    x = [round(generator.uniform(-1, 4), 2) for _ in range(generator.randint(7, 12))]
    return x, [round(1 + 2 * u + generator.gauss(0, 1), 2) for u in x]


def checked(script, seed=0):
    if "numpy" in script:
        pytest.importorskip("numpy")
    generator = random.Random(seed)
    words = sorted(set(re.findall(r"(?<![.\w])[A-Z]+\b|STATE|RUN", script)))
    names = dict(
        zip(
            words,
            generator.sample(["".join(("q", a, b)) for a in "hjkz" for b in "hjkzv"], len(words)),
        )
    )
    source = re.sub(r"(?<![.\w])[A-Z]+\b|STATE|RUN", lambda word: names[word[0]], dedent(script))
    x, y = table(seed)
    return gdlite.check(io.StringIO(source.replace("$x", str(x)).replace("$y", str(y))))


@pytest.mark.parametrize("script", SCRIPTS, ids=range(len(SCRIPTS)))
@settings(max_examples=4, phases=[Phase.generate])
@given(seed=seeds)
def test_a_right_script_is_right_and_its_run_is_reported(script, seed):
    review = checked(script, seed)
    (descent,) = review.descents
    x, y = table(seed)
    assert (review.correct, descent["method"], descent["rows"]) == (
        True,
        SCRIPTS[script][0],
        len(x),
    )
    if descent["method"] == "batch":
        theta = [0.5, 0.5]
        for _ in range(300):
            theta = updated(theta, with_ones(zip(x)), y, 0.02)
        assert descent["theta"] == pytest.approx(theta)


@pytest.mark.parametrize(("script", "slip"), PLANTINGS, ids=[slip for _, slip in PLANTINGS])
@settings(max_examples=3, phases=[Phase.generate])
@given(seed=seeds)
def test_a_planted_slip_is_named(script, slip, seed):
    old, new = SCRIPTS[script][1][slip]
    assert old in script
    review = checked(script.replace(old, new), seed)
    assert (review.correct, review.descents[0]["slips"]) == (False, [slip])


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [("300", "30", "stopped"), ("300", "9000", "converged"), ("0.02", "2", "diverged")],
)
def test_the_status_is_that_of_the_run_itself(old, new, status):
    review = checked(SCALARS.replace(old, new))
    assert (review.correct, review.descents[0]["status"]) == (True, status)
    if status == "converged":
        x, y = table(0)
        assert review.descents[0]["theta"] == pytest.approx(least_squares(with_ones(zip(x)), y))


def test_a_rate_that_is_too_large_gets_the_stable_limit():
    x, _ = table(0)
    mean, square = sum(x) / len(x), sum(u * u for u in x) / len(x)
    largest = (1 + square) / 2 + (((1 - square) / 2) ** 2 + mean**2) ** 0.5  # of XᵀX / m
    (note,) = checked(SCALARS.replace("0.02", "2")).descents[0]["notes"][:1]
    assert float(re.search(r"below ([\d.]+\d)", note)[1]) == pytest.approx(2 / largest, rel=1e-5)


def test_large_features_get_the_advice_to_scale():
    script = SCALARS.replace("$x", "[100 * U for U in $x]").replace("0.02", "0.00001")
    assert "need scaling" in " ".join(checked(script).descents[0]["notes"])


def test_each_descent_of_a_loop_over_rates_is_reported():
    body = dedent(SCALARS).replace("RATE = 0.02", "").replace("\n", "\n    ")
    review = checked("for RATE in [0.001, 0.1, 3]:" + body.replace("300", "2000"))
    assert [each["status"] for each in review.descents] == ["stopped", "converged", "diverged"]


def test_a_slip_in_the_intercept_is_seen_where_the_slope_alone_is_right():
    script = SCALARS.replace("$x", "[U - sum($x) / len($x) for U in $x]")
    assert checked(script).correct
    assert checked(script.replace("B -= RATE", "B += RATE")).descents[0]["slips"] == ["sign"]


def test_a_line_through_the_origin_is_a_descent():
    script = SCALARS.replace("W = B = 0.5", "W, B = 0.5, 0").replace("B -= RATE * DB / len(XS)", "")
    (descent,) = checked(script.replace("300", "2000")).descents
    x, y = table(0)
    assert descent["theta"] == pytest.approx(least_squares(list(zip(x)), y))


def test_a_penalty_is_unchecked_and_a_bug_that_climbs_is_wrong():
    penalised = checked(
        SCALARS.replace("W -= RATE * DW / len(XS)", "W -= RATE * (DW / len(XS) + W / 3)")
    )
    assert (penalised.correct, penalised.descents[0]["verdict"]) == (None, "unchecked")
    climbing = checked(
        SCALARS.replace("W = B = 0.5", "W = B = 0").replace("W * XS[I] + B", "-W * XS[I] + B")
    )
    assert (climbing.correct, climbing.descents[0]["slips"]) == (False, [])


def test_a_loop_that_only_adds_up_a_gradient_is_no_descent():
    script = (
        SCALARS.replace("for T in range(300)", "if True")
        .replace("W -= ", "W2 = ")
        .replace("B -= ", "B2 = ")
    )
    for source in (script, script.replace("0.5", "0").replace("+= MISS", "-= MISS")):
        assert checked(source).descents == []


def test_a_crash_in_the_script_is_wrong_and_a_missing_file_is_not():
    assert checked(SCALARS.replace("MISS * XS[I]", "MISS(XS[I])")).correct is False
    assert checked(SCALARS.replace("$y", "open('no such file')")).correct is None


def test_a_name_may_begin_with_an_underscore_and_y_may_equal_x():
    assert checked(SCALARS.replace("XS", "_xs").replace("YS", "_")).correct
    assert checked(SCALARS.replace("$y", "$x")).correct


def test_a_first_row_that_begins_with_1_is_no_column_of_ones():
    script = """
        ROWS, YS, THETA = [[1, 4], [2, 5], [5, 1], [4, 2]], [19, 26, 19, 20], [1, 1]
        for T in range(50):
            for (U, V), Y in zip(ROWS, YS):
                MISS = THETA[0] * U + THETA[1] * V - Y
                THETA = [THETA[0] - 0.02 * MISS * U, THETA[1] - 0.02 * MISS * V]
    """
    review = checked(script)
    assert review.correct and review.descents[0]["theta"] == pytest.approx([3, 4])


def test_the_end_of_many_epochs_is_found_where_a_function_makes_each():
    script = """
        XS, YS = $x, $y
        def EPOCH(W, B):
            for U, V in zip(XS, YS):
                MISS = W * U + B - V
                W, B = W - 0.01 * MISS * U, B - 0.01 * MISS
            return W, B
        P = Q = 0.5
        for T in range(100):
            P, Q = EPOCH(P, Q)
    """
    theta = [0.5, 0.5]
    for u, v in list(zip(*table(0))) * 100:
        theta = updated(theta, [[1, u]], [v], 0.01)
    assert checked(script).descents[0]["theta"] == pytest.approx(theta)


def test_a_generator_of_batches_is_no_second_descent():
    script = """
        XS, YS = $x, $y
        def ROWS():
            for I in range(len(XS)):
                yield XS[I], YS[I]
        W = B = 0.5
        for T in range(30):
            for U, V in ROWS():
                MISS = W * U + B - V
                W, B = W - 0.01 * MISS * U, B - 0.01 * MISS
    """
    assert [each["method"] for each in checked(script).descents] == ["stochastic"]


def test_a_search_for_the_best_rate_is_no_descent():
    script = """
        XS, YS = [U - sum($x) / len($x) for U in $x], $y
        BEST = 0.0
        for K in range(1, 9):
            W, B, RATE = 0.5, 0.5, K / 1000
            for T in range(10):
                MISSES = [W * U + B - V for U, V in zip(XS, YS)]
                W -= RATE * sum(D * U for D, U in zip(MISSES, XS))
                B -= RATE * sum(MISSES)
            BEST = RATE
    """
    review = checked(script)
    assert [(each["line"], each["verdict"]) for each in review.descents] == [(6, "right")] * 8
    assert (str(review).count("  right  "), str(review).count("The descent at")) == (1, 5)


def test_a_counter_is_no_descent():
    script = """
        XS, YS = [U - sum($x) / len($x) for U in $x], $y
        CLOCK = 0.0
        for T in range(9):
            CLOCK += 0.25
    """
    assert checked(script).descents == []


@pytest.mark.parametrize("returned, slips", [("old", []), ("new", ["step-count"])])
def test_updates_are_counted_in_the_theta_that_is_returned(returned, slips):
    source = f"""
        def descend(x, y, alpha, iters):
            old = new = [0.5, 0.5]
            for _ in range(iters + 1):
                old = new
                misses = [old[0] + old[1] * u - v for u, v in zip(x, y)]
                weighted = sum(miss * u for miss, u in zip(misses, x))
                new = [old[0] - alpha * sum(misses), old[1] - alpha * weighted]
            return {returned}
    """
    found = gdlite.check(io.StringIO(dedent(source))).functions["descend"]
    assert (found["verdict"], found["slips"]) == ("wrong" if slips else "right", slips)


def test_a_cost_that_nothing_settles_is_not_passed():
    cost = "\n    def cost(A, Z):\n        return (A * XS[-1] + Z - YS[0]) ** 2\n    cost(W, B)\n"
    review = checked(SCALARS + cost)
    assert (review.correct, review.functions["cost"]["verdict"]) == (None, "unchecked")
