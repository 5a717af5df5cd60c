"""One more piece for a position, or the fewest pieces to take off it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from puzzles._core.control import Control
from puzzles._core.outcomes import Fault, Hint, HintKind, Reason
from puzzles._core.text import listed, plural
from puzzles._protocol.dead_ends import MAYBE_FEWER, Blame, culprits
from puzzles._tile.lattices.base import Shape, reading_order
from puzzles._tile.model.answers import labelled
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.challenge import Challenge, as_played
from puzzles._tile.model.faults import laid_in, named, position_fault, selection_shown
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.model.selections import Leave, selected, selection_of
from puzzles._tile.model.tiling import Tiling, pieces_of, read_for, require_tiling, tiling_of
from puzzles._tile.rules.problem import KindPlacement, Problem, Solution
from puzzles._tile.rules.solutions import Judge, require_solution
from puzzles._tile.search.deductions import forced_step
from puzzles._tile.search.planner import find
from puzzles._tile.verbs.hint_reasons import dead_end_reason, free_choice, step_reason
from puzzles._tile.verbs.reasons import reason_against

_MOST_PIECES_NAMED = 6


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
    challenge = as_played(challenge, flip)
    control = control or Control()
    selection = None
    if so_far is not None:
        so_far = read_for(challenge, so_far)
        if leave is None:
            selection = selection_shown(challenge, so_far)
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
    if challenge.lattice.dimensions == 3:
        return _solid_hint(challenge, problem, laid, position, found, control)
    require_solution(Judge(rest), found)
    shown = pieces_of(position)
    taken = [piece.label for piece in shown]
    if step := forced_step(rest):
        assert step.placement in found, "every solution has a forced piece"
        (next_piece,) = labelled(challenge, rest, [step.placement], taken)
        reason: Reason | None = step_reason(challenge, rest, step, next_piece)
    else:
        next_piece = labelled(challenge, rest, found, taken)[0]
        reason = free_choice(challenge, rest, next_piece, control)
    position = tiling_of(challenge, problem.opened, [*shown, next_piece])
    return replace(_step(challenge, next_piece, position), reason=reason)


def _solid_hint(
    challenge: Challenge,
    problem: Problem,
    laid: Mapping[KindPlacement, LaidPiece],
    position: Tiling,
    found: Solution,
    control: Control,
) -> Hint[Tiling]:
    """It follows the completion that is easiest to build."""
    # Flat boards start sooner without these.
    from puzzles._tile.search.building.easiest import can_build, easiest
    from puzzles._tile.search.building.order import BuildingOrder
    from puzzles._tile.verbs.solid_hint import next_step

    rest, shown = problem.after(laid), pieces_of(position)
    best = easiest(rest, found, control)
    if best.all_locked and laid and can_build(problem, control):
        blame = culprits(laid, lambda kept: can_build(problem.after(kept), control))
        advice = _take_off(challenge, laid, blame, position)
        return replace(
            advice,
            message=f"the other pieces would fit, but you could not get them in: {advice.message}",
        )
    require_solution(Judge(rest), best.solution)
    to_lay = labelled(challenge, rest, best.solution, [piece.label for piece in shown])
    left = [piece.cells for piece in to_lay]
    ready = BuildingOrder(rest, left, control).can_come_next(left)
    forced = forced_step(rest, among=[each for each in best.solution if each[1] in ready])
    wanted = forced.placement[1] if forced and forced.placement else None
    pieces, before, how = next_step(challenge, shown, to_lay, wanted, control)
    position = tiling_of(challenge, problem.opened, [*shown, *pieces])
    steps = [_step(challenge, piece, position) for piece in pieces]
    if len(steps) == 1:
        lay = steps[0].message
    else:
        lay = f"lay {_names_of(challenge, pieces, pieces)} as shown"
    message = "; ".join(filter(None, (before, lay, how)))
    cells = tuple(cell for step in steps for cell in step.cells)
    reason = None
    deduced = [piece for piece in pieces if piece.cells == wanted]
    if forced and deduced:
        reason = step_reason(challenge, rest, forced, deduced[0])
    elif len(pieces) == 1:
        reason = free_choice(challenge, rest, pieces[0], control)
    return Hint(HintKind.STEP, message, position, cells, reason)


def _step(challenge: Challenge, piece: LaidPiece, position: Tiling) -> Hint[Tiling]:
    """The hint to lay this piece, which the position already has."""
    cells = tuple(sorted(piece.cells, key=reading_order))
    message = f"lay {named(challenge, piece)}"
    if covered := covering(challenge, piece.cells):
        message += f": {covered}"
    else:
        message += f" as shown, starting at {challenge.lattice.describe(cells[0])}"
    return Hint(HintKind.STEP, message, position, cells)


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
    if not laid:
        if obstacle := reason_against(challenge, problem):
            return Hint(HintKind.DEAD_END, obstacle, position)
        message = "the pieces left cannot fill the rest"
        why = dead_end_reason(challenge, problem)
        return Hint(HintKind.DEAD_END, message, position, reason=why)
    # A position that can be finished starts sooner without it.
    from puzzles._tile.search.take_back import to_take_off

    reason = reason_against(challenge, problem)
    blame = None if reason else to_take_off(problem, laid, control)
    if blame is None or (len(blame.moves) == len(laid) and find(problem, control) is None):
        message = "the puzzle has no solution, wherever the pieces go"
        return Hint(HintKind.DEAD_END, f"{message}: {reason}" if reason else message, position)
    advice = _take_off(challenge, laid, blame, position)
    return replace(advice, reason=dead_end_reason(challenge, problem.after(laid)))


def _take_off(
    challenge: Challenge,
    laid: Mapping[KindPlacement, LaidPiece],
    blame: Blame[KindPlacement],
    position: Tiling,
) -> Hint[Tiling]:
    blamed = [laid[placement] for placement in blame.moves]
    cells = tuple(cell for piece in blamed for cell in sorted(piece.cells, key=reading_order))
    message = f"take off {_names_of(challenge, blamed, laid.values())} to go on"
    if not blame.is_fewest:
        message += f"; {MAYBE_FEWER}"
    return Hint(HintKind.DEAD_END, message, position, cells)


def _names_of(challenge: Challenge, pieces: list[LaidPiece], among: Iterable[LaidPiece]) -> str:
    """A piece that shares its label with another is also told by its place."""
    if len(pieces) > _MOST_PIECES_NAMED:
        return f"the {len(pieces):,} marked pieces"
    uses = Counter(piece.label.casefold() for piece in among)
    return listed(
        [named(challenge, piece, with_place=uses[piece.label.casefold()] > 1) for piece in pieces]
    )
