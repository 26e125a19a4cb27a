"""Whole columns: decimal marks, units, and the columns that are no features."""

import re
from fractions import Fraction

import pytest

from tests.tables.sheets import BODY, CLEAN, labelled, names, notes, read, refusal, values


@pytest.mark.parametrize(
    "text",
    [
        "cost;clicks\n25;332,5\n60;319\n1.204;1.519,25\n",
        "cost;clicks\n25;332,5\n60;319\n1\u202f204;1 519,25\n",
        'cost,clicks\n25,332.5\n60,319\n"1,204","1,519.25"\n',
        "cost\tclicks\n25\t332,5\n60\t319\n1 204\t1 519,25\n",
    ],
)
def test_one_clear_number_settles_the_decimal_mark(text):
    assert values(text) == CLEAN


@pytest.mark.parametrize(
    "text, with_point, with_comma",
    [('x,y\n3,"1,204"\n5,6\n', 1204, 1.204), ("x;y\n3;1.204\n5;6\n", 1.204, 1204)],
)
def test_a_number_with_two_readings_needs_the_flag(text, with_point, with_comma):
    for part in ["line 2", f"{with_point} or {with_comma}", "--decimal"]:
        assert part in refusal(text)
    assert read(text, decimal=".").y == [with_point, 6]
    assert read(text, decimal=",").y == [with_comma, 6]


def test_round_sums_have_two_readings_too():
    text = 'area,price\n1,"250,000"\n2,"310,000"\n'
    assert "--decimal" in refusal(text)
    assert read(text, decimal=".").y == [250_000, 310_000]
    assert read(text, decimal=",").y == [250, 310]


def test_a_doubtful_number_in_an_unused_column_does_not_matter():
    assert values('a,b,y\n"1,204",2,3\n"2,500",4,9\n', features="b") == ([[2], [4]], [3, 9])


def test_points_that_may_group_thousands_are_not_decimals_in_silence():
    text = "area\tprice\n861\t250.000\n1.200\t310.000\n975\t280.500\n"
    assert values(text, decimal=",") == ([[861], [1200], [975]], [250_000, 310_000, 280_500])
    assert "--decimal" in refusal(text)


def test_the_evidence_for_a_decimal_comma_may_come_late():
    assert read("x;y\n" + "1;1,250\n" * 700 + "2;0,5\n").y == [1.25] * 700 + [0.5]


def test_a_late_fault_is_refused_by_its_line():
    assert "line 1202: '4o'" in refusal("x,y\n" + "1,2\n" * 1200 + "3,4o\n")


@pytest.mark.parametrize(
    "form, sign", [("${}", "$"), ("{} €", "€"), ("£{}", "£"), ("{}元", "元"), ("{}%", "%")]
)
def test_one_sign_throughout_goes_into_the_name(form, sign):
    text = f"x,gain\n1,{form.format(2.5)}\n2,NA\n3,-{form.format(40)}\n"
    assert values(text) == ([[1], [3]], [2.5, -40])
    assert names(text) == ["x", f"gain ({sign})"]


@pytest.mark.parametrize("first, second", [("$2", "€4"), ("2%", "0.04"), ("2", "4%")])
def test_mixed_units_are_refused(first, second):
    assert f"line 3: {second!r}" in refusal(f"x,y\n1,{first}\n2,{second}\n")


@pytest.mark.parametrize(
    "name, cells",
    [
        *((name, [1, 2, 3]) for name in ["ID", "no", "#", "序号", "obs", "编号"]),
        ("id", [103, 101, 102]),
        ("day", ["2024-01-05", "5 Jan 2024", "1/2/2024"]),
        ("month", ["2024/9", "", "2024/11"]),
        ("month", ["9/2024", "NA", "11/2024"]),
        ("sold", ["20141010T000000", "20141209T000000", "20150225T000000"]),
        ("Date", [45296, 45337, 45380]),
        ("日期", [20240105, 20240207, 20240301]),
        ("type", ["1Fam", "2Story", "1Fam"]),
        ("style", ["1.5Fin", "2Story", "1.5Unf"]),
    ],
)
def test_counters_dates_and_text_are_left_out_and_noted(name, cells):
    text = f"{name},cost,clicks\n" + labelled(*cells)
    assert values(text) == CLEAN
    assert repr(name) in notes(text)


@pytest.mark.parametrize("name, cells", [("obs", [1, 2, 3]), ("date", [45296, 45337, 45380])])
def test_a_column_that_is_left_out_can_be_asked_for(name, cells):
    text = f"{name},cost,clicks\n" + labelled(*cells)
    assert read(text, features=[name]).x == [[cell] for cell in cells]


@pytest.mark.parametrize("name", ["ident", "N", "X", "rooms", "row count", '"a, b"', "cost"])
@pytest.mark.parametrize("first", [0, 1, 101])
def test_a_first_column_that_counts_is_refused_with_both_ways_on(name, first):
    text = f"{name},cost,clicks\n" + labelled(first, first + 1, first + 2)
    leave_out, use = re.findall(r"--features (\S+)", refusal(text))
    assert values(text, features=leave_out) == CLEAN
    assert read(text, features=use).x == [[first, 25], [first + 1, 60], [first + 2, 1204]]


@pytest.mark.parametrize(
    "text, options",
    [
        (labelled(1, 2, 3), {}),
        ("X,x1,y\n" + labelled(1, 2, 3), {}),
        ("N,a,y\n" + labelled(1, 2, 3) + "Total,1289,2170.75\n", {}),
        ("N,a,y\n1,9,9\n2,?,3\n" + labelled(3, 4, 5), {}),
        ("N,a,y\n1,9,9\n2,oops\n" + labelled(3, 4, 5), {"skip": 3}),
        ("N,a,y\n" + "".join(f"{i * 4 % 9},{i},7\n" for i in range(9)), {}),
        ("N,a,y\n" + "".join(f"{i},{i % 3},7\n" for i in range(1, 30) if i != 9), {}),
    ],
)
def test_a_counter_is_noticed_in_other_surroundings(text, options):
    assert "count the rows" in refusal(text, **options)


@pytest.mark.parametrize(
    "header, first",
    [("x1,x2,y", [1, 2, 3]), ("year,a,y", [2001, 2002, 2003]), ("rooms,a,y", [1, 3, 2])],
)
def test_a_feature_that_is_no_counter_needs_no_flag(header, first):
    assert [row[0] for row in read(f"{header}\n" + labelled(*first)).x] == first


def test_slashes_are_fractions_once_the_column_is_named():
    text = "x,y\n1/5,3\n,9\n1/6,4\n"
    assert "date or a fraction" in refusal(text) and "--features" in refusal(text)
    assert read(text, features="x").fractions() == ([[Fraction(1, 5), Fraction(1, 6)]], [3, 4])


def test_the_decimal_mark_is_a_point_or_a_comma():
    assert "--decimal" in refusal(BODY, decimal=";")
