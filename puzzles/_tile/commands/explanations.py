"""What a user is told about a puzzle that has no solution."""

from contextlib import suppress

from puzzles._core.control import Control
from puzzles._core.errors import NodeLimitReached, TimedOut
from puzzles._core.text import listed
from puzzles._drawing.model import Drawing, Square
from puzzles._protocol.report import Obstacle
from puzzles._tile.commands.fields import proof_fields
from puzzles._tile.drawing.boards import draw, draw_proof, shaded_proof
from puzzles._tile.formats.grid_writer import format_marks
from puzzles._tile.formats.map_writer import is_map
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.challenge import Challenge, problem_of, stock_of
from puzzles._tile.model.faults import face_up
from puzzles._tile.model.piece_labels import in_words
from puzzles._tile.model.piece_names import named_shape
from puzzles._tile.model.selections import Selection, open_cells, open_counts, selected
from puzzles._tile.model.tiling import tiling_of
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.rules.problem import Copies, Problem, posed
from puzzles._tile.rules.proofs import Proof
from puzzles._tile.search.planner import verdict_on
from puzzles._tile.verbs.reasons import QUICK_EFFORT, proof_within, simple_reason
from puzzles._tile.verbs.slips_in_pieces import Mirroring, mirrorings_that_solve, pieces_in_parts

_MOST_NAMED = 4
_AMBER = (254, 243, 199), (240, 160, 30)


def explain(challenge: Challenge, selection: Selection | None, control: Control) -> Obstacle | None:
    """For a caller who has not kept the verdict. With no selection, only a reason that holds for
    every one."""
    if selection is None and challenge.areas:
        return _simple(challenge, selection)
    obstacle = _explained(challenge, selection or (), control, may_search=True)
    return _with_slips(challenge, obstacle, control)


def explain_verdict(
    challenge: Challenge, selection: Selection, proof: Proof | None, control: Control
) -> Obstacle:
    """`proof` is the one that settled it, if any did."""
    if proof:
        return _with_slips(challenge, _proved(challenge, proof), control)
    obstacle = _explained(challenge, selection, control, may_search=False)
    return _with_slips(challenge, obstacle, control)


def _with_slips(challenge: Challenge, obstacle: Obstacle, control: Control) -> Obstacle:
    """Solid pieces are easily drawn wrong, so it says which one may be."""
    if challenge.lattice.dimensions == 2:
        return obstacle
    reasons = [obstacle.reason]
    fields = dict(obstacle.fields)
    if broken := pieces_in_parts(challenge):
        fields["pieces_in_parts"] = [piece.name for piece, _ in broken]
        reasons.append(_in_parts(broken))
    if mirrorings := mirrorings_that_solve(challenge, control):
        fields["solvable_if_mirrored"] = [[at.name for at in way.pieces] for way in mirrorings]
        reasons.append(_if_mirrored(mirrorings))
    return obstacle._replace(reason="; ".join(reasons), fields=fields)


def _in_parts(broken: list[tuple[Copies, int]]) -> str:
    claims = [
        f"{in_words(piece)} is in {'two' if number == 2 else number} parts"
        for piece, number in broken[:_MOST_NAMED]
    ]
    return f"{listed(claims)}: check that the rows and layers line up"


def _if_mirrored(mirrorings: list[Mirroring]) -> str:
    if len(mirrorings[0].pieces) > 1:
        return (
            "with every piece as its mirror image there is a solution: "
            "check that layers are drawn from the bottom up, each seen from above"
        )
    names = []
    for (piece,), just_one in mirrorings:
        names.append(f"one copy of {in_words(piece)}" if just_one else in_words(piece))
    return (
        f"with the mirror image of {' or '.join(names)} there is a solution: "
        "check that its layers are drawn from the bottom up, each seen from above"
    )


def _simple(challenge: Challenge, selection: Selection | None) -> Obstacle | None:
    reason = simple_reason(challenge, selection)
    return Obstacle(reason + _advice(challenge, selection)) if reason else None


def _explained(
    challenge: Challenge, selection: Selection, control: Control, may_search: bool
) -> Obstacle:
    if obstacle := _simple(challenge, selection):
        return obstacle
    proof = _proof_of(challenge, selection, control, may_search)
    return _proved(challenge, proof) if proof else _exhausted(challenge)


def _proof_of(
    challenge: Challenge, selection: Selection, control: Control, may_search: bool
) -> Proof | None:
    """A proof reads better than "every way", so one is looked for even if the search has won."""
    problem = selected(challenge, selection)
    proof = None
    with suppress(TimedOut, NodeLimitReached):  # The verdict stands without a proof.
        proof = proof_within(challenge, problem, QUICK_EFFORT, control)
        if proof is None and may_search:
            proof = verdict_on(problem, control).proof
    return proof


def _exhausted(challenge: Challenge) -> Obstacle:
    return Obstacle("the search tried every way" + face_up(challenge))


def _proved(challenge: Challenge, proof: Proof) -> Obstacle:
    return Obstacle(
        proof.reason,
        proof_fields(challenge, proof),
        lambda: draw_proof(challenge, proof)._replace(caption="no solution"),
        _sketch(challenge, proof),
    )


def plain_obstacle(challenge: Challenge, selection: Selection, control: Control) -> Obstacle | None:
    """For a player: it names what the board shows, and has no advice on what to write in a file."""
    if reason := simple_reason(challenge, selection):
        return Obstacle(reason)
    opened, labels = open_cells(challenge, selection), printed_labels(challenge)
    if cells := _out_of_reach(selected(challenge, selection), control):
        names = [labels.get(cell) for cell in cells]
        where = (
            challenge.lattice.describe(cells[0])
            if len(cells) == 1
            else f"the {len(cells):,} marked cells"
        )
        if all(names) and len(names) <= _MOST_NAMED:
            where = " or ".join(filter(None, names))
        board = draw(challenge, tiling_of(challenge, opened))
        marked = {cell: Square("fault", labels.get(cell, "")) for cell in cells}
        board = board._replace(squares={**board.squares, **marked}, faults=cells)
        return Obstacle(f"no piece can reach {where}", draw=lambda: board)
    proof = _proof_of(challenge, selection, control, may_search=True)
    if not proof:
        return _exhausted(challenge)
    return _proved(challenge, proof)._replace(draw=lambda: _on_the_board(challenge, proof, opened))


def _on_the_board(challenge: Challenge, proof: Proof, opened: Shape) -> Drawing:
    """With the board's labels. Beside pegs or a date, grey cells would pass for more of those."""
    drawing = shaded_proof(challenge, proof, _AMBER) if opened else draw_proof(challenge, proof)
    labels, squares = printed_labels(challenge), dict(drawing.squares)
    squares |= dict.fromkeys(opened, Square("solid"))
    for cell, label in labels.items():
        if cell in squares and not squares[cell].label:
            squares[cell] = squares[cell]._replace(label=label)
    return drawing._replace(squares=squares, caption="no solution")


def _out_of_reach(problem: Problem, control: Control) -> list[Cell]:
    """The cells that must be covered, and that no piece can lie on."""
    unreached = set(problem.cells)
    for kind in problem.kinds:
        control.poll()
        if not unreached:
            break
        unreached.difference_update(*problem.placements(kind))
    return [cell for cell in problem.cells if cell in unreached]


def _advice(challenge: Challenge, selection: Selection | None) -> str:
    """What to change, if it is the areas that differ."""
    problem = problem_of(challenge)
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


def _as_in_tetris(piece: Copies) -> Copies:
    """A pentomino as the tetromino of the same letter, if there is one."""
    if piece.placed or piece.cells != named_shape(piece.name):
        return piece
    cells = named_shape(f"{piece.name}4")
    if not cells or cells == piece.cells:
        return piece
    return piece._replace(cells=cells, name=f"{piece.name}4")


def _sketch(challenge: Challenge, proof: Proof) -> str:
    """A chequerboard needs none."""
    colours = {(challenge.lattice.colour(cell), weight) for cell, weight in proof.weights.items()}
    if colours in ({(1, 1), (-1, 0)}, {(1, 0), (-1, 1)}):
        return ""
    marks = {cell: str(weight) for cell, weight in proof.weights.items()}
    key = "\n1 is dark and 0 is light" if set(proof.weights.values()) <= {0, 1} else ""
    return format_marks(challenge.lattice, marks, "#") + key
