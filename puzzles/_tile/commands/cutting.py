"""Runs `puzzles tile design --pieces`."""

from argparse import Namespace
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError, SearchStopped
from puzzles._core.files import blaming
from puzzles._core.text import plural
from puzzles._drawing.compose import labelled_once
from puzzles._drawing.model import Drawing
from puzzles._protocol.output import Output
from puzzles._protocol.report import Console
from puzzles._tile.commands.design_words import SETS_DRAWN, status_after
from puzzles._tile.design.cut_maker import CutMaker, Rated
from puzzles._tile.design.cut_search import MOST_FRUITLESS_TASKS, CutSearch, SavedCut
from puzzles._tile.design.specification import specification_for
from puzzles._tile.drawing.boards import draw
from puzzles._tile.formats.picture_writer import piece_rows
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.verbs.solve import solve

_USUAL_LIMIT = 10


def run_cutting(board: Challenge, arguments: Namespace, console: Console, output: Output) -> int:
    if arguments.pool is not None:
        raise InputError("--pieces cuts its own pieces from the board, so it takes no --pool")
    with blaming(arguments.map), console.watching("designing", arguments.timeout) as control:
        spec = specification_for(
            board, (), arguments.flip, True, arguments.mirrors_differ, arguments.unique
        )
        maker = CutMaker(spec, arguments.pieces, arguments.sizes, arguments.seed or 0)
        return _Run(maker, arguments, console, output).search(control)


class _Run(NamedTuple):
    maker: CutMaker
    arguments: Namespace
    console: Console
    output: Output

    def search(self, control: Control) -> int:
        maker, arguments, console, output = self
        limit = arguments.limit or (None if arguments.timeout else _USUAL_LIMIT)
        search = CutSearch(maker, arguments.out, limit, self._announce)
        try:
            search.run(arguments.jobs, arguments.scheduler, control)
        except (SearchStopped, KeyboardInterrupt) as stop:
            self._rank(search.ranking())
            return status_after(stop, arguments, console)
        found = search.ranking()
        self._rank(found)
        if len(found) != limit:
            gave_up = (
                f"gave up after {MOST_FRUITLESS_TASKS} tries in a row found no new cut, though "
                "there may be some: try other --pieces, --sizes or --seed"
            )
            if not found:
                raise SearchStopped(gave_up)
            console.warn(gave_up)
        return output.status

    def _announce(self, found: SavedCut) -> None:
        if not self.arguments.json:
            self.console.warn(f"found {found.file}: {_merit(found.rated)}")

    def _rank(self, found: list[SavedCut]) -> None:
        maker, arguments, console, output = self
        lattice = maker.spec.board.lattice
        for rated, file in found:
            forms, columns = maker.forms(rated.cut), _columns(rated)
            if arguments.json:
                pictures = [piece_rows(lattice, form) for form in forms]
                console.json(columns | {"file": file, "pieces": pictures})
            else:
                numbers = ("?" if value is None else str(value) for value in columns.values())
                sizes = " ".join(str(len(form)) for form in forms)
                console.say("\t".join([*numbers, file, sizes]))
        if found:
            best = found[0]
            console.warn(
                f"the best of {plural(len(found), 'cut')} is {best.file}: {_merit(best.rated)}"
            )
            if arguments.picture:
                output.save_picture([self._drawn(each.rated) for each in found[:SETS_DRAWN]])

    def _drawn(self, rated: Rated) -> Drawing:
        puzzle = self.maker.puzzle(rated.cut)
        solution = solve(puzzle, control=Control(self.arguments.timeout))
        return labelled_once(draw(puzzle, solution))._replace(caption=_merit(rated))


def _columns(rated: Rated) -> dict[str, int | None]:
    held = rated.interlock
    of_cubes = {"free": held.free, "level": held.level, "moves": held.moves} if held else {}
    return {**of_cubes, "solutions": rated.solutions}


def _merit(rated: Rated) -> str:
    solutions = plural(rated.solutions, "solution") if rated.solutions else "solutions not counted"
    if held := rated.interlock:
        return f"{plural(held.free, 'piece')} free, level {held.level}, {solutions}"
    return solutions
