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
from puzzles.fillit._referee_command import referee
from puzzles.fillit._solve import check, hint, solve
from puzzles.fillit._verdicts import Finding, FindingKind, Verdict

__all__ = [
    "SHAPES",
    "Challenge",
    "Finding",
    "FindingKind",
    "Packing",
    "Verdict",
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
    "referee",
    "solve",
]
