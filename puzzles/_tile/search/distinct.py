"""Counting as one the solutions that a symmetry of the board maps to each other."""

from collections.abc import Iterator, Sequence

from puzzles._core.cells import FLIPS, TURNS, Shape
from puzzles._core.control import Control
from puzzles._tile.model import Challenge, placed_pieces
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.symmetry import (
    Move,
    Symmetry,
    count_symmetric,
    image,
    mirror_closed,
    symmetries,
)
from puzzles._tile.search.tally import count_cover


def merge_alike(
    challenge: Challenge, cover: Cover, opened: Shape, total: int, jobs: int, control: Control
) -> int:
    """The number of classes among `total` solutions, by Burnside's lemma: the mean, over the
    symmetries, of the solutions that each leaves unchanged."""
    if not cover.cells:
        return total
    placed = set(placed_pieces(challenge).values())

    def kept_by(moves: Sequence[Move]) -> Iterator[Symmetry]:
        for symmetry in symmetries(challenge.board - opened, moves):
            if {image(symmetry, cells) for cells in placed} == placed:
                yield symmetry

    def classes(stock: Cover, solutions: int, others: list[Symmetry]) -> int:
        unchanged = sum(count_symmetric(stock, symmetry, control) for symmetry in others)
        return (solutions + unchanged) // (1 + len(others))

    turns, flips = list(kept_by(TURNS[1:])), list(kept_by(FLIPS))
    if not flips:
        return classes(cover, total, turns)
    closed = mirror_closed(cover)
    if closed.kinds == cover.kinds:
        return classes(cover, total, turns + flips)
    # Without flips, only the solutions within `closed` have a mirror image that is one too.
    mirrored = count_cover(closed, None, jobs, control)
    merged = classes(closed, mirrored, turns) - classes(closed, mirrored, turns + flips)
    return classes(cover, total, turns) - merged
