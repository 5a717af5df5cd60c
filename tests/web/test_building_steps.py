"""A solid is built on a phone, at the person's pace."""

from playwright.sync_api import expect

from tests.web.player import PHONE


def test_a_cube_is_stepped_by_hand(new_player):
    player = new_player(**PHONE)
    player.visit("tile")
    player.pick("tetris-cube")
    player.tap(player.item("pieces", "piece C"), "Tip piece over")
    player.tap("Solve")
    expect(player.notice).to_contain_text("tep 1 of 12: start with the")
    player.tap("Next step", "Next step", "Next step", "Step back")
    expect(player.notice).to_contain_text("tep 3 of 12: lower the")
