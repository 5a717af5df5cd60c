"""The two hints that come before a whole move: which piece, and then one of its cells."""

from collections.abc import Sequence
from hashlib import sha256

from puzzles._protocol.view import Notice
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.challenge import stock_of
from puzzles._tile.model.piece_labels import Labels, in_words
from puzzles._tile.page.saved_tiling import SavedTiling
from puzzles._tile.page.settings import Hinted


def smaller_hint(
    game: SavedTiling, piece: str, cells: Sequence[Cell]
) -> tuple[Notice, Hinted] | None:
    """The next one, and how much has then been told. None if only the move is left to tell."""
    move = sha256(f"{game.scene()} {piece} {list(cells)}".encode()).hexdigest()[:8]
    shown, hinted = game.selector.shown, game.settings.passing.hinted
    which = in_words(stock_of(shown)[Labels(shown).index_of(piece) or 0], piece)
    if hinted is None or hinted.move != move:
        return Notice(f"try {which} next. Hint again says more"), Hinted("piece", move)
    # The piece covers the first free cell, as players soon learn, so its last one tells more.
    clues = dict(shown.clues)
    untold = [cell for cell in cells[1:] if cell not in clues]
    if hinted.told == "cell" or not untold:
        return None
    where = printed_labels(shown).get(untold[-1]) or "the marked cell"
    notice = Notice(f"{which} covers {where}. Hint again lays it", cells=untold[-1:])
    return notice, Hinted("cell", move)
