"""A solid's answer, as it comes from a spreadsheet or a table."""

import pytest

from puzzles import InputError, tile

SOMA = tile.builtin("soma")
LAYERS = [["PPT", "PZZ", "LLL"], ["PBT", "ZZT", "LAA"], ["BBT", "BVA", "VVA"]]


def side_by_side(layers, between_cells, between_layers, edge=""):
    rows = zip(*layers, strict=True)
    lines = (between_layers.join(between_cells.join(part) for part in row) for row in rows)
    return "\n".join(edge + line + edge for line in lines)


def stacked(layers, between_cells, empty_row, edge=""):
    return f"\n{empty_row}\n".join(side_by_side([at], between_cells, "", edge) for at in layers)


FORMS = [
    (side_by_side, " ", "\t"),
    (side_by_side, "", "\t"),
    (side_by_side, "", " "),
    (side_by_side, " ", "    "),
    (side_by_side, "\t", "\t\t"),
    (side_by_side, " | ", " | | ", "|"),
    (stacked, " ", "| |"),
    (stacked, " ", "| |", "|"),
    (stacked, " | ", "| | | |", "|"),
    (stacked, " | ", "", "|"),
]


@pytest.mark.parametrize("form", FORMS, ids=lambda form: repr(form[1:]))
@pytest.mark.parametrize("lifted", ["", "TZ"])
def test_layers_may_be_parted_in_other_ways(form, lifted):
    write, *marks = form
    dots = str.maketrans(lifted, "." * len(lifted))
    layers = [[row.translate(dots) for row in rows] for rows in LAYERS]
    due = tile.parse_answer(SOMA, side_by_side(layers, " ", " | "))
    assert tile.parse_answer(SOMA, write(layers, *marks)) == due
    assert tile.parse_answer(SOMA, "My cube\n" + write(layers, *marks)) == due


def test_words_as_long_as_a_row_are_still_labels():
    answer = tile.parse_answer(SOMA, "red\tred\ttan\nred\ttan\ttan\nsky\tsky\ttan")
    assert answer.layers[0][0] == ("red", "red", "tan")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (side_by_side(LAYERS, "\t", "\t"), "9 cells, not 3: part the layers with"),
        (stacked(LAYERS, ",", ",,"), "11 rows, not 3: part the layers with"),
    ],
)
def test_an_unclear_parting_names_the_edit(text, message):
    with pytest.raises(InputError, match=message):
        tile.parse_answer(SOMA, text)


def test_the_rule_of_a_table_is_named():
    with pytest.raises(InputError, match=r"^2:1: a table's rule is no row: delete it"):
        tile.parse_answer(tile.parse("board: 2x2\npieces: O4"), "|a|a|\n|---|---|\n|a|a|")
