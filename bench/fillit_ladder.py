"""fillit from plain backtracking up, on the same files, as each rule is switched on."""

import os
import subprocess
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.measure import ROOT, duration, print_table, require
from puzzles import fillit

# The rules of fillit_ladder.c, in the ladder's order.
RULES = {
    "FILL": "fill",
    "TWINS": "twins",
    "TIGHTEST": "tightest cell",
    "DEAD_CELLS": "dead cells",
    "FAILURES": "failures",
    "COLOURS": "colours",
}
# The rules that csrc/pack has besides, with their switches in problem.h.
LATE_RULES = {
    "weights": ("WEIGHTS",),
    "torus and any mix": ("TORUS", "ANY_MIX"),
    "zones": ("ZONES", "SURVEYS"),
}
TIGHT_COUNTS = (12, 15, 16, 19, 20, 24, 25, 26)


class FileSet(NamedTuple):
    """Each file is cut off after `cap` seconds."""

    name: str
    challenges: list[fillit.Challenge]
    cap: float


class Rung(NamedTuple):
    """`build` has the compiler's arguments for its search."""

    name: str
    build: tuple[str, ...]


class Effort(NamedTuple):
    finished: int
    nodes: int
    seconds: float


def main(argv: list[str]) -> None:
    parser = ArgumentParser("make bench ARGS='fillit_ladder ...'", description=__doc__)
    parser.add_argument("--pairs", action="store_true", help="try every rule, and every two, alone")
    parser.add_argument("--seed", type=int, default=0, help="draw other files")
    arguments = parser.parse_args(argv)
    random = Random(arguments.seed)
    small = FileSet("12 pieces", drawn(random, 8, [12], [19]), cap=60)
    mixed = FileSet("Mixed", drawn(random, 24, TIGHT_COUNTS, [19]), cap=0.1)
    few = FileSet("Four shapes", drawn(random, 20, range(17, 27), [4]), cap=0.1)
    many = FileSet("Few shapes", drawn(random, 300, range(20, 27), range(2, 8)), cap=1)
    if arguments.pairs:
        print_rungs(pairs(), [mixed, few])
    else:
        print_rungs([*teaching_rungs(), real_rung("./fillit", [])], [small, mixed, few])
        print_rungs(late_rungs(), [many])


def print_rungs(rungs: Iterable[Rung], sets: Sequence[FileSet]) -> None:
    def row(rung: Rung, folder: Path) -> list[object]:
        program = built(rung, folder)
        cells: list[object] = [rung.name]
        for files in sets:
            effort = measured(program, files)
            if effort.finished == len(files.challenges):
                cells += [effort.finished, f"{effort.nodes:,}", duration(effort.seconds)]
            else:  # The nodes of a search that was cut off depend on the machine.
                cells += [effort.finished, "", f"over {duration(effort.seconds)}"]
        return cells

    header = ["Rules"]
    for name, challenges, cap in sets:
        header += [f"{name}: of {len(challenges)}, finished in {cap:g} s", "Nodes", "Time"]
    with TemporaryDirectory() as folder:
        print_table(header, (row(rung, Path(folder)) for rung in rungs))


def teaching_rungs() -> Iterator[Rung]:
    yield teaching_rung("plain backtracking", [])
    for count, name in enumerate(RULES.values(), 1):
        yield teaching_rung(f"+ {name}", list(RULES)[:count])


def late_rungs() -> Iterator[Rung]:
    off = [switch for switches in LATE_RULES.values() for switch in switches]
    yield real_rung("./fillit without these", off)
    for name, switches in LATE_RULES.items():
        off = [switch for switch in off if switch not in switches]
        yield real_rung(f"+ {name}", off)


def pairs() -> Iterator[Rung]:
    for rules in (*combinations(RULES, 1), *combinations(RULES, 2)):
        if "FILL" in rules or "TIGHTEST" not in rules:  # Only a fill chooses cells.
            yield teaching_rung(" and ".join(RULES[rule] for rule in rules), rules)


def teaching_rung(name: str, rules: Sequence[str]) -> Rung:
    return Rung(name, (f"-DRULES={'|'.join(rules) or 0}", "bench/fillit_ladder.c"))


def real_rung(name: str, switched_off: Sequence[str]) -> Rung:
    mask = "|".join(f"SHORTCUT_{switch}" for switch in switched_off) or 0
    return Rung(name, (f"-DPACK_SHORTCUTS_OFF={mask}", *map(str, ROOT.glob("csrc/pack/*.c"))))


def drawn(
    random: Random, files: int, pieces: Sequence[int], shapes: Sequence[int]
) -> list[fillit.Challenge]:
    return [
        fillit.generate(random.getrandbits(32), pieces=count, shapes=random.choice(shapes))
        for count in islice(cycle(pieces), files)
    ]


def built(rung: Rung, folder: Path) -> Path:
    compiler = [os.environ.get("CC", "cc"), *(ROOT / "csrc/flags.txt").read_text().split()]
    program, entry = folder / "rung", folder / "main.o"
    if not entry.exists():
        metered = ["-Dpack_first=metered_pack_first", "-c", "csrc/fillit/main.c"]
        subprocess.run([*compiler, *metered, "-o", entry], cwd=ROOT, check=True)
    parts = [str(entry), "csrc/fillit/reader.c", "bench/fillit_meter.c", *rung.build]
    subprocess.run([*compiler, *parts, "-o", program], cwd=ROOT, check=True)
    return program


def measured(program: Path, files: FileSet) -> Effort:
    """The sums over the files. Every answer is checked."""
    efforts = []
    for challenge in files.challenges:
        text = fillit.format(challenge)
        done = subprocess.run(
            [program, "/dev/stdin"],
            input=text,
            capture_output=True,
            text=True,
            env={"CAP_SECONDS": str(files.cap)},
        )
        finished, nodes, seconds = done.stderr.split()
        effort = Effort(int(finished), int(nodes), float(seconds))
        if effort.finished:
            require(done.stdout == f"{fillit.solve(challenge)}\n", f"a rung differs on\n{text}")
        efforts.append(effort)
    return Effort(
        sum(effort.finished for effort in efforts),
        sum(effort.nodes for effort in efforts),
        sum(effort.seconds for effort in efforts),
    )
