"""Reads laser-mazer's JSON. msgspec is slow to import, so this is loaded only when needed."""

from typing import TypeVar

import msgspec

from puzzles._core.errors import InputError, quote
from puzzles._core.json import decode_json
from puzzles._laser.formats.json_writer import FACING_NAMES, KIND_NAMES
from puzzles._laser.model import Challenge, Invalid, Position, Token

T = TypeVar("T")

_KINDS = {name: kind for kind, name in KIND_NAMES.items()}
_FACINGS = {name: facing for facing, name in FACING_NAMES.items()}


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    """Unknown fields are refused, as a misspelt one would silently change the token."""

    type_: str
    orientation: str | None = None
    must_light: bool = False
    lit: object = None
    target_lit: object = None


class _ChallengeFile(msgspec.Struct, forbid_unknown_fields=True):
    targets: object
    grid: list[_Entry | None]
    to_be_added: list[_Entry | None]
    bank: list[_Entry | None] = []


class _Hint(msgspec.Struct):
    position: list[_Entry | None]


class _AnswerFile(msgspec.Struct):
    """A line from `solve --json` or `hint --json`, or a board that laser-mazer saved."""

    solution: list[_Entry | None] | None = None
    hint: _Hint | None = None
    grid: list[_Entry | None] | None = None


def read_challenge(text: str) -> Challenge:
    file = _decode(text, _ChallengeFile)
    grid = Position(_tokens(file.grid, "grid"))
    hand = filter(None, _tokens(file.to_be_added, "to_be_added"))
    _tokens(file.bank, "bank")  # The bank follows from the rest, but its names must be known.
    if not isinstance(file.targets, int):
        raise Invalid.BAD_TARGET_COUNT.error("`targets` is not a whole number")
    return Challenge(grid, hand, file.targets)


def read_position(text: str) -> Position:
    if text.lstrip().startswith("["):
        return Position(_tokens(_decode(text, list[_Entry | None]), ""))
    file = _decode(text, _AnswerFile)
    places = {
        "solution": file.solution,
        "hint.position": file.hint.position if file.hint else None,
        "grid": file.grid,
    }
    for field, entries in places.items():
        if entries is not None:
            return Position(_tokens(entries, field))
    raise Invalid.MALFORMED.error("it has no `solution`, `hint` or `grid` with cells in it")


def _decode(text: str, schema: type[T]) -> T:
    try:
        return decode_json(text, schema)
    except InputError as error:
        error.reason = Invalid.MALFORMED
        raise


def _tokens(entries: list[_Entry | None], field: str) -> list[Token | None]:
    tokens: list[Token | None] = []
    try:
        for entry in entries:
            tokens.append(_token(entry) if entry else None)
    except InputError as error:
        path = f"${field and '.'}{field}[{len(tokens)}]"
        raise InputError(f"{error.message} - at `{path}`", reason=error.reason) from None
    return tokens


def _token(entry: _Entry) -> Token:
    facing = None if entry.orientation is None else _look_up(entry.orientation, _FACINGS)
    return Token(_look_up(entry.type_, _KINDS), facing, entry.must_light)


def _look_up(name: str, choices: dict[str, T]) -> T:
    if name in choices:
        return choices[name]
    for known, value in choices.items():
        if name.strip().lower() == known.lower():
            return value
    raise Invalid.UNKNOWN_NAME.error(f"{quote(name)} is not one of {', '.join(choices)}")
