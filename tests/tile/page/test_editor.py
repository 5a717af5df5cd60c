"""The page's editor for tilings, without a browser."""

import pytest

from puzzles import tile
from puzzles._tile.formats import picture_reader
from puzzles._tile.model.calendar.dates import real_dates
from puzzles._tile.model.challenge import stock_of
from tests.play.seat import Seat


def editor(name="pentomino-6x10"):
    seat = Seat("tile", builtin=name)
    seat.do("mode", value="edit")
    return seat


def new(columns, rows, grid="square"):
    seat = editor()
    seat.do("clear", value=grid)
    seat.do("columns", value=str(columns))
    seat.do("rows", value=str(rows))
    return seat


def essence(puzzle):
    """All but where the board lies and how its pieces are drawn."""
    lattice = puzzle.lattice
    corner = lattice.corner(puzzle.board)
    pieces = [(len(each.cells), each.least, each.most, each.name) for each in stock_of(puzzle)]
    board = {(lattice.step(corner, cell), lattice.facing(cell)) for cell in puzzle.board}
    return board, pieces, puzzle.labels, puzzle.areas, puzzle.moves, puzzle.gaps


def pick(seat, *names):
    for name in names:
        seat.do("tap", next(at.id for at in seat.view.trays[1].items if at.label == f"add {name}"))


def test_a_calendar_is_made_from_nothing_and_its_failing_dates_are_named():
    seat = new(7, 7)
    seat.do("stroke", cells=((6, 0), (6, 1)))
    seat.do("stroke", cells=tuple((x, 6) for x in range(3, 7)))
    seat.do("step", value="labels")
    seat.do("labels", value="Jan-Dec\n1-30")
    assert seat.survey().text == "The calendar has no 31"
    seat.do("tap", cell=(2, 6))
    seat.do("label", value="31")
    assert seat.do("mode", value="play").text.startswith("there are no pieces yet")
    seat.do("step", value="pieces")
    pick(seat, *"LNPUVYX")
    assert seat.view.score == "41 cells to cover, 35 in 7 pieces"
    assert seat.survey().text == "No solution: the pieces cover only 35 of 41 cells"
    seat.do("new-piece")
    seat.do("stroke", cells=((1, 1), (2, 1), (3, 1), (3, 2), (2, 2), (1, 2)))
    saved = tile.parse(seat.file("Challenge"))
    failing = sorted(set(tile.verify(saved)).intersection(real_dates(saved)))
    assert failing == [(7, 15), (7, 21), (9, 22), (12, 14)]
    assert seat.survey().text == "No solution for 4 of 366 dates: Jul 15, 21; Sep 22; Dec 14"
    seat.do("tap", "piece 6")
    seat.do("remove")
    pick(seat, "Z")
    assert seat.survey().text == "The sizes match, and all 366 dates have a solution"
    seat.do("mode", value="play")
    seat.do("date", value="2026-12-25")
    assert seat.survey().text == "92 solutions from here"


@pytest.mark.parametrize(
    ("grid", "board", "piece", "text"),
    [
        ("hex", [(3, 2), (5, 2), (2, 3), (4, 3)], [(2, 2), (4, 2)], "board: 2x2\npiece x2:\n# #"),
        (
            "triangle",
            [(3, 2), (4, 2), (5, 2), (6, 2)],
            [(2, 2), (3, 2)],
            "board: 2x1\npiece x2:\n^v",
        ),
    ],
)
def test_a_board_painted_anywhere_on_another_grid_can_be_played(grid, board, piece, text):
    seat = new(8, 6, grid)
    seat.do("empty")
    assert seat.survey().text.startswith("The board has no cells")
    seat.do("stroke", cells=tuple((x + (grid == "hex"), y) for x, y in board))
    seat.do("step", value="pieces")
    seat.do("stroke", cells=tuple(piece))
    seat.do("copies", value="2")
    due = tile.count(tile.parse(f"grid: {grid}\n{text}")).solutions
    assert tile.count(tile.parse(seat.file("Challenge"))).solutions == due > 0
    assert seat.survey().text.startswith(f"The sizes match: {due} solution")
    seat.do("solve")
    assert (seat.view.editing, seat.view.won) == (False, True)


@pytest.mark.parametrize("name", tile.builtin_names())
def test_every_built_in_goes_through_the_editor_unchanged(name):
    seat, before = editor(name), tile.parse(tile.format_picture(tile.builtin(name)))
    seat.do("step", value="pieces")
    for moves in ("slide", before.moves):
        seat.do("moves", value=moves)
    assert seat.position.name == f"my-{name}"
    assert essence(tile.parse(seat.file("Challenge"))) == essence(before)


def test_sets_copies_gaps_and_moves_reach_the_file():
    seat = new(7, 3)
    seat.do("step", value="pieces")
    seat.do("size", value="4")
    seat.do("add-set")
    pick(seat, "T4")
    assert seat.widget("copies").value == "2"
    for wrong in ("0", "3-1", "many", "5000"):
        assert "is no number of copies" in seat.do("copies", value=wrong).text
    seat.do("copies", value="any")
    seat.do("gaps", value="on")
    seat.do("moves", value="turn")
    assert seat.view.score == "21 cells to cover, 16 or more in 5 shapes"
    assert (
        seat.file("Challenge") == "moves: turn\ngaps: yes\nboard: 7x3\npieces: I4 L4 O4 S4 T4 any\n"
    )


def test_a_proof_is_shown_where_the_board_lies():
    seat = new(6, 6)
    seat.do("step", value="pieces")
    seat.do("size", value="2")
    pick(seat, "I2")
    seat.do("copies", value="any")
    seat.do("step", value="board")
    seat.do("stroke", cells=(*((x, 0) for x in range(6)), (0, 1), (4, 5)))
    survey = seat.survey()
    assert survey.text.startswith("The sizes match, but there is no solution")
    proof, plain = survey.board.drawing.squares, seat.view.board.drawing.squares
    assert proof.keys() == plain.keys()
    assert (proof[0, 1], proof[1, 1].fill != proof[2, 1].fill) == (plain[0, 1], True)


@pytest.mark.parametrize(
    ("action", "text", "message"),
    [
        ("labels", "a b c\nd e f g", "the board's rows end too soon for the last 1 label"),
        ("labels", "board:", "'board:' cannot be a label"),
        ("labels", "a b", "'a' is no date: give its language, or list it in an area"),
        ("labels", "1 1", "'1' is on the board twice"),
        ("language", "klingon", "'klingon' is not a language's code"),
        ("areas", "die", "'die' is no area"),
        ("areas", "die: q", "the board has no label 'q'"),
    ],
)
def test_faulty_labels_are_explained_and_stay_to_be_mended(action, text, message):
    seat = new(3, 2)
    seat.do("step", value="labels")
    notice = seat.do(action, value=text)
    assert (notice or seat.survey()).text.lower().startswith(message)
    assert seat.widget(action).value == ("" if action == "language" else text)


def test_other_areas_leave_a_cell_open():
    seat = new(3, 1)
    seat.do("step", value="labels")
    seat.do("labels", value="a b c")
    seat.do("areas", value="die: a b c")
    seat.do("step", value="pieces")
    seat.do("stroke", cells=((0, 0), (1, 0)))
    assert seat.survey().text == "No solution for 1 of 3 choices of open cells: b"


def test_a_tap_parses_the_picture_once(monkeypatch):
    seat, texts, real = editor("kanoodle"), [], picture_reader.read_picture

    def spy(text, *builtins, **needs):
        texts.append(text)
        return real(text, *builtins, **needs)

    monkeypatch.setattr(picture_reader, "read_picture", spy)
    seat.do("tap", cell=(0, 0))
    assert "the board only 54" in seat.survey().text
    assert len(texts) == 1


@pytest.mark.parametrize(
    ("typed", "monday"),
    [("S M T W T F S", 1), ("M T W T F S S", 0), ("Su M Tu W Th F Sa", 1), ("s m t w t f s", 1)],
)
def test_weekdays_may_be_typed_as_initials(typed, monday):
    seat = Seat("tile", "board: 7x8\npieces: I1 x53")
    seat.do("mode", value="edit")
    seat.do("step", value="labels")
    seat.do("labels", value=f"Jan-Dec\n1-31\n{typed}")
    seat.do("mode", value="play")
    seat.do("date", value="2031-03-04")
    assert seat.view.score == "Tuesday 4 March 2031"
    squares = seat.view.board.drawing.squares
    assert [x for x in range(7) if squares[x, 7].fill == "solid"] == [monday + 1]
    assert tile.parse(seat.file("Challenge")) == seat.game.challenge


def test_initials_out_of_order_are_refused():
    seat = Seat("tile", "board: 7x8\npieces: I1 x53")
    seat.do("mode", value="edit")
    seat.do("step", value="labels")
    seat.do("labels", value="Jan-Dec\n1-31\nS S M T T W F")
    assert "not in the week's order" in seat.survey().text
