"""A challenge and its answer for paper."""

from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._laser.draw import draw_alone, draw_position, draw_unlit
from puzzles._laser.generate import level_of
from puzzles._laser.icons import draw_badge
from puzzles._laser.model import Challenge, Position
from puzzles._protocol.card import Card


def card(challenge: Challenge, *, stray_beams: bool) -> Card:
    task = f"Light {plural(challenge.targets, 'target')}."
    if challenge.hand:
        task += f" Add {plural(len(challenge.hand), 'token')}."
    if stray_beams:
        task += " Beams may stray."
    board = _with_badges(draw_unlit(challenge.grid), challenge)
    hand = list(map(draw_alone, challenge.hand))
    return Card(task, board, hand, level_of(challenge), piece_scale=0.8)


def answer_card(challenge: Challenge, solution: Position) -> Card:
    return Card("", draw_position(solution))


def _with_badges(board: Drawing, challenge: Challenge) -> Drawing:
    """A token that is to be turned has its ? already."""
    fixed = ((at, token) for at, token in challenge.grid.tokens().items() if not token.is_unturned)
    badges = (mark for cell, token in fixed for mark in draw_badge(token, cell))
    return board._replace(marks=[*board.marks, *badges])
