"""Between a tiling's settings and the strings that browsers keep. Every release must read these."""

import datetime
from itertools import chain

import msgspec
from msgspec.structs import replace

from puzzles._core.errors import InputError, quote
from puzzles._core.json import decode_json
from puzzles._protocol.codec import (
    ON,
    Codec,
    Stored,
    read_cells,
    read_number,
    write_cells,
    write_number,
)
from puzzles._tile.drawing.solids.perspective import CORNERS
from puzzles._tile.page.editor.draft import Draft
from puzzles._tile.page.settings import (
    Editing,
    Passing,
    Preferences,
    Scene,
    Settings,
    week_named,
)

_AREA, _POSE = "leave ", "piece "  # Each is followed by a name.
_PLACING = "placing"  # The first word of that setting, so that it is there before the first peg.
_SWITCH = {True: ON, False: "off", None: ""}


class TileCodec(Codec[Settings, Draft]):
    def read_settings(self, stored: Stored) -> Settings:
        return Settings(
            _read_scene(stored),
            _read_passing(stored),
            _read_preferences(stored),
            _read_editing(stored),
        )

    def write_settings(self, settings: Settings) -> Stored:
        return {
            **_write_scene(settings.scene),
            **_write_passing(settings.passing),
            **_write_preferences(settings.preferences),
            **_write_editing(settings.editing),
        }

    def read_draft(self, text: str) -> Draft:
        draft = replace(decode_json(text, Draft), version=4)
        cells = [*draft.cells, *draft.holes, *dict(draft.labels)]
        for piece in draft.pieces:
            cells += chain(piece.cells, piece.clues, *piece.placed)
        if any(len(cell) != draft.lattice.dimensions for cell in cells):
            raise InputError("the draft's cells are not those of its grid")
        return draft

    def write_draft(self, content: Draft) -> str:
        return msgspec.json.encode(content).decode()


def _read_scene(stored: Stored) -> Scene:
    numbers = {area: read_number(text) for area, text in _named(stored, _AREA).items()}
    return Scene(
        week_named(stored.get("week", "")),
        _read_date(stored.get("date")),
        _read_date(stored.get("begun on")),
        stored.get("pegs", ""),
        {area: number for area, number in numbers.items() if number is not None},
    )


def _write_scene(scene: Scene) -> Stored:
    return {
        "week": scene.week or "",
        "date": str(scene.date or ""),
        "begun on": str(scene.begun_on or ""),
        "pegs": scene.pegs,
        **{_AREA + area: str(number) for area, number in scene.numbers.items()},
    }


def _read_passing(stored: Stored) -> Passing:
    placing = stored.get(_PLACING, "").split()
    return Passing(
        stored.get("holding", ""),
        frozenset(read_cells(stored.get("chosen cells", ""))),
        read_number(stored.get("built")) or 0,
        tuple(placing[1:]) if placing else None,
        read_number(stored.get("tips")) or 0,
    )


def _write_passing(passing: Passing) -> Stored:
    return {
        "holding": passing.held,
        "chosen cells": write_cells(sorted(passing.chosen)),
        "tips": str(passing.tips or ""),
        "built": str(passing.building_step or ""),
        _PLACING: "" if passing.pegs is None else " ".join([_PLACING, *passing.pegs]),
    }


def _read_preferences(stored: Stored) -> Preferences:
    with_clues = stored.get("with-clues")
    return Preferences(
        (read_number(stored.get("corner")) or 0) % CORNERS,
        {name: frozenset(read_cells(text)) for name, text in _named(stored, _POSE).items()},
        with_clues == ON if with_clues else None,
    )


def _write_preferences(preferences: Preferences) -> Stored:
    return {
        "corner": str(preferences.corner or ""),
        **{_POSE + name: write_cells(sorted(pose)) for name, pose in preferences.poses.items()},
        "with-clues": _SWITCH[preferences.with_clues],
    }


def _read_editing(stored: Stored) -> Editing:
    cells = read_cells(stored.get("cell", "").strip("()").replace(" ", ""))
    return Editing(
        stored.get("step", ""),
        cells[0] if cells else None,
        read_number(stored.get("piece")),
        read_number(stored.get("size")),
        stored.get("drawing") == ON,
    )


def _write_editing(editing: Editing) -> Stored:
    return {
        "step": editing.step,
        "cell": str(editing.cell or ""),
        "piece": write_number(editing.piece),
        "size": write_number(editing.size),
        "drawing": ON if editing.is_being_drawn else "",
    }


def _named(stored: Stored, prefix: str) -> Stored:
    return {
        name.removeprefix(prefix): text for name, text in stored.items() if name.startswith(prefix)
    }


def _read_date(text: str | None) -> datetime.date | None:
    if not text:
        return None
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise InputError(f"{quote(text)} is no date") from None
