"""The first thing wrong with a grid."""

from collections.abc import Collection, Mapping
from itertools import chain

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
    require_tiling,
)

_Cells = dict[str, list[Cell]]


def check(
    challenge: Challenge, answer: Tiling, *, leave: Leave = None, flip: bool = True
) -> Fault | None:
    """None if the tiling is a solution. Without `leave`, any selection will do."""
    require_tiling(challenge, answer)
    selection = None if leave is None else selection_of(challenge, leave)
    signs, copies = _sorted_out(challenge, answer)
    fault = _board_fault(challenge, answer, signs, selection)
    if fault := fault or _pieces_fault(challenge, copies, flip):
        return fault
    if not challenge.gaps and (uncovered := signs[UNCOVERED]):
        return Fault("uncovered", f"{describe(uncovered[0])} is not covered", tuple(uncovered))
    if selection is None and selection_shown(challenge, answer) is None:
        return Fault("open", "the open cells are not one from each area", tuple(signs[OPEN]))
    for index, piece in enumerate(stock_of(challenge)):
        if len(copies.get(index, ())) < piece.least:
            return number_fault(piece, len(copies.get(index, ())))
    return None


def position_fault(
    challenge: Challenge, tiling: Tiling, selection: Selection | None, flip: bool
) -> Fault | None:
    """The first thing wrong with a tiling that may be unfinished."""
    signs, copies = _sorted_out(challenge, tiling)
    fault = _board_fault(challenge, tiling, signs, selection)
    return fault or _pieces_fault(challenge, copies, flip)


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


def shape_problem(challenge: Challenge, piece: Copies, cells: Collection[Cell], flip: bool) -> str:
    """What is wrong with these cells as a copy of the piece, or nothing."""
    lattice = challenge.lattice
    pose = lattice.normalised(cells)
    if pose in poses(lattice, piece.cells, moves_of(challenge, flip)):
        return ""
    if len(cells) != len(piece.cells):
        is_several = piece.most != 1 and len(cells) > len(piece.cells)
        advice = ": give each copy a number of its own" if is_several else ""
        return f"covers {plural(len(cells), 'cell')}, not {len(piece.cells)}{advice}"
    if pose in poses(lattice, piece.cells, "turn"):
        return "is turned"
    is_flipped = pose in poses(lattice, piece.cells, "flip")
    return "is flipped" if is_flipped else "is not the shape in the puzzle"


def _sorted_out(challenge: Challenge, tiling: Tiling) -> tuple[_Cells, dict[int | None, _Cells]]:
    """The cells of each sign; and those of each label, by the index of its piece."""
    found, labels = cells_by_label(tiling), Labels(challenge)
    signs = {sign: found.pop(sign, []) for sign in (OPEN, OFF_BOARD, UNCOVERED, BETWEEN)}
    copies: dict[int | None, _Cells] = {}
    for label, cells in found.items():
        copies.setdefault(labels.index_of(label), {})[label] = cells
    return signs, copies


def _board_fault(
    challenge: Challenge, tiling: Tiling, signs: _Cells, selection: Selection | None
) -> Fault | None:
    if [len(row) for row in tiling.rows] != [challenge.width] * challenge.height:
        return Fault("size", f"the grid is not {challenge.width} by {challenge.height}")
    if strays := sorted(challenge.invalid.symmetric_difference(signs[OFF_BOARD] + signs[BETWEEN])):
        verb = "is not" if strays[0] in challenge.invalid else "is"
        return Fault("off_board", f"{describe(strays[0])} {verb} on the board", tuple(strays))
    if selection is not None:
        due = open_cells(challenge, selection)
        if covered := sorted(due.difference(signs[OPEN], signs[UNCOVERED])):
            return Fault("open", f"{describe(covered[0])} must stay open", tuple(covered))
        if extra := sorted(set(signs[OPEN]) - due):
            return Fault("open", f"{describe(extra[0])} must be covered", tuple(extra))
    return None


def _pieces_fault(
    challenge: Challenge, by_piece: Mapping[int | None, _Cells], flip: bool
) -> Fault | None:
    for index, piece in enumerate(stock_of(challenge)):
        copies = by_piece.get(index, {})
        if piece.placed and not set(map(frozenset, copies.values())).issuperset(piece.placed):
            message = f"piece {piece.name} must stay where it was placed"
            return Fault("moved", message, tuple(chain(*copies.values())))
        for label, cells in copies.items():
            problem = shape_problem(challenge, piece, cells, flip)
            if problem and frozenset(cells) not in piece.placed:
                return Fault(
                    "shape", f"piece {label} at {describe(cells[0])} {problem}", tuple(cells)
                )
        if len(copies) > piece.least and (too_many := number_fault(piece, len(copies))):
            return too_many._replace(cells=tuple(chain(*copies.values())))
    for label, cells in by_piece.get(None, {}).items():
        return Fault("unknown_piece", f"the puzzle has no piece {label}", tuple(cells))
    return None
