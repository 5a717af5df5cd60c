"""Dates that no set can solve, because of what their open cells do to the board."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._tile.design.sharing import neighbours_of, placements_of
from puzzles._tile.design.specification import Specification
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.shapes import is_connected
from puzzles._tile.model.challenge import problem_of
from puzzles._tile.model.selections import Selection, chosen_cells

_MOST_PLACEMENTS = 200_000  # More would take seconds to list.


class Flaw(NamedTuple):
    """With the `opened` cells open, the `stranded` ones cannot be covered: they are cut off from
    the rest, or no piece reaches them. With none stranded, a placed piece is on an open cell."""

    opened: tuple[Cell, ...]
    stranded: tuple[Cell, ...]
    is_cut_off: bool = False


def dead_dates(spec: Specification, control: Control) -> dict[Flaw, list[Selection]]:
    """Each flaw with its dates. The search may still find that others never have a solution."""
    board = _Board(spec, control)
    found: dict[Flaw, list[Selection]] = {}
    for date in spec.dates:
        control.poll()
        if flaw := board.flaw(chosen_cells(spec.board, date)):
            found.setdefault(flaw, []).append(date)
    return found


class _Board:
    """A set of cells is a mask, with a bit for each cell's number."""

    def __init__(self, spec: Specification, control: Control) -> None:
        self._problem = problem = problem_of(spec.played)
        self._touching, stock = neighbours_of(problem), spec.sets.stock
        self._areas = 1  # A bit for each number of cells that some of the pieces add up to.
        for piece, copies in stock:
            for _ in range(copies):
                self._areas |= self._areas << len(piece)
        if not all(is_connected(problem.lattice, piece) for piece, _ in stock):
            self._areas = -1  # A piece may lie in several parts of the board.
        self._covering: list[list[int]] = []
        if 2 * problem.lattice.turns * len(stock) * len(problem.cells) <= _MOST_PLACEMENTS:
            self._covering = [[] for _ in problem.cells]
            for masks in placements_of(problem, spec.sets, control):
                for mask in masks:
                    for number in _numbers(mask):
                        self._covering[number].append(mask)

    def flaw(self, chosen: list[Cell]) -> Flaw | None:
        problem = self._problem
        if covered := [cell for cell in chosen if any(cell in piece for piece in problem.given)]:
            return Flaw((covered[0],), ())
        opened = sum({1 << problem.numbers[cell] for cell in chosen if cell in problem.numbers})
        for part, around in sorted(self._parts(opened), key=lambda pair: pair[0].bit_count()):
            if not self._areas >> part.bit_count() & 1:
                return Flaw(self._cells(opened & around), self._cells(part), is_cut_off=True)
        for number, masks in enumerate(self._covering):
            if not opened >> number & 1 and all(map(opened.__and__, masks)):
                for other in _numbers(opened):  # Only the cells that are to blame are kept.
                    if all(mask & opened & ~(1 << other) for mask in masks):
                        opened ^= 1 << other
                return Flaw(self._cells(opened), self._cells(1 << number))
        return None

    def _parts(self, opened: int) -> Iterator[tuple[int, int]]:
        """Each group of cells that hang together, and all that it touches."""
        rest = (1 << len(self._touching)) - 1 & ~opened
        while rest:
            part = around = 0
            waiting = rest & -rest
            while waiting:
                lowest = waiting & -waiting
                part |= lowest
                around |= self._touching[lowest.bit_length() - 1]
                waiting = around & rest & ~part
            rest ^= part
            yield part, around

    def _cells(self, mask: int) -> tuple[Cell, ...]:
        return tuple(self._problem.cells[number] for number in _numbers(mask))


def _numbers(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1
