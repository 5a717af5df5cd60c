"""The routes. They are private to the page, and may change in any release."""

import mimetypes
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from puzzles._core.text import MAX_INPUT_BYTES
from puzzles._play.context import Context, game_type
from puzzles._play.requests import Question
from puzzles._play.shelf import Shelf
from puzzles._registry import PUZZLES
from puzzles._web.streams import Searches

MAX_BODY_BYTES = 2 * MAX_INPUT_BYTES  # Room for the largest file, in base64.

_STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where other programs leave types that browsers refuse.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_QUESTIONS: msgspec.json.Decoder[Question] = msgspec.json.Decoder(Question)


def create_app(shelf: Shelf, searches: Searches) -> ASGIApp:
    games = {name: game_type(name) for name in PUZZLES}

    async def list_games(request: Request) -> Response:
        return JSONResponse(
            [{"name": name, "title": game.title, "goal": game.goal} for name, game in games.items()]
        )

    async def ask(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in games:
            raise HTTPException(404, "there is no such puzzle")
        question = await _read_question(request)
        return searches.stream(
            request, lambda control: question.answer(Context(name, shelf, control))
        )

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    routes = [
        Route("/api/games", list_games),
        Route("/api/games/{name}", ask, methods=["POST"]),
        Mount("/", StaticFiles(directory=_STATIC, html=True)),
    ]
    return Starlette(routes=routes)


async def _read_question(request: Request) -> Question:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise HTTPException(413, f"the request is over {MAX_BODY_BYTES >> 20} MiB")
        return _QUESTIONS.decode(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError, ClientDisconnect) as error:
        raise HTTPException(400, f"the request cannot be read: {error}") from None
