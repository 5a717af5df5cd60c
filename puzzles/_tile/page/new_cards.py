"""Generate on the page: a new challenge on the board that is showing, with its pieces."""

from dataclasses import replace

from puzzles._core.control import Control
from puzzles._core.errors import InputError, TimedOut
from puzzles._core.outcomes import Level
from puzzles._protocol.position import Refusal
from puzzles._tile.formats.files import format_picture, parse
from puzzles._tile.model.calendar.dates import spell
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.selections import open_cells
from puzzles._tile.page.copied_cards import name_of_toy, without_given_pieces
from puzzles._tile.page.selector import Selector
from puzzles._tile.verbs.generate import generate

PATIENCE = 15  # Seconds. On a large board, the search for a hard challenge may never end.


def generated_like(
    selector: Selector, level: Level, seed: int, flip: bool, clues: bool, control: Control
) -> tuple[str, Challenge]:
    """The name and the challenge. A calendar stays one, and is made for the date that it shows."""
    day = selector.day
    whole = base = replace(without_given_pieces(selector.shown), clues=())
    if day:
        invalid = whole.invalid | open_cells(whole, selector.selection)
        base = replace(whole, areas=(), labels=(), invalid=invalid)
    patience = Control(PATIENCE, parent=control)
    try:
        made = generate(seed, level=level, base=base, flip=flip, clues=clues, control=patience)
    except TimedOut:
        control.poll()  # The whole request's time-out is not this board's doing.
        other = "a smaller board" if level is Level.BEGINNER else "a lower level"
        raise Refusal(f"found no {level} challenge in {PATIENCE} s: try {other}") from None
    except InputError as error:
        where = "for this date" if day else "on this board"
        raise Refusal(f"nothing can be generated {where}: {error.message}") from None
    if not day:
        toy = name_of_toy(selector.shown)
        return f"{level}-{toy}-seed-{seed}" if toy else f"{level}-seed-{seed}", made
    # Only a picture file has a name, and the name is what keeps the date.
    card = replace(whole, pieces=made.pieces, clues=made.clues, name=spell(day))
    calendar = parse(format_picture(card))
    return f"{level}-{day}-seed-{seed}", calendar
