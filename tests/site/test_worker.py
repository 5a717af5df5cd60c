"""Searches that are stopped, and workers that hang, crash or never start."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.visitor import GERMAN
from tests.web.player import CHALLENGES, until

# Hint and Solve, and the count that follows every move, do `act(control)` in place of their work.
_REPLACE = """
from puzzles import fillit, tile
from puzzles._tile.page.game import GAME

def search_in_c(control):
    tile.count(tile.parse("board: 40x40\\npieces: pentominoes any"), control=control)

def survey(game):
    surveys.append(game.position.answer)
    search_in_c(game.control)

def respond(game, gesture):
    return act(game.control) if gesture.action == "solve" else real(game, gesture)

real, surveys = globals().get("real", GAME.respond), []
GAME.respond, GAME.survey = respond, survey
"""


@pytest.fixture(scope="module")
def shared_visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def visitor(shared_visitor):
    """With one piece laid, and no search running."""
    shared_visitor.visit("fold")
    shared_visitor.python(_REPLACE)
    shared_visitor.visit("tile", CHALLENGES["tile"])
    shared_visitor.click("Reset")
    shared_visitor.drag(shared_visitor.item("pieces", "piece B"), (0, 1))
    expect(shared_visitor.score).to_have_text("1 of 2 pieces laid")
    shared_visitor.click("Cancel")
    return shared_visitor


def test_cancel_and_the_next_move_stop_a_search_and_spare_the_worker(visitor):
    expect(visitor.survey).to_contain_text("Cancelled")
    visitor.python("act = search_in_c")
    visitor.button("Solve").click()
    visitor.click("Cancel")
    expect(visitor.notice).to_contain_text("Cancelled")

    visitor.button("Solve").click()
    expect(visitor.page.locator("#progress")).to_contain_text("positions")
    visitor.click("Undo")
    expect(visitor.score).to_have_text("0 of 2 pieces laid")
    visitor.click("Cancel")
    assert visitor.python("act.__name__") == "search_in_c"
    assert 0 < visitor.worker.evaluate("memoryBytes()") < 200e6


def test_a_count_gives_way_to_a_question_and_is_begun_again(visitor):
    visitor.python("surveys.clear()")
    visitor.click("Undo")
    expect(visitor.page.locator("#progress")).to_be_visible()
    assert visitor.save("Challenge").read_text()
    expect(visitor.survey).to_have_text("Searching…")
    visitor.click("Cancel")
    assert visitor.python("len(surveys)") == 2


def test_a_book_moves_to_another_worker_when_the_player_plays_on(visitor):
    visitor.python("from puzzles._play.requests import Print")
    visitor.python("Print.answer = lambda _, context: search_in_c(context.control)")
    visitor.button("Print…").click()
    with visitor.page.expect_download() as download:
        visitor.button("Make the PDF").click()
        visitor.page.keyboard.press("Escape")
        visitor.click("Undo")
        expect(visitor.score).to_have_text("0 of 2 pieces laid")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    until(lambda: visitor.page.evaluate("true") and len(visitor.page.workers) == 1)


@pytest.mark.parametrize(
    ("act", "message"),
    [
        ("__import__('a_heavy_library')", "needs a library that the site does not have"),
        ("[bytes(1 << 26) for _ in range(20)]", "out of memory; nothing is claimed"),
        ("__import__('ctypes').CDLL(None).abort()", "crashed.*nothing is claimed"),
    ],
)
def test_a_failure_is_told_and_keeps_the_position(visitor, act, message):
    kept = visitor.position
    visitor.python(f"act = lambda control: {act}")
    visitor.click("Solve")
    expect(visitor.notice).to_contain_text(re.compile(message))
    assert visitor.position == kept
    visitor.click("Undo")
    expect(visitor.score).to_have_text("0 of 2 pieces laid")


def test_a_search_that_never_looks_up_is_ended_with_its_worker(visitor):
    visitor.python("def act(control):\n    while True: pass")
    visitor.button("Solve").click()
    visitor.click("Cancel")
    expect(visitor.notice).to_contain_text("Cancelled")
    visitor.click("Solve")
    expect(visitor.won).to_be_visible()


def test_a_browser_without_webassembly_is_told(new_visitor):
    page = (visitor := new_visitor()).page
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(visitor.address)
    expect(page.get_by_role("alert")).to_contain_text("This browser cannot run the puzzles")
    page.close()


def test_files_that_cannot_be_had_or_run_are_told_and_tried_again(new_visitor, host, files):
    def path(end):
        return next(name for name in files if name.endswith(end))

    def without(end):
        return {name: data for name, data in files.items() if name != path(end)}

    visitor = new_visitor(service_workers="block")
    try:
        host.files = without(".wasm")
        visitor.visit("fold")
        expect(visitor.notice).to_contain_text("could not be loaded")
        host.files = files | {path(".wasm"): b"\0asm of another age"}
        visitor.click("Try again")
        expect(visitor.notice).to_contain_text("This browser cannot run the solvers")
        host.files = without("languages.bundle")
        visitor.click("Try again", "Solve")
        expect(visitor.won).to_be_visible()
        visitor.visit("tile", GERMAN)
        expect(visitor.notice).to_contain_text("not on this device yet")
    finally:
        host.files = files
