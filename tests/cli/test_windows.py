"""What Windows needs so as to behave like other systems."""

import subprocess

import pytest

from puzzles import InputError
from puzzles._cli.windows import with_wildcards_expanded
from puzzles._core.files import write_atomically
from tests.support import WINDOWS, command, run_json

windows_only = pytest.mark.skipif(not WINDOWS, reason="only Windows needs it")


def test_wildcards_are_expanded_and_other_words_are_left_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("[1]b.fold", "[1]a.fold", "1a.fold"):
        (tmp_path / name).touch()
    words = ["solve", "[1]*.fold", "T<*", "*.river", "-"]
    assert with_wildcards_expanded(words) == ["solve", "[1]a.fold", "[1]b.fold", *words[2:]]


@windows_only
def test_the_command_expands_them(tmp_path):
    (tmp_path / "a.fold").write_text("A.\n")
    assert run_json("fold", "solve", "*.fold", cwd=tmp_path)[1][0]["file"] == "a.fold"


@windows_only
def test_redirected_output_is_utf_8_with_plain_newlines():
    done = subprocess.run(
        command("fillit", "solve", "-"), input="##я.\n".encode(), capture_output=True
    )
    assert done.stderr.decode() == "-:1:3: 'я' is neither '.' nor '#'\n"


@windows_only
def test_a_file_that_is_open_is_kept_or_replaced_once_it_is_closed(tmp_path, monkeypatch):
    path = tmp_path / "kept"
    path.write_bytes(b"old")
    with path.open() as held:
        with pytest.raises(InputError, match="open in another program"):
            write_atomically(path, b"new")
        assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
        monkeypatch.setattr("time.sleep", lambda _: held.close())
        write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
