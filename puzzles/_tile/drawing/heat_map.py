"""Counts by selection as a picture, which shows where a calendar is weak."""

import math
from collections.abc import Mapping
from contextlib import suppress

from puzzles._core.arguments import require_kind
from puzzles._core.cells import Cell, extent
from puzzles._core.errors import InputError
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing, Paint, Square, mixed
from puzzles._tile.model.calendar.dates import cell_label, real_dates
from puzzles._tile.model.challenge import Challenge, require_challenge
from puzzles._tile.model.selections import Selection

_COLD = (255, 247, 214)
_HOT = (8, 69, 148)


def draw_counts(challenge: Challenge, counts: Mapping[Selection, int]) -> Drawing:
    """A heat map with the first area across and the second down, or with the month and the day.

    With further areas, such as the weekday, a cell has its worst case. Zeros are red, except on
    dates such as 30 February.
    """
    require_challenge(challenge)
    require_kind(counts, Mapping, "counts by selection, such as tile.count_by_selection gives")
    areas = challenge.areas
    real = set(counts)
    with suppress(InputError):  # It is no calendar of a whole year.
        real = set(real_dates(challenge))
    order = list(range(len(areas)))
    if len(areas) > 2:
        order.sort(key=lambda n: areas[n].name == "weekday")
    shown, hidden = order[:2], order[2:]
    squares: dict[Cell, Square] = {}
    for n, is_across in zip(shown, (True, False), strict=False):
        for place in range(len(areas[n].cells)):
            cell = (place + 1, 0) if is_across else (0, place + 1)
            squares[cell] = Square("paper", cell_label(challenge, areas[n], place))
    worst: dict[Cell, int] = {}
    failing: dict[Cell, None] = {}
    for selection, count in counts.items():
        places = [selection[n] - areas[n].first + 1 for n in shown]
        x = places[0] if places else 1
        y = places[1] if len(places) > 1 else 1
        worst[x, y] = min(count, worst.get((x, y), count))
        if not count and selection in real:
            failing[x, y] = None
    least = min((count for count in worst.values() if count), default=1)
    most = max(worst.values())
    looks = {n: Square(_heat(n, least, most), _short(n)) for n in set(worst.values())}
    squares |= {cell: looks[count] for cell, count in worst.items()}
    squares |= dict.fromkeys(failing, Square("fault", "0"))
    caption = plural(sum(counts.values()), "solution")
    if hidden:
        caption += f"; a cell has its worst {' and '.join(areas[n].name for n in hidden)}"
    if failing and areas:
        caption += f"; red for none ({len(failing):,})"
    return Drawing(*extent(squares), squares, caption=caption, faults=list(failing))


def _heat(count: int, least: int, most: int) -> Paint:
    """On a logarithmic scale, so that the hard days differ as clearly as the easy ones."""
    if not count:
        return "board"
    share = (math.log(count) - math.log(least)) / (math.log(most) - math.log(least) or 1)
    return mixed(_COLD, _HOT, share)


def _short(count: int) -> str:
    """About four characters."""
    for digits, suffix in ((0, ""), (3, "k"), (6, "M")):
        if count < 10 ** (digits + 4):
            return f"{count // 10**digits}{suffix}"
    return f"{str(count)[0]}e{len(str(count)) - 1}"
