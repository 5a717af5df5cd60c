"""The games behind the page, without a server."""

import re
from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._drawing.model import THEME
from puzzles._play.requests import Act, Builtin, Context
from puzzles._play.shelf import Shelf
from puzzles._protocol.position import Gesture, KeptPosition, Refusal
from puzzles._protocol.view import Button, Choice, Switch
from puzzles._registry import PUZZLES
from tests.play.seat import Seat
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

FILE_SIGNS = r"\b[LTSMC][<>^\\/|?]|\(\d+(,\d+)?\)|\bpeg\b|`|'gaps:|x0-1"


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
    if view.paints:
        yield Gesture("stroke", cells=(cell, (cell[0] + 1, cell[1]), (cell[0] + 2, cell[1])))
    yield Gesture(random.choice(["hint", "check", "solve", "reset"]))
    for widget in (widget for row in view.controls for widget in row):
        if isinstance(widget, Choice):
            yield Gesture(widget.action, value=random.choice(list(widget.options)))
        elif isinstance(widget, Button):
            yield Gesture(widget.action)
        elif isinstance(widget, Switch):
            yield Gesture(widget.action, value="off" if widget.on else "on")
        else:
            texts = ["", "3", "-1", "2028-02-29", "x", "Jan-Dec\n1-31", "a: 1 2"]
            yield Gesture(widget.action, value=random.choice(texts))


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
        assert reply.view.help
        assert reply.view.touch_help
        assert "click" not in reply.view.touch_help.lower()
        assert not re.search(FILE_SIGNS, reply.notice.text if reply.notice else "")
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


@pytest.mark.parametrize("name", PUZZLES)
def test_help_is_no_win_of_the_players_own(name):
    seat = Seat(name)
    assert not seat.view.editing
    assert (seat.do("check").tone, seat.said[:9], seat.position.assisted) == (
        "good",
        "on track:",
        False,
    )
    while not seat.view.won:
        assert seat.hint().cells
        assert re.match("laid|folded|moved|added|turned", seat.said)  # Done, and so no order.
    assert seat.view.result is None
    assert seat.do("check").text == "the answer is right"
    seat.go(replace(seat.position, assisted=False))
    assert seat.view.result.text
    seat.do("solve")
    assert (seat.view.won, seat.view.result) == (True, None)
    seat.do("reset")
    assert (seat.view.won, seat.position.assisted) == (False, False)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_saved_answer_opens_again(name):
    seat = Seat(name)
    seat.hint()
    saved, board = seat.file("Answer"), seat.view.board.drawing
    seat.do("reset")
    for wrong in ("a line\nof\nwords", '{"solution": 7}'):
        assert seat.do("answer", value=wrong).text.startswith("that is no answer to this challenge")
        assert not re.search(FILE_SIGNS, seat.said)
        assert not seat.position.assisted
    seat.do("answer", value=saved)
    assert (seat.view.board.drawing.squares, seat.position.assisted) == (board.squares, True)
    assert seat.file("Answer") == saved


@pytest.mark.parametrize("name", PUZZLES)
def test_reset_in_an_editor_brings_the_challenge_back(name):
    seat = Seat(name)
    first = seat.position
    seat.do("mode", value="edit")
    assert seat.do("check").text == seat.survey().text
    assert seat.view.editing
    seat.edit_a_little()
    assert (seat.position.name[:3], seat.view.editing) == ("my-", True)
    assert seat.position.challenge != first.challenge
    seat.do("reset")
    assert (seat.position.name, seat.position.challenge) == (first.name, first.challenge)
    assert seat.view.editing


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"pegs": 3}', "$.pegs: expected a list, not a whole number"),
        ('{"planks": []}', "there is no field 'pegs'"),
        ('{"pegs": [1,,]}', "this is not valid JSON: invalid character"),
    ],
)
def test_faulty_json_is_reported_in_plain_words(text, message):
    with pytest.raises(InputError) as caught:
        Seat("river", text)
    assert caught.value.message == message
