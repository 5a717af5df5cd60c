"""The verb `show`: a challenge as a card."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from puzzles._core.errors import InputError
from puzzles._protocol.card import briefly
from puzzles._protocol.options import PICTURE
from puzzles._protocol.puzzle import A, C, Puzzle, Request, Verb
from puzzles._protocol.report import Report, Status

_ASPECT = 1.3


def card_report(puzzle: Puzzle[C, A], challenge: C, request: Request, text: str) -> Report:
    """`text` is the challenge as it is printed in place of the card."""
    from puzzles._drawing.compose import under_text  # Solving starts sooner without it.

    solution = None
    if puzzle.about.card_needs_solution:
        with suppress(InputError):  # One that is still being set up can be shown, but not solved.
            solution = briefly(partial(puzzle.any_solution, challenge), request.control)
    card = puzzle.card(challenge, solution, request.control)
    heading = ", ".join(filter(None, (card.name, (card.level or "").capitalize())))
    drawings = [under_text(card.drawing(_ASPECT), heading, card.text)] if request.draw else []
    fields = {"challenge": text, "level": card.level, "task": card.text}
    legend = "\n".join(filter(None, (heading, card.text)))
    return Report(Status.SOLVED, text, "", fields, drawings, legend, sketch=card.text)


def _show(puzzle: Puzzle[C, A], challenge: C, request: Request) -> Iterator[Report]:
    yield card_report(puzzle, challenge, request, puzzle.format(challenge))


SHOW = Verb("show", "draw a challenge as a card, or print its text when piped", _show, (PICTURE,))
