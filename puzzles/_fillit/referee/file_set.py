"""The kinds of file that the referee tries, with their outputs, for people's own scripts."""

from collections.abc import Iterator
from random import Random

from puzzles._core.control import Control
from puzzles._fillit.format import parse
from puzzles._fillit.model import MAX_PIECES
from puzzles._fillit.referee.bad_files import ERROR, SPOILERS, large_bad_files
from puzzles._fillit.referee.good_files import (
    FILES_PER_QUICK_SIZE,
    quick_file,
    quick_sizes,
    random_files,
    text_of,
)
from puzzles._fillit.solve import solve


def file_set(seed: int, control: Control) -> Iterator[tuple[str, str]]:
    """The name and text of each NAME.fillit, and then of its NAME.out."""
    random = Random(seed)
    for name, text in _good_files(random):
        control.poll()
        yield f"{name}.fillit", text
        yield f"{name}.out", f"{solve(parse(text), control=control)}\n"
    for name, text in _bad_files(random):
        yield f"{name}.fillit", text
        yield f"{name}.out", ERROR


def _good_files(random: Random) -> Iterator[tuple[str, str]]:
    for count in range(1, MAX_PIECES + 1):
        for number, pieces in enumerate(random_files(random, count), 1):
            yield f"good-{count:02}-{number:02}", text_of(pieces)
    for count in quick_sizes(MAX_PIECES):
        for number in range(1, FILES_PER_QUICK_SIZE + 1):
            yield f"quick-{count:02}-{number:02}", text_of(quick_file(random, count))


def _bad_files(random: Random) -> Iterator[tuple[str, str]]:
    for spoiler, spoil in SPOILERS.items():
        yield f"bad-{spoiler}", spoil(text_of(quick_file(random, 3)))
    for spoiler, pieces in large_bad_files(random, MAX_PIECES):
        yield f"bad-{spoiler}-large", SPOILERS[spoiler](text_of(pieces))
