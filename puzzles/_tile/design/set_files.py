"""A set of pieces under their names, and as a puzzle's file."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count

from puzzles._core.files import write_atomically
from puzzles._jobs.ledger import digest
from puzzles._tile.design.pool import standard_form
from puzzles._tile.design.specification import Specification
from puzzles._tile.formats.files import format, suffix_for
from puzzles._tile.formats.map_writer import is_map
from puzzles._tile.lattices.base import Shape
from puzzles._tile.model.challenge import Challenge, Piece, as_played, restocked, stock_of
from puzzles._tile.model.polyforms import LARGEST, family, lettered
from puzzles._tile.rules.problem import Copies


def layout(challenge: Challenge) -> str:
    """What names a ledger or a file. Colours and the first day of the week change no result."""
    plain = (piece._replace(colour="") for piece in stock_of(challenge))
    return format(restocked(challenge, plain, sunday_first=False))


class SetFiles:
    """A piece has the name that it was `given`, or else the one that `pieces:` reads, such as `L`
    or `6a`. One that has neither is called `piece1` or the like.

    The files are in the form of the `source`, or pictures if `as_pictures`.
    """

    def __init__(
        self,
        spec: Specification,
        source: Challenge,
        given: Mapping[Shape, str] = {},
        as_pictures: bool = False,
    ) -> None:
        self._spec, self._was_map = spec, is_map(source)
        self._as_pictures = as_pictures or not self._was_map
        lattice, moves = source.lattice, as_played(source, spec.flip).moves
        sizes = {len(shape) for shape, _ in spec.sets.stock if len(shape) <= LARGEST[lattice.grid]}
        usual = {
            standard_form(lattice, piece.cells, moves): piece
            for size in sizes
            for piece in (*family(lattice, size, moves), *lettered(lattice, size, moves).values())
        }
        taken = {piece.name.casefold() for piece in stock_of(spec.board)} | {""}
        self._pieces: dict[Shape, Copies] = {}
        for shape, _ in sorted(spec.sets.stock, key=lambda entry: entry[0] not in given):
            piece = usual.get(shape) or Copies(shape)
            name = given.get(shape) or piece.name
            made_up = (f"piece{number}" for number in count(1))
            while name.casefold() in taken:
                name = next(made_up)
            taken.add(name.casefold())
            self._pieces[shape] = piece._replace(name=name)

    def names(self, pieces: Iterable[Shape]) -> list[str]:
        return [piece.name for piece in self._named(pieces) for _ in range(piece.least)]

    def puzzle(self, pieces: Iterable[Shape]) -> Challenge:
        board = self._spec.board
        moves = self._spec.played.moves
        return replace(board, pieces=(*board.pieces, *self._named(pieces)), moves=moves)

    def save(self, folder: str | os.PathLike[str], pieces: tuple[Shape, ...], fewest: int) -> str:
        """Gives the file's path. The pieces' names have no part in it."""
        plain = self._spec.puzzle(pieces, Piece if self._was_map else Copies)
        text = format(self.puzzle(pieces) if self._as_pictures else plain)
        path = os.path.join(folder, f"min{fewest:05}-{digest(layout(plain))}{suffix_for(text)}")
        if not os.path.exists(path):
            write_atomically(path, text.encode())
        return path

    def _named(self, pieces: Iterable[Shape]) -> list[Copies]:
        named = [self._pieces[at]._replace(least=n, most=n) for at, n in Counter(pieces).items()]
        return sorted(named, key=lambda piece: (-len(piece.cells), len(piece.name), piece.name))
