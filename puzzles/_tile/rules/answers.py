"""The first thing wrong with a grid."""

from collections.abc import Mapping, Sequence

from puzzles._core.cells import Cell, describe
from puzzles._core.outcomes import Fault
from puzzles._core.text import plural
from puzzles._tile.model import Challenge, Copies, moves_of, stock_of
from puzzles._tile.rules.poses import poses
from puzzles._tile.selections import Leave, Selection, open_cells, selection_of
from puzzles._tile.tiling import (
    BETWEEN,
    OFF_BOARD,
    OPEN,
    UNCOVERED,
    Labels,
    Tiling,
    cells_by_label,
    pieces_in,
    require_tiling,
)


def check(
    challenge: Challenge, answer: Tiling, *, leave: Leave = None, flip: bool = True
) -> Fault | None:
    """None if the tiling is a solution. Without `leave`, any selection will do."""
    require_tiling(challenge, answer)
    selection = None if leave is None else selection_of(challenge, leave)
    if fault := position_fault(challenge, answer, selection, flip):
        return fault
    cells = cells_by_label(answer)
    if not challenge.gaps and (uncovered := cells.get(UNCOVERED)):
        return Fault("uncovered", f"{describe(uncovered[0])} is not covered", tuple(uncovered))
    if selection is None and selection_shown(challenge, answer) is None:
        opened = tuple(cells.get(OPEN, ()))
        return Fault("open", "the open cells are not one from each area", opened)
    copies = _copies_by_piece(challenge, answer)
    for index, piece in enumerate(stock_of(challenge)):
        if fault := number_fault(piece, len(copies.get(index, ()))):
            return fault
    return None


def position_fault(
    challenge: Challenge, tiling: Tiling, selection: Selection | None, flip: bool
) -> Fault | None:
    """The first thing wrong with a tiling that may be unfinished."""
    if [len(row) for row in tiling.rows] != [challenge.width] * challenge.height:
        return Fault("size", f"the grid is not {challenge.width} by {challenge.height}")
    found = cells_by_label(tiling)
    off_board = found.get(OFF_BOARD, []) + found.get(BETWEEN, [])
    if strays := sorted(challenge.invalid.symmetric_difference(off_board)):
        verb = "is not" if strays[0] in challenge.invalid else "is"
        return Fault("off_board", f"{describe(strays[0])} {verb} on the board", tuple(strays))
    opened, uncovered = set(found.get(OPEN, ())), set(found.get(UNCOVERED, ()))
    if selection is not None:
        due = open_cells(challenge, selection)
        if covered := sorted(due - opened - uncovered):
            return Fault("open", f"{describe(covered[0])} must stay open", tuple(covered))
        if extra := sorted(opened - due):
            return Fault("open", f"{describe(extra[0])} must be covered", tuple(extra))
    copies = _copies_by_piece(challenge, tiling)
    for index, piece in enumerate(stock_of(challenge)):
        if fault := _copies_fault(challenge, piece, copies.get(index, {}), flip):
            return fault
    for label, cells in copies.get(None, {}).items():
        return Fault("unknown_piece", f"the puzzle has no piece {label}", tuple(cells))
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


def number_fault(piece: Copies, used: int) -> Fault | None:
    if used < piece.least:
        short = "is missing" if piece.least == 1 else f"is used {used} of {piece.least} times"
        return Fault("missing", f"piece {piece.name} {short}")
    if piece.most is not None and used > piece.most:
        message = (
            f"piece {piece.name} is used {plural(used, 'time')}, and the limit is {piece.most}"
        )
        return Fault("too_many", message)
    return None


def shape_fault(
    challenge: Challenge, piece: Copies, label: str, cells: Sequence[Cell], flip: bool
) -> Fault | None:
    lattice = challenge.lattice
    pose = lattice.normalised(cells)
    if len(cells) != len(piece.cells):
        problem = f"covers {plural(len(cells), 'cell')}, not {len(piece.cells)}"
        if piece.most != 1 and len(cells) > len(piece.cells):
            problem += ": give each copy a number of its own"
    elif pose in poses(lattice, piece.cells, moves_of(challenge, flip)):
        return None
    elif pose in poses(lattice, piece.cells, "turn"):
        problem = "is turned"
    elif pose in poses(lattice, piece.cells, "flip"):
        problem = "is flipped"
    else:
        problem = "is not the shape in the puzzle"
    return Fault("shape", f"piece {label} at {describe(cells[0])} {problem}", tuple(cells))


def _copies_by_piece(
    challenge: Challenge, tiling: Tiling
) -> dict[int | None, dict[str, list[Cell]]]:
    labels = Labels(challenge)
    found: dict[int | None, dict[str, list[Cell]]] = {}
    for label, cells in pieces_in(tiling).items():
        found.setdefault(labels.index_of(label), {})[label] = cells
    return found


def _copies_fault(
    challenge: Challenge, piece: Copies, copies: Mapping[str, Sequence[Cell]], flip: bool
) -> Fault | None:
    lying = set(map(frozenset, copies.values()))
    everywhere = tuple(cell for cells in copies.values() for cell in cells)
    if not lying.issuperset(piece.placed):
        return Fault("moved", f"piece {piece.name} must stay where it was placed", everywhere)
    for label, cells in copies.items():
        is_given = frozenset(cells) in piece.placed
        if not is_given and (fault := shape_fault(challenge, piece, label, cells, flip)):
            return fault
    too_many = number_fault(piece._replace(least=0), len(copies))
    return too_many and too_many._replace(cells=everywhere)
