"""The one model of a tiling, which the rules and the searches share. It knows no labels."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from puzzles._tile.lattices.base import Cell, Lattice, Moves, Shape
from puzzles._tile.lattices.shapes import form_of, orientations, single_cells

KindPlacement = tuple[int, Shape]
"""A placement: a kind's index, and the cells that one piece of it covers."""

Solution = list[KindPlacement]


class Copies(NamedTuple):
    """Equal pieces, of which a solution uses from `least` to `most`; None is no limit.

    `placed` has the cells of those that already lie on the board. They count towards both.
    `colour` is the real piece's, such as `orange`, `light blue` or `#ff8800`.
    """

    cells: AbstractSet[Cell]
    least: int = 1
    most: int | None = 1
    name: str = ""
    placed: tuple[Shape, ...] = ()
    colour: str = ""

    @property
    def shape(self) -> Shape:
        """`cells`, as a frozenset."""
        return frozenset(self.cells)


class Kind(NamedTuple):
    """Equal pieces, and how many of them a solution has.

    The rules go by `piece`, as it was drawn, and the searches by its `shapes`. `members` are its
    indexes in the stock. Gaps are a kind of one cell that has none. No other kind may cover the
    cells that are its `clues`.
    """

    piece: Shape
    shapes: tuple[Shape, ...]
    least: int
    most: int
    members: tuple[int, ...] = ()
    clues: Shape = frozenset()

    @property
    def size(self) -> int:
        return len(self.piece)

    @property
    def is_gap(self) -> bool:
        return not self.members


@dataclass(frozen=True)
class Problem:
    """Cells that the kinds must cover exactly. A cell's number is its place in `cells`.

    The rest of the board is `opened`, or under pieces that are `given`. Each of the `areas` has
    yet to open a cell, and may list some that are off the board.
    """

    lattice: Lattice
    cells: tuple[Cell, ...]
    kinds: tuple[Kind, ...]
    moves: Moves = "flip"
    areas: tuple[tuple[Cell, ...], ...] = ()
    given: tuple[Shape, ...] = ()
    opened: Shape = frozenset()

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        return dict(zip(self.cells, range(len(self.cells)), strict=True))

    @property
    def blocked(self) -> list[Cell]:
        """The cells that must stay open, and that a given piece covers or a clue is on."""
        return sorted(self.opened & self.clues.union(*self.given))

    @property
    def cells_and_given(self) -> Shape:
        """All that is covered in the end."""
        return frozenset(self.cells).union(*self.given)

    def pieces_in(self, solution: Solution) -> list[Shape]:
        """Without its gaps."""
        return [cells for kind, cells in solution if not self.kinds[kind].is_gap]

    @cached_property
    def clues(self) -> Shape:
        return frozenset().union(*[kind.clues for kind in self.kinds])

    def suits_clues(self, kind: Kind, cells: Shape) -> bool:
        """Whether a piece covers none of the others' clues and, if it is the last, all its own."""
        met = self.clues & cells
        return met == kind.clues if kind.most == 1 else met <= kind.clues

    def can_run_out(self, kind: Kind) -> bool:
        return kind.most < len(self.cells) // kind.size

    def opening(self, chosen: Sequence[Cell]) -> "Problem":
        """With a cell of each of the first areas left open."""
        if not chosen:
            return self
        on_board = (at for at in chosen if at in self.numbers or any(at in p for p in self.given))
        opened = self.opened.union(on_board)
        areas = self.areas[len(chosen) :]
        cells = tuple([cell for cell in self.cells if cell not in opened])
        return Problem(self.lattice, cells, self.kinds, self.moves, areas, self.given, opened)

    def after(self, laid: Collection[KindPlacement]) -> "Problem":
        """What is left once these pieces are given too."""
        ranges = [(kind.least, kind.most) for kind in self.kinds]
        covered: set[Cell] = set()
        for kind, cells in laid:
            least, most = ranges[kind]
            ranges[kind] = max(0, least - 1), most - 1
            covered |= cells
        rest = tuple([cell for cell in self.cells if cell not in covered])
        given = *self.given, *(cells for _, cells in laid)
        kinds = _with_copies(self.kinds, ranges)
        if self.clues:
            kinds = tuple(kind._replace(clues=kind.clues - covered) for kind in kinds)
        return Problem(self.lattice, rest, kinds, self.moves, self.areas, given, self.opened)

    def with_kinds(self, kinds: tuple[Kind, ...]) -> "Problem":
        rest = self.moves, self.areas, self.given, self.opened
        return Problem(self.lattice, self.cells, kinds, *rest)

    def with_copies(self, ranges: Iterable[Sequence[int]]) -> "Problem":
        return self.with_kinds(_with_copies(self.kinds, ranges))

    def narrowed(self, left_open: Sequence[int] = (0,)) -> "Problem":
        """With only the numbers of copies that add up, when so many more cells stay open."""
        fewest = len(self.cells) - max(left_open)
        most = len(self.cells) - min(left_open)
        kinds = _narrowed(self.kinds, fewest, most)
        return self if kinds == self.kinds else self.with_kinds(kinds)

    def placements(self, kind: Kind) -> Iterator[Shape]:
        """Where the kind can lie."""
        lattice = self.lattice
        board = frozenset(self.cells)
        for shape in kind.shapes:
            facing, steps, _ = form_of(lattice, shape)
            # Most places fail by the last cell alone.
            for cell, last in zip(self.cells, lattice.slid(self.cells, steps[-1]), strict=True):
                if last not in board or lattice.facing(cell) != facing:
                    continue
                covered = lattice.slid(steps, cell)
                if board.issuperset(covered):
                    placement = frozenset(covered)
                    if not self.clues or self.suits_clues(kind, placement):
                        yield placement


def posed(
    lattice: Lattice,
    board: Iterable[Cell],
    stock: Sequence[Copies],
    moves: Moves = "flip",
    gaps: bool = False,
    areas: Iterable[tuple[Cell, ...]] = (),
    clues: Sequence[tuple[Cell, str]] = (),
) -> Problem:
    """Large pieces come first, as small ones are the easiest to fit at the end."""
    given = tuple(cells for piece in stock for cells in piece.placed)
    cells = tuple(lattice.in_reading_order(frozenset(board).difference(*given)))
    kinds: dict[tuple[tuple[Shape, ...], Shape], Kind] = {}
    for index, piece in enumerate(stock):
        if piece.most == len(piece.placed):
            continue
        shapes = orientations(lattice, piece.shape, moves)
        name = piece.name.casefold()
        own_clues = frozenset(cell for cell, word in clues if word.casefold() == name)
        own_clues = own_clues.difference(*piece.placed)
        least = max(1 if own_clues else 0, piece.least - len(piece.placed))
        if piece.most is None:
            most = max(piece.least, len(cells))
        else:
            most = piece.most - len(piece.placed)
        members: tuple[int, ...] = (index,)
        if equal := kinds.get((shapes, own_clues)):
            least += equal.least
            most += equal.most
            members = equal.members + members
        kinds[shapes, own_clues] = Kind(piece.shape, shapes, least, most, members, own_clues)
    ranked = sorted(kinds.values(), key=lambda kind: (-kind.size, len(kind.shapes)))
    if gaps:
        ranked.append(Kind(single_cells(lattice)[0], single_cells(lattice), 0, len(cells)))
    return Problem(lattice, cells, tuple(ranked), moves, tuple(areas), given)


def _with_copies(kinds: Iterable[Kind], ranges: Iterable[Sequence[int]]) -> tuple[Kind, ...]:
    pairs = zip(kinds, ranges, strict=True)
    return tuple(
        [Kind(k.piece, k.shapes, least, most, k.members, k.clues) for k, (least, most) in pairs]
    )


@lru_cache(maxsize=16)
def _narrowed(kinds: tuple[Kind, ...], fewest_cells: int, most_cells: int) -> tuple[Kind, ...]:
    """Each kind must leave the others, with their own least and most, the rest of the cells. If
    they cannot add up, a least passes its most."""
    slack = most_cells - sum(kind.size * kind.least for kind in kinds)
    surplus = sum(kind.size * kind.most for kind in kinds) - fewest_cells
    leasts = (max(kind.least, kind.most - surplus // kind.size) for kind in kinds)
    mosts = (min(kind.most, kind.least + slack // kind.size) for kind in kinds)
    return _with_copies(kinds, zip(leasts, mosts, strict=True))
