"""`puzzles tile design --pieces`, and the names and misfits of pools."""

import json
from itertools import combinations, product
from pathlib import Path

import pytest

from puzzles import Control, tile
from puzzles._cli.main import main
from puzzles._tile.design import cut_search, specification
from puzzles._tile.design.interlock import interlock
from puzzles._tile.design.pool import standard_form
from puzzles._tile.lattices.shapes import is_connected
from puzzles._tile.model.challenge import stock_of
from tests.support import run

DIRECTIONS = [step for step in product((-1, 0, 1), repeat=3) if step.count(0) == 2]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def design(capsys):
    def records(board, options, status=0):
        Path("board.tiling").write_text(board)
        assert main(["tile", "design", "board.tiling", "--json", *options.split()]) == status
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return records


def puzzle_in(record):
    return tile.parse(Path(record["file"]).read_text())


def sizes_of(puzzle):
    return [len(piece.cells) for piece in stock_of(puzzle) for _ in range(piece.least)]


def free_by_brute_force(pieces):
    free = set()
    for size in range(1, len(pieces) // 2 + 1):
        for group, (dx, dy, dz) in product(combinations(pieces, size), DIRECTIONS):
            moving = frozenset().union(*group)
            rest = frozenset().union(*pieces) - moving
            way = ((x + n * dx, y + n * dy, z + n * dz) for x, y, z in moving for n in range(5))
            if rest.isdisjoint(way):
                free.update(group)
    return len(free)


def test_cuts_of_a_cube_are_unique_buildable_and_interlock(design):
    found = design("board: 4x4x4", "--pieces 6 --unique --limit 4")
    assert len({record["file"] for record in found}) == 4
    assert [record["free"] for record in found] == sorted(record["free"] for record in found)
    assert found[0]["free"] <= 1
    for record in found:
        puzzle = puzzle_in(record)
        assert len(sizes_of(puzzle)) == 6
        assert tile.count(puzzle, distinct=True) == 1
        assert tile.count(puzzle, distinct=True, buildable=True) == 1
        pieces = [frozenset(placement.cells) for placement in tile.solve(puzzle).placements]
        assert record["free"] == free_by_brute_force(pieces)


def test_a_level_counts_the_move_that_takes_the_first_part_off():
    def bar(*cells):
        return frozenset((x, y, 0) for x, y in cells)

    assert interlock([bar((0, 0)), bar((1, 0))], Control())[::2] == (2, 1)
    # A cube in a closed box, whose only door is over the empty cell beside it.
    box = frozenset(product(range(4), range(3), range(3))) - {(1, 1, 1), (2, 1, 1), (2, 1, 2)}
    assert interlock([box, frozenset([(1, 1, 1)])], Control())[::2] == (0, 2)
    assert interlock([box | {(2, 1, 2)}, frozenset([(1, 1, 1)])], Control()) is None


@pytest.mark.parametrize(
    "board",
    [
        "board: 5x4",
        "board:\n....#....\n....#....\n....#....",
        "grid: hex\nboard:\n. . . . .\n . . . . .\n. . . . .\n . . . . .",
        "grid: triangle\nboard:\n^v^v^v^\nv^v^v^v\n^v^v^v^",
        "board: pyramid 3",
        "board: tetrahedron 4",
    ],
)
def test_every_grid_is_cut_into_connected_pieces(design, board):
    for record in design(board, "--pieces 4 --limit 2"):
        puzzle = puzzle_in(record)
        sizes = sizes_of(puzzle)
        assert (len(sizes), sum(sizes)) == (4, len(puzzle.board))
        assert max(sizes) - min(sizes) <= 2
        assert all(is_connected(puzzle.lattice, piece.shape) for piece in stock_of(puzzle))
        assert tile.count(puzzle, distinct=True) == record["solutions"]


@pytest.mark.parametrize(("board", "pieces"), [("20x20", 40), ("7x7x7", 12)])
def test_a_large_board_is_cut_but_not_counted(design, board, pieces):
    (record,) = design(f"board: {board}", f"--pieces {pieces} --limit 1")
    assert (len(record["pieces"]), record["solutions"]) == (pieces, None)


def test_sizes_bound_the_pieces_and_placed_ones_stay(design):
    for record in design("board: 4x3x3", "--pieces 3 --sizes 12 --limit 2"):
        assert sizes_of(puzzle_in(record)) == [12] * 3
    board = "board: 4x4\npieces: O4\nplaced:\nO4 O4 . .\nO4 O4 . .\n. . . .\n. . . ."
    (record,) = design(board, "--pieces 2 --sizes 5-7 --limit 1")
    puzzle = puzzle_in(record)
    assert len(stock_of(puzzle)[0].placed) == 1
    assert tile.solve(puzzle)


def test_jobs_and_resuming_change_nothing_but_the_seed_does(design):
    options = "--pieces 5 --limit 20"
    whole = design("board: 5x5", options)
    Path("designs").rename("whole")
    design("board: 5x5", "--pieces 5 --limit 7")
    done = run("tile", "design", "board.tiling", "--json", "--jobs", "2", *options.split())
    assert [json.loads(line) for line in done.stdout.splitlines()] == whole
    (ledger,) = Path("designs").glob(".cuts-*")
    before = ledger.read_text()
    assert design("board: 5x5", options) == whole
    assert ledger.read_text() == before
    assert design("board: 5x5", f"{options} --seed 1") != whole


@pytest.mark.parametrize("cut", ["[[0, 3], [1, 2]]", "[[0, 1], [2, 9]]", "[[0, 1], []]", '"x"'])
def test_a_damaged_ledger_is_refused(design, cut, capsys):
    design("board: 4x1", "--pieces 2 --limit 1")
    (ledger,) = Path("designs").glob(".cuts-*")
    ledger.write_text(ledger.read_text() + f'{{"task": 99, "cut": {cut}}}\n')
    assert main(["tile", "design", "board.tiling", "--pieces", "2"]) == 2
    assert "damaged" in capsys.readouterr().err


def test_finding_none_is_not_called_no_solution(design, monkeypatch):
    monkeypatch.setattr(cut_search, "MOST_FRUITLESS_TASKS", 3)
    # A piece without the middle of the cross has just one cell.
    design("board:\n#.#\n...\n#.#", "--pieces 2 --sizes 2,3", status=3)
    assert len(design("board: 2x2", "--pieces 2")) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("soma --pieces 28", "27 cells cannot be cut into 28"),
        ("soma --pieces 4 --sizes 5", "try --sizes 6,7"),
        ("soma --pieces 4 --pool soma", "no --pool"),
        ("soma --seed 4", "--seed goes with --pieces"),
        ("a-puzzle-a-day --pieces 8", "every date"),
    ],
)
def test_refusals(arguments, message, capsys):
    assert main(["tile", "design", *arguments.split()]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("board", "size"),
    [
        ("board: 2x2x3", 6),
        ("board: 4x3", 6),
        ("moves: turn\nboard: 4x3", 6),
        ("grid: triangle\nboard:\nv^v^\n^v^v", 4),
        ("grid: hex\nboard:\n . . . .\n. . . .", 4),
    ],
)
def test_pieces_reads_the_names_of_a_pool(design, board, size):
    Path("pool.tiling").write_text(f"{board}\npieces: size {size} x2")
    for record in design(board, "--pool pool.tiling --limit 3"):
        typed = tile.parse(f"{board}\npieces: {' '.join(record['names'])}")
        forms = [
            {standard_form(at.lattice, piece.cells, at.moves) for piece in stock_of(at)}
            for at in (typed, puzzle_in(record))
        ]
        assert forms[0] == forms[1]


def test_a_lettered_name_keeps_its_shape():
    (piece,) = tile.parse("board: 3x3x3\npieces: 5o").pieces
    assert sorted(piece.cells) == [(0, 0, 0), (0, 0, 1), (0, 1, 1), (1, 0, 1), (1, 0, 2)]


def test_misfits_are_dropped_unless_a_ledger_counts_them(design, monkeypatch):
    board, pool = tile.parse("board: 3x3x3\npieces: soma"), tile.polyforms(5, grid="cube")
    assert len(specification.specification_for(board, pool).misfits) == 4  # I, L, N and Y.
    with monkeypatch.context() as earlier:
        earlier.setattr(specification, "fitting", lambda problem, pool: pool)
        found = design("board: 4x3", "--sizes 3,4,5")
    assert design("board: 4x3", "--sizes 3,4,5") == found
    assert len(list(Path("designs").glob(".design-*"))) == 1
    assert design("board: 4x3", "--sizes 3,4,5 --out new") != []
    assert len(list(Path("new").glob("min*"))) == len(found)


def test_a_size_stands_for_its_box(design, capsys):
    from_file = design("board: 3x3x3", "--pieces 4 --limit 2")
    assert main(["tile", "design", "3x3x3", "--json", "--pieces", "4", "--limit", "2"]) == 0
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == from_file
