"""The page's game for picture files, without a browser."""

from random import Random

import pytest
from msgspec.structs import replace

from puzzles import Control, Level, TimedOut, tile
from puzzles._play.requests import Act, Context, Names, Own, Study, Upload
from puzzles._play.shelf import Shelf
from puzzles._protocol.position import Gesture, Refusal
from puzzles._tile.page import new_cards as play_generator
from puzzles._tile.page import solution_list
from tests.play.seat import Seat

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
    monkeypatch.setattr(solution_list, "COUNTING_SECONDS", 0)
    position = opened("board: 10x6/pieces: pentominoes").position
    assert Study(position).answer(CONTEXT).text == "Solvable from here"
    with pytest.raises(TimedOut):
        Study(position).answer(CONTEXT._replace(control=Control(0)))


def test_a_survey_shows_the_proof():
    survey = Study(opened("board: 10x10/pieces: I4 x25").position).answer(CONTEXT)
    assert "dark cell" in survey.text
    assert len({square.fill for square in survey.board.drawing.squares.values()}) == 2


def calendar(date="2026-12-25", name="a-puzzle-a-day"):
    seat = Seat("tile", builtin=name)
    seat.do("date", value=date)
    return seat


def test_a_turned_piece_stays_selected_wherever_it_ends_up():
    seat = Seat("tile", "board: 4x2\npieces: I2 x4")
    seat.do("drop", "I2_1", (0, 0))
    seat.do("drop", "I2_2", (2, 0))
    assert seat.selected == ""
    for _ in range(2):
        seat.do("turn", "I2_2")
        assert seat.selected == "I2_2"
    seat.do("check")
    assert seat.selected == ""
    seat = Seat("tile", "board: 4x1\npieces: I2 x2")
    seat.do("drop", "I2_1", (0, 0))
    assert "no room" in seat.do("turn", "I2_1").text
    assert seat.selected == seat.view.trays[0].items[0].id


def test_today_shows_todays_pieces():
    seat = Seat("tile")
    seat.hint()
    begun = seat.position
    seat.do("today")
    assert seat.position == begun
    seat.do("next")
    seat.hint()
    seat.do("today")
    assert seat.position.answer == begun.answer


@pytest.mark.parametrize(
    ("typed", "message"),
    [("2026-02-29", "February 2026 has no day 29"), ("", "there is no such date")],
)
def test_a_date_that_does_not_exist_is_refused(typed, message):
    seat = calendar()
    assert (seat.do("date", value=typed).text, seat.view.score) == (
        message,
        "Friday 25 December 2026",
    )


def test_areas_named_in_the_plural_are_a_calendar_and_others_say_why_not():
    text = tile.format(tile.builtin("a-puzzle-a-day"))
    seat = Seat("tile", text.replace("month", "months").replace("day", "days"))
    seat.do("date", value="2026-12-25")
    assert seat.game.answer == calendar().game.answer
    assert "Dec" in {square.label for square in seat.view.board.drawing.squares.values()}
    assert "takes no date" in Seat("tile", text.replace("month", "moon")).view.help


def test_a_saved_answer_brings_its_date():
    seat = calendar("2027-02-14", "weekday")
    seat.do("solve")
    saved = seat.file("Answer")
    seat.do("date", value="2026-12-25")
    seat.do("answer", value=saved)
    assert (seat.view.score, seat.view.won) == ("Sunday 14 February 2027", True)


def test_a_dead_end_marks_pieces_whose_removal_ends_it():
    random, ends = Random(3), 0
    for _ in range(6):
        seat = calendar()
        while len(seat.view.items) < 4:
            piece = random.choice(seat.view.trays[0].items)
            seat.do("drop", piece.id, (random.randrange(6), random.randrange(6)))
        marked = set(seat.do("check").cells)
        ends += seat.said.startswith("dead end: take off")
        assert set(seat.hint().cells) == marked
        for piece in [item for item in seat.view.items if marked.issuperset(item.cells)]:
            seat.do("take", piece.id)
        assert seat.do("check").text.startswith("on track")
    assert ends == 6


def test_the_first_next_solution_is_another_one():
    seat = calendar()
    seat.do("next-solution")
    first = seat.position.answer
    seat.go(replace(seat.position, tour="", step=0))
    seat.do("next-solution")
    assert (seat.position.answer != first, seat.view.won, seat.view.result) == (True, True, None)
    seat = Seat("tile", "board: 2x1\npieces: I2")
    seat.do("solve")
    assert seat.do("next-solution").text == "that is the only solution"


@pytest.mark.parametrize("name", ["datepuzzle", "weekday", "hex-calendar"])
def test_generate_on_a_calendar_gives_a_calendar_for_its_date(name):
    seat = calendar("2027-03-09", name)
    for level in (Level.BEGINNER, Level.ADVANCED):
        seat.generate(level, 1)
        given = [item for item in seat.view.items if item.grip == "fixed"]
        squares = seat.view.board.drawing.squares
        assert {squares[cell].label for item in given for cell in item.cells} == {""}
        reopened = Seat("tile", seat.file("Challenge"))
        assert reopened.view.score == "Tuesday 9 March 2027"
        assert reopened.survey().text == "1 solution from here"


def test_generate_gives_up_on_a_large_board_with_advice(monkeypatch):
    monkeypatch.setattr(play_generator, "PATIENCE", 0)
    seat = Seat("tile", tile.format(tile.builtin("heptiamonds")))
    with pytest.raises(Refusal, match="found no expert challenge in 0 s: try a lower level"):
        seat.game.generated(Level.EXPERT, 1)


def test_no_flipping_changes_the_count_the_keys_and_the_board():
    seat = Seat("tile", "board: 4x2\npieces: L4 x2")
    assert seat.survey().text == "2 solutions from here"
    seat.do("flip", "L4_1")
    seat.do("turn", "L4_1")
    seat.do("drop", "L4_1", (0, 0))
    seat.do("no-flip", value="on")
    assert seat.reply.replaced == "1 flipped piece went back to the tray."
    assert seat.survey().text == "1 solution from here"
    assert seat.do("flip", "L4_1").tone == "bad"


def test_an_obstacle_has_no_advice_on_files():
    seat = Seat("tile", "board: 4x2\npieces: L4")
    assert seat.survey().text == "No solution: the pieces cover only 4 of 8 cells"


def test_a_folder_offers_its_picture_files(tmp_path):
    (tmp_path / "mine.tiling").write_text(tile.format(tile.builtin("tetrahexes")))
    context = CONTEXT._replace(shelf=Shelf(str(tmp_path)))
    assert Names().answer(context).own == ["mine.tiling"]
    assert len(Own("mine.tiling").answer(context).view.trays[0].items) == 7
