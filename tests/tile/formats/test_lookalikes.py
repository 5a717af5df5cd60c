"""Signs, words and lists that look like something else are read as they were meant, or refused."""

import pytest

from puzzles import InputError, tile
from tests.tile.maps import drawn

STEP = "grid: cube/board:/... | ..#/pieces: I2 x2, I1"


def answer(challenge, text):
    return tile.parse_answer(challenge, text.replace("/", "\n"))


@pytest.mark.parametrize("bar", "\u2502\u2503\u2551\u00a6\uff5c")
@pytest.mark.parametrize("dots", ["\u2026", "\u22ef", "\uff0e" * 3])
def test_autocorrect_and_box_drawing(bar, dots):
    def corrected(text):
        return text.replace("...", dots).replace("|", bar)

    text = "grid: cube/board:/...|.../...|..#/pieces: I1 any/piece:/###|#../#..|..."
    challenge, grid = drawn(text), "...|AAA/...|B.#"
    assert drawn(corrected(text)) == challenge
    assert answer(challenge, corrected(grid)) == answer(challenge, grid)
    assert tile.puzzle(corrected("...|..."), "I3 x2", grid="cube") == tile.puzzle("3x1x2", "I3 x2")


def test_a_curly_prime_is_a_mirror_image_and_a_name_is_kept():
    challenge = drawn("name: Wait\u2026/board: 5x5/pieces: F\u2019 L")
    assert challenge == drawn("board: 5x5/pieces: F' L")
    assert challenge.name == "Wait\u2026"


def test_dashes_are_blanks_in_an_answer():
    challenge = tile.puzzle("4x1", "I2 x2")
    assert answer(challenge, "A A \u2013 \u2014") == answer(challenge, "A A . .")


@pytest.mark.parametrize("title", ["", "My first try/", "Red piece first//"])
@pytest.mark.parametrize("row", ["blue . pink", "blue,.,pink", "blue green pink"])
def test_a_first_row_of_colours_is_no_title(title, row):
    grid = answer(tile.puzzle("3x1x2", "I1 any"), f"{title}{row}//red . .")
    assert [layer[0][0] for layer in grid.layers] == ["blue", "red"]


def test_a_row_of_colours_too_many_is_refused():
    with pytest.raises(InputError, match="3 rows"):
        answer(tile.puzzle("2x2", "I2 any"), "blue pink/blue pink/blue pink")


@pytest.mark.parametrize(
    ("text", "top"),
    [
        ("sky red . | sky red #", ("sky", "red", "#")),
        ("sky blue . | sky blue #", ("sky", "blue", "#")),
        ("light red . | light red #", ("light", "red", "#")),
        ("sky blue red . | sky blue red", ("sky-blue", "red", "#")),
        ("sky dark red . | sky dark red #", ("sky", "dark-red", "#")),
    ],
)
def test_two_words_are_one_colour_only_if_that_suits_the_board(text, top):
    assert answer(drawn(STEP), text).layers[1] == (top,)


@pytest.mark.parametrize("text", ["A//A B/B B", "A | A B/  | B B", "A #/# #//A B/B B"])
def test_an_answer_from_the_top_down(text):
    with pytest.raises(InputError, match=r"^1:1: .* bottom layer first"):
        answer(tile.puzzle("pyramid 2", "I2 L3"), text)


@pytest.mark.parametrize("grid", ["", "grid: cube\n"])
def test_a_figure_in_slashes(grid):
    with pytest.raises(InputError, match=r"slashes.* layer by layer"):
        tile.parse(f"{grid}board:\n/**./*..\n/***/...\npieces: I1 any")


@pytest.mark.parametrize("grid", ["", "grid: ball\n"])
@pytest.mark.parametrize("board", ["3 2 1\n2 2 1", "321\n2.1", "2 2\n2 2"])
def test_heights_need_cubes(grid, board):
    with pytest.raises(InputError, match=r"heights.* 'grid: cube'"):
        tile.parse(f"{grid}board:\n{board}\npieces: I1 any")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("board: 3x2/pieces: L3 x2/clues:/L3 . ./. # .", "^5:3: # is no clue"),
        ("board: 3x2/pieces: L3 x2/clues:/L3 . ./. * .", r"^5:3: \* is no clue"),
        ("board:/a b ./area die: a b/pieces: I1 x2/placed:/* . A", "^5:1: .* --leave"),
        ("grid: cube/board:/../\u2500\u2500/../pieces: I2 x2", "^4:1: .* layer by layer"),
        ("grid: cube/board:/../\u2014/../pieces: I2 x2", "^4:1: .* layer by layer"),
        ("board:/..../.\u2014./.\u2014./pieces: I2 x4", "^3:2: this dash"),
    ],
)
def test_a_sign_that_would_be_lost_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        drawn(text)


@pytest.mark.parametrize(
    "picture", ["./../...//./..//.", ".../.././/.././/.", ".//./..", ". . ./ . ./  .//. ./ .//."]
)
def test_layers_that_are_triangles_make_a_tetrahedron(picture):
    challenge = drawn(f"grid: ball/board:/{picture}/pieces: I1 any")
    lattice, board = challenge.lattice, challenge.board
    touching = sorted(len(board.intersection(lattice.neighbours(cell))) for cell in board)
    assert touching == [3] * 4 + [6] * (len(board) - 4)


def test_balls_that_are_filled_up_lie_in_squares():
    challenge = drawn("grid: ball/board:/../.#//./piece:/#/##/pieces: I1")
    assert challenge.board == {(0, 0, 0), (2, 0, 0), (0, 2, 0), (1, 1, 1)}


@pytest.mark.parametrize(
    "matrix",
    [
        [[1, 1, 1], [1, 0, 1]],
        [[1, 1], [1, 0]],
        [[True, True, True, False], [True] * 4],
        ((1, 1, 1), (1, 0, 1), (1, 1, 1)),
    ],
)
def test_a_matrix_is_refused(matrix):
    with pytest.raises(InputError, match="board looks like a matrix"):
        tile.puzzle(matrix, "I1 any")
    with pytest.raises(InputError, match="piece looks like a matrix"):
        tile.puzzle("4x4", [matrix])


def test_small_coordinates_are_no_matrix():
    corners = [[x, y, z] for x in (0, 1) for y in (0, 1) for z in (0, 1)]
    assert tile.count(tile.puzzle(corners, [corners[:4], corners[:4]])).solutions == 3
    bend = [(0, 1), (1, 1), (1, 0)]
    assert tile.count(tile.puzzle(bend, bend)).solutions == 1


@pytest.mark.parametrize(
    "rows", [["##", "#."], ["#.#", "###"], [" #", "##"], ("###", ".#."), ["###", "###"]]
)
def test_rows_are_not_taken_for_pieces(rows):
    with pytest.raises(InputError, match="join the rows"):
        tile.puzzle("3x3", rows)
    assert tile.puzzle(["..."] * 3, [rows]) == tile.puzzle("3x3", "\n".join(rows))


def test_bars_in_a_list_are_pieces():
    assert len(tile.puzzle("5x1", ["##", "###"]).pieces) == 2
    assert len(tile.puzzle("3x2", ["###\n", "###\n"]).pieces) == 2
    assert len(tile.puzzle("4x2", ["L4 #f80", "O4 #08f"]).pieces) == 2


@pytest.mark.parametrize("between", [",", "; "])
def test_layers_parted_by_commas_get_no_verdict(between):
    soma = tile.builtin("soma")
    with pytest.raises(InputError, match=r"part the layers with \|"):
        tile.parse_answer(soma, str(tile.solve(soma)).replace(" | ", between))
