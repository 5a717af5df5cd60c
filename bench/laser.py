"""Laser Maze: the search beside plain Python, the open challenges, and the generator."""

import csv
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from statistics import correlation, median

from bench.laser_plain import plain_count
from bench.measure import DATA, Row, duration, isolated, print_table, require, timed
from puzzles import Control, Level, laser
from puzzles._laser.generate import level_of
from puzzles.laser import Challenge

FOLDER = DATA / "laser"
CARDS_A_LEVEL = 15


def main(argv: list[str]) -> None:
    parser = ArgumentParser("bench laser", description=__doc__)
    parser.add_argument("--seeds", type=int, default=50, help="challenges to generate a level")
    options = parser.parse_args(argv)

    sets = {"built in": {laser.format(laser.builtin(name)): 1 for name in laser.builtin_names()}}
    if FOLDER.is_dir():
        sets["cards"] = _cards()
    print("\nEach challenge is parsed, solved and counted. Plain Python only counts.")
    header = ("set", "challenges", "total", "slowest", "nodes", "plain Python", "ratio")
    print_table(header, (_set_row(name, counts) for name, counts in sets.items()))
    if FOLDER.is_dir():
        print_table(("open challenge", "verdict", "time", "nodes", "peak MB"), _open_rows())
        print_table(("slow card", "time", "nodes"), _slow_rows())
        print(f"\n{_calibration()}")
    rows = (_generator_row(level, options.seeds) for level in Level)
    print_table(("generate", "median", "worst"), rows)


def _cards() -> dict[str, int]:
    """The number of solutions of each card, by its text."""
    rows = csv.DictReader((FOLDER / "counts.tsv").read_text().splitlines(), delimiter="\t")
    return {
        (FOLDER / row["challenge"]).read_text(): int(row["solutions"])
        for row in rows
        if row["challenge"].startswith("cards/")
    }


def _settle(text: str) -> tuple[int, int]:
    """The number of solutions, and the nodes that it took to find one and count them all."""
    challenge, control = laser.parse(text), Control()
    laser.solve(challenge, control=control)
    return laser.count(challenge, control=control).solutions, control.nodes


def _set_row(name: str, counts: Mapping[str, int]) -> Row:
    times, all_nodes, plain_time = [], 0, 0.0
    for text, expected in counts.items():
        seconds, (found, nodes) = timed(partial(_settle, text), repeats=3)
        plain_seconds, plain_found = timed(partial(plain_count, laser.parse(text)))
        require(found == plain_found == expected, f"{found} and {plain_found} solutions of {text}")
        times.append(seconds)
        all_nodes += nodes
        plain_time += plain_seconds
    total, slowest, ratio = duration(sum(times)), duration(max(times)), plain_time / sum(times)
    return name, len(times), total, slowest, f"{all_nodes:,}", duration(plain_time), f"{ratio:.0f}x"


def _solve_open(challenge: Challenge) -> tuple[bool, int]:
    control = Control()
    return laser.solve(challenge, control=control) is not None, control.nodes


def _open_rows() -> Iterator[Row]:
    for path in sorted((FOLDER / "open").glob("*.json")):
        work = partial(_solve_open, laser.parse(path.read_bytes()))
        seconds, megabytes, (solved, nodes) = isolated(work)
        require(solved != ("impossible" in path.stem), path.stem)
        verdict = "solved" if solved else "impossible"
        yield path.stem, verdict, duration(seconds), f"{nodes:,}", f"{megabytes:.0f}"


def _calibration() -> str:
    cards = {
        int(path.stem.removeprefix("card-")): laser.parse(path.read_bytes())
        for path in (FOLDER / "cards").glob("card-*.json")
    }
    points = [laser.difficulty(card) for card in cards.values()]
    agreement = correlation(_ranks(list(cards)), _ranks(points))
    misses = Counter(
        abs(list(Level).index(level_of(card)) - (number - 1) // CARDS_A_LEVEL)
        for number, card in cards.items()
    )
    return (
        f"Difficulty against the numbers of {len(cards)} cards: rank correlation {agreement:.2f}; "
        f"{misses[0]} get their printed level, and {misses[1]} the one next to it."
    )


def _ranks(values: Sequence[int]) -> list[float]:
    return [sorted(values).index(value) + (values.count(value) - 1) / 2 for value in values]


def _slow_rows() -> Iterator[Row]:
    for path in sorted((FOLDER / "slow").glob("*.laser")):
        challenge, control = laser.parse(path.read_bytes()), Control()
        stray_beams = "stray-beams" in path.stem
        work = partial(laser.solve, challenge, stray_beams=stray_beams, control=control)
        seconds, solution = timed(work)
        require(solution is None, path.stem)
        yield path.stem, duration(seconds), f"{control.nodes:,}"


def _generator_row(level: Level, seeds: int) -> Row:
    times = []
    for seed in range(seeds):
        seconds, challenge = timed(partial(laser.generate, seed, level=level))
        require(laser.count(challenge).solutions == 1, f"{level} {seed} is not unique")
        times.append(seconds)
    return level, duration(median(times)), duration(max(times))
