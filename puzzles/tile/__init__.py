"""Tilings and calendar puzzles: cover a board with polyominoes, leaving chosen cells open."""

from puzzles.tile._calendar import parse_date, selection_for
from puzzles.tile._count import count, count_by_selection
from puzzles.tile._design import Design, design
from puzzles.tile._draw import draw, draw_counts
from puzzles.tile._format import builtin, builtin_names, format, format_answer, parse_answer
from puzzles.tile._generate import generate
from puzzles.tile._map_reader import parse
from puzzles.tile._model import Area, Challenge, Piece, Tiling
from puzzles.tile._pool import polyominoes
from puzzles.tile._rules import check
from puzzles.tile._solve import hint, solutions, solve, verify

__all__ = [
    "Area",
    "Challenge",
    "Design",
    "Piece",
    "Tiling",
    "builtin",
    "builtin_names",
    "check",
    "count",
    "count_by_selection",
    "design",
    "draw",
    "draw_counts",
    "format",
    "format_answer",
    "generate",
    "hint",
    "parse",
    "parse_answer",
    "parse_date",
    "polyominoes",
    "selection_for",
    "solutions",
    "solve",
    "verify",
]
