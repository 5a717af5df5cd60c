import pytest

from puzzles import InputError, fold
from puzzles._fold.format import read

GRID = fold.Challenge(["...", "AB#", "..."])


@pytest.mark.parametrize(
    "source",
    [
        "   \nAB#\n   ",
        "\n\n   \nAB#\n   \n\n",
        b"\xef\xbb\xbf...\r\nAB#\r\n...\r\n",
        "...\nab#\n...",
        "Level 3\n\n...\nAB#\n...",
        "my grid\n...\nAB#\n...",
    ],
)
def test_forms_of_one_grid(source):
    assert fold.parse(source) == GRID
    assert fold.format(fold.parse(source)) == "...\nAB#\n...\n"


@pytest.mark.parametrize(
    ("source", "place", "words"),
    [
        ("\n", (1, 1), "no grid"),
        ("AB\n A \n", (2, 3), "editors strip trailing spaces: write '.'"),
        ("A.\n\n..", (2, 1), "no cells"),
        ("\nA\t..", (2, 2), "a tab"),
        ("AB1..\n....", (1, 3), "'1' is not a cell"),
        ("Grid\nA...", (1, 2), "remove any title"),
        ("abc\na...", (2, 4), "unequal length"),
        ("Title\n\n..\n.é", (4, 2), "not a cell"),
        ("." * 257, (1, 257), "at most 256 columns"),
        (".\n" * 500_000, (257, 1), "at most 256 rows"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_grids(source, place, words):
    with pytest.raises(InputError) as caught:
        fold.parse(source)
    assert (caught.value.line, caught.value.column) == place
    assert words in caught.value.message


@pytest.mark.parametrize("rows", [[], [""], "AB", ["A", ".."], ["a"], ["\0"], [1], ["."] * 257])
def test_a_challenge_validates_itself(rows):
    with pytest.raises(InputError):
        fold.Challenge(rows)


@pytest.mark.parametrize(
    "source",
    [
        "AU BD\n",
        "\ufeffau,\r\n\r\n\tbd",
        "('AU', 'BD')",
        '["AU", "BD"]',
        '{"status": "solved", "solution": ["AU", "BD"]}',
        "My answer\nAU BD",
    ],
)
def test_forms_of_one_answer(source):
    assert fold.parse_answer(GRID, source) == ("AU", "BD")


def test_no_folds_are_an_answer():
    assert fold.parse_answer(GRID, fold.format_answer(GRID, ())) == ()


@pytest.mark.parametrize(
    ("source", "place"),
    [("AU  BX", (1, 5)), ("AX\nBD", (1, 1)), ("aubd\nAD", (1, 1)), ("no solution", (1, 1))],
)
def test_bad_answers(source, place):
    with pytest.raises(InputError, match="is not a fold") as caught:
        fold.parse_answer(GRID, source)
    assert (caught.value.line, caught.value.column) == place


@pytest.mark.parametrize(
    "text",
    [
        "A . #\n. . B\n",
        "A  .  # \n.  .  B\n",
        "A\t.\t#\n.\t.\tB\n",
        "A\xa0.\xa0#\n.\xa0.\xa0B\n",
        "A.# \n..B \n",
        "A.#\n..B  \n \n",
        " \n    A.#\n    ..B\n    ",
        "Level 12\na . #\n. . b\n",
    ],
)
def test_spacing_in_a_grid_with_dots_is_no_cell(text):
    assert read(text) == (fold.Challenge(["A.#", "..B"]), ())


@pytest.mark.parametrize(
    "text",
    ["A . .\n. .\n", "A. ..\n.. ..\n", "A   .\n. . .\n", "A.\n  \n..\n", "A.\n ..\n"],
)
def test_spaces_that_may_be_cells_or_gaps_are_refused(text):
    with pytest.raises(InputError, match="remove the spaces"):
        fold.parse(text)


@pytest.mark.parametrize("rows", [["A B", "C D"], ["A ", "  "], [" A.", ".. "]])
def test_spaces_that_are_cells(rows):
    assert fold.parse("\n".join(rows)) == fold.Challenge(rows)
