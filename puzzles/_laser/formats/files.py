"""Challenges and answers as files, in the text form or in laser-mazer's JSON."""

import re

from puzzles._core.arguments import require_type
from puzzles._core.collection import collection, read_builtin
from puzzles._core.errors import InputError
from puzzles._core.text import decode, refuse_option_line
from puzzles._laser.formats import json_writer, text_form
from puzzles._laser.model import Challenge, Invalid, Position

# An object or an array. A title such as "[Card 7]" is neither.
_JSON_START = re.compile(r"\s*(\{|\[\s*(\{|\]|null|$))")


def parse(source: str | bytes) -> Challenge:
    """Reads either form. The InputError for a bad one has a member of `Invalid` as its `reason`."""
    text = _text(source)
    if not _JSON_START.match(text):
        return text_form.read_challenge(text)
    from puzzles._laser.formats import json_reader

    return json_reader.read_challenge(text)


def format(challenge: Challenge) -> str:
    """The text form."""
    require_type(challenge, Challenge)
    return text_form.write_challenge(challenge)


def format_json(challenge: Challenge) -> str:
    """laser-mazer's JSON."""
    require_type(challenge, Challenge)
    return json_writer.write_challenge(challenge)


def parse_answer(challenge: Challenge, source: str | bytes) -> Position:
    """Reads five rows, or 25 cells of JSON. Whether they suit the challenge is for `check`."""
    text = _text(source)
    if not _JSON_START.match(text):
        return text_form.read_position(text)
    from puzzles._laser.formats import json_reader

    return json_reader.read_position(text)


def format_answer(challenge: Challenge, answer: Position) -> str:
    """The five rows."""
    return f"{answer}\n"


def builtin_names() -> list[str]:
    return list(collection("laser"))


def builtin(name: str) -> Challenge:
    return parse(read_builtin("laser", name))


def _text(source: str | bytes) -> str:
    try:
        text = decode(source)
        refuse_option_line(text, "--stray-beams")
    except InputError as error:
        error.reason = Invalid.MALFORMED
        raise
    return text
