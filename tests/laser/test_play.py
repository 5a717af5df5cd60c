"""Laser Maze's game on the page, without a browser."""

import pytest

from puzzles import laser
from puzzles._laser.model import CELLS, FACINGS, lifted
from tests.play.seat import Seat

TWO_TARGETS = "targets: 1\nhand: T T\nL> . . . .\n" + ". . . . .\n" * 4


def one_move_away(challenge, solution):
    """Each token that is the player's, turned, moved to each empty cell, or back in hand."""
    for cell, token in solution.tokens().items():
        given = challenge.grid[cell]
        if not given or given.is_unturned:
            yield from (solution.with_token(cell, token.turned_to(way)) for way in FACINGS)
            yield solution.with_token(cell, lifted(token))
        if not given:
            yield (without := solution.with_token(cell, None))
            yield from (without.with_token(to, token) for to in CELLS if not solution[to])


@pytest.mark.parametrize("name", ["beginner-01", "intermediate-01", "advanced-01", "expert-01"])
def test_check_marks_something_one_move_from_a_solution(name):
    seat = Seat("laser", builtin=name)
    start, challenge = seat.game, laser.builtin(name)
    for grid in one_move_away(challenge, laser.solve(challenge)):
        if laser.check(challenge, grid):
            notice = type(start)(start.answered(grid), start.control).check()
            is_alive = laser.hint(challenge, grid).kind == "step"
            assert notice.cells
            assert (notice.text[:8], notice.tone) == (
                ("on track", "good") if is_alive else ("dead end", "bad")
            )


def test_a_token_that_is_put_down_is_let_go_and_one_that_is_changed_is_not():
    seat = Seat("laser", TWO_TARGETS)
    seat.do("mode", value="edit")
    seat.do("drop", "hand-0", (2, 2))
    assert seat.selected == ""
    seat.do("must-light", "2,2")
    challenge = seat.game.challenge
    assert (challenge.grid[2, 2].must_light, challenge.hand[0].must_light) == (True, False)
    seat.do("hand", seat.selected)
    starred = next(item for item in seat.view.trays[0].items if "starred" in item.label)
    seat.do("must-light", starred.id)
    assert [token.must_light for token in seat.game.challenge.hand] == [False, False]
    seat.do("bank", seat.selected)
    assert seat.selected == ""


def test_stray_beams_can_be_allowed():
    seat = Seat("laser", "targets: 1\nhand: S\nL> . . . T<\n" + ". . . . .\n" * 4)
    seat.do("drop", "hand-0", (2, 0))
    assert seat.do("check").text.startswith("dead end: this challenge has no solution")
    seat.do("stray-beams", value="on")
    assert seat.view.result.text == "Solved, with a stray beam"


def test_tokens_are_named_in_words():
    seat = Seat("laser", "targets: 1\nhand: M\nL> . . . .\n. . T^ . .\n" + ". . . . .\n" * 3)
    assert (
        seat.do("drop", "hand-0", (4, 4)).text == "the double mirror turns the beam on both faces"
    )
    seat.do("reset")
    said = seat.hint().text
    assert said.startswith("added the double mirror at row 1, column 3, slanting down to the right")
    seat.do("tap", "2,0")
    assert seat.do("check").text.startswith("dead end: turn the double mirror at row 1, column 3. ")
    seat.do("answer", value="Lv . . . .\n. . T^ . .\n" + ". . . . .\n" * 3)
    assert seat.said.endswith("is given pointing right, and has been turned")
