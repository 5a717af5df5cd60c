"""The page explains itself, to every reader, and on paper."""

import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from puzzles._registry import PUZZLES, puzzle_type
from tests.support import ROOT
from tests.web.player import PHONE, missing

AXE = ROOT / "node_modules/axe-core/axe.min.js"
AUDIT = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 80)}: ${node.any[0]?.message}`));
}"""


def test_how_to_play_is_offered_once_for_each_puzzle(player):
    offer = player.page.locator("#offer")
    for game in PUZZLES:
        player.visit(game)
        player.click(offer.get_by_role("button", name="How to play"))
        titles = [lesson.title for lesson in puzzle_type(game)().lessons()]
        expect(player.page.locator("#lessons h3")).to_have_text(titles)
        expect(player.page.locator("#lessons svg")).to_have_count(len(titles))
        player.press("Escape")
    player.reload()
    expect(offer).to_be_hidden()


def test_a_bad_json_file_is_explained_in_plain_words(player):
    player.visit("river")
    player.open('{"pegs": "many"}', "card.json")
    expect(player.notice).to_contain_text("a list")
    expect(player.notice).not_to_contain_text("`")


@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}],
    ids=["light and wide", "dark and narrow"],
)
def test_axe_finds_no_fault(new_player, options):
    if not AXE.exists():
        missing("axe-core, from 'npm ci'")
    player = new_player(**options)
    player.visit("laser")
    player.page.evaluate(AXE.read_text())

    def audit(*places):
        player.click(*places)
        expect(player.survey).to_have_attribute("aria-busy", "false")
        assert player.page.evaluate(AUDIT) == []

    audit()
    audit(player.page.locator("#teach"))
    player.press("Escape")
    player.visit("fold", "A.\n")
    player.press("a", "ArrowRight")
    audit()
    audit(player.name)
    player.press("Escape")
    audit("Print…")
    player.press("Escape")
    player.visit("river")
    audit((0, 1))
    player.visit("tile")
    audit("Edit")
    audit("Share…")
    player.press("Escape")
    player.pick("soma")
    audit("Hint")
    player.page.evaluate("location.hash = 'start'")
    expect(player.page.locator("#start-screen")).to_be_visible()
    assert player.page.evaluate(AUDIT) == []


def printed(player, what, *choices, **fields):
    player.click("Print…")
    player.page.get_by_role("dialog").get_by_label("Puzzles").select_option(label=what)
    for label, text in fields.items():
        player.page.get_by_label(label.replace("_", " ")).fill(text)
    for label, option in choices:
        player.page.get_by_role("dialog").get_by_label(label).select_option(label=option)
    with player.page.expect_download() as download:
        player.button("Make the PDF").click()
    pages = PdfReader(download.value.path()).pages
    return download.value.suggested_filename, " ".join(page.extract_text() for page in pages)


def test_print_offers_a_calendar_a_leaflet(player):
    player.visit("tile")
    name, text = printed(player, "An answer for each day", Year="20 Dec 2026 to 6 Jan")
    assert name.endswith("-answers.pdf")
    assert ("December 2026" in text, "January 2027" in text) == (True, True)
    player.click("Print…")
    player.page.get_by_role("dialog").get_by_label("Puzzles").select_option("A hint for each day")
    player.page.get_by_label("Year").fill("soon")
    player.click("Make the PDF")
    expect(player.notice).to_contain_text("'soon' is no year, month or range")


def test_print_makes_a_book_or_names_what_cannot_be_solved(player):
    player.visit("fold")
    name, text = printed(player, "This challenge")
    assert (name, "1 puzzle" in text, "Answers" in text) == ("beginner-01.pdf", True, True)
    assert "10 puzzles" in printed(player, "Built in, beginner (10)")[1]
    name, text = printed(player, "New ones", How_many="3", Title="Zoë's folds")
    assert (name, "3 puzzles" in text, "Zoë's folds" in text) == ("Zoë's folds.pdf", True, True)

    player.open("A..\n", "odd.fold")
    player.click("Print…", "Make the PDF")
    expect(player.notice).to_contain_text("odd has no solution, so its card asks why")


def test_print_makes_worksheets_that_rise_and_have_first_hints(player):
    player.visit("fold")
    levels = ("Level", "Intermediate"), ("Gets harder", "To advanced")
    form = ("Layout", "Worksheets"), ("First hints", "At the back")
    _, text = printed(player, "New ones", *levels, *form, How_many="3")
    found = re.findall("Beginner|Intermediate|Advanced|Expert", text)
    assert found == ["Intermediate", "Intermediate", "Advanced"]
    assert ("First hints" in text, "How to play" in text) == (True, False)
