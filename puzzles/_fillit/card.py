"""A challenge and its answer for paper."""

from puzzles._core.cells import extent
from puzzles._drawing.compose import as_loose_piece, labelled_once
from puzzles._drawing.model import Drawing
from puzzles._fillit.draw import draw, draw_packing, square_of
from puzzles._fillit.generate import level_of
from puzzles._fillit.model import LETTERS, Challenge, Packing, packing_of
from puzzles._protocol.card import Card

REMARK = "The first packing; others may fit the square too."


def card(challenge: Challenge, solution: Packing | None) -> Card:
    """Only the solution tells the size of the square."""
    level = level_of(challenge)
    if solution is None:
        task = "Pack the pieces into the smallest square, without turning them."
        return Card(task, draw(challenge), level=level)
    pieces = [
        as_loose_piece(Drawing(*extent(piece), dict.fromkeys(sorted(piece), square_of(letter))))
        for letter, piece in zip(LETTERS, challenge.pieces, strict=False)
    ]
    side = solution.side
    task = f"Pack the pieces into this {side}\u00d7{side} square, without turning them."
    return Card(task, draw_packing(packing_of(side, ())), pieces, level)


def answer_card(challenge: Challenge, solution: Packing) -> Card:
    return Card("", labelled_once(draw_packing(solution)))
