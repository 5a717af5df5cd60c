"""The routes. They are private to the page, and may change in any release."""

import mimetypes

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from puzzles._play.context import Context
from puzzles._play.requests import Question
from puzzles._play.shelf import Shelf
from puzzles._play.wire import MAX_BODY_BYTES, Unreadable, games, read_question
from puzzles._registry import PUZZLES
from puzzles._web.start_screen import STATIC, page_html
from puzzles._web.streams import Searches

# Windows takes these from its registry, where other programs leave types that browsers refuse.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(shelf: Shelf, searches: Searches) -> ASGIApp:
    listed = games()

    def show_page(request: Request) -> Response:
        return HTMLResponse(page_html())

    async def list_games(request: Request) -> Response:
        return JSONResponse(listed)

    async def ask(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in PUZZLES:
            raise HTTPException(404, "there is no such puzzle")
        question = await _read_question(request)
        return searches.stream(
            request, lambda control: question.answer(Context(name, shelf, control))
        )

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    routes = [
        Route("/", show_page),
        Route("/index.html", show_page),
        Route("/api/games", list_games),
        Route("/api/games/{name}", ask, methods=["POST"]),
        Mount("/", StaticFiles(directory=STATIC)),
    ]
    return Starlette(routes=routes)


async def _read_question(request: Request) -> Question:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                break
        return read_question(body)
    except Unreadable as error:
        raise HTTPException(error.status, str(error)) from None
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short") from None
