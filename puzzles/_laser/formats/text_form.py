"""The form that a person types from a card: a `targets:` line, a `hand:` line and five rows."""

import re
from collections.abc import Iterator

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, content_lines, placed_at, plural, without_title
from puzzles._laser.model import (
    CELLS,
    FACINGS,
    LETTERS,
    MAX_TARGETS,
    SIDE,
    SIGNS,
    Challenge,
    Invalid,
    Kind,
    Position,
    Supply,
    Token,
)

MAX_LINES = 10_000

_KINDS = {letter: kind for kind, letter in LETTERS.items()}
_COMPASS = "nesw"
_SETTING = re.compile(r"(?i)(targets?|hand)\b\s*[:=]?\s*")
_TOKEN = re.compile(r"(?ai)([LTSMCX])(\*?)([^*]?)(\*?)")
_WORD = re.compile(r"[^\s,;]+")


def read_challenge(text: str) -> Challenge:
    settings, rows = _sections(text)
    words = _grid_words(rows)
    for name, example in (("targets", "targets: 2"), ("hand", "hand: T T S")):
        if name not in settings:
            raise Invalid.MALFORMED.error(f"it needs a line such as '{example}'", rows[0])
    targets = _targets(settings["targets"])
    supply = Supply()
    grid = [grid_token(word) for word in words]
    for cell, word, token in zip(CELLS, words, grid, strict=True):
        if token:
            with placed_at(word):
                supply.take(token, cell)
    hand = []
    if settings["hand"].text.lower() not in ("-", "none"):
        _refuse_numbers(settings["hand"])
        for word in _words(settings["hand"]):
            with placed_at(word):
                hand.append(_token(word.text))
                supply.take(hand[-1])
    with placed_at(settings["hand"]):
        return Challenge(grid, hand, targets)


def read_position(text: str) -> Position:
    """The rows alone, so that a filled-in copy of a challenge's file is an answer too."""
    _, rows = _sections(text)
    return Position(map(grid_token, _grid_words(rows)))


def write_challenge(challenge: Challenge) -> str:
    return f"targets: {challenge.targets}\nhand: {write_hand(challenge.hand)}\n{challenge.grid}\n"


def write_hand(hand: tuple[Token, ...]) -> str:
    return " ".join(str(token).replace("?", "") for token in hand) or "none"


def _sections(text: str) -> tuple[dict[str, Line], list[Line]]:
    """The value of each setting, and the other lines."""
    if text.count("\n") > MAX_LINES:
        raise Invalid.MALFORMED.error(
            f"it has more than {MAX_LINES:,} lines", Line(MAX_LINES + 1, 1, "")
        )
    lines = [
        line._replace(text=line.text.partition("#")[0].rstrip())
        for line in content_lines(text)
        if not line.text.startswith("#")
    ]
    settings: dict[str, Line] = {}
    rows = []
    for line in without_title(lines, _is_content):
        if setting := _SETTING.match(line.text):
            name = "hand" if setting[1].lower() == "hand" else "targets"
            if name in settings:
                raise Invalid.MALFORMED.error(f"there is a second '{name}' line", line)
            start = setting.end()
            settings[name] = Line(line.number, line.column + start, line.text[start:])
        else:
            rows.append(line)
    return settings, rows


def _is_content(text: str) -> bool:
    words = text.split(maxsplit=SIDE)
    cell_like = sum(word == "." or bool(_TOKEN.fullmatch(word)) for word in words)
    return bool(_SETTING.match(text)) or cell_like > SIDE // 2


def _words(line: Line) -> Iterator[Line]:
    for word in _WORD.finditer(line.text):
        yield Line(line.number, line.column + word.start(), word[0])


def _grid_words(rows: list[Line]) -> list[Line]:
    if not rows:
        raise Invalid.MALFORMED.error("it has no grid", Line(1, 1, ""))
    words: list[Line] = []
    for row in rows[: SIDE + 1]:
        with placed_at(row):
            if row.text.startswith("{"):
                raise Invalid.MALFORMED.error("nothing may come before the JSON")
            if setting := re.match(r"([\w ]+):", row.text):
                raise Invalid.UNKNOWN_NAME.error(f"{quote(setting[1])} is not 'targets' or 'hand'")
            if (width := len(_WORD.findall(row.text))) != SIDE:
                found = f"{quote(row.text)} has {plural(width, 'cell')}"
                raise Invalid.BAD_GRID_SIZE.error(f"{found}; put spaces between cells")
        words += _words(row)
    if len(rows) != SIDE:
        raise Invalid.BAD_GRID_SIZE.error(
            f"it has {plural(len(rows), 'row')}", rows[: SIDE + 1][-1]
        )
    return words


def _refuse_numbers(hand: Line) -> None:
    """Before the tokens are read, as the x of `T x2` would pass for the cell blocker."""
    if number := re.search(r"(?i)[x\u00d7]\s?\d|\d|\b(two|three|four|five)\b", hand.text):
        raise Invalid.UNKNOWN_NAME.error(
            "the hand takes no numbers: write each token out, as in 'hand: T T S', or 'hand: none'",
            hand._replace(column=hand.column + number.start()),
        )


def _targets(value: Line) -> int:
    if value.text not in map(str, range(1, MAX_TARGETS + 1)):
        raise Invalid.BAD_TARGET_COUNT.error(f"found {quote(value.text)}", value)
    return int(value.text)


def grid_token(word: Line) -> Token | None:
    if word.text == ".":
        return None
    with placed_at(word):
        token = _token(word.text)
        if token.is_unturned and "?" not in word.text:
            raise _unknown_facing(word.text, token.kind)
    return token


def _token(word: str) -> Token:
    parts = _TOKEN.fullmatch(word)
    if not parts:
        raise Invalid.UNKNOWN_NAME.error(
            f"{quote(word)} is not a token: one of L T S M C X, then its facing, as in T^ or M?"
        )
    kind, sign, must_light = _KINDS[parts[1].upper()], parts[3].lower(), "*" in word
    if sign in ("", "?"):
        return Token(kind, None, must_light)
    for signs in (SIGNS.get(kind, ""), _COMPASS):
        if sign in signs:
            return Token(kind, FACINGS[signs.index(sign)], must_light)
    raise _unknown_facing(word, kind)


def _unknown_facing(word: str, kind: Kind) -> InputError:
    choices = " ".join(dict.fromkeys(str(Token(kind, facing)) for facing in (*FACINGS, None)))
    return Invalid.UNKNOWN_NAME.error(f"{quote(word)}: a {kind} is written {choices}")
