"""The first thing wrong with a position, in the words of its player."""

from collections.abc import Mapping
from itertools import chain

from puzzles._core.outcomes import Fault
from puzzles._core.text import plural
from puzzles._tile.lattices.base import Cell, reading_order
from puzzles._tile.model.challenge import Challenge, problem_of, stock_of
from puzzles._tile.model.piece_labels import Labels, LaidPiece, in_words
from puzzles._tile.model.selections import Selection, open_cells, selection_leaving
from puzzles._tile.model.tiling import (
    BETWEEN,
    OFF_BOARD,
    OPEN,
    UNCOVERED,
    Tiling,
    cells_by_label,
    opened_in,
    pieces_of,
    read_for,
)
from puzzles._tile.rules.poses import poses
from puzzles._tile.rules.problem import Copies, KindPlacement, Problem
from puzzles._tile.rules.solutions import Breach, Judge


def position_fault(
    challenge: Challenge,
    tiling: Tiling,
    selection: Selection | None,
    finished: bool = False,
) -> Fault | None:
    tiling = read_for(challenge, tiling)
    marked = cells_by_label(tiling)
    if fault := _board_fault(challenge, tiling, marked, selection):
        return fault
    opened = marked.get(OPEN, ()) if selection is None else open_cells(challenge, selection)
    problem = problem_of(challenge).opening(list(opened))
    laid = laid_in(challenge, problem, tiling)
    if isinstance(laid, Fault):
        return laid
    placements = list(laid)
    if challenge.gaps and finished:
        gaps = problem.numbers.keys() - problem.clues & set(marked.get(UNCOVERED, ()))
        placements += [(len(problem.kinds) - 1, frozenset([cell])) for cell in gaps]
    breach = Judge(problem).breach(placements, finished)
    return breach and _in_words(challenge, problem, laid, breach)


def selection_shown(challenge: Challenge, tiling: Tiling) -> Selection | None:
    """A selection that leaves open exactly the cells marked so, if there is one."""
    return selection_leaving(challenge, frozenset(opened_in(read_for(challenge, tiling))))


def laid_in(
    challenge: Challenge, problem: Problem, tiling: Tiling
) -> dict[KindPlacement, LaidPiece] | Fault:
    """The pieces that are not given, in the order in which they were laid."""
    labels, stock = Labels(challenge), stock_of(challenge)
    kind_of = {index: n for n, kind in enumerate(problem.kinds) for index in kind.members}
    on_board = pieces_of(tiling)
    laid = {}
    shown = {laid_piece.cells for laid_piece in on_board}
    for index, piece in enumerate(stock):
        if not shown.issuperset(piece.placed):
            cells = chain(
                *(laid_piece.cells for laid_piece in on_board if laid_piece.piece == index)
            )
            return Fault("moved", f"{in_words(piece)} must stay where it was placed", tuple(cells))
    for laid_piece in on_board:
        if laid_piece.piece is None:
            return _no_piece(challenge, labels, laid_piece)
        if laid_piece.cells not in problem.given:
            if laid_piece.piece not in kind_of:
                used = sum(other.piece == laid_piece.piece for other in on_board)
                return _number_fault([stock[laid_piece.piece]], used, [*laid_piece.cells])
            laid[kind_of[laid_piece.piece], laid_piece.cells] = laid_piece
    return laid


def face_up(challenge: Challenge) -> str:
    """A remark for a puzzle whose pieces may not flip, though its file lets them."""
    if not challenge.is_face_up:
        return ""
    return "; without flipping, it matters which face of each piece is up: yours may be the other"


def named(challenge: Challenge, laid_piece: LaidPiece, with_place: bool = False) -> str:
    """As `in_words` has it; or, under a label that is not ours, `piece red (our L)`."""
    label, index = laid_piece.label, laid_piece.piece
    labels = Labels(challenge)
    if index is None:
        words = f"piece {label}"
    elif labels.index_of(label) == index:
        words = in_words(stock_of(challenge)[index], label)
    elif labels.meant_by(label) == index:
        words = in_words(stock_of(challenge)[index])
    else:
        words = f"piece {label} (our {stock_of(challenge)[index].name})"
    if not with_place:
        return words
    first = min(laid_piece.cells, key=reading_order)
    return f"{words} at {challenge.lattice.describe(first)}"


def _no_piece(challenge: Challenge, labels: Labels, laid_piece: LaidPiece) -> Fault:
    size, own, stock = len(laid_piece.cells), labels.meant_by(laid_piece.label), stock_of(challenge)
    trouble = f"covers {plural(size, 'cell')}, and is none of the pieces"
    nearest, shared = labels.nearest(laid_piece) or (None, 0)
    could_be_two = size >= 2 * min((len(piece.cells) for piece in stock), default=size)
    is_nearly_one = nearest is not None and size - shared <= 1
    if could_be_two and not is_nearly_one:
        trouble += ": pieces that touch need different labels, and an empty cell is ."
    elif nearest is not None:
        piece = stock[nearest]
        extra, missing = size - shared, len(piece.cells) - shared
        moved = min(extra, missing)
        changes = {"moved": moved, "too many": extra - moved, "missing": missing - moved}
        how = " and ".join(f"{plural(n, 'cell')} {word}" for word, n in changes.items() if n)
        trouble = f"is none of the pieces: it is nearest to {piece.name}, with {how}"
    cells = tuple(sorted(laid_piece.cells, key=reading_order))
    kind = "unknown_piece" if own is None else "shape"
    return Fault(kind, f"{named(challenge, laid_piece, with_place=True)} {trouble}", cells)


def _board_fault(
    challenge: Challenge,
    tiling: Tiling,
    marked: Mapping[str, list[Cell]],
    selection: Selection | None,
) -> Fault | None:
    width, height, depth = challenge.width, challenge.height, challenge.depth
    if [list(map(len, rows)) for rows in tiling.layers] != [[width] * height] * depth:
        size = f"{width} by {height}"
        if challenge.lattice.dimensions == 3:
            size += f" by {depth}"
        return Fault("size", f"the grid is not {size}")
    if strays := sorted(challenge.invalid ^ {*marked.get(OFF_BOARD, ()), *marked.get(BETWEEN, ())}):
        verb = "is not" if strays[0] in challenge.invalid else "is"
        return Fault(
            "off_board",
            f"{challenge.lattice.describe(strays[0])} {verb} on the board",
            tuple(strays),
        )
    if selection is not None:
        due, opened = open_cells(challenge, selection), set(marked.get(OPEN, ()))
        if covered := sorted(due.difference(opened, marked.get(UNCOVERED, ()))):
            return Fault(
                "open", f"{challenge.lattice.describe(covered[0])} must stay open", tuple(covered)
            )
        if extra := sorted(opened - due):
            return Fault(
                "open", f"{challenge.lattice.describe(extra[0])} must be covered", tuple(extra)
            )
    return None


def _in_words(
    challenge: Challenge, problem: Problem, laid: Mapping[KindPlacement, LaidPiece], breach: Breach
) -> Fault:
    cells = tuple(sorted(breach.cells, key=reading_order))
    if breach.rule == "uncovered":
        return Fault("uncovered", f"{challenge.lattice.describe(cells[0])} is not covered", cells)
    kind = problem.kinds[breach.kind]
    if breach.rule in ("missing", "too_many"):
        pieces = [stock_of(challenge)[index] for index in kind.members]
        own = [cells for at, cells in laid if at == breach.kind]
        used = len(own) + sum(len(piece.placed) for piece in pieces)
        return _number_fault(pieces, used, list(chain(*own)))
    piece = named(challenge, laid[breach.kind, breach.cells], with_place=True)
    if breach.rule == "clue":
        cell = min((problem.clues & breach.cells) - kind.clues or kind.clues - breach.cells)
        clue = (
            f"{challenge.lattice.describe(cell)}, where the clue is {dict(challenge.clues)[cell]}"
        )
        verb = "covers" if cell in breach.cells else "does not cover"
        return Fault("clue", f"{piece} {verb} {clue}", tuple(dict.fromkeys([cell, *cells])))
    is_turned = problem.lattice.normalised(cells) in poses(problem.lattice, kind.piece, "turn")
    mirrored = "flipped" if problem.lattice.dimensions == 2 else "the mirror image of its shape"
    mirrored += face_up(challenge)
    return Fault("shape", f"{piece} is {'turned' if is_turned else mirrored}", cells)


def _number_fault(equal: list[Copies], used: int, cells: list[Cell]) -> Fault:
    least = sum(piece.least for piece in equal)
    which = in_words(max(equal, key=lambda piece: piece.least))
    if used < least:
        short = "is missing" if least == 1 else f"is used {used} of {least} times"
        return Fault("missing", f"{which} {short}")
    most = sum(piece.most or 0 for piece in equal)
    message = f"{which} is used {plural(used, 'time')}, and the limit is {most}"
    return Fault("too_many", message, tuple(cells))
