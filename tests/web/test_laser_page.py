import re

import pytest
from playwright.sync_api import expect

from puzzles import laser
from tests.support import DATA, needs_data, run
from tests.web.player import CHALLENGES, PHONE
from tests.web.serving import server_thread

CARD = CHALLENGES["laser"]
LASER, UNTURNED, BLOCKER = (0, 0), (4, 0), (3, 2)


@pytest.fixture
def player(player):
    player.visit("laser", CARD)
    return player


def challenge(player):
    return laser.parse(player.position["challenge"])


def token(player, cell):
    answer = player.position["answer"]
    grid = laser.parse_answer(challenge(player), answer) if answer else challenge(player).grid
    return str(grid[cell] or ".")


def test_dragging_and_turning_wins_and_the_saved_answer_passes_check(player):
    player.drag(player.item("hand", "beam splitter"), (3, 0))
    player.drag(player.item("hand", "double mirror"), (3, 4))
    player.press("d")
    expect(player.score).to_have_text("1 of 2 targets lit")
    expect(player.won).to_be_hidden()
    player.hover(UNTURNED)
    player.press("a")
    expect(player.won).to_be_visible()
    assert run("laser", "check", player.save("Challenge"), player.save("Answer")).returncode == 0


def test_the_keyboard_alone_wins(player):
    player.item("hand", "beam splitter").focus()
    player.press("Enter", *["ArrowRight"] * 3, "Enter", "ArrowRight", "a")
    player.item("hand", "double mirror").focus()
    player.press("Enter", "ArrowLeft", *["ArrowDown"] * 4, "Enter", "d")
    expect(player.won).to_be_visible()


def test_touch_alone_wins(new_player):
    player = new_player(**PHONE)
    player.visit("laser", CARD)
    player.slide(player.item("hand", "beam splitter"), (3, 1), (3, 0))
    player.tap(player.item("hand", "double mirror"), (3, 4), (3, 4), (3, 4), *[UNTURNED] * 4)
    expect(player.won).to_be_visible()


def test_the_beam_follows_the_tokens_and_marks_what_is_lit_and_lost(player):
    beam, lost = (
        player.page.locator("#picture .stroke-beam"),
        player.page.locator("#picture circle.fill-fault"),
    )
    lit = player.page.locator("#picture circle[fill='#ffd21f']")
    assert (beam.count(), lost.count(), lit.count()) == (4, 0, 0)
    player.drag(player.item("hand", "beam splitter"), (1, 0))
    assert (beam.count(), lost.count(), lit.count()) == (9, 1, 0)
    player.hover(UNTURNED)
    player.press("a")
    assert lit.count() == 1


def test_a_dragged_token_follows_the_pointer(player):
    player.carry(player.item("hand", "double mirror"), (1, 2))
    ghost = player.page.locator("#ghost .picture")
    assert player.point(ghost) == pytest.approx(player.point((1, 2)), abs=3)
    player.release()
    expect(ghost).to_have_count(0)


def test_a_drop_on_a_token_swaps_the_two(player):
    player.drag(player.item("hand", "double mirror"), (1, 1))
    player.drag(player.item("hand", "beam splitter"), (1, 1))
    assert token(player, (1, 1)) == "S\\"
    player.drag(player.item("hand", "double mirror"), (2, 1))
    player.drag((2, 1), (1, 1))
    assert (token(player, (1, 1)), token(player, (2, 1))) == ("M\\", "S\\")
    player.drag((1, 1), player.tray("hand"))
    expect(player.item("hand", "double mirror")).to_be_visible()


def test_the_cursor_shows_what_can_move(player):
    player.drag(player.item("hand", "double mirror"), (1, 1))
    cursors = [player.cursor_over(cell) for cell in ((2, 2), (1, 1), UNTURNED, LASER)]
    assert cursors == ["auto", "grab", "pointer", "not-allowed"]


def test_play_keeps_given_tokens_fixed(player):
    player.drag(LASER, (1, 1))
    player.drag(player.item("hand", "double mirror"), BLOCKER)
    for key in "srhmb":
        player.hover(LASER)
        player.press(key)
    expect(player.notice).to_contain_text("is given")
    expect(player.faults).to_have_count(1)
    assert (player.position["answer"], player.position["challenge"]) == ("", CARD)


def test_the_editor_keys_act_on_the_hovered_token_and_are_shown(player):
    player.click("Edit")
    keys = player.page.locator("#keys kbd").all_inner_texts()
    assert sorted(keys) == sorted("WASDRMBH")
    player.hover(UNTURNED)
    for key, due in zip("wasdrm", ("T^*", "T<*", "Tv*", "T>*", "T?*", "T?"), strict=True):
        player.press(key)
        assert token(player, UNTURNED) == due
    player.press("h")
    assert len(challenge(player).hand) == 3
    player.hover(player.item("hand", "target mirror"))
    player.press("b")
    expect(player.tray("bank").get_by_label("target mirror")).to_have_text(re.compile("\u00d74"))


def test_the_editor_says_how_many_solutions_there_are_and_saves(player):
    player.click("Edit", "Clear")
    expect(player.survey).to_have_text("The grid is empty")
    player.drag(player.item("bank", "target mirror"), (2, 0))
    player.press("s")
    expect(player.survey).to_have_text("Several solutions")
    player.drag(player.item("hand", "laser"), (2, 4))
    expect(player.survey).to_have_text("One solution")
    player.press("b")
    expect(player.notice).to_contain_text("there is no laser")
    for label in ("Challenge", "Challenge (JSON)"):
        assert run("laser", "count", player.save(label)).stdout.split()[0] == "1"
    player.click("2")
    expect(player.survey).to_contain_text("No solution")
    assert challenge(player).targets == 2


def test_check_and_hint_mark_the_token_at_fault(player):
    player.drag(player.item("hand", "double mirror"), (1, 1))
    player.click("Hint")
    expect(player.notice).to_contain_text("remove the double mirror at row 2, column 2")
    expect(player.faults).to_have_count(1)
    player.drag(player.item("hand", "beam splitter"), (1, 2))
    expect(player.faults).to_have_count(0)
    player.click("Check")
    expect(player.faults).to_have_count(1)


@needs_data
def test_a_folder_of_cards_joins_the_collection(new_player):
    folder = DATA / "laser" / "cards"
    with server_thread(folder) as address:
        player = new_player(address)
        player.visit("laser")
        player.click(player.name)
        own = player.page.get_by_label("Your folder").locator("strong")
        expect(own).to_have_text(sorted(path.name for path in folder.glob("*.json")))
        player.click(player.entry("bonus-01.json"), "Solve")
        expect(player.won).to_be_visible()
        assert player.position["name"] == "bonus-01"
