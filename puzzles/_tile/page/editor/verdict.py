"""What the editor says of a puzzle as it is made: whether it adds up, and what has no solution."""

from collections.abc import Sequence
from itertools import groupby

from puzzles._core.control import Control
from puzzles._core.errors import TimedOut
from puzzles._core.text import plural
from puzzles._protocol.position import Refusal
from puzzles._protocol.verbs import with_reason
from puzzles._protocol.view import Picture, Survey
from puzzles._tile.commands.explanations import plain_obstacle
from puzzles._tile.model.calendar.dates import cell_label, real_dates
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.selections import Selection, selections
from puzzles._tile.page.editor.draft import Draft
from puzzles._tile.page.editor.typed_labels import areas_of
from puzzles._tile.page.selector import has_dates
from puzzles._tile.verbs.count import count
from puzzles._tile.verbs.reasons import simple_reason
from puzzles._tile.verbs.solve import solve, unsolvable

_COUNTING_SECONDS = 1.0
_MOST_NAMED = 24


def tally(draft: Draft) -> str:
    """The two areas that have to be equal. It takes no search, so it is there at once."""
    try:
        left_open = len(areas_of(dict(draft.labels), draft.areas, draft.language))
    except Refusal:
        left_open = 0
    to_cover = f"{plural(len(draft.cells) - left_open, 'cell')} to cover"
    if not draft.pieces:
        return to_cover
    least = sum(len(piece.cells) * piece.least for piece in draft.pieces)
    most = sum(len(piece.cells) * (piece.most or 0) for piece in draft.pieces)
    amount = f"{least:,}" if least == most else f"{least:,} to {most:,}"
    if any(piece.most is None for piece in draft.pieces):
        amount = f"{least:,} or more"
    pieces = plural(sum(piece.most or 1 for piece in draft.pieces), "piece")
    if any(piece.least != piece.most for piece in draft.pieces):
        pieces = plural(len(draft.pieces), "shape")
    return f"{to_cover}, {amount} in {pieces}"


def verdict(challenge: Challenge, control: Control) -> Survey:
    """If there is a proof that nothing fits, the survey's board is that proof."""
    if reason := simple_reason(challenge, None):
        return Survey(f"No solution: {reason}", "bad")
    if challenge.areas:
        return _on_selections(challenge, control)
    if not solve(challenge, control=control):
        obstacle = plain_obstacle(challenge, (), control)
        proof = Picture(obstacle.draw()) if obstacle and obstacle.draw else None
        return Survey(
            with_reason("The sizes match, but there is no solution", obstacle),
            "bad",
            proof,
        )
    try:
        total = count(challenge, control=Control(_COUNTING_SECONDS, parent=control))
    except TimedOut:
        return Survey("The sizes match, and there is a solution", "good")
    return Survey(f"The sizes match: {plural(total.solutions, 'solution')}", "good")


def _on_selections(challenge: Challenge, control: Control) -> Survey:
    is_dated = has_dates(challenge)
    wanted = real_dates(challenge) if is_dated else list(selections(challenge))
    failed = list(unsolvable(challenge, wanted, control))
    every = f"{len(wanted):,} " + ("dates" if is_dated else "choices of open cells")
    if not failed:
        return Survey(f"The sizes match, and all {every} have a solution", "good")
    if len(failed) == len(wanted):
        return Survey(f"The sizes match, but none of the {every} has a solution", "bad")
    more = f"; and {len(failed) - _MOST_NAMED:,} more" if len(failed) > _MOST_NAMED else ""
    named = _named(challenge, failed[:_MOST_NAMED]) + more
    return Survey(f"No solution for {len(failed):,} of {every}: {named}", "bad")


def _named(challenge: Challenge, failed: Sequence[Selection]) -> str:
    """By the board's labels, with the first area's said once: `Jan 5, 9; Oct 6`."""
    labels = [
        [
            cell_label(challenge, area, number - area.first)
            for area, number in zip(challenge.areas, each, strict=True)
        ]
        for each in failed
    ]
    return "; ".join(
        f"{first} {', '.join(' '.join(rest) for _, *rest in group)}".rstrip()
        for first, group in groupby(labels, key=lambda each: each[0])
    )
