"""`puzzles tile design`."""

from argparse import Namespace
from collections import Counter

from puzzles._core.cells import Shape, extent, rows_of
from puzzles._core.files import blaming
from puzzles._core.text import plural
from puzzles._protocol.options import JOBS, JSON, SCHEDULER, TIMEOUT, Option
from puzzles._protocol.output import load
from puzzles._protocol.puzzle import Command
from puzzles._protocol.report import Console, Status
from puzzles._protocol.values import whole_number
from puzzles._tile.design.designer import design, sets_for
from puzzles._tile.design.pool import standard_form
from puzzles._tile.formats.map_reader import read, read_pieces
from puzzles._tile.front.options import NO_FLIP
from puzzles._tile.model import Challenge, moves_of
from puzzles._tile.polyforms import polyominoes
from puzzles._tile.selections import spell_selection


def _run(arguments: Namespace, console: Console) -> int:
    challenge = load(read, "tile", arguments.map, console).challenge
    pool = _pool(challenge, arguments, console)
    with blaming(arguments.map), console.watching("designing", arguments.timeout) as control:
        tried = sets_for(challenge, pool, arguments.flip).total
        designs = design(
            challenge,
            pool,
            flip=arguments.flip,
            out=arguments.out,
            jobs=arguments.jobs,
            scheduler=arguments.scheduler,
            control=control,
        )
    for found in designs:
        if arguments.json:
            pictures = [rows_of(piece, *extent(piece)) for piece in found.pieces]
            console.json(found._asdict() | {"pieces": pictures})
        else:
            hardest = spell_selection(challenge, found.hardest)
            console.say(f"{found.fewest}\t{hardest}\t{found.total}\t{found.file}")
    summary = f"{len(designs):,} of {plural(tried, 'set')} solve every date"
    console.warn(summary if tried else "no set from this pool has the area of the board")
    return (Status.SOLVED if designs else Status.UNSOLVABLE).exit_code


def _pool(challenge: Challenge, arguments: Namespace, console: Console) -> list[Shape]:
    """A piece that several sources offer is in the pool as often as in the most generous."""
    sizes, sources = arguments.sizes, []
    if arguments.pool is not None:
        pieces = load(read_pieces, "tile", arguments.pool, console).challenge
        sources.append([piece.cells for piece in pieces])
    elif not sizes:
        sizes, sources = [5], [[piece.cells for piece in challenge.pieces if not piece.placed]]
    for size in sizes:
        free = polyominoes(size)
        mirrored = [frozenset((-x, y) for x, y in piece) for piece in free]
        sources += [free, mirrored]
    pool: Counter[Shape] = Counter()
    for source in sources:
        pool |= Counter(
            standard_form(challenge.lattice, piece, moves_of(challenge, arguments.flip))
            for piece in source
        )
    return list(pool.elements())


def _sizes(text: str) -> list[int]:
    return [whole_number(1, 8)(size) for size in text.split(",")]


DESIGN = Command(
    "design",
    "find sets of pieces that solve every date on a board",
    "a-puzzle-a-day --sizes 5,6 --jobs 2",
    (
        Option("map", metavar="MAP", help="the board: a map file, or a name from the list command"),
        Option(
            "--sizes",
            type=_sizes,
            default=[],
            metavar="N,...",
            help="put every polyomino of these sizes in the pool",
        ),
        Option(
            "--pool",
            metavar="FILE",
            help="put this map's pieces in the pool (with neither: MAP's own, and the pentominoes)",
        ),
        Option(
            "--out",
            default="designs",
            metavar="DIR",
            help="where the maps go (default designs); running again resumes",
        ),
        NO_FLIP,
        JOBS,
        SCHEDULER,
        TIMEOUT,
        JSON,
    ),
    _run,
)
