"""The list of puzzles. Each is imported only when it is asked for, to keep start-up short."""

from importlib import import_module
from typing import Any

from puzzles._protocol.puzzle import Puzzle

PUZZLES = {
    "fillit": "pack tetrominoes into the smallest square",
    "tile": "cover a board with polyominoes; calendar puzzles too",
    "fold": "fold coloured tiles until they fill the grid",
    "river": "get a hiker across a river by moving planks",
    "laser": "Laser Maze: steer the beam onto the targets",
}


def puzzle_type(name: str) -> type[Puzzle[Any, Any]]:
    found: type[Puzzle[Any, Any]] = import_module(f"puzzles._{name}.front.puzzle").PUZZLE
    return found
