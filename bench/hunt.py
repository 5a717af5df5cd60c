"""Looks for slow fillit files: draws 17 to 26 pieces from one to eight shapes, then mutates the
slowest finds. It ranks by nodes, so a seed always leads to the same files."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.measure import ROOT, duration, print_table, timed
from puzzles import Control, fillit

FINDS_KEPT = 5


class Find(NamedTuple):
    nodes: int
    seconds: float
    shapes: tuple[int, ...]  # Of each piece, as an index into SHAPES.


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS='hunt ...'", description=__doc__)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--draws", type=int, default=20_000)
    parser.add_argument("--mutations", type=int, default=150)
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "hunt")
    arguments = parser.parse_args(argv)
    random = Random(arguments.seed)

    draws = [_measure(_draw(random)) for _ in range(arguments.draws)]
    times = sorted(find.seconds for find in draws)
    quantiles = (times[int(share * (len(times) - 1))] for share in (0.5, 0.99, 0.999, 1))
    print_table(
        ("Draws", "Median", "99%", "99.9%", "Slowest", "Over 1 s"),
        [(len(draws), *map(duration, quantiles), sum(seconds > 1 for seconds in times))],
    )
    drawn = sorted(draws, reverse=True)[:FINDS_KEPT]
    mutated = drawn
    for _ in range(arguments.mutations):
        mutant = _mutate(random, random.choice(mutated).shapes)
        if all(mutant != find.shapes for find in mutated):
            mutated = sorted([*mutated, _measure(mutant)], reverse=True)[:FINDS_KEPT]
    print_table(
        ("File", "Time", "Nodes", "Shape of each piece"),
        [*_saved(arguments.out, "drawn", drawn), *_saved(arguments.out, "mutated", mutated)],
    )


def _draw(random: Random) -> tuple[int, ...]:
    pool = random.sample(range(len(fillit.SHAPES)), random.randint(1, 8))
    return tuple(random.choices(pool, k=random.randint(17, 26)))


def _mutate(random: Random, shapes: tuple[int, ...]) -> tuple[int, ...]:
    """Swaps two pieces, or turns one into a shape that is in the file or into any shape."""
    mutant = list(shapes)
    first, second = random.sample(range(len(shapes)), 2)
    match random.randrange(3):
        case 0:
            mutant[first], mutant[second] = shapes[second], shapes[first]
        case 1:
            mutant[first] = shapes[second]
        case _:
            mutant[first] = random.randrange(len(fillit.SHAPES))
    return tuple(mutant)


def _challenge(shapes: tuple[int, ...]) -> fillit.Challenge:
    return fillit.Challenge(fillit.SHAPES[shape] for shape in shapes)


def _measure(shapes: tuple[int, ...]) -> Find:
    challenge, control = _challenge(shapes), Control()
    seconds, _ = timed(lambda: fillit.solve(challenge, control=control))
    return Find(control.nodes, seconds, shapes)


def _saved(folder: Path, kind: str, finds: list[Find]) -> Iterator[tuple[str, ...]]:
    folder.mkdir(parents=True, exist_ok=True)
    for rank, find in enumerate(finds, 1):
        path = folder / f"{kind}-{rank}.fillit"
        path.write_text(fillit.format(_challenge(find.shapes)))
        yield path.name, duration(find.seconds), f"{find.nodes:,}", " ".join(map(str, find.shapes))
