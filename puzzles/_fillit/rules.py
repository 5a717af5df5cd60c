"""What makes a packing legal. Nothing here searches."""

from puzzles._core.cells import describe, normalised
from puzzles._core.outcomes import Fault
from puzzles._core.text import plural
from puzzles._fillit.model import LETTERS, Challenge, Packing, cells_by_letter

ILLEGAL = "illegal"


def legality_fault(challenge: Challenge, packing: Packing, *, whole: bool = True) -> Fault | None:
    """The first reason why the grid is no packing of these pieces, or of some if not `whole`."""
    for number, row in enumerate(packing.rows, 1):
        if len(row) != packing.side:
            sizes = f"{plural(packing.side, 'row')}, but {plural(len(row), 'cell')} in row {number}"
            return Fault(ILLEGAL, f"the grid is not a square: it has {sizes}")
    found = cells_by_letter(packing)
    for letter, piece in zip(LETTERS, challenge.pieces, strict=False):
        cells = tuple(found.pop(letter, ()))
        if not cells:
            if whole:
                return Fault(ILLEGAL, f"piece {letter} is missing")
        elif len(cells) != len(piece):
            return Fault(
                ILLEGAL, f"piece {letter} covers {plural(len(cells), 'cell')}, not 4", cells
            )
        elif normalised(cells) != piece:
            where = describe(cells[0])
            return Fault(ILLEGAL, f"piece {letter} at {where} is not the shape in the file", cells)
    for letter, strays in found.items():
        where = describe(strays[0])
        return Fault(ILLEGAL, f"the file has no piece {letter}, found at {where}", tuple(strays))
    return None
