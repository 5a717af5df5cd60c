"""Laser Maze: add and turn tokens on a 5x5 grid so that the beam lights the targets."""

from puzzles._laser.beam import Beam, Step, trace
from puzzles._laser.draw import draw
from puzzles._laser.formats.files import (
    builtin,
    builtin_names,
    format,
    format_answer,
    format_json,
    parse,
    parse_answer,
)
from puzzles._laser.generate import difficulty, generate
from puzzles._laser.hint import hint
from puzzles._laser.model import Challenge, Facing, Invalid, Kind, Position, Token
from puzzles._laser.rules import check
from puzzles._laser.solve import count, solutions, solve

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
    "solutions",
    "solve",
    "trace",
]
