"""Solvers for five grid puzzles. This module holds what they share.

Each puzzle is a subpackage with the same verbs:

    from puzzles import fillit
    print(fillit.solve(fillit.parse(text)))
"""

from puzzles._book import book_pdf, cut_out, cut_out_stl, cut_sheets, leaflet_pdf
from puzzles._core.control import Control
from puzzles._core.errors import (
    Cancelled,
    InputError,
    MissingExtra,
    NodeLimitReached,
    SearchStopped,
    TimedOut,
)
from puzzles._core.outcomes import Count, Fault, Hint, HintKind, Level, Reason
from puzzles._drawing.export import save_picture, to_png, to_svg
from puzzles._drawing.model import Drawing
from puzzles._many import generate_many
from puzzles._version import VERSION as __version__

__all__ = [
    "Cancelled",
    "Control",
    "Count",
    "Drawing",
    "Fault",
    "Hint",
    "HintKind",
    "InputError",
    "Level",
    "MissingExtra",
    "NodeLimitReached",
    "Reason",
    "SearchStopped",
    "TimedOut",
    "__version__",
    "book_pdf",
    "cut_out",
    "cut_out_stl",
    "cut_sheets",
    "generate_many",
    "leaflet_pdf",
    "save_picture",
    "to_png",
    "to_svg",
]
