"""The referee against small programs, each with one deliberate fault."""

import os
from pathlib import Path

import pytest

from puzzles import InputError, fillit
from tests.support import ROOT, has_ended, run, run_json

OURS = ROOT / "fillit"
# $out is the right output, and $n the number of pieces in a good file.
PRELUDE = f'#!/bin/sh\nout=$("{OURS}" "$1")\nn=$(( ($(wc -c < "$1") + 1) / 21 ))\n'
ON_GOOD_FILES = '[ "$out" = error ] && echo error && exit 7\n'


def program(tmp_path, body):
    path = tmp_path / "their fillit; true"
    path.write_text(PRELUDE + body + "\n")
    path.chmod(0o755)
    return path


FAULTS = {
    "wrong_size": (
        ON_GOOD_FILES + 'echo "$out" | sed "s/$/./; \\$p; \\$s/././g" | sed "\\$s/[A-Z]/./g"',
        1,
    ),
    "not_first": (
        ON_GOOD_FILES
        + 'case "$out" in AAAA?....?....?....) echo "$out" | tac;; *) echo "$out";; esac',
        1,
    ),
    "illegal_output": (ON_GOOD_FILES + 'echo "$out" | tr C B', 3),
    "good_file_refused": ('[ $n -ge 2 ] && echo error || echo "$out"', 2),
    "bad_file_accepted": ('[ -s "$1" ] && echo "$out" || echo ..', 0),
    "crash": (ON_GOOD_FILES + '[ $n -ge 3 ] && kill -SEGV $$; echo "$out"', 3),
}


@pytest.mark.parametrize("kind", FAULTS)
def test_each_kind_is_found_and_shrunk(tmp_path, kind):
    body, pieces = FAULTS[kind]
    verdict = fillit.referee(program(tmp_path, body), max_pieces=3, timeout=10)
    (finding,) = verdict.findings
    assert (finding.kind, finding.input.count("#") // 4) == (kind, pieces)


def test_a_failure_in_a_large_file_is_cut_down_to_its_cause(tmp_path):
    body = ON_GOOD_FILES + '[ $n -ge 2 ] && grep -q "####" "$1" && echo error || echo "$out"'
    (finding,) = fillit.referee(program(tmp_path, body), max_pieces=6, timeout=10).findings
    assert finding.input == fillit.format(fillit.parse(finding.input))
    assert len(fillit.parse(finding.input).pieces) == 2


def test_our_own_program_passes(tmp_path):
    status, (result,) = run_json("fillit", "referee", OURS, "--timeout", 30, cwd=tmp_path)
    assert (status, result["findings"], result["reach"]) == (0, [], 26)
    assert not list(tmp_path.iterdir())


def test_slow_but_right_is_reach_and_no_fault(tmp_path):
    slow = program(tmp_path, ON_GOOD_FILES + '[ $n -ge 9 ] && sleep 60; echo "$out"')
    verdict = fillit.referee(slow, timeout=0.7)
    assert (verdict.findings, verdict.reach, verdict.too_slow_at) == ((), 8, 9)


def test_a_hang_on_a_bad_file_is_a_fault(tmp_path):
    hangs = program(tmp_path, '[ -s "$1" ] || sleep 60; echo "$out"')
    (finding,) = fillit.referee(hangs, max_pieces=1, timeout=0.5).findings
    assert (finding.kind, finding.input) == ("timeout", "")


def test_a_flood_is_cut_off(tmp_path):
    findings = fillit.referee(program(tmp_path, "yes"), max_pieces=1, timeout=30).findings
    assert ["without end" in finding.message for finding in findings] == [True, True]


def test_children_left_running_are_ended(tmp_path):
    body = f'sleep 600 & echo $! >> "{tmp_path}/children"; echo "$out"'
    assert fillit.referee(program(tmp_path, body), max_pieces=1, timeout=30).findings == ()
    first_child = int((tmp_path / "children").read_text().split()[0])
    assert has_ended(first_child)


def test_the_report_shows_both_grids_and_saves_the_file(tmp_path):
    faulty = program(tmp_path, FAULTS["not_first"][0])
    done = run("fillit", "referee", faulty, "--max-pieces", 1, "--timeout", 10, cwd=tmp_path)
    assert done.returncode == 1
    assert "  ####    AAAA        ...." in done.stdout
    (saved,) = (tmp_path / "fillit-failures").iterdir()
    assert saved.read_text() == "####\n....\n....\n....\n"
    assert os.fspath(Path("fillit-failures") / saved.name) in done.stdout


def test_a_program_that_cannot_be_run(tmp_path):
    with pytest.raises(InputError, match="cannot run it"):
        fillit.referee(tmp_path / "missing")
