"""Links: what follows the # of the page's address. People keep them, so version 1 must always open.

PUZZLE/NAME, PUZZLE/NAME/DATE    a built-in challenge
PUZZLE/new                       a blank editor
PUZZLE/v1/DATA                   a `Link` as JSON, in zlib's format, in base64url
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated, Any
from urllib.parse import unquote

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from puzzles._core.collection import collection
from puzzles._core.errors import InputError, quote
from puzzles._core.json import decode_json
from puzzles._core.text import MAX_INPUT_BYTES
from puzzles._play.context import Context
from puzzles._play.packed import unpacked
from puzzles._protocol.game import Game
from puzzles._protocol.position import Gesture, KeptPosition, Outcome, Refusal
from puzzles._registry import game_type

MAX_LINK = 60_000  # Characters. Every browser takes an address of this length.
MAX_NAME = 255
NEW = "new"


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
    answer = game.position.answer if with_moves and game.is_begun() else ""
    if name in collection(context.name) and not rules and not answer:
        fresh = context.game(_builtin(context, name))
        date = {"date": choices["date"]} if "date" in choices else {}
        is_usual = choices == (fresh.choices() | date if date else {})
        if is_usual and context.is_of(position, fresh.position.challenge):
            return "/".join([context.name, name, *date.values()])
    text = msgspec.json.encode(Link(name, position.challenge, rules, choices, answer))
    data = urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    # Programs that find links in a message leave off a last - or _.
    link = f"{context.name}/v1/{data}" + "/" * (data[-1] in "-_")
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
    if kept and not link and replace(kept, name=fresh.name) == fresh:
        return Outcome(kept, effect="look")
    if kept and link and context.is_of(kept, fresh.challenge):
        game = context.game(kept)
        game = game.at(game.in_mode("play"))
        there = Outcome(_chosen(game, link).position) if link.choices else game.arrive()
        if all(map(game.is_on, link.rules)) and fresh.answer in ("", there.position.answer):
            return _going(game, there)
    return Outcome(fresh, effect="new")


def _going(game: Game[Any, Any], there: Outcome) -> Outcome:
    """Another date or other pegs are a step, so that Undo brings back the player's own."""
    before, after = game.choices(), game.at(there.position).choices()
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
    puzzle, _, path = unquote(text).strip().rstrip("/").partition("/")
    if puzzle.lower() != context.name:
        raise InputError(f"there is no puzzle {quote(puzzle)}")
    name, _, rest = path.partition("/")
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
    return Link(name, _builtin(context, name).challenge, choices=choices)


def _builtin(context: Context, name: str) -> KeptPosition:
    puzzle = context.puzzle()
    return game_type(context.name).start(puzzle, name, puzzle.builtin(name))


def _blank(context: Context) -> KeptPosition:
    game = context.game(_builtin(context, context.opening))
    return game.at(game.in_mode("edit")).respond(Gesture("clear")).position


def _opened(context: Context, link: Link) -> KeptPosition:
    """Its moves are judged as a saved answer's are, and count as help like them."""
    puzzle, name = context.puzzle(), "".join(filter(str.isprintable, link.name)).strip() or "shared"
    game = context.game(game_type(context.name).start(puzzle, name, puzzle.parse(link.challenge)))
    for rule in link.rules:
        if rule not in game.rules:
            raise InputError(f"this puzzle has no rule {quote(rule)}")
    game = _chosen(game.at(game.with_settings(**dict.fromkeys(link.rules, "on"))), link)
    if not link.answer:
        return game.position
    return replace(game.open_answer(link.answer).position, assisted=True)


def _chosen(game: Game[Any, Any], link: Link) -> Game[Any, Any]:
    for action, value in link.choices.items():
        if action not in game.choices():
            raise InputError(f"this challenge has no {quote(action)} to choose")
        game = game.at(game.move(Gesture(action, value=value)).position)
        if game.choices()[action] != value:
            raise InputError(f"{quote(value)} is no choice for {quote(action)}")
    return game
