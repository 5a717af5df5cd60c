"""Links: what follows the # of the page's address. People keep them, so version 1 must always open.

PUZZLE/NAME, PUZZLE/NAME/DATE    a built-in challenge
PUZZLE/new                       a blank editor
PUZZLE/v1/DATA                   a `Link` as JSON, in zlib's format, in base64url
"""

import dataclasses
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated, Any
from urllib.parse import unquote

import msgspec
from msgspec import Meta, Struct

from puzzles._core.collection import collection
from puzzles._core.errors import InputError, quote
from puzzles._core.json import decode_json
from puzzles._core.text import MAX_INPUT_BYTES
from puzzles._play.context import Context
from puzzles._play.packed import unpacked
from puzzles._protocol.game import AnyGame
from puzzles._protocol.position import Gesture, KeptPosition, Outcome, Refusal
from puzzles._protocol.state import State

MAX_LINK = 60_000  # Characters. Every browser takes an address of this length.
MAX_NAME = 255
NEW = "new"

# What a mail program puts into a long link: line breaks, quoting marks and invisible break points.
_WRAPPING = re.compile(r"[\s>\u00ad\u200b\u2060]")
# Not - or an ellipsis: `soma-` has been cut short, and must not open `soma`.
_CLOSING_MARKS = "/.,;:!)]}\"'`*\u2019\u201c\u201d\u00ab\u00bb\u3002\u300d\uff09\uff0c"


class Link(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The texts are those of the puzzle's files. `choices` are as `Game.choices` gives them."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    challenge: str
    rules: tuple[str, ...] = ()
    choices: Annotated[dict[str, str], Meta(max_length=100)] = {}
    answer: str = ""


def write_link(context: Context, position: KeptPosition, with_moves: bool) -> str:
    """The short form, if that says it all."""
    game = context.game(position)
    if not position.challenge:
        raise Refusal(f"There is nothing to share yet: {game.lack()}. Save can give the draft.")
    game = game.at(game.in_mode("play"))
    name, choices = position.name[:MAX_NAME], game.choices()
    rules = tuple(filter(game.is_on, game.rules))
    answer = game.state.moves.answer if with_moves and game.is_begun() else ""
    if name in collection(context.name) and not rules and not answer:
        fresh = _builtin(context, name)
        date = {"date": choices["date"]} if "date" in choices else {}
        is_usual = choices == (fresh.choices() | date if date else {})
        if is_usual and game.is_of(fresh.state.challenge):
            return "/".join([context.name, name, *date.values()])
    text = msgspec.json.encode(Link(name, game.state.challenge, rules, choices, answer))
    data = urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    # Programs that find links in a message leave off a last - or _.
    link = f"{context.name}/v1/{data}"
    if link.endswith(("-", "_")):
        link += "/"
    if len(link) > MAX_LINK or len(text) > MAX_INPUT_BYTES:
        raise Refusal("This is too large for a link. Save gives it as a file.")
    return link


def follow_link(context: Context, text: str, kept: KeptPosition | None) -> Outcome:
    """Goes on from `kept`, if that can show what the link holds. Or else it is a new one."""
    try:
        link = _read(context, text)
        fresh = _opened(context, link) if link else _blank(context)
    except (InputError, Refusal) as error:
        raise Refusal(f"This link cannot be opened: {error.args[0]}") from None
    game = context.game(kept) if kept else None
    if game and not link and dataclasses.replace(game.state, name=fresh.name) == fresh:
        return Outcome(game.state, effect="look")
    if game and link and game.is_of(fresh.challenge):
        game = game.at(game.in_mode("play"))
        there = Outcome(_chosen(game, link).state) if link.choices else game.arrive()
        has_its_moves = fresh.moves.answer in ("", there.state.moves.answer)
        if all(map(game.is_on, link.rules)) and has_its_moves:
            return _going(game, there)
    return Outcome(fresh, effect="new")


def _going(game: AnyGame, there: Outcome) -> Outcome:
    """Another date or other pegs are a step, so that Undo brings back the player's own."""
    before, after = game.choices(), game.at(there.state).choices()
    if before == after:
        return there._replace(effect="look")
    changed = "date" if before.get("date") != after.get("date") else "board"
    kept = " Your pieces are kept." if game.is_begun() else ""
    replaced = there.replaced or f"The link has changed the {changed}.{kept}"
    return there._replace(effect="step", replaced=replaced)


def _read(context: Context, text: str) -> Link | None:
    """None for a blank editor."""
    if len(text) > MAX_LINK:
        raise InputError(f"it is longer than the limit of {MAX_LINK:,} characters")
    puzzle, _, path = unquote(unquote(text)).strip().partition("/")  # Redirects encode it again.
    if puzzle.lower() != context.name:
        raise InputError(f"there is no puzzle {quote(puzzle)}")
    name, _, rest = _as_sent(path).partition("/")
    name = name.lower()
    if name == "v1":
        try:
            data = urlsafe_b64decode(rest + "==")
        except ValueError:
            data = b""
        return decode_json(unpacked(data, MAX_INPUT_BYTES), Link)
    if re.fullmatch("v[0-9]+", name):
        raise InputError("it is from a later version of this page")
    if name == NEW and not rest:
        return None
    if name not in collection(context.name):
        raise InputError(f"{quote(name)} is not in the list of built-in challenges")
    date = re.fullmatch("([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})", rest)
    if rest and not date:
        raise InputError(f"{quote(rest)} is no date like 2027-01-31")
    choices = {"date": "{}-{:0>2}-{:0>2}".format(*date.groups())} if date else {}
    return Link(name, _builtin(context, name).state.challenge, choices=choices)


def _as_sent(path: str) -> str:
    """Without what a sentence, a mail program or a tracker has added."""
    path = re.split("[?&]", path, maxsplit=1)[0]
    return _WRAPPING.sub("", path).rstrip(_CLOSING_MARKS)


def _builtin(context: Context, name: str) -> AnyGame:
    return context.started(name, context.puzzle().builtin(name))


def _blank(context: Context) -> State[Any, Any]:
    game = _builtin(context, context.opening)
    return game.at(game.in_mode("edit")).respond(Gesture("clear")).state


def _opened(context: Context, link: Link) -> State[Any, Any]:
    """Its moves are judged as a saved answer's are, and count as help like them."""
    name = "".join(filter(str.isprintable, link.name)).strip() or "shared"
    sent = context.game(KeptPosition(name, link.challenge, link.answer))
    game = context.started(name, sent.parse(sent.state.challenge))
    for rule in link.rules:
        if rule not in game.rules:
            raise InputError(f"this puzzle has no rule {quote(rule)}")
        game = game.at(game.state.with_rule(rule, True))
    game = _chosen(game, link)
    if not link.answer:
        return game.state
    return game.open_answer(sent.state.moves.answer).state.helped()


def _chosen(game: AnyGame, link: Link) -> AnyGame:
    for action, value in link.choices.items():
        if action not in game.choices():
            raise InputError(f"this challenge has no {quote(action)} to choose")
        game = game.at(game.move(Gesture(action, value=value)).state)
        if game.choices()[action] != value:
            raise InputError(f"{quote(value)} is no choice for {quote(action)}")
    return game
