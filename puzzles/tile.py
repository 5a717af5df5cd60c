"""Tilings and calendar puzzles: cover a board with polyominoes, leaving chosen cells open."""

from puzzles._tile.calendar.dates import parse_date, selection_for
from puzzles._tile.count import count, count_by_selection
from puzzles._tile.design.designer import Design, design
from puzzles._tile.design.pool import polyominoes
from puzzles._tile.draw import draw, draw_counts
from puzzles._tile.formats.files import builtin, builtin_names, format, format_answer, parse_answer
from puzzles._tile.formats.map_reader import parse
from puzzles._tile.generate import generate
from puzzles._tile.model import Area, Challenge, Piece, Tiling
from puzzles._tile.rules import check
from puzzles._tile.solve import hint, solutions, solve, verify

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
