"""The verb `show`: a challenge as a card."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from puzzles._core.errors import InputError
from puzzles._drawing.compose import under_text
from puzzles._protocol.card import briefly
from puzzles._protocol.options import PICTURE
from puzzles._protocol.puzzle import A, C, Puzzle, Request, Verb
from puzzles._protocol.report import Report, Status

_ASPECT = 1.3


def _show(puzzle: Puzzle[C, A], challenge: C, request: Request) -> Iterator[Report]:
    solution = None
    if puzzle.card_needs_solution:
        with suppress(InputError):  # One that is still being set up can be shown, but not solved.
            solution = briefly(partial(puzzle.any_solution, challenge), request.control)
    card, text = puzzle.card(challenge, solution, request.control), puzzle.sketch(challenge)
    heading = ", ".join(filter(None, (card.name, (card.level or "").capitalize())))
    drawings = [under_text(card.drawing(_ASPECT), heading, card.text)] if request.draw else []
    fields = {"challenge": text, "level": card.level, "task": card.text}
    legend = "\n".join(filter(None, (heading, card.text)))
    yield Report(Status.SOLVED, text, "", fields, drawings, legend, sketch=card.text)


SHOW = Verb("show", "draw a challenge as a card, or print its text when piped", _show, (PICTURE,))
