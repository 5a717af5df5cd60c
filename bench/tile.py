"""Tilings beside xcover, `puzzles date` as a whole process, and long jobs on one core and two."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

from bench.measure import DATA, Row, duration, isolated, print_table, python_seconds, require, timed
from bench.tile_peers import table_by_xcover
from puzzles import Control, HintKind, Level, tile
from puzzles._tile.design.specification import specification_for
from puzzles._tile.lattices.base import Shape
from tests.tile.positions import laid_at_random

TOTALS = {"weekday": 4_937_780, "datepuzzle": 421_209_549}
LARGE_TOYS = "conway", "iq-puzzler-pro-pyramid", "heptiamonds", "hexominoes", "y-15x15"


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS='tile ...'", description=__doc__)
    parser.add_argument("--short", action="store_true", help="leave out the long jobs")
    parser.add_argument("--long", action="store_true", help="add two that take minutes")
    arguments = parser.parse_args(argv)
    rows = (_beside_xcover(name) for name in ("a-puzzle-a-day", "pentomino-6x10"))
    print_table(("All counts", "Solutions", "Time", "Nodes", "xcover", "Ratio"), rows)
    print_table(("Whole process", "Time", "Times bare Python"), _process_rows())
    print_table(("Generate", "Median", "Worst"), map(_generator_row, Level))
    columns = ("Toy", "First hint", "Slowest of 6 random positions", "Expert card", "With clues")
    print_table(columns, map(_toy_row, LARGE_TOYS))
    if not arguments.short:
        header = ("Long job", "One job", "Peak", "Two jobs", "Peak", "Speed-up")
        print_table(header, _long_job_rows(arguments.long))


def _beside_xcover(name: str) -> Row:
    """The two take turns, so that both meet the same moods of the machine."""
    challenge, control = tile.builtin(name), Control()
    table = tile.count_by_selection(challenge, control=control)
    ours, theirs = [], []
    for _ in range(3):
        ours.append(timed(lambda: tile.count_by_selection(replace(challenge)), repeats=10)[0])
        seconds, their_table = table_by_xcover(challenge)
        require(their_table == +Counter(table), f"xcover differs on {name}")
        theirs.append(seconds)
    ratio = f"{min(theirs) / min(ours):.0f}x"
    return (
        name,
        f"{sum(table.values()):,}",
        duration(min(ours)),
        f"{control.nodes:,}",
        duration(min(theirs)),
        ratio,
    )


def _process_rows() -> Iterator[Row]:
    bare = python_seconds("-c", "pass")
    for words in ("date today", "date -v"):
        seconds = python_seconds("-m", "puzzles", *words.split())
        yield f"puzzles {words}", duration(seconds), f"{seconds / bare:.1f}"


def _generator_row(level: Level) -> Row:
    runs = [timed(partial(tile.generate, seed, level=level)) for seed in range(30)]
    require(all(tile.count(made).solutions == 1 for _, made in runs), "a map is not unique")
    times = [seconds for seconds, _ in runs]
    return level, duration(median(times)), duration(max(times))


def _toy_row(name: str) -> Row:
    """Each call has a copy of the toy, since a challenge keeps what was worked out for it."""
    toy = tile.builtin(name)
    positions = [laid_at_random(toy, seed, pieces) for seed in (1, 2) for pieces in (3, 8, 20)]
    first, hint = timed(partial(tile.hint, replace(toy)))
    require(hint.kind is HintKind.STEP, f"the first hint on {name}")
    later = [timed(partial(tile.hint, replace(toy), position))[0] for position in positions]
    times = [first, max(later)]
    for clues in (False, True):
        make = partial(tile.generate, level=Level.EXPERT, clues=clues)
        times.append(median(timed(partial(make, seed, base=replace(toy)))[0] for seed in range(3)))
    return name, *map(duration, times)


def _long_job_rows(with_longest: bool) -> Iterator[Row]:
    yield from map(_table_row, TOTALS)
    yield _design_row(tile.polyominoes(6)[::5])
    if with_longest:
        yield _design_row(tile.polyominoes(6)[:19])
        yield _split_count_row()


def _split_count_row() -> Row:
    board = tile.puzzle("10x8", "pentominoes, tetrominoes")
    runs = [isolated(partial(tile.count, board, distinct=True, jobs=n)) for n in (1, 2)]
    require({found.solutions for _, _, found in runs} == {3_386_001_688}, "10x8")
    return "Tetrominoes and pentominoes in 10x8", *_beside_two_jobs(runs)


def _beside_two_jobs(runs: Sequence[tuple[float, float, object]]) -> Row:
    (one, one_peak, _), (two, two_peak, _) = runs
    peaks = f"{one_peak:.0f} MB", f"{two_peak:.0f} MB"
    return duration(one), peaks[0], duration(two), peaks[1], f"{one / two:.2f}x"


def _table_row(name: str) -> Row:
    runs = [isolated(partial(tile.count_by_selection, tile.builtin(name), jobs=n)) for n in (1, 2)]
    (_, _, table), (_, _, parallel_table) = runs
    require(table == parallel_table and sum(table.values()) == TOTALS[name], name)
    if name == "weekday" and DATA.is_dir():
        published = (DATA / "tile/weekday10.tsv").read_text().splitlines()
        require(list(table.values()) == [int(line.split()[-1]) for line in published], name)
    return f"{name}, by date", *_beside_two_jobs(runs)


def _design_row(hexominoes: list[Shape]) -> Row:
    board, pool = tile.builtin("a-puzzle-a-day"), tile.polyominoes(5) + hexominoes
    sets = specification_for(board, pool).sets.total
    (one, found), (two, again) = (timed(partial(tile.design, board, pool, jobs=n)) for n in (1, 2))
    require(found == again, "designs differ between one job and two")
    return f"design, {sets:,} sets", duration(one), "", duration(two), "", f"{one / two:.2f}x"
