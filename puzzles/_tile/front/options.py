"""Options that several of the tiling commands take."""

import re
from argparse import ArgumentTypeError

from puzzles._core.errors import quote
from puzzles._protocol.options import Option
from puzzles._tile.model import Leave


def _leave(text: str) -> Leave:
    parts = re.sub(r"\s*=\s*", "=", text).replace(",", " ").split()
    found = [re.fullmatch(r"(?:(.+)=)?([+-]?[0-9]{1,18})", part) for part in parts]
    pairs = [(match[1], int(match[2])) for match in found if match]
    names = {name.lower() for name, _ in pairs if name}
    if len(pairs) < len(parts) or len(names) not in (0, len(pairs)):
        raise ArgumentTypeError(f"{quote(text)} is neither like 12,25 nor like month=12,day=25")
    return dict(pairs) if names else [number for _, number in pairs]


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
    help="the open cell of each area: 12,25 or month=12,day=25",
)
