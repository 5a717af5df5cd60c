"""Runs `puzzles tile design`."""

import os
import re
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError, SearchStopped
from puzzles._core.files import blaming
from puzzles._core.text import Reading, decode, plural
from puzzles._drawing.compose import labelled_once
from puzzles._drawing.model import Drawing
from puzzles._protocol.output import Output, load
from puzzles._protocol.report import Console, Status
from puzzles._tile.commands import design_words as words
from puzzles._tile.commands.cutting import run_cutting
from puzzles._tile.design.dead_dates import dead_dates
from puzzles._tile.design.designer import Design, Search, as_begun, failing_dates
from puzzles._tile.design.pool import require_pool_size, standard_form
from puzzles._tile.design.set_files import SetFiles
from puzzles._tile.design.specification import Specification, specification_for
from puzzles._tile.drawing.boards import draw
from puzzles._tile.formats.files import is_picture, read
from puzzles._tile.formats.map_reader import read_pieces
from puzzles._tile.formats.picture_writer import piece_rows
from puzzles._tile.formats.sections import sections_of
from puzzles._tile.lattices import SQUARES, Lattice, Moves
from puzzles._tile.lattices.base import Shape
from puzzles._tile.lattices.carrying import carried_over
from puzzles._tile.model.challenge import Challenge, as_played, placed_cells, stock_of
from puzzles._tile.model.polyforms import shapes_of
from puzzles._tile.model.selections import spell_selection
from puzzles._tile.rules.problem import Copies
from puzzles._tile.verbs.solve import solve


class _Pool(NamedTuple):
    copies: Counter[Shape]
    names: dict[Shape, str]


def run_design(arguments: Namespace, console: Console) -> int:
    output = Output(arguments, console)
    source, as_pictures = _board(arguments.map, console)
    if arguments.pieces:
        return run_cutting(source, arguments, console, output)
    if arguments.seed is not None:
        raise InputError("--seed goes with --pieces: the sets of a pool are tried in order")
    pool = _pool(source, arguments, console)
    with blaming(arguments.map), console.watching("designing", arguments.timeout) as control:
        rules = arguments.flip, arguments.distinct, arguments.mirrors_differ, arguments.unique
        spec = as_begun(specification_for(source, pool.copies.elements(), *rules), arguments.out)
        if spec.misfits and not arguments.json:
            misfits = plural(len(spec.misfits), "piece")
            console.warn(f"left out {misfits} that cannot lie on the board")
        if not spec.sets.total:
            console.warn(words.area_note(spec))
            return Status.UNSOLVABLE.exit_code
        if flaws := dead_dates(spec, control):
            report = words.flaws_report(spec, flaws)
            console.show(report._replace(drawings=()) if arguments.json else report)
            output.save_picture(report.drawings)
            return Status.UNSOLVABLE.exit_code
        files = SetFiles(spec, source, pool.names, as_pictures)
        return _Run(spec, files, arguments, console, output).search(control)


class _Run(NamedTuple):
    spec: Specification
    files: SetFiles
    arguments: Namespace
    console: Console
    output: Output

    def search(self, control: Control) -> int:
        spec, files, arguments, console, output = self
        search = Search(spec, files, arguments.out, arguments.limit, self._announce)
        try:
            search.run(arguments.jobs, arguments.scheduler, control)
        except (SearchStopped, KeyboardInterrupt) as stop:
            if not search.tried:
                raise
            self._rank(search)
            return words.status_after(stop, arguments, console)
        if self._rank(search):
            return output.status
        if spec.board.areas and not spec.unique:
            with suppress(SearchStopped):  # The verdict stands without this.
                console.warn(words.failures_note(spec, *failing_dates(spec, control)))
        return Status.UNSOLVABLE.exit_code

    def _announce(self, found: Design) -> None:
        if not self.arguments.json:
            self.console.warn(f"found {self._described(found)}")

    def _rank(self, search: Search) -> bool:
        """Prints and draws what was found, and says whether there was any."""
        spec, files, arguments, console, output = self
        designs = search.ranking()
        for found in designs:
            names = files.names(found.pieces)
            if arguments.json:
                pictures = [piece_rows(spec.board.lattice, piece) for piece in found.pieces]
                in_order = [files.names([piece])[0] for piece in found.pieces]
                console.json(found._asdict() | {"pieces": pictures, "names": in_order})
            else:
                hardest = spell_selection(spec.board, found.hardest)
                columns = found.fewest, hardest, found.total, found.file, " ".join(names)
                console.say("\t".join(map(str, columns)))
        console.warn(words.tally(spec, len(designs), search.tried))
        if designs and not spec.unique:
            so_far = " so far" if search.tried < spec.sets.total else ""
            console.warn(f"the best{so_far} is {self._described(designs[0])}")
        if arguments.picture:
            output.save_picture([self._drawn(found) for found in designs[: words.SETS_DRAWN]])
        return bool(designs)

    def _described(self, found: Design) -> str:
        return f"{' '.join(self.files.names(found.pieces))}: {words.merit(self.spec, found)}"

    def _drawn(self, found: Design) -> Drawing:
        """A solution of its hardest date."""
        puzzle, control = self.files.puzzle(found.pieces), Control(self.arguments.timeout)
        solution = solve(puzzle, leave=found.hardest, control=control)
        drawing = labelled_once(draw(puzzle, solution))
        return drawing._replace(caption=words.merit(self.spec, found))


def _board(name: str, console: Console) -> tuple[Challenge, bool]:
    """A size such as 4x4x4 stands for that box, unless a file has the name."""
    if re.fullmatch(r"\d+(x\d+){1,2}", name, re.IGNORECASE) and not os.path.exists(name):
        with blaming(name):
            return _read_board(f"board: {name}".encode()).challenge
    return load(_read_board, "tile", name, console).challenge


def _read_board(source: bytes) -> Reading[tuple[Challenge, bool]]:
    """With whether it is a picture file."""
    challenge, warnings = read(source, needs_pieces=False)
    return Reading((challenge, is_picture(decode(source))), warnings)


def _pool(challenge: Challenge, arguments: Namespace, console: Console) -> _Pool:
    """A piece that several sources offer is in the pool as often as in the most generous."""
    lattice, moves = challenge.lattice, as_played(challenge, arguments.flip).moves
    sizes = arguments.sizes
    sources: list[_Pool] = []
    if arguments.pool is not None:
        reader = partial(_read_pool, challenge, moves)
        sources.append(load(reader, "tile", arguments.pool, console).challenge)
    elif not sizes:
        sizes = [words.usual_size(challenge)]
        sources.append(_loose_pieces(challenge, challenge))
    sources += (_Pool(Counter(shapes_of(lattice, size, moves)), {}) for size in set(sizes))
    pool: Counter[Shape] = Counter()
    names: dict[Shape, str] = {}
    for copies, given in sources:
        require_pool_size(copies.total())
        pool |= Counter(standard_form(lattice, piece, moves) for piece in copies.elements())
        names |= {standard_form(lattice, piece, moves): name for piece, name in given.items()}
    return _Pool(pool, names)


def _read_pool(board: Challenge, moves: Moves, source: bytes) -> Reading[_Pool]:
    if is_picture(decode(source)):
        file, warnings = read(source, needs_board=False)
        _refuse_rules_of_pool(file)
        states_moves = any(section.key == "moves" for section in sections_of(source))
        if states_moves and file.moves not in (moves, board.moves):
            raise InputError(
                f"this pool has 'moves: {file.moves}', but the board's file decides how pieces "
                "move: write that line there too, or take it out here"
            )
        _require_grid(file.lattice, board)
        pool = _loose_pieces(file, board)
    else:
        pieces, warnings = read_pieces(source)
        _require_grid(SQUARES, board)
        pool = _Pool(Counter(frozenset(piece.cells) for piece in pieces), {})
    return Reading(pool, warnings)


def _require_grid(lattice: Lattice, board: Challenge) -> None:
    are_balls = lattice.has_balls and board.lattice.has_balls
    if lattice.grid != board.grid and not are_balls:
        raise InputError(
            f"these pieces are of the {lattice.grid} grid, and the board of the {board.grid}"
        )


def _refuse_rules_of_pool(file: Challenge) -> None:
    for key, given in (("placed", placed_cells(file)), ("clues", file.clues), ("gaps", file.gaps)):
        if given:
            raise InputError(f"a pool gives only pieces: take out '{key}:'")


def _loose_pieces(file: Challenge, board: Challenge) -> _Pool:
    """The copies that are not placed, as they would lie on the board's lattice."""
    pool = _Pool(Counter(), {})
    for given, piece in zip(file.pieces, stock_of(file), strict=True):
        shape = carried_over(piece.cells, file.lattice, board.lattice)
        assert shape, "the grids are alike"
        if piece.most is None:
            pool.copies[shape] += len(board.board) // len(shape)
        else:
            pool.copies[shape] += piece.most - len(piece.placed)
        if isinstance(given, Copies) and given.name:
            pool.names[shape] = given.name
    return pool
