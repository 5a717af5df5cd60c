"""Links, without a browser."""

import json
import zlib
from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._play.context import Context
from puzzles._play.requests import Follow, Restore, Share
from puzzles._play.shelf import Shelf
from puzzles._protocol.position import Refusal
from puzzles._registry import PUZZLES
from puzzles._tile.commands.descriptions import PRODUCTS
from tests.play.seat import Seat
from tests.support import ROOT

RELEASED = ROOT / "tests/released"
PINNED = json.loads((RELEASED / "links-1.json").read_text())
FOLD = {"name": "a", "challenge": "A.\n"}


def ask(puzzle, question):
    return question.answer(Context(puzzle, Shelf(None), Control()))


def follow(link, kept=None):
    return ask(link.partition("/")[0].lower(), Follow(link, kept))


def packed(puzzle, data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return f"{puzzle}/v1/{urlsafe_b64encode(zlib.compress(data)).decode()}"


@pytest.mark.parametrize("link", PINNED, ids=lambda link: link[:30])
def test_links_of_version_1_open_as_they_did(link):
    reply = follow(link)
    position, wanted = reply.position, PINNED[link]
    assert (position.name, position.answer) == (wanted["name"], wanted["answer"])
    assert wanted["settings"].items() <= position.settings.items()
    assert reply.view.score == wanted["score"]


@pytest.mark.parametrize(
    "link", ["laser/expert-03", "tile/a-puzzle-a-day/2024-02-29", packed("fold", FOLD) + "/"]
)
def test_a_link_opens_as_a_message_passes_it_on(link):
    endings = ".", ").", "%3E", "%22,", "?", "%E2%80%9D", "%E3%80%82", "?utm_source=mail"
    breaks = "%20", "%0D%0A", "%3E%20%3E%20", "%E2%80%8B"
    forms = [link + ending for ending in endings]
    forms += [link[:-4] + mark + link[-4:] for mark in breaks]
    forms += [quote(link, safe=""), quote(quote(link, safe=""))]
    due = follow(link).position
    for form in forms:
        assert (form, ask(link.partition("/")[0], Follow(form)).position) == (form, due)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_backup_of_version_1_is_accepted(encoding):
    data = zlib.compress((RELEASED / "backup-1.json").read_text().encode(encoding))
    assert ask("tile", Restore("backup.json", data)) is None


def test_a_backup_in_another_encoding_names_the_edit():
    text = (RELEASED / "backup-1.json").read_text().replace("my-puzzle", "café")
    with pytest.raises(InputError, match=r"^backup.json:1:\d+: .*save the file as UTF-8"):
        ask("tile", Restore("backup.json", zlib.compress(text.encode("cp1252"))))


def test_a_backup_with_a_vast_draft_is_refused():
    text = (RELEASED / "backup-1.json").read_text().replace(r'"width\":8', r'"width\":999999999')
    with pytest.raises(InputError, match="too large to edit"):
        ask("tile", Restore("backup.json", zlib.compress(text.encode())))


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_link_gives_back_the_challenge_and_each_position(puzzle):
    seat = Seat(puzzle)
    (short,) = ask(puzzle, Share(seat.position))
    assert short.split("/")[:2] == [puzzle, seat.position.name]
    for _ in range(3):
        seat.hint()
        plain, with_moves = ask(puzzle, Share(seat.position))
        there = follow(with_moves)
        assert (plain, there.position.answer) == (short, seat.position.answer)
        assert (there.position.assisted, there.view.score) == (True, seat.view.score)
    seat = Seat(puzzle, builtin="kanoodle" if puzzle == "tile" else "")
    seat.do("mode", value="edit")
    seat.edit_a_little()
    there = follow(ask(puzzle, Share(seat.position))[0])
    assert (there.position.challenge, there.view.editing) == (seat.position.challenge, False)


def test_a_link_holds_the_rules_and_the_open_cells_but_no_other_days_moves():
    seat = Seat("tile", builtin="weekday")
    seat.hint()
    for action, value in ("date", "2031-03-04"), ("week", "monday"), ("no-flip", "on"):
        seat.do(action, value=value)
    (link,) = ask("tile", Share(seat.position))
    assert follow(link).position.settings == {
        "date": "2031-03-04",
        "week": "monday",
        "no-flip": "on",
    }
    assert follow(link, Seat("tile", builtin="weekday").position).effect == "new"
    assert follow(link, seat.position).effect == "look"


def test_a_link_to_another_date_puts_the_kept_moves_aside():
    seat = Seat("tile", builtin="a-puzzle-a-day")
    seat.do("date", value="2030-05-05")
    seat.hint()
    there = follow("Tile/A-Puzzle-A-Day/2031-1-1/", seat.position)
    assert (there.effect, there.view.score) == ("step", "Wednesday 1 January 2031")
    back = follow("tile/a-puzzle-a-day/2030-05-05", there.position)
    assert back.position.answer == seat.position.answer


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_new_opens_one_blank_editor(puzzle):
    blank = follow(f"{puzzle}/new")
    assert blank.view.editing
    assert follow(f"{puzzle}/new", blank.position).effect == "look"


@pytest.mark.parametrize("name", PRODUCTS)
def test_each_board_of_the_start_screen_opens(name):
    assert follow(f"tile/{name}").view.trays[0].items


BAD = {
    "tile/a-puzzle-a-day/2027-02-30": "February 2027 has no day 30",
    "tile/a-puzzle-a-day/soon": "'soon' is no date like 2027-01-31",
    "tile/kanoodle/2027-01-01": "no 'date' to choose",
    "tile/<b": "'<b' is not in the list",
    "tile/soma-": "'soma-' is not in the list",
    "tile/soma\u2026": "is not in the list",
    "fold/v2/abc": "a later version",
    "fold/v1/é": "damaged or cut short",
    packed("fold", FOLD)[:-6]: "damaged or cut short",
    "fold/v1/" + "A" * 60_000: "longer than the limit of 60,000",
    packed("fold", b" " * 40_000_000): "more than the limit of 1 MiB",
    packed("fold", FOLD | {"rules": ["mode"]}): "no rule 'mode'",
    packed("fold", FOLD | {"choices": {"solve": ""}}): "no 'solve' to choose",
    packed("fold", FOLD | {"answer": "AL"}): "no answer to this challenge",
    packed("fold", {"name": "a"}): "no field 'challenge'",
}


@pytest.mark.parametrize("link", BAD, ids=BAD.values())
def test_a_bad_link_says_why(link):
    with pytest.raises(Refusal, match=f"^This link cannot be opened: .*{BAD[link]}"):
        follow(link)


def test_a_link_holds_pegs_that_no_dice_would_give():
    seat = Seat("tile", builtin="genius-square")
    seat.do("pegs", value="A1 A2 A3 A4 A5 A6 B1")
    (link,) = ask("tile", Share(seat.position))
    assert seat.reply.effect != "refusal"
    assert follow(link).view.board.drawing.squares == seat.view.board.drawing.squares
