"""Keys and buttons reach the piece that the player means, however slow the replies are."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from puzzles import laser
from tests.web.player import CHALLENGES

TWO_TARGETS = "targets: 1\nhand: T T\nL> . . . .\n" + ". . . . .\n" * 4
BAR = "board:\n. . .\n. . .\n. . .\npiece bar x3:\n# # #\n"

either_speed = pytest.mark.parametrize("slow", [False, True], ids=["quick", "slow"])


@contextmanager
def in_haste(player, slow):
    """If the replies are slow, the player waits for none of them."""
    if not slow:
        yield
        return
    with player.replies_held(), patch.object(player, "settle"):
        yield


def test_after_a_choice_from_a_list_the_keys_are_the_boards(player):
    player.visit("fold")
    player.pick("beginner-02")
    player.pick("beginner-01")
    player.press("a", "ArrowRight")
    level = player.page.locator("#level")
    level.click()
    player.press("Escape", "a", "ArrowDown")
    assert (player.position["name"], player.position["answer"]) == ("beginner-01", "AR AD\n")
    expect(level).to_have_value("intermediate")


@either_speed
def test_a_button_acts_on_the_token_that_was_just_dropped(player, slow):
    player.visit("laser", TWO_TARGETS)
    player.click("Edit")
    hand = player.tray("hand").get_by_role("button")
    second = hand.last.bounding_box()["x"]
    with in_haste(player, slow):
        player.drag(player.item("hand", "target mirror"), (3, 0))
        player.click("Star")
    assert hand.bounding_box()["x"] == second
    challenge = laser.parse(player.position["challenge"])
    assert challenge.grid[3, 0].must_light
    assert [token.must_light for token in challenge.hand] == [False]


def test_slow_replies_do_not_mix_up_the_tokens_of_a_tray(player):
    player.visit("laser", CHALLENGES["laser"])
    with in_haste(player, slow=True):
        player.drag(player.item("hand", "beam splitter"), (3, 0))
        player.drag(player.item("hand", "double mirror"), (3, 4))
        player.press("d")
        player.click((4, 0))
        player.press("a")
    expect(player.won).to_be_visible()


@either_speed
def test_a_piece_that_turns_from_under_the_pointer_keeps_the_keys(player, slow):
    player.visit("tile", BAR)
    player.drag(player.item("pieces", "piece bar"), (0, 0))
    flat = player.position["answer"]
    player.press("Escape")
    player.hover((2, 0))
    with in_haste(player, slow):
        player.press("r")
        player.press("r")
    assert player.position["answer"] == flat
    player.click("Undo")
    assert player.position["answer"] != flat


def test_a_key_that_a_new_mode_has_overtaken_does_nothing(player):
    player.visit("fold")
    with in_haste(player, slow=True):
        player.click("Edit")
        player.press("a", "ArrowRight")
    expect(player.notice).to_be_empty()


def test_check_escape_and_another_challenge_end_the_selection(player):
    selected = player.page.locator(".subject.selected")
    player.visit("laser", CHALLENGES["laser"])
    player.drag(player.item("hand", "double mirror"), (1, 1))
    player.click((1, 1))
    expect(selected).to_have_count(1)
    turned = player.position
    player.click("Check", (2, 2), (1, 1))
    player.press("Escape")
    player.click((2, 2))
    assert player.position == turned
    player.click(player.item("hand", "beam splitter"), "Next", (4, 4))
    assert not player.position["answer"]
    expect(player.page.locator("#trays [aria-pressed=true]")).to_have_count(0)
