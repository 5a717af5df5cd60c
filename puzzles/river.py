"""River Crossing: get the hiker from peg to peg, over planks that he can lift and lay."""

from puzzles._river.draw import draw, draw_steps
from puzzles._river.formats.boards import builtin, builtin_names, format, format_json, parse
from puzzles._river.formats.booklet import (
    format_answer,
    from_booklet,
    parse_answer,
    step_through,
    to_booklet,
)
from puzzles._river.generate import generate
from puzzles._river.model import Board, Move, MoveType, PlankMove
from puzzles._river.solve import check, hint, solve

__all__ = [
    "Board",
    "Move",
    "MoveType",
    "PlankMove",
    "builtin",
    "builtin_names",
    "check",
    "draw",
    "draw_steps",
    "format",
    "format_answer",
    "format_json",
    "from_booklet",
    "generate",
    "hint",
    "parse",
    "parse_answer",
    "solve",
    "step_through",
    "to_booklet",
]
