"""A book of 200 puzzles with their answers, as whole processes."""

import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measure import duration, print_table, require, timed
from puzzles._registry import PUZZLES


def main(argv: list[str]) -> None:
    ArgumentParser("make bench ARGS=books", description=__doc__).parse_args(argv)
    print_table(("200 expert puzzles", "generate", "print"), map(_row, PUZZLES))


def _row(puzzle: str) -> tuple[str, ...]:
    with TemporaryDirectory() as folder:

        def seconds(*words: str) -> str:
            call = [sys.executable, "-m", "puzzles", puzzle, *words]
            return duration(timed(lambda: subprocess.run(call, capture_output=True, check=True))[0])

        making = seconds("generate", "--seed=1", "--count=200", "--level=expert", "--out", folder)
        files = sorted(map(str, Path(folder).glob("[!.]*")))
        require(len(files) == 200, f"{len(files)} {puzzle} puzzles")
        return puzzle, making, seconds("print", *files, "--out", f"{folder}/book.pdf")
