"""Which columns are the features and the target."""

import pytest

from gdlite.tables.inline import parse_points
from tests.tables.sheets import names, notes, read, refusal, values


@pytest.mark.parametrize("name", ["y", "Y", "target", "TARGET"])
def test_a_column_named_y_is_the_target_wherever_it_stands(name):
    assert values(f"{name},x\n2,1\n4,2\n7,3\n") == ([[1], [2], [3]], [2, 4, 7])
    assert values(f"x,{name},remarks\n1,2,a\n2,3,b\n") == ([[1], [2]], [2, 3])


def test_the_flag_overrides_a_column_named_y():
    assert values("y,x\n2,1\n4,2\n7,3\n", target="x") == ([[2], [4], [7]], [1, 2, 3])


def test_among_several_columns_the_choice_is_noted():
    text = "area,rooms,price\n50,2,100\n70,3,150\n65,2,130\n"
    assert read(text).y == [100, 150, 130]
    assert "'price'" in notes(text) and "--target" in notes(text)
    assert not notes(text, target="price")


@pytest.mark.parametrize(
    "text", ["y,a,target\n1,2,5\n4,3,6\n7,9,8\n", "b,a,name\n1,2,p\n4,3,q\n7,9,r\n"]
)
def test_an_unclear_target_needs_the_flag(text):
    assert "--target" in refusal(text)
    assert read(text, target="a").y == [2, 3, 9]


def test_choosing_columns():
    text = "id,Cost,index,clicks\n1,5,104,2\n2,6,100,\n3,8,117,4\n"
    assert read(text).features == ["Cost", "index"]
    assert values(text, target="cost", features="3,ID") == (
        [[104, 1], [100, 2], [117, 3]],
        [5, 6, 8],
    )
    assert read("id,y\n1,5\n2,7\n").features == ["id"]
    assert names("# a,b\n1,5\n2,7\n") == ["a", "b"]
    for options in [{"target": "click"}, {"features": "clicks"}, {"features": [2, 2]}]:
        assert "clicks" in refusal(text, **options)


def test_columns_of_one_name_go_by_number():
    text = "a,a,b\n1,2,5\n4,3,6\n7,9,8\n"
    assert "number" in refusal(text, target="a")
    assert read(text, target=2).y == [2, 3, 9]


def test_without_a_header_the_target_is_the_one_called_y():
    table = read("2,1\n4,2\n7,3\n", target="1")
    assert (table.features, table.target, table.y) == (["x"], "y", [2, 4, 7])
    table = read("5,2,1\n3,4,2\n9,7,3\n", target=2)
    assert (table.features, table.target, table.y) == (["x₁", "x₂"], "y", [2, 4, 7])
    table = parse_points("2,1 4,2", target=1)
    assert (table.features, table.target, table.y) == (["x"], "y", [2, 4])


def test_leaving_out_a_column_is_offered_only_for_a_feature():
    text = "a,b,y\n1,2,5\n4,3o,6\n7,9,8\n"
    assert "--features" in refusal(text)
    assert values(text, features="a") == ([[1], [4], [7]], [5, 6, 8])
    assert "--features" not in refusal(text, target="b")


def test_a_table_with_one_column_of_numbers():
    message = refusal("month,sales\nJan,3\nFeb,5\n")
    assert "'month'" in message and "--" not in message
