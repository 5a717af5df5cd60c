"""Keeps out other web sites, which could use the player's browser, and anyone without the link."""

from collections.abc import Iterable
from secrets import compare_digest, token_hex

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SECRET_PARAMETER = "key"
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'"
)

_KEY_BYTES = 16
_FOREIGN = "only the page of puzzles play may use this server"
_NO_SECRET = "Open the link that 'puzzles play' printed. Each start makes a new one."
_HEADERS = {
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # The page's address may hold the secret.
    "Cache-Control": "no-cache",  # Or an upgrade would leave old scripts with a new server.
}


class Keys:
    """The `secret` of the printed links, and a key that works once.

    Other users can read a program's arguments, so the browser is started with that one.
    """

    def __init__(self) -> None:
        self.secret, self.for_one_use = token_hex(_KEY_BYTES), token_hex(_KEY_BYTES)
        self._is_used = False

    def is_secret(self, offered: str) -> bool:
        return compare_digest(offered.encode(), self.secret.encode())

    def redeem(self, offered: str) -> bool:
        if not self._is_used and compare_digest(offered.encode(), self.for_one_use.encode()):
            self._is_used = True
            return True
        return self.is_secret(offered)


class Guard:
    """Refuses a foreign Host (DNS rebinding) or Origin, and adds the security headers.

    With `keys`, every request must carry one too: in the link, or in the cookie that the link
    leaves for the page's own requests.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str], port: int, keys: Keys | None) -> None:
        self._app = app
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"{host}{suffix}" for host in (*hosts, "localhost")}
        self._keys = keys
        self._cookie = f"puzzles-{port}"  # Browsers share a host's cookies among its ports.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, app, added = HTTPConnection(scope), self._app, dict(_HEADERS)
        keys = self._keys
        if not self._is_own(request.headers):
            app = PlainTextResponse(_FOREIGN, 403)
        elif keys and keys.redeem(request.query_params.get(SECRET_PARAMETER, "")):
            added["Set-Cookie"] = f"{self._cookie}={keys.secret}; Path=/; HttpOnly; SameSite=Lax"
        elif keys and not keys.is_secret(request.cookies.get(self._cookie, "")):
            app = PlainTextResponse(_NO_SECRET, 403)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(added)
            await send(message)

        await app(scope, receive, send_with_headers)

    def _is_own(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        return host in self._hosts and headers.get("origin") in (None, f"http://{host}")
