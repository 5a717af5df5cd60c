"""The list of puzzles. Each is imported only when it is asked for, to keep start-up short."""

from collections.abc import Mapping
from dataclasses import fields
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from puzzles._core.arguments import require_kind
from puzzles._core.errors import InputError, WrongType, quote
from puzzles._protocol.puzzle import Puzzle

if TYPE_CHECKING:
    from puzzles._protocol.game import AnyGame

PUZZLES = {
    "fillit": "pack tetrominoes into the smallest square",
    "tile": "fill a board or a solid with pieces; calendar puzzles too",
    "fold": "fold coloured tiles until they fill the grid",
    "river": "get a hiker across a river by moving planks",
    "laser": "Laser Maze: steer the beam onto the targets",
}


def puzzle_type(name: str) -> type[Puzzle[Any, Any]]:
    found: type[Puzzle[Any, Any]] = _module(name, "PUZZLE_MODULE", "front.puzzle").PUZZLE
    return found


def game_type(name: str) -> "type[AnyGame]":
    found: type[AnyGame] = _module(name, "GAME_MODULE", "front.play").GAME
    return found


def _module(name: str, setting: str, usual: str) -> ModuleType:
    """A large puzzle lays its folders out otherwise, and its package says where to look."""
    package = import_module(f"puzzles._{name}")
    return import_module(f"{package.__name__}.{getattr(package, setting, usual)}")


def configured_puzzle(
    name: str, options: Mapping[str, Any], verb: str = "print"
) -> Puzzle[Any, Any]:
    """For a caller of the library, who names the puzzle and gives its options as keywords."""
    require_kind(name, str, "a puzzle's name, such as 'fold'")
    if name not in PUZZLES:
        raise InputError(f"unknown puzzle {quote(name)}: choose from {', '.join(PUZZLES)}")
    kind = puzzle_type(name)
    if unknown := sorted(options.keys() - {field.name for field in fields(kind)}):
        raise WrongType(f"{name} has no option {quote(unknown[0])}")
    for option in kind.usage.options:
        keyword = option.flags[0].removeprefix("--").replace("-", "_")
        if keyword in options and option.verbs and verb not in option.verbs:
            raise WrongType(f"{name} has no option {quote(keyword)} when asked to {verb}")
    return kind(**options)
