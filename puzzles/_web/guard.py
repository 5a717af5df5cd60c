"""Keeps out other web sites, which could use the player's browser, and strangers on the network."""

from collections.abc import Iterable
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SECRET_PARAMETER = "key"
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'"
)

_FOREIGN = "only the page of puzzles play may use this server"
_NO_SECRET = "Open the link that 'puzzles play --lan' printed. Each start makes a new one."
_HEADERS = {
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # The page's address may hold the secret.
    "Cache-Control": "no-cache",  # Or an upgrade would leave old scripts with a new server.
}


class Guard:
    """Refuses a foreign Host (DNS rebinding) or Origin, and adds the security headers.

    With a `secret`, every request must carry it too: in the link, or in the cookie that the link
    leaves for the page's own requests.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str], port: int, secret: str | None) -> None:
        self._app = app
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"{host}{suffix}" for host in (*hosts, "localhost")}
        self._secret = secret
        self._cookie = f"puzzles-{port}"  # Browsers share a host's cookies among its ports.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, app, added = HTTPConnection(scope), self._app, dict(_HEADERS)
        if not self._is_own(request.headers):
            app = PlainTextResponse(_FOREIGN, 403)
        elif self._is_secret(request.query_params.get(SECRET_PARAMETER, "")):
            added["Set-Cookie"] = f"{self._cookie}={self._secret}; Path=/; HttpOnly; SameSite=Lax"
        elif self._secret and not self._is_secret(request.cookies.get(self._cookie, "")):
            app = PlainTextResponse(_NO_SECRET, 403)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(added)
            await send(message)

        await app(scope, receive, send_with_headers)

    def _is_own(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        return host in self._hosts and headers.get("origin") in (None, f"http://{host}")

    def _is_secret(self, offered: str) -> bool:
        return self._secret is not None and compare_digest(offered.encode(), self._secret.encode())
