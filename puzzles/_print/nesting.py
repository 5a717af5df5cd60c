"""Parts laid out on sheets, by the boxes round them. Lengths are in mm."""

from collections.abc import Sequence

from puzzles._core.control import Control
from puzzles._drawing.geometry import Frame
from puzzles._print.parts import Part

GAP = 3  # Between two parts.

_ROUNDING = 1e-6


def fits(part: Part, room: Frame) -> bool:
    return part.width <= room.width + _ROUNDING and part.height <= room.height + _ROUNDING


def nested(parts: Sequence[Part], area: Frame, control: Control) -> list[list[Part]]:
    """Each sheet's parts, moved to their places. Every part must fit the area.

    A part takes the first free room that holds it, and leaves one room beside it and one below.
    """
    sheets: list[list[Part]] = []
    rooms: list[tuple[list[Part], Frame]] = []
    for part in parts:
        control.poll()
        place = next((n for n, (_, room) in enumerate(rooms) if fits(part, room)), len(rooms))
        if place == len(rooms):
            sheets.append([])
            rooms.append((sheets[-1], area))
        sheet, (left, top, width, height) = rooms[place]
        sheet.append(part.moved(left, top))
        across, down = part.width + GAP, part.height + GAP
        # The corner that is left goes to the room that has more to spare.
        is_wide = width - across > height - down
        beside = Frame(left + across, top, width - across, height if is_wide else part.height)
        below = Frame(left, top + down, part.width if is_wide else width, height - down)
        rooms[place : place + 1] = [(sheet, room) for room in (beside, below) if min(room[2:]) > 0]
    return sheets
