"""Keeps other web sites from using the server through the player's browser."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",  # Or an upgrade would leave old scripts with a new server.
}


class Guard:
    """Refuses a foreign Host (DNS rebinding) or Origin, and adds the security headers."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = PlainTextResponse("only the page of puzzles play may use this server", 403)
        app = self._app if self._is_local(Headers(scope=scope)) else refusal
        await app(scope, receive, send_with_headers)

    def _is_local(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        return host in self._hosts and headers.get("origin") in (None, f"http://{host}")
