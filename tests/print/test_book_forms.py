"""Books that rise through the levels, worksheets, and pages of first hints."""

import re
from dataclasses import replace

import pytest

from puzzles import Control, book_pdf, laser, tile
from puzzles._cli.main import main
from puzzles._print.book import Settings, make_book
from puzzles._print.entries import Subject
from puzzles._print.fonts import Fonts
from puzzles._print.sources import Source
from puzzles._registry import PUZZLES, puzzle_type
from tests.print.reading import texts_of
from tests.tile.maps import rectangle


def test_a_book_rises_in_equal_shares(tmp_path):
    out = tmp_path / "book.pdf"
    options = ["--count", "5", "--up-to", "advanced", "--seed", "1", "--worksheets", "--no-answers"]
    assert main(["laser", "print", *options, "--out", str(out)]) == 0
    levels = re.findall("Beginner|Intermediate|Advanced|Expert", " ".join(texts_of(out)))
    assert levels == ["Beginner"] * 2 + ["Intermediate"] * 2 + ["Advanced"]


@pytest.mark.parametrize("name", PUZZLES)
def test_worksheets_have_only_cards_hints_and_answers(name):
    card = puzzle_type(name)().builtin("pentomino-6x10" if name == "tile" else "beginner-01")
    pages = texts_of(book_pdf(name, [card], hints=True, worksheets=True))
    assert [page.split()[0] for page in pages] == ["Puzzles", "First", "Answers"]


def test_a_first_hint_is_the_nudge_alone():
    card = laser.builtin("beginner-01")
    reason = laser.hint(card).reason
    page = texts_of(book_pdf("laser", [card], hints=True))[3]
    assert reason.nudge.lower() in page.lower()
    assert reason.message.lower() not in page.lower()


def test_a_calendar_for_any_date_has_no_first_hint():
    pages = texts_of(book_pdf("tile", [tile.builtin("a-puzzle-a-day")], hints=True))
    assert "no small hint" in pages[3]


def test_the_rules_are_only_for_the_cards_that_stay():
    board = rectangle(40, 40, "#")
    area = tile.Area("any", 1, tuple(sorted(board.board)))
    wordy = replace(board, pieces=(tile.Copies({(0, 0)}, 0, None),), areas=(area,))
    cards = {"wordy": wordy, "soma": tile.builtin("soma")}
    rules, failed = puzzle_type("tile")(), []
    sources = [Source(name, Subject(name, rules, card).source) for name, card in cards.items()]
    settings = Settings(per_page=6, answers=False)
    book = make_book(sources, settings, Fonts(), Control(), lambda name, _: failed.append(name))
    page = texts_of(book.data)[1]
    assert (failed, "Build a solid" in page, "Cover the board" in page) == (["wordy"], True, False)
