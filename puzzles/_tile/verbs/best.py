"""The best that a set of pieces can do: the most cells covered, and the smallest box."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, isqrt
from typing import Literal, NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError, NodeLimitReached, TimedOut, quote
from puzzles._tile.model.answers import tilings
from puzzles._tile.model.challenge import (
    Challenge,
    as_played,
    bare_board,
    placed_cells,
    problem_of,
    require_challenge,
    require_flat,
    restocked,
    stock_of,
)
from puzzles._tile.model.limits import MAX_CELLS
from puzzles._tile.model.selections import Leave, selected, selection_of
from puzzles._tile.model.tiling import Tiling
from puzzles._tile.rules.problem import Problem, posed
from puzzles._tile.search.fullest import ever_fuller
from puzzles._tile.search.planner import find

Form = Literal["square", "rectangle"]
FORMS: tuple[Form, ...] = ("square", "rectangle")


class Fullest(NamedTuple):
    """A grid that covers `covered` cells. If it is not `proved` best, time ran out first.

    `all_used` is false where the pieces that must be used could not all be laid, and some stay out.
    """

    solution: Tiling
    covered: int
    proved: bool
    all_used: bool

    def _repr_svg_(self) -> str:
        return self.solution._repr_svg_()


class Smallest(NamedTuple):
    """The least box for some pieces: its size, the puzzle of packing it, and a solution."""

    width: int
    height: int
    challenge: Challenge
    solution: Tiling

    def _repr_svg_(self) -> str:
        return self.solution._repr_svg_()


def most(
    challenge: Challenge, *, leave: Leave = None, flip: bool = True, control: Control | None = None
) -> Fullest | None:
    """Covers as many cells as can be. When the control's time or nodes run out, it gives the best
    so far. None only if the placed pieces, the clues and the open cells cannot all be kept."""
    challenge = as_played(challenge, flip)
    selection = selection_of(challenge, leave)
    control = control or Control()
    strict = replace(challenge, gaps=True)
    loose = loosened(challenge)

    def improvements(rules: Challenge) -> Iterator[Fullest]:
        problem = selected(rules, selection)
        for solution in ever_fuller(problem, control):
            gaps = [cells for kind, cells in solution if problem.kinds[kind].is_gap]
            covered = len(challenge.board) - len(problem.opened) - len(gaps)
            tiling = next(tilings(rules, problem, [solution]))
            yield Fullest(tiling, covered, proved=False, all_used=rules == strict)

    best = None
    try:
        if loose != strict:
            # Leaving pieces out always works, so that comes first, for a time-out to fall back on.
            best = next(improvements(loose), None)
        for found in improvements(strict):
            best = found
        if best is None or not best.all_used:
            for found in improvements(loose):
                if best is None or found.covered >= best.covered:
                    best = found
        if best is not None:
            return best._replace(proved=True)
    except (TimedOut, NodeLimitReached):
        if best is None:
            raise
    return best


def loosened(challenge: Challenge) -> Challenge:
    """With gaps allowed, and no piece that must be used."""
    return restocked(challenge, (at._replace(least=0) for at in stock_of(challenge)), gaps=True)


def smallest(
    challenge: Challenge,
    form: Form = "square",
    *,
    flip: bool = True,
    control: Control | None = None,
) -> Smallest:
    """The square or rectangle of least area that holds the challenge's pieces, with gaps.

    Its board plays no part, so clues and placed pieces are refused. Of equal areas the squarest
    wins. On hexagons and triangles a box is a rhombus or a parallelogram.
    """
    require_challenge(challenge)
    if form not in FORMS:
        raise InputError(f"a form is 'square' or 'rectangle', not {quote(str(form))}")
    unit = boxed(challenge, 1, 1)
    lattice = unit.lattice
    pieces = problem_of(as_played(unit, flip))
    for width, height in _sizes(pieces, form):
        cells = lattice.normalised(lattice.box(width, height))
        problem = posed(lattice, cells, stock_of(unit), pieces.moves, gaps=True)
        if solution := find(problem, control or Control()):
            try:
                box = boxed(challenge, width, height)
            except InputError as error:
                raise InputError(f"the smallest {form} is {width}x{height}, but {error}") from None
            return Smallest(width, height, box, next(tilings(box, problem, [solution])))
    raise InputError(f"no {form} of up to {MAX_CELLS:,} cells holds these pieces")


def boxed(challenge: Challenge, width: int, height: int) -> Challenge:
    """The pieces in a box: each as often as it must be used or, if none must, as it may be."""
    require_flat(challenge, "the smallest box")
    if challenge.clues or placed_cells(challenge):
        given = "clues" if challenge.clues else "placed pieces"
        raise InputError(f"the smallest box replaces the board, so it cannot keep the {given}")
    stock = stock_of(challenge)
    are_all_optional = not any(piece.least for piece in stock)
    pieces = []
    for piece in stock:
        copies = piece.least or piece.most
        need = f"the smallest box needs a number of copies of piece {piece.name}"
        if copies is None:
            raise InputError(f"{need}, not 'any'")
        if copies and not piece.least and not are_all_optional:
            raise InputError(f"{need}, not 'x0-{copies}': write 'x{copies}', or take the piece out")
        pieces.append(piece._replace(least=copies, most=copies))
    board = challenge.lattice.normalised(challenge.lattice.box(width, height))
    box = bare_board(challenge.lattice, board)
    return replace(box, pieces=tuple(pieces), moves=challenge.moves, gaps=True)


def _sizes(pieces: Problem, form: Form) -> Iterator[tuple[int, int]]:
    """Those that have the area, and room for each piece by itself."""
    lattice = pieces.lattice
    kinds = [kind for kind in pieces.kinds if not kind.is_gap]
    if not kinds:
        raise InputError("the smallest box needs a piece to hold")
    needs = [{lattice.extent(map(lattice.box_place, way)) for way in kind.shapes} for kind in kinds]
    is_tall_too = pieces.moves == "slide" or (pieces.moves == "turn" and lattice.turns != 4)
    least = ceil(sum(kind.size * kind.least for kind in kinds) / lattice.facings)
    for area in range(least, MAX_CELLS // lattice.facings + 1):
        for short in range(isqrt(area), 0, -1):
            long = area // short
            if short * long != area or (form == "square" and short != long):
                continue
            sizes = [(long, short)]
            if is_tall_too and short != long:
                sizes.append((short, long))
            for width, height in sizes:
                if all(any(w <= width and h <= height for w, h in ways) for ways in needs):
                    yield width, height
