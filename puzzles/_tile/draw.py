"""Pictures of boards, of pieces, and of counts as a heat map."""

import math
from collections import Counter
from collections.abc import Mapping

from puzzles._core.cells import Cell, extent, normalised
from puzzles._drawing.model import Drawing, Paint, Square, piece_colour
from puzzles._tile.calendar.dates import cell_label
from puzzles._tile.model import Challenge, label_of
from puzzles._tile.selections import Selection
from puzzles._tile.tiling import OFF_BOARD, OPEN, UNCOVERED, Tiling, tiling_of

_COLD, _HOT = (255, 247, 214), (8, 69, 148)


def draw(challenge: Challenge, answer: Tiling | None = None) -> Drawing:
    """The board. The areas' labels show wherever no piece covers them."""
    printed = labels(challenge)
    colours = {label_of(index): piece_colour(index) for index in range(len(challenge.pieces))}
    squares: dict[Cell, Square] = {}
    for y, row in enumerate((answer or tiling_of(challenge, (), {})).rows[: challenge.height]):
        for x, label in enumerate(row[: challenge.width]):
            if label == UNCOVERED:
                squares[x, y] = Square("board", printed.get((x, y), ""))
            elif label == OPEN:
                squares[x, y] = Square("solid", printed.get((x, y), OPEN))
            elif label != OFF_BOARD:
                squares[x, y] = Square(colours.get(label, "faint"), label, label)
    return Drawing(challenge.width, challenge.height, squares)


def labels(challenge: Challenge) -> dict[Cell, str]:
    return {
        cell: cell_label(challenge, area, place)
        for area in challenge.areas
        for place, cell in enumerate(area.cells)
    }


def draw_piece(challenge: Challenge, index: int) -> Drawing:
    cells, label = normalised(challenge.pieces[index].cells), label_of(index)
    return Drawing(
        *extent(cells), dict.fromkeys(sorted(cells), Square(piece_colour(index), label, label))
    )


def draw_counts(challenge: Challenge, counts: Mapping[Selection, int]) -> Drawing:
    """A heat map: the first area across, the second down, and any others added together."""
    shown = challenge.areas[:2]
    totals: Counter[Selection] = Counter()
    for selection, count in counts.items():
        totals[selection[:2]] += count
    squares: dict[Cell, Square] = {}
    for area, is_across in zip(shown, (True, False), strict=False):
        for place in range(len(area.cells)):
            cell = (place + 1, 0) if is_across else (0, place + 1)
            squares[cell] = Square("paper", cell_label(challenge, area, place))
    least = min(filter(None, totals.values()), default=1)
    most = max(totals.values())
    for selection, total in totals.items():
        x, y, *_ = *(n - area.first + 1 for n, area in zip(selection, shown, strict=True)), 1, 1
        squares[x, y] = Square(_heat(total, least, most) if total else "fault", _short(total))
    hidden = " and ".join(area.name for area in challenge.areas[2:])
    caption = f"{totals.total():,} solutions" + (f", added up over {hidden}" if hidden else "")
    return Drawing(*extent(squares), squares, caption=caption)


def _heat(total: int, least: int, most: int) -> Paint:
    """On a logarithmic scale, so that the hard days differ as clearly as the easy ones."""
    share = (math.log(total) - math.log(least)) / (math.log(most) - math.log(least) or 1)
    mixed = (round(cold + share * (hot - cold)) for cold, hot in zip(_COLD, _HOT, strict=True))
    return f"#{bytes(mixed).hex()}"


def _short(total: int) -> str:
    """About four characters."""
    for digits, suffix in ((0, ""), (3, "k"), (6, "M")):
        if total < 10 ** (digits + 4):
            return f"{total // 10**digits}{suffix}"
    return f"{str(total)[0]}e{len(str(total)) - 1}"
