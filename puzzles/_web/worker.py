"""Answers the page from inside the static site's worker, where there is one thread and no server.

static/site/worker.js calls this.
"""

import gc
import sys
import time
from collections.abc import Callable, Mapping
from functools import partial

from puzzles._core.control import Control
from puzzles._native import memory
from puzzles._play import wire
from puzzles._play.context import Context
from puzzles._play.requests import Question
from puzzles._play.shelf import Shelf
from puzzles._protocol.position import Refusal
from puzzles._registry import game_type

_TABLE_BYTES = 96 << 20  # A browser never gives memory back, and a phone has little.
# Asking the page takes time. It is done this often, or more seldom to keep to this share.
_SHORTEST_PAUSE, _LONGEST_PAUSE, _SHARE_OF_TIME = 0.01, 0.1, 0.1


class _NotLoaded(BaseException):
    """No `Exception`, so that nothing on its way takes it for a failure of the search."""

    def __init__(self, bundle: str) -> None:
        self.bundle = bundle


class _LaterPackages:
    """The last place that an import looks. `bundles` has the bundle that holds each package."""

    def __init__(self, bundles: Mapping[str, str]) -> None:
        self._bundles = bundles

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in self._bundles:
            raise _NotLoaded(self._bundles[name])


def start(later: Mapping[str, str]) -> None:
    memory.limit(_TABLE_BYTES)
    sys.meta_path.append(_LaterPackages(dict(later)))


def answer(
    game: str, body: str, tell: Callable[[str], object], is_wanted: Callable[[], bool]
) -> str:
    """The reply's last line, after telling of progress. It may be one that the server never sends:
    `refused` with a status, or `needs` with a bundle to install before asking again."""
    try:
        question = wire.read_question(body.encode())
        game_type(game)  # Importing it is no part of the search.
        _collect_garbage_from_now()
        control = _watched_control(tell, is_wanted)
        last = wire.last_line(partial(_result, game, question), control)
    except wire.Unreadable as error:
        last = wire.line(refused=error.status)
    except _NotLoaded as missing:
        last = wire.line(needs=missing.bundle)
    return last.decode()


def _collect_garbage_from_now() -> None:
    """tools/site/sitecustomize.py has put that off, for a quicker start."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()


def _result(game: str, question: Question, control: Control) -> object:
    try:
        return question.answer(Context(game, Shelf(None), control))
    except ImportError:  # Its own words would send the player to pip.
        raise Refusal(
            "This needs a library that the site does not have. Save the challenge, and open it "
            "in the installed program, with 'puzzles play'."
        ) from None


def _watched_control(tell: Callable[[str], object], is_wanted: Callable[[], bool]) -> Control:
    due = time.monotonic() + _SHORTEST_PAUSE

    def look_up(control: Control) -> None:
        nonlocal due
        if (before := time.monotonic()) < due:
            return
        if not is_wanted():
            control.stop()
            control.poll()
        tell(wire.progress_line(control).decode())
        now = time.monotonic()
        due = now + min(max((now - before) / _SHARE_OF_TIME, _SHORTEST_PAUSE), _LONGEST_PAUSE)

    control = Control(wire.TIME_LIMIT, on_progress=look_up)
    tell(wire.progress_line(control).decode())
    return control
