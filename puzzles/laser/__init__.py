"""Laser Maze: add and turn tokens on a 5x5 grid so that the beam lights the targets."""

from puzzles.laser._beam import Beam, Step, trace
from puzzles.laser._draw import draw
from puzzles.laser._format import (
    builtin,
    builtin_names,
    format,
    format_answer,
    format_json,
    parse,
    parse_answer,
)
from puzzles.laser._generate import difficulty, generate
from puzzles.laser._hint import hint
from puzzles.laser._model import Challenge, Facing, Invalid, Kind, Position, Token
from puzzles.laser._rules import check
from puzzles.laser._solve import count, solve

__all__ = [
    "Beam",
    "Challenge",
    "Facing",
    "Invalid",
    "Kind",
    "Position",
    "Step",
    "Token",
    "builtin",
    "builtin_names",
    "check",
    "count",
    "difficulty",
    "draw",
    "format",
    "format_answer",
    "format_json",
    "generate",
    "hint",
    "parse",
    "parse_answer",
    "solve",
    "trace",
]
