"""What the page may ask about a puzzle. Each request is a typed body that can answer itself."""

from importlib import import_module
from pathlib import PurePath
from secrets import randbelow
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from puzzles._core.collection import collection
from puzzles._core.control import Control
from puzzles._core.files import blaming
from puzzles._core.outcomes import Level
from puzzles._core.text import Reading
from puzzles._play.shelf import Shelf
from puzzles._protocol.game import Game, Gesture, KeptPosition, Outcome
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.view import File, Notice, Survey, View
from puzzles._registry import puzzle_type

_SEEDS = 1_000_000


def game_type(name: str) -> type[Game[Any, Any]]:
    found: type[Game[Any, Any]] = import_module(f"puzzles._{name}.front.play").GAME
    return found


class Reply(Struct):
    position: KeptPosition
    view: View
    notice: Notice | None
    then: Gesture | None
    select: str


class Context(NamedTuple):
    """What every request is answered with. `name` is the puzzle's."""

    name: str
    shelf: Shelf
    control: Control

    def puzzle(self, **settings: Any) -> Puzzle[Any, Any]:
        return puzzle_type(self.name)(**settings)

    def game(self, position: KeptPosition) -> Game[Any, Any]:
        return game_type(self.name)(position, self.control)

    def reply(self, outcome: Outcome) -> Reply:
        position, notice, then, select = outcome
        view = self.game(position).view()
        if notice:
            view = replace(view, board=view.board.marked(notice))
        return Reply(position, view, notice, then, select)

    def start(self, name: str, reading: Reading[Any]) -> Reply:
        warnings = "\n".join(oddity.warning() for oddity in reading.warnings)
        position = game_type(self.name).start(self.puzzle(), name, reading.challenge)
        return self.reply(Outcome(position, Notice(warnings) if warnings else None))

    def start_file(self, file: str, data: bytes) -> Reply:
        with blaming(file):
            return self.start(PurePath(file).stem, self.puzzle().read(data))


class Names(Struct, tag="names"):
    def answer(self, context: Context) -> dict[str, list[str]]:
        return context.shelf.names(context.puzzle())


class Builtin(Struct, tag="builtin"):
    """Without a name, the challenge that the game opens on."""

    name: str = ""

    def answer(self, context: Context) -> Reply:
        name = self.name or game_type(context.name).opening or next(iter(collection(context.name)))
        return context.start(name, Reading(context.puzzle().builtin(name)))


class Own(Struct, tag="own"):
    name: str

    def answer(self, context: Context) -> Reply:
        return context.start_file(self.name, context.shelf.read(self.name))


class Upload(Struct, tag="upload"):
    name: str
    data: bytes

    def answer(self, context: Context) -> Reply:
        return context.start_file(self.name, self.data)


class Generate(Struct, tag="generate"):
    """With a position, the new challenge is of that one's kind."""

    level: Level
    position: KeptPosition | None = None

    def answer(self, context: Context) -> Reply:
        seed = randbelow(_SEEDS)
        if self.position:
            return context.reply(Outcome(context.game(self.position).generated(self.level, seed)))
        challenge = context.puzzle(level=self.level).generate(seed, control=context.control)
        return context.start(f"{self.level}-seed-{seed}", Reading(challenge))


class Act(Struct, tag="move"):
    position: KeptPosition
    gesture: Gesture

    def answer(self, context: Context) -> Reply:
        return context.reply(context.game(self.position).respond(self.gesture))


class Study(Struct, tag="survey"):
    position: KeptPosition

    def answer(self, context: Context) -> Survey | None:
        return context.game(self.position).survey()


class Files(Struct, tag="files"):
    position: KeptPosition

    def answer(self, context: Context) -> list[File]:
        return context.game(self.position).files()


Question = Names | Builtin | Own | Upload | Generate | Act | Study | Files
