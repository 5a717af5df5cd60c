"""The solutions that go on from a position: how many there are, and stepping through them."""

from dataclasses import replace
from itertools import islice

from puzzles._core.control import Control
from puzzles._core.errors import TimedOut
from puzzles._core.text import listed, plural
from puzzles._protocol.position import Outcome, Refusal
from puzzles._protocol.puzzle import Request
from puzzles._protocol.view import Notice, Survey
from puzzles._tile.lattices.base import Shape
from puzzles._tile.model.challenge import Challenge, problem_of
from puzzles._tile.model.tiling import Tiling, pieces_of
from puzzles._tile.page.saved_tiling import SavedTiling
from puzzles._tile.search.classes import board_symmetries
from puzzles._tile.verbs.count import equal_pieces
from puzzles._tile.verbs.solve import solutions

COUNTING_SECONDS = 2.0  # After that, a survey asks only whether there is a solution.
_MOST_NAMED = 4


def counted(game: SavedTiling) -> Survey | None:
    """None if there is no solution from here."""
    begun, moves = game.with_given(_begun(game)), game.state.moves
    puzzle = replace(game.puzzle, distinct=game.is_solid)  # As a solid's box counts them.
    try:
        request = Request(Control(COUNTING_SECONDS, parent=game.control))
        total: int | None = puzzle.count(begun, request).solutions
    except TimedOut:
        total = None
    if moves.tour:
        of_all = f" of {total:,}{_what_counts_once(game, begun)}" if total else ""
        return Survey(f"Solution {moves.step:,}{of_all}")
    if total:
        return Survey(f"{plural(total, 'solution')} from here{_what_counts_once(game, begun)}")
    if total is None and game.puzzle.solve(begun, control=game.control):
        return Survey("Solvable from here")
    return None


def another(game: SavedTiling) -> Outcome:
    """From a full board, the steps go through every solution, starting with another one."""
    is_fresh = not game.state.moves.tour and game.is_won()
    begun = game.blank_answer() if is_fresh else _begun(game)
    first = game.state.moves.step + 1
    found = solutions(
        game.with_given(begun),
        leave=game.leave,
        flip=game.flip,
        distinct=game.is_solid,
        control=game.control,
    )
    for step, solution in enumerate(islice(found, first - 1, None), first):
        if is_fresh and _outlines(solution) == _outlines(game.answer):
            continue
        tour = game.puzzle.format_answer(game.challenge, begun)
        state = game.answered(solution).touring(tour, step)
        outcome = Outcome(state, Notice(f"solution {step:,}", "good"))
        return game.replacing(outcome) if is_fresh else outcome
    if is_fresh:
        return Outcome(game.state, Notice("that is the only solution"))
    if first > 1:
        return Outcome(game.state, Notice("that is the last solution"))
    raise Refusal("no solution from here")


def _begun(game: SavedTiling) -> Tiling:
    """What the player laid before stepping through its solutions."""
    tour = game.state.moves.tour
    return game.parse_answer(tour) if tour else game.answer


def _what_counts_once(game: SavedTiling, begun: Challenge) -> str:
    remarks = []
    if game.is_solid and board_symmetries(problem_of(begun), mirrors=True):
        remarks.append("turned and mirrored copies count once")
    groups = equal_pieces(game.played)
    if len(groups) == 1 and len(groups[0]) <= _MOST_NAMED:
        remarks.append(f"{listed(groups[0])} count as alike")
    elif groups:
        remarks.append("pieces of one shape count as alike")
    return f" ({'; '.join(remarks)})" if remarks else ""


def _outlines(tiling: Tiling) -> set[Shape]:
    """Equal pieces may swap their labels without making another solution."""
    return {piece.cells for piece in pieces_of(tiling)}
