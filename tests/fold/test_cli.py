import json

import pytest

from tests.support import run, run_json


@pytest.mark.parametrize("grid", ["A..\n..B\n", "AB\n"])
def test_check_and_hint_read_what_solve_prints(grid, tmp_path):
    path = tmp_path / "é grid.fold"
    path.write_text(grid)
    plain, whole = run("fold", "solve", path).stdout, run("fold", "solve", path, "--json").stdout
    for answer in (plain, whole, json.dumps(json.loads(whole)["solution"])):
        assert run("fold", "check", path, "-", stdin=answer).stdout == "correct\n"
    assert run("fold", "hint", path, "-", stdin=plain).stderr == "the grid is full\n"


def test_fewest_folds():
    grid = "AA\n..\nBC\n"
    assert run("fold", "solve", "-", "--fewest", "folds", stdin=grid).stdout == "AD\n"
    arguments = ("fold", "check", "-", "--moves", "BU CU", "--fewest", "folds")
    status, (result,) = run_json(*arguments, stdin=grid)
    assert (status, result["error"]["kind"]) == (1, "not_fewest")
    status, (result,) = run_json("fold", "hint", *arguments[2:], stdin=grid)
    assert (status, result["hint"]["kind"]) == (1, "dead_end")
    assert "in the fewest folds after fold 1 (B up): take back 2" in result["hint"]["message"]
    assert run("fold", "count", "-", stdin=grid).stdout == "2\n"


@pytest.mark.parametrize(
    ("grid", "status", "words"),
    [
        ("A..\n", 1, "no doublings add up to 3 cells"),
        ("..\n", 1, "no tiles"),
        ("A \n \n", 2, "-:2:2: the rows are of unequal length"),
        ("A. \n...\n", 1, "-:1:3: warning: the grid has both '.' and spaces"),
    ],
)
def test_what_solve_says_of_grids_that_it_cannot_solve(grid, status, words):
    done = run("fold", "solve", "-", stdin=grid)
    assert done.returncode == status
    assert words in done.stdout + done.stderr


@pytest.mark.parametrize("size", ["12", "1x5", "5x257"])
def test_bad_sizes(size):
    done = run("fold", "generate", "--size", size)
    assert done.returncode == 2
    assert "--size" in done.stderr


def test_a_first_or_last_row_of_spaces_gets_a_warning():
    for text, start in (
        ("  \nAA\n", "-:1:1: warning: the first"),
        ("AA\n  \n", "-:2:1: warning: the last"),
    ):
        done = run("fold", "solve", "-", stdin=text)
        assert (done.returncode, done.stderr[: len(start)]) == (0, start)
