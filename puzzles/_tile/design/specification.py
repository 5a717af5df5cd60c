"""What a designer asks for: a board, a pool of pieces, and what makes a set work."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._tile.design.pool import Sets, fitting, onto, require_pool_size, standard_form
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.model.calendar.dates import is_calendar, real_dates
from puzzles._tile.model.challenge import (
    Challenge,
    Piece,
    as_played,
    problem_of,
    require_challenge,
    require_distinct,
    restocked,
    stock_of,
)
from puzzles._tile.model.coordinates import cell_set
from puzzles._tile.model.limits import MAX_PIECES
from puzzles._tile.model.selections import Selection, open_cells, selections
from puzzles._tile.rules.problem import Copies
from puzzles._tile.verbs.count import count


class Specification(NamedTuple):
    """`board` has only the pieces that lie on it. A set works if it solves all the `dates`: a
    calendar's real ones, or else every selection. If `unique`, each in just one way."""

    board: Challenge
    dates: list[Selection]
    sets: Sets
    flip: bool
    distinct: bool
    mirrors_differ: bool
    unique: bool
    misfits: tuple[Shape, ...] = ()  # Pieces of the pool that fit nowhere, and are in no set.

    @property
    def played(self) -> Challenge:
        """The board, with the moves that the sets may make."""
        return as_played(self.board, self.flip)

    def played_with(self, number: int) -> Challenge:
        """`played`, with one of the sets."""
        return replace(self.played, pieces=(*self.board.pieces, *map(Piece, self.sets[number])))

    def puzzle(
        self, pieces: Iterable[Shape], kind: Callable[[Shape], Piece | Copies] = Piece
    ) -> Challenge:
        return replace(self.board, pieces=(*self.board.pieces, *map(kind, pieces)))

    def solutions(self, number: int, date: Selection, control: Control) -> int:
        """The solutions that one set has on one date."""
        return count(
            self.played_with(number),
            leave=date,
            distinct=self.distinct,
            mirrors_differ=self.mirrors_differ,
            control=control,
        ).solutions


def specification_for(
    challenge: Challenge,
    pool: Iterable[Collection[Cell]],
    flip: bool = True,
    distinct: bool = False,
    mirrors_differ: bool = False,
    unique: bool = False,
) -> Specification:
    """Its sets are those whose area is that of the cells to cover."""
    require_challenge(challenge)
    require_distinct(distinct or unique, mirrors_differ)
    if challenge.clues:
        raise InputError("a design chooses its own pieces, so it cannot keep clues: take them out")
    if challenge.gaps:
        raise InputError("a design's sets fill the board, so it cannot allow gaps: take that out")
    board = _emptied(challenge)
    dates = real_dates(board) if is_calendar(board) else list(selections(board))
    opened = {len(open_cells(board, selection)) for selection in dates}
    if len(opened) > 1:
        raise InputError("the selections leave different numbers of cells open, so no set fits all")
    require_kind(pool, Iterable, "a pool of shapes, such as tile.polyforms gives")
    given = list(islice(pool, MAX_PIECES + 1))
    require_pool_size(len(given))
    shapes = onto(board.lattice, [cell_set(cells, board.lattice) for cells in given])
    # A Challenge refuses pieces that are empty or too large.
    pieces = replace(board, pieces=tuple(map(Piece, shapes))).pieces
    area = max(0, len(problem_of(board).cells) - opened.pop())
    lattice, moves = board.lattice, as_played(board, flip).moves
    forms = [standard_form(lattice, piece.cells, moves) for piece in pieces]
    kept = fitting(problem_of(as_played(board, flip)), forms)
    misfits = tuple((Counter(forms) - Counter(kept)).elements())
    rules = flip, distinct or unique, mirrors_differ, unique
    return Specification(board, dates, Sets(kept, area), *rules, misfits)


def _emptied(challenge: Challenge) -> Challenge:
    stock = (at._replace(least=len(at.placed), most=len(at.placed)) for at in stock_of(challenge))
    pieces = restocked(challenge, stock).pieces
    return replace(challenge, pieces=tuple(piece for piece in pieces if piece.placed))
