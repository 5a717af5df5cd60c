"""Solids: counts on one core and two beside xcover, one solution of each, and hints."""

from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Any

from bench.measure import DATA, Row, duration, outside_lines, print_table, require, timed
from bench.tile_peers import by_xcover
from puzzles import Control, HintKind, TimedOut, tile

COUNTED = {
    "soma": 11_520,
    "kanoodle-pyramid": 2448,
    "iq-puzzler-pro-pyramid": 26_720,
    "conway": 27_456,
    "pentomino-3x4x5": 31_520,
    "y-5x5x5": 60_672,
    "bedlam": 460_464,
    "tetris-cube": 236_136,
}
# No search was tuned on these. Their counts are checked only against those of two jobs.
UNSEEN = {
    "Pentominoes in 2x5x6": ("6x5x2", "pentominoes"),
    "25 N in 5x5x5": ("5x5x5", "N x25"),
}
PYRAMIDS = "kanoodle-pyramid", "iq-puzzler-pro-pyramid"


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS='solids ...'", description=__doc__)
    parser.add_argument("--alone", action="store_true", help="leave out xcover")
    parser.add_argument(
        "--long", action="store_true", help="all outside counts, and the unconfirmed"
    )
    arguments = parser.parse_args(argv)
    boards = [(name, tile.builtin(name), total) for name, total in COUNTED.items()]
    unseen = [(name, tile.puzzle(*words), None) for name, words in UNSEEN.items()]
    rows = (_count_row(*board, not arguments.alone) for board in [*boards, *unseen])
    print_table(("Count", "Solutions", "Time", "Nodes", "Two jobs", "Speed-up", "xcover"), rows)
    print_table(("Read and count", "Puzzles", "Median", "With --distinct"), _small_rows())
    print_table(("First hint", "Time"), map(_hint_row, ("soma", *PYRAMIDS)))
    print_table(("Building", "Time"), _building_rows())
    if DATA.is_dir():
        outside = outside_lines("tile/solids.jsonl")
        print_table(
            ("Outside solids", "Puzzles", "Total", "Median", "Slowest"),
            _outside_rows(outside, arguments.long),
        )
        if arguments.long:
            print_table(("Unconfirmed", "Ours", "Time"), _unconfirmed_rows(outside))


def _count_row(name: str, challenge: tile.Challenge, total: int | None, peers: bool) -> Row:
    control = Control()
    one, found = timed(partial(tile.count, challenge, control=control))
    two, again = timed(partial(tile.count, replace(challenge), jobs=2))
    require(found == again and total in (None, found.solutions), name)
    theirs, listed = by_xcover(challenge, None) if peers else ("", None)
    require(listed in (None, found.solutions), f"xcover on {name}")
    figures = f"{found.solutions:,}", duration(one), f"{control.nodes:,}", duration(two)
    return name, *figures, f"{one / two:.2f}x", theirs


def _small_rows() -> Iterator[Row]:
    soma = tile.format(tile.builtin("soma")), COUNTED["soma"]
    sets: dict[str, list[tuple[str, int | None]]] = {"The Soma cube": [soma]}
    if DATA.is_dir():
        figures = [
            line for line in outside_lines("tile/solids.jsonl") if line["name"].startswith("Soma")
        ]
        sets["Soma figures"] = [(line["text"], line["total"]) for line in figures]
        sets["Cuts of a 4x4x4"] = [
            (line["text"], None) for line in outside_lines("tile/assembly.jsonl")
        ]
    for name, cases in sets.items():
        plain, distinct = [], []
        for text, total in cases:
            seconds, found = timed(partial(_read_and_count, text, distinct=False))
            require(total in (None, found), text)
            plain.append(seconds)
            distinct.append(timed(partial(_read_and_count, text, distinct=True))[0])
        yield name, len(cases), duration(median(plain)), duration(median(distinct))


def _read_and_count(text: str, distinct: bool) -> int:
    return tile.count(tile.parse(text), distinct=distinct).solutions


def _hint_row(name: str) -> Row:
    seconds, hint = timed(partial(tile.hint, tile.builtin(name)))
    require(hint.kind is HintKind.STEP, f"the first hint on {name}")
    return name, duration(seconds)


def _building_rows() -> Iterator[Row]:
    for name in "tetris-cube", "bedlam", *PYRAMIDS:
        yield f"{name}, with its steps", duration(timed(partial(_built, tile.builtin(name)))[0])
    if DATA.is_dir():
        lines = outside_lines("tile/assembly.jsonl")
        times = [timed(partial(_built, tile.parse(line["text"])))[0] for line in lines]
        yield f"The slowest of {len(times)} outside cubes", duration(max(times))
    counting = partial(tile.count, tile.builtin("bedlam"), distinct=True, buildable=True)
    seconds, found = timed(counting)
    require(found.solutions == 19_186, "bedlam")
    yield "count bedlam --buildable --distinct", duration(seconds)


def _built(challenge: tile.Challenge) -> tile.Building:
    solution = tile.solve(challenge)
    assert solution, "these all have one"
    return tile.building(challenge, solution)


def _outside_rows(outside: list[dict[str, Any]], with_counts: bool) -> Iterator[Row]:
    def row(work: str, times: dict[str, float]) -> Row:
        slowest = max(times, key=times.__getitem__)
        figures = duration(sum(times.values())), duration(median(times.values()))
        return work, len(times), *figures, f"{duration(times[slowest])} ({slowest})"

    def solved(line: dict[str, Any]) -> float:
        seconds, solution = timed(partial(tile.solve, tile.parse(line["text"])))
        require(solution is not None, line["name"])
        return seconds

    def counted(line: dict[str, Any]) -> float:
        count = partial(tile.count, tile.parse(line["text"]))
        seconds, total = timed(count)
        found = total, count(distinct=True), count(distinct=True, mirrors_differ=True)
        wanted = [line[key] for key in ("total", "distinct", "mirrors_differ")]
        require([each.solutions for each in found] == wanted, line["name"])
        return seconds

    yield row("One solution", {at["name"]: solved(at) for at in outside if at["solvable"]})
    if with_counts:
        yield row("Count", {at["name"]: counted(at) for at in outside if at["total"] is not None})


def _unconfirmed_rows(outside: list[dict[str, Any]]) -> Iterator[Row]:
    for line in (line for line in outside if line["solvable"] is None):
        control = Control(60)
        try:
            verdict = "solved" if tile.solve(tile.parse(line["text"]), control=control) else "none"
        except TimedOut:
            verdict = "out of time"
        yield line["name"], verdict, duration(control.elapsed)
