import pytest
from hypothesis import given
from hypothesis import strategies as st
from render.drawings import tick_value

from gdlite.render.axes import Axis, spanning, value_axis


def test_ticks_are_round():
    assert list(Axis(-0.07, 0.31).ticks().values()) == ["0", "0.1", "0.2", "0.3"]
    assert list(Axis(2017.6, 2020.4).ticks(4).values()) == ["2018", "2019", "2020"]
    assert list(Axis(0.5, 300, log=True).ticks().values()) == ["1", "10", "100"]


def test_a_place_is_a_share_of_the_axis_and_is_never_clamped():
    assert [Axis(2, 6).place(value) for value in (0, 2, 3, 6, 10)] == [-0.5, 0, 0.25, 1, 2]
    places = [Axis(1, 100, log=True).place(value) for value in (0.1, 10, 1e4)]
    assert places == pytest.approx([-0.5, 0.5, 2])


@given(st.integers(-(10**9), 10**9), st.integers(0, 999), st.integers(-40, 40))
def test_each_label_reads_as_the_value_that_it_stands_at(low, length, power):
    values = [low * 10.0**power, (low + length) * 10.0**power]
    axis = spanning(values)
    assert all(0 < axis.place(value) < 1 for value in values)
    assert 2 <= len(axis.ticks()) <= 8
    for value, label in axis.ticks().items():
        assert axis.place(tick_value(label)) == pytest.approx(axis.place(value), abs=1e-4)


@given(st.integers(-200, 100), st.integers(2, 190))
def test_so_does_each_label_of_a_log_scale(power, decades):
    ticks = value_axis([2 * 10.0**power, 3 * 10.0 ** (power + decades)]).ticks()
    assert 2 <= len(ticks) <= 8
    assert [tick_value(label) / value for value, label in ticks.items()] == pytest.approx(
        [1] * len(ticks)
    )
