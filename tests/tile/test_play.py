"""The page's game for picture files, without a browser."""

import pytest

from puzzles import Control, TimedOut, tile
from puzzles._play.requests import Act, Context, Names, Own, Study, Upload
from puzzles._play.shelf import Shelf
from puzzles._protocol.game import Gesture
from puzzles._tile.front import play

CONTEXT = Context("tile", Shelf(None), Control())


def opened(text):
    return Upload("mine.tiling", text.replace("/", "\n").encode()).answer(CONTEXT)


def after(reply, *gesture):
    return Act(reply.position, Gesture(*gesture)).answer(CONTEXT)


@pytest.mark.parametrize(("moves", "keys"), [("flip", "erfh"), ("turn", "erh"), ("slide", "h")])
def test_only_the_files_moves_are_offered(moves, keys):
    start = opened(f"moves: {moves}/board: 4x4/pieces: L4 x4")
    assert "".join(key.key for key in start.view.keys) == keys
    assert (after(start, "flip", "L4_1").position != start.position) == (moves == "flip")
    assert (after(start, "tap", "L4_1").position != start.position) == (moves != "slide")


def test_gaps_and_an_unlimited_supply():
    start = opened("gaps: yes/board: 5x1/pieces: I2, I1 any")
    assert [item.badge for item in start.view.trays[0].items] == ["", "any"]
    assert (start.view.won, after(start, "drop", "I2", (1, 0)).view.won) == (False, True)


def test_a_drop_between_hexagons_is_refused():
    start = opened("grid: hex/board: 3x1/piece:/#/gaps: yes")
    assert after(start, "drop", "A", (1, 0)).notice.text == "the piece does not fit there"
    assert after(start, "drop", "A", (2, 0)).view.won


def test_a_survey_that_cannot_count_says_whether_there_is_a_solution(monkeypatch):
    monkeypatch.setattr(play, "COUNTING_SECONDS", 0)
    position = opened("board: 10x6/pieces: pentominoes").position
    assert Study(position).answer(CONTEXT).text == "Solvable from here"
    with pytest.raises(TimedOut):
        Study(position).answer(CONTEXT._replace(control=Control(0)))


def test_a_survey_shows_the_proof():
    survey = Study(opened("board: 10x10/pieces: I4 x25").position).answer(CONTEXT)
    assert "dark cell" in survey.text
    assert len({square.fill for square in survey.board.drawing.squares.values()}) == 2


def test_a_folder_offers_its_picture_files(tmp_path):
    (tmp_path / "mine.tiling").write_text(tile.format(tile.builtin("tetrahexes")))
    context = CONTEXT._replace(shelf=Shelf(str(tmp_path)))
    assert Names().answer(context)["own"] == ["mine.tiling"]
    assert len(Own("mine.tiling").answer(context).view.trays[0].items) == 7
