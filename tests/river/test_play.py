"""River Crossing's game on the page, without a browser."""

from puzzles import river
from puzzles._drawing.model import Text
from tests.play.seat import Seat

RIVER = "pegs: 3 13 23 33\nplanks: 23,33\nstart: 33\nfinish: 3\n"


def aim(seat, label):
    target = next(each for each in seat.view.targets if each.label == label)
    return seat.do(target.action, cell=target.start, value=target.value)


def test_a_plank_that_is_put_back_costs_no_move():
    seat = Seat("river", RIVER)
    for label in ("Lift plank 3L", "Lay plank 3L"):
        aim(seat, label)
    assert seat.view.score == "0 plank moves"
    for label in ("Walk to L", "Lift plank 3L", "Lay plank LN", "Walk to N", "Lift plank LN"):
        aim(seat, label)
    aim(seat, "Lay plank N8")
    assert seat.do("check").text == "on track: the way to the flag is open"
    aim(seat, "Walk to 8")
    assert (seat.view.result.cost, seat.view.result.text) == (2, "2 plank moves")


def test_a_plank_out_of_reach_says_so():
    seat = Seat("river", RIVER.replace("23,33", "3,13 23,33"))
    for notice in (aim(seat, "Lift plank N8"), seat.do("tap", cell=(2, 1))):
        assert notice.text.startswith("that plank is out of reach")
        assert notice.cells == ((2, 0), (2, 2))


def test_a_wrong_booklet_string_is_kept_and_changes_nothing():
    seat = Seat("river", RIVER)
    seat.do("booklet", value="3L-LN 3L-N8")
    assert (seat.said, seat.view.score) == ("move 2: plank 3L is not there", "0 plank moves")
    assert not seat.position.assisted
    assert seat.widget("booklet").value == "3L-LN 3L-N8"
    seat.do("booklet", value="3L-LN LN+N8")
    assert seat.said.startswith("'LN+N8' cannot be read")
    assert seat.widget("booklet").value == "3L-LN LN+N8"
    seat.do("solve")
    assert seat.widget("booklet").value == "3L-LN LN-N8"
    seat.do("booklet", value="nonsense")
    seat.do("reset")
    assert seat.widget("booklet").value == ""


def test_steps_can_be_counted_in_place_of_plank_moves():
    seat = Seat("river", builtin="advanced-01")
    steps = len(river.solve(river.builtin("advanced-01"), fewest="steps"))
    seat.do("fewest-steps", value="on")
    while not seat.view.won:
        seat.do("hint")
    assert (seat.view.score, seat.survey().text) == (f"{steps} steps", f"Shortest: {steps} steps")


def test_a_board_with_no_way_across_is_a_dead_end_at_its_flag():
    notice = Seat("river", RIVER.replace(" 13", "")).do("check")
    assert (notice.text[:8], notice.cells) == ("dead end", ((2, 0),))


def test_a_card_is_entered_on_an_empty_lettered_river():
    seat = Seat("river")
    seat.do("mode", value="edit")
    seat.do("clear")
    shown = {mark.text for mark in seat.view.board.drawing.marks if isinstance(mark, Text)}
    assert (seat.view.score, len(shown)) == ("0 stumps, 0 planks", 35)
    assert seat.do("mode", value="play").text.startswith("the river is empty")
    for cell in (2, 6), (2, 4), (2, 2):
        seat.do("tap", cell=cell)
    assert seat.do("stroke", cells=((2, 6), (3, 5))).tone == "bad"
    seat.do("stroke", cells=((2, 4), (2, 5), (2, 6)))
    assert seat.do("tap", cell=(2, 5)).text == "plank 3L lies there: take it away first"
    assert seat.do("solve").text == seat.do("hint").text
    assert seat.said.startswith("there is no flag yet")
    seat.do("tool", value="finish")
    seat.do("tap", cell=(2, 0))
    assert river.parse(seat.file("Challenge")) == river.parse(RIVER)
