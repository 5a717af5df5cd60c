"""What a book says of each challenge. All the searching is done here, before any page is begun."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import blaming
from puzzles._protocol.card import Card, briefly
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.reasons import with_full_stop
from puzzles._protocol.report import Obstacle
from puzzles._protocol.verbs import with_reason

_UNSETTLED = "There may be other solutions."
_NO_HINT = "There is no small hint for this one."


class NoSolution(InputError):
    """A challenge that has no place in a book."""


class Subject(NamedTuple):
    """A challenge under its rules. One with no solution is a worksheet if `explain` can say why."""

    name: str
    puzzle: Puzzle[Any, Any]
    challenge: Any
    explain: Callable[[], Obstacle | None] | None = None

    def source(self, control: Control) -> "Subject":
        """For a book, of a challenge that needs no reading or making."""
        return self


class Entry(NamedTuple):
    """`name` and `warning` are for messages."""

    name: str
    card: Card
    answer: Card | None
    warning: str = ""
    hint: Card | None = None


def entry_for(subject: Subject, with_answer: bool, control: Control) -> Entry:
    name, puzzle, challenge, _ = subject
    with blaming(name):
        solution = puzzle.any_solution(challenge, control)
        if solution is None:
            return _worksheet(subject, with_answer, control)
        card = _card(subject, solution, control)
        if not with_answer:
            return Entry(name, card, None)
        answer = puzzle.answer_card(challenge, solution)
        rivals = briefly(lambda brief: puzzle.rivals(challenge, solution, brief), control)
    return Entry(name, card, answer._replace(text=f"{answer.text}\n{rivals or _UNSETTLED}"))


def first_hint(subject: Subject, entry: Entry, control: Control) -> Card:
    """Where to look first, marked on the board."""
    puzzle, challenge = subject.puzzle, subject.challenge
    try:
        hint = briefly(lambda brief: puzzle.hint(challenge, None, control=brief), control)
    except InputError:  # A calendar's card may be for any date, and a hint needs one.
        hint = None
    if hint is None or hint.reason is None:
        return Card(_NO_HINT, entry.card.board)
    nudge = with_full_stop(hint.reason.nudge)
    board = puzzle.draw(challenge, None)._replace(highlight=hint.reason.cells, caption="")
    return Card(f"{nudge[0].upper()}{nudge[1:]}", board)


def _worksheet(subject: Subject, with_answer: bool, control: Control) -> Entry:
    name, puzzle, challenge, explain = subject
    if not explain:
        obstacle = briefly(lambda brief: puzzle.obstacle(challenge, brief), control)
        raise NoSolution(with_reason("no solution", obstacle))
    if not (obstacle := explain()):
        raise NoSolution("it has no solution")
    card = _card(subject, None, control)
    board = obstacle.draw()._replace(caption="") if obstacle.draw else card.board
    proof = Card(f"{with_reason('It cannot be done', obstacle)}.", board)
    card = card._replace(text=f"{card.text} Or show that it cannot be done.")
    warning = f"{name} has no solution, so its card asks why"
    return Entry(name, card, proof if with_answer else None, warning)


def _card(subject: Subject, solution: object, control: Control) -> Card:
    card = subject.puzzle.card(subject.challenge, solution, control)
    return card._replace(name=card.name or _caption(subject.name, card))


def _caption(name: str, card: Card) -> str:
    """A name that only numbers the challenge, as `expert-07` does, would be a second number."""
    return "" if re.fullmatch(rf"({card.level}|puzzle)?[- ]?\d*", name) else name
