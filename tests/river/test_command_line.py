import json

import pytest

from puzzles import river
from tests.river.boards import PICTURE, SMALL, SMALL_BOOKLET, open_water
from tests.support import run, run_json


@pytest.fixture
def card(tmp_path):
    path = tmp_path / "my card.river"
    path.write_text(PICTURE)
    return path


@pytest.mark.parametrize("options", [(), ("--fewest", "steps"), ("--json",)])
@pytest.mark.parametrize("text", [PICTURE, "S-F", "held: 1\nS o F"], ids=["card", "open", "held"])
def test_check_reads_what_solve_prints(card, text, options):
    card.write_text(text)
    solved = run("river", "solve", card, *options)
    checked = run("river", "check", card, "-", stdin=solved.stdout)
    assert (solved.returncode, checked.returncode, checked.stdout) == (0, 0, "correct\n")


def test_json_has_the_solution_in_three_forms():
    status, [result] = run_json("river", "solve", "-", stdin=river.format_json(SMALL))
    assert status == 0
    assert result["solution"][0] == [[22, 32], [13, 23]]
    assert result["booklet"] == SMALL_BOOKLET
    assert river.check(SMALL, json.dumps(result["steps"])) is None


def test_an_illegal_move_is_wrong_and_bad_syntax_is_invalid(card):
    status, [result] = run_json("river", "check", card, "--moves", "2G-LN GL-QS")
    assert (status, result["error"]["move"], result["error"]["kind"]) == (1, 2, "wrong_length")
    done = run("river", "check", card, "--moves", "2G-LN GL")
    assert (done.returncode, done.stderr[:12]) == (2, "--moves:1:7:")


def test_a_hint_extends_the_moves_or_names_their_fault(card):
    assert run("river", "hint", card, "--moves", "2G-LN").stdout == "2G-LN GL-NS\n"
    status, [result] = run_json("river", "hint", card, "--moves", "walk 99, place 3")
    assert (status, result["hint"]["kind"]) == (1, "illegal")


def test_files_in_parallel_keep_their_order_and_their_verdicts(card, tmp_path):
    texts = {"cut-off": "S-o . F", "bad": "S-.", "huge": river.format(open_water(15, 5))}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    status, results = run_json(
        "river", "solve", card, *texts, "--jobs", 2, "--timeout", 0.5, cwd=tmp_path
    )
    assert [each["status"] for each in results] == ["solved", "unsolvable", "invalid", "timeout"]
    assert status == 3


def test_the_picture_has_a_board_for_each_move(card, tmp_path):
    run("river", "solve", card, "--picture", tmp_path / "steps.svg")
    assert "3. LN-S9" in (tmp_path / "steps.svg").read_text()


def test_generate_gives_the_same_board_in_every_process():
    arguments = ("river", "generate", "--seed", 3, "--level", "beginner", "--min-moves", 7)
    boards = {run(*arguments, env={"PYTHONHASHSEED": seed}).stdout for seed in "12"}
    [board] = map(river.parse, boards)
    assert len(river.step_through(board, river.solve(board))) == 8
