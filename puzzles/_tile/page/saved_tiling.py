"""A tiling's state as the parts of its game read it: the board, the open cells and the pieces."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property, lru_cache

from puzzles._protocol.game import Game
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.state import Place
from puzzles._tile.commands.puzzle import Tile
from puzzles._tile.formats.files import parse
from puzzles._tile.formats.grids import parse_answer
from puzzles._tile.lattices.base import Shape
from puzzles._tile.model.challenge import Challenge, as_played, placed_cells
from puzzles._tile.model.piece_labels import CellsByLabel, Labels, LaidPiece
from puzzles._tile.model.selections import Selection, open_cells
from puzzles._tile.model.tiling import (
    Tiling,
    in_order,
    in_our_labels,
    pieces_of,
    tiling_of,
    with_placed,
)
from puzzles._tile.page import mirrored_toys
from puzzles._tile.page.codec import TileCodec
from puzzles._tile.page.editor.draft import Draft
from puzzles._tile.page.flat_pieces import Pieces
from puzzles._tile.page.selector import Selector
from puzzles._tile.page.settings import Passing, Scene, Settings, TileState, Week, with_scene

NO_FLIP = "no-flip"


class SavedTiling(Game[Challenge, Tiling, Settings, Draft]):
    rules = (NO_FLIP,)
    codec = TileCodec()

    @classmethod
    def upgraded(cls, state: TileState) -> TileState:
        return mirrored_toys.upgraded(state)

    @classmethod
    def start(cls, puzzle: Puzzle[Challenge, Tiling], name: str, challenge: Challenge) -> TileState:
        week: Week = "sunday" if challenge.sunday_first else "monday"
        return with_scene(super().start(puzzle, name, challenge), Scene(week))

    @classmethod
    def text_of(cls, puzzle: Puzzle[Challenge, Tiling], challenge: Challenge) -> str:
        return mirrored_toys.marked(puzzle.format(challenge), challenge)

    @cached_property
    def puzzle(self) -> Tile:  # type: ignore[override]
        """An editor shows neither the date nor "No flipping", so neither counts there."""
        return Tile() if self.editing else Tile(leave=self.leave, flip=self.flip)

    @cached_property
    def selector(self) -> Selector:
        return Selector(self.challenge, self.settings.scene)

    @cached_property
    def leave(self) -> Selection:
        return self.selector.selection

    @cached_property
    def pieces(self) -> Pieces:
        return Pieces(as_played(self.selector.shown, self.flip), self.answer, self.settings)

    @property
    def flip(self) -> bool:
        return not self.is_on(NO_FLIP)

    @property
    def played(self) -> Challenge:
        return as_played(self.challenge, self.flip)

    @property
    def is_solid(self) -> bool:
        return self.challenge.lattice.dimensions == 3

    def parse(self, text: str) -> Challenge:
        return _parsed(text, self.settings.scene.week)

    def parse_answer(self, text: str) -> Tiling:
        return in_order(_recognised(self.played, text), self.state.moves.order)

    def scene(self) -> str:
        return self.selector.scene()

    def choices(self) -> dict[str, str]:
        return self.selector.choices()

    def lasting(self, settings: Settings) -> Settings:
        return dataclasses.replace(settings, passing=Passing())

    def blank_answer(self) -> Tiling:
        return self.tiling({})

    def moves_in(self, answer: Tiling) -> dict[Place, Shape]:
        given = set(placed_cells(self.challenge))
        return {min(cells): cells for _, cells, _ in pieces_of(answer) if cells not in given}

    def has_moves(self, answer: Tiling) -> bool:
        return bool(self.moves_in(answer))

    def answered(self, answer: Tiling) -> TileState:
        # An untouched board follows today's date. One that is begun keeps the day it was begun on.
        return with_scene(super().answered(answer), self.selector.pinned())

    def looking(self, elsewhere: TileState) -> TileState:
        """Pieces that were laid flipped come back with the right to flip them."""
        game = self.at(super().looking(elsewhere))
        if not game.state.moves.answer:
            return game.state
        state = with_scene(game.state, game.selector.pinned())
        if all(map(game.pieces.may_lie, game.pieces.laid)):
            return state
        return state.with_rule(NO_FLIP, False)

    def in_scene(self, scene: Scene) -> TileState:
        return self.looking(with_scene(self.state, scene))

    def tiling(self, laid: CellsByLabel) -> Tiling:
        labels = Labels(self.challenge)
        pieces = [LaidPiece(label, cells, labels.index_of(label)) for label, cells in laid.items()]
        return self.tiling_of(pieces)

    def tiling_of(self, pieces: Sequence[LaidPiece]) -> Tiling:
        return tiling_of(self.played, open_cells(self.challenge, self.leave), pieces)

    def with_given(self, tiling: Tiling) -> Challenge:
        """The challenge whose solutions are those that complete the tiling."""
        pieces = pieces_of(in_our_labels(self.played, tiling))
        return with_placed(self.challenge, [piece for piece in pieces if piece.piece is not None])


@lru_cache(maxsize=4)  # Every position of a game has the same text.
def _parsed(text: str, week: Week | None) -> Challenge:
    """The player's choice of the week's first day wins over a map's, but not over labels."""
    challenge = parse(mirrored_toys.unmarked(text))
    if challenge.placed_labels:  # The page calls every piece by its own name.
        challenge = dataclasses.replace(challenge, placed_labels=())
    if not week or challenge.labels:
        return challenge
    return dataclasses.replace(challenge, sunday_first=week == "sunday")


@lru_cache(maxsize=4)  # A reply's answer comes back with the survey, and with the next gesture.
def _recognised(challenge: Challenge, text: str) -> Tiling:
    return in_our_labels(challenge, parse_answer(challenge, text))
