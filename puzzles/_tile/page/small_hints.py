"""The two hints that come before a whole move: which piece, and then one of its cells."""

from collections.abc import Sequence
from hashlib import sha256

from puzzles._protocol.game import Game
from puzzles._protocol.view import Notice
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.tiling import Tiling

HINTED = "hinted"  # The setting that says how much has been told, and of which move.


def smaller_hint(
    game: Game[Challenge, Tiling], shown: Challenge, piece: str, cells: Sequence[Cell]
) -> tuple[Notice, dict[str, str]] | None:
    """The next one with its settings, or None if only the move is left to tell."""
    move = sha256(f"{game.scene()} {piece} {list(cells)}".encode()).hexdigest()[:8]
    told, clues = game.position.settings.get(HINTED), dict(shown.clues)
    if told not in (f"piece {move}", f"cell {move}"):
        return Notice(f"try piece {piece} next. Hint again says more"), {HINTED: f"piece {move}"}
    # The piece covers the first free cell, as players soon learn, so its last one tells more.
    untold = [cell for cell in cells[1:] if cell not in clues]
    if told == f"cell {move}" or not untold:
        return None
    where = printed_labels(shown).get(untold[-1]) or "the marked cell"
    notice = Notice(f"piece {piece} covers {where}. Hint again lays it", cells=untold[-1:])
    return notice, {HINTED: f"cell {move}"}
