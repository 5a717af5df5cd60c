"""What a book says of each challenge. All the searching is done here, before any page is begun."""

import re
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import blaming
from puzzles._protocol.card import Card, briefly
from puzzles._protocol.puzzle import A, C, Puzzle
from puzzles._protocol.verbs import with_reason

_UNSETTLED = "There may be other solutions."


class NoSolution(InputError):
    """A challenge that has no place in a book."""


class Entry(NamedTuple):
    """`name` is for messages."""

    name: str
    card: Card
    answer: Card | None


def entry_for(
    puzzle: Puzzle[C, A], name: str, challenge: C, with_answer: bool, control: Control
) -> Entry:
    with blaming(name):
        solution = puzzle.any_solution(challenge, control)
        if solution is None:
            obstacle = briefly(lambda brief: puzzle.obstacle(challenge, brief), control)
            raise NoSolution(with_reason("no solution", obstacle))
        card = puzzle.card(challenge, solution, control)
        card = card._replace(name=card.name or _caption(name, card))
        if not with_answer:
            return Entry(name, card, None)
        answer = puzzle.answer_card(challenge, solution)
        rivals = briefly(lambda brief: puzzle.rivals(challenge, solution, brief), control)
    return Entry(name, card, answer._replace(text=f"{answer.text}\n{rivals or _UNSETTLED}"))


def _caption(name: str, card: Card) -> str:
    """A name that only numbers the challenge, as `expert-07` does, would be a second number."""
    return "" if re.fullmatch(rf"({card.level}|puzzle)?[- ]?\d*", name) else name
