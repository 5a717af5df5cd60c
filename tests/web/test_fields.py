"""Fields, switches and strokes: one gesture for each thing that the player means."""

import pytest
from playwright.sync_api import expect

from tests.web.player import CHALLENGES, PHONE


@pytest.fixture
def date(player):
    player.visit("tile")
    field = player.page.get_by_label("Date", exact=True)
    field.fill("2026-06-10")
    player.settle()
    field.blur()
    field.click(position={"x": 16, "y": 18})
    return field


def test_a_typed_date_arrives_whole_and_is_one_step(player, date):
    player.page.keyboard.type("11232027", delay=100)
    expect(player.score).to_have_text("Tuesday 23 November 2027")
    expect(date).to_have_value("2027-11-23")
    player.click("Undo")
    expect(date).to_have_value("2026-06-10")


def test_a_date_that_does_not_exist_is_refused(player, date):
    player.page.keyboard.type("0229\n")
    expect(player.notice).to_contain_text("That date does not exist")
    player.press("Escape")
    expect(date).to_have_value("2026-06-10")
    expect(player.score).to_have_text("Wednesday 10 June 2026")


def test_a_field_is_left_alone_while_typed_in_and_keeps_what_is_refused(player):
    player.visit("fold", CHALLENGES["fold"])
    player.click("Edit")
    width, height = (player.page.get_by_label(label) for label in ("Width", "Height"))
    with player.replies_held():
        width.fill("5")
        height.fill("1")
    player.page.keyboard.type("0")
    expect(height).to_have_value("10")
    player.press("Enter")
    assert [len(row) for row in player.position["challenge"].split()] == [5] * 10

    for refused in ("9999", ""):
        width.fill(refused)
        player.press("Enter")
        expect(player.notice).to_contain_text("number")
        expect(width).to_have_value(refused)
    with player.failing():
        width.fill("6")
        player.press("Tab")
    player.reload()
    expect(width).to_have_value("6")
    width.press("Escape")
    expect(width).to_have_value("5")


def test_what_was_typed_goes_before_the_tap_that_ends_it(new_player):
    player = new_player(**PHONE)
    player.visit("tile", CHALLENGES["tile"])
    player.click("Edit", "Labels")
    labels = player.page.get_by_role("textbox", name="Labels", exact=True)
    labels.click()
    player.page.keyboard.type("a b\nc")
    player.tap((2, 0))
    player.page.get_by_label("Label of the marked cell").fill("x")
    player.tap((1, 1))
    expect(labels).to_have_value("a b x\nc")


def test_a_quick_stroke_skips_no_cell_and_is_one_step(player):
    player.visit("fold", "A.......\n........\n")
    player.click("Edit", "Hole")
    player.hover((0, 1))
    player.page.mouse.down()
    player.hover((7, 1))
    player.release()
    assert player.position["challenge"] == "A.......\n########\n"
    player.click("Undo")
    assert player.position["challenge"] == "A.......\n........\n"


def test_a_switch_shows_its_state_and_keeps_the_focus(player):
    player.visit("laser")
    switch = player.page.get_by_role("switch").first
    player.click(switch)
    expect(switch).to_be_checked()
    player.press("Space")
    expect(switch).not_to_be_checked()


def test_a_slow_tap_finds_its_button_though_typed_text_will_move_it(new_player):
    player = new_player(**PHONE)
    player.visit("tile")
    player.click("Edit")
    player.page.get_by_label("Rows").fill("2")
    (x, y), touch = (
        player.point(player.button("Labels")),
        player.page.context.new_cdp_session(player.page),
    )
    for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        player.settle()
    expect(player.button("Labels")).to_have_attribute("aria-pressed", "true")
    expect(player.score).to_contain_text("16 cells to cover")
