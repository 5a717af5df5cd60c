"""Each option, and each line of a file, is honoured or is refused by name."""

import pytest

from puzzles import InputError, tile
from tests.support import run
from tests.tile.maps import drawn

PLAIN = "board: 4x2/pieces: L3 x2, I2"
PLACED = f"{PLAIN}/placed:/I2 . . ./I2 . . ."
CLUED = f"{PLAIN}/clues:/. I2 . ./. . . ."


@pytest.mark.parametrize(
    ("text", "name"),
    [(CLUED, "clues"), (PLACED, "placed pieces"), (f"{PLAIN}, I1 x0-3", "I1, not 'x0-3'")],
)
def test_what_the_smallest_box_cannot_keep(text, name):
    with pytest.raises(InputError, match=name):
        tile.smallest(drawn(text))


@pytest.mark.parametrize(("pieces", "size"), [("I2 x2-9", (2, 2)), ("I2 x0-3", (3, 2))])
def test_ranges_in_the_smallest_box(pieces, size):
    assert tile.smallest(tile.puzzle("1x1", pieces), "rectangle")[:2] == size


@pytest.mark.parametrize(("text", "name"), [(CLUED, "clues"), (f"gaps: yes/{PLAIN}", "gaps")])
def test_what_a_design_cannot_keep(text, name):
    with pytest.raises(InputError, match=name):
        tile.design(drawn(text), tile.polyominoes(4))


def test_a_card_keeps_the_labels_of_its_board():
    base = drawn("board:/1 2 3 4/5 6 7 8/pieces: L4 x2")
    assert tile.generate(1, base=base).labels == base.labels


@pytest.mark.parametrize(
    ("command", "text", "name"),
    [
        ("tile design pentomino-6x10 --pool -", CLUED, "'clues:'"),
        ("tile design pentomino-6x10 --pool -", PLACED, "'placed:'"),
        ("tile design pentomino-6x10 --pool -", f"moves: turn/{PLAIN}", "'moves: turn'"),
        ("tile solve - --mirrors-differ", PLAIN, "--mirrors-differ"),
        ("tile solve - --sunday-first", PLAIN, "--sunday-first"),
        ("tile solve - --leave 1", PLAIN, "--leave"),
        ("tile export calendarium --sunday-first", "", "--sunday-first"),
        ("tile print --count 1 --sunday-first --out book.pdf", "", "--sunday-first"),
        ("date --verify --hint", "", "--hint"),
        ("date today --hint --mirrors-differ", "", "--mirrors-differ"),
        ("date today --print-info --json", "", "--print-info"),
    ],
)
def test_a_command_names_what_it_cannot_honour(command, text, name, tmp_path):
    done = run(*command.split(), stdin=text.replace("/", "\n"), cwd=tmp_path)
    assert done.returncode == 2
    assert name in done.stdout + done.stderr


def test_a_map_says_that_it_loses_the_name():
    done = run("tile", "export", "-", stdin="name: Bar\nboard: 2x1\npieces: I2")
    assert "cannot hold the puzzle's name" in done.stderr


@pytest.mark.parametrize(
    ("board", "pool", "options", "is_refused"),
    [
        ("moves: turn/board: 4x2", "moves: flip/pieces: L4 x2", [], True),
        ("grid: cube/moves: flip/board: 4x2x1", "grid: cube/moves: turn/pieces: L4 x2", [], True),
        ("moves: turn/board: 4x2", "pieces: L4 x2", [], False),
        ("board: 4x2", "moves: flip/pieces: L4 x2", ["--no-flip"], False),
    ],
)
def test_a_pool_cannot_have_moves_of_its_own(tmp_path, board, pool, options, is_refused):
    for name, text in ("board", board), ("pool", pool):
        (tmp_path / name).write_text(text.replace("/", "\n"))
    done = run("tile", "design", "board", "--pool", "pool", *options, cwd=tmp_path)
    assert done.returncode == (2 if is_refused else 0)
    assert ("this pool has 'moves: " in done.stderr) == is_refused
