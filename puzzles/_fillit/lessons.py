"""The rules, with pictures."""

from puzzles._drawing.compose import side_by_side
from puzzles._drawing.model import Drawing
from puzzles._fillit.draw import draw_packing
from puzzles._fillit.model import Packing
from puzzles._protocol.lesson import Lesson

_FIRST = "AA.B AA.B CCCB C..B"


def lessons() -> list[Lesson]:
    pieces = map(_piece, ("AA AA", "B B B B", "CCC C.."))
    return [
        Lesson(
            "Pack the square",
            "Fit every piece into the smallest square that can hold them all. Pieces may not "
            "overlap, but cells may stay empty.",
            side_by_side(*pieces, _grid(_FIRST), arrows_before=[3]),
        ),
        Lesson(
            "No turning",
            "A piece only slides. It keeps the way it faces, and is never turned or flipped over.",
            side_by_side(
                _piece("CCC C.."),
                _grid("... CCC C..", "yes"),
                _grid("CC. .C. .C.", "no"),
                arrows_before=[1],
            ),
        ),
        Lesson(
            "The first packing counts",
            "Of all the packings, the right one has A as high as it can be, and then as far left, "
            "while the rest still fit. Then the same goes for B, for C, and so on.",
            side_by_side(_grid(_FIRST, "first"), _grid(".AAB .AAB CCCB C..B", "not first")),
        ),
    ]


def _grid(rows: str, caption: str = "") -> Drawing:
    return draw_packing(Packing(tuple(rows.split())))._replace(caption=caption)


def _piece(rows: str) -> Drawing:
    grid = _grid(rows)
    return grid._replace(squares={at: look for at, look in grid.squares.items() if look.label})
