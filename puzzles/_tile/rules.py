"""What makes a tiling right. Nothing here searches."""

from collections.abc import Sequence
from functools import lru_cache

from puzzles._core.cells import Cell, Shape, describe, normalised, orientations
from puzzles._core.outcomes import Fault
from puzzles._core.text import plural
from puzzles._tile.model import (
    OFF_BOARD,
    OPEN,
    UNCOVERED,
    Challenge,
    Leave,
    Selection,
    Tiling,
    cells_by_label,
    label_of,
    open_cells,
    selection_of,
)


@lru_cache(maxsize=4096)
def ways_to_lie(cells: Shape, flip: bool) -> tuple[Shape, ...]:
    return tuple(orientations(cells, flip=flip))


def check(
    challenge: Challenge, answer: Tiling, *, leave: Leave = None, flip: bool = True
) -> Fault | None:
    """None if the tiling is a solution. Without `leave`, any selection will do."""
    selection = None if leave is None else selection_of(challenge, leave)
    if fault := position_fault(challenge, answer, selection, flip):
        return fault
    cells = cells_by_label(answer)
    if uncovered := cells.get(UNCOVERED):
        return Fault("uncovered", f"{describe(uncovered[0])} is not covered", tuple(uncovered))
    if selection is None and selection_shown(challenge, answer) is None:
        opened = tuple(cells.get(OPEN, ()))
        return Fault("open", "the open cells are not one from each area", opened)
    return None


def position_fault(
    challenge: Challenge, tiling: Tiling, selection: Selection | None, flip: bool
) -> Fault | None:
    """The first thing wrong with a tiling that may be unfinished."""
    if [len(row) for row in tiling.rows] != [challenge.width] * challenge.height:
        return Fault("size", f"the grid is not {challenge.width} by {challenge.height}")
    found = cells_by_label(tiling)
    if strays := sorted(challenge.invalid.symmetric_difference(found.pop(OFF_BOARD, ()))):
        verb = "is not" if strays[0] in challenge.invalid else "is"
        return Fault("off_board", f"{describe(strays[0])} {verb} on the board", tuple(strays))
    opened, uncovered = set(found.pop(OPEN, ())), set(found.pop(UNCOVERED, ()))
    if selection is not None:
        due = open_cells(challenge, selection)
        if covered := sorted(due - opened - uncovered):
            return Fault("open", f"{describe(covered[0])} must stay open", tuple(covered))
        if extra := sorted(opened - due):
            return Fault("open", f"{describe(extra[0])} must be covered", tuple(extra))
    for index, piece in enumerate(challenge.pieces):
        label = label_of(index)
        cells = found.pop(label, [])
        if piece.placed and piece.cells != set(cells):
            return Fault("moved", f"piece {label} must stay where it was placed", tuple(cells))
        if cells and (fault := _shape_fault(label, piece.cells, cells, flip)):
            return fault
    for label, cells in found.items():
        return Fault("unknown_piece", f"the map has no piece {label}", tuple(cells))
    return None


def selection_shown(challenge: Challenge, tiling: Tiling) -> Selection | None:
    """A selection that leaves open exactly the cells marked so, if there is one."""
    opened = frozenset(cells_by_label(tiling).get(OPEN, ()))
    if len(opened) > len(challenge.areas):
        return None
    choices = [
        {
            cell: number
            for number, cell in zip(area.numbers, area.cells, strict=True)
            if cell in opened or cell in challenge.invalid
        }
        for area in challenge.areas
    ]
    # Areas may overlap, so each open cell has to be matched with an area of its own.
    claimed: dict[int, Cell] = {}

    def claim(cell: Cell, tried: set[int]) -> bool:
        for index, choice in enumerate(choices):
            if cell in choice and index not in tried:
                tried.add(index)
                if index not in claimed or claim(claimed[index], tried):
                    claimed[index] = cell
                    return True
        return False

    if not all(choices) or not all(claim(cell, set()) for cell in sorted(opened)):
        return None
    return tuple(choice[claimed.get(index, min(choice))] for index, choice in enumerate(choices))


def _shape_fault(label: str, piece: Shape, cells: Sequence[Cell], flip: bool) -> Fault | None:
    if len(cells) != len(piece):
        problem = f"covers {plural(len(cells), 'cell')}, not {len(piece)}"
    elif normalised(cells) in ways_to_lie(piece, flip):
        return None
    elif normalised(cells) in ways_to_lie(piece, True):
        problem = "is flipped"
    else:
        problem = "is not the shape in the map"
    return Fault("shape", f"piece {label} at {describe(cells[0])} {problem}", tuple(cells))
