"""fillit: pack 1 to 26 tetrominoes, neither turned nor flipped, into the smallest square."""

from puzzles.fillit._draw import draw
from puzzles.fillit._format import (
    builtin,
    builtin_names,
    format,
    format_answer,
    parse,
    parse_answer,
)
from puzzles.fillit._generate import generate
from puzzles.fillit._model import SHAPES, Challenge, Packing
from puzzles.fillit._solve import check, hint, solve

__all__ = [
    "SHAPES",
    "Challenge",
    "Packing",
    "builtin",
    "builtin_names",
    "check",
    "draw",
    "format",
    "format_answer",
    "generate",
    "hint",
    "parse",
    "parse_answer",
    "solve",
]
