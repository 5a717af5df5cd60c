"""What version 1 wrote must open in every later one. Never change the files in released/."""

import json
import shutil

import msgspec
import pytest

from puzzles import Control, tile
from puzzles._cli.main import main
from puzzles._play.requests import Act, Builtin, Context
from puzzles._play.shelf import Shelf
from puzzles._protocol.position import Gesture, KeptPosition
from puzzles._registry import PUZZLES, puzzle_type
from puzzles._tile.model.colour_names import colour_named
from tests.support import ROOT

RELEASED = ROOT / "tests/released"
JOBS = json.loads((RELEASED / "ledgers/jobs.json").read_text())
UNCOLOURED = json.loads((RELEASED / "toys-without-colours.json").read_text())
POSITIONS = json.loads((RELEASED / "positions.json").read_text())


@pytest.mark.parametrize("job", JOBS)
def test_a_ledger_is_resumed_with_no_work_done_again(job, tmp_path, monkeypatch):
    monkeypatch.chdir(RELEASED)
    out = shutil.copytree(RELEASED / "ledgers" / job, tmp_path / "out")
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    assert main([*JOBS[job]["command"].split(), "--out", str(out)]) == 0
    assert {path.name: path.read_bytes() for path in out.glob(".*")} == before
    assert sorted(path.name for path in out.glob("[!.]*")) == JOBS[job]["files"] != []


@pytest.mark.parametrize("name", PUZZLES)
def test_a_won_position_is_still_won(name):
    position = msgspec.convert(POSITIONS[name], KeptPosition)
    assert Act(position, Gesture("look")).answer(Context(name, Shelf(None), Control())).view.won


@pytest.mark.parametrize("name", PUZZLES)
def test_every_form_of_challenge_and_answer(name):
    puzzle, files = puzzle_type(name)(), RELEASED / "files"
    text = (files / f"card{puzzle.about.suffixes[0]}").read_text()
    challenge = puzzle.parse(text)
    assert puzzle.format(challenge) == text
    assert all(puzzle.parse(path.read_bytes()) == challenge for path in files.glob(f"{name}.json"))
    answers = [puzzle.parse_answer(challenge, p.read_bytes()) for p in files.glob(f"{name}-ans*")]
    assert {puzzle.check(challenge, answer, control=Control()) for answer in answers} == {None}


def test_the_weekday_board_differs_only_by_its_first_day():
    now = tile.format(tile.builtin("weekday"))
    assert now.replace("sunday first\n", "") == (RELEASED / "files/weekday.map").read_text()


@pytest.mark.parametrize("name", UNCOLOURED)
def test_a_game_on_a_toy_goes_on_in_its_colours(name):
    reply = Builtin(name, UNCOLOURED[name]).answer(Context("tile", Shelf(None), Control()))
    assert reply.effect == "look"
    pieces = [item for item in reply.view.items if item.label.startswith("piece")]
    fills = {square.fill for square in reply.view.board.drawing.squares.values() if square.group}
    assert len(pieces) == len(fills) == 1
    assert fills <= {colour_named(piece.colour).paint for piece in tile.builtin(name).pieces}
