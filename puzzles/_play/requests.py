"""What the page may ask about a puzzle. Each request is a typed body that can answer itself.

A field named `kept` is whatever the browser's storage held: a position, unless it was spoiled.
"""

from contextlib import suppress
from secrets import randbelow
from typing import Annotated, Any

from msgspec import Meta, Struct

from puzzles._core.collection import collection
from puzzles._core.errors import InputError
from puzzles._core.files import blaming
from puzzles._core.outcomes import Level
from puzzles._core.text import Reading, decode
from puzzles._play.context import Context, Reply, game_type
from puzzles._protocol.game import Game
from puzzles._protocol.options import MAX_PRINTED
from puzzles._protocol.position import Gesture, KeptPosition, Outcome, Refusal
from puzzles._protocol.view import File, Picture, Survey

_SEEDS = 1_000_000


class Listing(Struct):
    """The built-in challenges, the files in the user's folder, and the challenge to start on."""

    builtin: list[str]
    own: list[str]
    opening: str


class Rule(Struct):
    """A lesson on its way to the page."""

    title: str
    text: str
    picture: Picture


class Book(Struct):
    pdf: bytes
    warnings: list[str]


class Names(Struct, tag="names"):
    def answer(self, context: Context) -> Listing:
        own = context.shelf.names(context.puzzle())
        return Listing(list(collection(context.name)), own, _opening(context))


class Lessons(Struct, tag="lessons"):
    def answer(self, context: Context) -> list[Rule]:
        lessons = context.puzzle().lessons()
        return [Rule(title, text, Picture(drawing)) for title, text, drawing in lessons]


class Builtin(Struct, tag="builtin"):
    """Without a name, the challenge that the game opens on."""

    name: str = ""
    kept: Any = None

    def answer(self, context: Context) -> Reply:
        name = self.name or _opening(context)
        return context.start(name, Reading(context.puzzle().builtin(name)), self.kept)


class Own(Struct, tag="own"):
    name: str
    kept: Any = None

    def answer(self, context: Context) -> Reply:
        return context.start_file(self.name, context.shelf.read(self.name), self.kept)


class Resume(Struct, tag="resume"):
    kept: Any

    def answer(self, context: Context) -> Reply | None:
        return context.resume(self.kept)


class Upload(Struct, tag="upload"):
    """A challenge or, failing that, an answer to the challenge of `position`.

    Some answers read as challenges too, so `is_answer` says that the file was saved as one.
    """

    name: str
    data: bytes
    position: KeptPosition | None = None
    is_answer: bool = False

    def answer(self, context: Context) -> Reply:
        if self.position and self.is_answer:
            return self._as_answer(context, self.position)
        try:
            return context.start_file(self.name, self.data)
        except InputError:
            with suppress(InputError):
                if self.position and self.data.strip():
                    game = context.game(self.position)
                    game.puzzle.parse_answer(game.challenge, self.data)
                    return self._as_answer(context, self.position)
            raise

    def _as_answer(self, context: Context, position: KeptPosition) -> Reply:
        with blaming(self.name):
            return Act(position, Gesture("answer", value=decode(self.data))).answer(context)


class Generate(Struct, tag="generate"):
    """With a position, the new challenge is of that one's kind."""

    level: Level
    position: KeptPosition | None = None

    def answer(self, context: Context) -> Reply:
        position = self.position or Builtin().answer(context).position
        generated = context.game(position).generated(self.level, randbelow(_SEEDS))
        return context.reply(Outcome(generated), fresh=True)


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


class Print(Struct, tag="print"):
    """A book of the challenges that these requests open."""

    challenges: Annotated[list[Builtin | Own | Resume | Generate], Meta(max_length=MAX_PRINTED)]
    title: str = ""
    paper: str = "a4"
    answers: bool = True

    def answer(self, context: Context) -> Book:
        from puzzles._print import book_pdf  # Slow to import.

        replies = (request.answer(context) for request in self.challenges)
        games = [context.game(reply.position) for reply in replies if reply]
        # A game's puzzle carries its date and its rules, which a book can have only one set of.
        shared = games and all(game.puzzle == games[0].puzzle for game in games)
        warnings: list[str] = []
        data = book_pdf(
            games[0].puzzle if shared else context.puzzle(),
            map(_named_challenge, games),
            title=self.title,
            paper=self.paper,
            answers=self.answers,
            control=context.control,
            warn=warnings.append,
        )
        return Book(data, warnings)


Question = (
    Names | Lessons | Builtin | Own | Resume | Upload | Generate | Act | Study | Files | Print
)


def _named_challenge(game: Game[Any, Any]) -> tuple[str, Any]:
    try:
        return game.position.name, game.challenge
    except Refusal as unfinished:
        raise InputError(str(unfinished), file=game.position.name) from None


def _opening(context: Context) -> str:
    return game_type(context.name).opening or collection(context.name)[0]
