"""What one cell holds: a number, a gap, or a fault."""

import pytest

from gdlite.tables import cells
from tests.tables.sheets import BODY, CLEAN, notes, refusal, values


@pytest.mark.parametrize(
    "cell, with_point, with_comma",
    [
        (" -12 ", -12, -12),
        ("1.5e3", 1500, None),
        (".5", 0.5, None),
        ("0,125", None, 0.125),
        ("1,204", 1204, 1.204),
        ("1,204.5", 1204.5, None),
        ("1.204.000", None, 1_204_000),
        ("1 204,5", None, 1204.5),
        ("1'204.5", 1204.5, None),
        ("-$4", -4, -4),
        ("2,5 %", None, 2.5),
        ("3/4", 0.75, 0.75),
        ("1,2,3", None, None),
    ],
)
def test_a_number_under_each_decimal_mark(cell, with_point, with_comma):
    assert (cells.read(cell, "."), cells.read(cell, ",")) == (with_point, with_comma)


@pytest.mark.parametrize(
    "gap", ["", ".", "?", "-", "NA", "N.A.", "n/a", "NaN", "null", "NULL", "#N/A"]
)
def test_a_row_with_a_gap_is_left_out_and_noted(gap):
    text = f"x,y\n{gap},1\n{BODY}70,{gap}\n"
    assert values(text) == CLEAN
    assert "line 2, 6" in notes(text)


@pytest.mark.parametrize(
    "text", ["x,y\nnull,null\n" + BODY, "cost,clicks\n?,1\n#N/A,2\n" + BODY + "70,\nNA,NaN\n"]
)
def test_a_row_of_gaps_is_neither_names_nor_data(text):
    assert values(text) == CLEAN


@pytest.mark.parametrize("cell", ["9o", "inf", "1e999", "10²", "1_0", "#DIV/0!", "(4)", "1/0"])
def test_a_faulty_cell_is_refused_by_its_line(cell):
    text = f"x,y\n{BODY}{cell},3\n"
    assert f"line 5: {cell!r}" in refusal(text) and "--skip" in refusal(text)
    assert values(text, skip=5) == CLEAN


@pytest.mark.parametrize(
    "text, message",
    [
        ("2s,332.5\n" + BODY, "line 1: '2s'"),
        ("x,y\n25 yuan,30 clicks\n" + BODY, "line 2"),
        ("size,rooms,price\n50 m2,2,100\n70 m2,3,150\n", "50 m2"),
    ],
)
def test_a_number_with_a_unit_is_not_passed_over_as_text(text, message):
    assert message in refusal(text)
