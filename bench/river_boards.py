"""Large rivers that are full of planks."""

from random import Random

from puzzles._river.grid import Grid
from puzzles.river import Board


def crowded(seed: int, side: int = 32, *, pegged: float = 1, channels: int = 1) -> Board:
    """Planks on nearly every gap, but none across some channels between the hiker and the finish.

    `pegged` is the share of holes with a peg, so below 1 the planks have mixed lengths.
    """
    random = Random(seed)
    grid = Grid(side, side)
    pegs = {1, side**2, *(hole for hole in grid.holes if random.random() < pegged)}
    banks = [side * row for row in random.sample(range(1, side), channels)]
    gaps = grid.gaps(pegs)
    planks, covered = [], set[int]()
    for gap in random.sample(gaps, len(gaps)):
        spans_a_channel = any(gap[0] <= bank < gap[1] for bank in banks)
        if not spans_a_channel and covered.isdisjoint(grid.under(gap)):
            planks.append(gap)
            covered.update(grid.under(gap))
    hiker, finish = random.choice(sorted(pegs)[:side]), random.choice(sorted(pegs)[-side:])
    return Board(pegs, planks, hiker, finish, width=side, height=side)


def wide_channel(long_plank_row: int) -> Board:
    """Short planks on both banks of a channel that only the one long plank can bridge."""
    grid = Grid(32, 32)
    under = grid.peg((30, long_plank_row))
    pegs = [hole for hole in grid.holes if grid.cell(hole)[1] != 16 and hole != under]
    planks = [gap for gap in grid.gaps(pegs) if grid.length(gap) == 1]
    return Board(pegs, [*planks, (under - 1, under + 1)], 1, 993, width=32, height=32)
