"""fillit: pack 1 to 26 tetrominoes, neither turned nor flipped, into the smallest square."""

from puzzles._fillit.draw import draw
from puzzles._fillit.format import (
    builtin,
    builtin_names,
    format,
    format_answer,
    parse,
    parse_answer,
)
from puzzles._fillit.front.referee_command import referee
from puzzles._fillit.generate import generate
from puzzles._fillit.model import SHAPES, Challenge, Packing
from puzzles._fillit.referee.verdicts import (
    Checks,
    Finding,
    FindingKind,
    Mark,
    Note,
    NoteKind,
    Verdict,
)
from puzzles._fillit.solve import check, hint, solve

__all__ = [
    "SHAPES",
    "Challenge",
    "Checks",
    "Finding",
    "FindingKind",
    "Mark",
    "Note",
    "NoteKind",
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
