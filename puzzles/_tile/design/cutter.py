"""Cuts a board into connected pieces at random, and moves single cells between them."""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import mode

from puzzles._core.errors import InputError
from puzzles._core.text import plural
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.lattices.shapes import parts

Cut = tuple[frozenset[int], ...]  # The numbers of each piece's cells.

_EVENING_MOVES = 20  # For each cell, before a cut with pieces of the wrong size is dropped.


class Cutter:
    """`sizes` bound the pieces. Without any, they are within about a fifth of the mean."""

    def __init__(
        self, lattice: Lattice, cells: Sequence[Cell], pieces: int, sizes: Sequence[int]
    ) -> None:
        self.cells, self.pieces = cells, pieces
        self.sizes = _allowed_sizes(len(cells), pieces, sizes)
        numbers = {cell: number for number, cell in enumerate(cells)}
        self._near = [[numbers[at] for at in lattice.neighbours(c) if at in numbers] for c in cells]
        self._regions = [[numbers[cell] for cell in part] for part in parts(lattice, cells)]
        if len(self._regions) > pieces:
            raise InputError(
                f"the board is in {len(self._regions):,} parts, so it needs at least as many pieces"
            )

    def shapes(self, cut: Cut) -> list[Shape]:
        return [frozenset(self.cells[number] for number in piece) for piece in cut]

    def is_sound(self, cut: Cut) -> bool:
        covered = sorted(number for piece in cut for number in piece)
        if len(cut) != self.pieces or covered != [*range(len(self.cells))]:
            return False
        return self._has_right_sizes(cut) and all(map(self._is_connected, cut))

    def at_random(self, random: Random, is_compact: bool) -> Cut | None:
        """None if the sizes did not come out right."""
        cut = self._grown(random, is_compact)
        for _ in range(_EVENING_MOVES * len(self.cells)):
            if self._has_right_sizes(cut):
                return cut
            giver, cell, taker = self._any_move(cut, random)
            if len(cut[giver]) > len(cut[taker]):
                cut = self._after(cut, giver, cell, taker) or cut
        return None

    def changed(self, cut: Cut, random: Random) -> Cut | None:
        """With one cell moved, and another moved back if the sizes need it. None if that fails."""
        giver, cell, taker = self._any_move(cut, random)
        moved = self._after(cut, giver, cell, taker)
        if moved is None or self._has_right_sizes(moved):
            return moved
        border = [at for at in sorted(cut[taker]) if not moved[giver].isdisjoint(self._near[at])]
        return self._after(moved, taker, random.choice(border), giver) if border else None

    def _grown(self, random: Random, is_compact: bool) -> Cut:
        """The pieces take a cell each in turn. Compact ones take a cell with the most neighbours
        in the piece, so they seldom hook into each other."""
        starts = self._starts(random)
        pieces, taken = [[start] for start in starts], set(starts)
        growing = list(pieces)
        while growing:
            piece = growing.pop(0)
            if free := [at for cell in piece for at in self._near[cell] if at not in taken]:
                piece.append(mode(free) if is_compact else random.choice(free))
                taken.add(piece[-1])
                growing.append(piece)
        return tuple(map(frozenset, pieces))

    def _starts(self, random: Random) -> list[int]:
        """Each further piece goes to the part of the board whose pieces would be the largest."""
        regions, shares = self._regions, [1] * len(self._regions)
        for _ in range(self.pieces - len(regions)):
            shares[max(range(len(regions)), key=lambda at: len(regions[at]) / shares[at])] += 1
        pairs = zip(regions, shares, strict=True)
        return [cell for region, share in pairs for cell in random.sample(region, share)]

    def _any_move(self, cut: Cut, random: Random) -> tuple[int, int, int]:
        """A piece, one of its cells, and the piece beside that cell, which may be the same."""
        giver = random.randrange(len(cut))
        cell = random.choice(sorted(cut[giver]))
        beside = random.choice([at for at in self._near[cell] if at not in cut[giver]] or [cell])
        return giver, cell, next(index for index, piece in enumerate(cut) if beside in piece)

    def _after(self, cut: Cut, giver: int, cell: int, taker: int) -> Cut | None:
        """None unless the giver is still one piece."""
        rest = cut[giver] - {cell}
        if giver == taker or not rest or not self._is_connected(rest):
            return None
        pieces = list(cut)
        pieces[giver], pieces[taker] = rest, cut[taker] | {cell}
        return tuple(pieces)

    def _has_right_sizes(self, cut: Cut) -> bool:
        return all(len(piece) in self.sizes for piece in cut)

    def _is_connected(self, piece: Iterable[int]) -> bool:
        unreached = set(piece)
        reached = [unreached.pop()]
        for cell in reached:
            for near in self._near[cell]:
                if near in unreached:
                    unreached.remove(near)
                    reached.append(near)
        return not unreached


def _allowed_sizes(cells: int, pieces: int, sizes: Sequence[int]) -> range:
    if pieces > cells:
        raise InputError(f"{plural(cells, 'cell')} cannot be cut into {plural(pieces, 'piece')}")
    if not sizes:
        mean = round(cells / pieces)
        spread = max(1, mean // 5)
        return range(max(mean - spread, min(2, cells // pieces)), mean + spread + 1)
    least, most = min(sizes), max(sizes)
    if not least * pieces <= cells <= most * pieces:
        each = f"{least} to {most}" if least < most else str(least)
        fitting = ",".join(map(str, sorted({cells // pieces, -(-cells // pieces)})))
        raise InputError(
            f"{plural(pieces, 'piece')} of size {each} cannot make {plural(cells, 'cell')}: "
            f"try --sizes {fitting}"
        )
    return range(least, most + 1)
