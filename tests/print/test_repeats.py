"""A book never holds a card twice, and never takes two different cards for one."""

import json
from dataclasses import replace

import pytest

from puzzles import Control, Level, book_pdf, fold, tile
from puzzles._cli.main import main
from puzzles._core.collection import collection
from puzzles._play.context import Context
from puzzles._play.requests import NewOnes, Print, Resume
from puzzles._play.shelf import Shelf
from puzzles._print.entries import Subject
from puzzles._print.sources import Chooser, Source
from puzzles._registry import PUZZLES, puzzle_type
from puzzles._tile.commands.puzzle import Tile
from tests.play.seat import Seat
from tests.print.reading import texts_of
from tests.support import endless_search

# A card gives one piece of the two, at either end, and the ends are alike.
SMALL = "board:\n.....\npieces:\nAAA\n\nBB\n"
LASER = "targets: 1\nhand:\n{} . .\n" + ". . . . .\n" * 4


@pytest.fixture
def _few_tries(monkeypatch):
    """Enough to find the second of two cards."""
    monkeypatch.setattr("puzzles._print.sources._MOST_TRIES", 25)


def on_the_page(challenges=(), new=None):
    return Print(challenges, new=new).answer(Context("tile", Shelf(None), Control()))


def test_a_listed_repeat_is_left_out_and_named(tmp_path, capsys):
    grids = {"one": fold.parse("A..."), "other": fold.parse("A."), "turned": fold.parse("...B")}
    with pytest.warns(UserWarning, match="turned is left out: it is the same puzzle as one"):
        assert "2 puzzles" in texts_of(book_pdf("fold", grids))[0]
    out = str(tmp_path / "book.pdf")
    assert main(["laser", "print", "expert-01", "expert-01", "--out", out, "--json"]) == 0
    said = capsys.readouterr()
    assert (json.loads(said.out)["puzzles"], "is left out" in said.err) == (1, True)


@pytest.mark.usefixtures("_few_tries")
def test_the_page_and_the_command_find_the_same_few_new_ones(tmp_path, capsys):
    book = on_the_page(new=NewOnes(12, Level.BEGINNER, position=Seat("tile", SMALL).position))
    shortage = "found only 2 different puzzles of this kind, and not 12"
    assert (book.warnings, "2 puzzles" in texts_of(book.pdf)[0]) == ([shortage], True)

    (tmp_path / "small.tiling").write_text(SMALL)
    files = ["--map", str(tmp_path / "small.tiling"), "--out", str(tmp_path / "book.pdf")]
    assert main(["tile", "print", "--count", "12", "--level", "beginner", *files]) == 0
    assert shortage in capsys.readouterr().err
    assert "2 puzzles" in texts_of(tmp_path / "book.pdf")[0]


@pytest.mark.usefixtures("_few_tries")
def test_no_two_cards_of_a_rising_book_have_one_answer(tmp_path, capsys):
    """The box has two tilings, and cards of every level."""
    options = ["--count", "6", "--up-to", "intermediate", "--seed", "1", "--json"]
    files = ["--map", "pentomino-3x20", "--out", str(tmp_path / "book.pdf")]
    assert main(["tile", "print", *options, *files]) == 0
    assert json.loads(capsys.readouterr().out)["puzzles"] == 2


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("fold", ["A...\nB...", "...B\n..A.", "A.B.\n...."]),
        ("laser", [LASER.format(row) for row in ("L> . T<", "L? . T?*", "L> T< .")]),
    ],
)
def test_the_page_takes_one_card_for_each_answer(name, texts):
    puzzle = puzzle_type(name)()
    subjects = [Subject("", puzzle, puzzle.parse(text)) for text in texts]
    waiting, chooser = iter(subjects), Chooser(Control(), answers_differ=True)
    sources = [Source("new", lambda _: next(waiting), level) for level in list(Level)[:2]]
    assert [chooser.new_subject(source, Control()) for source in sources] == subjects[::2]


def test_a_calendar_card_has_the_answer_of_its_date():
    calendar = tile.builtin("a-puzzle-a-day")
    answers = {
        Tile(leave=(1, day)).answer_identity(calendar, control=Control()) for day in range(1, 4)
    }
    assert len(answers) == 3


def test_a_search_for_a_new_card_that_runs_out_of_time_ends_only_the_search():
    subject, made = Subject("a", puzzle_type("fold")(), fold.parse("A.")), []

    def make(control):
        made.append(subject)
        return subject if len(made) <= 2 else endless_search(control=control)

    chooser, source = Chooser(Control()), Source("new", make, Level.BEGINNER)
    assert chooser.new_subject(source, Control()) == subject
    assert chooser.new_subject(source, Control(0.05)) is None
    assert chooser.run_out == {Level.BEGINNER}


def test_one_calendar_on_two_dates_is_two_cards():
    seat, challenges = Seat("tile", builtin="a-puzzle-a-day"), []
    for date in "2031-01-01", "2031-01-02", "2032-01-01":
        seat.do("date", value=date)
        challenges.append((date, Resume(seat.position)))
    (warning,) = on_the_page(challenges).warnings
    assert warning == "2032-01-01 is left out: it is the same puzzle as 2031-01-01"


@pytest.mark.parametrize("name", PUZZLES)
def test_the_built_in_challenges_all_differ_and_keep_their_identity_as_text(name):
    puzzle = puzzle_type(name)()
    challenges = list(map(puzzle.builtin, collection(name)))
    identities = list(map(puzzle.identity, challenges))
    assert len(set(identities)) == len(challenges)
    assert [puzzle.identity(puzzle.parse(puzzle.format(at))) for at in challenges] == identities


def test_a_tiling_is_known_by_its_board_its_pieces_and_its_rules():
    def box(width, height, *pieces):
        return tile.Challenge(width, height, [tile.Piece(frozenset(cells)) for cells in pieces])

    ell, jay = [(0, 0), (0, 1), (0, 2), (1, 2)], [(1, 0), (1, 1), (1, 2), (0, 2)]
    square = [(0, 0), (0, 1), (1, 0), (1, 1)]
    first, identity = box(4, 2, ell, ell), Tile().identity
    assert identity(first) == identity(box(2, 4, ell, jay))
    others = box(4, 3, ell, ell), box(4, 2, square, square), replace(first, gaps=True)
    assert len(set(map(identity, (first, *others)))) == 4
    one_sided = Tile(flip=False).identity
    assert one_sided(first) == one_sided(box(4, 2, jay, jay)) != one_sided(box(4, 2, ell, jay))
