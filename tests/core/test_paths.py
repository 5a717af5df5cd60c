"""Every function that takes a path refuses an impossible one in the same way."""

from pathlib import Path

import pytest

import puzzles
from puzzles import InputError, fillit, tile

BOARD = tile.parse("board: 2x1\npieces: I2")
CALLS = {
    "referee": fillit.referee,
    "save_picture": lambda path: puzzles.save_picture(path, tile.draw(BOARD)),
    "count": lambda path: tile.count(BOARD, out=path),
    "design": lambda path: tile.design(BOARD, tile.polyominoes(2), out=path),
    "book_pdf": lambda path: puzzles.book_pdf("tile", [BOARD], font=path),
    "cut_out": lambda path: puzzles.cut_out("tile", BOARD, font=path),
}


@pytest.mark.parametrize("name", CALLS)
def test_an_impossible_path_is_bad_input(name):
    for path in "a\0.svg", Path("a\0.svg"):
        with pytest.raises(InputError, match=r"'a\\x00.svg' has a character that no path can have"):
            CALLS[name](path)
    with pytest.raises(InputError, match=r"expected .*path.*, not int"):
        CALLS[name](7)
