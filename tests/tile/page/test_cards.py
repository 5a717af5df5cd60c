"""A printed card on the page: its labels, clues and pegs, and hints that spoil little."""

import json

import msgspec
import pytest

from puzzles import Level, tile
from puzzles._play.requests import Follow, Share, Upload
from puzzles._protocol.position import KeptPosition
from tests.play.seat import Seat
from tests.play.test_games import context
from tests.support import ROOT

BOARD = "board: 10x2\npieces: L4 O4 I4 I3 I2 L3\n"
CLUED = "board: 4x2\npieces: L3 I2 I3\nclues:\nI3 . . .\n. . . I2\n"


def laid(seat):
    return sorted(sorted(item.cells) for item in seat.view.items)


def pegs(seat):
    return {at.label for at in seat.view.board.drawing.squares.values() if at.fill == "solid"}


@pytest.mark.parametrize("labels", ["red blue", "L4 O4", "1 2", "g g"])
def test_pieces_are_known_by_their_shapes_in_a_card_and_in_an_answer(labels):
    challenge, (left, right) = tile.parse(BOARD), labels.split()
    grid = f"{left} {left} . . . . . . . {right}\n{left} {left} . . . . . {right} {right} {right}"
    card, game = Seat("tile", f"{BOARD}placed:\n{grid}"), Seat("tile", BOARD)
    game.go(Upload("card.txt", grid.encode(), game.position).answer(context("tile")).position)
    for seat in card, game:
        assert {item.id for item in seat.view.items} == {"O4", "L4"}
        assert len(seat.view.trays[0].items) == 4
        seat.do("next-solution")
        assert tile.check(challenge, tile.parse_answer(challenge, seat.file("Answer"))) is None


def test_a_position_with_pentominoes_lettered_a_to_l_opens_whole():
    kept = json.loads((ROOT / "tests/released/pentominoes-lettered.json").read_text())
    seat = Seat("tile")
    seat.go(msgspec.convert(kept["position"], KeptPosition))
    for _ in range(2):
        tray = [item.cells for item in seat.view.trays[0].items]
        assert json.loads(json.dumps([laid(seat), tray])) == [kept["board"], kept["tray"]]
        for item in seat.view.trays[0].items * 2:
            seat.do("flip", item.id)
    assert sorted(at.id for at in seat.view.items + seat.view.trays[0].items) == [*"FILNPTUVWXYZ"]


def test_a_small_hint_hands_over_the_piece_where_several_steps_would_do():
    seat = Seat("tile", builtin="a-puzzle-a-day")
    seat.do("date", value="2026-12-25")
    assert not seat.do("hint").cells
    piece = seat.selected
    assert seat.said.startswith(f"try piece {piece} next")
    seat.do("turn", piece)
    assert (seat.position.assisted, seat.view.items) == (True, [])
    assert seat.do("hint").text.startswith(f"laid piece {piece}. There is more than one way")
    assert seat.do("hint").text.endswith("Press Hint again for the move")


def test_a_small_hint_marks_the_cell_that_forces_a_piece():
    seat = Seat("tile", "board: 3x2\npieces: L3 I2 I1\nclues:\nI1 . .\n. . I2\n")
    assert seat.do("hint").cited == ((0, 0),)
    assert not seat.view.items
    assert "only piece I1 can cover the cell at row 1, column 1" in seat.do("hint").text


def test_clues_bind_the_player_and_the_solver():
    seat = Seat("tile", CLUED)
    assert "ring" in seat.view.help
    assert seat.do("drop", "I2", (0, 0)).text == "that ring is for piece I3"
    assert seat.do("drop", "I2", (1, 1)).text == "piece I2 must cover its ring"
    seat = Seat("tile", "board: 3x2\npieces: L3 I2 I1\nclues:\n. . .\n. . I2\n")
    seat.do("drop", "I2", (1, 1))
    seat.do("turn", "I2")
    assert laid(seat) == [[(2, 0), (2, 1)]]
    seat.do("reset")
    seat.do("solve")
    assert seat.game.answer.rows[1][2] == "I2"


@pytest.mark.parametrize("name", ["pentomino-6x10", "a-puzzle-a-day"])
def test_cards_with_clues_are_generated_one_after_another(name):
    seat = Seat("tile", builtin=name)
    seat.do("with-clues", value="on")
    for seed in (1, 2):
        seat.generate(Level.INTERMEDIATE, seed)
        assert seat.game.challenge.clues
        assert Seat("tile", seat.file("Challenge")).survey().text == "1 solution from here"


def test_clues_are_set_and_removed_in_the_editor_and_follow_their_piece():
    seat = Seat("tile", CLUED)
    seat.do("mode", value="edit")
    seat.do("step", value="clues")
    assert seat.do("tap", cell=(1, 1)).text == "choose one of your pieces first"
    seat.do("tap", "piece 0")
    for cell in (1, 1), (0, 0), (2, 0), (2, 0):
        seat.do("tap", cell=cell)
    assert dict(seat.game.challenge.clues) == {(0, 0): "L3", (1, 1): "L3", (3, 1): "I2"}
    seat.do("step", value="board")
    seat.do("stroke", cells=((0, 0), (0, 1)))
    assert dict(seat.game.challenge.clues) == {(0, 1): "L3", (2, 1): "I2"}
    seat.do("step", value="pieces")
    seat.do("remove")
    assert dict(seat.game.challenge.clues) == {(2, 1): "I2"}
    seat.do("step", value="clues")
    seat.do("remove-clues")
    assert (seat.game.challenge.clues, bool(seat.reply.replaced)) == ((), True)


def test_pegs_go_on_any_cells_and_keep_their_own_moves():
    seat = Seat("tile", builtin="genius-square")
    seat.hint()
    rolled, begun = pegs(seat), seat.position.answer
    seat.do("place-pegs")
    for cell in [(3, 3), (3, 3), *((x, 0) for x in range(6))]:
        seat.do("tap", cell=cell)
    assert (seat.view.score, seat.position.answer) == ("6 of 7 pegs placed", begun)
    seat.do("tap", cell=(0, 1))
    free = {"A1", "A2", "A3", "A4", "A5", "A6", "B1"}
    assert (pegs(seat), seat.view.items) == (free, [])
    seat.do("solve")
    saved = seat.file("Answer")
    for link in Share(seat.position).answer(context("tile")):
        there = Seat("tile")
        there.go(Follow(link).answer(context("tile")).position)
        assert pegs(there) == free
    assert seat.do("pegs", value="A1 A2").text == "give 7 cells to leave open, not 2"
    seat.do("pegs", value=",".join(sorted(rolled)).lower())
    assert seat.position.answer == begun
    seat.do("answer", value=saved)
    assert (pegs(seat), seat.view.won) == (free, True)
    for cell in (0, 0), (5, 5):
        seat.do("tap", cell=cell)
    assert pegs(seat) == free ^ {"A1", "F6"}


def test_without_flipping_a_piece_can_be_mirrored_to_match_the_owners():
    seat = Seat("tile", "board:\n#..\n..#\npiece Z:\n##.\n.##\n")
    assert "which face is up" in seat.do("no-flip", value="on").text
    assert seat.survey().tone == "bad"
    for action, value in ("mode", "edit"), ("step", "pieces"):
        seat.do(action, value=value)
    seat.do("tap", "piece 0")
    seat.do("mirror")
    seat.do("mode", value="play")
    assert (seat.widget("no-flip").on, seat.survey().text) == (True, "1 solution from here")
