"""./fillit as a whole process, beside a bitboard backtracker that is cut off after a second."""

import json
import subprocess
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.measure import DATA, ROOT, duration, print_table, python_seconds, require, timed
from puzzles import Control, InputError, fillit

PROGRAM = ROOT / "fillit"
BASELINE = ROOT / "build" / "bench" / "fillit_baseline"
PEAK_MEMORY = ROOT / "build" / "bench" / "peak_memory"
BASELINE_CAP = 1.0
TIGHT_COUNTS = (9, 12, 15, 16, 19, 20, 24, 25, 26)


class Case(NamedTuple):
    name: str
    data: bytes
    expected: bytes | None = None


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS='fillit ...'", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="fillit files, or .jsonl sets of them")
    parser.add_argument("--seed", type=int, help="draw the inputs, and ignore the outside data")
    parser.add_argument("--no-baseline", action="store_true")
    arguments = parser.parse_args(argv)
    sets = {path.name: _read(path) for path in arguments.files} or _default_sets(arguments.seed)
    with_baseline = [] if arguments.no_baseline else list(sets)[: len(arguments.files) or 1]

    with TemporaryDirectory() as folder:
        file = Path(folder) / "input"
        print_table(
            ("Set", "Files", "Total", "Mean", "Slowest", "Nodes", "Peak", "Capped baseline"),
            (_row(name, cases, file, name in with_baseline) for name, cases in sets.items()),
        )
        file.write_text(fillit.format(fillit.generate(0, pieces=4)))
        bare = python_seconds("-c", "pass")
        command = python_seconds("-m", "puzzles", "fillit", "solve", str(file))
    print(
        f"\npython -m puzzles fillit solve: {duration(command)}, {command / bare:.1f}x bare Python"
    )


def _default_sets(seed: int | None) -> dict[str, list[Case]]:
    if seed is None and DATA.is_dir():
        sets = {
            name: _read(DATA / f"fillit/{name}.jsonl")
            for name in ("uniform", "few-shapes", "hard", "bred")
        }
        sets["public"] = [
            Case(path.name, path.read_bytes(), path.with_suffix(".out").read_bytes())
            for path in sorted(DATA.glob("fillit/public/*/*.in"))
        ]
    else:
        random = Random(seed or 0)
        sets = {
            "uniform, drawn": list(_drawn(random, 19)),
            "few shapes, drawn": list(_drawn(random, 8)),
        }
    sets["one shape"] = [
        _case(f"{copies} of shape {index}", fillit.Challenge([shape] * copies))
        for index, shape in enumerate(fillit.SHAPES)
        for copies in range(1, 27)
    ]
    sets["one piece"] = sets["one shape"][::26]
    return sets


def _drawn(random: Random, shapes: int) -> Iterator[Case]:
    for _ in range(60):
        seed, pieces = random.getrandbits(32), random.choice(TIGHT_COUNTS)
        yield _case(f"seed {seed}", fillit.generate(seed, pieces=pieces, shapes=shapes))


def _case(name: str, challenge: fillit.Challenge) -> Case:
    return Case(name, fillit.format(challenge).encode())


def _read(path: Path) -> list[Case]:
    if path.suffix != ".jsonl":
        return [Case(path.name, path.read_bytes())]
    lines = map(json.loads, path.read_text().splitlines())
    return [Case(line["name"], line["input"].encode(), line["expected"].encode()) for line in lines]


def _row(name: str, cases: list[Case], file: Path, with_baseline: bool) -> tuple[object, ...]:
    control = Control()
    times: dict[str, float] = {}
    total = baseline_total = 0.0
    peak = finished = 0
    for case in cases:
        file.write_bytes(case.data)
        try:
            checked = f"{fillit.solve(fillit.parse(case.data, strict=True), control=control)}\n"
        except InputError:
            checked = "error\n"
        seconds, output = timed(lambda: _output(PROGRAM, file), repeats=3)
        require(output == checked.encode() == (case.expected or output), case.name)
        times[case.name] = seconds
        total += seconds
        measured = subprocess.run([PEAK_MEMORY, PROGRAM, file], capture_output=True, check=True)
        peak = max(peak, int(measured.stderr))
        if with_baseline:
            seconds = BASELINE_CAP
            with suppress(subprocess.TimeoutExpired):
                seconds, peer_output = timed(lambda: _output(BASELINE, file, BASELINE_CAP))
                require(peer_output == output, f"the baseline differs on {case.name}")
                finished += 1
            baseline_total += seconds
    slowest = max(times, key=times.__getitem__)
    baseline = f"{duration(baseline_total)} ({baseline_total / total:.0f}x), {finished} finished"
    return (
        name,
        len(cases),
        duration(total),
        duration(total / len(cases)),
        f"{duration(times[slowest])} ({slowest})",
        f"{control.nodes:,}",
        f"{peak / 1024:.1f} MB",
        baseline if with_baseline else "",
    )


def _output(program: Path, file: Path, timeout: float | None = None) -> bytes:
    return subprocess.run([program, file], stdout=subprocess.PIPE, timeout=timeout).stdout
