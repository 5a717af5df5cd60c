"""`puzzles tile design`."""

from argparse import Namespace
from collections import Counter
from functools import partial

from puzzles._core.cells import Shape, shifted
from puzzles._core.errors import InputError
from puzzles._core.files import blaming
from puzzles._core.text import Reading, decode, plural
from puzzles._protocol.options import JOBS, JSON, SCHEDULER, TIMEOUT, Option
from puzzles._protocol.output import load
from puzzles._protocol.puzzle import Command
from puzzles._protocol.report import Console, Status
from puzzles._protocol.values import whole_number
from puzzles._tile.formats.files import is_picture, read
from puzzles._tile.formats.map_reader import read_pieces
from puzzles._tile.front.options import NO_FLIP
from puzzles._tile.model import Challenge, moves_of, stock_of
from puzzles._tile.selections import spell_selection

_USUAL_SIZE = {"square": 5, "hex": 4, "triangle": 6}


def _run(arguments: Namespace, console: Console) -> int:
    # Other commands start sooner without these.
    from puzzles._tile.design.designer import design, sets_for
    from puzzles._tile.formats.picture_writer import piece_rows

    challenge = load(partial(read, needs_pieces=False), "tile", arguments.map, console).challenge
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
            pictures = [piece_rows(challenge.lattice, piece) for piece in found.pieces]
            console.json(found._asdict() | {"pieces": pictures})
        else:
            hardest = spell_selection(challenge, found.hardest)
            console.say(f"{found.fewest}\t{hardest}\t{found.total}\t{found.file}")
    summary = f"{len(designs):,} of {plural(tried, 'set')} solve every date"
    console.warn(summary if tried else "no set from this pool has the area of the board")
    return (Status.SOLVED if designs else Status.UNSOLVABLE).exit_code


def _pool(challenge: Challenge, arguments: Namespace, console: Console) -> list[Shape]:
    """A piece that several sources offer is in the pool as often as in the most generous."""
    from puzzles._tile.design.pool import require_pool_size, standard_form
    from puzzles._tile.polyforms import shapes_of

    lattice, moves = challenge.lattice, moves_of(challenge, arguments.flip)
    sizes, sources = arguments.sizes, list[Counter[Shape]]()
    if arguments.pool is not None:
        reader = partial(_read_pool, challenge)
        sources.append(load(reader, "tile", arguments.pool, console).challenge)
    elif not sizes:
        sizes, sources = [_USUAL_SIZE[challenge.grid]], [_loose_shapes(challenge, challenge)]
    sources += (Counter(shapes_of(lattice, size, moves)) for size in set(sizes))
    pool: Counter[Shape] = Counter()
    for source in sources:
        require_pool_size(source.total())
        pool |= Counter(standard_form(lattice, piece, moves) for piece in source.elements())
    return list(pool.elements())


def _read_pool(board: Challenge, source: bytes) -> Reading[Counter[Shape]]:
    if is_picture(decode(source)):
        pool, warnings = read(source, needs_board=False)
        grid, shapes = pool.grid, _loose_shapes(pool, board)
    else:
        pieces, warnings = read_pieces(source)
        grid, shapes = "square", Counter(frozenset(piece.cells) for piece in pieces)
    if grid != board.grid:
        raise InputError(f"these pieces are of the {grid} grid, and the board of the {board.grid}")
    return Reading(shapes, warnings)


def _loose_shapes(pool: Challenge, board: Challenge) -> Counter[Shape]:
    """The copies that are not placed, as they would lie on the board's lattice."""
    shapes: Counter[Shape] = Counter()
    for cells, _, most, _, placed in stock_of(pool):
        copies = len(board.board) // len(cells) if most is None else most - len(placed)
        shapes[shifted(cells, pool.parity ^ board.parity, 0)] += copies
    return shapes


def _sizes(text: str) -> list[int]:
    return [whole_number(1, 10)(size) for size in text.split(",")]


DESIGN = Command(
    "design",
    "find sets of pieces that solve every date on a board",
    "a-puzzle-a-day --sizes 5,6 --jobs 2",
    (
        Option("map", metavar="MAP", help="the board: a file, or a name from the list command"),
        Option(
            "--sizes",
            type=_sizes,
            default=[],
            metavar="N,...",
            help="put every piece of these sizes in the pool",
        ),
        Option(
            "--pool",
            metavar="FILE",
            help="put this file's pieces in the pool (with neither: MAP's own, and the "
            "pentominoes, tetrahexes or hexiamonds)",
        ),
        Option(
            "--out",
            default="designs",
            metavar="DIR",
            help="where the files go (default designs); running again resumes",
        ),
        NO_FLIP,
        JOBS,
        SCHEDULER,
        TIMEOUT,
        JSON,
    ),
    _run,
)
