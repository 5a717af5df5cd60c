"""A challenge and its answer for paper."""

import math
from collections import defaultdict

from puzzles._core.cells import Cell
from puzzles._core.text import plural
from puzzles._drawing.marks import dashes
from puzzles._drawing.model import Disc, Drawing, Mark, Stroke, Text, centre_of
from puzzles._protocol.card import Card, listed, numbered
from puzzles._river.draw import draw, label_of
from puzzles._river.formats.lettering import Lettering
from puzzles._river.generate import level_of
from puzzles._river.grid import Plank
from puzzles._river.model import Answer, Board, grid_of
from puzzles._river.rules import plank_moves, require_finish

KEY = (
    "AB to CD: the plank between stumps A and B goes between C and D. "
    "A black dot shows where the move of that number lays its plank."
)

_MOST_NUMBERS = 2  # On one gap, for each hole of its length.
_MOST_LISTED_PLANKS = 8


def card(board: Board, solution: Answer | None) -> Card:
    task, level = "Cross the river", None
    if solution is not None:
        moves = len(plank_moves(board, solution))
        task, level = f"{task} in {plural(moves, 'move')}", level_of(moves)
    lengths = sorted(map(grid_of(board).length, board.planks))
    if 0 < len(lengths) <= _MOST_LISTED_PLANKS:
        task += f". Plank length{'s' * (len(lengths) > 1)}: {listed(list(map(str, lengths)))}"
    if board.held:
        task += f". The hiker holds a plank of length {board.held}"
    return Card(f"{task}.", draw(board), level=level, name=board.name)


def answer_card(board: Board, solution: Answer) -> Card:
    write = Lettering(grid_of(board)).write
    moves = plank_moves(board, solution)
    spelled = [f"{write(lifted) if lifted else 'hand'} to {write(laid)}" for lifted, laid in moves]
    numbers: dict[Plank, list[str]] = defaultdict(list)
    for number, move in enumerate(moves, 1):
        numbers[move.laid].append(str(number))
    return Card(numbered(spelled) or "Just walk across.", _route(board, numbers))


def _route(board: Board, numbers: dict[Plank, list[str]]) -> Drawing:
    """The planks at the start, and dashes wherever one is laid, with the moves that lay it.

    Where that would be too many numbers to read, the picture has none.
    """
    grid = grid_of(board)
    centre = {peg: centre_of(grid.cell(peg)) for peg in sorted(board.pegs)}
    marks: list[Mark] = [
        Stroke((centre[one], centre[other]), "wood", 0.2) for one, other in sorted(board.planks)
    ]
    for one, other in numbers:
        marks += dashes(centre[one], centre[other], "ink", 0.04)
    for peg, at in centre.items():
        ring = 0.07 if peg in (board.hiker, require_finish(board)) else 0.02
        label = label_of(board, peg)
        marks += Disc(at, 0.2 + ring, "ink"), Disc(at, 0.2, "paper")
        marks.append(Text(at, label, "ink", min(0.28, 0.54 / len(label))))
    if all(len(laid) <= _MOST_NUMBERS * grid.length(gap) for gap, laid in numbers.items()):
        for gap, laid in numbers.items():
            marks += _numbers(grid.cells(*gap), laid)
    return draw(board)._replace(marks=marks, glyphs=(), caption="")


def _numbers(ends: tuple[Cell, ...], numbers: list[str]) -> list[Mark]:
    """Between the holes, where no other gap can cross: two on either side of the line, or one."""
    (x, y), (last_x, last_y) = map(centre_of, ends)
    length, dx, dy = round(last_x - x + last_y - y), last_x > x, last_y > y
    share = math.ceil(len(numbers) / length)
    groups = [numbers[start : start + share] for start in range(0, len(numbers), share)]
    marks: list[Mark] = []
    for step, group in enumerate(groups, (length - len(groups)) // 2):
        for place, number in enumerate(group):
            along, aside = step + 0.5, 0.37 * (place - (len(group) - 1) / 2)
            at = x + dx * along + dy * aside, y + dy * along + dx * aside
            marks += Disc(at, 0.18, "ink"), Text(at, number, "paper", min(0.27, 0.48 / len(number)))
    return marks
