"""The editors, worked with a mouse, keys and fingers."""

from playwright.sync_api import expect

from puzzles import laser, river, tile
from tests.web.player import CHALLENGES, PHONE


def enter(player, label, text):
    field = player.page.get_by_label(label, exact=True)
    field.fill(text)
    field.blur()
    player.settle()


def test_a_calendar_is_painted_labelled_given_pieces_and_played(player):
    player.visit("tile")
    player.click("Edit", "New puzzle")
    enter(player, "Columns", "7")
    enter(player, "Rows", "7")
    player.drag((6, 0), (6, 1))
    player.drag((3, 6), (6, 6))
    player.click("Labels")
    enter(player, "Labels", "Jan-Dec\n1-31")
    player.reload()
    expect(player.score).to_have_text("41 cells to cover")
    player.click("Pieces", *(f"add {name}" for name in "LNPUVYX"), "Finish piece")
    player.drag((1, 1), (3, 1))
    player.drag((1, 2), (3, 2))
    expect(player.survey).to_contain_text("4 of 366 dates: Jul 15, 21; Sep 22; Dec 14")
    saved = player.save("Challenge")
    assert (saved.name, len(tile.parse(saved.read_text()).pieces)) == ("my-puzzle.tiling", 8)
    player.click("Done")
    player.page.get_by_label("Date", exact=True).fill("2031-07-16")
    expect(player.score).to_contain_text("16 July 2031")
    player.hint()
    assert player.position["answer"]


def test_fingers_make_a_puzzle_on_triangles(new_player):
    player = new_player(**PHONE)
    player.visit("tile", CHALLENGES["tile"])
    player.click("Edit", "Triangles", "Empty")
    player.slide((1, 0.8), (2, 0.8))
    player.click("Pieces")
    player.slide((3, 0.8), (4, 0.8))
    expect(player.score).to_have_text("3 cells to cover, 3 in 1 piece")
    player.click("Solve")
    expect(player.won).to_be_visible()


def test_a_proof_is_shown_on_the_board_that_is_being_painted(player):
    player.visit("tile", "board: 4x4\npieces: I2 any")
    player.click("Edit", (0, 0), (3, 3))
    expect(player.survey).to_contain_text("chequerboard")
    expect(player.page.locator("#picture [fill='#4a5463']")).to_have_count(1)
    player.click((0, 0), (3, 3))
    expect(player.survey).to_have_text("The sizes match: 36 solutions")


def test_must_light_stars_the_target_that_was_dragged_and_reset_takes_it_back(player):
    card = "targets: 1\nhand: T T\nL> . . . .\n" + ". . . . .\n" * 4
    player.visit("laser", card)
    player.click("Edit")
    player.drag(player.item("hand", "target mirror"), (2, 2))
    player.click("Star")
    edited = laser.parse(player.position["challenge"])
    assert (edited.grid[2, 2].must_light, edited.hand[0].must_light) == (True, False)
    player.click("Reset")
    assert laser.parse(player.position["challenge"]) == laser.parse(card)


def test_a_river_is_cleared_and_planks_are_dragged(player):
    player.visit("river")
    player.click("Edit", "Clear")
    expect(player.score).to_have_text("0 stumps, 0 planks")
    expect(player.page.locator("#picture text")).to_have_count(35)
    player.click((2, 6), (2, 4), (2, 2), "Finish", (2, 0))
    player.drag((2, 4), (2, 6))
    assert river.parse(player.position["challenge"]) == river.parse(CHALLENGES["river"])


def test_a_new_colour_changes_no_other(player):
    player.visit("fold", "...C\n....\n")
    player.click("Edit")
    paint = player.page.locator("#picture path[fill^='#']:not([class*=fill-])")
    before = paint.get_attribute("fill")
    player.drag((0, 1), (3, 1))
    assert player.position["challenge"] == "...C\nAAAA\n"
    assert paint.first.get_attribute("fill") == before
