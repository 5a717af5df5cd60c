"""What a person with the toy on the table does: copies a card, gets stuck, and goes on."""

import pytest

from puzzles import tile
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Level
from puzzles._play.requests import Builtin, Context, Print
from puzzles._play.shelf import Shelf
from puzzles._registry import PUZZLES, game_type
from tests.play.seat import Seat
from tests.play.test_order_of_moves import lay

LASER = "targets: 1\nhand: M T\nL? . . . .\n" + ". . . . .\n" * 4
DEAD_ENDS = {
    "fillit": ("##..\n##..\n....\n....\n\n####\n....\n....\n....\n", "drop", "A", (1, 1)),
    "tile": ("board: 4x1\npieces: I2 x2", "drop", "I2_1", (1, 0)),
    "fold": (".A..B...\n", "right", "A"),
    "laser": (LASER, "north", "0,0"),
}


def actions(seat):
    return [widget.action for widget in seat.view.controls[0]]


def copied(toy, number):
    """A card of so many pieces, not yet done."""
    seat = Seat("tile", builtin=toy)
    pieces = tile.solve(seat.game.challenge).placements[:number]
    seat.do("enter-card")
    assert (seat.reply.effect, seat.position.name) == ("new", f"{toy}-card")
    assert seat.view.editing
    for piece in pieces:
        lay(seat, *piece)
    return seat, pieces


@pytest.mark.parametrize("toy", ["kanoodle", "iq-puzzler-pro-pyramid", "pentomino-6x10"])
def test_a_copied_cards_pieces_are_given(toy):
    seat, pieces = copied(toy, 8)
    assert seat.survey().tone != "bad"
    seat.do("mode", value="play")
    card = seat.position
    assert (seat.view.editing, card.assisted, card.answer) == (False, False, "")
    assert [item.grip for item in seat.view.items] == ["fixed"] * 8
    seat.do("solve")
    assert set(pieces) < set(seat.game.answer.placements)
    assert not seat.reply.replaced
    seat.do("reset")
    assert seat.position == card


def test_no_hint_blames_a_card():
    seat = Seat("tile", "board: 4x1\npieces: I2 x2")
    seat.do("enter-card")
    assert seat.do("mode", value="play").text == "lay the pieces that your card shows first"
    seat.do("drop", "I2_1", (1, 0))
    assert seat.survey().tone == "bad"
    seat.do("mode", value="play")
    notice = seat.do("hint")
    assert notice.text.startswith("dead end: this challenge has no solution")
    assert (notice.cells, notice.remedy) == ((), None)


def test_a_card_can_be_changed_and_the_next_begins_on_the_bare_toy():
    seat, pieces = copied("kanoodle", 5)
    seat.do("mode", value="play")
    seat.hint()
    played = seat.position
    seat.do("change-card")
    assert [item.grip for item in seat.view.items] == ["carry"] * 5
    seat.do("mode", value="play")
    assert seat.position == played
    seat.do("change-card")
    seat.do("take", pieces[0].piece)
    seat.do("mode", value="play")
    assert [item.grip for item in seat.view.items] == ["fixed"] * 4
    seat.do("enter-card")
    assert (seat.position.name, seat.view.items) == ("kanoodle-card", [])


@pytest.mark.parametrize("name", ["laser", "river"])
def test_a_card_of_tokens_or_stumps_begins_in_a_cleared_editor(name):
    seat = Seat(name)
    assert "enter-card" in actions(seat)
    assert "Done" in seat.do("enter-card").text
    assert (seat.reply.effect, seat.position.name, seat.view.editing) == ("new", "my-card", True)
    assert seat.game.state.draft.is_blank


@pytest.mark.parametrize("toy", ["a-puzzle-a-day", "genius-square", "soma"])
def test_toys_without_cards_offer_none(toy):
    assert "enter-card" not in actions(Seat("tile", builtin=toy))


@pytest.mark.parametrize("name", DEAD_ENDS)
def test_a_dead_end_offers_the_way_back_and_solve_says_that_it_ignores_it(name):
    text, *gesture = DEAD_ENDS[name]
    seat = Seat(name, text)
    seat.do(*gesture)
    stuck = seat.position
    remedy = seat.do("check").remedy
    assert remedy.label == "Back on track"
    seat.do(remedy.action)
    assert seat.position.assisted
    assert seat.do("check").text.startswith("on track")
    seat.go(stuck)
    seat.do("solve")
    assert seat.reply.replaced == "Your moves were a dead end, so this solution ignores them."


@pytest.mark.parametrize("name", PUZZLES)
def test_solve_does_not_claim_to_replace_moves_that_it_keeps(name):
    seat = Seat(name)
    seat.hint()
    seat.do("solve")
    assert (seat.view.won, seat.reply.replaced) == (True, "")


def test_a_laser_dead_end_says_which_tokens_to_turn_and_which_to_remove():
    seat = Seat(
        "laser", "targets: 1\nhand: M\nL? . . . .\n. . . . .\n. . T^ . .\n" + ". . . . .\n" * 2
    )
    seat.do("north", "0,0")
    seat.do("drop", "hand-0", (4, 4))
    assert seat.do("hint").text.startswith(
        "dead end: turn the laser at row 1, column 1; remove the double mirror at row 5, column 5"
    )
    seat.do("back-on-track")
    assert seat.game.answer == seat.game.challenge.grid


def test_next_stays_with_the_toy():
    calendar = Seat("tile", builtin="a-puzzle-a-day")
    calendar.do("date", value="2031-12-31")
    calendar.do("next")
    assert (calendar.view.next.label, calendar.view.score) == (
        "Next day",
        "Thursday 1 January 2032",
    )
    pegs = Seat("tile", builtin="genius-square")
    before = pegs.widget("pegs").value
    pegs.do("next")
    assert (pegs.view.next.label, pegs.widget("pegs").value != before) == ("New pegs", True)
    assert Seat("tile", builtin="soma").view.next.name == "soma-anvil"
    assert Seat("tile", builtin="soma-ziggurat").view.next.name == "soma"
    seat, _ = copied("kanoodle", 5)
    seat.do("mode", value="play")
    assert seat.view.next.way == "generate"
    seat.generate(Level.BEGINNER, 1)
    seat.do("enter-card")
    assert seat.position.name == "kanoodle-card"


@pytest.mark.parametrize("action", ["check", "hint", "solve"])
def test_nothing_is_said_of_pegs_that_are_half_placed(action):
    seat = Seat("tile", builtin="genius-square")
    seat.do("place-pegs")
    seat.do("tap", cell=(0, 0))
    assert (seat.do(action).text, seat.reply.effect) == ("place 6 more pegs first", "refusal")


def test_only_pegs_are_grey_in_a_proof():
    seat = Seat(
        "tile", "board:\nA . . .\n. . . .\n. . . .\n. . . B\npieces: I2 x7\narea a: A\narea b: B"
    )
    squares = seat.survey().board.drawing.squares
    assert {cell for cell, square in squares.items() if square.fill == "solid"} == {(0, 0), (3, 3)}
    shades = [bytes.fromhex(square.fill[1:]) for square in squares.values() if "#" in square.fill]
    assert len(set(shades)) == 2
    assert all(red > blue + 40 for red, _, blue in shades)


def test_every_built_in_tiling_has_a_title_of_its_own():
    titles = game_type("tile").titles()
    assert titles["kanoodle"] == "Kanoodle"
    assert len(set(titles.values())) == len(tile.builtin_names())


def test_a_title_that_cannot_be_printed_gets_advice_that_the_page_can_follow():
    context = Context("laser", Shelf(None), Control())
    with pytest.raises(InputError, match="leave that out of the title") as raised:
        Print([("one", Builtin("beginner-01"))], title="Party \U0001fae8").answer(context)
    assert "--font" not in str(raised.value)
