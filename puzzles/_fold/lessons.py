"""The rules, with pictures."""

from puzzles._drawing.compose import side_by_side
from puzzles._drawing.geometry import Frame
from puzzles._drawing.marks import arrow, dashes
from puzzles._drawing.model import Drawing, centre_of
from puzzles._fold.draw import draw
from puzzles._fold.model import HEADINGS, Challenge
from puzzles._fold.rules import Paper
from puzzles._protocol.lesson import Lesson


def lessons(*, fewest: object = None) -> list[Lesson]:
    start = Challenge(["A..B", "....", "C..."])
    full = draw(start, ["AR", "AD", "BL", "BD", "CR", "CR"])
    return [
        Lesson(
            "Fill the grid",
            "Fold the coloured tiles out until no cell is empty. Tiles with the same letter are "
            "one colour." + " Use as few folds as you can." * bool(fewest),
            side_by_side(draw(start), full, arrows_before=[1]),
        ),
        Lesson(
            "A fold is a mirror image",
            "Choose a colour, and up, down, left or right. Its tiles stay, and their mirror image "
            "appears beyond its farthest edge on that side. So each fold doubles the colour.",
            _folded_right("A... AA.. ...."),
        ),
        Lesson(
            "A colour folds as one",
            "All the tiles of a colour fold together, even those that do not touch. Other colours "
            "may lie in the gaps between them.",
            _folded_right("A... .A.B"),
        ),
        Lesson(
            "New tiles need empty cells",
            "A fold may not leave the grid, or land on a tile or a hole. A hole, marked #, takes "
            "no tile and needs none. Here A cannot fold at all.",
            side_by_side(_blocked("AR", "right: a tile"), _blocked("AD", "down: a hole")),
        ),
    ]


def _folded_right(rows: str) -> Drawing:
    """Before and after A is folded, with the mirror between the grid's halves."""
    challenge = Challenge(rows.split())
    width, height = challenge.width, challenge.height
    mirror = dashes((width / 2, -0.7), (width / 2, height + 0.7), "accent", 0.1)
    shown = Frame(0, -0.6, width, height + 1.2)
    steps = (draw(challenge, folds)._replace(marks=mirror, shown=shown) for folds in ([], ["AR"]))
    return side_by_side(*steps, arrows_before=[1])


def _blocked(fold: str, caption: str) -> Drawing:
    challenge = Challenge(["AA.B", ".#.."])
    fault = Paper(challenge).play([fold])
    assert fault, "the example is of an illegal fold"
    dx, dy = HEADINGS[fold[1]]
    x, y = centre_of(fault.cells[0])
    marks = arrow((1.5 + 0.3 * dx, 0.5 + 0.25 * dy), (x - 0.3 * dx, y - 0.3 * dy), 0.07)
    return draw(challenge)._replace(marks=marks, faults=fault.cells, caption=caption)
