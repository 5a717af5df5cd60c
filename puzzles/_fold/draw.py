"""Pictures of a grid, and of a solution fold by fold."""

from collections.abc import Iterable
from itertools import groupby

from puzzles._core.arguments import require_type
from puzzles._drawing.model import Drawing, Mark, Polygon, Square, Stroke, piece_colour
from puzzles._fold.model import EMPTY, HEADINGS, HOLE, Box, Challenge, Folds, as_folds, in_words
from puzzles._fold.rules import Paper

MAX_SQUARES = 50_000  # In all the steps of one solution; past this, a step is several folds.


def draw(challenge: Challenge, answer: Iterable[str] | None = None) -> Drawing:
    """The grid after the folds, as far as they are legal."""
    require_type(challenge, Challenge)
    paper = Paper(challenge)
    paper.play(as_folds(answer or ()))
    return _drawing(paper)


def draw_steps(challenge: Challenge, solution: Iterable[str]) -> list[Drawing]:
    """The start, then the grid after each legal fold. Large grids get fewer, longer steps."""
    require_type(challenge, Challenge)
    paper = Paper(challenge)
    drawings = [_drawing(paper)._replace(caption="start")]
    for step in _steps(as_folds(solution), challenge.width * challenge.height):
        first = paper.folds_made + 1
        if paper.play(step):
            break
        drawing = _drawing(paper)._replace(caption=f"folds {first} to {paper.folds_made}")
        if len(step) == 1:
            colour, direction = step[0][0], step[0][1]
            drawing = drawing._replace(
                caption=f"{first}. {in_words(step[0])}",
                marks=_crease(paper.boxes[colour], direction),
                highlight=paper.newest_tiles(),
            )
        drawings.append(drawing)
    return drawings


def _steps(folds: Folds, area: int) -> list[Folds]:
    """Fold by fold if there is room, or else colour by colour, or else all at once."""
    if len(folds) * area <= MAX_SQUARES:
        return [(fold,) for fold in folds]
    runs = [tuple(run) for _, run in groupby(folds, key=lambda fold: fold[0])]
    return runs if len(runs) * area <= MAX_SQUARES else [folds]


def _drawing(paper: Paper) -> Drawing:
    looks = {EMPTY: Square("board"), HOLE: Square("solid", HOLE, HOLE)} | {
        colour: Square(piece_colour(index), colour, colour)
        for index, colour in enumerate(paper.boxes)
    }
    rows = paper.rows
    squares = {(x, y): looks[cell] for y, row in enumerate(rows) for x, cell in enumerate(row)}
    return Drawing(len(rows[0]), len(rows), squares)


def _crease(box: Box, direction: str) -> list[Mark]:
    """The line that the box was just folded over, with an arrowhead towards the new tiles."""
    dx, dy = HEADINGS[direction]
    x, y = box.left + box.width / 2, box.top + box.height / 2

    def point(ahead: float, aside: float) -> tuple[float, float]:
        return x + ahead * dx + aside * dy, y + ahead * dy + aside * dx

    half = (box.height if dx else box.width) / 2
    return [
        Stroke((point(0, -half), point(0, half)), "ink", 0.05),
        Polygon((point(0, -0.2), point(0.28, 0), point(0, 0.2)), "ink"),
    ]
