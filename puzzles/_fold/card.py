"""A challenge and its answer for paper."""

from puzzles._core.outcomes import Level
from puzzles._core.text import plural
from puzzles._drawing.model import Square
from puzzles._fold.draw import draw
from puzzles._fold.model import Challenge, Folds, in_words
from puzzles._fold.rules import Paper
from puzzles._protocol.card import Card, numbered

KEY = "Each new tile has the number of the fold that lays it."


def card(challenge: Challenge, level: Level | None, solution: Folds | None, fewest: bool) -> Card:
    par = ""
    if fewest and solution is not None:
        par = f", in {plural(len(solution), 'fold')}"
    elif fewest:
        par = ", in the fewest folds"
    return Card(f"Fold until the grid is full{par}.", draw(challenge), level=level)


def answer_card(challenge: Challenge, solution: Folds) -> Card:
    full, paper = draw(challenge, solution), Paper(challenge)
    squares = dict(full.squares)
    for number, fold in enumerate(solution, 1):
        paper.play([fold])
        for cell in paper.newest_tiles():
            squares[cell] = Square("board", str(number), fold[0])
    moves = numbered(list(map(in_words, solution))) or "The grid is full already."
    return Card(moves, full._replace(squares=squares))
