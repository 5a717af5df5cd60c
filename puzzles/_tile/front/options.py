"""Options that several of the tiling commands take."""

import re
from argparse import ArgumentTypeError
from collections.abc import Mapping, Sequence

from puzzles._core.errors import quote
from puzzles._protocol.options import Option

Cells = Sequence[int | str] | Mapping[str, int | str]
"""What --leave says: a number or a label for each area, in file order or by name."""


def _leave(text: str) -> Cells:
    parts = re.sub(r"\s*=\s*", "=", text).replace(",", " ").split()
    pairs = [(name, _number_or_label(cell)) for name, _, cell in (p.rpartition("=") for p in parts)]
    names = {name.lower() for name, _ in pairs if name}
    if any(cell == "" for _, cell in pairs) or len(names) not in (0, len(pairs)):
        raise ArgumentTypeError(f"{quote(text)} is neither like 12,25 nor like month=Dec,day=25")
    return dict(pairs) if names else [cell for _, cell in pairs]


def _number_or_label(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,18}", text) else text


NO_FLIP = Option("--no-flip", dest="flip", action="store_false", help="pieces turn but do not flip")
SUNDAY_FIRST = Option(
    "--sunday-first",
    verbs=("solve", "count", "check", "hint"),
    action="store_true",
    help="the map's weekday area starts with Sunday",
)
LEAVE = Option(
    "--leave",
    verbs=("solve", "count", "check", "hint"),
    type=_leave,
    metavar="CELLS",
    help="the open cell of each area: 12,25 or Dec,25 or month=12,day=25",
)
