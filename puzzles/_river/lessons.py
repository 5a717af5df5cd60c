"""The rules, with pictures."""

from puzzles._drawing.compose import side_by_side
from puzzles._drawing.model import Drawing, Stroke, Text, centre_of
from puzzles._protocol.lesson import Lesson
from puzzles._river.draw import draw
from puzzles._river.grid import Plank
from puzzles._river.model import Board, PlankMove, grid_of


def lessons() -> list[Lesson]:
    ready = Board([1, 3, 5, 8, 10], [(1, 3), (3, 8), (8, 10)], 1, 10, width=5, height=2)
    start = Board([1, 3, 7, 9], [(1, 3)], 3, 9, width=3, height=3)
    across = Board([1, 2, 4, 5, 8], [(1, 2), (1, 5), (2, 4)], 5, 8, width=4, height=2)
    return [
        Lesson(
            "Cross the river",
            "Get the hiker to the stump with the flag. He walks only along planks, and cannot "
            "jump or swim.",
            _plain(ready),
        ),
        Lesson(
            "Move a plank",
            "He can lift a plank that touches his stump, carry it along the other planks, and lay "
            "it from the stump where he then stands. He carries one plank at a time.",
            side_by_side(
                _plain(start), _plain(start, PlankMove((1, 3), (3, 9))), arrows_before=[1]
            ),
        ),
        Lesson(
            "A plank must fit",
            "It lies between two stumps of a row or a column, exactly its own length apart. It "
            "may not lie aslant, pass over a stump, or cross another plank.",
            side_by_side(
                _refused([1, 3, 7, 8], (7, 8), "too long"),
                _refused([1, 3, 7], (3, 7), "aslant"),
                _refused([1, 3, 7, 8, 9], (7, 9), "over a stump"),
            ),
        ),
        Lesson(
            "Fewer moves are better",
            "Lifting a plank and laying it somewhere else is one move. Walking is free. This "
            "crossing takes one move: the hiker brings the short plank along.",
            side_by_side(
                _plain(across), _plain(across, PlankMove((1, 5), (4, 8))), arrows_before=[1]
            ),
        ),
    ]


def _plain(board: Board, *moves: PlankMove) -> Drawing:
    """Without the stumps' numbers, which would only distract."""
    drawing = draw(board, moves or None)
    return drawing._replace(marks=[mark for mark in drawing.marks if not isinstance(mark, Text)])


def _refused(pegs: list[int], gap: Plank, why: str) -> Drawing:
    """A board whose one plank cannot be moved to `gap`."""
    board = Board(pegs, [(1, 3)], 1, width=3, height=3)
    drawing = _plain(board)
    start, end = map(centre_of, grid_of(board).cells(*gap))
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    cross = (Stroke(((x - 0.2, y - dy), (x + 0.2, y + dy)), "fault", 0.1) for dy in (-0.2, 0.2))
    marks = [Stroke((start, end), "faint", 0.1), *drawing.marks, *cross]
    return drawing._replace(marks=marks, caption=why)
