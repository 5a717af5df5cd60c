"""Several tabs, failed requests and a stopped server lose nothing, and show nothing untrue."""

import pytest
from playwright.sync_api import expect

from puzzles._fold.front.play import FoldGame
from tests.support import endless_search
from tests.web.player import until
from tests.web.serving import server_thread


def test_a_second_tab_neither_overwrites_a_game_nor_falls_behind_it(player, new_player):
    player.visit("fold")
    player.hint()
    other = new_player(beside=player)
    other.visit("fold")
    other.click("Reset")
    expect(player.score).to_contain_text("0 folds")
    player.click("Undo")
    expect(other.score).to_contain_text("1 fold")

    mine = player.position
    other.click("Next")
    other.hint()
    player.reload()
    other.reload()
    assert player.position == mine
    expect(other.name).to_have_text("beginner-02")


def test_a_failed_request_during_a_reload_keeps_the_game(player):
    player.visit("fold")
    player.click("Next")
    player.hint()
    kept, score = player.position, player.score.inner_text()
    parser_text = {"status": 400, "body": "Expected `array`"}
    for kind, response in (("", {}), ("names", {"status": 500}), ("builtin", parser_text)):
        with player.failing(kind, **response):
            player.reload()
        expect(player.notice).to_contain_text("The server d")
        expect(player.page.locator("#board")).to_be_hidden()
        player.click("Try again")
        expect(player.score).to_have_text(score)
        assert player.position == kept


def test_with_the_server_stopped_the_names_never_part_from_the_board(new_player):
    with server_thread() as address:
        player = new_player(address)
        player.visit("fold")
        player.hint()
    kept, score = player.position, player.score.inner_text()
    player.pick("expert-01")
    player.click("Next", "Undo", "Edit")
    expect(player.notice).to_contain_text("does not answer")
    expect(player.name).to_have_text("beginner-01")
    expect(player.score).to_have_text(score)
    assert player.position == kept
    player.visit("laser")
    expect(player.page.locator("#board")).to_be_hidden()
    expect(player.button("Try again")).to_be_visible()


def test_a_move_on_its_way_is_kept_when_the_puzzle_is_left(player):
    player.visit("fold")
    player.click("Hint")  # The small hint, so that the next is a move.
    with player.replies_held():
        player.button("Hint").click()
        player.page.get_by_role("link", name="Laser Maze").click()
    expect(player.score).to_contain_text("lit")
    player.visit("fold")
    expect(player.score).to_contain_text("1 fold")


def test_back_returns_to_the_first_tab(player):
    player.visit("laser")
    player.page.goto(player.address)
    player.page.get_by_role("link", name="River Crossing").click()
    expect(player.score).to_contain_text("plank")
    player.page.go_back()
    expect(player.score).to_contain_text("lit")


@pytest.fixture
def searches(monkeypatch):
    """Fold's surveys and its Solve never end. This list has those that are running."""
    running = []

    def search(game):
        running.append(game)
        try:
            endless_search(control=game.control)
        finally:
            running.remove(game)

    monkeypatch.setattr(FoldGame, "survey", search)
    monkeypatch.setattr(FoldGame, "solve", search)
    return running


def test_searches_that_nobody_watches_give_up_their_connections(player, searches):
    def await_searches(count):
        until(lambda: len(searches) == count)

    def set_hidden(hidden):
        script = """value => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }"""
        player.page.evaluate(script, hidden)

    player.visit("fold")
    for _ in range(7):  # A browser has six connections.
        player.button("Solve").click()
        player.click("Next")
    expect(player.name).to_have_text("beginner-08")
    await_searches(1)
    set_hidden(True)
    await_searches(0)
    set_hidden(False)
    await_searches(1)
    player.visit("laser")
    await_searches(0)
