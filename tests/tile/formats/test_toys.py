"""Toys as their owners type them: tetrahedra, heights, sets by name, colours and slips."""

from dataclasses import replace

import pytest

from puzzles import Control, InputError, tile, to_svg
from puzzles._tile.commands.explanations import explain
from puzzles._tile.drawing.colours import colours_in
from puzzles._tile.lattices import LATTICES
from puzzles._tile.lattices.carrying import carried_over
from puzzles._tile.model.colour_names import colour_named
from puzzles._tile.model.identity import identity
from puzzles._tile.search.race import within
from puzzles._tile.verbs import slips_in_pieces
from tests.oracles import solids as oracle
from tests.support import run
from tests.tile.maps import drawn

CLASSIC = "/pieces: I4 x2/piece x2:/###/###"
OLD_KANOODLE = "board: 11x5\npieces: L N P U V W X Y I4 L4 O4 L3\n"


def colours(challenge):
    return [(piece.name, piece.colour) for piece in challenge.pieces]


@pytest.mark.parametrize(
    "board",
    [
        "board: Tetrahedron 4",
        "grid: ball/board: triangular pyramid 4",
        "grid: triangle-ball/board: pyramid 4",
        "grid: ball/board:/. . . ./ . . ./  . ./   .//. . ./ . ./  .//. ./ .//.",
        "grid: ball/board:/   ./  . ./ . . ./. . . .//   ./  . ./ . . .//   ./  . .//   .",
        "grid: ball/board:/./../.../....//./../...//./..//.",
        "grid: ball/board:/. . . . | . . . | . . | ./ . . . | . . | ./  . . | ./   .",
        "grid: balls/board:/# # # #/ # # #/  # #/   #//# # #/ # #/  #//# #/ #//#",
    ],
)
def test_a_tetrahedron_however_it_is_drawn(board):
    challenge = drawn(board + CLASSIC)
    assert (len(challenge.board), tile.count(challenge).solutions) == (20, 3)
    assert tile.count(challenge, distinct=True).solutions == 1
    assert tile.parse(tile.format(challenge)) == challenge
    solution = tile.solve(challenge)
    assert tile.parse_answer(challenge, str(solution)) == solution


def test_other_stacks_on_triangles():
    octahedron = drawn("grid: ball/board:/. ./ .// ./. ./pieces: I2 x3")
    assert tile.count(octahedron).solutions == 8  # The perfect matchings of its corners.
    cuboctahedron = drawn("grid: ball/board:/. ./ .// . ./. . ./ . .// ./. ./pieces: I1 any")
    lattice, board = cuboctahedron.lattice, cuboctahedron.board
    assert max(len(board.intersection(lattice.neighbours(cell))) for cell in board) == 12


def test_an_answer_with_an_empty_row_is_read_back():
    challenge = tile.puzzle({(0, 0, 0), (2, 2, 0), (0, 0, 1)}, "I1 any", grid="triangle-ball")
    solution = tile.solve(challenge)
    assert tile.parse_answer(challenge, str(solution)) == solution


def test_a_gap_in_a_single_row_is_kept():
    (piece,) = tile.puzzle("tetrahedron 5", "# # # #\n # # #\n\n#   #").pieces
    assert sorted(x for x, _, z in piece.cells if z) == [0, 2]


def test_staggered_and_plain_pieces_suit_both_kinds_of_pyramid():
    triangle, corner = "# #\n #", "##\n#."
    for board, counts in (("tetrahedron 2", [4, 0]), ("pyramid 2", [4, 6])):
        found = [tile.count(tile.puzzle(board, at, gaps=True))[0] for at in (triangle, corner)]
        assert found == counts


@pytest.mark.parametrize("parity", [0, 1])
def test_a_piece_keeps_its_hand_from_lattice_to_lattice(parity):
    squares, triangles = LATTICES["ball"](), LATTICES["triangle-ball"](parity)
    piece = [(0, 0, 0), (2, 0, 0), (2, 2, 0), (3, 3, 1)]
    moved = triangles.from_cubic(squares.to_cubic(piece))
    before = [oracle.point(("ball", 0), cell) for cell in piece]
    after = [oracle.point(("triangle-ball", parity), cell) for cell in moved]
    assert oracle.volume(*after) == oracle.volume(*before) != 0
    assert carried_over(carried_over(piece, squares, triangles), triangles, squares) == set(piece)


@pytest.mark.parametrize(
    "heights", ["3 3 3/3 3 3/2 2 2/1 1 1", "333/333/222/111", "3,3,3/3,3,3/2,2,2/1,1,1"]
)
def test_a_map_of_heights(heights):
    layers = "... | ... | .../... | ... | .../... | ... | ###/... | ### | ###"
    assert drawn(f"grid: cube/board:/{heights}/pieces: soma") == drawn(
        f"grid: cube/board:/{layers}/pieces: soma"
    )


@pytest.mark.parametrize("heights", ["0 2/1 1", ". 2/1 1", " 2/11", "-2/11", "  2/1 1", ",2/1,1"])
def test_no_stack(heights):
    board = drawn(f"grid: cube/board:/{heights}/pieces: I1 any").board
    assert board == {(1, 0, 0), (1, 0, 1), (0, 1, 0), (1, 1, 0)}


@pytest.mark.parametrize("heights", ["3,2,1/2,,1", "3, 2, 1/2, , 1", "3,2,1,/2,,1,"])
def test_an_empty_field_keeps_its_column(heights):
    assert drawn(f"grid: cube/board:/{heights}/pieces: I1 any") == drawn(
        "grid: cube/board:/321/201/pieces: I1 any"
    )


def test_a_tall_stack():
    assert len(drawn("grid: cube/board:/10 2/1 1/pieces: I1 any").board) == 14


@pytest.mark.parametrize(
    ("board", "name", "same_as"),
    [
        ("11x5", "kanoodle", "kanoodle"),
        ("11x5", "Kanoodle-Pyramid", "kanoodle"),
        ("pyramid 5", "kanoodle", "kanoodle-pyramid"),
        ("4x4x4", "tetris-cube", "tetris-cube"),
        ("5x5x5", "conway", "conway"),
        ("tetrahedron 6", "kanoodle-extreme", "kanoodle-extreme"),
    ],
)
def test_a_builtin_is_a_set(board, name, same_as):
    made, toy = tile.puzzle(board, name), tile.builtin(same_as)
    assert (identity(made), colours(made)) == (identity(toy), colours(toy))


def test_sets_of_maps_and_of_other_cells():
    assert [piece.least for piece in tile.puzzle("7x7", "a-puzzle-a-day x2").pieces] == [2] * 8
    assert tile.solve(tile.puzzle("8x7", "kanoodle-extreme", grid="hex"))
    both = tile.puzzle("11x10", "kanoodle iq-puzzler-pro")
    assert sum(piece.least for piece in both.pieces) == 24
    assert {("L", "blue"), ("L_red", "red")} <= set(colours(both))


@pytest.mark.parametrize(
    "pieces",
    [
        "pieces: L4 orange, I2 x2 light blue",
        "pieces: L4 (Orange) I2 lightblue x2",
        "pieces: L4, orange, I2 x2, light blue",
        "pieces: orange L4, light-blue I2 x2",
        "pieces: L4 I2 x2/colours: L4 orange, I2 light blue",
        "pieces: L4 I2 x2/Colors: orange: l4; light blue: i2",
        "piece L4 orange:/#./#./##/piece light blue I2 x2:/##",
        "piece L4:/#./#./##/colour: orange/piece I2 (light blue) x2:/##",
    ],
)
def test_colours_however_they_are_drawn(pieces):
    challenge = drawn(f"board: 4x2/{pieces}")
    assert colours(challenge) == [("L4", "orange"), ("I2", "light blue")]
    assert tile.parse(tile.format(challenge)) == challenge


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("board: 2x1/pieces: I2/colours: I2 bleu", "'bleu' is none of the pieces, and no colour"),
        ("board: 2x1/pieces: I2/colours: I2 red, I2 blue", "is red already"),
        ("board: 2x1/pieces: I2 red blue", "say which piece is blue"),
        ("board: 4x3/pieces: L4, red O4, T4", "say which piece is red"),
        ("board: 4x3/pieces: red L4, O4 blue, T4", "say which piece is blue"),
        ("grid: cube/board:/10 2/2/pieces: I2", "'10' may be one height or two"),
        ("board: 2x1/piece bar bleu:/##", "A colour is a name such as"),
        ("board: 8x8/pieces: bedlam", "add the line 'grid: cube'"),
        ("grid: cube/board:/21/21//21/21/pieces: I2", "one block of rows"),
        ("grid: ball/board:/.//. ./ .//. . ./ . ./  ./pieces: I2", "stands on its tip"),
        ("grid: ball/board:/. . ./ . .//. ./. ./pieces: I2", "indent this layer's rows"),
        ("board: tetrahedron 3/piece:/##/#//#", "in triangles or in squares"),
        ("board: tetrahedron 29/pieces: I2", "4,096 cells"),
    ],
)
def test_slips_get_their_cause(text, message):
    with pytest.raises(InputError, match=message):
        drawn(text)


def test_a_colour_is_in_pictures_words_and_cards():
    challenge = tile.puzzle("3x2", "L4 #F80, I2 olive green")
    assert "#ff8800" in to_svg(tile.draw(challenge, tile.solve(challenge)))
    missing = tile.check(replace(challenge, gaps=True), tile.parse_answer(challenge, "a..\naaa"))
    assert missing.message == "the olive green piece (I2) is missing"
    kanoodle = tile.builtin("kanoodle")
    card = tile.parse(tile.format(tile.generate(1, base=kanoodle, level="beginner")))
    assert colours(card) == colours(kanoodle)
    assert colours_in(card, tile.solve(card))["L4"] == colour_named("orange").paint


def test_an_answer_may_call_equal_pieces_by_their_colours():
    challenge = drawn("board: 2x2/piece a red:/##/piece b light blue:/##/clues:/red ./. .")
    answer = tile.parse_answer(challenge, "red red\nlight blue light blue")
    assert [piece for piece, _ in answer.placements] == ["a", "b"]
    assert tile.check(challenge, answer) is None
    bent = tile.check(challenge, tile.parse_answer(challenge, "red red\nred ."))
    assert "nearest to a" in bent.message


def test_a_toy_from_before_its_colours_is_the_same_challenge():
    kanoodle = tile.builtin("kanoodle")
    assert tile.parse(OLD_KANOODLE) == kanoodle


def test_a_toy_has_the_ledger_that_release_1_gave_it(tmp_path):
    run("tile", "generate", "--map", "kanoodle", "--count", "1", "--seed", "1", "--out", tmp_path)
    assert (tmp_path / ".generate-2396263bcea641cc.jsonl").exists()


def reason(text):
    return explain(drawn(text), (), Control()).reason


def test_a_piece_in_two_parts_is_named():
    text = "board: 2x2x2/pieces: O4/piece hook red:/## | ../.. | ##/piece:/#"
    assert "the red piece (hook) is in two parts" in reason(text)


def endless():
    while True:
        yield 1


def test_the_piece_to_mirror_is_named(monkeypatch):
    screws = "board: 2x2x2/piece one:/## | .#/#. | ../piece other:/## | ../#. | #."
    assert "mirror image of piece one or piece other there is a solution" in reason(screws)
    assert "mirror" not in reason("board: 2x2x2/pieces: O4/piece:/## | .#/#. | ..")
    monkeypatch.setattr(slips_in_pieces, "within", lambda effort, search: within(0, endless()))
    assert "mirror" not in reason(screws)
