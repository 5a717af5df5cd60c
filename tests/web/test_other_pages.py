"""The calendar, River Crossing, folding tiles and fillit, each played to a win and edited."""

import datetime

from playwright.sync_api import expect

from puzzles import river, tile
from puzzles._tile.model.calendar.dates import spell
from tests.support import run
from tests.web.player import CHALLENGES

SQUARE_AND_BAR, SMALL_MAP, FOLD, RIVER = map(CHALLENGES.get, ("fillit", "tile", "fold", "river"))


def test_pieces_turn_flip_and_drag_to_a_win(player):
    player.visit("tile", SMALL_MAP)
    expect(player.survey).to_have_text("4 solutions from here")
    player.drag(player.item("pieces", "piece A"), (0, 0))
    expect(player.notice).to_contain_text("does not fit")
    player.hover(player.item("pieces", "piece A"))
    player.press("r", "f")
    player.drag(player.item("pieces", "piece A"), (0, 0))
    assert player.position["answer"] == "A A A\n. . A\n"
    expect(player.survey).to_have_text("1 solution from here")
    player.drag(player.item("pieces", "piece B"), (0, 1))
    expect(player.won).to_be_visible()
    assert run("tile", "check", player.save("Challenge"), player.save("Answer")).returncode == 0


def test_a_piece_turns_in_mid_air(player):
    player.visit("tile", SMALL_MAP)
    player.carry(player.item("pieces", "piece B"), (2, 0.5))
    player.press("r")
    player.release()
    assert player.position["answer"] == ". . B\n. . B\n"
    expect(player.survey).to_have_text("No solution from here")


def test_stepping_shows_each_solution_once(player):
    player.visit("tile", SMALL_MAP)
    seen = []
    for _ in range(4):
        player.click("Another solution")
        seen.append(player.position["answer"])
    assert len(set(seen)) == 4
    expect(player.survey).to_have_text("Solution 4 of 4")
    player.click("Another solution", "Undo")
    assert player.position["answer"] == seen[2]


def test_the_calendar_opens_on_today_and_moves_by_days(player):
    before = datetime.date.today()
    player.visit("tile")
    assert player.score.inner_text() in (spell(before), spell(datetime.date.today()))
    player.pick("a-puzzle-a-day")
    player.page.get_by_label("Date", exact=True).fill("2028-02-28")
    player.click("Next", "Next", "Undo")
    expect(player.score).to_have_text("Tuesday 29 February 2028")
    due = tile.count(tile.builtin("a-puzzle-a-day"), leave=(2, 29)).solutions
    expect(player.survey).to_have_text(f"{due} solutions from here")


def test_a_map_with_other_areas_offers_their_cells(player):
    text = "3,1\nmap\ngap 7\n0,0-2,0\nend gap\nend map\npieces\npiece\n0,0-1,0\nend piece\n"
    player.visit("tile", text)
    expect(player.notice).to_contain_text("warning: the file ends without 'end pieces'")
    player.click("8", "Solve")
    expect(player.notice).to_contain_text("there is no solution")
    player.click("9", "Solve")
    assert player.position["answer"] == "A A *\n"


def test_clicks_take_the_hiker_across(player):
    player.visit("river", RIVER)
    expect(player.survey).to_have_text("Shortest: 2 plank moves")
    player.click((2, 0))
    expect(player.faults).to_have_count(1)
    player.click((2, 4), (2, 5))
    expect(player.page.locator(".target.open")).to_have_count(2)
    player.click((2, 3), (2, 2), (2, 3), (2, 1), (2, 0))
    expect(player.won).to_be_visible()
    expect(player.score).to_have_text("2 plank moves")
    assert run("river", "check", player.save("Challenge"), player.save("Answer")).returncode == 0


def test_keys_take_the_hiker_across(player):
    player.visit("river", RIVER)
    player.press(*["ArrowUp", "s", "w"] * 2, "ArrowUp")
    expect(player.won).to_be_visible()


def test_a_booklet_string_replays_or_shows_its_fault(player):
    player.visit("river", RIVER)
    field = player.page.get_by_label("Booklet string")
    field.fill("zz")
    player.press("Enter")
    expect(player.notice).to_contain_text("'zz' cannot be read", use_inner_text=True)
    field.fill("3L-8N")
    player.press("Enter")
    expect(player.notice).to_contain_text("move 1")
    expect(player.faults).to_have_count(1)
    field.fill("3L-LN LN-N8")
    player.press("Enter")
    expect(player.won).to_be_visible()
    player.click("Back")
    expect(player.score).to_have_text("1 plank move")


def test_a_card_can_be_entered(player):
    player.visit("river")
    player.click("Edit", "Clear", (2, 6), (2, 4), (2, 2))
    expect(player.survey).to_have_text("No finish yet")
    player.click("Finish", (2, 0), "Plank", (2, 5))
    expect(player.survey).to_have_text("Shortest: 2 plank moves")
    player.click("Stump", (2, 5))
    expect(player.notice).to_contain_text("plank 3L lies there")
    assert river.parse(player.save("Challenge").read_text()) == river.parse(RIVER)


def test_drags_and_arrows_fold_with_a_preview(player):
    player.visit("fold", FOLD)
    player.carry((0, 2), (0, 3))
    expect(player.page.locator(".preview.illegal")).to_have_count(1)
    player.release()
    expect(player.notice).to_contain_text("it would leave the grid")
    player.carry((0, 2), (2, 2))
    expect(player.page.locator(".preview.aimed")).to_have_count(1)
    player.release()
    player.press("a")
    expect(player.page.locator(".preview.possible")).to_have_count(2)
    player.press("ArrowRight", "ArrowDown")
    player.click((3, 0))
    expect(player.won).to_be_visible()
    assert player.position["answer"] == "BR AR AD AR\n"


def test_a_grid_can_be_painted(player):
    player.visit("fold", FOLD)
    player.click("Edit", "Clear", (0, 0), "Hole")
    player.drag((0, 2), (3, 2))
    expect(player.survey).to_have_text("One solution")
    player.page.get_by_label("Width").fill("3")
    player.press("Enter")
    expect(player.survey).to_contain_text("No solution")
    assert player.save("Challenge").read_text() == "A..\n...\n###\n"


def test_a_list_is_built_and_its_square_shows_at_once(player):
    player.visit("fillit")
    player.click("Build")
    expect(player.tray("shapes").get_by_role("button")).to_have_count(19)
    player.click("Clear", "Solve")
    expect(player.notice).to_have_text("add a piece first")
    player.click("add shape 2", "add shape 3")
    expect(player.survey).to_have_text("Smallest square: 4 by 4")
    player.click("remove piece A")
    expect(player.survey).to_have_text("Smallest square: 2 by 2")
    expect(player.page.locator("#picture text")).to_have_text(["A"] * 4)
    assert run("fillit", "solve", "--strict", player.save("Challenge")).stdout == "AA\nAA\n"


def test_only_the_first_packing_wins(player):
    player.visit("fillit", SQUARE_AND_BAR)
    player.drag(player.item("pieces", "piece A"), (0, 0))
    player.drag(player.item("pieces", "piece B"), (0, 3))
    expect(player.notice).to_contain_text("not the first packing")
    expect(player.faults).to_have_count(1)
    player.drag((2, 3), (2, 2))
    expect(player.won).to_be_visible()
