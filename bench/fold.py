"""Folding tiles beside the same method in plain Python; the worst kata grid; the generator."""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial, reduce
from operator import or_
from random import Random
from statistics import median

from bench.measure import duration, isolated, outside_lines, print_table, require, timed
from puzzles import Control, Level, fold

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

Folds = tuple[str, ...]
Shapes = dict[int, Folds]  # Cells, as bit y * width + x, and the folds that lead to them.


def plain_shapes(challenge: fold.Challenge, colour: str) -> Shapes:
    """Every shape that the colour can fold into while the others stay put."""
    width, height, cells = challenge.width, challenge.height, "".join(challenge.rows)
    ys, xs = zip(*(divmod(i, width) for i, cell in enumerate(cells) if cell == colour), strict=True)
    start = [
        "".join("01"[cell == colour] for cell in row[min(xs) : max(xs) + 1])
        for row in challenge.rows[min(ys) : max(ys) + 1]
    ]
    blocked = int("".join("10"[cell in (colour, ".")] for cell in reversed(cells)), 2)
    waiting: list[tuple[int, int, list[str], Folds]] = [(min(xs), min(ys), start, ())]
    shapes, boxes_tried = {}, set()
    while waiting:
        x, y, rows, folds = waiting.pop()
        w, h = len(rows[0]), len(rows)
        if (x, y, w, h) in boxes_tried or not (0 <= x <= width - w and 0 <= y <= height - h):
            continue
        boxes_tried.add((x, y, w, h))
        bits = int(("0" * (width - w)).join(rows)[::-1], 2) << y * width + x
        if not bits & blocked:
            shapes[bits] = folds
            waiting += [
                (x - w, y, [row[::-1] + row for row in rows], (*folds, colour + "L")),
                (x, y, [row + row[::-1] for row in rows], (*folds, colour + "R")),
                (x, y - h, rows[::-1] + rows, (*folds, colour + "U")),
                (x, y, rows + rows[::-1], (*folds, colour + "D")),
            ]
    return shapes


def plain_covers(challenge: fold.Challenge) -> Iterator[Folds]:
    """The peer: one shape a colour, with the tests on reach and on areas."""

    def covers(open_cells: int, colours: list[Shapes]) -> Iterator[Folds]:
        if reduce(or_, (bits for shapes in colours for bits in shapes), 0) != open_cells:
            return
        sums = 1
        for shapes in colours:
            sums = reduce(or_, (sums << size for size in set(map(int.bit_count, shapes))), 0)
        if not sums >> open_cells.bit_count() & 1:
            return
        if not colours:
            yield ()
            return
        first_cell = open_cells & -open_cells
        for chosen in colours:
            others = [shapes for shapes in colours if shapes is not chosen]
            for bits in sorted((b for b in chosen if b & first_cell), key=int.bit_count)[::-1]:
                clear = [{b: f for b, f in shapes.items() if not b & bits} for shapes in others]
                yield from (chosen[bits] + rest for rest in covers(open_cells ^ bits, clear))

    board = sum(1 << i for i, cell in enumerate("".join(challenge.rows)) if cell != "#")
    return covers(board, [plain_shapes(challenge, colour) for colour in challenge.colours])


def plain_solver(grid: str) -> Folds | None:
    return next(plain_covers(fold.parse(grid)), None)


def scattered(random: Random, width: int, height: int, colours: int) -> fold.Challenge:
    """One tile of each colour: single tiles have the most shapes."""
    cells = ["."] * (width * height)
    for colour, place in zip(LETTERS, random.sample(range(len(cells)), colours), strict=False):
        cells[place] = colour
    return fold.Challenge("".join(cells[y * width : (y + 1) * width]) for y in range(height))


def grid_sets() -> dict[str, list[tuple[str, bool | None]]]:
    """Grids by set, each with whether it is solvable, where that is known."""
    sets: dict[str, list[tuple[str, bool | None]]] = {}
    for case in outside_lines("fold/grids.jsonl"):
        sets.setdefault(case["set"], []).append((case["grid"], case["solvable"]))
    if not sets:
        sets["built-in"] = [(str(fold.builtin(name)), True) for name in fold.builtin_names()]
        sets["large"] = [(str(scattered(Random(seed), 128, 64, 7)), None) for seed in range(5)]
    return sets


def comparison_rows(sets: dict[str, list[tuple[str, bool | None]]]) -> Iterator[list[object]]:
    def row(name: str, pairs: list[tuple[float, float]]) -> list[object]:
        ours, plain = zip(*pairs, strict=True)
        times = map(duration, (sum(ours), max(ours), sum(plain)))
        return [name, len(pairs), *times, f"{sum(plain) / sum(ours):.1f}x"]

    everything = []
    for name, cases in sets.items():
        pairs = []
        for grid, solvable in cases:
            ours, answer = timed(partial(fold.solver, grid), 5)
            plain, plain_answer = timed(partial(plain_solver, grid))
            require((answer is None) == (plain_answer is None), f"the solvers differ on\n{grid}")
            require(solvable in (None, answer is not None), f"the verdict on\n{grid}")
            for folds in (answer, plain_answer):
                require(folds is None or not fold.check(fold.parse(grid), folds), grid)
            pairs.append((ours, plain))
        everything += pairs
        yield row(name, pairs)
    yield row("all", everything)


def nodes_of(challenge: fold.Challenge) -> int:
    control = Control()
    fold.solve(challenge, control=control)
    return control.nodes


def large_rows(grids: list[str]) -> Iterator[list[object]]:
    for grid in grids:
        challenge = fold.parse(grid)
        seconds, megabytes, _ = isolated(partial(fold.solver, grid))
        size = f"{challenge.width}x{challenge.height}, {len(challenge.colours)} colours"
        yield [size, nodes_of(challenge), duration(seconds), f"{megabytes:.0f} MB"]


def hunt_rows(tries: int) -> Iterator[list[object]]:
    """Climbs towards kata-sized grids with many nodes, by adding or moving one tile at a time."""
    random = Random(1)
    peaks = []
    for _ in range(tries // 200 + 1):
        width, height = random.choice([(12, 12), (12, 12), (12, 8), (10, 12), (8, 8)])
        challenge, most = scattered(random, width, height, 6), 0
        for _ in range(200):
            colour, text = random.choice(LETTERS[:6]), str(challenge)
            cells = list(text.replace(colour, ".") if random.random() < 0.8 else text)
            cells[random.choice([i for i, cell in enumerate(cells) if cell == "."])] = colour
            trial = fold.parse("".join(cells))
            if (nodes := nodes_of(trial)) >= most:
                challenge, most = trial, nodes
        seconds, answer = timed(partial(fold.solver, str(challenge)), 5)
        require((answer is None) == (plain_solver(str(challenge)) is None), str(challenge))
        peaks.append((answer is not None, most, seconds))
    for solvable in (True, False):
        if found := [peak[1:] for peak in peaks if peak[0] == solvable]:
            node_counts, times = zip(*found, strict=True)
            yield ["solvable" if solvable else "unsolvable", max(node_counts), duration(max(times))]


def generator_rows(seeds: int) -> Iterator[list[object]]:
    for level in Level:
        runs = [timed(partial(fold.generate, seed, level=level)) for seed in range(seeds)]
        require(all(fold.solve(challenge) for _, challenge in runs), f"an unsolvable {level} grid")
        times = [seconds for seconds, _ in runs]
        yield [level, seeds, *map(duration, (sum(times), median(times), max(times)))]


def main(argv: list[str]) -> None:
    parser = ArgumentParser("bench fold", description=__doc__)
    parser.add_argument("--hunt", type=int, default=20_000, help="kata-sized grids to try")
    parser.add_argument("--seeds", type=int, default=200, help="grids to generate for each level")
    options = parser.parse_args(argv)
    sets = grid_sets()
    header = ["Set", "Grids", "Total", "Worst", "Plain Python", "Speed-up"]
    print_table(header, comparison_rows(sets))
    large = [grid for grid, _ in sets["large"]]
    print_table(["Large grid", "Nodes", "First call", "Peak memory"], large_rows(large))
    print_table(["Hunted kata grids", "Most nodes", "Worst"], hunt_rows(options.hunt))
    print_table(["Generator", "Seeds", "Total", "Median", "Worst"], generator_rows(options.seeds))
