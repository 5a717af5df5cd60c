"""The referee against small programs, each with one deliberate fault."""

import os
import re
from pathlib import Path
from random import Random
from zlib import crc32

import pytest

from puzzles import InputError, fillit
from puzzles._fillit.referee.good_files import quick_file, text_of
from tests.fillit.support import INCORRECTS, ON_GOOD_FILES, OURS, program, run_fillit, solve_text
from tests.oracles import fillit as oracle
from tests.support import has_ended, posix_only, run, run_json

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
    verdict = fillit.referee(slow, max_pieces=12, timeout=0.7)
    assert (verdict.findings, verdict.reach, verdict.too_slow_at) == ((), 8, 9)


def test_a_slow_program_still_has_its_calls_and_its_limits_tested(tmp_path):
    body = (
        "[ $# = 0 ] && kill -SEGV $$\n"
        + ON_GOOD_FILES
        + '[ $n -ge 21 ] && echo error && exit; [ $n -ge 12 ] && sleep 60; echo "$out"'
    )
    status, (result,) = run_json(
        "fillit", "referee", program(tmp_path, body), "--timeout", 0.5, cwd=tmp_path
    )
    refusal, crash = result["findings"]
    assert (status, result["reach"], result["too_slow_at"]) == (1, 11, 12)
    assert (refusal["kind"], refusal["input"].count("#") // 4) == ("good_file_refused", 21)
    assert (crash["kind"], crash["saved"]) == ("crash", None)
    assert crash["message"].endswith("(called with no argument)")


@pytest.mark.parametrize(
    ("test", "call"),
    [
        ("$# = 2", "two arguments"),
        ('$# = 1 -a ! -e "$1"', "a missing file"),
        ('-d "$1"', "a directory"),
    ],
)
def test_a_crash_on_an_odd_call_is_a_fault(tmp_path, test, call):
    crashes = program(tmp_path, f'[ {test} ] && kill -SEGV $$; echo "$out"')
    (finding,) = fillit.referee(crashes, max_pieces=1, timeout=10).findings
    assert (finding.kind, finding.files) == ("crash", 1)
    assert call in finding.message


def test_odd_calls_may_be_answered_in_any_words(tmp_path):
    body = '[ $# = 1 -a -f "$1" ] || { echo "Usage: $0 FILE" >&2; exit 0; }; echo "$out"'
    assert fillit.referee(program(tmp_path, body), max_pieces=1, timeout=10).findings == ()


def test_a_fault_that_only_a_large_bad_file_shows(tmp_path):
    body = f'[ $n = 5 ] && out=$(head -c 104 "$1" | "{OURS}" /dev/stdin); echo "$out"'
    findings = fillit.referee(program(tmp_path, body), max_pieces=5, timeout=10).findings
    assert {(found.kind, len(found.input) // 21) for found in findings} == {
        ("bad_file_accepted", 5)
    }


def test_each_kind_of_bad_file_that_is_accepted_is_named_and_saved(tmp_path):
    body = f'''tr -d '\\r' < "$1" | tr x . > copy; "{OURS}" copy'''
    call = "fillit", "referee", program(tmp_path, body), "--max-pieces", 3, "--timeout", 10
    done = run(*call, cwd=tmp_path)
    assert re.findall(r"a bad file: (.*)\)", done.stdout) == ["crlf", "other character"]
    saved = [path.read_bytes() for path in tmp_path.glob("fillit-failures/*.fillit")]
    assert sorted((b"\r" in data, b"x" in data) for data in saved) == [(False, True), (True, False)]
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize("count", range(1, 27))
def test_quick_files_need_no_backtracking(count):
    text = text_of(quick_file(Random(count), count))
    answer = solve_text(text)
    side, placed = len(answer.split()), []
    for piece in oracle.pieces_of(text):
        taken = set().union(*placed)
        placed.append(next(filter(taken.isdisjoint, oracle.positions(piece, side))))
    assert (side - 1) ** 2 < 4 * count
    assert oracle.render(side, placed) == answer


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
    (saved,) = tmp_path.glob("fillit-failures/*.fillit")
    assert saved.with_suffix(".out").read_text() == "AAAA\n....\n....\n....\n"
    assert saved.read_text() == "####\n....\n....\n....\n"
    assert os.fspath(Path("fillit-failures") / saved.name) in done.stdout


def test_a_program_that_cannot_be_run(tmp_path):
    with pytest.raises(InputError, match="cannot run it"):
        fillit.referee(tmp_path / "missing")


@posix_only
@pytest.mark.parametrize(
    ("text", "mode", "cause"),
    [
        ("int main;", 0o644, "not marked as a program"),
        ("int main;", 0o755, "no program for this system"),
        ("#!/bin/sh\r\n", 0o755, "interpreter is missing"),
    ],
)
def test_why_a_file_cannot_be_run(tmp_path, text, mode, cause):
    (tmp_path / "fillit").write_text(text)
    (tmp_path / "fillit").chmod(mode)
    with pytest.raises(InputError, match=cause):
        fillit.referee(tmp_path / "fillit")


def test_a_folder_is_no_program(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        fillit.referee(tmp_path)


def test_error_on_stderr_and_an_empty_file_are_named(tmp_path):
    body = '[ "$out" = error ] && echo error >&2 || echo "$out"'
    call = "fillit", "referee", program(tmp_path, body), "--max-pieces", 1, "--timeout", 10
    text = run(*call, cwd=tmp_path).stdout
    assert "printed 'error' on stderr" in text
    assert "  (empty file)    error       (nothing on stdout)\n  stderr:\n  | error\n" in text
    assert "note: 'error' went to stderr" in text


def test_stderr_is_shown_briefly_and_as_plain_text(tmp_path):
    body = "printf '\\033[2J\\r\\377x\\n' >&2; seq 100 >&2; " + FAULTS["not_first"][0]
    call = "fillit", "referee", program(tmp_path, body), "--max-pieces", 1, "--timeout", 10
    shown = re.findall(r"^  \| (.*)", run(*call, cwd=tmp_path).stdout, re.MULTILINE)
    assert shown == ["\\x1b[2J\\r\ufffdx", *"1234567"]


@pytest.mark.parametrize(("limit", "pieces"), [(546, 27), (100, 5)])
def test_a_crash_by_length_is_not_blamed_on_what_made_the_file_long(tmp_path, limit, pieces):
    body = f'[ -f "$1" ] && [ $(wc -c < "$1") -gt {limit} ] && kill -SEGV $$; echo "$out"'
    findings = fillit.referee(program(tmp_path, body), max_pieces=4, timeout=10).findings
    assert min(len(found.input) for found in findings) == 21 * pieces - 1
    for found in findings:
        assert found.expected != "error\n" or "too long" in found.message


def test_a_crash_on_crlf_itself_is_blamed_on_it(tmp_path):
    body = 'grep -q "$(printf "\\r")" "$1" && kill -SEGV $$; echo "$out"'
    (finding,) = fillit.referee(program(tmp_path, body), max_pieces=3, timeout=10).findings
    assert finding.message.endswith("(a bad file: crlf)")


def test_a_rerun_says_which_saved_failures_are_mended(tmp_path):
    empty, refusal = '[ -s "$1" ] || out=..; ', FAULTS["good_file_refused"][0]
    options = "--max-pieces", 2, "--timeout", 10
    _, (first,) = run_json(
        "fillit", "referee", program(tmp_path, empty + refusal), *options, cwd=tmp_path
    )
    accepted, refused = (finding["saved"] for finding in first["findings"])
    done = run("fillit", "referee", program(tmp_path, refusal), *options, cwd=tmp_path)
    assert done.stdout.splitlines()[:3] == [
        "2 saved files from earlier runs, 1 mended",
        f"  mended: {accepted}",
        f"  still fails: {refused}",
    ]
    assert (tmp_path / accepted).exists()


def test_a_saved_failure_that_this_seed_misses_is_still_a_fault(tmp_path):
    text = "#...\n#...\n#...\n#...\n\n" * 2 + "....\n....\n....\n####\n"
    (tmp_path / "trap").write_text(text)
    (tmp_path / "fillit-failures").mkdir()
    (tmp_path / f"fillit-failures/crash-{crc32(text.encode()):08x}.fillit").write_text(text)
    faulty = program(tmp_path, f'cmp -s "$1" "{tmp_path}/trap" && kill -SEGV $$; echo "$out"')
    call = "fillit", "referee", faulty, "--timeout", 10, "--max-pieces"
    status, (result,) = run_json(*call, 3, cwd=tmp_path)
    assert (status, [found["input"] for found in result["findings"]]) == (1, [text])
    status, (result,) = run_json(*call, 1, cwd=tmp_path)
    assert (status, result["retried"][0]["outcome"]) == (0, "not_tried")


def test_an_edited_file_is_not_replaced(tmp_path):
    call = ("fillit", "referee", program(tmp_path, FAULTS["not_first"][0]), "--max-pieces", 1)
    run(*call, "--timeout", 10, cwd=tmp_path)
    (edited,) = tmp_path.glob("fillit-failures/*.fillit")
    edited.write_text("my notes")
    _, (result,) = run_json(*call, "--timeout", 10, cwd=tmp_path)
    assert (edited.read_text(), result["retried"]) == ("my notes", [])
    assert (tmp_path / result["findings"][0]["saved"]).read_text().startswith("####")


def test_a_test_set_has_every_size_and_fault_with_the_right_output(tmp_path):
    assert run("fillit", "generate", "--test-set", tmp_path).returncode == 0
    files = {path.stem: path for path in tmp_path.glob("*.fillit")}
    for name, path in files.items():
        expected = path.with_suffix(".out").read_text()
        assert run_fillit(path.read_bytes()) == expected
        assert (expected == "error\n") == name.startswith("bad-")
    assert {f"bad-{path.name}" for path in INCORRECTS} <= files.keys()
    assert {f"good-{count:02}-01" for count in range(1, 27)} <= files.keys()

    files["bad-crlf"].unlink()
    files["quick-26-01"].write_text("mine")
    again = run("fillit", "generate", "--test-set", tmp_path)
    assert (again.returncode, "quick-26-01.fillit: a different file" in again.stderr) == (2, True)
    assert (files["quick-26-01"].read_text(), files["bad-crlf"].exists()) == ("mine", False)


def test_a_test_set_refuses_options_that_it_would_ignore(tmp_path):
    done = run("fillit", "generate", "--test-set", tmp_path / "set", "--pieces", 3)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
