"""What the games say and keep as they are played in a browser."""

from playwright.sync_api import expect

from puzzles import tile
from tests.web.player import CHALLENGES


def switch(player, name):
    player.click(player.page.get_by_role("switch", name=name))


def test_a_calendar_keeps_its_pieces_today_and_generates_a_calendar(player):
    text = tile.format(tile.builtin("a-puzzle-a-day"))
    player.visit("tile", text.replace("month", "months").replace("day", "days"))
    date = player.score.inner_text()
    player.hint()
    begun = player.position["answer"]
    player.click("Today")
    assert player.position["answer"] == begun
    player.click("Reset")
    player.drag(player.tray("pieces").get_by_role("button").nth(1), (1, 2))
    poses = {player.position["answer"]}
    for _ in range(2):
        player.press("r")
        poses.add(player.position["answer"])
    assert len(poses) == 3
    player.generate("beginner")
    expect(player.score).to_have_text(date)
    expect(player.survey).to_have_text("1 solution from here")
    expect(player.tray("pieces").get_by_role("button")).to_have_count(3)


def test_a_tiling_marks_its_dead_end_and_steps_to_another_solution(player):
    player.visit("tile", "board: 4x2\npieces: L4 x2")
    player.drag(player.item("pieces", "piece L4"), (0, 0))
    expect(player.notice).to_contain_text("does not fit")
    player.press("r")
    player.drag(player.item("pieces", "piece L4"), (1, 0))
    player.click("Check")
    expect(player.notice).to_contain_text("take off piece L4_1 to go on. The cell at row")
    expect(player.faults).to_have_count(1)
    player.click("Reset", "Solve")
    shown = player.position["answer"]
    player.click("Another solution")
    assert player.position["answer"] != shown
    player.click("Reset")
    switch(player, "No flipping")
    expect(player.survey).to_have_text("1 solution from here")


def test_laser_check_is_red_only_at_a_dead_end(player):
    player.visit("laser", CHALLENGES["laser"])
    player.click("Hint")
    expect(player.notice).to_contain_text("look at the starred target mirror")
    player.click(*["Hint"] * 3)
    expect(player.notice).to_contain_text("added the double mirror at row 5, column 4, slanting")
    player.click("Check")
    expect(player.notice).to_contain_text("on track")
    expect(player.faults).to_have_count(0)
    player.click((3, 4), (3, 4), "Check")
    expect(player.notice).to_contain_text("turn the double mirror at row 5, column 4")
    expect(player.faults).to_have_count(1)


def test_stray_beams_win_once_they_are_allowed(player):
    player.visit("laser", "targets: 1\nhand: S\nL> . . . T<\n" + ". . . . .\n" * 4)
    player.drag(player.item("hand", "beam splitter"), (2, 0))
    expect(player.won).to_be_hidden()
    switch(player, "Allow stray beams")
    expect(player.won).to_be_visible()


def test_a_lost_fold_is_taken_back_after_a_reload(player):
    player.visit("fold", "AA\n..\nBC\n")
    switch(player, "Fewest folds only")
    player.press("b", "ArrowUp")
    player.reload()
    player.click("Hint")
    expect(player.notice).to_contain_text("after fold 1")
    player.click("Back on track")
    expect(player.score).to_have_text("0 folds, 2 cells left")


def test_river_planks_answer_every_click(player):
    player.visit("river", CHALLENGES["river"].replace("23,33", "3,13 23,33"))
    player.click((2, 1))
    expect(player.notice).to_contain_text("out of reach")
    player.click((2, 5), (2, 5))
    expect(player.score).to_have_text("0 plank moves")
    player.page.get_by_label("Booklet string").fill("3L-LN 3L-LN")
    player.press("Enter")
    expect(player.notice).to_have_text("move 2: plank 3L is not there")
    expect(player.score).to_have_text("0 plank moves")
    switch(player, "Count every step")
    expect(player.score).to_contain_text("steps")


def test_fillit_opens_unspoiled_and_check_leaves_build_alone(player):
    player.visit("fillit")
    expect(player.page.locator("#picture text")).to_have_count(0)
    player.click("Build", "Check")
    expect(player.notice).to_contain_text("Smallest square")
    expect(player.page.locator("#picture text")).to_have_count(0)
