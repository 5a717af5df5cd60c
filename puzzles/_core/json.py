"""Typed JSON input, with faults reported like those of any other file."""

import json
import re
from typing import Any, Generic, TypeVar

import msgspec

from puzzles._core.errors import InputError, quote
from puzzles._core.text import place_of

T = TypeVar("T")

_STRING_OR_BRACE = re.compile(r'(?P<string>"(?:[^"\\]++|\\.)*+")(?P<colon>\s*:)?|[{}]')
_KINDS = {
    "array": "a list",
    "object": "named fields",
    "str": "text",
    "null": "null",
    "int": "a whole number",
    "float": "a decimal number",
    "bool": "true or false",
}
_REWORDINGS = {
    r"^Expected (.*?)(?:, got (.*?))?( - at |$)": r"expected \1, not \2\3",
    r", not (?= - at |$)": "",
    r"^Object missing required field": "there is no field",
    r"^Object contains unknown field": "unknown field",
    r"^Invalid (?:enum )?value": "unknown value",
    r"^(.*) - at `(.*)`$": r"\2: \1",
}


class _Hint(msgspec.Struct, Generic[T]):
    position: T | None


class _Printed(msgspec.Struct, Generic[T]):
    solution: T | None = None
    hint: _Hint[T] | None = None


def decode_answer(text: str, schema: type[T]) -> T:
    """What `solve --json` or `hint --json` prints, or just the list that is in it."""
    if not text.lstrip().startswith("{"):
        return decode_json(text, schema)
    printed_type: Any = _Printed  # mypy takes no variable between the brackets.
    printed: _Printed[T] = decode_json(text, printed_type[schema])
    answer = printed.hint.position if printed.hint else printed.solution
    if answer is None:
        field = "hint's position" if printed.hint else "solution"
        message = f"the {field} is null or missing, so there is no answer to read"
        raise InputError(message, *place_of(text[: text.index("{")]))
    return answer


def decode_json(text: str, schema: type[T]) -> T:
    """A syntax fault gets its line and column; a wrong value gets its path, like `$.pegs[2]`."""
    data = text.encode(errors="replace")
    try:
        value = msgspec.json.decode(data, type=schema)
    except msgspec.ValidationError as error:
        message = _in_plain_words(str(error))[:200]
        known = getattr(schema, "__struct_fields__", ())
        if known and message.startswith("unknown field"):
            message += f": choose from {', '.join(known)}"
        raise InputError(message) from None
    except msgspec.DecodeError as error:
        found = re.fullmatch(r"(.*) \(byte (\d+)\)", str(error))
        message, offset = (found[1], int(found[2])) if found else ("the JSON is cut short", None)
        message = message.replace("JSON is malformed", "this is not valid JSON")
        message = message.replace("trailing characters", "more follows its end: keep one value")
        raise InputError(message, *place_of(data[:offset].decode(errors="ignore"))) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    _refuse_repeated_keys(text)
    return value


def _refuse_repeated_keys(text: str) -> None:
    """In valid JSON. msgspec lets the last value win, and has no way to tell of it."""
    open_objects: list[set[str]] = []
    for token in _STRING_OR_BRACE.finditer(text):
        if token[0] == "{":
            open_objects.append(set())
        elif token[0] == "}":
            open_objects.pop()
        elif token["colon"]:
            written = token["string"]
            key = json.loads(written) if "\\" in written else written[1:-1]
            if key in open_objects[-1]:
                message = f"{quote(key)} is given twice: keep one, with all that it should hold"
                raise InputError(message, *place_of(text[: token.start()]))
            open_objects[-1].add(key)


def _in_plain_words(message: str) -> str:
    """msgspec names JSON's types as a programmer does."""

    def kinds(found: re.Match[str]) -> str:
        return " or ".join(_KINDS.get(kind, kind) for kind in found[1].split(" | "))

    if message.startswith("Expected"):
        message = re.sub(r"`([a-z |]+)`", kinds, message)
    for pattern, words in _REWORDINGS.items():
        message = re.sub(pattern, words, message)
    return message.replace("`", "'")
