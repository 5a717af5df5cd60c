"""Tilings and calendar puzzles: cover a board with pieces, leaving chosen cells open."""

from puzzles._tile.design.designer import Design, design
from puzzles._tile.drawing.boards import draw, draw_proof
from puzzles._tile.drawing.heat_map import draw_counts
from puzzles._tile.formats.files import builtin, builtin_names, format, format_picture, parse
from puzzles._tile.formats.grid_writer import format_answer
from puzzles._tile.formats.grids import parse_answer
from puzzles._tile.formats.shorthand import puzzle
from puzzles._tile.model.calendar.dates import parse_date, selection_for
from puzzles._tile.model.challenge import Area, Challenge, Piece
from puzzles._tile.model.polyforms import polyforms, polyominoes
from puzzles._tile.model.tiling import Placement, Tiling
from puzzles._tile.rules.building import Step
from puzzles._tile.rules.problem import Copies
from puzzles._tile.rules.proofs import Proof
from puzzles._tile.search.building.builder import Building
from puzzles._tile.verbs.best import Fullest, Smallest, most, smallest
from puzzles._tile.verbs.building import building
from puzzles._tile.verbs.check import check
from puzzles._tile.verbs.count import count, count_by_selection
from puzzles._tile.verbs.generate import generate
from puzzles._tile.verbs.hint import hint
from puzzles._tile.verbs.reasons import check_proof, proof
from puzzles._tile.verbs.solve import solutions, solve, verify

__all__ = [
    "Area",
    "Building",
    "Challenge",
    "Copies",
    "Design",
    "Fullest",
    "Piece",
    "Placement",
    "Proof",
    "Smallest",
    "Step",
    "Tiling",
    "building",
    "builtin",
    "builtin_names",
    "check",
    "check_proof",
    "count",
    "count_by_selection",
    "design",
    "draw",
    "draw_counts",
    "draw_proof",
    "format",
    "format_answer",
    "format_picture",
    "generate",
    "hint",
    "most",
    "parse",
    "parse_answer",
    "parse_date",
    "polyforms",
    "polyominoes",
    "proof",
    "puzzle",
    "selection_for",
    "smallest",
    "solutions",
    "solve",
    "verify",
]
