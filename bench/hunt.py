"""Breeds slow fillit files. It draws uneven mixes, of one or two common shapes and up to eight rare
ones, and keeps a champion for each number of pieces and shapes; then it mutates the champions."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from bench.breeding import SPREAD_HEADER, Find, Hunt, hunt_parser, spread
from bench.measure import duration, print_table
from puzzles import Control, fillit

SHAPES = range(len(fillit.SHAPES))
LEAST_PIECES, MOST_PIECES, MOST_RARE_SHAPES = 17, 26, 8
TOO_SLOW = 1
FINDS_SHOWN = 10

Mix = tuple[int, ...]  # The shape of each piece, as an index into SHAPES.


def main(argv: list[str]) -> None:
    arguments = hunt_parser("hunt", __doc__).parse_args(argv)
    hunt = Hunt(_draw, _mutate, _niche, _solve)
    drawn, mutated = hunt.run(Random(arguments.seed), arguments.seconds)
    origins = {"Drawn": drawn, "Mutated": mutated}
    print_table(
        ("Files", *SPREAD_HEADER, f"Over {TOO_SLOW} s"),
        ((origin, *spread(finds, TOO_SLOW)) for origin, finds in origins.items() if finds),
    )
    print_table(
        ("File", "Time", "Nodes", "Shape of each piece"),
        _saved(arguments.out, arguments.seed, hunt.slowest(drawn + mutated, FINDS_SHOWN)),
    )


def _niche(mix: Mix) -> tuple[int, int]:
    return len(mix), len(set(mix))


def _draw(random: Random) -> Mix:
    count = random.randint(LEAST_PIECES, MOST_PIECES)
    shapes = random.sample(SHAPES, 2 + random.randint(1, MOST_RARE_SHAPES))
    common, rare = shapes[: random.randint(1, 2)], shapes[2:]
    mix = rare + random.choices(rare, k=random.randint(0, count * 2 // 3 - len(rare)))
    mix += random.choices(common, k=count - len(mix))
    return tuple(random.sample(mix, count))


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


def _solve(mix: Mix, control: Control) -> object:
    return fillit.solve(_challenge(mix), control=control)


def _saved(folder: Path, seed: int, finds: list[Find[Mix]]) -> Iterator[tuple[str, ...]]:
    folder.mkdir(parents=True, exist_ok=True)
    for rank, find in enumerate(finds, 1):
        path = folder / f"seed-{seed}-{rank}.fillit"
        path.write_text(fillit.format(_challenge(find.challenge)))
        shapes = " ".join(map(str, find.challenge))
        yield path.name, duration(find.seconds), f"{find.nodes:,}", shapes
