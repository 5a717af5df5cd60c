"""The layout on a phone, and play by touch."""

import pytest
from playwright.sync_api import expect

from tests.web.player import CHALLENGES, PHONE

# The name of each thing to press that is smaller than 44 px, or that sticks out of the screen.
# What lies in a part that scrolls may be out of sight in that direction.
MISFITS = """(least) => [...document.querySelectorAll(
  "#board, a, button, input, select, textarea, .target")].filter((element) => {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    if (!element.checkVisibility()) return false;
    const cutOff = (!element.closest(".shelf") && (left < 0 || right > innerWidth + 0.5))
      || (!element.closest(".tools") && (top < 0 || bottom > innerHeight + 0.5))
      || element.scrollWidth > element.clientWidth + 1;
    return cutOff || Math.min(width, height) < (element.matches(".target") ? least : 43.5);
  }).map((element) => element.ariaLabel || element.textContent || element.id)"""
SCREENS = {(390, 844): 44, (320, 568): 0, (844, 390): 0, (568, 320): 0}  # And the least plank.


@pytest.fixture
def player(new_player):
    return new_player(**PHONE)


def assert_fits(player):
    for (width, height), least in reversed(SCREENS.items()):
        player.page.set_viewport_size({"width": width, "height": height})
        assert player.page.evaluate(MISFITS, least) == [], (width, height)
        page = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert player.page.evaluate(page) == [width, height]


@pytest.mark.parametrize("game", CHALLENGES)
def test_a_game_shares_one_screen_and_nothing_is_small_or_cut_off(player, game):
    player.visit(game)
    assert_fits(player)
    player.tap("No thanks")
    for part in player.page.locator("#short-goal, #trays [data-grip=carry]").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    for key in player.page.locator(".tools:has(.tray) #keys button:visible").all():
        expect(key).to_be_in_viewport(ratio=0.99)
    player.tap("Solve")
    assert_fits(player)
    if game in ("fold", "river"):
        expect(player.button("Replay")).to_be_in_viewport(ratio=0.99)
    player.page.set_viewport_size({"width": 1130, "height": 800})
    assert player.page.locator(".status").bounding_box()["height"] < 55
    player.click("Build" if game == "fillit" else "Edit")
    assert_fits(player)


def test_nothing_moves_under_a_finger(player):
    def places():
        script = """parts => parts.map((part) =>
          [part.ariaLabel ?? part.textContent, part.getBoundingClientRect().toJSON()])"""
        return dict(player.page.locator("#board, .tools button").evaluate_all(script))

    player.visit("tile")
    player.pick("pentomino-6x10")
    before = places()
    first = player.tray("pieces").get_by_role("button").first
    player.tap(first, first, "Flip", "Turn left")
    assert places() == before
    player.slide(first, (2, 3), (2, 2))
    expect(player.score).to_contain_text("1 of 12")
    assert len(places()) == len(before) - 1
    assert places().items() <= before.items()
    player.tap("Take off")
    assert places() == before


def test_a_finger_beside_a_plank_lifts_it(player):
    player.visit("river", CHALLENGES["river"])
    player.tap((2, 4), (2.4, 5), (1.6, 3), (2.35, 2), (2.4, 3), (1.6, 1), (2.35, 0))
    expect(player.won).to_be_visible()


def test_a_plank_is_44_px_wide_for_a_finger_on_the_smallest_screen(player):
    player.page.set_viewport_size({"width": 320, "height": 568})
    player.visit("river", CHALLENGES["river"])
    for cell, aside in ((2, 4), 0), ((2, 5), 21), ((2, 3), -21):
        x, y = player.point(cell)
        player.page.touchscreen.tap(x + aside, y)
        player.settle()
    expect(player.score).to_have_text("1 plank move")


def test_a_long_verdict_is_whole_and_never_moves_the_board(player):
    clipped = """parts => parts.filter((part) => part.scrollWidth > part.clientWidth + 1
      || part.scrollHeight > part.clientHeight + 1).map((part) => part.innerText)"""
    player.visit("tile", "board: 4x4\npieces: I2 any")
    player.click("Edit", (0, 0), (3, 3))
    for action in ("Check", "Done"):
        player.click(action)
        expect(player.survey).to_contain_text("chequerboard")
        for width, height in (*SCREENS, (1130, 800)):
            player.page.set_viewport_size({"width": width, "height": height})
            assert player.page.locator("#survey, .status, .messages").evaluate_all(clipped) == []
            assert player.page.locator(".status").bounding_box()["height"] < 55


def test_help_matches_the_device(player):
    player.visit("tile")
    player.tap(player.page.locator("#teach"))
    rules = player.page.get_by_role("dialog")
    assert "tap" in rules.inner_text().lower()
    assert "Ctrl+Z" not in rules.inner_text()
    player.press("Tab")
    assert "Ctrl+Z" in rules.inner_text()
