"""Reading files and grids, `check` and `hint`."""

import pytest

from puzzles import HintKind, InputError, fillit
from tests.fillit.support import INCORRECTS

TEXT = "....\n.##.\n.##.\n....\n\n####\n....\n....\n....\n\n.#..\n###.\n....\n....\n"
CHALLENGE = fillit.parse(TEXT)
FIRST = "AA..\nAAC.\n.CCC\nBBBB\n"


def grid(text):
    return fillit.parse_answer(CHALLENGE, text.replace("/", "\n"))


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", " \t\n  "),
        TEXT.replace("\n", "\n\n"),
        TEXT[:-1],
        "\n\n" + TEXT + "\n\n",
        "My pieces\n" + TEXT,
        "Test\n\n" + TEXT,
    ],
)
def test_files_as_people_save_them(saved):
    assert fillit.parse(saved.encode()) == CHALLENGE
    with pytest.raises(InputError):
        fillit.parse(saved.encode(), strict=True)


STRICT_ERRORS = {
    "empty_file": "1:1: there are no pieces",
    "no_final_newline": "9:5: the last line has no newline",
    "trailing_blank_line": "10:1: an empty line follows the last piece",
    "doubled_blank_line": "11:1: an empty line where a piece should start",
    "no_blank_line": "10:1: piece B has four rows already",
    "crlf": "1:5: a carriage return",
    "byte_order_mark": "1:1: the file starts with a byte order mark",
    "27_pieces": "131:1: there are more than 26 pieces",
    "other_character": "8:3: 'x' is neither '.' nor '#'",
    "short_row": "6:4: a row of piece B has 3 characters",
    "five_cells": "6:1: piece B has 5 '#'",
    "two_dominoes": "6:1: the cells of piece B are not joined",
}


@pytest.mark.parametrize(("name", "start"), STRICT_ERRORS.items())
def test_strict_says_where_and_why(name, start):
    with pytest.raises(InputError) as caught:
        fillit.parse((INCORRECTS[0].parent / name).read_bytes(), strict=True)
    assert str(caught.value).startswith(start)


def test_format_is_read_back():
    assert fillit.parse(fillit.format(CHALLENGE), strict=True) == CHALLENGE
    assert fillit.format_answer(CHALLENGE, fillit.solve(CHALLENGE)) == FIRST


@pytest.mark.parametrize("pieces", [[], [[(0, 0)]], [[]], [fillit.SHAPES[0]] * 27])
def test_a_challenge_refuses_what_is_not_1_to_26_tetrominoes(pieces):
    with pytest.raises(InputError):
        fillit.Challenge(pieces)


@pytest.mark.parametrize(
    "answer", [FIRST, FIRST.lower(), "My answer\n" + FIRST, "Mine\n" + FIRST, " ".join(FIRST)]
)
def test_the_first_packing_is_right(answer):
    assert fillit.check(CHALLENGE, grid(answer)) is None


@pytest.mark.parametrize(
    ("answer", "kind", "words"),
    [
        ("AA../AAC./.CCC/....", "illegal", "piece B is missing"),
        ("AA../AAC./.CCC/BBB.", "illegal", "piece B covers 3 cells"),
        ("AAC./AACC/..C./BBBB", "illegal", "piece C at row 1, column 3 is not the shape"),
        ("AA.D/AAC./.CCC/BBBB", "illegal", "no piece D"),
        ("AA../AAC./.CCC/BBBB.", "illegal", "not a square"),
        ("AA.../AAC../.CCC./BBBB./.....", "too_big", "its side is 5"),
        ("BBBB/AA../AAC./.CCC", "not_first", "piece A starts at row 2, column 1"),
    ],
)
def test_check_names_the_fault(answer, kind, words):
    fault = fillit.check(CHALLENGE, grid(answer))
    assert fault.kind == kind
    assert words in fault.message


def test_hints_add_up_to_the_answer():
    position = None
    for letter in "ABC":
        hint = fillit.hint(CHALLENGE, position)
        assert (hint.kind, hint.message[:11]) == (HintKind.STEP, f"put piece {letter}")
        position = hint.position
    assert position == grid(FIRST)
    assert fillit.hint(CHALLENGE, position).kind is HintKind.FINISHED


@pytest.mark.parametrize(
    ("so_far", "kind"),
    [
        ("..../..../..../BBBB", HintKind.STEP),
        ("BBBB/..../..../....", HintKind.DEAD_END),
        ("AA./AA./...", HintKind.DEAD_END),
        ("BBB./..../..../....", HintKind.ILLEGAL),
    ],
)
def test_a_hint_judges_the_position(so_far, kind):
    assert fillit.hint(CHALLENGE, grid(so_far)).kind is kind
