"""What a tiling's position holds besides its challenge and its moves."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from puzzles._protocol.state import State
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.page.editor.draft import Draft

Week = Literal["monday", "sunday"]


@dataclass(frozen=True)
class Scene:
    """Which cells stay open. A calendar with no `date` shows the day it was `begun_on`, or today.

    Other boards have one of `numbers` for each area, by its name. `pegs` overrule those: they are
    the labels of open cells that the dice cannot roll.
    """

    week: Week | None = None
    date: datetime.date | None = None
    begun_on: datetime.date | None = None
    pegs: str = ""
    numbers: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Passing:
    """What is under way. Any move ends it."""

    held: str = ""  # In a solid: the piece in hand,
    chosen: Shape = frozenset()  # and those of its cells that are tapped so far.
    building_step: int = 0  # The step of a solution that shows, if not simply all of it.
    pegs: tuple[str, ...] | None = None  # While they are being placed: the labels tapped so far.
    tips: int = 0  # How often the piece in hand has been tipped over, to look at it.


@dataclass(frozen=True)
class Preferences:
    """Choices of view, which last."""

    corner: int = 0  # From which a solid is seen.
    poses: Mapping[str, Shape] = field(default_factory=dict)  # Of pieces in the tray, by name.
    with_clues: bool | None = None  # For Generate. None follows the challenge.


@dataclass(frozen=True)
class Editing:
    """Where the editor was left: its step, the marked cell, the piece, and the ready-made size.

    A piece that `is_being_drawn` may be in parts for now.
    """

    step: str = ""
    cell: Cell | None = None
    piece: int | None = None
    size: int | None = None
    is_being_drawn: bool = False


@dataclass(frozen=True)
class Settings:
    scene: Scene = Scene()
    passing: Passing = Passing()
    preferences: Preferences = Preferences()
    editing: Editing = Editing()


TileState = State[Settings, Draft]


def with_scene(state: TileState, scene: Scene) -> TileState:
    return state.with_settings(replace(state.settings, scene=scene))


def with_passing(state: TileState, passing: Passing) -> TileState:
    return state.with_settings(replace(state.settings, passing=passing))


def with_preferences(state: TileState, preferences: Preferences) -> TileState:
    return state.with_settings(replace(state.settings, preferences=preferences))


def with_editing(state: TileState, editing: Editing) -> TileState:
    return state.with_settings(replace(state.settings, editing=editing))


def week_named(name: str) -> Week | None:
    weeks: dict[str, Week] = {"monday": "monday", "sunday": "sunday"}
    return weeks.get(name)
