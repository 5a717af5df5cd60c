"""What the page does for every puzzle."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from puzzles._core.collection import collection
from puzzles._play.wire import MAX_BODY_BYTES
from puzzles._registry import PUZZLES, puzzle_type
from puzzles._tile.commands.puzzle import Tile
from tests.support import endless_search, run
from tests.web.serving import server_thread


@pytest.mark.parametrize("game", PUZZLES)
def test_hint_undo_redo_reload_solve_and_reset(player, game):
    player.visit(game)
    start = player.hint()
    hinted = player.position
    assert hinted["answer"]
    player.press("Control+z")
    assert player.position == start
    player.press("Control+Shift+z")
    assert player.position == hinted

    score = player.score.inner_text()
    player.page.reload()
    expect(player.score).to_have_text(score)
    assert player.position == hinted

    player.click("Solve", "Check")
    expect(player.won).to_be_visible()
    expect(player.notice).to_have_text("the answer is right")
    assert run(game, "check", player.save("Challenge"), player.save("Answer")).returncode == 0
    player.click("Reset")
    expect(player.won).to_be_hidden()
    assert player.position["challenge"] == start["challenge"]


@pytest.mark.parametrize("game", PUZZLES)
def test_picking_generating_and_a_bad_file_on_a_phone(new_player, game, tmp_path):
    player = new_player(viewport={"width": 340, "height": 700})
    player.visit(game)
    second = collection(game)[1]
    player.pick(second)
    puzzle = puzzle_type(game)()
    assert player.position["challenge"] == puzzle.format(puzzle.builtin(second))

    player.generate("beginner")
    generated = player.position
    assert re.fullmatch(r"beginner-.*seed-\d+", generated["name"])

    (tmp_path / "bad.txt").write_text("%%\n")
    player.open("%%\n", "bad.txt")
    expect(player.notice).to_have_text(run(game, "solve", "bad.txt", cwd=tmp_path).stderr.strip())
    expect(player.notice).to_be_in_viewport()
    assert player.position == generated
    assert player.page.evaluate("document.documentElement.scrollWidth") == 340


def test_pictures_are_exported(player):
    player.visit("laser")
    assert ElementTree.parse(player.save("Picture (SVG)")).getroot().tag.endswith("svg")
    assert player.save("Picture (PNG)").read_bytes().startswith(b"\x89PNG")


def test_names_from_files_stay_text(player):
    name = "<img src=x>"
    text = "2,1\nmap\n<b>x</b> 1\n0,0\nend <b>x</b>\nend map\npieces\npiece\n0,0\nend piece\n"
    player.visit("tile")
    player.open(text, f"{name}.map")
    expect(player.name).to_have_text(name)
    expect(player.page.locator("#controls")).to_contain_text("<b>x</b>")
    expect(player.page.locator("main img, main b")).to_have_count(0)


def test_a_file_past_the_limit_gets_the_command_lines_message(player):
    player.visit("fold")
    player.open("A" * (MAX_BODY_BYTES + 1), "huge.fold")
    expect(player.notice).to_have_text("huge.fold: the input is over the limit of 1 MiB")


@pytest.fixture
def endless_tiling(monkeypatch):
    """A small map, on which no search ends."""
    monkeypatch.setattr(Tile, "solve", endless_search)
    monkeypatch.setattr(Tile, "count", lambda _, __, asked: endless_search(control=asked.control))
    return "4,4\nmap\nend map\npieces\n" + "piece\n0,0-3,0\nend piece\n" * 4 + "end pieces\n"


def test_a_long_search_shows_progress_blocks_nothing_and_can_be_cancelled(player, endless_tiling):
    progress = player.page.locator("#progress")
    player.visit("tile", endless_tiling)
    expect(progress).to_contain_text("Searching")
    player.click("Cancel")
    expect(player.survey).to_contain_text("Cancelled")
    expect(progress).to_be_hidden()

    player.button("Solve").click()
    player.click("Cancel")
    expect(player.notice).to_contain_text("Cancelled")

    player.button("Solve").click()
    expect(progress).to_be_visible()
    player.drag(player.item("pieces", "piece A"), (0, 0))
    expect(player.score).to_have_text("1 of 4 pieces laid")


def test_a_time_out_is_not_shown_as_no_solution(new_player, endless_tiling):
    with server_thread(time_limit=0.3) as address:
        player = new_player(address)
        player.visit("tile", endless_tiling)
        player.click("Solve")
        for message in (player.notice, player.survey):
            expect(message).to_have_text(re.compile("out of time.*nothing is claimed"))


def test_each_tab_keeps_its_own_position(player):
    player.visit("fold")
    player.hint()
    score = player.score.inner_text()
    player.page.get_by_role("link", name="Laser Maze").click()
    expect(player.score).to_contain_text("lit")
    player.page.get_by_role("link", name="Folding tiles").click()
    expect(player.score).to_have_text(score)
    expect(player.button("Undo")).to_be_enabled()


@pytest.mark.parametrize("kept", ["{", "[1]", '{"name": "x", "challenge": "?"}'])
def test_a_spoiled_position_gives_way_to_the_opening_challenge(player, kept):
    for key in ("position.laser", "v2.laser", *(f"v{n}.laser.builtin/beginner-01" for n in (2, 3))):
        player.page.add_init_script(f"localStorage.setItem('puzzles.{key}', {kept!r})")
    player.visit("laser")
    expect(player.score).to_contain_text("lit")


def test_the_theme_follows_the_system_until_it_is_switched(new_player):
    player = new_player(color_scheme="dark")
    player.visit("laser")
    cells = player.page.locator("#picture .fill-board")
    expect(cells).to_have_css("fill", "rgb(43, 52, 67)")
    player.click("Light or dark theme")
    player.page.reload()
    expect(cells).to_have_css("fill", "rgb(233, 237, 242)")
