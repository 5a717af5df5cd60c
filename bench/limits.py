"""How soon searches stop, how soon bad input is refused, and how work grows with size."""

import resource
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.measure import Row, duration, isolated, print_table, require, timed
from puzzles import Control, TimedOut, fillit, fold, laser, river, tile

DEADLINES = (0.05, 0.1, 0.2, 1, 2, 6)
DOMINO = tile.Piece(frozenset({(0, 0), (1, 0)}))


def main(argv: list[str]) -> None:
    ArgumentParser("make bench ARGS=limits", description=__doc__).parse_args(argv)
    header = ("Search", "Time-outs", "Latest stop after one", "Longest time between polls")
    print_table(header, map(_stop_row, _long_searches()))
    with TemporaryDirectory() as folder:
        print_table(
            ("Input, under a 1 GB memory cap", "Refused after"), _refusal_rows(Path(folder))
        )
    print_table(("Job", "Time", "Peak", "At ten times the size", "Peak"), _growth_rows())


def _long_searches() -> Iterator[tuple[str, Callable[..., object]]]:
    shapes = [fillit.SHAPES[shape] for shape in [0, 2, 5, 1] * 5 + [0, 2, 5, 5]]
    yield "fillit", partial(fillit.solve, fillit.Challenge(shapes))
    yield "tile, by date", partial(tile.count, tile.builtin("datepuzzle"))
    yield "tile, by date, two jobs", partial(tile.count, tile.builtin("datepuzzle"), jobs=2)
    yield "tile, 2,048 cells", partial(tile.count, tile.Challenge(64, 32, (DOMINO,) * 1024))
    cells = ["."] * 64 * 64
    for letter, place in zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ", Random(1).sample(range(len(cells)), 26), strict=True
    ):
        cells[place] = letter
    rows = ("".join(cells[start : start + 64]) for start in range(0, len(cells), 64))
    yield "fold", partial(fold.count, fold.Challenge(rows))
    pegs = range(1, 32 * 32 + 1)
    board = river.Board(pegs, [(peg, peg + 1) for peg in range(1, 9)], 1, 1024, width=32, height=32)
    yield "river", partial(river.solve, board)
    yield (
        "laser",
        partial(
            laser.count, laser.parse("targets: 2\nhand: L T T T T T S S M C\n" + ". . . . .\n" * 5)
        ),
    )


def _stop_row(named: tuple[str, Callable[..., object]]) -> Row:
    """A few deadlines can all miss a long step, which the times between polls cannot."""
    name, search = named
    delays: list[float] = []
    pauses: list[float] = []
    for deadline in DEADLINES:
        control, polls = _noting_polls(deadline)
        try:
            search(control=control)
        except TimedOut:
            delays.append(control.elapsed - deadline)
        except MemoryError:
            break
        pauses += (later - earlier for earlier, later in pairwise(sorted(polls)))
    require(delays, f"{name} ended before every deadline")
    return name, len(delays), duration(max(delays)), duration(max(pauses))


def _noting_polls(deadline: float) -> tuple[Control, list[float]]:
    polls = [0.0]
    return Control(deadline, on_progress=lambda control: polls.append(control.elapsed)), polls


def _refusal_rows(folder: Path) -> Iterator[Row]:
    def cap_memory() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    path = folder / "input"
    for name, puzzle, text, size in (
        ("A 1 GB file", "fillit", "", 1 << 30),
        ("A rectangle of 10^18 cells", "tile", "9,9\nmap\ninvalid\n0,0-999999999,999999999\n", 0),
        (
            "99,000 lines, the last one bad",
            "tile",
            "9,9\nmap\ninvalid\n" + "0,0\n" * 99_000 + "?",
            0,
        ),
        ("JSON nested 500,000 deep", "laser", '{"x":' + "[" * 500_000, 0),
        ("A fold grid of 257 a side", "fold", ("A" * 257 + "\n") * 257, 0),
        ("A river board of 33 a side", "river", "size: 33x33\npegs: 1 2\nstart: 1\n", 0),
    ):
        with path.open("w") as file:
            file.truncate(max(size, file.write(text)))
        call = [sys.executable, "-m", "puzzles", puzzle, "solve", str(path)]
        seconds, done = timed(
            partial(subprocess.run, call, capture_output=True, preexec_fn=cap_memory)
        )
        require(done.returncode == 2, f"{name} is not refused")
        yield name, duration(seconds)


def _growth_rows() -> Iterator[Row]:
    def dominoes(rows: int) -> Callable[[], object]:
        return partial(tile.solve, tile.Challenge(10, rows, (DOMINO,) * (5 * rows)))

    def folds(rows: int) -> Callable[[], object]:
        return partial(fold.solve, fold.generate(1, size=(12, rows)))

    for name, jobs in (
        ("tile solve, 200 cells of dominoes", (dominoes(20), dominoes(200))),
        ("fold solve, 144 cells", (folds(12), folds(120))),
    ):
        runs = [isolated(job) for job in jobs]
        require(all(solution for *_, solution in runs), name)
        yield (
            name,
            *(text for seconds, peak, _ in runs for text in (duration(seconds), f"{peak:.0f} MB")),
        )
