"""Questions and replies as JSON, for the server and for the static site's worker alike.

A reply is some lines of progress, and then a line with a result or an error.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from puzzles._core.control import Control
from puzzles._core.text import MAX_INPUT_BYTES
from puzzles._drawing.svg import board
from puzzles._play.requests import Question
from puzzles._protocol.position import Refusal
from puzzles._protocol.report import failure_report
from puzzles._protocol.view import Picture, pattern_of
from puzzles._registry import PUZZLES, game_type

MAX_BODY_BYTES = 2 * MAX_INPUT_BYTES  # Room for the largest file, in base64.
TIME_LIMIT = 60.0

Work = Callable[[Control], object]

_QUESTIONS: msgspec.json.Decoder[Question] = msgspec.json.Decoder(Question)


class Unreadable(Exception):
    """A request that is no question. `status` is HTTP's, by which the page chooses its words."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def games() -> list[dict[str, Any]]:
    types = {name: game_type(name) for name in PUZZLES}
    return [
        {"name": name, "title": game.title, "goal": game.goal, "titles": game.titles()}
        for name, game in types.items()
    ]


def read_question(body: bytes | bytearray) -> Question:
    if len(body) > MAX_BODY_BYTES:
        raise Unreadable(413, f"the request is over {MAX_BODY_BYTES >> 20} MiB")
    try:
        return _QUESTIONS.decode(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(400, f"the request cannot be read: {error}") from None


def progress_line(control: Control) -> bytes:
    effort = {"seconds": control.elapsed, "nodes": control.nodes, "fraction": control.fraction}
    return line(progress=effort)


def last_line(work: Work, control: Control) -> bytes:
    try:
        return line(result=work(control))
    except Refusal as refusal:
        return line(error=str(refusal))
    except Exception as error:
        return failure_line(error)


def failure_line(error: Exception) -> bytes:
    return line(error=failure_report(error, None).note)


def line(**fields: object) -> bytes:
    return msgspec.json.encode(fields, enc_hook=_encode_picture) + b"\n"


def _encode_picture(picture: Picture) -> dict[str, object]:
    drawing = picture.drawing
    _, _, width, height = drawing.frame
    return {"svg": board(drawing), "width": width, "height": height, "pattern": pattern_of(drawing)}
