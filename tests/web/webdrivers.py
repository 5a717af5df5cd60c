"""Debian's Firefox and WebKit, which Playwright cannot drive, through the two WebDriver protocols.

Each is a context manager that gives `goto(url)`, `evaluate(expression)`, `choose(selector, file)`
and `perform(source)`, where a source is a list of pointer or key actions as the standard writes
them. Downloads go somewhere under the folder that it is given.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from typing import Any, NamedTuple

from websockets.sync.client import connect

from tests.web.player import missing, until

WIDTH, HEIGHT = 1280, 900
# It has no business on any network.
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Driver(NamedTuple):
    goto: Any
    evaluate: Any
    choose: Any
    perform: Any


@contextmanager
def listening(*line, home):
    """Runs the command, with a free port of 127.0.0.1 in place of PORT, and gives that port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def is_up():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    line = [str(word).replace("PORT", str(port)) for word in line]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | {"HOME": str(home)}
    with subprocess.Popen(line, env=env, start_new_session=True, **quiet) as process:
        try:
            until(is_up, 60)
            yield port
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("firefox-esr")
    settings = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in FIREFOX_SETTINGS.items())
    (folder / "user.js").write_text("".join(settings))
    line = program, "--headless", "--profile", folder, "--remote-debugging-port=PORT"
    with (
        listening(*line, home=folder) as port,
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as channel,
    ):
        numbers = count()

        def call(method, **params):
            channel.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
            reply = json.loads(channel.recv(60))
            assert reply["type"] == "success", reply
            return reply["result"]

        def evaluate(expression):
            script = f"JSON.stringify({expression})"
            found = call("script.evaluate", expression=script, target=tab, awaitPromise=False)
            return json.loads(found["result"]["value"])

        def choose(selector, file):
            locator = {"type": "css", "value": selector}
            node = call("browsingContext.locateNodes", locator=locator, **tab)["nodes"][0]
            call("input.setFiles", element={"sharedId": node["sharedId"]}, files=[str(file)], **tab)

        call("session.new", capabilities={})
        tab = {"context": call("browsingContext.create", type="tab")["context"]}
        call("browsingContext.setViewport", viewport={"width": WIDTH, "height": HEIGHT}, **tab)
        yield Driver(
            lambda url: call("browsingContext.navigate", url=url, wait="complete", **tab),
            evaluate,
            choose,
            lambda source: call("input.performActions", actions=[source], **tab),
        )


@contextmanager
def webkit(folder):
    if not all(map(shutil.which, ("WebKitWebDriver", "xvfb-run"))):
        missing("webkit2gtk-driver and xvfb")
    screen = f"-screen 0 {WIDTH}x{HEIGHT + 100}x24"
    line = "xvfb-run", "-a", "-s", screen, "WebKitWebDriver", "--host=127.0.0.1", "--port=PORT"
    with listening(*line, home=folder) as port:

        def call(path, **body):
            connection = HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("POST", path, json.dumps(body))
            with connection.getresponse() as response:
                value = json.load(response)["value"]
            connection.close()
            assert response.status == 200, value
            return value

        def choose(selector, file):
            [node] = call(f"{session}/element", using="css selector", value=selector).values()
            call(f"{session}/element/{node}/value", text=str(file))

        session = "/session/" + call("/session", capabilities={})["sessionId"]
        call(f"{session}/window/rect", width=WIDTH, height=HEIGHT)
        yield Driver(
            lambda url: call(f"{session}/url", url=url),
            lambda code: call(f"{session}/execute/sync", script=f"return {code}", args=[]),
            choose,
            lambda source: call(f"{session}/actions", actions=[source]),
        )
