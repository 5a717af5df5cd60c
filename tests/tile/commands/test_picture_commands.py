"""The commands on picture files: labels, the most and the smallest, proofs, and long jobs."""

import json

import pytest

from puzzles import Control, tile
from puzzles._protocol.puzzle import Request
from puzzles._tile.commands import best_reports, explanations
from puzzles._tile.commands.descriptions import DESCRIPTIONS
from tests.support import run, run_json
from tests.tile.maps import drawn

TRIANGLE_OF_HEXAGONS = "grid: hex/board:/    ./   . ./  . . ./ . . . ./. . . . ./piece any:/# # #"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "mine.tiling").write_text(text.replace("/", "\n"))
        return tmp_path / "mine.tiling"

    return save


def test_every_board_has_a_description_and_a_summary():
    _, boards = run_json("tile", "list")
    assert {board["name"]: board["description"] for board in boards} == DESCRIPTIONS
    assert all("cells" in board["summary"] for board in boards)


@pytest.mark.parametrize(
    "name", ["tetrahexes", "pentahexes", "hexiamonds", "heptiamonds", "hexominoes", "y-15x15"]
)
def test_check_reads_what_solve_prints(name):
    assert run("tile", "check", name, "-", stdin=run("tile", "solve", name).stdout).returncode == 0


@pytest.mark.parametrize(("name", "due"), [("kanoodle", 371_020), ("iq-puzzler-pro", 4_331_140)])
def test_the_published_counts_take_turned_boards_as_different(name, due):
    assert tile.count(tile.builtin(name)).solutions == due


def test_the_hexagonal_calendar_solves_every_date():
    assert tile.verify(tile.builtin("hex-calendar")) == []


def test_dice_labels_come_in_any_order():
    dice = ["F1", "c4", "A1", "B2", "E5", "F6", "A5"]
    one, other = (
        run("tile", "solve", "genius-square", "--leave", ",".join(order)).stdout
        for order in (dice, dice[::-1])
    )
    assert (one, one.split()[:6:4]) == (other, ["*", "*"])
    twice = run("tile", "solve", "genius-square", "--leave", ",".join([*dice[:6], "f1"]))
    assert "'F1' is given twice" in twice.stderr


def test_a_label_wins_over_a_number(saved):
    file = saved("board:/3 1 2/area die: 3 1 2/pieces: I1 x2")
    assert run("tile", "solve", file, "--leave", "3").stdout.split()[0] == "*"
    assert run(
        "tile", "verify", saved("board:/3 1 2/area die: 3 1 2/pieces: I2")
    ).stdout.startswith("no solution for die=1\n")


def test_labels_in_the_boards_language():
    board = drawn("language: de/board:/Mo Di Mi Do Fr Sa So/pieces: I1 x6")
    for word in ("Di", "dienstag", "Tuesday", "2"):
        assert tile.solve(board, leave=[word]).rows[0][1] == "*"


def test_labels_say_where_the_week_starts():
    words = "date", "2026-12-25", "-m", "calendarium"
    assert "--sunday-first is for maps" in run(*words, "--sunday-first").stderr
    assert run(*words).stdout.splitlines()[3].split()[7] == "*"


def test_placements_count_from_the_boards_leftmost_cell(saved):
    _, (found,) = run_json("tile", "solve", saved("board:/#../piece bar:/##"))
    assert found["placements"] == [{"piece": "bar", "cells": [[0, 0], [1, 0]]}]


def test_listing_takes_distinct_and_a_limit():
    assert len(run_json("tile", "solve", "pentomino-3x20", "--all", "--distinct")[1]) == 2
    words = "date", "2026-10-06", "-m", "a-puzzle-a-day", "--all"
    assert [len(run_json(*words, *more)[1]) for more in ((), ("--limit", 3))] == [7, 3]


def test_the_most_is_proved_and_checked(saved):
    file = saved("board: 4x3/pieces: L4 x2, O4 x2")
    status, (found,) = run_json("tile", "solve", file, "--most")
    assert (status, found["covered"], found["proved_best"]) == (0, 12, True)
    solved = run("tile", "solve", file, "--most")
    assert "12 of 12 cells" in solved.stderr
    assert "had to stay out" in solved.stderr
    verdicts = [run("tile", "check", file, "-", *f, stdin=solved.stdout) for f in ([], ["--most"])]
    assert [done.returncode for done in verdicts] == [1, 0]


def test_the_best_so_far_is_marked_as_a_time_out(monkeypatch):
    board = drawn("board: 5x1/pieces: I2 any")
    monkeypatch.setattr(
        best_reports, "most", lambda *_, **__: tile.most(board)._replace(proved=False)
    )
    report = best_reports.most_report(board, (), Request(Control()))
    assert (report.status.exit_code, report.fields["proved_best"]) == (3, False)
    assert "best so far" in report.note


@pytest.mark.parametrize(
    ("text", "form", "size"),
    [
        ("pieces: tetrominoes", "square", (5, 5)),
        ("pieces: tetrominoes", "rectangle", (7, 3)),
        ("grid: hex/pieces: size 3", "square", (4, 4)),
        ("grid: triangle/pieces: size 2 x3", "rectangle", (3, 1)),
    ],
)
def test_the_smallest_box_is_checked(text, form, size, saved):
    _, (found,) = run_json("tile", "solve", saved(text), "--smallest", form)
    assert (found["width"], found["height"]) == size
    grid = "\n".join(found["solution"])
    as_square = run("tile", "check", saved(text), "-", "--smallest", "square", stdin=grid)
    assert as_square.returncode == (form != "square")
    assert run("tile", "check", saved(text), "-", "--smallest", form, stdin=grid).returncode == 0


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("board: 8x8/pieces: pentominoes", "only 60 of 64 cells; the line 'gaps: yes'"),
        ("board: 5x5/pieces: pentominoes", "the board only 25; 'x0-1' after a piece"),
    ],
)
def test_areas_that_differ_get_advice(text, advice, saved):
    assert advice in run("tile", "solve", saved(text)).stdout


@pytest.mark.parametrize("verb", ["solve", "count", "verify"])
def test_a_proof_is_given_and_drawn(verb, tmp_path):
    words = "tile", verb, "mutilated-chessboard", "--picture", tmp_path / "proof.svg"
    status, (found,) = run_json(*words)
    weights = {(x, y): weight for x, y, weight in found["proof"]["weights"]}
    proof = tile.Proof(found["reason"], weights, found["proof"]["modulus"])
    assert (status, tile.check_proof(tile.builtin("mutilated-chessboard"), proof)) == (1, None)
    assert 'fill="#4a5463"' in (tmp_path / "proof.svg").read_text()


def test_piped_text_shows_the_weights_that_it_speaks_of(saved):
    done = run("tile", "solve", saved(TRIANGLE_OF_HEXAGONS))
    assert (done.stdout.count("\n"), "shown" in done.stdout) == (1, True)
    assert sum(word.lstrip("-").isdigit() for word in done.stderr.split()[:23]) == 15


def test_no_time_for_a_proof_leaves_the_verdict():
    obstacle = explanations.explain(drawn(TRIANGLE_OF_HEXAGONS), None, Control(0))
    assert obstacle.reason == "the search tried every way"


@pytest.mark.parametrize("name", ["tetrahexes", "hexiamonds", "hex-calendar", "genius-square"])
def test_generating_on_any_grid_resumes(name, tmp_path):
    words = "tile", "generate", "--map", name, "--seed", 1, "--level", "beginner", "--out", tmp_path
    assert run(*words).stdout == run(*words).stdout == f"{tmp_path / 'beginner-01.tiling'}\n"
    assert tile.count(tile.parse((tmp_path / "beginner-01.tiling").read_text())).solutions == 1


@pytest.mark.parametrize(
    ("board", "pool"),
    [
        ("grid: hex/board:/  a   b/.   .   ./  .   ./area top: a b", "grid: hex/pieces: size 3 x2"),
        ("grid: triangle/board:/a ^ v ^ b/area end1: a b", "grid: triangle/pieces: size 2 any"),
    ],
)
def test_designing_on_any_grid(board, pool, saved, tmp_path):
    words = "tile", "design", saved(board), "--pool", "-", "--out", tmp_path / "out", "--json"
    done = run(*words, stdin=pool.replace("/", "\n"))
    files = [json.loads(line)["file"] for line in done.stdout.splitlines()]
    assert files
    assert all(file.endswith(".tiling") for file in files)
    assert run("tile", "verify", *files).returncode == 0


def test_print_info_shows_which_way_triangles_point(saved):
    done = run("date", "-p", "-m", saved("grid: triangle/board:/^v^v/piece x2:/^v"))
    assert done.stdout.startswith("Pieces:\nx2\n^A vA\n\nBoard:\n^. v. ^. v.\n")
