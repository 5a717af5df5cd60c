"""Why a puzzle has no solution, in words: by adding up, or by a proof with weights."""

from puzzles._core.control import Control
from puzzles._core.outcomes import Fault, require_sound
from puzzles._core.text import plural
from puzzles._tile.model.challenge import Challenge, as_played, problem_of, stock_of
from puzzles._tile.model.piece_labels import in_words
from puzzles._tile.model.selections import Leave, Selection, open_counts, problem_for, selected
from puzzles._tile.rules.obstacles import can_add_up, hollow, misfit
from puzzles._tile.rules.problem import Problem
from puzzles._tile.rules.proofs import Proof, proof_fault
from puzzles._tile.search.race import MILLISECOND, finish, within

# The effort of looking for a proof.
THOROUGH_EFFORT = 5000 * MILLISECOND
QUICK_EFFORT = 100 * MILLISECOND


def proof(
    challenge: Challenge, *, leave: Leave = None, flip: bool = True, control: Control | None = None
) -> Proof | None:
    """A checked proof that there is no solution, the simplest that a few seconds can find.

    None says nothing about the puzzle: many have no solution, and no proof of this form.
    """
    problem = problem_for(as_played(challenge, flip), leave)
    return proof_within(challenge, problem, THOROUGH_EFFORT, control or Control())


def check_proof(
    challenge: Challenge, proof: Proof, *, leave: Leave = None, flip: bool = True
) -> Fault | None:
    """None if the proof's weights show that there is no solution. No search is involved."""
    return proof_fault(problem_for(as_played(challenge, flip), leave), proof)


def proof_within(
    challenge: Challenge, problem: Problem, effort: int, control: Control
) -> Proof | None:
    # Solving starts sooner without it.
    from puzzles._tile.search.proving.prover import prove

    if reason := _area_reason(problem) or _must_be_used(challenge, problem, misfit(problem)):
        found = Proof(reason, dict.fromkeys(problem.cells, 1))
        require_sound(proof_fault(problem, found))
        return found
    if not problem.cells:
        return None
    return finish(within(effort, prove(problem.narrowed(), control)), control)


def simple_reason(challenge: Challenge, selection: Selection | None) -> str:
    """A reason that needs no search, or nothing. With no selection, it holds for every one."""
    if selection is None and challenge.areas:
        reasons = [_area_reason(problem_of(challenge), n) for n in open_counts(challenge)]
        return reasons[-1] if all(reasons) else ""
    return reason_against(challenge, selected(challenge, selection or ()))


def reason_against(challenge: Challenge, problem: Problem) -> str:
    if problem.blocked:
        cell = problem.blocked[0]
        cause = "has a clue" if cell in problem.clues else "a placed piece covers it"
        return f"{problem.lattice.describe(cell)} must stay open, and {cause}"
    return (
        _area_reason(problem)
        or _must_be_used(challenge, problem, misfit(problem))
        or _must_be_used(challenge, problem, hollow(problem), "no piece fits in its hole")
    )


def _area_reason(problem: Problem, left_open: int = 0) -> str:
    if problem.blocked or can_add_up(problem, left_open):
        return ""
    cells = len(problem.cells) - left_open
    most = sum(kind.size * kind.most for kind in problem.kinds)
    if most < cells:
        return f"the pieces cover only {most:,} of {plural(cells, 'cell')}"
    least = sum(kind.size * kind.least for kind in problem.kinds)
    if least > cells:
        return f"the pieces have {plural(least, 'cell')}, and the board only {cells:,}"
    return f"no choice of pieces adds up to {plural(cells, 'cell')}"


def _must_be_used(
    challenge: Challenge, problem: Problem, kind: int | None, trouble: str = "fits nowhere"
) -> str:
    if kind is None:
        return ""
    piece = stock_of(challenge)[problem.kinds[kind].members[0]]
    where = " under these clues" if problem.clues else ""
    return f"{in_words(piece)} must be used, and {trouble}{where}"
