"""The first thing wrong with a grid: its labels become placements, and the rules judge those."""

from collections.abc import Mapping
from itertools import chain

from puzzles._core.cells import Cell, describe
from puzzles._core.outcomes import Fault
from puzzles._core.text import plural
from puzzles._tile.lattices.base import reading_order
from puzzles._tile.model import Challenge, problem_of, stock_of
from puzzles._tile.problem import Lying, Problem, Supply
from puzzles._tile.rules.poses import poses
from puzzles._tile.rules.solutions import Breach, Judge
from puzzles._tile.selections import Leave, Selection, open_cells, selection_leaving, selection_of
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
    if fault := position_fault(challenge, answer, selection, flip, finished=True):
        return fault
    if selection is None and selection_shown(challenge, answer) is None:
        opened = tuple(cells_by_label(answer).get(OPEN, ()))
        return Fault("open", "the open cells are not one from each area", opened)
    return None


def position_fault(
    challenge: Challenge,
    tiling: Tiling,
    selection: Selection | None,
    flip: bool,
    finished: bool = False,
) -> Fault | None:
    marked = cells_by_label(tiling)
    if fault := _board_fault(challenge, tiling, marked, selection):
        return fault
    opened = marked.get(OPEN, ()) if selection is None else open_cells(challenge, selection)
    problem = problem_of(challenge, flip).opening(list(opened))
    laid = laid_in(challenge, problem, tiling)
    if isinstance(laid, Fault):
        return laid
    placements = list(laid)
    if challenge.gaps and finished:
        gaps = problem.numbers.keys() & marked.get(UNCOVERED, ())
        placements += [(len(problem.kinds) - 1, frozenset([cell])) for cell in gaps]
    breach = Judge(problem).breach(placements, finished)
    return breach and _in_words(challenge, problem, laid, breach)


def selection_shown(challenge: Challenge, tiling: Tiling) -> Selection | None:
    """A selection that leaves open exactly the cells marked so, if there is one."""
    return selection_leaving(challenge, frozenset(cells_by_label(tiling).get(OPEN, ())))


def laid_in(challenge: Challenge, problem: Problem, tiling: Tiling) -> dict[Lying, str] | Fault:
    """The label of each piece in the grid that is not given."""
    labels, stock = Labels(challenge), stock_of(challenge)
    kind_of = {index: n for n, kind in enumerate(problem.kinds) for index in kind.members}
    found = [(labels.index_of(at), at, frozenset(cells)) for at, cells in pieces_in(tiling).items()]
    for index, piece in enumerate(stock):
        own = [cells for at, _, cells in found if at == index] if piece.placed else []
        if not set(own).issuperset(piece.placed):
            message = f"piece {piece.name} must stay where it was placed"
            return Fault("moved", message, tuple(chain(*own)))
    laid = {}
    for at, label, cells in found:
        if at is None:
            return Fault("unknown_piece", f"the puzzle has no piece {label}", tuple(cells))
        if cells not in problem.given:
            if at not in kind_of:
                return _number_fault([stock[at]], sum(each[0] == at for each in found), [*cells])
            laid[kind_of[at], cells] = label
    return laid


def _board_fault(
    challenge: Challenge,
    tiling: Tiling,
    marked: Mapping[str, list[Cell]],
    selection: Selection | None,
) -> Fault | None:
    if [len(row) for row in tiling.rows] != [challenge.width] * challenge.height:
        return Fault("size", f"the grid is not {challenge.width} by {challenge.height}")
    if strays := sorted(challenge.invalid ^ {*marked.get(OFF_BOARD, ()), *marked.get(BETWEEN, ())}):
        verb = "is not" if strays[0] in challenge.invalid else "is"
        return Fault("off_board", f"{describe(strays[0])} {verb} on the board", tuple(strays))
    if selection is not None:
        due, opened = open_cells(challenge, selection), set(marked.get(OPEN, ()))
        if covered := sorted(due.difference(opened, marked.get(UNCOVERED, ()))):
            return Fault("open", f"{describe(covered[0])} must stay open", tuple(covered))
        if extra := sorted(opened - due):
            return Fault("open", f"{describe(extra[0])} must be covered", tuple(extra))
    return None


def _in_words(
    challenge: Challenge, problem: Problem, laid: Mapping[Lying, str], breach: Breach
) -> Fault:
    cells = tuple(sorted(breach.cells, key=reading_order))
    if breach.rule == "uncovered":
        return Fault("uncovered", f"{describe(cells[0])} is not covered", cells)
    kind = problem.kinds[breach.kind]
    if breach.rule in ("missing", "too_many"):
        pieces = [stock_of(challenge)[index] for index in kind.members]
        own = [cells for at, cells in laid if at == breach.kind]
        used = len(own) + sum(len(piece.placed) for piece in pieces)
        return _number_fault(pieces, used, list(chain(*own)))
    pose, trouble = problem.lattice.normalised(cells), "is not the shape in the puzzle"
    if len(cells) != kind.size:
        is_several = kind.most != 1 and len(cells) > kind.size
        advice = ": give each copy a number of its own" if is_several else ""
        trouble = f"covers {plural(len(cells), 'cell')}, not {kind.size}{advice}"
    elif pose in poses(problem.lattice, kind.piece, "flip"):
        is_turned = pose in poses(problem.lattice, kind.piece, "turn")
        trouble = "is turned" if is_turned else "is flipped"
    label = laid[breach.kind, breach.cells]
    return Fault("shape", f"piece {label} at {describe(cells[0])} {trouble}", cells)


def _number_fault(equal: list[Supply], used: int, cells: list[Cell]) -> Fault:
    least, name = sum(piece.least for piece in equal), max(equal, key=lambda at: at.least).name
    if used < least:
        short = "is missing" if least == 1 else f"is used {used} of {least} times"
        return Fault("missing", f"piece {name} {short}")
    most = sum(piece.most or 0 for piece in equal)
    message = f"piece {name} is used {plural(used, 'time')}, and the limit is {most}"
    return Fault("too_many", message, tuple(cells))
