"""What may have gone wrong when somebody drew the pieces of a puzzle that has no solution."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import NodeLimitReached, TimedOut
from puzzles._tile.lattices.shapes import orientations, parts
from puzzles._tile.model.challenge import Challenge, problem_of, stock_of
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Copies, posed
from puzzles._tile.rules.solutions import Judge, require_solution
from puzzles._tile.search.planner import settle
from puzzles._tile.search.race import MILLISECOND, finish, within

_EFFORT = 2000 * MILLISECOND  # For all the mirror images together.
_MOST_MIRRORINGS = 40


class Mirroring(NamedTuple):
    """These pieces become their mirror images: all their copies, or `just_one`."""

    pieces: tuple[Copies, ...]
    just_one: bool = False


def pieces_in_parts(challenge: Challenge) -> list[tuple[Copies, int]]:
    """Each piece still to be laid that does not hang together, with the number of its parts."""
    counted = ((piece, len(parts(challenge.lattice, piece.cells))) for piece in _loose(challenge))
    return [(piece, number) for piece, number in counted if number > 1]


def mirrorings_that_solve(challenge: Challenge, control: Control) -> list[Mirroring]:
    """For a solid. Each has a checked solution, but the effort is bounded, so some may be missing.

    Only if no single piece is found to do, all are mirrored together.
    """
    is_handed = challenge.lattice.dimensions == 3 and challenge.moves == "turn"
    if not is_handed or not can_add_up(problem_of(challenge)):
        return []
    handed = [piece for piece in _loose(challenge) if _has_a_hand(challenge, piece)]
    singly = list(_one_at_a_time(handed))[:_MOST_MIRRORINGS]
    effort = _EFFORT // (len(singly) + 1)
    found: list[Mirroring] = []
    with suppress(TimedOut, NodeLimitReached):
        for mirroring in singly:
            is_known = any(other.pieces == mirroring.pieces for other in found)
            if not is_known and _solves(challenge, mirroring, effort, control):
                found.append(mirroring)
        together = Mirroring(tuple(handed))
        if not found and len(handed) > 1 and _solves(challenge, together, effort, control):
            found.append(together)
    return found


def _loose(challenge: Challenge) -> list[Copies]:
    return [piece for piece in stock_of(challenge) if piece.most != len(piece.placed)]


def _has_a_hand(challenge: Challenge, piece: Copies) -> bool:
    lattice = challenge.lattice
    image = lattice.normalised(lattice.mirrored(piece.cells))
    return image not in orientations(lattice, piece.shape, "turn")


def _one_at_a_time(handed: Sequence[Copies]) -> Iterator[Mirroring]:
    for piece in handed:
        yield Mirroring((piece,))
        if piece.most != 1:
            yield Mirroring((piece,), just_one=True)


def _solves(challenge: Challenge, mirroring: Mirroring, effort: int, control: Control) -> bool:
    """False too if the effort runs out."""
    lattice = challenge.lattice
    stock = []
    for piece in stock_of(challenge):
        if piece not in mirroring.pieces:
            stock.append(piece)
            continue
        image = lattice.normalised(lattice.mirrored(piece.cells))
        if mirroring.just_one:
            most = None if piece.most is None else piece.most - 1
            stock += piece._replace(least=max(0, piece.least - 1), most=most), Copies(image)
        else:
            stock.append(piece._replace(cells=image))
    problem = posed(lattice, challenge.board, stock, "turn", challenge.gaps, (), challenge.clues)
    verdict = finish(within(effort, settle(problem, control)), control)
    if verdict is None or verdict.solution is None:
        return False
    require_solution(Judge(problem), verdict.solution)
    return True
