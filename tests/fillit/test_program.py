"""./fillit against its contract, and the two entry points against each other."""

import os
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import InputError, fillit
from tests.fillit.support import CORRECTS, INCORRECTS, PROGRAM, run_fillit, solve_text
from tests.support import DATA, needs_data, posix_only, read_jsonl, run_c_test, run_json


def call(*arguments):
    done = subprocess.run([PROGRAM, *arguments], capture_output=True, timeout=60)
    return done.returncode, done.stdout.replace(os.linesep.encode(), b"\n"), done.stderr


@pytest.mark.parametrize("path", CORRECTS, ids=lambda path: path.name)
def test_reference_file(path):
    assert call(path) == (0, path.with_suffix(".out").read_bytes(), b"")


@pytest.mark.parametrize("path", INCORRECTS, ids=lambda path: path.name)
def test_incorrect_file(path):
    assert call(path) == (1, b"error\n", b"")


def test_the_command_line_on_every_reference_file():
    status, results = run_json("fillit", "solve", "--strict", *CORRECTS, *INCORRECTS)
    assert status == 2
    for path, result in zip(CORRECTS + INCORRECTS, results, strict=True):
        if path in CORRECTS:
            assert result["solution"] == path.with_suffix(".out").read_text().split()
        else:
            assert result["status"] == "invalid"
            assert min(result["error"]["line"], result["error"]["column"]) >= 1


@pytest.mark.parametrize("arguments", [(), ("a", "b")])
def test_usage(arguments):
    assert call(*arguments) == (1, b"usage: fillit source_file\n", b"")


@pytest.mark.parametrize("path", ["no such file", "/", "/dev/zero", "/dev/null", ""])
def test_what_is_not_a_file_of_pieces(path):
    assert call(path) == (1, b"error\n", b"")


@posix_only
def test_a_pipe_that_delivers_a_byte_at_a_time():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([PROGRAM, "/dev/stdin"], **pipes) as process:
        for byte in CORRECTS[26].read_bytes():
            process.stdin.write(bytes([byte]))
        assert process.communicate()[0] == CORRECTS[26].with_suffix(".out").read_bytes()


EDITS = st.tuples(
    st.integers(0, 600),
    st.integers(0, 2),
    st.sampled_from([b"", *(bytes([b]) for b in b".#\n\r \0\xff")]),
)


@settings(max_examples=400)
@given(st.sampled_from(CORRECTS[:6] + CORRECTS[26:27]), st.lists(EDITS, min_size=1, max_size=2))
def test_strict_accepts_the_same_bytes(path, edits):
    data = path.read_bytes()
    for place, dropped, inserted in edits:
        place %= len(data) + 1
        data = data[:place] + inserted + data[place + dropped :]
    try:
        expected = solve_text(data, strict=True)
    except InputError:
        expected = "error\n"
    assert run_fillit(data) == expected


def test_exactly_the_113_boxes_are_pieces():
    accepted = []
    for cells in (box for box in range(1 << 16) if box.bit_count() == 4):
        rows = format(cells, "016b").translate({48: ".", 49: "#"})
        text = "".join(rows[start : start + 4] + "\n" for start in (0, 4, 8, 12))
        try:
            accepted.append(fillit.parse(text, strict=True).pieces[0])
        except InputError:
            if cells % 7 == 0:
                assert run_fillit(text.encode()) == "error\n"
        else:
            assert run_fillit(text.encode()) == solve_text(text)
    assert (len(accepted), len(set(accepted))) == (113, 19)


def test_the_program_says_error_when_malloc_fails(tmp_path):
    done = run_c_test("fillit_malloc.c", ["pack", "fillit"], tmp_path, ["-Dmain=fillit_main"])
    *errors, square = done.stdout.split("error\n")
    assert (done.returncode, set(errors)) == (0, {""})
    assert square.startswith(CORRECTS[27].with_suffix(".out").read_text())


@needs_data
def test_public_files():
    paths = sorted(DATA.glob("fillit/public/*/*.in"))
    assert len(paths) == 289
    for path in paths:
        assert call(path)[1] == path.with_suffix(".out").read_bytes(), path


@needs_data
@pytest.mark.parametrize("name", ["uniform", "few-shapes", "hard"])
def test_outside_sets(name):
    for case in read_jsonl(f"fillit/{name}.jsonl"):
        assert run_fillit(case["input"].encode()) == case["expected"], case["name"]
