"""A piece of a solid by itself."""

from functools import lru_cache

from puzzles._drawing.compose import labelled_once, side_by_side
from puzzles._drawing.model import Drawing, Square
from puzzles._tile.drawing.solids.layers import layered
from puzzles._tile.drawing.solids.perspective import Camera, perspective
from puzzles._tile.lattices import Lattice
from puzzles._tile.lattices.base import Shape
from puzzles._tile.lattices.carrying import lying_flat
from puzzles._tile.lattices.shapes import orientations


@lru_cache(maxsize=512)  # The page shows the whole tray after every move.
def loose_piece(lattice: Lattice, cells: Shape, look: Square, can_turn: bool) -> Drawing:
    """Lying low, with what stands up at the back. A terminal gets its layers. Balls in one layer
    are seen from above, as they would hide each other."""
    if can_turn:
        cells, lattice = lying_flat(cells, lattice)
    squares = dict.fromkeys(sorted(_ways_to_stand(lattice, cells, can_turn)[0]), look)
    sheet = layered(lattice, squares)
    corner = None if lattice.has_balls and not any(z for _, _, z in squares) else 0
    return perspective(lattice, labelled_once(sheet).squares, corner)._replace(glyphs=sheet.glyphs)


def with_its_layers(lattice: Lattice, cells: Shape, look: Square, can_turn: bool) -> Drawing:
    """A `loose_piece` of cubes. Where some may hide others, its layers are beside it."""
    seen = loose_piece(lattice, cells, look, can_turn)
    standing = _ways_to_stand(lattice, cells, can_turn)[0]
    if not any(z for _, _, z in standing):
        return seen
    layers = layered(lattice, dict.fromkeys(sorted(standing), look))
    return side_by_side(seen, layers)._replace(glyphs=seen.glyphs)


def in_the_hand(
    lattice: Lattice, cells: Shape, look: Square, can_turn: bool, tips: int, corner: int
) -> Drawing:
    """On its next side after each of the `tips`, and seen from any corner."""
    ways = _ways_to_stand(lattice, cells, can_turn)
    squares = dict.fromkeys(sorted(ways[tips % len(ways)]), look)
    return perspective(lattice, squares, corner, is_high=not lattice.slides)


@lru_cache(maxsize=512)
def _ways_to_stand(lattice: Lattice, cells: Shape, can_turn: bool) -> list[Shape]:
    """The lowest first. Those that differ only by a turn on the table come once."""
    camera = Camera()

    def awkwardness(way: Shape) -> tuple[float, ...]:
        raised = [camera.nearness(cell) for cell in way if cell[2]]
        return max(z for _, _, z in way), len(raised), lattice.extent(way)[1], sum(raised)

    found: list[Shape] = []
    seen: set[Shape] = set()
    for way in sorted(
        orientations(lattice, cells, "turn" if can_turn else "slide"), key=awkwardness
    ):
        if way not in seen:
            found.append(way)
            turned = list(way)
            for _ in range(lattice.turns):
                turned = lattice.turned(turned)
                seen.add(lattice.normalised(turned))
    return found
