"""One more piece for a position, or the fewest pieces to take off it."""

from collections.abc import Mapping

from puzzles._core.control import Control
from puzzles._core.outcomes import Fault, Hint, HintKind
from puzzles._core.text import plural
from puzzles._protocol.card import listed
from puzzles._protocol.dead_ends import MAYBE_FEWER, culprits
from puzzles._tile.lattices.base import Shape, reading_order
from puzzles._tile.model.answers import labelled
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.challenge import Challenge, as_played
from puzzles._tile.model.faults import laid_in, named, position_fault, selection_shown
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.model.selections import Leave, selected, selection_of
from puzzles._tile.model.tiling import Tiling, pieces_of, read_for, require_tiling, tiling_of
from puzzles._tile.rules.problem import KindPlacement, Problem
from puzzles._tile.rules.solutions import Judge, require_solution
from puzzles._tile.search.planner import find, settle
from puzzles._tile.search.race import MILLISECOND, finish, within
from puzzles._tile.verbs.reasons import reason_against

_EACH_GUESS = 100 * MILLISECOND


def hint(
    challenge: Challenge,
    so_far: Tiling | None = None,
    *,
    leave: Leave = None,
    flip: bool = True,
    control: Control | None = None,
) -> Hint[Tiling]:
    """Lays one more piece or, at a dead end, marks the fewest that must come off.

    Without `leave`, the open cells are those marked in `so_far`.
    """
    require_tiling(challenge, so_far, optional=True)
    challenge, control = as_played(challenge, flip), control or Control()
    so_far = so_far and read_for(challenge, so_far)
    selection = selection_shown(challenge, so_far) if so_far and leave is None else None
    if selection is None:
        selection = selection_of(challenge, leave)
    if so_far and (fault := position_fault(challenge, so_far, selection)):
        return Hint(HintKind.ILLEGAL, fault.message, so_far, fault.cells)
    problem = selected(challenge, selection)
    position = tiling_of(challenge, problem.opened, pieces_of(so_far) if so_far else ())
    if not (problem.blocked or position_fault(challenge, position, selection, finished=True)):
        done = "every piece that is needed is laid" if challenge.gaps else "the board is full"
        return Hint(HintKind.FINISHED, done, position)
    laid = laid_in(challenge, problem, position)
    assert not isinstance(laid, Fault), "the rules have passed the position"
    rest = problem.after(laid)
    found = find(rest, control)
    if found is None:
        return _dead_end(challenge, problem, laid, position, control)
    require_solution(Judge(rest), found)
    shown = pieces_of(position)
    step = labelled(challenge, rest, found, [piece.label for piece in shown])[0]
    position = tiling_of(challenge, problem.opened, [*shown, step])
    cells = tuple(sorted(step.cells, key=reading_order))
    if covered := covering(challenge, step.cells):
        return Hint(HintKind.STEP, f"lay {named(challenge, step)}: {covered}", position, cells)
    where = f"with its first cell at {challenge.lattice.describe(cells[0])}"
    return Hint(HintKind.STEP, f"lay {named(challenge, step)} {where}", position, cells)


def covering(challenge: Challenge, cells: Shape) -> str:
    """A piece's place by the board's labels, or nothing if it covers none."""
    printed = printed_labels(challenge)
    words = [printed[cell] for cell in sorted(cells, key=reading_order) if cell in printed]
    if not words:
        return ""
    if len(words) < len(cells):
        words.append(plural(len(cells) - len(words), "blank cell"))
    return f"this piece covers {listed(words)}"


def _dead_end(
    challenge: Challenge,
    problem: Problem,
    laid: Mapping[KindPlacement, LaidPiece],
    position: Tiling,
    control: Control,
) -> Hint[Tiling]:
    if not laid or find(problem, control) is None:
        reason = reason_against(challenge, problem)
        nothing = "the puzzle has no solution, wherever the pieces go"
        message = (f"{nothing}: {reason}" if reason else nothing) if laid else reason
        return Hint(HintKind.DEAD_END, message or "the pieces left cannot fill the rest", position)

    def is_solvable(kept: Mapping[KindPlacement, LaidPiece]) -> bool | None:
        verdict = finish(within(_EACH_GUESS, settle(problem.after(kept), control)), control)
        return verdict and verdict.solution is not None

    blame = culprits(laid, is_solvable)
    blamed = [laid[placement] for placement in blame.moves]
    cells = tuple(at for group in blamed for at in sorted(group.cells, key=reading_order))
    labels = [group.label.casefold() for group in laid.values()]
    which = [
        named(challenge, at, with_place=labels.count(at.label.casefold()) > 1) for at in blamed
    ]
    words = listed(which) if len(which) <= 6 else f"the {len(which):,} marked pieces"
    doubt = "" if blame.is_fewest else f"; {MAYBE_FEWER}"
    return Hint(HintKind.DEAD_END, f"take off {words} to go on{doubt}", position, cells)
