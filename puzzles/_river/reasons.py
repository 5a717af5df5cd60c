"""Why a plank move helps, or why a board has no solution, where that can be said briefly.

A way is a chain of gaps from the hiker to the finish, each of which some plank is the length of.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise

from puzzles._core.outcomes import Reason
from puzzles._river.grid import Peg, Plank, plank_between
from puzzles._river.model import Board, PlankMove, changed, grid_of, laying_fault
from puzzles._river.rules import require_finish

Namer = Callable[[Plank], str]

SEVERAL = Reason(
    "several",
    "there is more than one shortest way across, and this is one of them",
    "there is more than one shortest way across, so try a move that leads somewhere new",
)


def why_move(
    board: Board, due: Sequence[PlankMove], made: Sequence[PlankMove], name: Namer
) -> Reason | None:
    """The reason for the first of the plank moves that are due in a best solution."""
    if not due:
        flag = grid_of(board).cells(require_finish(board))
        return Reason(
            "open_way", "the planks already lead to the finish", "follow the planks", flag
        )
    needed = _needed_gaps(board)
    return (
        _needed_gap(board, due[0], needed, name)
        or _last_gap(board, due, name)
        or _only_move(board, due[0], made, name)
        or _fetch(board, due, needed, name)
        or _carry(board, due, needed, name)
        or _next_plank(board, due, name)
        or _next_gap(board, due, name)
    )


def why_stuck(board: Board) -> Reason | None:
    """A short proof that the hiker cannot get across, if there is one."""
    grid = grid_of(board)
    if not board.held and not _planks_in_reach(board):
        message = "the hiker has no plank to walk on or to pick up"
        return Reason("no_plank", message, "look at the hiker's peg", grid.cells(board.hiker))
    furthest = _joined(board.hiker, _fitting_gaps(board))
    if board.finish in furthest:
        return None
    return Reason(
        "no_way",
        "every way to the finish has a gap that none of the planks fits",
        "look at the gaps on the way to the finish: are the planks the right length?",
        grid.cells(*sorted(furthest)),
    )


def _needed_gap(board: Board, move: PlankMove, needed: list[Plank], name: Namer) -> Reason | None:
    if move.laid not in needed:
        return None
    return Reason(
        "needed_gap",
        f"every way to the finish crosses the gap {name(move.laid)}, "
        f"and {_plank(move, name)} fits it",
        "look for a gap that every way to the finish crosses",
        grid_of(board).cells(*move.laid),
        {"gap": move.laid},
    )


def _last_gap(board: Board, due: Sequence[PlankMove], name: Namer) -> Reason | None:
    if len(due) > 1:
        return None
    return Reason(
        "last_gap",
        f"a plank on the gap {name(due[0].laid)} opens the way to the finish",
        "you are one plank move from the finish: which gap is still open?",
        grid_of(board).cells(*due[0].laid),
        {"gap": due[0].laid},
    )


def _only_move(
    board: Board, move: PlankMove, made: Sequence[PlankMove], name: Namer
) -> Reason | None:
    undoing = {(last.laid, last.lifted) for last in made[-1:]}
    others = set(islice(_legal_moves(board), 3)) - {move}  # Of three, one must be a real choice.
    if not others <= undoing:
        return None
    but = ", unless you undo your last move" if others else ""
    return Reason(
        "only_move",
        f"the only thing to do is to put {_plank(move, name)} on the gap {name(move.laid)}{but}",
        f"look at {_plank(move, name)}: where can it go?",
        grid_of(board).cells(*move.lifted or (board.hiker,)),
        {"can_undo": bool(others)},
    )


def _fetch(
    board: Board, due: Sequence[PlankMove], needed: list[Plank], name: Namer
) -> Reason | None:
    """The move leads to a plank of a length that is needed, when none such is at hand."""
    grid = grid_of(board)
    at_hand = {board.held, *map(grid.length, _planks_in_reach(board))}
    gained = _planks_in_reach(_after(board, due[0]))
    for gap in needed:
        length = grid.length(gap)
        if gap in board.planks or length in at_hand:
            continue
        for later in due:
            if later.lifted in gained and grid.length(later.laid) == length:
                return Reason(
                    "fetch",
                    f"every way to the finish crosses the gap {name(gap)}, which needs a plank "
                    f"that is {length} long, so go and get {_plank(later, name)}",
                    f"look at the gap {name(gap)}: which plank fits it?",
                    grid.cells(*gap),
                    {"gap": gap, "plank": later.lifted},
                )
    return None


def _carry(
    board: Board, due: Sequence[PlankMove], needed: list[Plank], name: Namer
) -> Reason | None:
    """The solution's next use of the plank that is moved is on a gap that every way crosses."""
    move = due[0]
    gap = next((later.laid for later in due[1:] if later.lifted == move.laid), None)
    if gap is None or gap not in needed or gap in board.planks:
        return None
    return Reason(
        "carry",
        f"every way to the finish crosses the gap {name(gap)}, so start taking "
        f"{_plank(move, name)} there, and put it down on {name(move.laid)} for now",
        f"look at the gap {name(gap)}: how can you bring a plank to it?",
        grid_of(board).cells(*gap),
        {"gap": gap},
    )


def _next_plank(board: Board, due: Sequence[PlankMove], name: Namer) -> Reason | None:
    """The move leads to the plank that the solution moves next."""
    move, (plank, _) = due[:2]
    if plank is None or plank == move.laid or plank in _planks_in_reach(board):
        return None
    return Reason(
        "next_plank",
        f"a plank on {name(move.laid)} lets you walk to plank {name(plank)}, "
        "and you will want to move that one next",
        f"you will want plank {name(plank)} soon: how can you walk to it?",
        grid_of(board).cells(*plank),
        {"plank": plank},
    )


def _next_gap(board: Board, due: Sequence[PlankMove], name: Namer) -> Reason | None:
    """The move leads to the gap that the solution bridges next."""
    move, (_, gap) = due[:2]
    if _joined(board.hiker, board.planks).intersection(gap):
        return None
    return Reason(
        "next_gap",
        f"a plank on {name(move.laid)} lets you walk to the gap {name(gap)}, "
        "and you will want to put a plank there next",
        f"you will want a plank on the gap {name(gap)} soon: how can you walk there?",
        grid_of(board).cells(*gap),
        {"gap": gap},
    )


def _plank(move: PlankMove, name: Namer) -> str:
    return f"plank {name(move.lifted)}" if move.lifted else "the plank in hand"


def _after(board: Board, move: PlankMove) -> Board:
    planks = board.planks - {move.lifted} | {move.laid}
    return changed(board, planks=planks, held=None, hiker=move.laid[0])


def _legal_moves(board: Board) -> Iterator[PlankMove]:
    grid = grid_of(board)
    island = _joined(board.hiker, board.planks)
    gaps: dict[int | None, list[Plank]] = defaultdict(list)  # The open ones in reach, by length.
    for gap in grid.gaps(board.pegs):
        if gap not in board.planks and island.intersection(gap):
            gaps[grid.length(gap)].append(gap)
    for lifted in [None] if board.held else _planks_in_reach(board):
        length = grid.length(lifted) if lifted else board.held
        if length not in gaps:
            continue
        holding = changed(board, planks=board.planks - {lifted}, held=length)
        for gap in gaps[length]:
            if not laying_fault(holding, gap):
                yield PlankMove(lifted, gap)


def _planks_in_reach(board: Board) -> list[Plank]:
    island = _joined(board.hiker, board.planks)
    return [plank for plank in board.planks if plank[0] in island]


def _fitting_gaps(board: Board) -> list[Plank]:
    grid = grid_of(board)
    lengths = {board.held, *map(grid.length, board.planks)}
    return [gap for gap in grid.gaps(board.pegs) if grid.length(gap) in lengths]


def _needed_gaps(board: Board) -> list[Plank]:
    """The gaps that every way crosses and that the hiker has yet to get over, nearest first."""
    gaps, island = _fitting_gaps(board), _joined(board.hiker, board.planks)
    came_from = _joined_from(board.hiker, gaps)
    way = [require_finish(board)]
    while way[-1] not in island:
        gap = came_from[way[-1]]
        way.append(gap[0] if gap[1] == way[-1] else gap[1])
    way.reverse()
    crossings = [plank_between(*ends) for ends in pairwise(way)]

    # A gap on this way is needed if no other gaps lead from a peg before it to one after it.
    touching = _touching(set(gaps).difference(crossings))
    needed, reached = [], set[Peg]()
    for index, gap in enumerate(crossings):
        if way[index] not in reached:
            reached.update(_spread(way[index], touching), [way[index]])
        if reached.isdisjoint(way[index + 1 :]):
            needed.append(gap)
    return needed


def _joined(start: Peg, gaps: Iterable[Plank]) -> set[Peg]:
    return {start, *_joined_from(start, gaps)}


def _joined_from(start: Peg, gaps: Iterable[Plank]) -> dict[Peg, Plank]:
    """Each other peg that the gaps lead to, with the last gap on the way."""
    return _spread(start, _touching(gaps))


def _touching(gaps: Iterable[Plank]) -> defaultdict[Peg, list[tuple[Peg, Plank]]]:
    touching = defaultdict(list)
    for gap in gaps:
        touching[gap[0]].append((gap[1], gap))
        touching[gap[1]].append((gap[0], gap))
    return touching


def _spread(start: Peg, touching: Mapping[Peg, list[tuple[Peg, Plank]]]) -> dict[Peg, Plank]:
    came_from: dict[Peg, Plank] = {}
    queue = [start]
    for peg in queue:
        for other, gap in touching[peg]:
            if other != start and other not in came_from:
                came_from[other] = gap
                queue.append(other)
    return came_from
