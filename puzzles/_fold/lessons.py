"""The rules, with pictures."""

from puzzles._drawing.compose import side_by_side
from puzzles._drawing.model import Drawing
from puzzles._fold.draw import draw, draw_steps
from puzzles._fold.model import Challenge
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
            _before_and_after("A... AA.. ....", "AR"),
        ),
        Lesson(
            "A colour folds as one",
            "All the tiles of a colour fold together, even those that do not touch. Other colours "
            "may lie in the gaps between them.",
            _before_and_after("A... .A.B", "AR"),
        ),
        Lesson(
            "New tiles need empty cells",
            "A fold may not leave the grid, or land on a tile or a hole. A hole, marked #, takes "
            "no tile and needs none. Here A cannot fold at all.",
            side_by_side(_blocked("AR", "right: a tile"), _blocked("AD", "down: a hole")),
        ),
    ]


def _before_and_after(rows: str, fold: str) -> Drawing:
    steps = draw_steps(Challenge(rows.split()), [fold])
    return side_by_side(*(step._replace(caption="") for step in steps), arrows_before=[1])


def _blocked(fold: str, caption: str) -> Drawing:
    challenge = Challenge(["AA.B", ".#.."])
    fault = Paper(challenge).play([fold])
    assert fault, "the example is of an illegal fold"
    return draw(challenge)._replace(faults=fault.cells, caption=caption)
