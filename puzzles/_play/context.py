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
from puzzles._protocol.game import Game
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

    def game(self, position: KeptPosition) -> Game[Any, Any]:
        return game_type(self.name)(position, self.control)

    def reply(self, outcome: Outcome) -> Reply:
        game = self.game(outcome.position)
        view, notice = game.view(), outcome.notice
        outcome = outcome._replace(select=game.held() or outcome.select)
        if notice:
            view = replace(view, board=view.board.marked(notice))
        return Reply(view=view, **outcome._asdict())

    def resume(self, kept: object) -> Reply | None:
        """None if what the browser kept is no position. A failure to find out is raised."""
        with suppress(msgspec.ValidationError, InputError, Refusal):
            return self.reply(Outcome(msgspec.convert(kept, KeptPosition), effect="look"))
        return None

    def start(self, name: str, reading: Reading[Any], kept: object = None) -> Reply:
        """Goes on from `kept`, if that is a position of this very challenge."""
        puzzle, resumed = self.puzzle(), self.resume(kept)
        position = game_type(self.name).start(puzzle, name, reading.challenge)
        if resumed and self.is_of(resumed.position, position.challenge):
            return resumed
        warnings = "\n".join(oddity.warning() for oddity in reading.warnings)
        return self.reply(Outcome(position, Notice(warnings) if warnings else None, effect="new"))

    def start_file(self, file: str, data: bytes, kept: object = None) -> Reply:
        with blaming(file):
            return self.start(PurePath(file).stem, self.puzzle().read(data), kept)

    def is_of(self, position: KeptPosition, challenge: str) -> bool:
        """Texts are not compared, as another release may have written the challenge otherwise."""
        game = self.game(position)
        return bool(position.challenge) and game.challenge == game.parse(challenge)
