"""Looking changes nothing, and a reply says what it has replaced."""

import datetime
import zlib
from io import BytesIO

import pytest
from pypdf import PdfReader

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._play.context import Context
from puzzles._play.requests import Print, Restore, Resume, Upload
from puzzles._play.shelf import Shelf
from puzzles._protocol.position import Refusal
from puzzles._registry import PUZZLES
from puzzles._tile.page import selector as play_selection
from tests.play.seat import Seat
from tests.river.test_play import RIVER, aim


def context(name):
    return Context(name, Shelf(None), Control())


@pytest.mark.parametrize("name", PUZZLES)
def test_the_editor_gives_the_moves_back(name):
    seat = Seat(name)
    seat.hint()
    played = seat.position
    seat.do("mode", value="edit")
    assert (seat.reply.effect, seat.position.answer) == ("look", "")
    seat.do("mode", value="play")
    assert seat.position == played
    seat.do("reset")
    assert seat.reply.replaced
    seat.do("solve")
    assert not seat.reply.replaced


@pytest.mark.parametrize("name", PUZZLES)
def test_clear_starts_another_challenge_that_inherits_nothing(name):
    seat = Seat(name)
    for rule in seat.game.rules:
        seat.do(rule, value="on")
    seat.do("mode", value="edit")
    seat.do("clear")
    blank = seat.position
    assert (seat.reply.effect, blank.name) == ("new", "my-puzzle")
    assert not any(map(seat.game.is_on, seat.game.rules))
    seat.do("clear")
    assert seat.reply.effect == "edit"
    seat.edit_a_little()
    seat.do("reset")
    assert (seat.position.challenge, bool(seat.reply.replaced)) == (blank.challenge, True)
    assert seat.position.settings.get("draft") == blank.settings.get("draft")


@pytest.fixture
def clock(monkeypatch):
    """Today is this list's last."""
    days, real = [datetime.date(2027, 6, 10)], play_selection.parse_date
    monkeypatch.setattr(
        play_selection, "parse_date", lambda text: days[-1] if text == "today" else real(text)
    )
    return days


def test_each_date_keeps_its_moves_and_a_new_day_is_not_held_back(clock):
    seat, laid = Seat("tile"), []
    for _ in range(2):
        seat.do("next")
        seat.hint()
        laid.append(seat.position.answer)
    seat.do("date", value="2027-06-11")
    assert (seat.position.answer, seat.position.assisted) == (laid[0], True)
    seat.do("today")
    seat.hint()
    begun = seat.position
    clock.append(datetime.date(2027, 6, 12))
    for action in ("reset", "arrive"):
        seat.go(begun)
        assert seat.view.score == "Thursday 10 June 2027"
        seat.do(action)
        assert (seat.view.score, seat.position.answer) == ("Saturday 12 June 2027", laid[1])
    seat.do("date", value="2027-06-10")
    assert seat.position.answer == begun.answer


def test_the_editor_does_not_see_no_flipping():
    seat = Seat("tile", "board: 5x4\npieces: L P U Y")
    seat.do("no-flip", value="on")
    seat.do("mode", value="edit")
    assert seat.survey().text == "The sizes match: 4 solutions"


@pytest.mark.parametrize(
    ("name", "builtin", "fields"),
    [("tile", "weekday", ("columns", "rows")), ("fold", "expert-01", ("width", "height"))],
)
def test_a_grid_that_shrinks_and_grows_is_as_it_was(name, builtin, fields):
    seat = Seat(name, builtin=builtin)
    seat.do("mode", value="edit")
    sizes, board = [seat.widget(field).value for field in fields], seat.view.board.drawing
    for field, size in zip(fields * 2, ["3", "2", *sizes], strict=True):
        seat.do(field, value=size)
    assert seat.view.board.drawing == board


def test_labels_that_do_not_fit_wait_for_a_larger_board():
    seat = Seat("tile", "board: 2x1\npieces: I2")
    seat.do("mode", value="edit")
    seat.do("step", value="labels")
    seat.do("labels", value="a b c")
    for step in ("pieces", "board", "labels"):
        seat.do("step", value=step)
    assert (seat.widget("labels").value, seat.view.board.drawing.squares[0, 0].label) == (
        "a b c",
        "",
    )
    seat.do("step", value="board")
    seat.do("columns", value="3")
    seat.do("step", value="labels")
    assert seat.view.board.drawing.squares[2, 0].label == "c"


def drawing_a_piece(*cells):
    seat = Seat("tile", "board: 3x3\npieces: I2")
    seat.do("mode", value="edit")
    seat.do("step", value="pieces")
    for cell in cells:
        seat.do("tap", cell=cell)
    return seat


def test_a_piece_that_is_tapped_in_row_by_row_is_one_piece():
    seat = drawing_a_piece((0, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2))
    assert seat.do("new-piece") is None
    assert seat.view.score == "9 cells to cover, 9 in 2 pieces"
    assert seat.survey().tone == "good"


@pytest.mark.parametrize(
    "leaving",
    [
        {"action": "new-piece"},
        {"action": "tap", "item": "shape 0"},
        {"action": "tap", "item": "piece 0"},
        {"action": "step", "value": "board"},
        {"action": "mode", "value": "play"},
        {"action": "solve"},
    ],
)
def test_a_drawing_in_parts_is_refused_once_it_is_finished(leaving):
    seat = drawing_a_piece((0, 0), (2, 0))
    assert "is in 2 parts" in seat.do(**leaving).text
    assert seat.reply.effect == "refusal"
    seat.do("tap", cell=(1, 0))
    assert seat.do("new-piece") is None


def test_a_cell_that_no_piece_reaches_is_named_and_marked():
    seat = Seat("tile", "board:\nUp Far\n. Low\n. .\npieces: I2 x2\narea a: Up\narea b: Low")
    survey = seat.survey()
    assert survey.text == "No solution: no piece can reach Far"
    board = survey.board.drawing
    assert (board.faults, board.squares[1, 1].label) == ([(1, 0)], "Low")


def test_a_wrong_booklet_string_or_a_bare_enter_changes_no_game():
    seat = Seat("river", RIVER)
    for label in ("Walk to L", "Lift plank 3L", "Lay plank LN", "Walk to N", "Lift plank LN"):
        aim(seat, label)
    begun = seat.position.answer
    for text in ("N8-LN", "", "nonsense"):
        seat.do("booklet", value=text)
        assert (seat.position.answer, seat.position.assisted) == (begun, False)
    aim(seat, "Lay plank N8")
    aim(seat, "Walk to 8")
    assert seat.widget("booklet").value == "nonsense"
    assert seat.do("booklet", value="3L-LN LN-N8").text == "the answer is right"
    assert seat.view.result
    assert "stop short" in seat.do("booklet", value="3L-LN").text
    assert seat.reply.replaced


@pytest.mark.parametrize("name", ["beginner-03", "intermediate-02", "advanced-01"])
def test_a_plank_in_hand_is_no_further_from_the_flag(name):
    seat = Seat("river", builtin=name)
    for _ in range(2):
        before, distance = seat.position, seat.do("check").text
        for target in [each for each in seat.view.targets if each.label.startswith("Lift")]:
            aim(seat, target.label)
            assert seat.do("check").text == distance
            seat.go(before)
        seat.hint()


def test_the_finish_can_be_placed_first():
    seat = Seat("river")
    for action, value in ("mode", "edit"), ("clear", ""), ("tool", "finish"):
        seat.do(action, value=value)
    seat.do("tap", cell=(2, 0))
    assert (seat.view.score, seat.position.challenge) == ("1 stump, 0 planks", "")
    seat.do("tap", cell=(2, 6))
    assert (seat.game.challenge.finish, seat.game.challenge.hiker) == (3, 33)


def test_a_wrong_target_is_not_counted():
    card = "targets: 1\nhand:\nL> T< . . T<*\n" + ". . . . .\n" * 4
    assert Seat("laser", card).view.score == "0 of 1 target lit, and 1 wrong one"


def test_a_saved_picture_has_the_colours_of_the_screen():
    seat = Seat("fold", "D.\n")
    assert seat.view.board.drawing.squares[0, 0].fill in seat.file("Picture (SVG)")


def test_a_file_is_taken_for_what_it_is():
    def opened(seat, name, text):
        return Upload(name, text.encode(), seat.position).answer(context(seat.game.puzzle.name))

    with pytest.raises(InputError, match="has 0 '#'"):
        opened(Seat("fillit", builtin="beginner-01"), "empty.txt", "....\n" * 4)
    fold = Seat("fold", "A.\n..\n")
    assert opened(fold, "moves.txt", "AR AD").view.won
    assert opened(fold, "moves.txt", "AL AD").effect == "refusal"
    for name, text in ("grid.fold", "AR AD"), ("grid.txt", "A.\nB.\n"):
        assert opened(fold, name, text).effect == "new"


def printed(name, *seats):
    cards = [(f"card {number}", Resume(seat.position)) for number, seat in enumerate(seats, 1)]
    book = Print(cards).answer(context(name))
    pages = PdfReader(BytesIO(book.pdf)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split()), book.warnings


def test_a_book_has_every_card_that_can_be_printed_under_its_own_rules():
    stray = "targets: 1\nhand:\nL> S/ T< . .\n" + ". . . . .\n" * 4
    allowed, blank = Seat("laser", stray), Seat("river")
    allowed.do("stray-beams", value="on")
    text, warnings = printed("laser", Seat("laser"), allowed, Seat("laser", stray))
    assert ("2 puzzles" in text, "Beams may stray" in text) == (True, True)
    assert warnings == ["card 3 is left out: it has no solution"]
    blank.do("mode", value="edit")
    blank.do("clear")
    with pytest.raises(Refusal, match="card 1 is left out: the river is empty"):
        printed("river", blank)


def test_an_impossible_board_is_a_worksheet_with_its_proof():
    text, warnings = printed("tile", Seat("tile", builtin="mutilated-chessboard"))
    assert ("Or show that it cannot be done" in text, "chequerboard" in text) == (True, True)
    assert "has no solution" in warnings[0]


def test_a_backup_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 16 MiB"):
        Restore("all.json", zlib.compress(bytes(17 << 20))).answer(context("fold"))
