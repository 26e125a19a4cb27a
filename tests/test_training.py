"""training.py: against independent sums, against fit, and on its own."""

import math
import shutil
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, least_squares, misses, problems, python, with_ones

import gdlite
from gdlite.training import mean_and_deviation, train

ADS = gdlite.example()


@given(st.lists(st.integers(-999, 999), min_size=1, max_size=9))
def test_the_mean_and_the_deviation_are_the_populations(column):
    wanted = statistics.mean(column), statistics.pstdev(column)
    assert mean_and_deviation(column) == pytest.approx(wanted)


def test_the_defaults_reach_least_squares_on_the_notes_kind_of_data():
    theta, costs = train(ADS.x, ADS.y)
    assert theta == pytest.approx(least_squares(with_ones(ADS.x), ADS.y), rel=1e-7)
    assert len(costs) < 1000  # it stopped by itself


@settings(max_examples=20)
@given(problems(), st.sampled_from([None, 1, 2, 3]), st.integers(0, 9), st.integers(1, 9))
def test_fit_makes_the_same_run_on_the_same_settings(problem, size, seed, epochs):
    x, y, _ = problem
    theta, costs = train(x, y, alpha=0.02, batch_size=size, epochs=epochs, seed=seed)
    method = {None: "batch", 1: "stochastic"}.get(size, "minibatch")
    settings = {"rate": 0.02, "batch_size": size, "epochs": epochs, "seed": seed}
    model = gdlite.fit(x, y, method=method, scale="standard", **settings)
    assert theta == pytest.approx(model.theta, abs=1e-12)
    assert len(costs) == epochs
    assert costs[-1] == pytest.approx(math.hypot(*misses(theta, with_ones(x), y)) ** 2 / 2 / len(y))


@pytest.mark.parametrize(
    "settings", [{"alpha": 1.1}, {"alpha": 2}, {"alpha": 1.9, "batch_size": 1}]
)
def test_a_run_that_diverges_says_to_lower_alpha(settings):
    x = [[u, u + u % 3] for (u,) in ADS.x]  # two features that are nearly one: the limit is near 1
    with pytest.raises(ValueError, match="lower alpha"):
        train(x, ADS.y, **settings)
    assert train(x, ADS.y, alpha=0.99, epochs=50)[1][-1] < train(x, ADS.y, epochs=1)[1][0]


def test_a_constant_feature_gets_no_weight():
    assert train([[0.1, 1], [0.1, 2], [0.1, 3]], [3, 5, 7])[0] == pytest.approx([1, 0, 2])


@pytest.mark.parametrize(
    "x, y", [([], []), ([[1], [2]], [1]), ([[1, 2], [2]], [1, 2]), ([[1], [math.nan]], [1, 2])]
)
def test_a_broken_table_is_refused(x, y):
    with pytest.raises(ValueError, match="lengths|finite"):
        train(x, y)


@pytest.mark.parametrize("script", ["line", "three_descents"])
def test_the_two_files_and_an_example_work_when_they_are_copied(tmp_path, script):
    (tmp_path / "gdlite").mkdir()
    for name in ("formulas.py", "training.py"):
        shutil.copy(ROOT / "gdlite" / name, tmp_path / "gdlite")
    shutil.copy(ROOT / "examples" / f"{script}.py", tmp_path)
    result = python("-S", f"{script}.py", cwd=tmp_path)
    assert result.stderr == b""
    assert (b"h(10) = 21.000" if script == "line" else b"212.4 + 1.503") in result.stdout
