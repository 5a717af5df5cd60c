"""Which pieces of one solution of a solid can be laid before which."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._tile.lattices.base import Shape
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.building.builder import Builder, Needs

if TYPE_CHECKING:
    from random import Random


class BuildingOrder:
    """`pieces` fill the problem, and go in after its given ones. `left` is always those of them
    that are not there yet."""

    def __init__(self, problem: Problem, pieces: Sequence[Shape], control: Control) -> None:
        self._builder = Builder(problem.lattice, problem.cells_and_given, control)
        self._lowering = self._builder.lowering
        self._given, self._pieces = problem.given, pieces
        self._can_lower_all = self._can_lower(pieces)

    def can_come_next(self, left: Collection[Shape]) -> list[Shape]:
        """Those that can go straight down now, or else those of the next step."""
        if self._can_lower_all or self._can_lower(left):
            return self._lowering.lowest(left)
        steps = self._steps(left)
        return steps[0] if steps else list(left)

    def from_the_top(self, random: "Random") -> list[list[Shape]]:
        """The groups in which the pieces can come off. There are none if they lock."""
        if not self._can_lower_all:
            return self._steps(self._pieces)[::-1]
        left, order = list(self._pieces), []
        while left:
            piece = random.choice(self._lowering.lowest(left))
            left.remove(piece)
            order.append([piece])
        return order[::-1]

    def can_leave(self, left: Collection[Shape]) -> bool:
        """Whether the others stand by themselves, and these can be added without moving them."""
        there, to_lay = self._parted(left)
        if self._lowering.hanging(there[len(self._given) :], self._given):
            return False
        if self._can_lower_all:
            return self._lowering.can_lower(to_lay, there)
        needs, _ = self._builder.difficulty([*there, *to_lay], range(len(there)))
        return needs <= Needs.SEVERAL_MOVES

    def _can_lower(self, left: Collection[Shape]) -> bool:
        there, to_lay = self._parted(left)
        return self._lowering.can_lower(to_lay, there)

    def _steps(self, left: Collection[Shape]) -> list[list[Shape]]:
        """The pieces that each step adds."""
        there, to_lay = self._parted(left)
        pieces, seen = [*there, *to_lay], set(range(len(there)))
        groups = []
        for step in self._builder.building(pieces, range(len(there))).steps:
            if added := [index for index in step.pieces if index not in seen]:
                groups.append([pieces[index] for index in added])
                seen.update(added)
        return groups

    def _parted(self, left: Collection[Shape]) -> tuple[list[Shape], list[Shape]]:
        there = [*self._given, *(piece for piece in self._pieces if piece not in left)]
        return there, [piece for piece in self._pieces if piece in left]
