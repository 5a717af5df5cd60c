"""The first minutes of a person with the toy on the table, and a phone."""

import datetime

import pytest
from playwright.sync_api import expect

from tests.web.player import CHALLENGES, PHONE

ROW = "board: 6x2\npieces: I2 L4 O4 I1 x2"


@pytest.fixture
def player(new_player):
    return new_player(**PHONE)


def test_a_card_is_copied_named_and_never_undone(player):
    player.visit("tile", ROW)
    player.tap("Enter a card", player.item("pieces", "piece O4"), (0, 0), "Done")
    expect(player.news).to_have_text("Kept as my-card.")
    card = player.position["challenge"]
    expect(player.button("Undo")).to_be_disabled()
    player.tap("Rename")
    player.page.keyboard.type("Card 17")
    player.press("Enter", "Escape")
    expect(player.name).to_have_text("Card 17")
    player.tap(player.item("pieces", "piece I2"), (4, 0), "Undo")
    player.press("Control+z")
    assert (player.position["challenge"], player.position["answer"]) == (card, "")
    expect(player.score).to_have_text("1 of 5 pieces laid")


def test_a_piece_that_is_put_down_stays_there_and_can_still_be_turned(player):
    player.visit("tile", ROW)
    player.tap(player.item("pieces", "piece I2"), (0, 0))
    laid = player.position["answer"]
    player.tap("Turn right")
    assert player.position["answer"] != laid
    player.tap(player.item("pieces", "piece O4"), (2, 0))
    laid = player.position["answer"]
    player.tap((4, 0))
    assert player.position["answer"] == laid


def test_a_held_token_does_not_keep_a_given_one_from_turning(player):
    player.visit("laser", CHALLENGES["laser"])
    player.tap(player.item("hand", "double mirror"), (4, 0))
    assert "T^*" in player.position["answer"]


def test_back_on_track_stands_beside_a_dead_end(player):
    player.visit("laser", CHALLENGES["laser"])
    player.tap(player.item("hand", "double mirror"), (1, 1), "Hint", "Back on track", "Check")
    expect(player.notice).to_contain_text("on track")


@pytest.mark.parametrize(
    ("link", "parts"),
    [
        ("tile/a-puzzle-a-day", ["Edit", "Today", "Take off"]),
        ("tile/genius-square", ["Edit", "Place the pegs", "Take off"]),
        ("tile/kanoodle", ["Edit", "Enter a card", "Take off"]),
        ("river/beginner-01", ["Edit", "Enter a card"]),
        ("laser/new", ["3", "cell blocker", "Star", "Done"]),
    ],
)
def test_what_a_visit_begins_with_is_in_sight(player, link, parts):
    player.page.goto(f"{player.address}#{link}")
    for part in parts:
        expect(player.button(part)).to_be_in_viewport(ratio=0.99)


def test_the_menu_scrolls_on_a_phone_that_lies_on_its_side(player):
    player.page.set_viewport_size({"width": 667, "height": 280})
    player.visit("fold")
    player.button("Start screen")
    last = player.page.locator("#menu button:visible").last
    player.page.locator("#menu").evaluate("menu => menu.scrollTo(0, 1000)")
    expect(last).to_be_in_viewport(ratio=0.99)


def test_a_large_board_zooms_and_is_dragged_along(player):
    player.visit("tile", "board: 20x3\npieces: I1 x60")
    player.tap("Zoom")
    assert player.point((1, 0))[0] - player.point((0, 0))[0] == pytest.approx(44)
    player.slide((7, 1), (4, 1), (1, 1))
    player.tap(player.item("pieces", "piece I1"), (12, 1))
    assert player.position["answer"].splitlines()[1].split().index("I1_1") == 12
    player.pick("kanoodle")
    expect(player.page.locator("#zoom")).to_be_hidden()


def test_next_gives_another_card_of_the_same_toy(player):
    player.visit("tile")
    player.pick("kanoodle")
    player.tap("Solve")
    expect(player.button("Next")).to_contain_class("primary")
    player.tap("Next")
    expect(player.score).to_contain_text("of 12 pieces laid")
    expect(player.survey).to_have_text("1 solution from here")


def test_undo_just_after_delete_brings_the_challenge_back(player):
    player.visit("fold")
    player.hint()
    begun = player.position
    player.open(CHALLENGES["fold"])
    player.click(player.name, "Delete test")
    player.press("Escape")
    player.tap("Undo")
    expect(player.name).to_have_text("test")
    player.pick(begun["name"])
    assert player.position == begun


def test_labels_that_outlast_a_reload_are_applied(player):
    player.visit("tile", "board: 2x2\npieces: I2 x2")
    player.tap("Edit", "Labels")
    player.page.get_by_label("Labels", exact=True).fill("1 2\n3 4")
    player.reload()
    expect(player.page.locator("#picture text")).to_have_text(["1", "2", "3", "4"])


def test_a_calendar_left_open_overnight_moves_on_and_keeps_its_pieces(player):
    yesterday = datetime.datetime.now() - datetime.timedelta(days=1)
    player.page.clock.install(time=yesterday)
    player.visit("tile")
    player.page.get_by_label("Date", exact=True).fill(str(yesterday.date()))
    player.settle()
    player.hint()
    begun, caption = player.position["answer"], player.score.inner_text()
    player.page.clock.fast_forward(24 * 3600 * 1000)
    expect(player.news).to_have_text(f"Your pieces for {caption} are kept.")
    expect(player.score).not_to_have_text(caption)
    player.click("Undo")
    assert player.position["answer"] == begun
