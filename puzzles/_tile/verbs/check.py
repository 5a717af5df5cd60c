"""The first thing wrong with a grid: its labels become placements, and the rules judge those."""

from puzzles._core.outcomes import Fault
from puzzles._tile.model.challenge import Challenge, as_played
from puzzles._tile.model.faults import position_fault, selection_shown
from puzzles._tile.model.selections import Leave, selection_of
from puzzles._tile.model.tiling import Tiling, opened_in, read_for, require_tiling


def check(
    challenge: Challenge, answer: Tiling, *, leave: Leave = None, flip: bool = True
) -> Fault | None:
    """None if the tiling is a solution. Without `leave`, any selection will do."""
    require_tiling(challenge, answer)
    challenge = as_played(challenge, flip)
    answer = read_for(challenge, answer)
    selection = None if leave is None else selection_of(challenge, leave)
    if fault := position_fault(challenge, answer, selection, finished=True):
        return fault
    if selection is None and selection_shown(challenge, answer) is None:
        opened = tuple(opened_in(answer))
        return Fault("open", "the open cells are not one from each area", opened)
    return None
