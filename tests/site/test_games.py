"""Each game on a first visit, and again with the host gone."""

import json
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.site.visitor import GERMAN
from tests.web.player import CHALLENGES
from tests.web.test_other_browsers import GAMES
from tools.site.host import gzipped


@pytest.fixture(scope="module")
def first_visitor(new_visitor):
    visitor = new_visitor(timezone_id="Pacific/Kiritimati")
    visitor.visit("fold")
    visitor.wait_until_kept()
    return visitor


@pytest.fixture(scope="module", params=["online", "offline"])
def visitor(request, first_visitor, host):
    if request.param == "offline":
        host.is_reachable = False
        first_visitor.page.context.set_offline(True)
        first_visitor.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        first_visitor.reload()
    yield first_visitor
    host.is_reachable = True
    first_visitor.page.context.set_offline(False)


def test_heavy_packages_wait_for_their_first_use(first_visitor):
    first_visitor.visit("tile")
    assert first_visitor.python("import gc; gc.isenabled()")
    installed = first_visitor.python("import os, site; str(os.listdir(site.getsitepackages()[0]))")
    assert "puzzles" in installed
    assert "babel" not in installed
    assert "font_roboto" not in installed


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_won_saved_and_opened_again(visitor, game):
    visitor.visit(game, CHALLENGES[game])
    visitor.click("Reset")
    for step in GAMES[game]:
        visitor.do(step)
    expect(visitor.won).to_have_text("✓ Solved")

    answer = visitor.save("Answer")
    visitor.click("Reset")
    expect(visitor.won).to_be_hidden()
    visitor.open(answer.read_text(), answer.name)
    expect(visitor.won).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
def test_a_game_generates_hints_solves_and_edits(visitor, game):
    visitor.visit(game)
    visitor.generate("beginner")
    visitor.hint()
    assert visitor.position["answer"]
    visitor.click("Solve")
    expect(visitor.won).to_have_text("Solved with help")
    visitor.click("Build" if game == "fillit" else "Edit")
    expect(visitor.page.locator("#game.editing")).to_be_visible()
    expect(visitor.survey).to_have_attribute("aria-busy", "false")
    expect(visitor.page.locator("[data-tone=error]")).to_have_count(0)
    visitor.click("Done")


def test_a_solid_is_hinted_built_and_edited(visitor):
    visitor.visit("tile", "board: 2x2x2\npieces: L3 x2 I2")
    visitor.hint()
    expect(visitor.score).to_have_text("1 of 3 pieces laid")
    visitor.click("Turn picture", "Solve", "Next step", "Next step")
    expect(visitor.won).to_be_visible()
    visitor.click("Edit", (0, 1))
    expect(visitor.score).to_have_text("7 cells to cover, 8 in 3 pieces")


def test_a_calendar_shows_the_visitors_own_day_and_counts_it(visitor):
    visitor.visit("tile")
    days = {visitor.page.evaluate("new Date().toLocaleDateString('sv')")}
    visitor.pick("a-puzzle-a-day")
    days.add(visitor.page.evaluate("new Date().toLocaleDateString('sv')"))
    assert visitor.page.locator("input[type=date]").input_value() in days
    expect(visitor.survey).to_contain_text("olution")


def test_a_picture_and_a_book_are_made(visitor):
    visitor.visit("laser")
    assert visitor.save("Picture (PNG)").read_bytes().startswith(b"\x89PNG")
    visitor.button("Print…").click()
    visitor.page.fill("#print-name", "Rätsel")
    with visitor.page.expect_download() as download:
        visitor.button("Make the PDF").click()
    book = PdfReader(BytesIO(download.value.path().read_bytes()))
    assert "Rätsel" in book.pages[0].extract_text()


def test_a_leaflet_is_made(visitor):
    visitor.visit("tile")
    visitor.button("Print…").click()
    visitor.page.select_option("#print-what", "A hint for each day")
    visitor.page.fill("#print-dates", "March 2027")
    with visitor.page.expect_download() as download:
        visitor.button("Make the PDF").click()
    leaflet = PdfReader(BytesIO(download.value.path().read_bytes()))
    assert "March 2027" in leaflet.pages[0].extract_text()


def test_another_languages_months_are_read(visitor):
    visitor.visit("tile")
    visitor.open(GERMAN, "kalender.tiling")
    expect(visitor.name).to_contain_text("kalender")
    expect(visitor.page.locator("#picture")).to_contain_text("März")


def test_the_start_screen_and_a_link_lead_to_a_board(visitor):
    visitor.visit("tile")
    visitor.page.goto(f"{visitor.address}#start")
    visitor.page.locator("#start-screen a[href$='/kanoodle']").click()
    expect(visitor.name).to_have_text("Kanoodle")
    visitor.page.goto(f"{visitor.address}#tile/a-puzzle-a-day/2031-05-17")
    expect(visitor.page.locator("input[type=date]")).to_have_value("2031-05-17")


def test_it_can_be_added_to_the_home_screen(first_visitor, files):
    session = first_visitor.page.context.new_cdp_session(first_visitor.page)
    manifest = session.send("Page.getAppManifest")
    assert not manifest["errors"]
    assert all(icon["src"] in files for icon in json.loads(manifest["data"])["icons"])
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}


def test_the_whole_site_is_a_small_download(files):
    assert sum(len(gzipped(data)) for data in files.values()) <= 9e6
