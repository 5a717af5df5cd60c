"""Picture files on the page: three grids, copies, moves and gaps."""

import re

import pytest
from playwright.sync_api import expect

from puzzles import tile
from puzzles._tile.drawing.solids.sheet import sheet_for
from tests.support import run
from tests.web.player import PHONE

HEXAGONS = "grid: hex\nboard:\n . .\n. . .\n . .\npiece bar:\n# # #\npiece pair x2:\n# #\n"
TRIANGLES = "grid: triangle\nboard:\n^v^\nv^v\npiece half x2:\n^v^\n"


def at(text, cell):
    """The place of a cell's centre, as the player's helper counts it on squares."""
    drawing = tile.draw(tile.parse(text))
    x, y = drawing.geometry.centre(cell)
    return x - drawing.frame.left - 0.5, y - drawing.frame.top - 0.5


def test_hexagons_are_dragged_and_copies_counted(player):
    player.visit("tile", HEXAGONS)
    expect(player.survey).to_have_text("3 solutions from here")
    expect(player.tray("pieces").locator(".badge")).to_have_text("\u00d72")
    player.drag(player.item("pieces", "piece pair"), at(HEXAGONS, (1, 0)))
    expect(player.tray("pieces").locator(".badge")).to_have_text("\u00d71")
    player.drag(at(HEXAGONS, (3, 0)), at(HEXAGONS, (3, 2)))
    assert player.position["answer"].split()[-2:] == ["pair1", "pair1"]
    player.click(player.item("pieces", "piece bar"), at(HEXAGONS, (0, 1)))
    player.drag(player.item("pieces", "piece pair"), at(HEXAGONS, (1, 0)))
    expect(player.won).to_be_visible()
    saved = player.save("Challenge")
    assert saved.suffix == ".tiling"
    assert run("tile", "check", saved, player.save("Answer")).returncode == 0


def test_triangles_turn_and_land_the_right_way_up(player):
    player.visit("tile", TRIANGLES)
    player.drag(player.item("pieces", "piece half"), at(TRIANGLES, (0, 0)))
    player.hover(player.item("pieces", "piece half"))
    player.press("r", "r", "r")
    player.click(player.item("pieces", "piece half"), at(TRIANGLES, (0, 1)))
    expect(player.won).to_be_visible()
    player.hover(at(TRIANGLES, (1, 1)))
    player.press("h")
    assert player.position["answer"].split() == ["half1"] * 3 + ["."] * 3


def test_the_cursor_steps_from_hexagon_to_hexagon(player):
    player.visit("tile", HEXAGONS)
    player.item("pieces", "piece pair").focus()
    player.press("Enter", "ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp", "ArrowRight")
    player.press("ArrowLeft", "ArrowLeft", "Enter")
    assert player.position["answer"].split()[:2] == ["pair1", "pair1"]


@pytest.mark.parametrize("name", ["hex-calendar", "hexiamonds", "genius-square"])
def test_a_built_in_picture_is_hinted_and_solved(player, name):
    player.visit("tile")
    player.pick(name)
    player.hint()
    expect(player.notice).to_contain_text(re.compile("laid (the .* )?piece"))
    player.click("Solve")
    expect(player.won).to_be_visible()


def test_fingers_build_a_cube_and_undo_takes_off_a_whole_piece(new_player):
    player, cube = new_player(**PHONE), tile.parse("board: 2x2x2\npieces: L3 x2 I2")
    player.visit("tile", tile.format(cube))
    sheet = sheet_for(cube.lattice, cube.board)
    for piece, cells in tile.solve(cube).placements:
        player.tap(player.item("pieces", f"piece {piece}"), *sheet.placed(cells))
    expect(player.won).to_have_text("✓ Solved")
    player.tap("Undo")
    expect(player.score).to_have_text("2 of 3 pieces laid")
    expect(player.tray("pieces").locator("[aria-pressed=true]")).to_have_count(0)


def test_keys_lay_a_piece_across_layers(player):
    player.visit("tile", "board: 2x1x2\npieces: I2 x2")
    player.item("pieces", "piece I2").focus()
    player.press("Enter")
    player.press("Enter", "r")
    player.press("ArrowRight", "ArrowRight", "ArrowDown")
    expect(player.page.locator("#spoken")).to_contain_text("layer 2, row 1, column")
    player.press("ArrowLeft", "Enter")
    assert player.position["answer"].split() == ["I2_1", ".", "|", "I2_1", "."]
    player.click("Solve")
    player.click("Next step")
    expect(player.won).to_be_visible()


def test_a_tetrahedron_is_built_by_tapping_its_hexagons(player):
    player.visit("tile")
    player.pick("tetrahedron")
    challenge = tile.builtin("tetrahedron")
    sheet = sheet_for(challenge.lattice, challenge.board)
    for name, cells in tile.solve(challenge).placements:
        player.click(player.item("pieces", f"piece {name}"))
        for x, y in map(sheet.grid.centre, sheet.placed(cells)):
            player.click((x - 0.5, y - 0.5))
    expect(player.won).to_be_visible()
