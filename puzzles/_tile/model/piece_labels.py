"""Which piece each label in a grid stands for. A piece is known by its shape."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count
from typing import NamedTuple

from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.lattices.shapes import parts
from puzzles._tile.model.challenge import Challenge, label_of, stock_of
from puzzles._tile.model.colour_names import colour_in_label, colour_named
from puzzles._tile.rules.poses import poses
from puzzles._tile.rules.problem import Copies

CellsByLabel = dict[str, Shape]
"""The cells of pieces on the board, by their labels."""

_LARGEST_COMPARED = 32  # Cells. Past this, looking for the nearest piece would take long.


class LaidPiece(NamedTuple):
    """Cells that bear one label and make one piece: that of this index in the stock, or none."""

    label: str
    cells: Shape
    piece: int | None


def in_words(piece: Copies, label: str = "") -> str:
    """`piece L4` or, if its colour has a name, `the orange piece (L4)`. `label` is a copy's."""
    label = label or piece.name
    colour = colour_named(piece.colour)
    if colour is None or not colour.is_a_word or colour == colour_in_label(label):
        return f"piece {label}"
    return f"the {colour.name} piece ({label})"


class Labels:
    """Our own labels are `L`, or `Y1`, `Y2` if there are copies. A name that could be misread with
    a number after it gets `_` between them."""

    def __init__(self, challenge: Challenge) -> None:
        self._challenge, self._stock = challenge, stock_of(challenge)
        self._lattice, self._moves = challenge.lattice, challenge.moves
        self._indexes = {piece.name.casefold(): index for index, piece in enumerate(self._stock)}
        self._stems = {name.rstrip("0123456789") for name in self._indexes if name[-1].isdigit()}

    def of(self, index: int) -> Iterator[str]:
        """The labels for one piece's copies, with those of the placed ones first."""
        name, most = self._stock[index].name, self._stock[index].most
        if most == 1:
            return iter([name])
        stem = name
        if name[-1].isdigit() or name.casefold() in self._stems:
            stem += "_"
        numbers = count(1) if most is None else range(1, most + 1)
        labels = (f"{stem}{number}" for number in numbers)
        return (f"{label}_" if label.casefold() in self._indexes else label for label in labels)

    def spare(self) -> Iterator[str]:
        """Letters that name no piece, for one whose own label a person has put to another use."""
        return (label for label in map(label_of, count()) if self.index_of(label) is None)

    def index_of(self, label: str) -> int | None:
        """The piece that a label names, in any letter case. A copy may have any number, or none."""
        label = label.casefold()
        if label in self._indexes:
            return self._indexes[label]
        numbered = re.fullmatch(r"(.+?)_?[0-9]+_?", label)
        index = self._indexes.get(numbered[1]) if numbered else None
        return None if index is None or self._stock[index].most == 1 else index

    def meant_by(self, label: str) -> int | None:
        """The piece that a person's label stands for: by its name, or by a colour of its own."""
        index = self.index_of(label)
        if index is not None:
            return index
        colour = colour_in_label(label)
        if colour is None:
            return None
        alike = [n for n, paint in self._paints.items() if paint == colour.paint]
        return alike[0] if len(alike) == 1 else None

    @cached_property
    def _paints(self) -> dict[int, str]:
        colours = enumerate(colour_named(piece.colour) for piece in self._stock)
        return {index: colour.paint for index, colour in colours if colour}

    def placed(self, shown: Collection[Cell] = (), taken: Collection[str] = ()) -> list[LaidPiece]:
        """The placed pieces but those on cells that are `shown` already. Each has the label that
        its file gave it, or else one of its own that is not `taken`."""
        typed, found = dict(self._challenge.placed_labels), []
        for index, piece in enumerate(self._stock):
            free = (label for label in self.of(index) if label not in taken)
            for cells in piece.placed:
                if cells.isdisjoint(shown):
                    label = typed.get(min(cells)) or next(free, piece.name)
                    found.append(LaidPiece(label, cells, index))
        return found

    def recognised(self, marked: Mapping[str, Iterable[Cell]]) -> list[LaidPiece]:
        """The pieces that these labels make. Among equal pieces, a clue or our own name decides."""
        spellings: dict[str, dict[str, Shape]] = {}
        for label, cells in marked.items():
            spellings.setdefault(label.casefold(), {})[label] = frozenset(cells)
        found = [each for alike in spellings.values() for each in self._split(alike)]
        options = [self._pieces_for(label, cells) for label, cells in found]
        laid: dict[int, LaidPiece] = {}
        used: Counter[int | None] = Counter()
        # Those that are given, or that bear their piece's name, choose first.
        for place in sorted(range(len(found)), key=lambda at: self._rank(*found[at], options[at])):
            free = (at for at in options[place] if used[at] != self._stock[at].most)
            piece = next(free, options[place][0] if options[place] else None)
            used[piece] += 1
            laid[place] = LaidPiece(*found[place], piece)
        return [laid[place] for place in range(len(found))]

    def nearest(self, laid: LaidPiece) -> tuple[int, int] | None:
        """The piece that is most like these cells, and how many cells they can have in common."""
        size = len(laid.cells)
        if size > _LARGEST_COMPARED:
            return None
        own = self.meant_by(laid.label)
        shared = {
            index: self._most_in_common(piece.shape, laid.cells)
            for index, piece in enumerate(self._stock)
            if abs(len(piece.cells) - size) <= 2
        }
        if not shared:
            return None

        def unlikeness(index: int) -> tuple[int, bool, bool]:
            own_size = len(self._stock[index].cells)
            return max(size, own_size) - shared[index], index != own, own_size != size

        nearest = min(shared, key=unlikeness)
        return nearest, shared[nearest]

    def _most_in_common(self, piece: Shape, cells: Shape) -> int:
        lattice = self._lattice
        most = 0
        for pose in poses(lattice, piece, self._moves):
            steps = Counter(lattice.step(start, end) for start in pose for end in cells)
            most = max([most, *(n for step, n in steps.items() if lattice.can_slide(*step))])
        return most

    def _split(self, spellings: dict[str, Shape]) -> list[tuple[str, Shape]]:
        """Separate pieces may share a label, and `g` may be another piece than `G`."""
        label, cells = next(iter(spellings)), frozenset[Cell]().union(*spellings.values())
        if self._pieces_for(label, cells):
            return [(label, cells)]
        readings = [
            [
                (name, frozenset(part))
                for name, own in each
                for part in parts(self._lattice, sorted(own))
            ]
            for each in ([(label, cells)], spellings.items())
        ]
        best = min(
            readings,
            key=lambda parts: sum(len(at) for _, at in parts if not self._pieces_for("", at)),
        )
        own = self.meant_by(label)
        is_one_bent = own is not None and len(cells) == len(self._stock[own].cells)
        if is_one_bent and not all(self._pieces_for(*part) for part in best):
            return [(label, cells)]
        return best

    def _pieces_for(self, label: str, cells: Shape) -> list[int]:
        """Those that these cells could be, the likeliest first."""
        if cells in self._given:
            return [self._given[cells]]
        pose, own = self._lattice.normalised(cells), self.meant_by(label)
        clued = {self._clues[cell] for cell in cells & self._clues.keys()}
        others = set(self._clues.values()) - clued
        return sorted(
            self._by_pose.get(pose, ()),
            key=lambda at: (
                not self._can_lie_as(at, pose),
                at not in clued,
                at in others,
                at != own,
            ),
        )

    def _rank(self, label: str, cells: Shape, options: list[int]) -> tuple[bool, bool]:
        return cells not in self._given, options[:1] != [self.meant_by(label)]

    def _can_lie_as(self, index: int, pose: Shape) -> bool:
        return pose in poses(self._lattice, self._stock[index].cells, self._moves)

    @cached_property
    def _given(self) -> dict[Shape, int]:
        return {cells: index for index, piece in enumerate(self._stock) for cells in piece.placed}

    @cached_property
    def _clues(self) -> dict[Cell, int]:
        return {cell: self._indexes[name.casefold()] for cell, name in self._challenge.clues}

    @cached_property
    def _by_pose(self) -> dict[Shape, list[int]]:
        """Flipped poses too, so that such a piece is told what is wrong with it."""
        found: dict[Shape, list[int]] = {}
        for index, piece in enumerate(self._stock):
            for pose in poses(self._lattice, piece.cells, "flip"):
                found.setdefault(pose, []).append(index)
        return found
