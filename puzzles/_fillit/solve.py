"""The first packing, and the checks and hints that compare a grid with it."""

from puzzles._core.arguments import require_type
from puzzles._core.cells import describe, shifted
from puzzles._core.control import Control
from puzzles._core.outcomes import Fault, Hint, HintKind, require_sound
from puzzles._fillit.model import LETTERS, Challenge, Packing, cells_by_letter, packing_of
from puzzles._fillit.rules import legality_fault
from puzzles._native.pack import first_packing


def solve(challenge: Challenge, *, control: Control | None = None) -> Packing:
    """The packing of the smallest square that plain backtracking meets first."""
    require_type(challenge, Challenge)
    side, corners = first_packing(challenge.pieces, control)
    placed = (shifted(piece, *at) for piece, at in zip(challenge.pieces, corners, strict=True))
    packing = packing_of(side, zip(LETTERS, placed, strict=False))
    require_sound(legality_fault(challenge, packing))
    return packing


def check(challenge: Challenge, answer: Packing, *, control: Control | None = None) -> Fault | None:
    """None if the answer is right, or else a fault of kind illegal, too_big or not_first."""
    require_type(challenge, Challenge)
    require_type(answer, Packing, "parse_answer")
    return legality_fault(challenge, answer) or difference(
        answer, solve(challenge, control=control)
    )


def hint(
    challenge: Challenge, so_far: Packing | None = None, *, control: Control | None = None
) -> Hint[Packing]:
    """Adds the earliest missing piece. Only one packing is right, so any other is a dead end."""
    require_type(challenge, Challenge)
    if so_far:
        require_type(so_far, Packing, "parse_answer")
    if so_far and (fault := legality_fault(challenge, so_far, whole=False)):
        return Hint(HintKind.ILLEGAL, fault.message, so_far, fault.cells)
    first = solve(challenge, control=control)
    so_far = so_far or packing_of(first.side, ())
    if fault := difference(so_far, first):
        return Hint(HintKind.DEAD_END, fault.message, so_far, fault.cells)
    placed = cells_by_letter(so_far)
    for letter, cells in sorted(cells_by_letter(first).items()):
        if letter not in placed:
            message = f"put piece {letter} with its first cell at {describe(cells[0])}"
            position = packing_of(first.side, [*placed.items(), (letter, cells)])
            return Hint(HintKind.STEP, message, position, tuple(cells))
    return Hint(HintKind.FINISHED, "every piece is in its place", so_far)


def difference(legal: Packing, first: Packing) -> Fault | None:
    """How a legal grid, whole or begun, departs from the first packing."""
    if legal.side != first.side:
        size = "big" if legal.side > first.side else "small"
        sides = f"its side is {legal.side}, and the smallest that holds the pieces is {first.side}"
        return Fault(f"too_{size}", f"the square is too {size}: {sides}")
    due = cells_by_letter(first)
    for letter, cells in sorted(cells_by_letter(legal).items()):
        if cells != due[letter]:
            message = (
                f"legal, but not the first packing: piece {letter} starts at {describe(cells[0])}, "
                f"and belongs at {describe(due[letter][0])}"
            )
            return Fault("not_first", message, tuple(cells))
    return None
