"""Valid files to try a program on: random ones, and large ones that need no backtracking."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from puzzles._core.cells import Shape, extent, shifted
from puzzles._fillit.format import BOX, format_box
from puzzles._fillit.model import SHAPES

MUST_FINISH_PIECES = 7
FILES_PER_SMALL_SIZE, FILES_PER_LARGE_SIZE, FILES_PER_QUICK_SIZE = 12, 4, 3
# The most and the fewest pieces of the larger squares, where a program's limits tend to lie.
_QUICK_SIZES = (25, 21, 20, 17, 16, 13, 10)
_STEPS_BEFORE_RESTART = 300
PIECE_BYTES = 21  # With the empty line after it.

Pieces = list[Shape]  # Each where it lies in its box.


def text_of(pieces: Pieces) -> str:
    return "\n".join(map(format_box, pieces))


def scattered(random: Random, shapes: Pieces) -> Pieces:
    """Each shape anywhere in its box."""
    return [
        shifted(shape, *(random.randint(0, BOX - length) for length in extent(shape)))
        for shape in shapes
    ]


def random_files(random: Random, count: int) -> Iterator[Pieces]:
    if count == 1:
        yield from ([shape] for shape in SHAPES)
        yield from (scattered(random, [shape]) for shape in SHAPES)
        return
    small = count <= MUST_FINISH_PIECES
    for index in range(FILES_PER_SMALL_SIZE if small else FILES_PER_LARGE_SIZE):
        # Repeated shapes catch faulty shortcuts for equal pieces. They are kept to the sizes
        # where even a plain backtracker is quick on them.
        shapes = random.sample(SHAPES, 2) if count <= 5 and index % 3 == 2 else SHAPES
        yield scattered(random, random.choices(shapes, k=count))


def quick_sizes(max_pieces: int) -> list[int]:
    """The numbers of pieces at which quick files are tried, largest first."""
    sizes = [max_pieces, *(size for size in _QUICK_SIZES if size < max_pieces)]
    return sizes if max_pieces > MUST_FINISH_PIECES else []


def quick_file(random: Random, count: int) -> Pieces:
    """A file that plain backtracking finishes without taking a piece back: in the smallest square
    with enough cells, every piece stays at the first place where it fits."""
    side = isqrt(4 * count - 1) + 1
    places = {shape: _places(shape, side) for shape in SHAPES}
    spare_cells = side * side - 4 * count

    def extend(taken: int, missing: int, steps: Iterator[int]) -> Pieces | None:
        if not missing:
            return []
        for shape in random.sample(SHAPES, len(SHAPES)):
            cells = next((cells for cells in places[shape] if not cells & taken), 0)
            passed_over = ~taken & ((cells & -cells) - 1)
            if cells and passed_over.bit_count() <= spare_cells and next(steps, 0):
                rest = extend(taken | cells, missing - 1, steps)
                if rest is not None:
                    return [shape, *rest]
        return None

    while (shapes := extend(0, count, iter(range(1, _STEPS_BEFORE_RESTART)))) is None:
        pass
    return scattered(random, shapes)


def _places(shape: Shape, side: int) -> list[int]:
    """Every place for the shape in reading order, with bit side * y + x for the cell (x, y)."""
    width, height = extent(shape)
    cells = sum(1 << side * y + x for x, y in shape)
    return [
        cells << side * y + x for y in range(side - height + 1) for x in range(side - width + 1)
    ]
