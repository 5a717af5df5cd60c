"""The rules, with pictures."""

from puzzles._drawing.compose import side_by_side
from puzzles._drawing.model import Drawing, Square, piece_colour
from puzzles._protocol.lesson import Lesson
from puzzles._tile.lattices import LATTICES

_SIGNS = {".": Square("board")} | {
    letter: Square(piece_colour(index), letter, letter) for index, letter in enumerate("ABC")
}


def lessons(*, flip: bool = True) -> list[Lesson]:
    pieces = map(_picture, ("A -/A -/A A", "B B/B B", "C -/C -/C C"))
    poses = [_picture("A -/A -/A A"), _picture("A A A/A - -", "turned")]
    if flip:
        poses.append(_picture("- A/- A/A A", "flipped"))
    return [
        Lesson(
            "Cover the board",
            "Lay the pieces so that they cover every cell, with none overlapping or sticking out. "
            "Use each piece once, unless it comes with a number of copies.",
            side_by_side(*pieces, _picture("A B B C/A B B C/A A C C"), arrows_before=[3]),
        ),
        Lesson(
            "Turn and flip" if flip else "Turn, but do not flip",
            f"A piece may be turned {'and' if flip else 'but not'} flipped over, unless the "
            "puzzle says otherwise. The same goes for hexagons and triangles.",
            side_by_side(*poses, arrows_before=[1]),
        ),
        Lesson(
            "Given pieces stay",
            "A piece that lies on the board from the start cannot be moved. Fit the rest round it. "
            "A name in a ring is a clue: that piece covers that cell.",
            side_by_side(
                _picture(". B B ./. B B ./. . . ."),
                _picture("A B B C/A B B C/A A C C"),
                arrows_before=[1],
            ),
        ),
        Lesson(
            "Leave the date open",
            "On a calendar, cover everything but the day's month and number, and its weekday if "
            "the board has one. Each date is a new puzzle.",
            side_by_side(
                _picture("Jan Feb Mar Apr/1 2 3 4/5 6 - -"),
                _picture("A *Feb B B/A *2 B B/A A - -"),
                arrows_before=[1],
            ),
        ),
        Lesson(
            "Build a solid",
            "A solid is shown as its layers, from the bottom up, each seen from above. A piece "
            "may be turned any way, and so may reach into several layers.",
            side_by_side(
                _picture("A A/A B", "bottom"),
                _picture("A B/B B", "top"),
                _solid(),
                arrows_before=[2],
            ),
        ),
    ]


def _solid() -> Drawing:
    # Solving starts sooner without it.
    from puzzles._tile.drawing.solids.perspective import perspective

    rows = {(0, 0): "AA", (1, 0): "AB", (0, 1): "AB", (1, 1): "BB"}
    cells = {(x, y, z): _SIGNS[at] for (y, z), row in rows.items() for x, at in enumerate(row)}
    return perspective(LATTICES["cube"](), cells)


def _picture(rows: str, caption: str = "") -> Drawing:
    """Words are cells: a piece's letter, a dot, a label, `*` and an open label, or `-` for none."""
    grid = [row.split() for row in rows.split("/")]
    squares = {
        (x, y): _SIGNS.get(word) or Square("solid" if "*" in word else "board", word.lstrip("*"))
        for y, row in enumerate(grid)
        for x, word in enumerate(row)
        if word != "-"
    }
    return Drawing(len(grid[0]), len(grid), squares, caption=caption)
