from gdlite.render.axes import Axis
from gdlite.render.figure import Figure, Mark
from gdlite.render.text import sketch


def sketched(*marks):
    return sketch(Figure("title", "cost", "clicks", marks, Axis(5, 45), Axis(50, 450)))


def test_a_dot_is_level_with_its_label_and_above_its_tick():
    *rows, ruler = sketched(Mark("dots", [(10, 400), (30, 100), (20, 9000)]))
    dots = [(row.split()[0], row.index("•")) for row in rows if "•" in row]
    assert dots == [("400", ruler.index("10") + 1), ("100", ruler.index("30") + 1)]
    assert rows[0].endswith("clicks") and ruler.endswith("cost")


def test_a_rising_line_rises_and_has_no_gaps():
    *rows, ruler = sketched(Mark("line", [(5, 50), (45, 450)]))
    starts = [row.index(".") for row in rows]
    assert starts == sorted(set(starts), reverse=True)
    columns = {i for row in rows for i, character in enumerate(row) if character == "."}
    assert columns == set(range(ruler.index("└") + 1, ruler.index(" cost")))
