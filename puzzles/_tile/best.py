"""The best that a set of pieces can do: the most cells covered, and the smallest box."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from math import isqrt
from typing import Literal, NamedTuple

from puzzles._core.cells import extent, normalised
from puzzles._core.control import Control
from puzzles._core.errors import InputError, NodeLimitReached, TimedOut, quote
from puzzles._tile.answers import checked, laid_of
from puzzles._tile.lattices import orientations
from puzzles._tile.model import (
    MAX_CELLS,
    MAX_SIDE,
    Challenge,
    Copies,
    moves_of,
    placed_cells,
    require_challenge,
    stock_of,
)
from puzzles._tile.search.cover import cover_of
from puzzles._tile.search.fullest import ever_fuller
from puzzles._tile.selections import Leave, open_cells, selection_of
from puzzles._tile.solve import solve
from puzzles._tile.tiling import Tiling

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
    so far. None only if a placed piece lies on a cell that must stay open."""
    selection, control = selection_of(challenge, leave), control or Control()
    opened, best = open_cells(challenge, selection), None
    if not all(map(opened.isdisjoint, placed_cells(challenge))):
        return None
    # Leaving pieces out always works, so that comes first, for a time-out to fall back on.
    strict, loose = replace(challenge, gaps=True), loosened(challenge)
    try:
        for rules, is_whole in ((loose, loose == strict), (strict, True), (loose, True)):
            cover, found = cover_of(rules, flip).without(opened), False
            for solution in ever_fuller(cover, control):
                laid, found = laid_of(rules, cover, solution), True
                covered = sum(map(len, (*laid.values(), *placed_cells(challenge))))
                if not best or rules == strict or covered >= best.covered:
                    tiling = checked(rules, selection, flip, laid)
                    best = Fullest(tiling, covered, False, rules == strict)
                if not is_whole:
                    break
            if best and found and is_whole:
                return best._replace(proved=True)
    except (TimedOut, NodeLimitReached):
        if best is None:
            raise
    return best


def loosened(challenge: Challenge) -> Challenge:
    """With gaps allowed, and no piece that must be used."""
    pieces = (at._replace(least=0) if isinstance(at, Copies) else at for at in challenge.pieces)
    return replace(challenge, pieces=tuple(pieces), gaps=True)


def smallest(
    challenge: Challenge,
    form: Form = "square",
    *,
    flip: bool = True,
    control: Control | None = None,
) -> Smallest:
    """The square or rectangle of least area that holds the challenge's pieces, with gaps.

    Its board plays no part. Of equal areas the squarest wins. On hexagons and triangles a box is a
    rhombus or a parallelogram.
    """
    require_challenge(challenge)
    if form not in FORMS:
        raise InputError(f"a form is 'square' or 'rectangle', not {quote(str(form))}")
    control = control or Control()
    for width, height in _sizes(boxed(challenge, 1, 1), form, flip):
        box = boxed(challenge, width, height)
        if solution := solve(box, flip=flip, control=control):
            return Smallest(width, height, box, solution)
    raise InputError(f"no {form} of up to {MAX_CELLS:,} cells holds these pieces")


def boxed(challenge: Challenge, width: int, height: int) -> Challenge:
    """The pieces in a box. A piece with a range counts its least, or else its most."""
    pieces = []
    for given, (cells, least, most, name, _) in zip(
        challenge.pieces, stock_of(challenge), strict=True
    ):
        copies = least or most
        if copies is None:
            raise InputError(
                f"the smallest box needs a number of copies of piece {name}, not 'any'"
            )
        pieces.append(Copies(cells, copies, copies, getattr(given, "name", "")))
    lattice = challenge.lattice
    cells = lattice.normalised(lattice.box(width, height))
    frame = extent(cells)
    return Challenge(
        *frame,
        tuple(pieces),
        frozenset(product(range(frame[0]), range(frame[1]))) - cells,
        grid=challenge.grid,
        parity=challenge.parity,
        moves=challenge.moves,
        gaps=True,
    )


def _sizes(box: Challenge, form: Form, flip: bool) -> Iterator[tuple[int, int]]:
    """Those that have the area, and room for each piece by itself."""
    lattice, moves = box.lattice, moves_of(box, flip)
    stock = [piece for piece in stock_of(box) if piece.least]
    if not stock:
        raise InputError("the smallest box needs a piece to hold")
    needs = []
    for piece in stock:
        ways = (map(lattice.box_place, way) for way in orientations(lattice, piece.cells, moves))
        needs.append({extent(normalised(list(places))) for places in ways})
    is_tall_too = moves == "slide" or (moves == "turn" and box.grid != "square")
    for area in count(
        -(-sum(len(piece.cells) * piece.least for piece in stock) // lattice.facings)
    ):
        if area * lattice.facings > MAX_CELLS:
            return
        for short in range(isqrt(area), 0, -1):
            long = area // short
            if (
                short * long == area
                and (form == "rectangle" or short == long)
                and 2 * long < MAX_SIDE
            ):
                for width, height in dict.fromkeys(
                    [(long, short), (short, long)][: 1 + is_tall_too]
                ):
                    if all(any(w <= width and h <= height for w, h in ways) for ways in needs):
                        yield width, height
