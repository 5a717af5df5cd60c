"""The grids: how their cells touch, turn, slide and are drawn."""

from typing import Literal

from puzzles._tile.lattices.base import MOVES as MOVES
from puzzles._tile.lattices.base import Lattice as Lattice
from puzzles._tile.lattices.base import Moves as Moves
from puzzles._tile.lattices.flat import Hexagons, Squares, Triangles
from puzzles._tile.lattices.solid import Balls, BallsOnTriangles, Cubes

Grid = Literal["square", "hex", "triangle", "cube", "ball", "triangle-ball"]

LATTICES: dict[Grid, type[Lattice]] = {
    "square": Squares,
    "hex": Hexagons,
    "triangle": Triangles,
    "cube": Cubes,
    "ball": Balls,
    "triangle-ball": BallsOnTriangles,
}
SQUARES = Squares()
