"""A span is a gap where a plank could lie. Spans are numbered, and sets of them are bit masks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from puzzles._river.grid import Grid, Peg, Plank

Mask = int

# Python hashes an integer by folding it to 61 bits, and looks at the low ones first, so sparse
# masks would pile up in a set. A mask of planks therefore starts with a checksum of its members.
CHECKSUM_BITS = 24
_CHECKSUM = (1 << CHECKSUM_BITS) - 1


def members(mask: Mask) -> Iterator[int]:
    """The spans in a mask."""
    mask >>= CHECKSUM_BITS
    while mask:
        span = mask.bit_length() - 1
        yield span
        mask ^= 1 << span


class Spans:
    """The spans of these lengths between these pegs. The lists are indexed by span."""

    def __init__(self, grid: Grid, pegs: Collection[Peg], lengths: Collection[int]) -> None:
        self.ends = [gap for gap in _gaps(grid, pegs) if grid.length(gap) in lengths]
        self.length = [grid.length(gap) for gap in self.ends]
        self.width = CHECKSUM_BITS + len(self.ends)  # Of a mask, in bits.
        self.bit = bits = [1 << (CHECKSUM_BITS + span) for span in range(len(self.ends))]
        # What to XOR with a mask of planks to lay or lift one.
        self.toggle = [bit | _checksum(span) for span, bit in enumerate(bits)]

        self.at: dict[Peg, Mask] = dict.fromkeys(pegs, 0)
        self.of_length: dict[int, Mask] = dict.fromkeys(lengths, 0)
        over: dict[Peg, Mask] = defaultdict(int)
        for gap, length, bit in zip(self.ends, self.length, bits, strict=True):
            self.of_length[length] |= bit
            for peg in gap:
                self.at[peg] |= bit
            for hole in grid.under(gap):
                over[hole] |= bit

        # The spans that share a peg with each, and those that would cross it or lie on it.
        self.touching = [self.at[low] | self.at[high] for low, high in self.ends]
        self.clashing = bits.copy()
        for span, gap in enumerate(self.ends):
            for hole in grid.under(gap):
                self.clashing[span] |= over[hole]

    def mask(self, planks: Iterable[Plank]) -> Mask:
        numbers = {gap: span for span, gap in enumerate(self.ends)}
        mask = 0
        for plank in planks:
            mask ^= self.toggle[numbers[plank]]
        return mask

    def planks(self, mask: Mask) -> list[Plank]:
        return [self.ends[span] for span in members(mask)]


def _checksum(span: int) -> int:
    """Any well-scattered numbers will do. Powers of 5 modulo a prime are the same on every run."""
    return pow(5, span + CHECKSUM_BITS, 2**31 - 1) & _CHECKSUM


def _gaps(grid: Grid, pegs: Collection[Peg]) -> Iterator[Plank]:
    """Each pair of pegs that are next to each other in a row or a column."""
    rows, columns = defaultdict(list), defaultdict(list)
    for peg in sorted(pegs):
        x, y = grid.cell(peg)
        rows[y].append(peg)
        columns[x].append(peg)
    for line in (*rows.values(), *columns.values()):
        yield from pairwise(line)
