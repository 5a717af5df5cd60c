"""fillit's game on the page, without a browser."""

from tests.play.seat import Seat

SQUARE_AND_BAR = "##..\n##..\n....\n....\n\n####\n....\n....\n....\n"


def letters(picture):
    return {square.label for square in picture.drawing.squares.values()} - {""}


def test_the_answer_shows_only_for_a_list_of_ones_own():
    seat = Seat("fillit", SQUARE_AND_BAR)
    assert (letters(seat.view.board), seat.survey()) == (set(), None)
    seat.do("mode", value="edit")
    assert (seat.survey().text, letters(seat.survey().board)) == ("Smallest square: 4 by 4", set())
    seat.do("tap", "shape 1")
    assert letters(seat.survey().board) == set("ABC")


def test_an_empty_list_cannot_be_played():
    seat = Seat("fillit", SQUARE_AND_BAR)
    seat.do("mode", value="edit")
    seat.do("clear")
    assert (seat.do("mode", value="play").text, seat.view.editing) == ("add a piece first", True)


def test_a_full_square_that_is_not_the_first_is_told_so():
    seat = Seat("fillit", SQUARE_AND_BAR)
    assert seat.do("drop", "B", (0, 3)) is None
    assert seat.do("check").text.startswith("dead end: piece B")
    notice = seat.do("drop", "A", (0, 0))
    assert "not the first packing: piece B" in notice.text
    assert list(notice.cells) == [(x, 3) for x in range(4)]
    seat.do("drop", "B", (0, 2))
    assert seat.view.result.text == "Solved"
