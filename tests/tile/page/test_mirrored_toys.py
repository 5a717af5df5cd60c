"""What release 1 stored on the mirror images of two toys opens on the real ones."""

import json
import zlib

import msgspec
import pytest

from puzzles import tile
from puzzles._core.control import Control
from puzzles._play.context import Context
from puzzles._play.requests import Builtin, Follow, Restore, Share
from puzzles._play.shelf import Shelf
from puzzles._protocol.position import KeptPosition
from puzzles._tile.lattices.shapes import orientations
from tests.play.seat import Seat
from tests.support import ROOT

RELEASED = json.loads((ROOT / "tests/released/mirrored-toys.json").read_text())
POSITIONS = msgspec.convert(RELEASED["positions"], dict[str, KeptPosition])
CONTEXT = Context("tile", Shelf(None), Control())


def opened(position):
    seat = Seat("tile")
    seat.go(position)
    return seat


def reversed_rows(answer):
    return [[layer.split()[::-1] for layer in row.split("|")] for row in answer.splitlines()]


def rows(answer):
    return [[layer.split() for layer in row.split("|")] for row in answer.splitlines()]


def is_of_a_real_toy(challenge):
    toy = tile.builtin("bedlam" if len(challenge.pieces) == 13 else "tetris-cube")
    return all(
        toy.lattice.normalised(piece.cells) in orientations(toy.lattice, real.cells, "turn")
        for piece, real in zip(challenge.pieces, toy.pieces, strict=True)
    )


@pytest.mark.parametrize("name", POSITIONS)
def test_a_position_opens_as_its_mirror_image_and_only_once(name):
    old = POSITIONS[name]
    seat = opened(old)
    assert is_of_a_real_toy(seat.game.challenge)
    assert rows(seat.position.answer) == reversed_rows(old.answer)
    assert rows(seat.position.tour) == reversed_rows(old.tour)
    clues = {((3 - x, y, z), piece) for (x, y, z), piece in tile.parse(old.challenge).clues}
    assert set(seat.game.challenge.clues) == clues
    assert opened(seat.position).position == seat.position
    if old.answer:
        assert seat.do("check").tone == "good"


@pytest.mark.parametrize("toy", ["bedlam", "tetris-cube"])
def test_a_game_stays_with_its_built_in_challenge(toy):
    reply = Builtin(toy, RELEASED["positions"][f"{toy} begun"]).answer(CONTEXT)
    assert (reply.effect, reply.view.score[:4]) == ("look", "2 of")
    assert reply.position.challenge == Seat("tile", builtin=toy).position.challenge


@pytest.mark.parametrize("name", ["moves put aside", "edited"])
def test_moves_that_were_put_aside_return(name):
    seat = opened(POSITIONS[name])
    seat.do("reset")
    seat.do("mode", value="play")
    assert rows(seat.position.answer) == reversed_rows(POSITIONS["tetris-cube begun"].answer)


def test_an_editor_goes_on_with_the_real_pieces():
    seat = opened(POSITIONS["edited"])
    clues = set(seat.game.challenge.clues)
    seat.do("tap", cell=seat.view.stops[5].cell)
    assert is_of_a_real_toy(seat.game.challenge)
    assert clues < set(seat.game.challenge.clues)


@pytest.mark.parametrize("name", RELEASED["links"])
def test_a_link_opens_as_its_position_does(name):
    position = Follow(RELEASED["links"][name]).answer(CONTEXT).position
    wanted = opened(POSITIONS[name]).position
    assert (position.challenge, position.answer) == (wanted.challenge, wanted.answer)


def test_a_backup_is_accepted():
    blank = {"past": [], "future": [], "marks": [], "time": 0}
    entries = [
        {"game": "tile", "id": f"mine/{name}", "record": blank | {"position": position}}
        for name, position in RELEASED["positions"].items()
    ]
    backup = json.dumps({"format": "puzzles backup", "version": 1, "entries": entries})
    assert Restore("backup.json", zlib.compress(backup.encode())).answer(CONTEXT) is None


def test_a_file_with_the_old_pieces_stays_as_typed():
    text = POSITIONS["bedlam begun"].challenge
    seat = Seat("tile", text)
    seat.hint()
    assert seat.file("Challenge") == text
    for link in Share(seat.position).answer(CONTEXT):
        assert opened(Follow(link).answer(CONTEXT).position).file("Challenge") == text
