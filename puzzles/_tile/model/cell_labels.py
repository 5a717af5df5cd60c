"""What is printed on a board's cells, and how its areas are named in messages."""

from collections.abc import Mapping

from puzzles._tile.lattices.base import Cell, reading_order
from puzzles._tile.model.challenge import CALENDAR_SIZES, Area, Challenge


def labels_of(challenge: Challenge) -> Mapping[Cell, str]:
    return challenge._labels


def open_labels(challenge: Challenge) -> dict[Cell, str]:
    """On a card for one date, the labels of its open cells. They are not part of the board."""
    labels = sorted(challenge.labels, key=lambda pair: reading_order(pair[0]))
    return {
        cell: text for cell, text in labels if cell in challenge.invalid and not challenge.areas
    }


def face_labels(challenge: Challenge, area: Area) -> list[str]:
    """The labels of an area such as a die, whose cells are known by those and not by numbers."""
    labels = [labels_of(challenge).get(cell, "") for cell in area.cells]
    is_numbered = area.name in CALENDAR_SIZES or labels == list(map(str, area.numbers))
    return labels if all(labels) and not is_numbered else []


def ranges_of(challenge: Challenge) -> str:
    return ", ".join(f"{area.name} {_range_of(challenge, area)}" for area in challenge.areas)


def _range_of(challenge: Challenge, area: Area) -> str:
    return "/".join(face_labels(challenge, area)) or f"{area.first} to {area.numbers[-1]}"
