"""The games behind the page, without a server."""

import re
from contextlib import suppress
from random import Random

import msgspec
import pytest

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._drawing.model import THEME
from puzzles._play.requests import Act, Builtin, Context
from puzzles._play.shelf import Shelf
from puzzles._protocol.game import Gesture, KeptPosition, Refusal
from puzzles._protocol.view import Button, Choice
from puzzles._registry import PUZZLES
from tests.support import ROOT

# Won positions as browsers keep them. Never change these: every release must open them.
VERSION_1 = {
    "fillit": {
        "challenge": "##..\n##..\n....\n....\n",
        "answer": "AA\nAA\n",
        "settings": {"mode": "play"},
    },
    "tile": {
        "challenge": "3,1\nmap\ngap 1\n0,0-2,0\nend gap\nend map\n"
        "pieces\npiece\n0,0-0,1\nend piece\nend pieces\n",
        "answer": "A A *\n",
        "settings": {"week": "monday", "leave gap": "3", "piece A": "0,0 1,0"},
    },
    "fold": {"challenge": "A.\n", "answer": "AR\n", "tour": "AR\n", "step": 1},
    "river": {"challenge": "S---F\n", "answer": "walk 2\n", "settings": {"tool": "plank"}},
    "laser": {
        "challenge": "targets: 1\nhand: T\nL> . . . .\n" + ". . . . .\n" * 4,
        "answer": "L> T< . . .\n" + ". . . . .\n" * 4,
    },
}


def context(name):
    return Context(name, Shelf(None), Control())


@pytest.mark.parametrize("name", VERSION_1)
def test_positions_of_version_1_open(name):
    position = msgspec.convert({"name": "kept", "version": 1} | VERSION_1[name], KeptPosition)
    assert Act(position, Gesture("look")).answer(context(name)).view.won


def gestures(view, random):
    """Gestures that the page could send from this view, wise or not."""
    board = view.board.drawing
    cell = random.randrange(-1, board.width + 1), random.randrange(-1, board.height + 1)
    items = [*view.items, *(item for tray in view.trays for item in tray.items)]
    item = random.choice(items).id if items else ""
    actions = ["tap", "tap", "drop", "drop", *(key.action for key in view.keys)]
    yield from (Gesture(action, item, cell) for action in actions)
    yield from (Gesture("drop", item, value=tray.id) for tray in view.trays)
    yield from (Gesture(each.action, "", each.start, each.value) for each in view.targets)
    yield Gesture(random.choice(["hint", "check", "solve", "reset"]))
    for widget in (widget for row in view.controls for widget in row):
        if isinstance(widget, Choice):
            yield Gesture(widget.action, value=random.choice(list(widget.options)))
        elif isinstance(widget, Button):
            yield Gesture(widget.action)
        else:
            yield Gesture(widget.action, value=random.choice(["", "3", "-1", "2028-02-29", "x"]))


@pytest.mark.parametrize("name", PUZZLES)
def test_random_gestures_never_crash_a_game_or_make_an_illegal_position(name):
    random, reply, seen = Random(1), Builtin().answer(context(name)), set()
    for _ in range(400):
        gesture = random.choice(list(gestures(reply.view, random)))
        with suppress(InputError, Refusal):
            reply = Act(reply.position, gesture).answer(context(name))
        game = context(name).game(reply.position)
        # An editor may leave fillit with no piece, or a river with no finish.
        if reply.position.challenge and getattr(game.challenge, "finish", "") is not None:
            hint = game.puzzle.hint(game.challenge, game.answer, control=Control())
            assert hint.kind != "illegal"
        seen.add(msgspec.json.encode(reply.position))
    assert len(seen) > 20


def test_the_page_restyles_every_themed_paint():
    styles = (ROOT / "puzzles/_web/static/theme.css").read_text()
    for paint, light in THEME.items():
        assert re.search(rf"--{paint}: (light-dark\()?{light}", styles)
        assert f".fill-{paint} " in styles
        assert f".stroke-{paint} " in styles


@pytest.mark.parametrize(("board", "week"), [("weekday", "monday"), ("weekday-monday", "sunday")])
def test_the_players_first_weekday_wins_and_is_saved(board, week):
    start = Builtin(board).answer(context("tile")).position
    game = context("tile").game(
        Act(start, Gesture("week", value=week)).answer(context("tile")).position
    )
    assert (
        game.challenge.sunday_first
        == ("sunday first" in game.files()[0].text)
        == (week == "sunday")
    )
    assert context("tile").game(start).challenge.sunday_first == (week == "monday")
