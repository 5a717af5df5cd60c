"""Books, made by the command and by the library, and read back."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import reportlab

from puzzles import (
    Cancelled,
    Control,
    InputError,
    MissingExtra,
    TimedOut,
    book_pdf,
    fold,
    generate_many,
    laser,
    river,
    tile,
)
from puzzles._cli.main import main
from puzzles._drawing import fonts
from puzzles._protocol import card
from puzzles._registry import PUZZLES, puzzle_type
from tests.print.reading import MM, box_of, card_numbers, loops_on, pages_of, texts_of
from tests.support import endless_search

GRID = fold.parse("A...")


def different_grids(count):
    return [fold.builtin(name) for name in fold.builtin_names()[:count]]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(card, "BRIEF_SECONDS", 60)  # Whatever the load.


def printed(words, *more):
    assert main([*words.split(), *more, "--out", "book.pdf"]) == 0
    return Path("book.pdf")


@pytest.mark.parametrize("name", PUZZLES)
def test_from_nothing_to_a_book(name, capsys):
    book = printed(f"{name} print --count 5 --level beginner --seed 3 --per-page 4")
    assert capsys.readouterr() == ("book.pdf: 5 pages\n", "")
    pages, (cover, rules, first, second, answers) = pages_of(book), texts_of(book)
    puzzle = puzzle_type(name)()
    assert cover.startswith(f"{puzzle.about.title} 5 puzzles: beginner")
    assert cover.endswith("How to play page 2 Puzzles page 3 Answers page 5")
    lessons = puzzle.lessons_for([puzzle.generate(3, control=Control())])
    assert lessons
    assert all(lesson.text in rules for lesson in lessons)
    assert list(map(card_numbers, pages[2:])) == [[1, 2, 3, 4], [5], [1, 2, 3, 4, 5]]
    assert (first.count("Beginner"), second.count("Beginner")) == (4, 1)
    assert len(re.findall("The only|One of several|The first packing", answers)) == 5
    for page in pages:
        assert not page.images
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font["/FontDescriptor"]
        for left, bottom, right, top in map(box_of, loops_on(page)):
            assert 10 < left <= right < 200
            assert 10 < bottom <= top < 287

    challenges = map(puzzle.parse, generate_many(name, 3, 5, level="beginner"))
    assert book_pdf(name, challenges, per_page=4) == book.read_bytes()


def test_paper_title_and_no_answers():
    title = "\u00c9t\u00e9 (\\) <b>\u0141\u00f3d\u017a</b> \u041c\u0438\u0440"
    book = printed("laser print expert-01 beginner-02 --paper Letter --no-answers --title", title)
    texts = texts_of(book)
    assert len(texts) == 3
    assert all(title in text and "Answers" not in text for text in texts)
    assert re.search("1 Expert Light 3 targets.*2 Beginner Light 1 target", texts[2])
    assert [round(side) for side in pages_of(book)[0].mediabox[2:]] == [612, 792]


@pytest.mark.parametrize("per_page", [1, 3, 7, 20])
def test_so_many_to_a_page(per_page):
    pages = pages_of(book_pdf("fold", different_grids(21), per_page=per_page, answers=False))
    numbers = list(map(card_numbers, pages[2:]))
    assert numbers == [list(range(1, 22))[at : at + per_page] for at in range(0, 21, per_page)]
    assert round(pages[0].mediabox.width / MM) == 210


def test_larger_cards_get_more_room_and_tiny_cells_a_warning():
    large = [fold.Challenge(["A" * width] * 8 + ["." * width] * 8) for width in range(11, 17)]
    wide = fold.parse("A" * 32 + "." * 32)
    assert len(pages_of(book_pdf("fold", different_grids(6), answers=False))) == 3
    assert len(pages_of(book_pdf("fold", large, answers=False))) > 3
    with pytest.warns(UserWarning, match="wide has cells under 2.5 mm"):
        book_pdf("fold", {"wide": wide}, per_page=20, answers=False)


def test_a_calendar_has_its_date_and_its_rules():
    *_, cards, answers = texts_of(printed("tile print weekday --leave Fri,Dec,25 --no-flip"))
    assert "weekday Cover the board, leaving Fri 25 Dec open. Do not flip the pieces." in cards
    assert "For Fri 25 Dec." in answers
    *_, cards, answers = texts_of(printed("tile print hex-calendar"))
    assert "a date of your choice" in cards
    assert "For 1 Jan. One of several solutions." in answers


def test_a_river_answer_can_be_played():
    board = river.builtin("advanced-01")
    *_, cards, answers = texts_of(book_pdf("river", [board]))
    moves = re.findall(r"\(\d+\) (\w\w) to (\w\w)", answers)
    assert river.check(board, " ".join(map("-".join, moves))) is None
    assert f"in {len(moves)} moves" in cards


def test_answers_say_which_have_rivals():
    grids = different_grids(10)
    said = re.findall("The only|One of several", " ".join(texts_of(book_pdf("fold", grids))))
    assert said == ["One of several" if fold.count(g).solutions > 1 else "The only" for g in grids]
    assert len(set(said)) == 2
    one = river.Board([1, 2, 3], [(1, 2)], 1, 3, width=3, height=1)
    two = river.Board([1, 2, 3, 4], [(1, 2), (2, 3)], 1, 4, width=4, height=1)
    answers = texts_of(book_pdf("river", [one, two]))[-1]
    assert re.findall("The only|One of several", answers) == ["The only", "One of several"]


def test_a_search_for_rivals_that_runs_out_of_time_claims_nothing(monkeypatch):
    def endless(*arguments):
        endless_search(control=arguments[-1])

    monkeypatch.setattr(puzzle_type("laser"), "rivals", endless)
    monkeypatch.setattr(card, "BRIEF_SECONDS", 0.01)
    challenges = [laser.builtin("beginner-01")]
    assert "There may be other solutions." in texts_of(book_pdf("laser", challenges))[-1]
    monkeypatch.setattr(card, "BRIEF_SECONDS", 60)
    with pytest.raises(TimedOut):
        book_pdf("laser", challenges, control=Control(0.05))


def test_progress_only_grows_and_a_book_can_be_cancelled():
    shares = []
    book_pdf(
        "fold",
        different_grids(8),
        control=Control(on_progress=lambda at: shares.append(at.fraction)),
    )
    shares = list(filter(None, shares))
    assert shares == sorted(shares)
    assert shares[0] < 0.2 < 0.8 < shares[-1] <= 1
    with pytest.raises(Cancelled):
        book_pdf("fold", [GRID], control=Control(on_progress=Control.stop))


def test_every_bad_file_is_named_and_the_old_book_stays(capsys):
    Path("book.pdf").write_text("old")
    Path("odd.fold").write_text("A..")
    Path("ragged.fold").write_text("A..\n..")
    assert main(["fold", "print", "odd.fold", "beginner-01", "--out", "book.pdf", "--json"]) == 1
    record = json.loads(capsys.readouterr().out)
    assert (record["file"], record["status"]) == ("odd.fold", "unsolvable")
    assert main(["fold", "print", "ragged.fold", "odd.fold", "gone", "--out", "book.pdf"]) == 2
    starts = ["ragged.fold:2:3: ", "odd.fold: no solution: ", "gone: cannot", "book.pdf: not writ"]
    lines = capsys.readouterr().err.splitlines()
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts
    assert Path("book.pdf").read_text() == "old"
    assert len(list(Path().iterdir())) == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("fold print --out b.pdf", "give either files"),
        ("fold print expert-01 --count 2 --out b.pdf", "give either files"),
        ("fold print expert-01 --seed 0 --out b.pdf", "--seed is for new puzzles"),
        ("fold print expert-01 --unique --out b.pdf", "--unique is for new puzzles"),
        ("fold print expert-01 --out b.svg", "b.svg: its name must end in .pdf"),
        ("fold print expert-01 --out gone/b.pdf", "its folder does not exist"),
        ("fold print expert-01 --out b.pdf --font gone.ttf", "gone.ttf: cannot read it"),
        (f"fold print expert-01 --out b.pdf --title {'x' * 201}", "at most 200 characters"),
        ("laser print --count 9 --level expert --up-to beginner --out b.pdf", "swap them"),
        ("laser print --count 3 --up-to expert --out b.pdf", "at least 4"),
        ("laser print beginner-01 --up-to expert --out b.pdf", "is for new puzzles"),
        ("tile print kanoodle --out b.pdf --cell 9mm", "--cell needs --cut-out"),
        ("tile print kanoodle weekday --out b.pdf --cut-out", "takes one FILE"),
        ("tile print kanoodle --out b.pdf --cut-out --per-page 2", "is for a book"),
        ("tile print a-puzzle-a-day --out b.svg --cut-out --leave 1,1", "takes no --leave"),
    ],
)
def test_misuse(words, message, capsys):
    assert main(words.split()) == 2
    assert message in capsys.readouterr().err
    assert not list(Path().iterdir())


@pytest.fixture
def spare(monkeypatch):
    """A font with a letter that ours lacks, on a machine where none is installed."""
    monkeypatch.setattr(fonts, "installed_fonts", list)
    path = Path(reportlab.__file__).with_name("fonts") / "hb-test.ttf"
    known = reportlab.pdfbase.ttfonts.TTFontFile(str(path)).charToGlyph
    return path, chr(max(code for code in known if chr(code).isalpha()))


@pytest.mark.parametrize("words", ["fold print beginner-01", "tile print datepuzzle --cut-out"])
@pytest.mark.parametrize(
    ("title", "message"),
    [
        ("Cafe\u0301 \u65e5\x07", "font has '\u65e5' (U+65E5), '\\x07' (U+0007): give"),
        ("\u05d0", "(U+05D0) cannot be set rightly"),
    ],
)
def test_letters_that_no_font_has_are_refused(words, title, message, spare, capsys):
    assert main([*words.split(), "--title", title, "--out", "book.pdf"]) == 2
    assert (message in capsys.readouterr().err, list(Path().iterdir())) == (True, [])


def test_an_installed_font_gives_the_letters_that_ours_lacks(spare, monkeypatch):
    path, letter = spare
    monkeypatch.setattr(fonts, "installed_fonts", lambda: [__file__, str(path)])
    book = book_pdf("fold", [GRID], title=f"\u0416e\u0301{letter}\u200d!")
    assert "".join(texts_of(book)[0].split()).startswith(f"\u0416\u00e9{letter}!")


def test_a_font_of_ones_own(spare):
    spare, letter = spare
    assert texts_of(book_pdf("fold", [GRID], title=letter, font=spare))[0].startswith(letter)
    with pytest.raises(InputError, match="not a TrueType font"):
        book_pdf("fold", [GRID], font=__file__)


def test_the_library_refuses_plainly(monkeypatch):
    for arguments, keywords in (
        ((fold, [GRID]), {}),
        (("fold", GRID), {}),
        (("fold", "A..."), {}),
        (("fold", ["A..."]), {}),
        (("tile", [GRID]), {}),
        (("fold", [GRID]), {"title": 7}),
        (("fold", [GRID]), {"per_page": "4"}),
        (("fold", [GRID]), {"flip": False}),
    ):
        with pytest.raises(TypeError):
            book_pdf(*arguments, **keywords)
    for challenges, keywords, message in (
        ([], {}, "1 to 2,000 puzzles"),
        (iter(lambda: GRID, None), {}, "1 to 2,000 puzzles"),
        ([GRID], {"paper": "a3"}, "unknown paper"),
        ([GRID], {"per_page": 0}, "1 to 20 cards"),
        ([GRID, fold.parse("A..")], {}, "^puzzle 2: no solution"),
    ):
        with pytest.raises(InputError, match=message):
            book_pdf("fold", challenges, **keywords)
    monkeypatch.setitem(sys.modules, "reportlab", None)
    with pytest.raises(MissingExtra, match=r"pip install '\.\[pdf\]'"):
        book_pdf("fold", [GRID])


def test_threads_make_the_same_book():
    def book(_):
        return book_pdf("tile", [tile.builtin("a-puzzle-a-day")], leave=(12, 25))

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(book, range(4)))) == 1
