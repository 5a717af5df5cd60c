"""The rules, with pictures."""

from collections.abc import Sequence

from puzzles._drawing.compose import side_by_side
from puzzles._drawing.model import Drawing, Square, piece_colour
from puzzles._protocol.lesson import Lesson
from puzzles._tile.lattices import LATTICES
from puzzles._tile.model.calendar.dates import is_calendar
from puzzles._tile.model.cell_labels import open_labels
from puzzles._tile.model.challenge import Challenge, placed_cells

_SIGNS = {".": Square("board")} | {
    letter: Square(piece_colour(index), letter, letter) for index, letter in enumerate("ABC")
}


def lessons(*, flip: bool = True) -> list[Lesson]:
    return [_covering(), _turning(flip), _given(True), _dates(), _solids()]


def lessons_for(challenges: Sequence[Challenge]) -> list[Lesson]:
    flat = [challenge for challenge in challenges if challenge.lattice.dimensions == 2]
    found = [_covering()] if flat else []
    if any(challenge.moves != "slide" for challenge in flat):
        found.append(_turning(flip=any(challenge.moves == "flip" for challenge in flat)))
    if len(flat) < len(challenges):
        found.append(_solids())
    has_clues = any(challenge.clues for challenge in challenges)
    if has_clues or any(map(placed_cells, challenges)):
        found.append(_given(has_clues))
    if any(is_calendar(challenge) or open_labels(challenge) for challenge in challenges):
        found.append(_dates())
    return found


def _covering() -> Lesson:
    pieces = map(_picture, ("A -/A -/A A", "B B/B B", "C -/C -/C C"))
    return Lesson(
        "Cover the board",
        "Lay the pieces so that they cover every cell, with none overlapping or sticking out. "
        "Use each piece once, unless it comes with a number of copies.",
        side_by_side(*pieces, _picture("A B B C/A B B C/A A C C"), arrows_before=[3]),
    )


def _turning(flip: bool) -> Lesson:
    poses = [_picture("A -/A -/A A"), _picture("A A A/A - -", "turned")]
    if flip:
        poses.append(_picture("- A/- A/A A", "flipped"))
    return Lesson(
        "Turn and flip" if flip else "Turn, but do not flip",
        f"A piece may be turned {'and' if flip else 'but not'} flipped over, unless the "
        "puzzle says otherwise.",
        side_by_side(*poses, arrows_before=[1]),
    )


def _given(has_clues: bool) -> Lesson:
    text = "A piece that lies on the board from the start cannot be moved. Fit the rest round it."
    if has_clues:
        text += " A name in a ring is a clue: that piece covers that cell."
    before, after = _picture(". B B ./. B B ./. . . ."), _picture("A B B C/A B B C/A A C C")
    return Lesson("Given pieces stay", text, side_by_side(before, after, arrows_before=[1]))


def _dates() -> Lesson:
    before = _picture("Jan Feb Mar Apr/1 2 3 4/5 6 - -")
    after = _picture("A *Feb B B/A *2 B B/A A - -")
    return Lesson(
        "Leave the date open",
        "On a calendar, cover everything but the day's month and number, and its weekday if "
        "the board has one. Each date is a new puzzle.",
        side_by_side(before, after, arrows_before=[1]),
    )


def _solids() -> Lesson:
    layers = _picture("A A/A B", "bottom"), _picture("A B/B B", "top")
    return Lesson(
        "Build a solid",
        "A solid is shown as its layers, from the bottom up, each seen from above. Use each piece "
        "once, unless it comes with a number of copies. A piece may be turned any way, and so may "
        "reach into several layers. Some may go in only when held together.",
        side_by_side(*layers, _solid(), arrows_before=[2]),
    )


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
