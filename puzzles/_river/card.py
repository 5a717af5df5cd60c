"""A challenge and its answer for paper."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from puzzles._core.cells import Cell
from puzzles._core.text import listed, plural
from puzzles._drawing.compose import in_rows
from puzzles._drawing.marks import dashes
from puzzles._drawing.model import Disc, Drawing, Mark, Stroke, Text, centre_of
from puzzles._protocol.card import Card, numbered
from puzzles._river.draw import draw, label_of
from puzzles._river.formats.lettering import Lettering
from puzzles._river.generate import level_of
from puzzles._river.grid import Plank
from puzzles._river.model import Answer, Board, PlankMove, grid_of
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
    text = numbered(spelled) or "Just walk across."
    stages = _stages(board, moves)
    if len(stages) == 1:
        return Card(text, _route(board, stages[0].planks, stages[0].numbers))
    pictures = [
        _route(board, planks, numbers)._replace(caption=f"from move {first}")
        for first, planks, numbers in stages
    ]
    return Card(text, in_rows(pictures))


class _Stage(NamedTuple):
    """The moves of one picture, from number `first`, by the gap where each lays its plank."""

    first: int
    planks: frozenset[Plank]
    numbers: dict[Plank, list[str]]


def _stages(board: Board, moves: Sequence[PlankMove]) -> list[_Stage]:
    """A new picture begins when a gap has no room for another number."""
    grid, planks = grid_of(board), frozenset(board.planks)
    stages = [_Stage(1, planks, {})]
    for number, (lifted, laid) in enumerate(moves, 1):
        if len(stages[-1].numbers.get(laid, [])) == _MOST_NUMBERS * grid.length(laid):
            stages.append(_Stage(number, planks, {}))
        stages[-1].numbers.setdefault(laid, []).append(str(number))
        planks = frozenset(plank for plank in planks if plank != lifted) | {laid}
    return stages


def _route(board: Board, planks: frozenset[Plank], numbers: dict[Plank, list[str]]) -> Drawing:
    """These planks, and dashes wherever one is laid, with the moves that lay it."""
    grid = grid_of(board)
    centre = {peg: centre_of(grid.cell(peg)) for peg in sorted(board.pegs)}
    marks: list[Mark] = [
        Stroke((centre[one], centre[other]), "wood", 0.2) for one, other in sorted(planks)
    ]
    for one, other in numbers:
        marks += dashes(centre[one], centre[other], "ink", 0.04)
    for peg, at in centre.items():
        ring = 0.07 if peg in (board.hiker, require_finish(board)) else 0.02
        label = label_of(board, peg)
        marks += Disc(at, 0.2 + ring, "ink"), Disc(at, 0.2, "paper")
        marks.append(Text(at, label, "ink", min(0.28, 0.54 / len(label))))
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
