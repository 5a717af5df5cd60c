from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import InputError, river
from tests.river.boards import PICTURE, SMALL, open_water, small_boards

DOTS = "...F.\n.....\n..oo.\n.....\n.ooo.\n.....\n.S...\n"
JSON = """{"pegs": [4, 13, 14, 22, 23, 24, 32], "planks": [[23, 22], [22, 32]],
           "start": 32, "finish": 4}"""


def test_the_written_form_is_the_picture():
    assert river.format(SMALL) == PICTURE


@given(small_boards())
def test_both_forms_read_back(board):
    assert river.parse(river.format(board)) == river.parse(river.format_json(board)) == board


def test_the_largest_board_and_a_name_read_back():
    assert river.parse(river.format(open_water(32, 31))) == open_water(32, 31)
    assert river.parse(river.format(river.parse("name: Card 1\n" + PICTURE))).name == "Card 1"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PICTURE.replace("\n", " \r\n"),
        PICTURE.upper(),
        PICTURE.lower(),
        PICTURE.replace("\n\n", "\n"),
        PICTURE.replace("    |", "\t|").replace("   ", "\t").replace("---", "-\t"),
        PICTURE.replace("    |", "     |"),
        "My first card\n\n# typed in 2026.\n" + PICTURE,
        ". . . F .\n. . . . .\n. . o o .\n. . . . .\n. o-o o .\n. | . . .\n. S . . .",
        DOTS + "planks: 2G, gl",
        DOTS + "Planks = 22,32 22-23",
        "...9.\n.....\n..NS.\n.....\n.GLQ.\n.....\n.2...\nplanks: 2G GL\nstart: 2\nfinish: 9",
        "pegs: 2 G L Q N S 9\nplanks: 2G G-L\nstart: 2\nfinish: 9",
        "size: 5x7\npegs: 4,13,14,22,23,24,32\nplanks: 22,23; 22,32\nstart: 32\nfinish: 4",
        JSON,
        "Card 1\n" + JSON,
        '{"pegs": ["2", "g", "L", "Q", "N", "S", 4], "planks": ["2G", ["G", 23]],'
        ' "start": "2", "finish": "9"}',
    ],
)
def test_boards_as_people_write_them(text):
    assert river.parse(text.encode()) == SMALL


def test_a_plank_may_hide_holes_in_a_row_that_lines_up():
    assert river.parse("S-----o\n. . . F").planks == {(1, 4)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1:1: there is no board"),
        ("S . x", "1:5: 'x' has no meaning"),
        ("# . .\nS . F", "1:1: '#' has no meaning"),
        (".oox.\nS...F", "1:4: 'x' has no meaning"),
        ("S . F\n. .", "2:1: this row has 2 holes, but line 1 has 3"),
        ("S S F", "1:3: a second start"),
        ("o-F", "there is no start"),
        ("S-. F", "1:2: this plank does not end on a peg"),
        ("S .-F", "1:4: this plank does not start on a peg"),
        ("S F-", "1:4: this plank does not end on a peg"),
        ("S o\n |\nF o", "2:2: this '|' does not line up"),
        ("|\nS F", "1:1: this '|' has no row above"),
        ("S F\n|", "2:1: this '|' has no row beneath"),
        (". S .\no-|-o\n. F .", "this plank crosses another"),
        ("plnks: 2G\n" + DOTS, "1:1: unknown key 'plnks'"),
        ("planks 2G\n" + DOTS, "1:1: 'planks 2G' is neither"),
        (DOTS + "planks: 2G\nplanks: GL", "9:1: 'planks' is given twice"),
        (DOTS + "planks: 2L", r"8:9: plank 2L \(23,32\) is diagonal"),
        (DOTS + "start: G", "8:8: the picture marks the start already"),
        (DOTS + "size: 7x5", "8:7: the picture is 5x7"),
        ("pegs: 4 G 13\nstart: G", "1:7: '4' could be either: write 04 .* or 34"),
        ("pegs: G L\nstart: Q", "2:8: the start, Q .24., is not a peg"),
        ("size: 33x1\npegs: 1\nstart: 1", "1:7: a board has 1 to 32 holes a side"),
        ("S" + "." * 32, "1:1: a board has 1 to 32 holes a side"),
        ('{"pegs": [1],\n "planks": [], "start": 2}', "2:16: the start"),
        ('{"pegs": [1], "planks": [], "start": 1, "finnish": 1}', "unknown field 'finnish'"),
        ('\n{"pegs": [1,]}', "2:"),
    ],
)
def test_bad_boards_name_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message.replace("|", r"\|")):
        river.parse(text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*".oSF-| \n\t2G,", "\npegs:", "\nplanks:", "\nstart:"])))
def test_any_text_is_refused_or_reads_back(pieces):
    board = SMALL
    with suppress(InputError):
        board = river.parse("".join(pieces))
    assert river.parse(river.format(board)) == board
