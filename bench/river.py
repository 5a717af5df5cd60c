"""River Crossing beside a plain step-by-step search, and the generator by level."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from statistics import median

from bench.measure import Row, duration, isolated, outside_lines, print_table, require, timed
from bench.river_boards import crowded, wide_channel
from puzzles import Control, Level, river
from puzzles._river.generate import GRADES
from puzzles._river.rules import plank_moves
from puzzles._river.solve import FEWEST, Fewest
from puzzles.river import Board
from tests.oracles import river as plain

REPEATS = 5
CHECKED = 20  # New boards at each level. The plain search takes longer than making one.
BEYOND_THE_CARDS = 33

# Three full rows of pegs, four short planks, and a finish that no plank can reach.
DENSE = Board([5, *range(21, 36)], [(peg, peg + 1) for peg in range(21, 25)], 21, 5)
# Here a stranded plank would fit the last gap, so that only a search of every state can tell.
STRANDED = Board([1, *DENSE.pegs], [(1, 5), *DENSE.planks], 21, 5)


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS='river'", description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="boards to generate at each level")
    parser.add_argument("--limit", action="store_true", help="also run into the memory limit")
    arguments = parser.parse_args(argv)
    print_table(("boards", "fewest", "solve", "nodes", "plain search", "ratio"), _solver_rows())
    print_table(
        ("32x32", "planks", "plank moves", "solve", "by steps", "hint", "check"), _crowded_rows()
    )
    print_table(
        ("generate", "seeds", "total", "median", "worst", "plank moves"),
        _generator_rows(arguments.seeds),
    )
    if arguments.limit:
        seconds, megabytes, message = isolated(_run_into_the_limit)
        print(f"\n15x15 full of pegs: {duration(seconds)}, {megabytes:.0f} MB at peak; {message}")


def _board_sets() -> Iterator[tuple[str, list[Board]]]:
    yield "40 built-in", [river.builtin(name) for name in river.builtin_names()]
    if rows := outside_lines("river/boards.jsonl"):
        yield "40 cards", [river.parse(json.dumps(row["board"])) for row in rows[:40]]


def _solver_rows() -> Iterator[Row]:
    for name, boards in _board_sets():
        for fewest in FEWEST:
            yield name, fewest, *_race(boards, fewest)
    yield "dense, no solution", "planks", *_race([DENSE], "planks")
    yield "dense, every state", "planks", *_race([STRANDED], "planks")


def _race(boards: list[Board], fewest: Fewest) -> tuple[str, ...]:
    texts = [river.format(board) for board in boards]

    def solve_all() -> tuple[list[list[river.Move] | None], int]:
        control = Control()
        solve = partial(river.solve, fewest=fewest, control=control)
        return [solve(river.parse(text)) for text in texts], control.nodes

    seconds, (solutions, nodes) = timed(solve_all, REPEATS)
    plain_seconds, bests = timed(lambda: [plain.best(river.parse(text), fewest) for text in texts])
    for board, steps, best in zip(boards, solutions, bests, strict=True):
        message = f"the two searches differ on\n{river.format(board)}"
        require((steps is None) == (best is None), message)
        require(steps is None or plain.cost(board, steps) == best, message)
    return (
        duration(seconds),
        f"{nodes:,}",
        duration(plain_seconds),
        f"{plain_seconds / seconds:.0f}x",
    )


def _crowded_rows() -> Iterator[Row]:
    for channels in range(4):
        yield "one length", *_crowded_figures(crowded(0, channels=channels))
    for channels in range(1, 4):
        yield "mixed lengths", *_crowded_figures(crowded(0, pegged=0.8, channels=channels))
    yield "one long plank", *_crowded_figures(wide_channel(long_plank_row=0))
    yield "no solution", *_crowded_figures(wide_channel(long_plank_row=31))


def _crowded_figures(board: Board) -> Row:
    """Each time includes reading the board."""
    text, steps = river.format(board), river.solve(board)
    answer = river.to_booklet(board, steps or [])
    require((river.check(board, answer) is None) == (steps is not None), text)
    works = (
        lambda: river.solve(river.parse(text)),
        lambda: river.solve(river.parse(text), fewest="steps"),
        lambda: river.hint(river.parse(text)),
        lambda: river.check(river.parse(text), answer),
    )
    moves = "none" if steps is None else len(plank_moves(board, steps))
    return len(board.planks), moves, *(duration(timed(work, 3)[0]) for work in works)


def _generator_rows(seeds: int) -> Iterator[Row]:
    orders = [(str(level), level, GRADES[level].least_moves) for level in Level]
    for name, level, least in [*orders, ("--min-moves 33", Level.EXPERT, BEYOND_THE_CARDS)]:
        make = partial(river.generate, level=level, min_moves=least)
        count = min(seeds, CHECKED) if least == BEYOND_THE_CARDS else seeds
        runs = [timed(partial(make, seed)) for seed in range(1, count + 1)]
        times = [seconds for seconds, _ in runs]
        moves = [(plain.best(board) or (0, 0))[0] for _, board in runs[:CHECKED]]
        require(least <= min(moves) and max(moves) <= GRADES[level].most_moves, f"{name}: {moves}")
        figures = map(duration, (sum(times), median(times), max(times)))
        yield name, count, *figures, f"{min(moves)} to {max(moves)}"


def _run_into_the_limit() -> str:
    planks = [(peg, peg + 1) for peg in range(1, 6)]
    try:
        river.solve(Board(range(1, 226), planks, 1, 225, width=15, height=15))
    except MemoryError as error:
        return str(error)
    return "solved within the limit"
