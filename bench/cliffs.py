"""Hunts over random boards and stocks for counts on which a few lines of plain Python beat us."""

from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

from bench.measure import DATA, Row, duration, print_table, require, timed
from puzzles import Control, tile
from puzzles._tile.model.challenge import problem_of

SECONDS = 1.0  # The baseline is cut off here.
NAMES = "I1", "I2", "I3", "L3", "I4", "L4", "O4", "S4", "T4", "L", "N", "P", "U", "V", "Y"
COPIES = "any", "any", "any", "x1", "x2", "x0-1", "x0-3", "x1-3", "x1-4096"
SLOW = {
    "six-kinds-20x4": (1630135823757366619489932776687, False),
    "two-islands": (1_104_032_884, False),
    "monomer-dimer-12x12": (658767249227010783907937810382000151946, True),
    "both-sets-16x5": (523_899_709, True),
    "one-sided-7": (39_691_061, True),
}


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS='cliffs ...'", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--boards", type=int, default=100)
    arguments = parser.parse_args(argv)
    if DATA.is_dir():
        print_table(("Outside count", "Time", "Plain Python"), map(_slow_row, SLOW))
    random, found = Random(arguments.seed), []
    for _ in range(arguments.boards):
        name, challenge = _random_board(random)
        theirs, wanted = timed(partial(plain_count, challenge))
        if wanted is not None:
            ours, total = timed(partial(tile.count, replace(challenge)))
            require(total.solutions == wanted, name)
            found.append((ours / theirs, name, duration(ours), duration(theirs)))
    found.sort(reverse=True)
    rows = [(*row, f"{1 / ratio:.1f}x") for ratio, *row in found[:5]]
    rows.append((f"Median of {len(found)}", "", "", f"{1 / median(at[0] for at in found):.1f}x"))
    print_table(("Our worst random boards", "Time", "Plain Python", "Speed-up"), rows)


def plain_count(challenge: tile.Challenge) -> int | None:
    """A table of states, cell by cell along the longer side. None if it is cut off."""
    problem, control = problem_of(challenge), Control(SECONDS)
    cells = sorted(problem.cells) if challenge.width > challenge.height else problem.cells
    bits, kinds = {cell: 1 << place for place, cell in enumerate(cells)}, problem.kinds
    moves: dict[int, list[tuple[int, int]]] = {bit: [] for bit in bits.values()}
    for index, kind in enumerate(kinds):
        for mask in (sum(map(bits.__getitem__, at)) for at in problem.placements(kind)):
            moves[mask & -mask].append((index, mask))
    caps = [kind.least if kind.most >= len(cells) // kind.size else kind.most for kind in kinds]
    states = Counter({(0, (0,) * len(kinds)): 1})
    for bit in bits.values():
        before, states = states, Counter()
        for (taken, used), ways in before.items():
            if control.elapsed > SECONDS:
                return None
            if taken & bit:
                states[taken, used] += ways
            for index, mask in () if taken & bit else moves[bit]:
                if not taken & mask and used[index] < kinds[index].most:
                    now = *used[:index], min(used[index] + 1, caps[index]), *used[index + 1 :]
                    states[taken | mask, now] += ways
    leasts = [kind.least for kind in kinds]
    return sum(ways for (_, used), ways in states.items() if all(map(int.__ge__, used, leasts)))


def _slow_row(name: str) -> Row:
    challenge = tile.parse((DATA / "tile/slow" / f"{name}.tiling").read_bytes())
    wanted, distinct = SLOW[name]
    count = partial(tile.count, challenge, distinct=distinct, mirrors_differ=name == "one-sided-7")
    ours, total = timed(count)
    require(total.solutions == wanted, name)
    if distinct:
        return f"{name} --distinct", duration(ours), ""
    theirs, plain = timed(partial(plain_count, challenge))
    require(plain in (None, wanted), f"plain Python on {name}")
    return name, duration(ours), f"over {SECONDS:.0f} s" if plain is None else duration(theirs)


def _random_board(random: Random) -> tuple[str, tile.Challenge]:
    across = random.randint(2, 7)
    along, holes = random.randint(across, 160 // across), random.choice([0, 0, 1, 3, 8])
    cells = sorted(tile.puzzle((along, across), []).board)
    board = set(cells) - set(random.sample(cells, min(holes, len(cells) // 3)))
    first, *names = random.sample(NAMES, random.randint(2, 7))
    stock = ", ".join([f"{first} any", *(f"{name} {random.choice(COPIES)}" for name in names)])
    return f"{along}x{across} less {len(cells) - len(board)}: {stock}", tile.puzzle(board, stock)
