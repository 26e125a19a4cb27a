import pytest
from render.drawings import SVG, Drawing, strokes_of

from gdlite.render.axes import Axis
from gdlite.render.figure import Figure, Mark

POINTS = [(1, 2), (2, 9), (7, 4)]
AXES = Axis(0, 10), Axis(-1, 11)


def drawn(*marks, **more):
    return Drawing(Figure("title", "x", "y", marks, *AXES, **more))


def test_x_grows_to_the_right_and_y_upwards():
    drawing = drawn()
    assert drawing.x.per_pixel > 0 > drawing.y.per_pixel
    for ruler in (drawing.x, drawing.y):
        for pixel, value in ruler.ticks:
            assert ruler.pixel(value) == pytest.approx(pixel, abs=0.2)


@pytest.mark.parametrize("kind", ["dots", "spot", "cross", "ring", "path"])
def test_dots_stand_at_their_values(kind):
    drawing = drawn(Mark(kind, POINTS))
    assert drawing.dots(kind) == [drawing.at(POINTS)]


@pytest.mark.parametrize("kind", ["line", "thin", "path", "tangent"])
def test_lines_pass_through_their_values(kind):
    drawing = drawn(Mark(kind, POINTS))
    assert drawing.lines(kind) == [drawing.at(POINTS)]


def test_pairs_are_not_joined():
    (mark,) = drawn(Mark("pairs", [*POINTS, (9, 9)])).groups("pairs")
    assert [len(stroke) for stroke in strokes_of(mark[0])] == [2, 2]


@pytest.mark.parametrize("far", [(5, 12), (5, -2), (11, 5), (-1, 5), (1e123, 6), (5, float("inf"))])
def test_a_point_out_of_view_is_left_out_and_not_moved_to_the_edge(far):
    drawing = drawn(Mark("path", [(1, 2), far, (7, 4)]))
    assert drawing.dots("path") == [drawing.at([(1, 2), (7, 4)])]


def test_a_line_that_leaves_the_view_keeps_its_slope_and_is_broken():
    drawing = drawn(Mark("line", [(0, 1), (4, 21), (8, 1)]))
    (mark,) = drawing.groups("line")
    strokes = [drawing.values(stroke) for stroke in strokes_of(mark[0])]
    assert strokes == [drawing.at([(0, 1), (2, 11)]), drawing.at([(6, 11), (8, 1)])]


def test_a_line_with_both_ends_very_far_away_still_crosses_the_view():
    drawing = drawn(Mark("line", [(-1e100, 3), (1e100, 3)]))
    assert drawing.lines("line") == [drawing.at([(0, 3), (10, 3)])]


def test_without_a_slider_only_the_last_frame_shows():
    drawing = drawn(*[Mark("spot", [point], frame=i) for i, point in enumerate(POINTS)])
    styles = [mark.get("style") for mark in drawing.groups("spot")]
    assert styles == ["display:none", "display:none", None]


def test_rival_lines_differ_in_dashes_as_well_as_in_colour():
    drawing = drawn(*[Mark("line", POINTS, f"run {i}", i, dashed=True) for i in range(4)])
    for attribute in ("stroke", "stroke-dasharray"):
        assert len({mark[0].get(attribute) for mark in drawing.groups("line")}) == 4


def test_a_chinese_note_wraps_inside_the_picture():
    drawing = drawn(notes=["学习率太大" * 20])
    lines = [text for text in drawing.root.iter(SVG + "text") if "学" in text.text]
    assert "".join(line.text for line in lines) == "学习率太大" * 20
    for line in lines:
        size = float(drawing.root.get("font-size"))  # each character is a square of this size
        assert float(line.get("x")) + size * len(line.text) <= float(drawing.root.get("width"))
        assert float(line.get("y")) < float(drawing.root.get("height"))


def test_labels_stay_text():
    name = '<b>&"x"\x07'
    drawing = Drawing(Figure(name, name, name, [Mark("dots", POINTS, name)], *AXES, notes=[name]))
    assert drawing.words.count('<b>&"x"') == 5


def test_a_saved_figure_is_what_a_notebook_shows(tmp_path):
    figure = Figure("θ₁ 学习率", "x", "y", [Mark("dots", POINTS)], *AXES)
    figure.save(tmp_path / "figure.svg")
    assert (tmp_path / "figure.svg").read_text("utf-8") == figure._repr_svg_() == figure.svg()
