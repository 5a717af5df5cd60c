"""The start screen, and links."""

import pytest
from playwright.sync_api import expect

from puzzles._tile.commands.descriptions import PRODUCTS
from tests.web.player import CHALLENGES, PHONE


def go(player, link):
    player.page.goto(player.address + link[link.index("#") :])
    player.page.wait_for_function("() => !location.hash.includes('/')")
    player.settle()


def shared(player, what):
    player.click("Share…")
    player.page.get_by_label("What to share").select_option(label=what)
    link = player.page.get_by_role("textbox", name="Link").input_value()
    player.press("Escape")
    return link


def test_the_start_screen_is_plain_html(new_player):
    page = (player := new_player(java_script_enabled=False)).page
    page.goto(player.address)
    expect(page.locator("#start-screen a svg")).to_have_count(5 + len(PRODUCTS) + 1)
    expect(page.get_by_role("link", name="Kanoodle", exact=True)).to_be_visible()


def test_an_owner_picks_a_board_and_comes_back_to_it_on_todays_date(new_player):
    player = new_player(**PHONE)
    player.page.goto(player.address)
    expect(player.page.locator("header")).to_be_in_viewport(ratio=1)
    player.page.get_by_role("link", name="A-Puzzle-A-Day").tap()
    expect(player.name).to_have_text("A-Puzzle-A-Day")
    today = player.score.text_content()
    go(player, "#tile/a-puzzle-a-day/2031-01-01")
    player.reload()
    expect(player.score).to_have_text("Wednesday 1 January 2031")
    later = new_player(beside=player)
    later.page.goto(player.address)
    expect(later.score).to_have_text(today)
    for _ in range(2):
        later.click("Start screen")
        later.page.get_by_role("link", name="Mine is not here").tap()
        expect(later.score).to_contain_text("48 cells to cover")
    assert later.listed("Your own") == ["my-puzzleDraft"]


def test_a_link_brings_a_position_and_replaces_nothing(player, new_player):
    player.visit("fold")
    player.open("A...\n", "<i>x.fold")
    player.press("a", "ArrowRight")
    plain, with_moves = (shared(player, f"The challenge{more}") for more in ("", " and my moves"))
    friend = new_player()
    friend.visit("fold")
    friend.open("B.\n", "<i>x.fold")
    for link in plain, with_moves, f"{with_moves}).":
        go(friend, link)
    assert friend.position["answer"] == player.position["answer"]
    assert friend.listed("Your own") == ["<i>x", "<i>x-2", "<i>x-sharedBegun"]

    before = friend.page.evaluate("({...localStorage})")
    for link, said in (plain[:-5], "damaged or cut short"), ("#<b>/x", "no puzzle '<b>'"):
        go(friend, link)
        expect(friend.notice).to_contain_text(said)
        expect(friend.name).to_have_text("<i>x-shared")
    assert friend.page.evaluate("({...localStorage})") == before


@pytest.mark.parametrize(
    ("board", "field", "own", "other"),
    [
        ("genius-square", "Pegs", "A1 B2 C3 D4 E5 F6 A6", "A1 A2 A3 A4 A5 A6 B1"),
        ("a-puzzle-a-day", "Date", "2030-05-05", "2031-01-01"),
    ],
)
def test_undo_brings_back_the_pegs_or_the_date_that_a_link_changed(
    player, board, field, own, other
):
    def choose(value):
        player.page.get_by_label(field, exact=True).fill(value)
        player.press("Enter")

    player.visit("tile")
    player.pick(board)
    choose(other)
    player.hint()
    link = shared(player, "The challenge")
    choose(own)
    player.hint()
    played = player.position
    go(player, link)
    expect(player.page.get_by_label(field, exact=True)).to_have_value(other)
    expect(player.news).to_contain_text("The link has changed the")
    player.click(player.page.locator("#way-back"))
    assert player.position == played


def restore_on_the_start_screen(player, data):
    with player.page.expect_file_chooser() as chooser:
        player.button("Restore a backup…").tap()
    chooser.value.set_files({"name": "backup.json", "mimeType": "", "buffer": data})
    return player.page.locator("#start-news")


def test_an_empty_page_restores_a_backup_and_lists_the_players_own(player, new_player):
    player.visit("fold")
    for number in range(7):
        player.open(f"A{'.' * (number + 1)}\n", f"row-{number}.fold")
    player.visit("tile")
    player.open(CHALLENGES["tile"], "<b>mine.txt")
    with player.page.expect_download() as download:
        player.click("Back up everything")
    backup = download.value.path().read_bytes()

    phone = new_player(**PHONE)
    phone.page.goto(phone.address)
    own = phone.page.locator("#start-own").get_by_role("link")
    expect(restore_on_the_start_screen(phone, backup[:-9])).to_contain_text("nothing was changed")
    expect(own).to_have_count(0)
    expect(restore_on_the_start_screen(phone, backup)).to_contain_text("Restored")
    expect(own).to_have_count(6)
    phone.button("Show all 8").tap()
    expect(own.locator(".picture")).to_have_count(8)
    for name in ("row-2", "<b>mine", "row-5"):
        own.filter(has_text=name).tap()
        expect(phone.name).to_have_text(name)
        phone.click("Start screen")
        phone.button("Show all 8").tap()
