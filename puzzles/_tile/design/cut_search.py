"""Designs puzzles by cutting their board, in rounds: new cuts, and the best so far improved."""

import os
from collections.abc import Callable, Iterator
from itertools import count, zip_longest
from typing import Any, NamedTuple

from puzzles._core.control import Control
from puzzles._core.files import write_atomically
from puzzles._jobs.farm import Farm
from puzzles._jobs.ledger import Ledger, digest
from puzzles._tile.design.cut_maker import CutMaker, Rated, Task
from puzzles._tile.design.pool import standard_form
from puzzles._tile.design.set_files import layout
from puzzles._tile.formats.files import format, suffix_for

# The rounds are the same for any number of jobs, so that the results are too.
_TASKS_IN_A_ROUND = 16
_IMPROVED_IN_A_ROUND = 4
MOST_FRUITLESS_TASKS = 200


class SavedCut(NamedTuple):
    rated: Rated
    file: str


class CutSearch:
    """What it has found stays at hand if it is stopped."""

    def __init__(
        self, maker: CutMaker, out: str, limit: int | None, on_found: Callable[[SavedCut], object]
    ) -> None:
        self._maker, self._out, self._limit, self._on_found = maker, out, limit, on_found
        self._found: dict[frozenset[str], SavedCut] = {}
        self._leaders: list[Rated] = []  # The best of each line of improvements.

    def ranking(self) -> list[SavedCut]:
        return sorted(self._found.values(), key=lambda saved: saved.rated.weakness)

    def run(self, jobs: int, scheduler: str | None, control: Control) -> None:
        """Until the limit, or until `MOST_FRUITLESS_TASKS` in a row have found nothing new."""
        with (
            Ledger(self._out, "cuts", self._job()) as ledger,
            Farm(self._maker, jobs, scheduler, control) as farm,
        ):
            results = self._earlier_results(ledger, control)
            fruitless = 0
            for tasks in self._rounds():
                arriving = farm.run([task for task in tasks if task.number not in results])
                for task in tasks:
                    while task.number not in results:
                        done, rated = next(arriving)
                        cut = [*map(sorted, rated.cut)] if rated else None
                        ledger.add({"task": done.number, "cut": cut})
                        results[done.number] = rated
                    is_new = self._take(task, results.pop(task.number))
                    fruitless = 0 if is_new else fruitless + 1
                    if len(self._found) == self._limit or fruitless == MOST_FRUITLESS_TASKS:
                        return
                    control.poll(fraction=len(self._found) / self._limit if self._limit else None)

    def _job(self) -> dict[str, object]:
        """It names the ledger, so it must never change."""
        spec, cutter = self._maker.spec, self._maker.cutter
        return {
            "board": layout(spec.board),
            "pieces": cutter.pieces,
            "sizes": [cutter.sizes[0], cutter.sizes[-1]],
            "seed": self._maker.seed,
            "flip": spec.flip,
            "mirrors_differ": spec.mirrors_differ,
            "unique": spec.unique,
        }

    def _earlier_results(self, ledger: Ledger, control: Control) -> dict[int, Rated | None]:
        """Each cut is rated again, so a damaged record cannot pass for a design."""
        maker, results = self._maker, dict[int, Rated | None]()

        def read(record: dict[str, Any]) -> bool:
            task, pieces = record["task"], record["cut"]
            if type(task) is not int or task in results:
                return False
            if pieces is None:
                results[task] = None
                return True
            if not isinstance(pieces, list) or not all(map(_is_list_of_numbers, pieces)):
                return False
            cut = tuple(map(frozenset, pieces))
            results[task] = maker.rated(cut, control) if maker.cutter.is_sound(cut) else None
            return results[task] is not None

        for _ in ledger.records({"task", "cut"}, is_sound=read):
            control.poll()
        return results

    def _rounds(self) -> Iterator[list[Task]]:
        for first in count(0, _TASKS_IN_A_ROUND):
            self._leaders.sort(key=lambda rated: rated.weakness)
            starts = [rated.cut for rated in self._leaders[:_IMPROVED_IN_A_ROUND]]
            numbers = range(first, first + _TASKS_IN_A_ROUND)
            yield [Task(*pair) for pair in zip_longest(numbers, starts)]

    def _take(self, task: Task, rated: Rated | None) -> bool:
        """Says whether it is a new design. One that only equals its start is too like it."""
        if rated is None:
            return False
        start = next((leader for leader in self._leaders if leader.cut == task.start), None)
        if start:
            if rated.weakness <= start.weakness:
                self._leaders[self._leaders.index(start)] = rated
            if rated.weakness >= start.weakness:
                return False
        identity = self._identity(rated)
        if identity in self._found:
            return False
        if not start:
            self._leaders.append(rated)
        self._found[identity] = SavedCut(rated, self._save(rated))
        self._on_found(self._found[identity])
        return True

    def _identity(self, rated: Rated) -> frozenset[str]:
        """The same for a set of pieces and for its mirror image."""
        lattice, moves = self._maker.spec.board.lattice, self._maker.spec.played.moves
        forms = self._maker.forms(rated.cut)
        mirrored = [standard_form(lattice, lattice.mirrored(form), moves) for form in forms]
        return frozenset(digest(str(sorted(map(sorted, each)))) for each in (forms, mirrored))

    def _save(self, rated: Rated) -> str:
        puzzle = self._maker.puzzle(rated.cut)
        text = format(puzzle)
        path = os.path.join(self._out, f"cut-{digest(layout(puzzle))}{suffix_for(text)}")
        if not os.path.exists(path):
            write_atomically(path, text.encode())
        return path


def _is_list_of_numbers(value: object) -> bool:
    return isinstance(value, list) and all(type(each) is int for each in value)
