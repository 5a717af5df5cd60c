"""Looking changes nothing, and whatever is replaced or deleted can be brought back."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import Dialog, expect

from puzzles._fold.front.puzzle import Fold
from puzzles._registry import PUZZLES
from tests.web.player import CHALLENGES, PHONE, missing, until
from tests.web.serving import server_thread

FILL = """() => {
  for (let size = 1 << 23, key = 0; size; key++) {
    try { localStorage.setItem(key, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


@pytest.mark.parametrize("game", [*PUZZLES, "tile/soma"])
def test_random_actions_and_reloads_lose_nothing(address, game):
    line = [shutil.which("node") or missing("node"), Path(__file__).with_name("hasty.mjs")]
    done = subprocess.run([*line, address, game, "2027"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) > 10


def test_what_is_replaced_is_told_and_comes_back_after_a_reload(player):
    player.visit("fold")
    player.hint()
    player.hint()
    played, way_back = player.position, player.page.locator("#way-back")
    player.click("Reset", "Reset")
    expect(player.news).to_have_text("Your moves were taken off.")
    player.click(way_back)
    assert player.position == played
    player.reload()
    player.click("Undo", "Undo", "Solve")
    expect(player.news).not_to_contain_text("Recently deleted")
    assert player.listed("Recently deleted") == []


def test_undone_edits_come_back_beside_a_newer_card_of_their_name(player):
    player.visit("fold", CHALLENGES["fold"])
    player.click("Edit", "Clear", (1, 0), (3, 0))
    undone = player.position["challenge"]
    player.click("Undo", (2, 2))
    expect(player.news).to_contain_text("Undone edits went to")
    player.click(player.name, "Rename my-puzzle")
    player.page.keyboard.type("first\n")
    player.press("Escape")
    player.click("Clear", (0, 1))
    newer = player.position
    player.click(player.name, player.page.locator("summary"), "Put back my-puzzle")
    expect(player.page.locator("#list-news")).to_have_text("Put back my-puzzle, as my-puzzle-2.")
    assert (player.position, newer["name"]) == (newer, "my-puzzle")
    player.click(player.entry("my-puzzle-2"))
    assert player.position["challenge"] == undone


def test_a_card_and_its_mark_outlive_undo_past_clear_and_opening_its_file_again(player):
    player.visit("fold", "A.\n")
    player.click("Edit", "Clear", (1, 0), "Done")
    player.press("a", "ArrowLeft")
    saved = player.save("Challenge")
    player.click("Undo")
    expect(player.button("Undo")).to_be_disabled()
    player.click("Edit", "Undo", "Undo")
    expect(player.name).to_have_text("test")
    player.reload()
    player.click("Redo", "Redo", "Redo", "Next")
    player.open(saved.read_text(), saved.name)
    expect(player.won).to_have_text("✓ Solved")
    assert player.listed("Your own") == ["my-puzzle✓ 1 fold", "test"]


def test_renaming_during_an_edit_leaves_one(player):
    player.visit("fold")
    player.click("Edit", "Hole", (5, 4), (5, 3), player.name, "Rename my-beginner-01")
    player.page.keyboard.type("mine\n")
    player.press("Escape")
    player.click("Undo", (4, 3))
    assert player.listed("Your own") == ["mine"]


def test_typed_text_counts_when_the_player_leaves_by_back_or_close(player):
    player.visit("laser")
    player.visit("fold", "A.\n")
    player.click(player.name, "Rename test")
    player.page.keyboard.type("mine")
    player.click("Close")
    expect(player.name).to_have_text("mine")
    player.click("Edit")
    player.page.get_by_label("Width").fill("7")
    player.page.go_back()
    expect(player.score).to_contain_text("lit")
    player.visit("fold")
    expect(player.score).to_contain_text("7x1")


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_click_acts_once_on_what_moves(new_player, touch):
    player = new_player(**PHONE) if touch else new_player()

    def twice(element):
        element.scroll_into_view_if_needed()
        x, y = player.point(element)
        if touch:
            with player.replies_held():
                player.page.touchscreen.tap(x, y)
                player.page.touchscreen.tap(x, y)
        else:
            player.page.mouse.click(x, y)
            player.settle()
            player.page.mouse.down(click_count=2)
            player.page.mouse.up(click_count=2)
        player.settle()

    player.visit("fillit", CHALLENGES["fillit"])
    player.click("Build")
    twice(player.item("shapes", "add shape 1"))
    expect(player.score).to_have_text("4 pieces")
    twice(player.item("list", "remove piece C"))
    expect(player.score).to_have_text("3 pieces")
    player.open(CHALLENGES["fillit"], "z.fillit")
    twice(player.name)
    twice(player.button("Delete test"))
    player.press("Escape")
    assert player.listed("Your own") == ["z"]


def test_a_backup_merges_and_a_damaged_one_changes_nothing(player, new_player):
    player.visit("tile")
    player.click("Edit", "New puzzle", (0, 0))
    draft = player.save("Draft")
    player.visit("fold", "A...\n")
    player.press("a", "ArrowRight")
    with player.page.expect_download() as download:
        player.click("Back up everything")
    backup = download.value.path().read_text()

    other = new_player()
    other.visit("fold", "B.\n")
    before = other.page.evaluate("({...localStorage})")
    newer = json.dumps(json.loads(backup) | {"version": 2})
    for damaged in (backup[:-9], backup.replace("A...", "A.?."), newer):
        other.open(damaged, "backup.json")
        expect(other.notice).to_contain_text("nothing was changed")
        assert other.page.evaluate("({...localStorage})") == before
    resaved = json.dumps(json.loads(backup), indent=2, sort_keys=True)
    for text, encoding, said in (
        (resaved, "utf-16", "Restored 3 challenges"),
        (backup, "utf-8", "here already"),
    ):
        other.open(text, "backup.json", encoding)
        expect(other.notice).to_contain_text(said)
        assert other.listed("Your own") == ["test", "test-restoredBegun"]
    other.pick("test-restored")
    other.click("Undo")
    expect(other.score).to_contain_text("0 folds")
    other.visit("tile", draft.read_text())
    expect(other.score).to_contain_text("47 cells")


def test_in_a_full_storage_history_gives_way_to_positions(player):
    player.visit("tile")
    player.click(*["Hint"] * 12)
    played = player.position
    player.visit("fold")
    player.page.evaluate(FILL)
    player.hint()
    expect(player.page.get_by_role("alert")).to_contain_text("oldest of your undo steps")
    player.reload()
    expect(player.score).to_contain_text("1 fold")
    player.visit("tile")
    assert player.position == played


def test_a_deleted_challenge_is_erased_only_when_the_player_says_so(player):
    player.visit("fold", "A...\n")
    player.click(player.name, "Delete test")
    player.press("Escape")
    player.page.evaluate(FILL)
    player.hint()
    expect(player.page.get_by_role("alert")).to_contain_text("will lose your progress")
    player.click(player.name, player.page.locator("summary"))
    for answer, left in (Dialog.dismiss, 1), (Dialog.accept, 0):
        player.page.once("dialog", answer)
        player.click("Erase these…")
        expect(player.button("Put back test")).to_have_count(left)
    player.reload()
    expect(player.score).to_contain_text("1 fold")


def test_next_passes_a_bad_file_and_keeps_the_level(new_player, tmp_path):
    for name, text in ("a", "A.\n"), ("b", "%\n"), ("c", "B.\n"):
        (tmp_path / f"{name}.fold").write_text(text)
    with server_thread(tmp_path) as address:
        player = new_player(address)
        player.visit("fold")
        player.pick("a.fold")
        player.click("Next")
        expect(player.name).to_have_text("c.fold")
        expect(player.news).to_contain_text("b.fold:1:1")
        player.generate("beginner")
        player.reload()
        player.click("Solve", "Next")
        expect(player.name).to_contain_text("beginner-seed")


def test_a_book_outlasts_clicks_and_says_when_it_is_cancelled(player, monkeypatch):
    gate, real = [], Fold.any_solution

    def slowly(puzzle, challenge, control):
        until(lambda: control.poll() or gate)
        return real(puzzle, challenge, control)

    monkeypatch.setattr(Fold, "any_solution", slowly)
    player.visit("fold")
    player.click("Print…", "Make the PDF", player.page.locator("#print-cancel"))
    expect(player.notice).to_have_text("No PDF was made. You cancelled it.")
    player.click("Make the PDF")
    player.press("Escape")
    player.click("Hint", "Next")
    with player.page.expect_download() as download:
        gate.append(True)
    assert download.value.suggested_filename == "beginner-01.pdf"
