import pytest
from render.drawings import Drawing

from gdlite.render.charts import contours, line_chart


def drawn(line):
    return Drawing(line_chart("title", "update", "J", {"": line}))


@pytest.mark.parametrize(
    "heights, log", [([9, 4, 1], False), ([5e4, 30, 0.002], True), ([1e4, 1, -3], False)]
)
def test_heights_that_differ_greatly_get_a_log_scale_if_it_can_hold_them(heights, log):
    drawing = drawn(list(enumerate(heights)))
    assert drawing.y.log == log
    assert drawing.dots("path") == [drawing.at(enumerate(heights))]


def test_a_line_that_reaches_zero_is_drawn_whole_on_a_linear_scale():
    line = [(0, 5000), (1, 2), (2, 0)]
    drawing = drawn(line)
    assert not drawing.y.log and drawing.dots("path") == [drawing.at(line)]


def test_contours_of_a_slope_are_exact_and_avoid_where_it_is_undefined():
    heights = {(x, y): x + 3 * y if x > 0 else None for x in range(6) for y in range(6)}
    levels = [4.5, 11.25]
    for level, ends in zip(levels, contours(heights, levels)):
        assert len(ends) >= 8 and min(x for x, y in ends) == 1
        assert [x + 3 * y for x, y in ends] == pytest.approx([level] * len(ends))
