"""Many generated challenges from one seed, and the folder that they are saved in."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from itertools import count as count_from
from random import SystemRandom
from typing import Any, Self

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import read_input, write_atomically
from puzzles._jobs.farm import Farm
from puzzles._jobs.ledger import Ledger, digest
from puzzles._protocol.options import MAX_GENERATED
from puzzles._protocol.puzzle import Puzzle

MOST_REPEATS_IN_A_ROW = 200
_LARGEST_TASK = 8

Candidate = dict[str, Any]  # Its number, text and identity, as the ledger holds them.


def series(
    puzzle: Puzzle[Any, Any],
    seed: int,
    count: int,
    jobs: int,
    scheduler: str | None,
    control: Control,
    earlier: dict[int, Candidate] | None = None,
    ledger: Ledger | None = None,
) -> Iterator[str]:
    """The texts of the first `count` different candidates. Each candidate has a seed of its own and
    they are taken in order, so the workers' timing changes nothing."""
    if not 1 <= count <= MAX_GENERATED:
        raise InputError(f"the count must be 1 to {MAX_GENERATED:,}, not {count:,}")
    ready = dict(earlier or {})
    seen: set[str] = set()
    due = repeats = 0
    with Farm(partial(_make, puzzle, seed), jobs, scheduler, control) as farm:
        arriving: Iterator[tuple[list[int], list[Candidate]]] = iter(())
        while len(seen) < count:
            if due in ready:
                candidate, due = ready.pop(due), due + 1
                repeats = repeats + 1 if candidate["identity"] in seen else 0
                if repeats == MOST_REPEATS_IN_A_ROW:
                    raise InputError(f"found only {len(seen):,} different puzzles of this kind")
                if not repeats:
                    seen.add(candidate["identity"])
                    control.poll(fraction=len(seen) / count)
                    yield candidate["text"]
            elif finished := next(arriving, None):
                for candidate in finished[1]:
                    if ledger:
                        ledger.add(candidate)
                    ready[candidate["number"]] = candidate
            else:
                numbers = [n for n in range(due, due + count - len(seen)) if n not in ready]
                size = min(_LARGEST_TASK, 1 + len(numbers) // 64)
                arriving = farm.run(
                    [numbers[at : at + size] for at in range(0, len(numbers), size)]
                )


def _make(
    puzzle: Puzzle[Any, Any], seed: int, numbers: list[int], control: Control
) -> list[Candidate]:
    # Candidate 0 is the library's `generate(seed)`.
    made = ((number, puzzle.generate(seed + (number << 64), control)) for number in numbers)
    return [
        {
            "number": number,
            "text": puzzle.format(challenge),
            "identity": digest(puzzle.identity(challenge)),
        }
        for number, challenge in made
    ]


class Folder:
    """Where a series is saved, as LEVEL-01, LEVEL-02 and so on. With no path, nothing is.

    With no seed, it takes the one that the same command drew before, or draws one.
    """

    def __init__(self, path: str | None, puzzle: Puzzle[Any, Any], seed: int | None) -> None:
        self._path, self._puzzle = path, puzzle
        defaults = asdict(type(puzzle)())
        options = {name: value for name, value in asdict(puzzle).items() if value != defaults[name]}
        job = {"puzzle": puzzle.name, "seed": seed, "options": options}
        with ExitStack() as unless_all_is_well:
            self.ledger = unless_all_is_well.enter_context(Ledger(path, "generate", job))
            records = list(self.ledger.records({"seed"}, {"number", "text", "identity"}))
            if not records:
                records = [{"seed": SystemRandom().randrange(10**9) if seed is None else seed}]
                self.ledger.add(records[0])
            self.seed: int = records[0]["seed"]
            self.earlier = {record["number"]: record for record in records[1:]}
            self._saved = dict(self._files_of_this_level(path)) if path else {}
            self._numbers = count_from(1)
            unless_all_is_well.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.ledger.__exit__()

    def save(self, text: str) -> str | None:
        """The file that holds the text. No file is replaced, and no text is written twice."""
        if self._path is None or digest(text) in self._saved:
            return self._saved.get(digest(text))
        names = (
            f"{self._puzzle.level}-{number:02}{self._puzzle.suffix}" for number in self._numbers
        )
        paths = (os.path.join(self._path, name) for name in names)
        path = next(path for path in paths if not os.path.lexists(path))
        write_atomically(path, text.encode())
        return path

    def _files_of_this_level(self, folder: str) -> Iterator[tuple[str, str]]:
        for name in os.listdir(folder):
            if re.fullmatch(rf"{self._puzzle.level}-\d+{re.escape(self._puzzle.suffix)}", name):
                path = os.path.join(folder, name)
                yield digest(read_input(path).decode(errors="replace")), path
