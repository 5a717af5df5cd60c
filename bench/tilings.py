"""Large tilings: one solution, proofs that there is none, and counts, beside xcover and CP-SAT."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median
from typing import TypeVar

from bench.measure import (
    DATA,
    Row,
    duration,
    empty_caches,
    outside_lines,
    print_table,
    require,
    timed,
)
from bench.tile_peers import by_cp_sat, by_xcover, is_listable
from puzzles import Control, TimedOut, tile
from puzzles._tile.verbs.solve import settled

T = TypeVar("T")

HEXAGONAL_CALENDAR = "A hexagonal calendar with weekdays"
SECONDS, SECONDS_FOR_A_COUNT = 60, 120

PIERCED = "/".join("#".center(29, ".") if y % 15 == 10 and y < 90 else "." * 29 for y in range(102))
TRIANGLE = "/".join(" " * (11 - y) + "^v" * y + "^" for y in range(12))

# No search was tuned on these.
UNSEEN = {
    "60 one-sided hexominoes in 18x20": "board: 18x20/moves: turn/pieces: hexominoes",
    "35 hexominoes and 12 pentominoes in 15x18": "board: 15x18/pieces: hexominoes, pentominoes",
    "33 one-sided pentahexes in 11x15": "grid: hex/moves: turn/board: 15x11/pieces: size 5",
    "66 octiamonds in 12x22": "grid: triangle/board: 22x12/pieces: size 8",
    "369 octominoes in 29x102 with six holes": f"board:/{PIERCED}/pieces: size 8",
    "90 P and 90 U in 30x30": "board: 30x30/pieces: P x90, U x90",
    "T tetrominoes in 26x34": "board: 26x34/pieces: T4 any",
    "Bars of four in 22x38": "board: 22x38/pieces: I4 any",
    "Diamonds on a triangle of side 12": f"grid: triangle/board:/{TRIANGLE}/piece any:/^v",
    "20 U in 10x10": "board: 10x10/pieces: U x20",
}
COUNTED = {
    "pentomino-6x10": 2339,
    "kanoodle": 92_755,
    "y-15x15": 212,
}
TOTALS = {"hex-calendar": 123_589, "genius-square": 120_464_952, HEXAGONAL_CALENDAR: 1_248_866}
COUNTED_OUTSIDE = (
    "OneSidedPentominoes5x18",
    "Polyominoes45Diamond",
    "Polyominoes45AztecDiamond",
    "Cornucopia17x6",
)
DIAMOND = "/".join(("." * (11 - 2 * abs(y))).center(11, "#") for y in range(-5, 6))


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS='tilings ...'", description=__doc__)
    parser.add_argument("--alone", action="store_true", help="leave out the peers")
    parser.add_argument(
        "--long", action="store_true", help="try the unconfirmed puzzles, for hours"
    )
    arguments = parser.parse_args(argv)
    peers = not arguments.alone
    header = ("Result", "Time", "xcover", "CP-SAT")
    unseen = (_solve_row(name, _drawn(text), peers) for name, text in UNSEEN.items())
    print_table(("Unseen board", *header), unseen)
    print_table(("Board", *header), (_solve_row(*each, peers) for each in _large_boards()))
    print_table(
        ("Distinct solutions", "Count", "Time", "Nodes", "xcover, for all"), _count_rows(peers)
    )
    print_table(("Job", "Solutions", "Time", "xcover"), _listing_and_table_rows(peers))
    if DATA.is_dir():
        print_table(("Catalogue", "Puzzles", "Total", "Median", "Slowest"), _catalogue_rows())
    if DATA.is_dir() and arguments.long:
        print_table(("Unconfirmed", "Catalogue", "Ours", "Time"), _unconfirmed_rows())


def _drawn(text: str) -> tile.Challenge:
    return tile.parse(text.replace("/", "\n"))


def _slow_map(name: str) -> tile.Challenge:
    return tile.parse((DATA / "tile/slow" / f"{name}.map").read_bytes())


def _within(seconds: int, search: Callable[..., T]) -> tuple[str, T | TimedOut, Control]:
    empty_caches()
    control = Control(seconds)
    try:
        found = search(control=control)
    except TimedOut as late:
        return f"over {seconds} s", late, control
    return duration(control.elapsed), found, control


def _large_boards() -> Iterator[tuple[str, tile.Challenge]]:
    for size in ("35x41", "9x10"):
        yield f"Y pentominoes in {size}", tile.puzzle(size, "Y any")
    if not DATA.is_dir():
        for name in ("heptiamonds", "hexominoes", "pentahexes", "y-15x15", "mutilated-chessboard"):
            yield name, tile.builtin(name)
        return
    yield from (
        (line["name"], tile.parse(line["text"])) for line in outside_lines("tile/large.jsonl")
    )
    for name in ("jigsaw-15", "jigsaw-20", "solve-slower-than-count"):
        yield name, _slow_map(name)


def _solve_row(name: str, challenge: tile.Challenge, peers: bool) -> Row:
    """The time is that of a checked verdict, which is all that the peers give. If a search said
    "no", the command goes on to look for a proof, and that is timed apart."""
    time, verdict, _ = _within(SECONDS, partial(settled, challenge, None))
    if isinstance(verdict, TimedOut):
        result = ""
    elif verdict.solution:
        result = "solved"
    elif verdict.proof:
        result = "proof"
    else:
        seconds, proof = timed(partial(tile.proof, challenge))
        result = f"none; {'a' if proof else 'no'} proof in {duration(seconds)} more"
    if not peers or not is_listable(challenge):
        return name, result, time, "", ""
    theirs = by_xcover(challenge, 1), by_cp_sat(challenge)
    if result:
        solutions = 1 if result == "solved" else 0
        require(all(found in (None, solutions) for _, found in theirs), name)
    return name, result, time, *(text for text, _ in theirs)


def _count_rows(peers: bool) -> Iterator[Row]:
    boards = [(name, tile.builtin(name), count) for name, count in COUNTED.items()]
    diamond = _drawn(f"board:/{DIAMOND}/pieces: pentominoes, size 1")
    boards.append(("Pentominoes and one cell in a diamond", diamond, 10))
    for line in outside_lines("tile/polyforms.jsonl"):
        if line["name"] in COUNTED_OUTSIDE:
            boards.append((line["name"], tile.parse(line["text"]), line["published_distinct"]))
    for name, challenge, expected in boards:
        counting = partial(tile.count, challenge, distinct=True)
        time, found, control = _within(SECONDS_FOR_A_COUNT, counting)
        theirs = by_xcover(challenge, None)[0] if peers else ""
        if isinstance(found, TimedOut):
            yield name, "", time, "", theirs
        else:
            require(found.solutions == expected, name)
            yield name, f"{expected:,}", time, f"{control.nodes:,}", theirs


def _listing_and_table_rows(peers: bool) -> Iterator[Row]:
    for name in ("pentomino-6x10", "pentomino-5x12"):
        board = tile.builtin(name)
        seconds, found = timed(partial(_listed, board), repeats=5)
        time, theirs = by_xcover(board, None) if peers else ("", None)
        require(theirs in (None, found), name)
        yield f"List and check all of {name}", f"{found:,}", duration(seconds), time
    tables = {name: tile.builtin(name) for name in ("hex-calendar", "genius-square")}
    if DATA.is_dir():
        tables["strip-300x2"] = _slow_map("strip-300x2")
        outside = (DATA / "tile/pictures/hex-calendar.tiling").read_bytes()
        tables[HEXAGONAL_CALENDAR] = tile.parse(outside)
    for name, challenge in tables.items():
        seconds, (total, _) = timed(partial(tile.count, challenge))
        require(TOTALS.get(name, total) == total, name)
        figure = f"{total:,}" if total < 10**12 else f"{len(str(total))} digits"
        yield f"Count all of {name}", figure, duration(seconds), ""


def _listed(challenge: tile.Challenge) -> int:
    """From a copy, since a challenge keeps what was worked out for it."""
    return len(list(tile.solutions(replace(challenge))))


def _catalogue_rows() -> Iterator[Row]:
    confirmed = [line for line in outside_lines("tile/polyforms.jsonl") if line["confirmed"]]
    solving, counting = [], []
    for line in confirmed:
        challenge = tile.parse(line["text"])
        seconds, solution = timed(partial(tile.solve, challenge))
        require(bool(solution) == line["solvable"], line["name"])
        if solution:
            solving.append((seconds, line["name"]))
        if line["distinct"] is not None:
            seconds, found = timed(partial(tile.count, replace(challenge), distinct=True))
            require(found.solutions == line["distinct"], line["name"])
            counting.append((seconds, line["name"]))
    for job, runs in (("One solution", solving), ("Distinct solutions", counting)):
        times, (slowest, name) = [seconds for seconds, _ in runs], max(runs)
        figures = map(duration, (sum(times), median(times)))
        yield job, len(runs), *figures, f"{duration(slowest)} ({name})"


def _unconfirmed_rows() -> Iterator[Row]:
    for line in outside_lines("tile/polyforms.jsonl"):
        challenge = tile.parse(line["text"])
        if not line["confirmed"]:
            time, found, _ = _within(SECONDS, partial(tile.solve, challenge))
            ours = "" if isinstance(found, TimedOut) else bool(found)
            yield line["name"], f"solvable: {line['solvable']}", ours, time
        if (published := line.get("published_distinct")) is not None:
            counting = partial(tile.count, challenge, distinct=True)
            time, count, _ = _within(SECONDS_FOR_A_COUNT, counting)
            yield line["name"], published, "" if isinstance(count, TimedOut) else count[0], time
