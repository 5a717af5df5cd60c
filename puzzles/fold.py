"""Folding tiles: mirror groups of coloured tiles across their edges until the grid is full."""

from puzzles._fold.draw import draw, draw_steps
from puzzles._fold.format import builtin, builtin_names, format, format_answer, parse, parse_answer
from puzzles._fold.generate import generate
from puzzles._fold.model import Challenge
from puzzles._fold.solve import check, count, hint, solutions, solve, solver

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
    "solutions",
    "solve",
    "solver",
]
