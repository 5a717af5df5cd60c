"""Folding tiles: mirror groups of coloured tiles across their edges until the grid is full."""

from puzzles.fold._draw import draw, draw_steps
from puzzles.fold._format import (
    builtin,
    builtin_names,
    format,
    format_answer,
    parse,
    parse_answer,
)
from puzzles.fold._generate import generate
from puzzles.fold._model import Challenge
from puzzles.fold._solve import check, count, hint, solve, solver

__all__ = [
    "Challenge",
    "builtin",
    "builtin_names",
    "check",
    "count",
    "draw",
    "draw_steps",
    "format",
    "format_answer",
    "generate",
    "hint",
    "parse",
    "parse_answer",
    "solve",
    "solver",
]
