import json

import pytest

from puzzles import laser
from tests.laser.examples import CARD, SOLVED, challenge, position
from tests.support import run, run_json


@pytest.fixture
def card(tmp_path):
    path = tmp_path / "my cárd.laser"
    path.write_text(CARD)
    return path


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_check_reads_what_solve_prints(card, flags):
    solved = run("laser", "solve", card, *flags)
    checked = run("laser", "check", card, "-", stdin=solved.stdout)
    assert (solved.returncode, checked.returncode, checked.stdout) == (0, 0, "correct\n")


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_hint_reads_what_hint_prints(card, flags):
    first = run("laser", "hint", card, *flags)
    status, (report,) = run_json("laser", "hint", card, "-", stdin=first.stdout)
    assert (status, report["hint"]["cells"]) == (0, [[3, 4]])


def test_the_json_solution_is_25_tokens(card, tmp_path):
    picture = tmp_path / "maze.png"
    _, (report,) = run_json("laser", "solve", card, "--picture", picture)
    assert laser.parse_answer(None, json.dumps(report["solution"])) == position(SOLVED)
    assert report["solution"][4] == {
        "type_": "TargetMirror",
        "orientation": "West",
        "lit": True,
        "target_lit": True,
        "must_light": True,
    }
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_stray_beams_is_an_option():
    text = laser.format(challenge("L> S\\ T<"))
    strict = run("laser", "count", "-", stdin=text)
    loose = run("laser", "count", "-", "--stray-beams", stdin=text)
    assert (strict.returncode, strict.stdout) == (1, "0\n")
    assert (loose.returncode, loose.stdout) == (0, "1\n")


def test_no_solution_comes_with_a_plain_reason():
    done = run("laser", "solve", "-", stdin=CARD.replace("S M", "M"))
    assert done.returncode == 1
    assert "0 beam splitters" in done.stdout


def test_bad_input_names_its_kind():
    status, (report,) = run_json("laser", "solve", "-", stdin=CARD.replace("L>", "."))
    assert (status, report["error"]["kind"]) == (2, "no_laser")


def test_a_timeout_is_not_a_count():
    text = laser.format(challenge("", "L T T T T T S S M C"))
    status, (report,) = run_json("laser", "count", "-", "--timeout", 0.05, stdin=text)
    assert (status, report["status"]) == (3, "timeout")


def test_export_and_show_convert_both_ways(card):
    exported = run("laser", "export", card).stdout
    assert json.loads(exported)["targets"] == 2
    assert run("laser", "show", "-", stdin=exported).stdout == CARD


def test_list_shows_the_collection():
    lines = run("laser", "list").stdout.splitlines()
    assert [line.split()[0] for line in lines] == laser.builtin_names()


def test_export_warns_of_a_hand_that_laser_mazer_has_no_room_for():
    for hand, warns in (("L T T T S S", False), ("L T T T S S M", True)):
        done = run("laser", "export", "-", stdin=f"targets: 1\nhand: {hand}\n" + ". . . . .\n" * 5)
        assert (done.returncode, "hand has 6 places, not 7" in done.stderr) == (0, warns)


def two_target_card(targets, hand):
    return f"targets: {targets}\nhand: {hand}\nL> . . . T<\n" + ". . . . .\n" * 3 + ". . T^ . .\n"


@pytest.mark.parametrize("verb", ["solve", "count", "hint"])
@pytest.mark.parametrize("targets", [1, 3])
def test_a_card_that_is_solvable_with_other_targets_says_so(verb, targets):
    status, (result,) = run_json("laser", verb, "-", stdin=two_target_card(targets, "S"))
    assert (status, result["solvable_with_targets"]) == (1, [2])
    assert result["reason"].endswith("it can be solved with 'targets: 2'")


def test_a_card_that_no_number_of_targets_mends():
    assert run("laser", "solve", "-", stdin=two_target_card(1, "C")).stdout == "no solution\n"
