"""Why a puzzle has no solution: by adding up, or by a proof with weights."""

from puzzles._core.cells import describe
from puzzles._core.control import Control
from puzzles._core.outcomes import require_sound
from puzzles._tile.model import Challenge, stock_of
from puzzles._tile.rules.proofs import Proof, check_proof, sums_of
from puzzles._tile.search.areas import area_reason, hollow, misfit
from puzzles._tile.search.cover import Cover, Kind, cover_of
from puzzles._tile.search.race import MILLISECOND, finish, within
from puzzles._tile.selections import Leave, Selection, open_cells, open_counts, selection_of

THOROUGH, BRIEF = 5000 * MILLISECOND, 100 * MILLISECOND


def proof(
    challenge: Challenge, *, leave: Leave = None, flip: bool = True, control: Control | None = None
) -> Proof | None:
    """A checked proof that there is no solution, the simplest that a few seconds can find.

    None says nothing about the puzzle: many have no solution, and no proof of this form.
    """
    return proof_within(
        challenge, selection_of(challenge, leave), flip, THOROUGH, control or Control()
    )


def proof_within(
    challenge: Challenge, selection: Selection, flip: bool, effort: int, control: Control
) -> Proof | None:
    from puzzles._tile.proofs.prover import prove  # Solving starts sooner without these.
    from puzzles._tile.proofs.wording import worded

    cover = cover_of(challenge, flip).without(open_cells(challenge, selection))
    if reason := area_reason(cover) or _misfit_reason(challenge, cover):
        found = Proof(reason, dict.fromkeys(cover.cells, 1))
    elif cover.cells and (
        weighting := finish(within(effort, prove(cover.narrowed(), control)), control)
    ):
        found = worded(weighting, sums_of(challenge, weighting.weights, flip))
    else:
        return None
    require_sound(check_proof(challenge, found, leave=selection, flip=flip))
    return found


def simple_reason(challenge: Challenge, selection: Selection | None, flip: bool) -> str:
    """A reason that needs no search, or nothing. With no selection, it holds for every one."""
    cover = cover_of(challenge, flip)
    if selection is None and challenge.areas:
        reasons = [area_reason(cover, left_open) for left_open in open_counts(challenge)]
        return reasons[-1] if all(reasons) else ""
    opened = open_cells(challenge, selection or ())
    if covered := sorted(opened - cover.numbers.keys()):
        return f"{describe(covered[0])} must stay open, and a placed piece covers it"
    cover = cover.without(opened)
    return area_reason(cover) or _misfit_reason(challenge, cover) or _hole_reason(challenge, cover)


def _misfit_reason(challenge: Challenge, cover: Cover) -> str:
    name = _name_of(challenge, misfit(cover))
    return name and f"piece {name} must be used, and fits nowhere"


def _hole_reason(challenge: Challenge, cover: Cover) -> str:
    name = _name_of(challenge, hollow(cover))
    return name and f"piece {name} must be used, and no piece fits in its hole"


def _name_of(challenge: Challenge, kind: Kind | None) -> str:
    return stock_of(challenge)[kind.pieces[0]].name if kind and kind.pieces else ""
