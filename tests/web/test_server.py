"""The command and the guards, without a browser. Every request goes to a server started here."""

import json
import os
import signal
import sys
import time
from contextlib import ExitStack
from queue import SimpleQueue
from urllib.parse import urlsplit

import pytest

from puzzles._play.wire import MAX_BODY_BYTES
from puzzles._web import streams, turns
from tests.support import ENDLESS_COUNT, endless_search, posix_only, run, wait_until
from tests.web.serving import ask, asking, move, play_process, request, server_thread, serving

ENDLESS_SEARCH = {"type": "survey", "position": {"name": "endless", "challenge": ENDLESS_COUNT}}
SOLVE = move({"name": "", "challenge": "A."}, "solve")


def status(*arguments, **keywords):
    with request(*arguments, **keywords) as response:
        return response.status


@posix_only
def test_ctrl_c_ends_the_server_quietly_during_a_search():
    with (
        play_process("--no-browser") as (process, address),
        asking(address, "tile", **ENDLESS_SEARCH) as response,
    ):
        assert address.startswith("http://127.0.0.1:")
        assert "progress" in json.loads(response.readline())
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=20) == ("", "")
        assert process.returncode == 130


@posix_only
def test_the_browser_is_opened_at_the_address():
    printer = f"{sys.executable} -c 'import sys; print(sys.argv[1])' %s"
    with play_process(env=os.environ | {"BROWSER": printer}) as (process, address):
        assert process.stdout.readline().strip() == address


def test_a_busy_port_is_a_message(address):
    done = run("play", "--no-browser", "--port", urlsplit(address).port)
    assert done.returncode == 2
    assert done.stderr.endswith("address already in use; choose another with --port\n")


def test_a_missing_folder_is_a_message(tmp_path):
    done = run("play", "--no-browser", "--challenges", "cards", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, "cards: this is not a folder\n")


def test_a_search_stops_when_its_request_is_dropped(address, monkeypatch):
    endings, last_line = SimpleQueue(), streams.last_line
    monkeypatch.setattr(streams, "last_line", lambda *given: endings.put(last_line(*given)))
    with asking(address, "tile", **ENDLESS_SEARCH) as response:
        assert "progress" in json.loads(response.readline())
    assert b"cancelled" in endings.get(timeout=20)


@pytest.fixture
def past_head_start(monkeypatch):
    """Makes a fold's Solve a long search, and lists the controls of those that got a turn."""
    controls = []

    def long_search(*_, control, **__):
        used_up = time.thread_time() + turns.HEAD_START
        while time.thread_time() <= used_up:
            pass
        control.poll()
        controls.append(control)
        endless_search(control=control)

    monkeypatch.setattr(turns, "HEAD_START", 0.05)
    monkeypatch.setattr("puzzles._fold.front.puzzle.Fold.solve", long_search)
    return controls


def test_long_searches_take_turns_and_block_no_cheap_request(past_head_start):
    with server_thread() as address, ExitStack() as held:
        first = held.enter_context(ExitStack())
        first.enter_context(asking(address, "fold", **SOLVE))
        wait_until(lambda: past_head_start)
        for _ in range(7):
            response = held.enter_context(asking(address, "fold", **SOLVE))
        wait_until(lambda: len(past_head_start) >= turns.MAX_RUNNING)
        assert "beginner-01" in ask(address, "fold", type="names")["result"]["builtin"]
        assert "result" in ask(address, "fillit", type="builtin")
        assert all("progress" in json.loads(response.readline()) for _ in range(2))
        assert len(past_head_start) == turns.MAX_RUNNING
        first.close()
        wait_until(lambda: len(past_head_start) == turns.MAX_RUNNING + 1)


@pytest.mark.parametrize(("waiting", "words"), [(0, "is busy"), (1, "nothing is claimed")])
def test_a_search_that_gets_no_turn_claims_nothing(past_head_start, monkeypatch, waiting, words):
    monkeypatch.setattr(turns, "MAX_RUNNING", 0)
    monkeypatch.setattr(turns, "MAX_WAITING", waiting)
    with server_thread(time_limit=0.3 if waiting else 60) as address:
        assert words in ask(address, "fold", **SOLVE)["error"]
    assert not past_head_start


@pytest.mark.parametrize(
    ("headers", "due"),
    [
        ({"Host": "localhost:PORT", "Origin": "http://localhost:PORT"}, 200),
        ({"Host": "other.test:PORT"}, 403),
        ({"Host": "other.test:PORT", "Origin": "http://other.test:PORT"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_the_pages_own_host_and_origin_are_served(address, headers, due):
    port = str(urlsplit(address).port)
    headers = {name: value.replace("PORT", port) for name, value in headers.items()}
    assert status(address, "/", headers=headers) == due
    assert status(address, "/api/games/fold", '{"type": "names"}', headers) == due


def test_the_page_has_a_content_security_policy(address):
    with request(address, "/") as response:
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("framed", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_a_body_past_the_limit_is_refused(address, framed):
    assert status(address, "/api/games/fold", framed(b" " * (MAX_BODY_BYTES + 1))) == 413


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b'{"type": "own", "name": "\xff"}',
        b'{"type": "generate", "level": "easy"}',
        b'{"type": "names", "x": ' + b"[" * 100_000,
        b'{"type": "survey", "position": {"name": "", "challenge": "A", "version": 2}}',
    ],
    ids=["empty", "not-utf-8", "level", "nested", "version"],
)
def test_a_malformed_request_is_refused(address, body):
    assert status(address, "/api/games/fold", body) == 400


@pytest.mark.parametrize("path", ["/../_app.py", "/%2e%2e/_app.py", "/api/games/core"])
def test_only_the_static_files_are_served(address, path):
    assert status(address, path) == 404


@posix_only
def test_only_files_inside_the_folder_are_offered_and_read(tmp_path):
    folder, outside = tmp_path / "cards", tmp_path / "outside.fold"
    folder.mkdir()
    outside.write_text("A.\n")
    (folder / "mine.fold").write_text("B.\n")
    (folder / "broken.fold").write_text("B?\n")
    (folder / "other.json").write_text("{}")
    (folder / "alias.fold").symlink_to("mine.fold")
    (folder / "escape.fold").symlink_to(outside)
    (folder / "loop.fold").symlink_to("loop.fold")
    with server_thread(folder) as address:
        names = ask(address, "fold", type="names")["result"]["own"]
        assert names == ["alias.fold", "broken.fold", "mine.fold"]
        mine = ask(address, "fold", type="own", name="mine.fold")["result"]
        assert mine["position"]["challenge"] == "B.\n"
        broken = ask(address, "fold", type="own", name="broken.fold")
        assert broken["error"].startswith("broken.fold:1:2: ")
        for name in ("escape.fold", "../outside.fold", str(outside)):
            assert "is not in the folder" in ask(address, "fold", type="own", name=name)["error"]
            assert "is not built in" in ask(address, "fold", type="builtin", name=name)["error"]


def test_a_folder_is_served_only_to_whoever_has_the_link(tmp_path):
    (tmp_path / "mine.fold").write_text("B.\n")
    question = json.dumps({"type": "own", "name": "mine.fold"})
    with server_thread(tmp_path) as address:
        for query, status in ("", 403), ("key=", 403), (urlsplit(address).query, 200):
            with request(address, f"/api/games/fold?{query}", question) as response:
                assert response.status == status


def test_the_key_that_starts_the_browser_works_once(tmp_path):
    with serving(tmp_path) as server:
        path = f"/?{urlsplit(server.browser_link).query}"
        with request(server.address, path) as response:
            cookie = {"Cookie": response.headers["Set-Cookie"].split(";")[0]}
        for headers, status in ({}, 403), (cookie, 200):
            with request(server.address, path, headers=headers) as response:
                assert response.status == status


def test_an_internal_error_is_a_plain_message(address, monkeypatch):
    monkeypatch.setattr("puzzles._fold.front.puzzle.Fold.solve", lambda *_, **__: 1 / 0)
    error = ask(address, "fold", **SOLVE)["error"]
    assert error.startswith("internal error (ZeroDivisionError")
