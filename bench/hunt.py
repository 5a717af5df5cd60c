"""Breeds slow fillit files. It draws uneven mixes, of one or two common shapes and up to eight rare
ones, and keeps a champion for each number of pieces and shapes; then it mutates the champions. It
ranks by nodes, so a seed always leads to the same files in the same order. Times are CPU time."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

from bench.measure import ROOT, duration, print_table
from puzzles import Control, fillit

SHAPES = range(len(fillit.SHAPES))
LEAST_PIECES, MOST_PIECES, MOST_RARE_SHAPES = 17, 26, 8
FIRST_DRAWS, DRAW_SHARE = 1000, 0.3
FINDS_SHOWN = 10

Mix = tuple[int, ...]  # The shape of each piece, as an index into SHAPES.


class Find(NamedTuple):
    nodes: int
    seconds: float
    mix: Mix


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS='hunt ...'", description=__doc__)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--seconds", type=float, default=60, help="how much CPU time to spend")
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "hunt")
    arguments = parser.parse_args(argv)
    drawn, mutated = hunt(Random(arguments.seed), arguments.seconds)
    print_table(
        ("Files", "Count", "Median", "99%", "99.9%", "Slowest", "Over 1 s"),
        (_spread(*kind) for kind in (("Drawn", drawn), ("Mutated", mutated)) if kind[1]),
    )
    champions: dict[tuple[int, int], Find] = {}
    for find in sorted(drawn + mutated, key=lambda find: find.seconds, reverse=True):
        champions.setdefault(_niche(find.mix), find)
    print_table(
        ("File", "Time", "Nodes", "Shape of each piece"),
        _saved(arguments.out, arguments.seed, list(champions.values())[:FINDS_SHOWN]),
    )


def hunt(random: Random, seconds: float) -> tuple[list[Find], list[Find]]:
    """Every file that was drawn, and every mutant."""
    deadline = process_time() + seconds
    drawn: list[Find] = []
    mutated: list[Find] = []
    champions: dict[tuple[int, int], Find] = {}
    tried: set[Mix] = set()
    while process_time() < deadline:
        draws = len(drawn) < FIRST_DRAWS or random.random() < DRAW_SHARE
        mix = _draw(random) if draws else _mutate(random, _parent(random, champions))
        if mix not in tried:
            tried.add(mix)
            find = _measure(mix)
            (drawn if draws else mutated).append(find)
            if find.nodes >= champions.get(_niche(mix), find).nodes:
                champions[_niche(mix)] = find
    return drawn, mutated


def _niche(mix: Mix) -> tuple[int, int]:
    return len(mix), len(set(mix))


def _draw(random: Random) -> Mix:
    count = random.randint(LEAST_PIECES, MOST_PIECES)
    shapes = random.sample(SHAPES, 2 + random.randint(1, MOST_RARE_SHAPES))
    common, rare = shapes[: random.randint(1, 2)], shapes[2:]
    mix = rare + random.choices(rare, k=random.randint(0, count * 2 // 3 - len(rare)))
    mix += random.choices(common, k=count - len(mix))
    return tuple(random.sample(mix, count))


def _parent(random: Random, champions: dict[tuple[int, int], Find]) -> Mix:
    """Any champion may breed, but the slowest do so most often."""
    ranked = sorted(champions.values(), reverse=True)
    return ranked[int(len(ranked) * random.random() ** 3)].mix


def _mutate(random: Random, mix: Mix) -> Mix:
    """Changes the order, the shape of one piece, or the number of pieces; and perhaps again."""
    mutant = list(mix)
    first, second = random.sample(range(len(mix)), 2)
    match random.randrange(6):
        case 0:
            mutant[first], mutant[second] = mix[second], mix[first]
        case 1:
            mutant.insert(random.randrange(3), mutant.pop(first))
        case 2:
            mutant[first] = random.choice(SHAPES)
        case 3 if len(mix) < MOST_PIECES:
            mutant.insert(first, mix[second])
        case 4 if len(mix) > LEAST_PIECES:
            del mutant[first]
        case _:
            mutant[first] = mix[second]
    return _mutate(random, tuple(mutant)) if random.random() < 1 / 3 else tuple(mutant)


def _challenge(mix: Mix) -> fillit.Challenge:
    return fillit.Challenge(fillit.SHAPES[shape] for shape in mix)


def _measure(mix: Mix) -> Find:
    challenge, control = _challenge(mix), Control()
    started = process_time()
    fillit.solve(challenge, control=control)
    return Find(control.nodes, process_time() - started, mix)


def _spread(name: str, finds: list[Find]) -> tuple[object, ...]:
    times = sorted(find.seconds for find in finds)
    quantiles = (times[int(share * (len(times) - 1))] for share in (0.5, 0.99, 0.999, 1))
    return name, len(times), *map(duration, quantiles), sum(seconds > 1 for seconds in times)


def _saved(folder: Path, seed: int, finds: list[Find]) -> Iterator[tuple[str, ...]]:
    folder.mkdir(parents=True, exist_ok=True)
    for rank, find in enumerate(finds, 1):
        path = folder / f"seed-{seed}-{rank}.fillit"
        path.write_text(fillit.format(_challenge(find.mix)))
        yield path.name, duration(find.seconds), f"{find.nodes:,}", " ".join(map(str, find.mix))
