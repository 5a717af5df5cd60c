"""`puzzles tile` and `puzzles date`."""

import json
import subprocess
from dataclasses import replace
from itertools import product

import pytest

from puzzles import InputError, Level, tile
from tests.support import DATA, command, needs_data, run, run_json
from tests.tile.maps import rectangle


def open_cells(text):
    rows = (row.split() for row in text.splitlines())
    return {(x, y) for y, row in enumerate(rows) for x, label in enumerate(row) if label == "*"}


def test_a_date_is_solved_and_checks_out():
    solved = run("date", "2026-12-25")
    assert open_cells(solved.stdout) == {(7, 2), (4, 5), (1, 1)}
    checked = run("tile", "check", "datepuzzle", "-", "--leave", "12,25,5", stdin=solved.stdout)
    assert (checked.returncode, checked.stdout) == (0, "correct\n")


def test_sunday_first_on_a_map_file(tmp_path):
    path = tmp_path / "my board é.map"
    path.write_text(tile.format(tile.builtin("weekday")))
    assert (5, 7) in open_cells(run("date", "25", "Dec", "2026", f"--map={path}").stdout)
    path.write_text(path.read_text().replace("sunday first\n", ""))
    assert (4, 7) in open_cells(run("date", "2026-12-25", "-m", path).stdout)
    assert (5, 7) in open_cells(run("date", "2026-12-25", "-m", path, "--sunday-first").stdout)


def test_the_console_loop_goes_on_after_bad_lines_and_ends_with_the_input():
    typed = "\ufeff2 14 1\r\nfeb 14 1\n\n2 14\n13 1 1\n 1\t1 1"
    done = run("date", "--verify=false", stdin=typed)
    assert (done.returncode, done.stdout.count("*")) == (2, 6)
    assert "month 1 to 12, day 1 to 31, weekday 1 to 7" in done.stdout
    assert [line.split(": ")[0] for line in done.stderr.splitlines()] == ["-:2:1", "-:4:1", "-:5:1"]


@pytest.mark.parametrize(
    "flags",
    [
        ("-vm", "a-puzzle-a-day"),
        ("--verify=true", "--map=a-puzzle-a-day"),
        ("-pv",),
        ("-v", "true"),
        ("-p", "False", "--verify=TRUE"),
    ],
)
def test_the_spellings_of_verify(flags):
    done = run("date", *flags)
    assert (done.returncode, done.stdout.endswith("selections have a solution\n")) == (0, True)


def test_verify_lists_what_fails():
    status, (result,) = run_json("tile", "verify", "a-puzzle-a-day", "--no-flip")
    assert (status, result["selections"], [1, 3] in result["unsolvable"]) == (1, 372, True)


def test_a_map_without_areas_is_solved_once():
    assert len(run("date", "-m", "pentomino-3x20", stdin="1\n1\n").stdout.splitlines()) == 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("date", "03/04"), "ambiguous"),
        (("date", "today", "-m", "pentomino-3x20"), "--leave"),
        (("tile", "solve", "weekday"), "month 1 to 12, day 1 to 31, weekday 1 to 7"),
        (("tile", "hint", "weekday"), "say with --leave which cells stay open"),
        (("tile", "solve", "a-puzzle-a-day", "--leave", "Dek,1"), "no cell of month is labelled"),
        (("tile", "solve", "a-puzzle-a-day", "--leave", "1,1,Fri"), "one number for each area"),
        (("tile", "solve", "a-puzzle-a-day", "--leave", "13,1"), "month 13 is not from 1 to 12"),
        (("tile", "solve", "a-puzzle-a-day", "--leave", "month=1,dya=2"), "name each area once"),
        (("tile", "solve", "a-puzzle-a-day", "--leave", "month=1,2"), "neither like"),
    ],
)
def test_usage_errors(arguments, words):
    done = run(*arguments)
    assert (done.returncode, words in done.stderr) == (2, True)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_the_heat_map_has_each_date_at_its_worst_weekday(order):
    board = tile.builtin("weekday")
    counts = dict.fromkeys(product(*(area.numbers for area in board.areas)), 500)
    counts |= {(1, 28, 3): 0, (2, 30, 1): 0, (5, 6, 7): 9}
    board = replace(board, areas=[board.areas[n] for n in order])
    drawing = tile.draw_counts(board, {tuple(at[n] for n in order): counts[at] for at in counts})
    looks = [drawing.squares[cell] for cell in [(1, 28), (2, 30), (5, 6), (5, 7)]]
    assert [look.label for look in looks] == ["0", "0", "9", "500"]
    assert [look.fill == "fault" for look in looks] == [True, False, False, False]
    assert drawing.caption.endswith("its worst weekday; red for none (1)")


def test_count_by_date_with_a_heat_map(tmp_path):
    status, (result,) = run_json("tile", "count", "a-puzzle-a-day", "--picture", tmp_path / "a.svg")
    assert (status, result["count"], result["complete"]) == (0, 25_061, True)
    assert {"selection": [12, 25], "count": 92} in result["selections"]
    assert ">216</text>" in (tmp_path / "a.svg").read_text()


def test_all_lists_every_solution_once():
    done = run("tile", "solve", "a-puzzle-a-day", "--leave", "day=6, Month=10", "--all")
    assert len(set(done.stdout.strip().split("\n\n"))) == 7


@pytest.mark.parametrize(
    ("challenge", "reason"),
    [
        (rectangle(31, 31, *["##"] * 500), "no choice of pieces adds up to 961 cells"),
        (rectangle(4, 1, "##"), "the pieces cover only 2 of 4 cells"),
        (rectangle(4, 4, "#####", *["#"] * 11), "piece A must be used, and fits nowhere"),
    ],
)
def test_simple_reasons_are_given(challenge, reason):
    done = run("tile", "solve", "-", stdin=tile.format(challenge))
    assert (done.returncode, done.stdout.strip().split(";")[0]) == (1, f"no solution: {reason}")


def test_oddities_get_a_warning():
    done = run("tile", "solve", "-", stdin="1,1\nmap\nend map\npieces\npiece\n0,0\nend piece")
    assert (done.returncode, done.stdout, done.stderr[:14]) == (0, "A\n", "-:7:1: warning")


def test_a_board_whose_first_row_and_column_are_invalid_is_not_shifted():
    challenge = rectangle(3, 2, "##", invalid=frozenset({(0, 0), (1, 0), (2, 0), (0, 1)}))
    solution = tile.solve(challenge)
    assert str(solution) == "# # #\n# A A"
    assert set(tile.draw(challenge, solution).squares) == {(1, 1), (2, 1)}


@pytest.mark.parametrize(("level", "loose"), list(zip(Level, (4, 6, 8, 10), strict=True)))
def test_generated_maps_have_one_completion(level, loose):
    for seed in range(3):
        challenge = tile.generate(seed, level=level)
        assert sum(not piece.placed for piece in challenge.pieces) in (loose, loose + 1)
        assert len(list(tile.solutions(challenge))) == 1


def test_generating_from_a_calendar():
    challenge = tile.parse(run("tile", "generate", "--seed", 3, "--map", "weekday").stdout)
    assert (len(challenge.board), tile.count(challenge).solutions) == (47, 1)


@needs_data
def test_outside_edge_cases():
    rows = [line.split() for line in (DATA / "tile/edge/expected.tsv").read_text().splitlines()]
    _, results = run_json("tile", "verify", *(DATA / "tile/edge" / name for name, _ in rows))
    codes = {"solved": "0", "unsolvable": "1", "invalid": "2"}
    assert [codes[result["status"]] for result in results] == [code for _, code in rows]


SHORT = rectangle(
    10, 10, "##", areas=tuple(tile.Area(name, 1, ((0, y), (1, y))) for y, name in enumerate("ab"))
)


@pytest.mark.parametrize("words", [("verify",), ("count",), ("count", "--limit", 1)])
def test_a_reason_that_holds_for_every_selection(words):
    status, (result,) = run_json("tile", *words, "-", stdin=tile.format(SHORT))
    assert (status, result["reason"].split(";")[0]) == (1, "the pieces cover only 2 of 98 cells")


def test_a_map_generated_without_flips_is_unique_with_them_too():
    challenge = tile.generate(1, level="advanced", flip=False)
    assert tile.count(challenge) == tile.count(challenge, flip=False) == (1, True)


def test_date_reports_bad_input_as_json():
    assert run_json("date", "Feb", 30)[1][0]["status"] == "invalid"
    _, results = run_json("date", stdin="foo\n13 1 1\n1 1 1\n")
    assert [result["status"] for result in results] == ["invalid", "invalid", "solved"]


def test_a_switch_that_is_set_to_false_takes_no_date_with_it():
    done = run("date", "--verify", "false", "2026-12-25", "-p", "FALSE")
    assert done.stdout == run("date", "2026-12-25").stdout != ""


@pytest.mark.parametrize("cells", ["month=Dec,day=25,weekday=Fri", "december,25,FRI", "12,25,6"])
def test_leave_takes_labels(cells):
    solved = run("tile", "solve", "weekday", "--leave", cells)
    assert open_cells(solved.stdout) == {(5, 1), (3, 5), (5, 7)}


@pytest.mark.parametrize("typed", ["1 1 1\r\n2 2 2\r\n".encode("utf-16"), b"\n1 1 1\n2 2 2"])
def test_typed_lines_from_a_file(typed):
    done = subprocess.run(command("date", "--json"), input=typed, capture_output=True)
    found = [json.loads(line)["selection"] for line in done.stdout.splitlines()]
    assert found == [[1, 1, 1], [2, 2, 2]]


@pytest.mark.parametrize(
    "words", ["date today -m", "tile generate --seed 1 --map", "tile design --sizes 4"]
)
def test_every_command_that_reads_a_map_prints_its_warnings(words, tmp_path):
    text = tile.format(tile.builtin("a-puzzle-a-day")).removesuffix("end pieces\n")
    (tmp_path / "odd.map").write_text(text)
    done = run(*words.split(), "odd.map", cwd=tmp_path)
    assert done.stderr.startswith(f"odd.map:{len(text.splitlines())}:1: warning: the file ends")


def test_a_hint_never_blames_the_pieces_of_a_card(tmp_path):
    files = {
        "row.tiling": "board: 6x1\npieces: I1 I2 I3",
        "card.txt": ". a . . . .",
        "middle.txt": ". . a . . .",
        "stuck.txt": ". . a b b .",
        "bad.txt": "a a a a . .",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)

    def hint(card, *so_far):
        return run("tile", "hint", "row.tiling", *so_far, "--card", card, cwd=tmp_path)

    assert hint("middle.txt", "stuck.txt").stdout.startswith("dead end: take off piece b ")
    assert hint("middle.txt").stdout.split()[2] == "a"
    hopeless = hint("card.txt")
    assert (hopeless.returncode, "take off" in hopeless.stdout) == (1, False)
    refused = hint("bad.txt")
    assert (refused.returncode, "bad.txt" in refused.stderr) == (2, True)


def test_a_weekdays_initial_is_refused_where_it_could_be_two():
    calendar = tile.parse(
        "board:\nJan Feb Mar Apr May Jun Jul\nAug Sep Oct Nov Dec 1 2\n"
        + "".join(" ".join(map(str, range(day, day + 7))) + "\n" for day in (3, 10, 17, 24))
        + "31 . . . . . .\nS M T W T F S\npieces: I1 any"
    )
    assert tile.solve(calendar, leave=("Jan", "1", "Thu")).rows[7].index("*") == 4
    assert tile.solve(calendar, leave=("Jan", "1", "W")).rows[7].index("*") == 3
    with pytest.raises(InputError, match="'T' is on two cells of weekday"):
        tile.solve(calendar, leave=("Jan", "1", "T"))
