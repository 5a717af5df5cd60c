"""What a user is told about a puzzle that has no solution."""

from puzzles._core.control import Control
from puzzles._core.errors import NodeLimitReached, TimedOut
from puzzles._protocol.report import Obstacle
from puzzles._tile.draw import draw_proof
from puzzles._tile.formats.grids import format_marks
from puzzles._tile.formats.map_writer import is_map
from puzzles._tile.front.fields import proof_fields
from puzzles._tile.model import Challenge, problem_of, stock_of
from puzzles._tile.obstacles import BRIEF, proof_within, simple_reason
from puzzles._tile.polyforms import named_shape
from puzzles._tile.problem import Supply, posed
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.proofs import Proof
from puzzles._tile.selections import Selection, open_cells, open_counts, selected

_SEARCHED = Obstacle("the search tried every way")


def explain(
    challenge: Challenge, selection: Selection | None, flip: bool, control: Control
) -> Obstacle | None:
    """With no selection, only a reason that holds for every one."""
    if reason := simple_reason(challenge, selection, flip):
        return Obstacle(reason + _advice(challenge, selection, flip))
    if selection is None and challenge.areas:
        return None
    try:
        proof = proof_within(challenge, selected(challenge, selection or (), flip), BRIEF, control)
    except (TimedOut, NodeLimitReached):  # The verdict stands without a proof.
        return _SEARCHED
    if proof is None:
        return _SEARCHED
    return Obstacle(
        proof.reason,
        proof_fields(challenge, proof),
        lambda: draw_proof(challenge, proof)._replace(caption="no solution"),
        _sketch(challenge, proof) if "chequerboard" not in proof.reason else "",
    )


def _advice(challenge: Challenge, selection: Selection | None, flip: bool) -> str:
    """What to change, if it is the areas that differ."""
    problem = problem_of(challenge, flip)
    counts = [len(open_cells(challenge, selection))] if selection else open_counts(challenge)
    if any(can_add_up(problem, left_open) for left_open in counts):
        return ""
    tetris = list(map(_as_in_tetris, stock_of(challenge)))
    names = [new.name for new in tetris if new not in stock_of(challenge)]
    smaller = posed(challenge.lattice, challenge.board, tetris, gaps=challenge.gaps)
    if any(can_add_up(smaller, left_open) for left_open in counts):
        return f"; a letter alone is a piece of five cells: for four, write {' '.join(names)}"
    where = "in a picture file (see 'puzzles tile export'), " if is_map(challenge) else ""
    if sum(kind.size * kind.least for kind in problem.kinds) > len(problem.cells) - max(counts):
        return f"; {where}'x0-1' after a piece or a set lets it stay out"
    return f"; {where}the line 'gaps: yes' lets cells stay empty"


def _as_in_tetris(piece: Supply) -> Supply:
    """A pentomino as the tetromino of the same letter, if there is one."""
    if piece.placed or piece.cells != named_shape(piece.name):
        return piece
    cells = named_shape(f"{piece.name}4")
    return (
        piece._replace(cells=cells, name=f"{piece.name}4")
        if cells and cells != piece.cells
        else piece
    )


def _sketch(challenge: Challenge, proof: Proof) -> str:
    marks = {cell: str(weight) for cell, weight in proof.weights.items()}
    key = "\n1 is dark and 0 is light" if set(proof.weights.values()) <= {0, 1} else ""
    return format_marks(challenge.lattice, marks, "#") + key
