"""A file that the referee tries, and the files like it that narrow a fault down."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzles._core.cells import normalised
from puzzles._fillit.model import MAX_PIECES, SHAPES
from puzzles._fillit.referee.bad_files import SPOILERS
from puzzles._fillit.referee.good_files import MUST_FINISH_PIECES, PIECE_BYTES, Pieces, text_of

TOO_LONG = "too_long"

_SQUARE = frozenset({(0, 0), (1, 0), (0, 1), (1, 1)})


class Case(NamedTuple):
    pieces: Pieces
    spoiler: str | None = None

    @property
    def text(self) -> str:
        text = text_of(self.pieces)
        return SPOILERS[self.spoiler](text) if self.spoiler else text

    @property
    def flaw(self) -> str | None:
        """What makes it a bad file, if it is one."""
        return self.spoiler or (TOO_LONG if len(self.pieces) > MAX_PIECES else None)

    @property
    def context(self) -> str:
        """For the end of a finding's message."""
        if self.flaw == TOO_LONG:
            return f" (a bad file: too long, with {len(self.pieces)} pieces in {self._size} bytes)"
        return f" (a bad file: {self.flaw.replace('_', ' ')})" if self.flaw else ""

    @property
    def _size(self) -> int:
        return len(self.text.encode())

    def unspoiled(self) -> Iterator["Case"]:
        """The same pieces, and then enough more to be as long as the spoiled file. A fault that one
        of these shows too is not the spoiler's doing."""
        if self.spoiler:
            yield Case(self.pieces)
            missing = self._size // PIECE_BYTES + 1 - len(self.pieces)
            if missing > 0:
                yield Case(self.pieces + [_SQUARE] * missing)

    def simplifications(self) -> Iterator["Case"]:
        """With the same flaw, and one piece dropped or pushed to the corner of its box."""
        cases = (Case(pieces, self.spoiler) for pieces in _simpler(self.pieces))
        return (case for case in cases if case.flaw == self.flaw)


def _simpler(pieces: Pieces) -> Iterator[Pieces]:
    if len(pieces) > MUST_FINISH_PIECES:
        yield pieces[:-1]  # Likeliest to keep a quick file quick.
    if len(pieces) > 1:
        yield from (pieces[:index] + pieces[index + 1 :] for index in range(len(pieces)))
    for index, piece in enumerate(pieces):
        if piece not in SHAPES:
            yield [*pieces[:index], normalised(piece), *pieces[index + 1 :]]
