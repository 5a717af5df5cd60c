"""Runs both natively and in the site's worker, and must give the same text in each."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

from puzzles import Control, fillit, fold, laser, river, tile
from puzzles._tile.model.calendar.dates import parse_date

TILINGS = [
    "board: 64x64\npieces: I2 any",
    "board: 20x20\npieces: pentominoes any",
    "board: 10x10\npieces: T4 x25",
    "board: 15x15\npieces: Y x45",
    "board: 21x21\n"
    + "".join(f"piece x{side}:\n" + f"{'#' * side}\n" * side for side in range(1, 7)),
]


def searches():
    for module in (fillit, fold, laser, river):
        for name in module.builtin_names()[::-7]:
            yield name, module.solve, module.builtin(name), {}
    for module in (fillit, tile, fold, laser, river):
        for level in ("beginner", "advanced"):
            yield level, module.generate, 1, {"level": level}
    for module in (fold, laser):
        yield "count", module.count, module.builtin("expert-01"), {}
    for name in ("kanoodle", "hexiamonds", "tetrahexes", "hexominoes", "mutilated-chessboard"):
        yield name, tile.solve, tile.builtin(name), {}
    for text in TILINGS:
        yield text, tile.solve, tile.parse(text), {}
    yield "count", tile.count, tile.builtin("pentomino-4x15"), {}
    yield "large count", tile.count, tile.parse("board: 14x14\npieces: I2 any"), {}
    yield "dates", tile.count_by_selection, tile.builtin("a-puzzle-a-day"), {}


def spelled(value):
    """The order of a set differs between a 32-bit Python and a 64-bit one."""
    if isinstance(value, set | frozenset):
        return sorted(map(spelled, value), key=repr)
    if isinstance(value, tuple | list):
        return list(map(spelled, value))
    if isinstance(value, Mapping):
        return sorted(map(spelled, value.items()), key=repr)
    if is_dataclass(value):
        return [spelled(getattr(value, field.name)) for field in fields(value)]
    return repr(value)


def results():
    found = []
    for name, search, challenge, options in searches():
        result = search(challenge, control=(control := Control()), **options)
        found.append([search.__module__, name, spelled(result), control.nodes])
    return json.dumps(found)


def dates(written):
    return json.dumps([str(parse_date(text, language=language)) for language, text in written])
