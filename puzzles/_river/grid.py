"""Where pegs stand, and what they are called."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from puzzles._core.cells import Cell

Peg = int
Plank = tuple[Peg, Peg]  # The lower peg first.

MAX_SIDE = 32
HEADINGS: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))  # By direction.

_BOOKLET_ROWS = ("6789Z", "EJOTY", "DINSX", "CHMRW", "BGLQV", "AFKPU", "12345")
BOOKLET_LABELS: dict[Peg, str] = dict(enumerate("".join(_BOOKLET_ROWS), 1))


def plank_between(one: Peg, other: Peg) -> Plank:
    return (one, other) if one < other else (other, one)


def booklet_order(label: str) -> tuple[int, str]:
    """A sort key: the booklet prints 1 to 5 first, then letters, then 6 to 9."""
    return (0 if label[0] in "12345" else 2 if label[0] in "6789" else 1), label


class Grid(NamedTuple):
    """The holes of a board, numbered from 1 in reading order."""

    width: int
    height: int

    @property
    def holes(self) -> range:
        return range(1, self.width * self.height + 1)

    @property
    def labels(self) -> dict[Peg, str]:
        """Only the standard board has lettering."""
        return BOOKLET_LABELS if self == STANDARD else {}

    def cell(self, peg: Peg) -> Cell:
        y, x = divmod(peg - 1, self.width)
        return x, y

    def cells(self, *pegs: Peg) -> tuple[Cell, ...]:
        """The cells of those that are on the board."""
        return tuple(self.cell(peg) for peg in pegs if peg in self.holes)

    def peg(self, cell: Cell) -> Peg:
        return cell[1] * self.width + cell[0] + 1

    def distance(self, one: Peg, other: Peg) -> int | None:
        """None unless the two share a row or a column."""
        (x, y), (other_x, other_y) = self.cell(one), self.cell(other)
        return abs(x - other_x) + abs(y - other_y) if x == other_x or y == other_y else None

    def length(self, plank: Plank) -> int:
        return len(self.under(plank)) + 1

    def under(self, plank: Plank) -> range:
        """The holes that a straight plank passes over."""
        low, high = plank
        stride = 1 if high - low < self.width else self.width
        return range(low + stride, high, stride)

    def ray(self, peg: Peg, direction: int) -> range:
        """The holes from beside `peg` to the edge."""
        (x, y), (dx, dy) = self.cell(peg), HEADINGS[direction]
        room = (y, self.width - 1 - x, self.height - 1 - y, x)[direction]
        stride = dy * self.width + dx
        return range(peg + stride, peg + stride * (room + 1), stride)

    def gaps(self, pegs: Iterable[Peg]) -> list[Plank]:
        """The pairs of pegs that are next to each other, in the order that the search has too."""
        rows, columns = defaultdict(list), defaultdict(list)
        for peg in sorted(pegs):
            x, y = self.cell(peg)
            rows[y].append(peg)
            columns[x].append(peg)
        return [gap for line in (*rows.values(), *columns.values()) for gap in pairwise(line)]

    def name(self, *pegs: Peg) -> str:
        """A peg or a plank for a message, both ways where there is lettering: `UX (15,30)`."""
        numbers = ",".join(map(str, pegs))
        if not all(peg in self.labels for peg in pegs):
            return numbers
        labels = sorted((self.labels[peg] for peg in pegs), key=booklet_order)
        return f"{''.join(labels)} ({numbers})"

    def ends(self, plank: Iterable[Peg]) -> str:
        """As a picture labels them, with a dash, since 3 and 5 together would read as a number."""
        labels = (self.labels.get(peg, str(peg)) for peg in plank)
        return "\u2013".join(sorted(labels, key=booklet_order))


STANDARD = Grid(5, 7)
