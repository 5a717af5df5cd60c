"""What the browser keeps: marks, positions, the player's own challenges, and earlier versions'."""

import json
from datetime import date, timedelta

import msgspec
import pytest
from playwright.sync_api import expect

from puzzles._tile.page.settings import Scene, with_scene
from tests.play.seat import Seat
from tests.support import ROOT
from tests.web.player import CHALLENGES
from tests.web.serving import server_thread

RELEASED = json.loads((ROOT / "tests/released/positions.json").read_text())
CROSSING = (2, 4), (2, 5), (2, 3), (2, 2), (2, 3), (2, 1), (2, 0)


def keep_as_released(player, kept):
    player.page.goto(f"{player.address}icon.svg")
    script = "kept => Object.entries(kept).forEach(entry => localStorage.setItem(...entry))"
    player.page.evaluate(script, {f"puzzles.{key}": json.dumps(kept[key]) for key in kept})


def test_only_the_players_own_win_is_marked_and_the_best_one_stays(player):
    player.visit("river", CHALLENGES["river"])
    player.click("Solve")
    expect(player.won).to_have_text("Solved with help")
    player.click("Reset", "Hint", "Hint", *CROSSING[3:])
    expect(player.won).to_have_text("Solved with help")
    assert player.listed("Your own") == ["testSolved with help"]

    roundabout = (*CROSSING[:-1], (2, 1), (2, 3), *CROSSING[-3:])
    for moves, best in ((roundabout, 4), (CROSSING, 2), (roundabout, 2)):
        player.click("Reset", *moves)
        expect(player.won).to_have_text("✓ Solved")
        expect(player.page.locator("#best")).to_contain_text(f"{best} plank moves")
    player.reload()
    assert player.listed("Your own") == ["test✓ 2 plank moves"]
    player.click("Next")
    expect(player.name).to_have_text("beginner-01")
    expect(player.button("Next")).not_to_contain_class("primary")


def test_each_challenge_keeps_its_position_and_its_undo(player):
    player.visit("fold")
    player.hint()
    first = player.position
    player.click("Edit")
    player.pick("beginner-02")
    expect(player.button("Undo")).to_be_disabled()
    player.hint()
    second = player.position
    player.pick("beginner-01")
    assert player.position == first
    expect(player.button("Undo")).to_be_enabled()
    player.reload()
    player.pick("beginner-02")
    assert player.position == second


def test_edited_challenges_stay_in_the_list_until_deleted(player):
    player.visit("fold")
    player.hint()
    played = player.position
    player.click("Edit", "Hole", (5, 4))
    assert len(player.listed("Your own")) == 1
    player.click("Undo")
    expect(player.name).to_have_text("beginner-01")
    player.click("Redo", (5, 3), "Done")
    edited = player.position
    player.click("Edit", "Clear")
    assert len(player.listed("Your own")) == 2
    player.pick("beginner-01")
    assert player.position["answer"] == played["answer"]

    player.reload()
    player.click(player.name, f"Rename {edited['name']}")
    player.page.keyboard.type("<i>Tuesday</i>\n")
    player.click(player.entry("<i>Tuesday</i>"))
    assert player.position["challenge"] == edited["challenge"]
    player.click(player.name, "Delete <i>Tuesday</i>", "Bring it back", "Delete <i>Tuesday</i>")
    player.reload()
    assert len(player.listed("Your own")) == 1


def test_a_blank_sheet_is_not_kept_when_another_takes_its_place(player):
    player.visit("tile", CHALLENGES["tile"])
    player.click("Edit", "New puzzle", "Hexagons", "Triangles")
    assert player.listed("Your own") == ["my-puzzleDraft", "test"]


def test_a_file_never_replaces_another_of_its_name(player):
    player.visit("fold")
    for text in ("A.\n", "A...\n", "A.\n"):
        player.open(text, "grid.fold")
    assert player.listed("Your own") == ["grid", "grid-2"]


def test_a_game_outlives_a_change_to_its_file(new_player, tmp_path):
    (tmp_path / "grid.fold").write_text(CHALLENGES["fold"])
    with server_thread(tmp_path) as address:
        player = new_player(address)
        player.visit("fold")
        player.pick("grid.fold")
        player.hint()
        begun = player.position
        (tmp_path / "grid.fold").write_text("A.\n")
        player.reload()
        assert player.position["challenge"] == "A.\n"
        player.pick("grid")
        assert player.position == begun


def test_a_saved_answer_opens_again_on_its_own_challenge(player):
    for game in CHALLENGES:
        player.visit(game)
        player.hint()
        position, saved = player.position, player.save("Answer")
        player.click("Reset", "Next")
        player.open(saved.read_text(), saved.name)
        assert player.position["name"] == position["name"]
        assert player.save("Answer").read_text() == saved.read_text()
        assert player.position["answer"]
    player.visit("fold", CHALLENGES["fold"])
    player.open("BR AR AD AR\n", "from the command line.txt")
    expect(player.won).to_have_text("Solved with help")


def test_all_that_version_1_kept_is_taken_over(player):
    kept = {f"position.{game}": position for game, position in RELEASED.items()}
    keep_as_released(player, kept | {"game": "river", "theme": "dark"})
    player.page.goto(player.address)
    expect(player.page.locator("#title")).to_have_text("River Crossing")
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    for game, position in RELEASED.items():
        player.visit(game)
        unusual = {name: value for name, value in position["settings"].items() if value != "play"}
        assert player.position.items() >= (position | {"settings": unusual}).items()
        expect(player.name).to_have_text(player.title(position["name"]))
        assert player.listed("Your own") == []
        # Version 1 did not say who had solved it.
        expect(player.page.locator("#best")).to_be_hidden()
    assert not [key for key in player.page.evaluate("Object.keys(localStorage)") if "posi" in key]


def test_all_that_version_2_kept_is_taken_over(player):
    stored = json.loads((ROOT / "tests/released/storage-2.json").read_text())
    kept = {key.removeprefix("puzzles."): json.loads(text) for key, text in stored.items()}
    keep_as_released(player, kept)
    for game in CHALLENGES:
        player.visit(game)
        assert player.position == kept[f"v2.{game}.{kept[f'v2.{game}']}"]["position"]
    now = player.page.evaluate("({...localStorage})")
    for key, old in kept.items():
        if "/" in key:
            record = json.loads(now[f"puzzles.{key.replace('v2', 'v3', 1)}"])
            assert record["position"] == old["position"]
            assert record["marks"] == ([old["best"]] if "best" in old else [])
            assert f"puzzles.{key}" not in now
    player.visit("tile")
    player.pick("my-puzzle")
    expect(player.page.get_by_role("textbox", name="Labels", exact=True)).to_have_value("1-99")


@pytest.mark.parametrize("name", ["my-challenge", "beginner-01"])
def test_a_challenge_of_ones_own_from_version_1_joins_the_list(player, name):
    position = RELEASED["fold"] | {"name": name, "challenge": "A...\n", "answer": "", "tour": ""}
    keep_as_released(player, {"position.fold": position})
    with player.failing("resume"):
        player.visit("fold")
    player.click("Try again")
    assert player.position["challenge"] == "A...\n"
    assert player.listed("Your own") == [name]


def test_a_full_storage_is_told_and_play_goes_on(player):
    player.visit("fold")
    player.page.evaluate("""() => {
      for (let size = 1 << 23, key = 0; size; key++) {
        try { localStorage.setItem(key, "x".repeat(size)); } catch { size >>= 1; }
      }
    }""")
    player.click("Hint", "Hint", "Next")
    player.pick("beginner-01")
    expect(player.score).to_contain_text("1 fold")
    expect(player.page.get_by_role("alert")).to_contain_text("storage is full")
    player.page.evaluate("localStorage.clear()")
    player.click("Hint", "Hint")
    expect(player.page.get_by_role("alert")).to_be_hidden()
    player.reload()
    expect(player.score).to_contain_text("2 folds")


def record_of(position, past=()):
    return {"position": position, "past": list(past), "future": [], "marks": [], "time": 1}


def solved_daily(first, days):
    """A calendar's position with pieces kept for each day. One solution stands in for all."""
    seat, settings = Seat("tile", builtin="a-puzzle-a-day"), {}
    start = msgspec.to_builtins(seat.position)
    seat.do("solve")
    game = seat.game
    for day in (first + timedelta(number) for number in range(days)):
        solved = game.at(with_scene(game.state, Scene("monday", day)))
        settings |= game.at(solved.in_scene(Scene("monday", day + timedelta(1)))).position.settings
    return start | {"settings": settings}


def test_ten_years_of_daily_play_fit_with_room_to_spare(player):
    """Python plays all but the last day, which the page plays with an Undo and a new move."""
    key, days = "v3.tile.builtin/a-puzzle-a-day", 3653
    position = solved_daily(date(2040, 1, 1), days - 1)
    keep_as_released(player, {key: record_of(position)})
    player.page.goto(f"{player.address}#tile/a-puzzle-a-day/{position['settings']['date']}")
    expect(player.score).to_contain_text("December 2049")
    player.game = "tile"
    player.hint()
    player.click("Undo", "Solve", "Next day")
    expect(player.score).to_contain_text("1 January 2050")
    expect(player.page.get_by_role("alert")).to_be_hidden()
    stored = player.page.evaluate("({...localStorage})")
    assert not [name for name in stored if "deleted" in name]
    record = json.loads(stored[f"puzzles.{key}"])
    assert sum(name.startswith("moves ") for name in record["position"]["settings"]) == days
    full_history = 1000 * max(len(json.dumps(step)) for step in record["past"])
    assert sum(map(len, stored.values())) + full_history < 1_500_000  # Of about 5 million.


def test_undone_moves_that_an_earlier_release_kept_go_back_to_their_challenge(player):
    player.visit("fold")
    player.hint()
    played = player.position
    player.click("Reset")
    record = record_of(played, [{"answer": "", "assisted": False}])
    entry = {"game": "fold", "id": "builtin/beginner-01", "record": record, "deleted": "undone"}
    keep_as_released(player, {"v3.deleted.fold.1.undone": entry})
    player.visit("fold")
    player.click(player.name, player.page.locator("summary"), "Put back beginner-01")
    assert player.position == played


def test_a_forbidden_storage_is_told_and_play_goes_on(player):
    player.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get() { throw new DOMException("forbidden"); } });""")
    player.visit("fold", CHALLENGES["fold"])
    player.click("Hint", "Hint", "Next")
    player.pick("test")
    expect(player.score).to_contain_text("1 fold")
    expect(player.page.get_by_role("alert")).to_contain_text("will lose your progress")


def test_a_game_on_the_mirrored_bedlam_cube_keeps_its_undo_steps_and_its_mark(player):
    released = json.loads((ROOT / "tests/released/mirrored-toys.json").read_text())["positions"]
    position = released["bedlam begun"]
    mark = {"challenge": position["challenge"], "cost": 0, "text": "Solved"}
    past = [{"answer": ""}, {"answer": released["tour"]["tour"]}]
    record = record_of(position) | {"past": past, "marks": [mark]}
    keep_as_released(player, {"v3.tile.builtin/bedlam": record})
    player.visit("tile")
    player.pick("bedlam")
    opened = player.position
    assert opened["challenge"] != position["challenge"]
    expect(player.page.locator("#best")).to_have_text("Solved")
    for laid in (3, 0):
        player.click("Undo")
        expect(player.score).to_have_text(f"{laid} of 13 pieces laid")
        assert player.position["challenge"] == opened["challenge"]
    player.click("Redo", "Redo")
    assert player.position == opened
