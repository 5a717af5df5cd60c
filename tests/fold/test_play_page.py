"""The game of folding tiles on the page, without a browser."""

from tests.play.seat import Seat


def test_a_dead_end_is_undone_by_its_button():
    seat = Seat("fold", ".A..B...\n")
    for colour, way in ("A", "left"), ("B", "left"), ("B", "right"):
        seat.do(way, colour)
        assert seat.selected == colour
    notice = seat.do("hint")
    assert notice.text.startswith("dead end: the grid cannot be filled after fold 2 (B left)")
    assert notice.cells == ((3, 0),)
    seat.do(notice.remedy.action)
    assert seat.position.answer == "AL\n"


def test_with_the_fewest_folds_a_longer_way_is_a_dead_end():
    seat = Seat("fold", "AA\n..\nBC\n")
    seat.do("up", "B")
    assert seat.do("check").text.startswith("on track")
    seat.do("fewest", value="on")
    assert "in the fewest folds after fold 1" in seat.do("check").text
    assert ("1 would do" in seat.do("up", "C").text, seat.view.won) == (True, False)
    seat.do("fewest", value="off")
    assert (seat.view.result.cost, seat.view.result.text) == (2, "2 folds")


def test_a_stroke_is_one_move_and_a_new_colour_changes_no_other():
    seat = Seat("fold", "...C\n....\n")
    seat.do("mode", value="edit")
    before = seat.view.board.drawing.squares[3, 0]
    seat.do("stroke", cells=((0, 0), (0, 1), (1, 1), (9, 9)))
    assert seat.position.challenge == "A..C\nAA..\n"
    assert seat.view.board.drawing.squares[3, 0] == before
    assert (seat.do("width", value="0").tone, seat.widget("width").value) == ("bad", "4")
