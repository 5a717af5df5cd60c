"""Boards and answers in JSON. Imported only when a file turns out to be JSON."""

import re
from typing import Literal

from msgspec import Struct

from puzzles._core.errors import InputError
from puzzles._core.json import decode_answer, decode_json
from puzzles._core.text import Line
from puzzles._river.grid import STANDARD, Plank
from puzzles._river.model import Answer, Board, Part
from puzzles._river.rules import as_answer

_Moves = list[tuple[Plank | Literal["walk", "grab", "place"] | None, Plank | int]]
_PYTHON_ONLY = re.compile(
    r"\b(?:Plank)?Move(?=\()|\b(?:type|peg|lifted|laid)=|<MoveType\.\w+:|(?<=')>|,(?=\s*[)\]])"
)


class _BoardFile(Struct, forbid_unknown_fields=True):
    pegs: list[int | str]
    planks: list[tuple[int | str, int | str] | str]
    start: int | str
    finish: int | str | None = None
    held: int | None = None
    width: int = STANDARD.width
    height: int = STANDARD.height
    name: str | None = None


def parse_json_board(lines: list[Line]) -> Board:
    file = decode_json(_in_place(lines), _BoardFile)
    try:
        return Board(
            file.pegs,
            file.planks,
            file.start,
            file.finish,
            held=file.held,
            width=file.width,
            height=file.height,
            name=file.name or "",
        )
    except InputError as error:
        key = '"width"' if error.reason is Part.SIZE else f'"{Part(error.reason).name.lower()}"'
        line = next((line for line in lines if key in line.text), lines[0])
        error.line, error.column = line.number, line.column + max(0, line.text.find(key))
        raise


def parse_json_answer(lines: list[Line]) -> Answer:
    """What `solve --json` prints, or just its `solution` or its `steps`, which Python may print."""
    text = _in_place(lines)
    if not lines[0].text.startswith("{"):
        text = _from_python(text)
    return as_answer(decode_answer(text, _Moves))


def _from_python(text: str) -> str:
    """Python's lists, tuples and moves as JSON, with every value left in its column."""
    blanked = _PYTHON_ONLY.sub(lambda found: " " * len(found[0]), text)
    return blanked.replace("None", "null").translate(str.maketrans("()'", '[]"'))


def _in_place(lines: list[Line]) -> str:
    """The lines as one text, each where it was in the file, so that faults are placed right."""
    rows = [""] * lines[-1].number
    for line in lines:
        rows[line.number - 1] = " " * (line.column - 1) + line.text
    return "\n".join(rows)
