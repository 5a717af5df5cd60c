"""What a person can work out about a tiling without a search, the easiest first.

A *way* is one place where one kind of piece can lie. A *need* is a cell that must be covered, or a
piece that must be used. A need forces a way if all its other ways, the *rivals*, lead to trouble.
A set of cells or of ways is an integer with a bit for each.
"""

from collections.abc import Callable, Collection, Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.lattices.shapes import Addresses, form_of, is_connected
from puzzles._tile.rules.problem import Kind, KindPlacement, Problem, Solution

MOST_CELLS, MOST_WAYS = 400, 5000  # Of a problem. Past these, nothing is deduced.
MOST_RIVALS = 10  # More would make no short reason.
MOST_FORCED_MOVES = 3
MOST_CELLS_LOOKED_AT = 20_000  # The effort of one deduction: the free cells of all its trials.


class Reasoning(IntEnum):
    """What it takes to see that a way is forced."""

    NO_RIVALS = 0
    RIVALS_FAIL_AT_ONCE = 1
    LOOKING_AHEAD = 2
    TRIAL_AND_ERROR = 3


class Need(NamedTuple):
    """Either a `cell` or a `kind`."""

    cell: Cell | None = None
    kind: int | None = None


class Trouble(NamedTuple):
    """What shows that a position is lost, once the `forced` pieces are laid.

    No choice of pieces has the size of a pocket, no piece covers an uncoverable cell, and there is
    no room for a `kind` that must be used.
    """

    what: Literal["pocket", "uncoverable", "no_room"]
    cells: tuple[Cell, ...] = ()
    kind: int | None = None
    forced: tuple[KindPlacement, ...] = ()


class Deduction(NamedTuple):
    """Every way to meet the need fails, but for the `placement`. At a dead end there is none."""

    need: Need
    placement: KindPlacement | None
    rivals: dict[KindPlacement, Trouble]

    @property
    def forced_moves(self) -> int:
        """How far one must look ahead."""
        return max((len(trouble.forced) for trouble in self.rivals.values()), default=0)

    @property
    def reasoning(self) -> Reasoning:
        if not self.rivals:
            return Reasoning.NO_RIVALS
        return Reasoning.LOOKING_AHEAD if self.forced_moves else Reasoning.RIVALS_FAIL_AT_ONCE


def forced_step(problem: Problem, among: Collection[KindPlacement] = ()) -> Deduction | None:
    """For a problem that has a solution. `among` limits it to some pieces of one solution."""
    table = _Table.of(problem)
    if table is None:
        return None
    wanted = table.ways_of(among) if among else table.start.ways
    return table.deduce(table.start, wanted)


def why_lost(problem: Problem) -> Trouble | Deduction | None:
    """For a problem that has no solution. None if nothing short shows that."""
    table = _Table.of(problem)
    if table is None:
        return None
    return table.trouble(table.start) or table.deduce(table.start, table.start.ways, survivors=0)


Left = frozenset[Shape]
"""The pieces of a solution that are still to lay."""


def hardest_reasoning(
    problem: Problem,
    solution: Solution,
    can_come_next: Callable[[Left], Collection[Shape]],
    known: dict[Left, Reasoning],
) -> Reasoning | None:
    """Of all the steps to the only solution, each the easiest that there is. None if the problem is
    too large. `known` has the results for later positions of the same game, and gains more."""
    table = _Table.of(problem)
    if table is None:
        return None
    way_of = {cells: table.ways_of([(kind, cells)]) for kind, cells in solution}
    position, left = table.start, frozenset(way_of)
    steps: list[tuple[Left, Reasoning]] = []
    while left and left not in known:
        step = table.deduce(position, sum(way_of[cells] for cells in can_come_next(left)))
        if step is None or step.placement is None:
            known[left] = Reasoning.TRIAL_AND_ERROR
            break
        steps.append((left, step.reasoning))
        _, cells = step.placement
        position, left = table.after(position, way_of[cells].bit_length() - 1), left - {cells}
    hardest = known.get(left, Reasoning.NO_RIVALS)
    for earlier, reasoning in reversed(steps):
        hardest = known[earlier] = max(hardest, reasoning)
    return hardest


class _Position(NamedTuple):
    """The free cells and those of them that must be covered, the ways that still fit, and how many
    of each kind have been laid."""

    free: int
    to_cover: list[int]
    ways: int
    laid: tuple[int, ...]


class _Places(NamedTuple):
    """A kind, the offsets of one of its shapes, and the addresses at which that can start."""

    kind: int
    offsets: list[int]
    starts: int


class _Table:
    """All the ways of a problem, by cell and by kind."""

    def __init__(self, problem: Problem, addresses: list[int], places: list[_Places]) -> None:
        self._problem = problem
        self._number_at = {address: number for number, address in enumerate(addresses)}
        self._ways: list[tuple[int, list[int], int]] = []  # Each a kind, offsets and one start.
        self._by_kind = [0] * len(problem.kinds)
        by_address, bit = dict.fromkeys(addresses, 0), 1
        for kind, offsets, starts in places:
            first_bit = bit
            for start in _members(starts):
                self._ways.append((kind, offsets, start))
                for offset in offsets:
                    by_address[start + offset] |= bit
                bit <<= 1
            self._by_kind[kind] |= bit - first_bit
        self._by_cell = list(by_address.values())
        self._touching = [
            self._cells_of(problem.lattice.neighbours(cell)) for cell in problem.cells
        ]
        # A piece that is optional by the rules is needed if the others cannot fill the board.
        narrowed = problem.narrowed().kinds
        self._least = [
            0 if kind.is_gap else min(kind.most, needed.least)
            for kind, needed in zip(problem.kinds, narrowed, strict=True)
        ]
        every_cell = (1 << len(problem.cells)) - 1
        has_gaps = any(kind.is_gap for kind in problem.kinds)
        to_cover = list(_members(self._cells_of(problem.clues) if has_gaps else every_cell))
        # A gap fills any pocket, and a piece in parts can reach into one.
        self._has_pockets = not has_gaps and all(
            is_connected(problem.lattice, kind.piece) for kind in problem.kinds
        )
        self._cells_looked_at = 0
        self.start = _Position(every_cell, to_cover, bit - 1, (0,) * len(problem.kinds))

    @classmethod
    def of(cls, problem: Problem) -> "_Table | None":
        lattice, cells = problem.lattice, problem.cells
        if not cells:
            return cls(problem, [], [])
        if len(cells) > MOST_CELLS:
            return None
        extent = lattice.extent(cells)
        addresses = Addresses(lattice, extent, max(extent))
        places = _places(problem, addresses)
        if sum(each.starts.bit_count() for each in places) > MOST_WAYS:
            return None
        return cls(problem, addresses.of(cells), places)

    def ways_of(self, placements: Collection[KindPlacement]) -> int:
        found = 0
        for kind, cells in placements:
            way = self._by_kind[kind]
            for cell in cells:
                way &= self._by_cell[self._problem.numbers[cell]]
            found |= way
        return found

    def after(self, position: _Position, way: int) -> _Position:
        kind, cells = self._kind_and_cells(way)
        free, ways, laid = position.free, position.ways, list(position.laid)
        for cell in cells:
            free ^= 1 << cell
            ways &= ~self._by_cell[cell]
        laid[kind] += 1
        if laid[kind] == self._problem.kinds[kind].most:
            ways &= ~self._by_kind[kind]
        to_cover = [cell for cell in position.to_cover if cell not in cells]
        return _Position(free, to_cover, ways, tuple(laid))

    def needs(self, position: _Position, wanted: int, most_ways: int) -> list[tuple[Need, int]]:
        """Those that have a `wanted` way and few in all, each with its ways."""
        found = []
        for cell in position.to_cover:
            ways = self._by_cell[cell] & position.ways
            if ways & wanted and ways.bit_count() <= most_ways:
                found.append((Need(self._problem.cells[cell]), ways))
        for kind in self._needed_kinds(position):
            ways = self._by_kind[kind] & position.ways
            if ways & wanted and ways.bit_count() <= most_ways:
                found.append((Need(kind=kind), ways))
        return found

    def deduce(self, position: _Position, wanted: int, survivors: int = 1) -> Deduction | None:
        """The easiest need that has a `wanted` way, and of whose ways only so many do not fail."""
        needs = self.needs(position, wanted, MOST_RIVALS + survivors)
        needs.sort(key=lambda each: (each[1].bit_count(), self._openness(each[0], position)))
        if survivors and needs and needs[0][1].bit_count() == 1:
            need, ways = needs[0]
            return Deduction(need, self._placement(ways.bit_length() - 1), {})
        self._cells_looked_at = 0
        for forced_moves in (0, MOST_FORCED_MOVES):
            outcomes: dict[int, Trouble | None] = {}
            for need, ways in needs:
                if self._cells_looked_at > MOST_CELLS_LOOKED_AT:
                    return None
                left = []
                for way in _members(ways):
                    if way not in outcomes:
                        outcomes[way] = self._outcome(position, way, forced_moves)
                    if outcomes[way] is None:
                        left.append(way)
                    if len(left) > survivors:
                        break
                if len(left) == survivors:
                    failed = ((way, outcomes[way]) for way in _members(ways))
                    rivals = {self._placement(way): trouble for way, trouble in failed if trouble}
                    return Deduction(need, self._placement(left[0]) if left else None, rivals)
        return None

    def trouble(self, position: _Position) -> Trouble | None:
        """What shows at a glance that the position is lost."""
        cells = self._problem.cells
        self._cells_looked_at += position.free.bit_count()
        if pocket := self._pocket(position):
            return Trouble("pocket", tuple(cells[cell] for cell in _members(pocket)))
        for cell in position.to_cover:
            if not self._by_cell[cell] & position.ways:
                return Trouble("uncoverable", (cells[cell],))
        for kind in self._needed_kinds(position):
            if not self._by_kind[kind] & position.ways:
                return Trouble("no_room", kind=kind)
        return None

    def _outcome(self, position: _Position, way: int, forced_moves: int) -> Trouble | None:
        """The trouble that a way leads to, within so many moves that have no rivals."""
        position = self.after(position, way)
        forced: list[int] = []
        while (trouble := self.trouble(position)) is None:
            only = self._only_way(position) if len(forced) < forced_moves else None
            if only is None:
                return None
            forced.append(only)
            position = self.after(position, only)
        return trouble._replace(forced=tuple(map(self._placement, forced)))

    def _only_way(self, position: _Position) -> int | None:
        by_cell = (self._by_cell[cell] for cell in position.to_cover)
        by_kind = (self._by_kind[kind] for kind in self._needed_kinds(position))
        for needs in (by_cell, by_kind):
            for ways in needs:
                if (ways & position.ways).bit_count() == 1:
                    return (ways & position.ways).bit_length() - 1
        return None

    def _needed_kinds(self, position: _Position) -> list[int]:
        return [kind for kind, least in enumerate(self._least) if position.laid[kind] < least]

    def _pocket(self, position: _Position) -> int:
        """The smallest walled-in part whose size no choice of the pieces has, or else no cells."""
        parts = list(self._parts(position.free)) if self._has_pockets else []
        if len(parts) < 2:
            return 0
        sizes = 1  # A bit for each number of cells that some of the pieces have together.
        for kind, laid in zip(self._problem.kinds, position.laid, strict=True):
            for _ in range(min(kind.most - laid, position.free.bit_count() // kind.size)):
                sizes |= sizes << kind.size
        unfilled = (part for part in parts if not sizes >> part.bit_count() & 1)
        return min(unfilled, key=int.bit_count, default=0)

    def _parts(self, free: int) -> Iterator[int]:
        while free:
            before = free
            edge = free & -free
            free ^= edge
            while edge and free:
                cell = edge.bit_length() - 1
                reached = self._touching[cell] & free
                free ^= reached
                edge ^= reached | 1 << cell
            yield before ^ free

    def _openness(self, need: Need, position: _Position) -> int:
        """People look first at the cells that are most shut in, and last at the pieces."""
        if need.cell is None:
            return MOST_CELLS
        return (self._touching[self._problem.numbers[need.cell]] & position.free).bit_count()

    def _cells_of(self, cells: Collection[Cell]) -> int:
        numbers = self._problem.numbers
        return sum(1 << numbers[cell] for cell in cells if cell in numbers)

    def _placement(self, way: int) -> KindPlacement:
        kind, cells = self._kind_and_cells(way)
        return kind, frozenset(self._problem.cells[cell] for cell in cells)

    def _kind_and_cells(self, way: int) -> tuple[int, set[int]]:
        kind, offsets, start = self._ways[way]
        return kind, {self._number_at[start + offset] for offset in offsets}


def _places(problem: Problem, addresses: Addresses) -> list[_Places]:
    """As `Problem.placements` has them, but a shape is tried at all its places at once."""
    lattice, cells = problem.lattice, problem.cells
    bit_at = {cell: 1 << address for cell, address in zip(cells, addresses.of(cells), strict=True)}
    by_facing = [0] * lattice.facings
    for cell, bit in bit_at.items():
        by_facing[lattice.facing(cell)] |= bit

    def places_of(index: int, kind: Kind) -> Iterator[_Places]:
        barred = sum(bit_at.get(cell, 0) for cell in problem.clues - kind.clues)
        allowed = sum(by_facing) - barred
        for shape in kind.shapes:
            form = form_of(lattice, shape)
            if not addresses.holds(form):
                continue
            offsets, starts = addresses.offsets(form.steps), by_facing[form.facing]
            for offset in offsets:
                starts &= allowed >> offset
            if kind.most == 1:  # The only copy must cover all its clues.
                for cell in kind.clues:
                    starts &= sum(bit_at.get(cell, 0) >> offset for offset in offsets)
            yield _Places(index, offsets, starts)

    to_lay = [(n, kind) for n, kind in enumerate(problem.kinds) if kind.most and not kind.is_gap]
    return [places for index, kind in to_lay for places in places_of(index, kind)]


def _members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
