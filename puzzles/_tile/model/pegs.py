"""Boards whose open cells are rolled with dice. Their pegs may also be put anywhere."""

from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.calendar.dates import is_calendar
from puzzles._tile.model.cell_labels import labels_of
from puzzles._tile.model.challenge import Area, Challenge

FIRST_PEG = 1_000_001
"""In a selection, this and the following numbers are the board's labelled cells, in their order."""

_FEWEST_DICE, _MOST_FACES = 3, 12


def takes_pegs(challenge: Challenge) -> bool:
    """Whether its areas are dice: small, and with every cell of the board on one of them."""
    areas = challenge.areas
    if len(areas) < _FEWEST_DICE or is_calendar(challenge):
        return False
    faces = {cell for area in areas for cell in area.cells}
    are_small = all(len(area.cells) <= _MOST_FACES for area in areas)
    return are_small and faces == challenge.board == labels_of(challenge).keys()


def peg_number(challenge: Challenge, cell: Cell) -> int:
    return FIRST_PEG + list(labels_of(challenge)).index(cell)


def is_peg(challenge: Challenge, number: object) -> bool:
    is_in_range = isinstance(number, int) and 0 <= number - FIRST_PEG < len(challenge.labels)
    return is_in_range and takes_pegs(challenge)


def cell_numbered(challenge: Challenge, area: Area, number: int) -> Cell:
    if number in area.numbers:
        return area.cells[number - area.first]
    return challenge.labels[number - FIRST_PEG][0]
