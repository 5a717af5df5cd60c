"""The folder that a series of generated challenges is saved in, with its ledger."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count as count_from
from typing import Any, Self

from puzzles._core.errors import InputError
from puzzles._core.files import create_atomically, read_input
from puzzles._core.text import decode
from puzzles._jobs.ledger import Ledger, digest
from puzzles._jobs.series import drawn_seed
from puzzles._protocol.puzzle import Puzzle


class Folder:
    """Where a series is saved, as LEVEL-01, LEVEL-02 and so on. With no path, nothing is.

    With no seed, it takes the one that the same command drew before, or draws one.
    """

    def __init__(self, path: str | None, puzzle: Puzzle[Any, Any], seed: int | None) -> None:
        self._path, self._puzzle = path, puzzle
        job = {"puzzle": puzzle.name, "seed": seed, "options": puzzle.job_options()}
        with ExitStack() as unless_all_is_well:
            self.ledger = unless_all_is_well.enter_context(Ledger(path, "generate", job))
            self.earlier: dict[int, dict[str, Any]] = {}
            self._given_seed, seeds = seed, list[int]()
            shapes = (
                {"seed"},
                {"number", "text", "identity"},
                {"number", "text", "identity", "answer"},
            )
            for record in self.ledger.records(*shapes, is_sound=partial(self._is_sound, seeds)):
                if "seed" in record:
                    seeds.append(record["seed"])
                else:
                    # An earlier release may have spelled the identity in another way.
                    identity = digest(puzzle.identity(puzzle.parse(record["text"])))
                    self.earlier[record["number"]] = record | {"identity": identity}
            if not seeds:
                seeds.append(drawn_seed() if seed is None else seed)
                self.ledger.add({"seed": seeds[0]})
            self.seed = seeds[0]
            self._saved = dict(self._files_of_this_level(path)) if path else {}
            self._numbers = count_from(1)
            unless_all_is_well.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.ledger.__exit__()

    def save(self, text: str) -> str | None:
        """The file that holds the text. No file is replaced, and no text is written twice."""
        if self._path is None:
            return None
        if saved := self._saved.get(_mark_of(text)):
            return saved
        suffix = self._puzzle.suffix_for(text)
        names = (f"{self._puzzle.level}-{number:02}{suffix}" for number in self._numbers)
        paths = (os.path.join(self._path, name) for name in names)
        return next(path for path in paths if create_atomically(path, text.encode()))

    def _is_sound(self, seeds: list[int], record: dict[str, Any]) -> bool:
        """The seed comes first and once, and then each number has one challenge."""
        match record:
            case {"seed": int(seed)}:
                return not seeds and seed >= 0 and self._given_seed in (None, seed)
            case {"number": int(number), "text": str(text), "identity": str()} if seeds:
                if not isinstance(record.get("answer", ""), str):
                    return False
                with suppress(InputError):
                    self._puzzle.parse(text)
                    return number >= 0 and number not in self.earlier
        return False

    def _files_of_this_level(self, folder: str) -> Iterator[tuple[str, str]]:
        suffixes = "|".join(map(re.escape, self._puzzle.about.suffixes))
        for name in os.listdir(folder):
            if re.fullmatch(rf"{self._puzzle.level}-\d+({suffixes})", name):
                path = os.path.join(folder, name)
                data = read_input(path)
                with suppress(InputError):  # What is no text is none of ours.
                    yield _mark_of(data), path


def _mark_of(source: str | bytes) -> str:
    """The same for a file that an editor or git has given other line ends."""
    return digest(decode(source).rstrip())
