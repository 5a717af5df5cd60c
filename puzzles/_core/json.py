"""Typed JSON input, with faults reported like those of any other file."""

import re
from typing import TypeVar

import msgspec

from puzzles._core.errors import InputError
from puzzles._core.text import place_of

T = TypeVar("T")


def decode_json(text: str, schema: type[T]) -> T:
    """A syntax fault gets its line and column; a wrong value gets its path, like `$.pegs[2]`."""
    data = text.encode(errors="replace")
    try:
        return msgspec.json.decode(data, type=schema)
    except msgspec.ValidationError as error:
        raise InputError(str(error)[:200]) from None
    except msgspec.DecodeError as error:
        found = re.fullmatch(r"(.*) \(byte (\d+)\)", str(error))
        message, offset = (found[1], int(found[2])) if found else ("the JSON is cut short", None)
        raise InputError(message, *place_of(data[:offset].decode(errors="ignore"))) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
