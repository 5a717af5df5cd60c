"""The library as a notebook uses it."""

import datetime
import inspect
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from puzzles import Control, InputError, tile, to_svg
from puzzles._drawing.glyphs import glyphs_of
from puzzles._tile.verbs.levels import level_of

RECTANGLE = [(x, y) for x in range(3) for y in range(2)]
BOARD = tile.puzzle("3x2", "L3 x2")


@pytest.mark.parametrize("board", ["3x2", (3, 2), "...\n...", "\n  ###\n  ###\n", RECTANGLE])
@pytest.mark.parametrize(
    "pieces",
    [
        "L3 x2",
        ["L3", "L3"],
        ["##\n#.", {(0, 0), (1, 0), (1, 1)}],
        tile.Copies(frozenset({(0, 0), (1, 0), (1, 1)}), 0, None),
    ],
)
def test_a_puzzle_in_one_expression(board, pieces):
    assert tile.count(tile.puzzle(board, pieces)).solutions == 2


@pytest.mark.parametrize(
    ("grid", "board"), [("hex", " . .\n. . .\n . ."), ("triangle", "v^v^v\n v^v")]
)
def test_shapes_suit_a_board_of_either_parity(grid, board):
    shapes = [tile.Copies(cells, 0, None) for cells in tile.polyforms(4, grid=grid)]
    by_shape, by_name = (
        tile.count(tile.puzzle(board, pieces, grid=grid, gaps=True)).solutions
        for pieces in (shapes, "size 4 any")
    )
    assert by_shape == by_name > 1


def test_polyforms_by_grid_and_moves():
    sets = [(5, "square", "turn"), (4, "hex", "flip"), (6, "triangle", "flip")]
    assert [len(tile.polyforms(n, grid=grid, moves=m)) for n, grid, m in sets] == [18, 7, 12]
    with pytest.raises(InputError, match="grid is one of"):
        tile.polyforms(3, grid="octagon")


@pytest.mark.parametrize(
    "leave",
    [datetime.date(2026, 12, 25), ("Dec", 25), (25, "Dec"), "Dec 25", {"month": "Dec", "day": 25}],
)
def test_leave_takes_a_date_or_labels(leave):
    board = tile.builtin("a-puzzle-a-day")
    assert tile.count(board, leave=leave).solutions == 92
    assert tile.check(board, tile.solve(board, leave=leave), leave=(12, 25)) is None


@pytest.mark.parametrize("name", ["pentomino-3x20", "tetrahexes", "hexiamonds"])
def test_a_notebook_shows_puzzles_and_solutions(name):
    board = tile.builtin(name)
    solution = tile.solve(board)
    assert board._repr_svg_() == to_svg(tile.draw(board))
    assert solution._repr_svg_() == to_svg(tile.draw(board, solution))
    assert tile.Tiling(solution.rows)._repr_svg_().count("</text>") == len(board.board)
    assert tile.most(board)._repr_svg_().count("</text>") == len(board.board)


@pytest.mark.parametrize(("grid", "corners"), [("square", 6), ("hex", 10), ("triangle", 4)])
def test_a_piece_is_outlined_without_the_sides_that_its_cells_share(grid, corners):
    board = tile.puzzle((1 if grid == "triangle" else 2, 1), "size 2", grid=grid)
    drawing = tile.draw(board, tile.solve(board))
    (path,) = fromstring(to_svg(drawing)).findall(".//{*}path")
    assert path.get("d").count(",") == corners
    text = "".join(glyph.text for row in glyphs_of(drawing, 80, Control()) for glyph in row)
    assert text.count(drawing.squares[min(board.board)].label) == 2


def takes_a_challenge(name):
    value = getattr(tile, name)
    return inspect.isfunction(value) and "challenge" in inspect.signature(value).parameters


@pytest.mark.parametrize("name", list(filter(takes_a_challenge, tile.__all__)))
def test_a_name_in_place_of_a_challenge(name):
    function = getattr(tile, name)
    parameters = inspect.signature(function).parameters.values()
    with pytest.raises(TypeError, match="expected a Challenge, not str"):
        function(*("a-puzzle-a-day" for each in parameters if each.default is each.empty))


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (lambda: tile.Challenge(10, 6, tile.polyominoes(5)), "Piece or Copies"),
        (lambda: tile.Challenge(10, 6, (), areas=("month",)), "Area"),
        (lambda: tile.parse(Path("mine.tiling")), "text or bytes"),
        (lambda: tile.builtin(3), "a name"),
        (lambda: tile.puzzle(60, "pentominoes"), "a board"),
        (lambda: tile.puzzle("10x6", 5), "pieces"),
        (lambda: tile.puzzle("10x6", [5]), "cells"),
        (lambda: tile.polyforms("5"), "whole number"),
        (lambda: tile.check(BOARD, "A A B"), "a Tiling"),
        (lambda: tile.hint(BOARD, "A A B"), "a Tiling"),
        (lambda: tile.draw(BOARD, "A A B"), "a Tiling"),
        (lambda: tile.draw_proof(BOARD, None), "a Proof"),
        (lambda: tile.solve(BOARD, leave=5), "as leave"),
        (lambda: tile.count(BOARD, jobs="2"), "whole number"),
        (lambda: tile.generate(1, base="weekday"), "a Challenge"),
        (lambda: tile.design(BOARD, 5), "pool of shapes"),
        (lambda: tile.selection_for(BOARD, "today"), "datetime.date"),
        (lambda: tile.parse_date(20261225), "as text"),
    ],
)
def test_a_wrong_type_is_told_what_was_wanted(call, wanted):
    with pytest.raises(TypeError, match=wanted):
        call()


def test_polyforms_bring_their_grid():
    tetrahexes = tile.polyforms(4, grid="hex")
    assert tile.count(tile.puzzle("7x4", tetrahexes)).solutions == 18
    with pytest.raises(ValueError, match="for the grid hex, and not square"):
        tile.puzzle("7x4", tetrahexes, grid="square")


def test_mirrored_tetrominoes_have_their_usual_names():
    named = tile.puzzle("4x4", "J4 Z4", moves="slide").pieces
    assert [p.cells for p in named] == [p.cells for p in tile.puzzle("4x4", "L4' S4'").pieces]


def test_a_date_as_text_is_a_selection():
    assert tile.count(tile.builtin("a-puzzle-a-day"), leave="2026-12-25").solutions == 92


def test_a_generated_tiling_has_the_level_that_was_asked_for():
    board = tile.builtin("genius-square")
    made = [tile.generate(seed, level="intermediate", base=board) for seed in range(8)]
    assert set(map(level_of, made)) == {"intermediate"}


def test_a_mapping_names_its_pieces_and_keeps_their_cells():
    bend, square = {(0, 0), (1, 0), (0, 1)}, "##\n##"
    challenge = tile.puzzle((3, 3), {"L": bend, "box": square, "dot": tile.Copies({(0, 0)}, 2, 2)})
    sizes = {name: len(cells) for name, cells in tile.solve(challenge).placements}
    assert sizes == {"L": 3, "box": 4, "dot": 1}
    with pytest.raises(TypeError, match="as piece L"):
        tile.puzzle((3, 3), {"L": 2})


def test_a_count_of_none_is_false():
    assert not tile.count(tile.puzzle("3x3", "I2 any"))
    assert tile.count(tile.puzzle("3x2", "I2 any"))


@pytest.mark.parametrize(
    ("grid", "cells", "ways"),
    [
        ("square", {(-1, -5), (0, -5)}, 2),
        ("hex", {(-2, 0), (-1, -1)}, 2),
        ("triangle", {(-1, 0), (0, 0)}, 1),
    ],
)
def test_a_piece_may_have_negative_coordinates(grid, cells, ways):
    challenge = tile.puzzle("2x2", tile.Copies(cells, 0, None), grid=grid)
    assert tile.count(challenge).solutions == ways


def test_copies_given_as_one_number_are_told_how_to_write_it():
    with pytest.raises(InputError, match=r"for exactly 4 copies, write Copies\(cells, 4, 4\)"):
        tile.puzzle("4x2", tile.Copies({(0, 0), (1, 0)}, 4))
