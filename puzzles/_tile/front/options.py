"""Options that several of the tiling commands take."""

import re
from argparse import ArgumentTypeError
from collections.abc import Mapping, Sequence

from puzzles._core.errors import quote
from puzzles._protocol.options import Option


def _leave(text: str) -> Sequence[str] | Mapping[str, str]:
    parts = re.sub(r"\s*=\s*", "=", text).replace(",", " ").split()
    pairs = [(name, cell) for name, _, cell in (part.rpartition("=") for part in parts)]
    names = {name.lower() for name, _ in pairs if name}
    if any(cell == "" for _, cell in pairs) or len(names) not in (0, len(pairs)):
        raise ArgumentTypeError(f"{quote(text)} is neither like 12,25 nor like month=Dec,day=25")
    return dict(pairs) if names else [cell for _, cell in pairs]


NO_FLIP = Option(
    "--no-flip",
    dest="flip",
    action="store_false",
    help="pieces turn but do not flip, so it matters which face of each is up",
)
SUNDAY_FIRST = Option(
    "--sunday-first",
    verbs=("solve", "count", "check", "hint", "show", "print"),
    action="store_true",
    help="a map's weekday area starts with Sunday; labels say so themselves",
)
LEAVE = Option(
    "--leave",
    verbs=("solve", "count", "check", "hint", "show", "print"),
    type=_leave,
    metavar="CELLS",
    help="the open cell of each area: 12,25 or Dec,25 or month=12,day=25",
)
DISTINCT = Option(
    "--distinct",
    verbs=("solve", "count"),
    action="store_true",
    help="take as one the solutions that a symmetry of the board maps to each other",
)
MIRRORS_DIFFER = Option(
    "--mirrors-differ",
    verbs=("solve", "count"),
    action="store_true",
    help="with --distinct: only turns of the board merge solutions, and mirror images do not",
)
CLUES = Option(
    "--clues", verbs=("generate",), action="store_true", help="give single cells of pieces as clues"
)
LEDGER = Option("--out", metavar="DIR", help="keep a ledger there; running again resumes")
MOST = Option(
    "--most", verbs=("solve", "check"), action="store_true", help="cover as many cells as can be"
)
SMALLEST = Option(
    "--smallest",
    verbs=("solve", "check"),
    type=str.lower,
    choices=("square", "rectangle"),
    help="pack the pieces in the least such box, in place of the board",
)
