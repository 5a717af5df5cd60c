"""Shortest solutions: first the fewest plank moves, then the steps that make them."""

from collections.abc import Iterator
from itertools import islice

from puzzles._core.control import Control
from puzzles._river.grid import Peg
from puzzles._river.model import Board, Move, MoveType, grid_of
from puzzles._river.search.space import Layer, Space, require_room
from puzzles._river.search.spans import Mask, Spans, members

# The planks on the board after each lift and each lay of any solution with the fewest of those.
Corridor = list[set[Mask]]

# The planks, the hiker, the held length or 0, and how far along the corridor he is.
_Stance = tuple[Mask, Peg, int, int]
# The number of planks laid so far, the stance before, and the move from there.
_Arrival = tuple[int, _Stance | None, MoveType, Peg]

_BYTES_PER_STANCE = 320  # Besides its mask.
_STANCES_PER_POLL = 512


def spans_of(board: Board) -> Spans:
    grid = grid_of(board)
    lengths = {grid.length(plank) for plank in board.planks}
    return Spans(grid, board.pegs, lengths | {board.held} if board.held else lengths)


def within_reach(spans: Spans, hiker: Peg) -> set[Peg]:
    """The pegs that the hiker could walk to with a plank on every span."""
    reached, queue = {hiker}, [hiker]
    for peg in queue:
        fresh = {end for plank in spans.planks(spans.at[peg]) for end in plank} - reached
        reached |= fresh
        queue += fresh
    return reached


def find_corridor(board: Board, spans: Spans, finish: Peg, control: Control) -> Corridor | None:
    """None if there is no solution."""
    space = Space(spans, len(board.planks) + bool(board.held), control)
    start = space.state(spans.mask(board.planks), board.hiker, board.held or 0)
    layers: list[Layer] = []
    for layer in space.layers({start}):
        if useful := space.reaching(finish, layer):
            break
        layers.append(layer)
    else:
        return None
    corridor = [useful]
    while layers:
        corridor.append(space.neighbours(corridor[-1], but=set()) & layers.pop())
    return [{space.planks(state) for state in layer} for layer in reversed(corridor)]


def fewest_steps(
    board: Board, spans: Spans, corridor: Corridor | None, control: Control
) -> list[Move]:
    """A shortest list of steps on a solvable board, within the corridor if there is one.

    Of several, it is one with the fewest plank moves.
    """
    exits = {
        peg: [(span, sum(spans.ends[span]) - peg) for span in members(spans.at[peg])]
        for peg in board.pegs
    }
    start = (spans.mask(board.planks), board.hiker, board.held or 0, 0)
    layer: dict[_Stance, _Arrival] = {start: (0, None, MoveType.WALK, board.hiker)}
    seen = dict(layer)
    while not (goals := [stance for stance in layer if stance[1] == board.finish]):
        assert layer, "the board is known to be solvable"
        following: dict[_Stance, _Arrival] = {}
        stances = iter(layer)
        while batch := list(islice(stances, _STANCES_PER_POLL)):
            control.poll(len(batch))
            require_room(len(seen) + len(following), _BYTES_PER_STANCE + spans.width // 8)
            for stance in batch:
                for kind, peg, target in _steps(spans, exits[stance[1]], corridor, stance):
                    if target not in seen:
                        laid = layer[stance][0] + (kind is MoveType.PLACE)
                        if target not in following or laid < following[target][0]:
                            following[target] = laid, stance, kind, peg
        layer = following
        seen |= layer
    return _steps_to(min(goals, key=lambda goal: seen[goal][0]), seen)


def _steps(
    spans: Spans, exits: list[tuple[int, Peg]], corridor: Corridor | None, stance: _Stance
) -> Iterator[tuple[MoveType, Peg, _Stance]]:
    planks, hiker, held, stage = stance
    for span, peg in exits:
        if planks & spans.bit[span]:
            yield MoveType.WALK, peg, (planks, peg, held, stage)
            if held:
                continue
            kind, in_hand = MoveType.GRAB, spans.length[span]
        elif held == spans.length[span] and not planks & spans.clashing[span]:
            kind, in_hand = MoveType.PLACE, 0
        else:
            continue
        moved = planks ^ spans.toggle[span]
        if corridor is None:
            yield kind, peg, (moved, hiker, in_hand, 0)
        elif stage + 1 < len(corridor) and moved in corridor[stage + 1]:
            yield kind, peg, (moved, hiker, in_hand, stage + 1)


def _steps_to(goal: _Stance, arrivals: dict[_Stance, _Arrival]) -> list[Move]:
    steps = []
    _, before, kind, peg = arrivals[goal]
    while before:
        steps.append(Move(kind, peg))
        _, before, kind, peg = arrivals[before]
    return steps[::-1]
