"""River Crossing, one step at a time, with nothing precomputed and nothing shared with the solver.

A state is (planks, hiker, held). A cell is (row, column), and a plank a frozenset of two cells.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count

from puzzles.river import Board

Cell = tuple[int, int]
Plank = frozenset[Cell]
State = tuple[frozenset[Plank], Cell, int | None]


def cell(board: Board, peg: int) -> Cell:
    return divmod(peg - 1, board.width)


def number(board: Board, at: Cell) -> int:
    return at[0] * board.width + at[1] + 1


def first_state(board: Board) -> State:
    planks = frozenset(frozenset(cell(board, end) for end in plank) for plank in board.planks)
    return planks, cell(board, board.hiker), board.held


def water_under(plank: Plank) -> set[Cell]:
    (top, left), (bottom, right) = sorted(plank)
    return {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)} - plank


def moves(board: Board, state: State) -> Iterator[tuple[str, int, State]]:
    planks, hiker, held = state
    for down, across in (-1, 0), (0, 1), (1, 0), (0, -1):
        for gap in count(1):
            there = hiker[0] + gap * down, hiker[1] + gap * across
            if not (0 <= there[0] < board.height and 0 <= there[1] < board.width):
                break
            if (peg := number(board, there)) not in board.pegs:
                continue
            plank = frozenset((hiker, there))
            if plank in planks:
                yield "walk", peg, (planks, there, held)
                if held is None:
                    yield "grab", peg, (planks - {plank}, hiker, gap)
            elif held == gap and not any(water_under(plank) & water_under(p) for p in planks):
                yield "place", peg, (planks | {plank}, hiker, None)
            break


def explore(board: Board, fewest: str = "planks") -> Iterator[tuple[int, int, State]]:
    """Every state with the plank moves and the steps that it takes, cheapest first."""
    order = count()
    queue = [((0, 0), next(order), 0, 0, first_state(board))]
    done = set()
    while queue:
        _, _, laid, steps, state = heappop(queue)
        if state in done:
            continue
        done.add(state)
        yield laid, steps, state
        for kind, _, following in moves(board, state):
            if following not in done:
                cost = laid + (kind == "place"), steps + 1
                rank = cost if fewest == "planks" else cost[::-1]
                heappush(queue, (rank, next(order), *cost, following))


def best(board: Board, fewest: str = "planks") -> tuple[int, int] | None:
    """The plank moves and the steps of a best solution."""
    for laid, steps, (_, hiker, _) in explore(board, fewest):
        if number(board, hiker) == board.finish:
            return laid, steps
    return None


def visited_pegs(board: Board) -> set[int]:
    return {number(board, hiker) for _, _, (_, hiker, _) in explore(board)}


def cost(board: Board, steps: Sequence[tuple[str, int]]) -> tuple[int, int] | None:
    """The plank moves and the steps of a solution, or None if it is not one."""
    state = first_state(board)
    for step in steps:
        legal = {(kind, peg): following for kind, peg, following in moves(board, state)}
        if step not in legal:
            return None
        state = legal[step]
    if number(board, state[1]) != board.finish:
        return None
    return sum(kind == "place" for kind, _ in steps), len(steps)
