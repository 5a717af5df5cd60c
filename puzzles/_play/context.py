"""What every request is answered with, and the reply that most of them give."""

from contextlib import suppress
from pathlib import PurePath
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from puzzles._core.collection import collection
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import blaming
from puzzles._core.text import Reading
from puzzles._play.shelf import Shelf
from puzzles._protocol.game import AnyGame
from puzzles._protocol.position import Effect, Gesture, KeptPosition, Outcome, Refusal
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.view import Notice, View
from puzzles._registry import game_type, puzzle_type


class Reply(Struct):
    """An outcome with its view. A challenge that is opened and not resumed is "new"."""

    position: KeptPosition
    view: View
    notice: Notice | None
    then: Gesture | None
    select: str
    effect: Effect
    replaced: str


class Context(NamedTuple):
    """`name` is the puzzle's."""

    name: str
    shelf: Shelf
    control: Control

    @property
    def opening(self) -> str:
        return game_type(self.name).opening or collection(self.name)[0]

    def puzzle(self, **settings: Any) -> Puzzle[Any, Any]:
        return puzzle_type(self.name)(**settings)

    def game(self, position: KeptPosition) -> AnyGame:
        return game_type(self.name).restored(position, self.control)

    def started(self, name: str, challenge: object) -> AnyGame:
        game = game_type(self.name)
        return game(game.start(self.puzzle(), name, challenge), self.control)

    def reply(self, outcome: Outcome) -> Reply:
        game = game_type(self.name)(outcome.state, self.control)
        view, notice = game.view(), outcome.notice
        if notice:
            view = replace(view, board=view.board.marked(notice))
        select = game.held() or outcome.select
        return Reply(
            game.position, view, notice, outcome.then, select, outcome.effect, outcome.replaced
        )

    def resume(self, kept: object) -> Reply | None:
        """None if what the browser kept is no position. A failure to find out is raised."""
        with suppress(msgspec.ValidationError, InputError, Refusal):
            game = self.game(msgspec.convert(kept, KeptPosition))
            return self.reply(Outcome(game.state, effect="look"))
        return None

    def start(self, name: str, reading: Reading[Any], kept: object = None) -> Reply:
        """Goes on from `kept`, if that is a position of this very challenge."""
        fresh, resumed = self.started(name, reading.challenge).state, self.resume(kept)
        if resumed and self.game(resumed.position).is_of(fresh.challenge):
            return resumed
        warnings = "\n".join(oddity.warning() for oddity in reading.warnings)
        return self.reply(Outcome(fresh, Notice(warnings) if warnings else None, effect="new"))

    def start_file(self, file: str, data: bytes, kept: object = None) -> Reply:
        with blaming(file):
            return self.start(PurePath(file).stem, self.puzzle().read(data), kept)
