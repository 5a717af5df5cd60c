"""What the page may ask about a puzzle. Each request is a typed body that can answer itself.

A field named `kept` is whatever the browser's storage held: a position, unless it was spoiled.
"""

from collections import Counter
from contextlib import suppress
from functools import partial
from secrets import randbelow
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct

from puzzles._core.collection import collection
from puzzles._core.control import Control
from puzzles._core.errors import InputError, TimedOut
from puzzles._core.files import blaming
from puzzles._core.outcomes import Level
from puzzles._core.text import Reading, decode
from puzzles._play.backups import check_backup
from puzzles._play.context import Context, Reply
from puzzles._play.links import follow_link, write_link
from puzzles._play.prospects import NextDay, Today
from puzzles._protocol.options import MAX_PRINTED
from puzzles._protocol.position import Gesture, KeptPosition, Outcome, Refusal
from puzzles._protocol.view import File, Picture, Survey

if TYPE_CHECKING:
    from puzzles._print.entries import Subject
    from puzzles._print.sources import Source

_SEEDS = 1_000_000
_CARD_SECONDS = 20  # So that one hard card does not use up the time of a whole book.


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
        return Listing(list(collection(context.name)), own, context.opening)


class Lessons(Struct, tag="lessons"):
    def answer(self, context: Context) -> list[Rule]:
        lessons = context.puzzle().lessons()
        return [Rule(title, text, Picture(drawing)) for title, text, drawing in lessons]


class Builtin(Struct, tag="builtin"):
    """Without a name, the challenge that the game opens on."""

    name: str = ""
    kept: Any = None

    def answer(self, context: Context) -> Reply:
        name = self.name or context.opening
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
    """A challenge, or an answer to the challenge of `position`.

    Some files read as both. `is_answer` says that this one was saved as an answer.
    """

    name: str
    data: bytes
    position: KeptPosition | None = None
    is_answer: bool = False

    def answer(self, context: Context) -> Reply:
        if self.position and self.is_answer:
            return self._as_answer(context, self.position)
        puzzle = context.puzzle()
        as_answer = self._as_moves(context)
        is_challenge = self.name.lower().endswith(puzzle.about.suffixes)
        fits = as_answer and (as_answer.effect != "refusal" or puzzle.usage.answers_are_moves)
        if as_answer and fits and not is_challenge:
            return as_answer
        try:
            return context.start_file(self.name, self.data)
        except InputError:
            if as_answer:
                return as_answer
            raise

    def _as_moves(self, context: Context) -> Reply | None:
        """None unless the file reads as an answer, right or wrong, that has moves in it."""
        with suppress(InputError, Refusal):
            if self.position:
                game = context.game(self.position)
                if game.has_moves(game.puzzle.parse_answer(game.challenge, self.data)):
                    return self._as_answer(context, self.position)
        return None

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
        return context.reply(Outcome(generated, effect="new"))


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


class Share(Struct, tag="share"):
    """Asks for a link to the challenge and, if there are moves, one to the position."""

    position: KeptPosition

    def answer(self, context: Context) -> list[str]:
        links = (write_link(context, self.position, with_moves) for with_moves in (False, True))
        return list(dict.fromkeys(links))


class Follow(Struct, tag="link"):
    """The reply is "new", unless `kept` can show what the link holds."""

    link: str
    kept: Any = None

    def answer(self, context: Context) -> Reply:
        resumed = context.resume(self.kept)
        return context.reply(follow_link(context, self.link, resumed.position if resumed else None))


class Restore(Struct, tag="restore"):
    """Asks whether a backup is whole. `data` is the file, in zlib's format."""

    name: str
    data: bytes

    def answer(self, context: Context) -> None:
        with blaming(self.name):
            check_backup(self.data, context)


Opening = Builtin | Own | Resume


class NewOnes(Struct):
    """So many challenges of the position's kind, which may rise from one level up to another."""

    count: Annotated[int, Meta(ge=1, le=MAX_PRINTED)]
    level: Level
    up_to: Level | None = None
    position: KeptPosition | None = None

    def sources(self, context: Context) -> list["Source"]:
        from puzzles._print.sources import Source, rising_shares

        shares = rising_shares(self.level, self.up_to or self.level, self.count)
        requests = [Generate(level, self.position) for level in Counter(shares).elements()]
        return [
            Source(f"New one {number}", partial(_subject, context, request), request.level)
            for number, request in enumerate(requests, 1)
        ]


class Print(Struct, tag="print"):
    """A book of the challenges that these requests open, each by its name and under its own rules.

    Any `new` ones follow. What cannot be printed is left out, with a warning.
    """

    challenges: Annotated[list[tuple[str, Opening]], Meta(max_length=MAX_PRINTED)]
    title: str = ""
    paper: str = "a4"
    answers: bool = True
    hints: bool = False
    worksheets: bool = False
    new: NewOnes | None = None

    def answer(self, context: Context) -> Book:
        from puzzles._print.book import Settings, make_book  # Slow to import.
        from puzzles._print.fonts import Fonts
        from puzzles._print.sources import Source

        left_out: list[str] = []

        def leave_out(name: str, error: Exception) -> None:
            context.control.poll()  # If the whole book's time is up, no card is to blame.
            if not isinstance(error, InputError | Refusal | TimedOut | MemoryError):
                raise error
            cause = error.args[0] if error.args else "there is not enough memory"
            left_out.append(f"{name} is left out: {cause}")

        sources = [
            Source(name, partial(_subject, context, request)) for name, request in self.challenges
        ]
        if self.new:
            sources += self.new.sources(context)
        settings = Settings(self.title, self.paper, None, self.answers, self.hints, self.worksheets)
        printout = make_book(
            sources,
            settings,
            Fonts(may_be_given=False),
            context.control,
            leave_out,
            card_seconds=_CARD_SECONDS if len(sources) > 1 else None,
        )
        if not printout:
            raise Refusal("\n".join(["There is nothing to print.", *left_out]))
        return Book(printout.data, [*left_out, *printout.warnings])


class Answers(Struct, tag="leaflet"):
    """A calendar's answers, or hints, for a year, a month or a range of days."""

    position: KeptPosition
    dates: str
    hints: bool = False
    title: str = ""
    paper: str = "a4"

    def answer(self, context: Context) -> Book:
        from puzzles._print.book import Settings  # Slow to import.
        from puzzles._print.entries import Subject
        from puzzles._print.fonts import Fonts
        from puzzles._print.leaflet import make_leaflet

        game = context.game(self.position)
        subject = Subject(self.position.name, game.puzzle, game.challenge)
        settings = Settings(self.title, self.paper)
        printout, _ = make_leaflet(
            subject, self.dates, self.hints, settings, Fonts(may_be_given=False), context.control
        )
        return Book(printout.data, printout.warnings)


Printing = Print | Answers
Question = (
    Opening
    | Generate
    | Names
    | Lessons
    | Upload
    | Act
    | Study
    | Files
    | Printing
    | Restore
    | Share
    | Follow
    | Today
    | NextDay
)


def _subject(context: Context, request: Opening | Generate, control: Control) -> "Subject":
    from puzzles._print.entries import Subject

    context = context._replace(control=control)
    if not (reply := request.answer(context)):
        raise Refusal("what was kept of it cannot be read")
    game = context.game(reply.position)
    game = game.at(game.in_mode("play"))
    return Subject(game.state.name, game.puzzle, game.challenge, game.obstacle)
