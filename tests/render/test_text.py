import pytest

from gdlite.render.blocks import Aside, Grid, Lines, Verdict, abridged, labelled
from gdlite.render.spelling import Console
from gdlite.render.text import text


def test_words_align_left_and_numbers_right_by_display_width():
    grid = Grid(["term", "值"], [["广告费用", "1.5"], ["x", "-210.25"]], left=1)
    assert text([grid]).split("\n") == [
        "  term           值",
        "  广告费用      1.5",
        "  x         -210.25",
    ]


def test_a_table_is_aligned_after_its_symbols_are_spelled():
    grid = Grid(["θ₀", "α"], [["1", "0.25"]])
    assert text([grid], Console("ascii")).split("\n") == ["  theta0  alpha", "       1   0.25"]


@pytest.mark.parametrize("words", ["学习率太大，就会发散。" * 15, "θ₁ and α " * 30])
@pytest.mark.parametrize("block", [str, lambda w: Aside("!", w), lambda w: labelled([("Note", w)])])
def test_prose_fills_eighty_columns_as_the_console_shows_it(words, block):
    lines = text([block(words)], Console("gbk", ascii=True)).split("\n")
    assert 72 <= max(len(line.encode("gbk")) for line in lines) <= 80


def test_lines_of_working_keep_their_breaks():
    assert text(["a", Lines(["1 + " * 30 + "1", "  = 31"])]) == f"a\n\n  {'1 + ' * 30}1\n    = 31"


def test_abridging_keeps_both_ends_and_marks_the_gap():
    rows = [[str(i)] for i in range(10)]
    assert abridged(rows, 10) == rows
    assert abridged(rows, 6) == [["0"], ["1"], ["2"], ["…"], ["8"], ["9"]]


def test_a_verdict_is_plain_words():
    assert text([Grid((), [["cost", Verdict("wrong", "wrong")]], left=2)]) == "  cost  wrong"
