"""What every puzzle's commands have in common."""

import json
import os
import re
import signal
import sys
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from puzzles import __version__
from puzzles._cli.main import COMMANDS, main
from puzzles._registry import PUZZLES, puzzle_type
from tests.support import command, posix_only, run, run_json, run_within, running

EXAMPLE = dict.fromkeys(PUZZLES, "beginner-01") | {"tile": "pentomino-3x20"}


def every_command():
    yield from ([], *([name] for name in [*PUZZLES, *COMMANDS]))
    for name in PUZZLES:
        usage = puzzle_type(name).usage
        own = [entry.name for entry in (*usage.verbs, *usage.commands)]
        yield from ([name, verb] for verb in [*own, "generate", "list"])


@pytest.mark.parametrize("words", list(every_command()), ids=" ".join)
def test_help_has_an_example(words, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*words, "--help"])
    assert f"example:\n  {' '.join(['puzzles', *words])}" in capsys.readouterr().out


def test_version():
    assert run("--version").stdout == f"puzzles {__version__}\n"


@pytest.mark.parametrize(
    "words", [(), ("chess",), ("fold",), ("fold", "solve"), ("fold", "list", "x")]
)
def test_usage_errors(words):
    done = run(*words)
    assert (done.returncode, done.stdout, done.stderr[:6]) == (2, "", "usage:")


@pytest.mark.parametrize("name", PUZZLES)
def test_check_reads_what_solve_prints_and_hint_what_hint_prints(name):
    solved = run(name, "solve", EXAMPLE[name]).stdout
    assert run(name, "check", EXAMPLE[name], "-", stdin=solved).stdout == "correct\n"
    first = run(name, "hint", EXAMPLE[name]).stdout
    status, (second,) = run_json(name, "hint", EXAMPLE[name], "-", stdin=first)
    assert (status, second["hint"]["kind"] in ("step", "finished")) == (0, True)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_bad_file_does_not_stop_the_rest(name, tmp_path):
    (tmp_path / "latin é.txt").write_bytes(b"ok\nab\xe9")
    files = [EXAMPLE[name], str(tmp_path / "latin é.txt"), "missing", str(tmp_path), EXAMPLE[name]]
    status, results = run_json(name, "solve", *files, "--jobs", 2)
    assert (status, [result["file"] for result in results]) == (2, files)
    assert [result["status"] for result in results] == ["solved", *["invalid"] * 3, "solved"]
    assert (results[1]["error"]["line"], results[1]["error"]["column"]) == (2, 3)


@pytest.mark.parametrize("name", PUZZLES)
def test_pictures(name, tmp_path):
    for picture in ("a.svg", "a.PNG"):
        assert main([name, "solve", EXAMPLE[name], "--picture", str(tmp_path / picture)]) == 0
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("picture", "words"), [("a.gif", ".svg or .png"), ("no/a.svg", "cannot write")]
)
def test_a_picture_that_cannot_be_written(picture, words, tmp_path):
    done = run("fillit", "solve", "beginner-01", "--picture", picture, cwd=tmp_path)
    assert (done.returncode, words in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize(
    ("module", "words", "extra"),
    [
        ("resvg_py", "fillit solve beginner-01 --picture a.png", "png"),
        ("distributed", "fold generate --seed 1 --scheduler tcp://127.0.0.1:1", "cluster"),
    ],
)
def test_a_missing_extra_is_named_with_its_command(module, words, extra, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, module, None)
    assert main(words.split()) == 2
    assert f"pip install '.[{extra}]'" in capsys.readouterr().err


def test_a_time_out_claims_nothing_and_applies_to_each_file(endless):
    status, results = run_json("tile", "count", endless, "pentomino-3x20", "--timeout", 1)
    assert (status, [result["status"] for result in results]) == (3, ["timeout", "solved"])
    assert "count" not in results[0]


@posix_only
@pytest.mark.parametrize("extra", [(), ("--jobs", 2)])
def test_ctrl_c(endless, extra):
    call = command("tile", "count", "pentomino-3x20", endless, "--json", *extra)
    with running(call) as process:
        assert json.loads(process.stdout.readline())["count"] == 8
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30) == (b"", b"")
    assert process.returncode == 130


def test_a_closed_pipe():
    call = command("tile", "solve", "pentomino-6x10", "--all")
    with running(call) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@posix_only
def test_a_locale_that_is_not_utf_8():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run("fillit", "solve", "-", stdin="##é.\n", env=ascii_only)
    assert (done.returncode, done.stderr) == (2, "-:1:3: '\\xe9' is neither '.' nor '#'\n")


@pytest.mark.parametrize("name", PUZZLES)
def test_an_endless_file_is_refused_in_little_memory(name):
    done = run_within(1024, name, "solve", "/dev/zero")
    assert (done.returncode, done.stderr) == (
        2,
        "/dev/zero: the input is over the limit of 1 MiB\n",
    )


@pytest.mark.parametrize("name", ["river", "laser"])
def test_deeply_nested_json(name):
    done = run(name, "solve", "-", stdin='{"x":' + "[" * 500_000)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_running_out_of_memory_claims_nothing():
    done = run_within(150, "tile", "count", "weekday", "--json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (3, "out_of_memory")


def on_a_terminal(*arguments, **environment):
    ours, theirs = pytest.importorskip("pty", exc_type=ImportError).openpty()
    settings = os.environ | {"TERM": "xterm-256color", "NO_COLOR": "", **environment}
    shown = b""
    with running(command(*arguments), stdout=theirs, stderr=theirs, env=settings):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize("name", PUZZLES)
def test_colour_on_a_terminal_unless_refused(name):
    assert "\x1b[" in on_a_terminal(name, "solve", EXAMPLE[name])
    assert "\x1b" not in on_a_terminal(name, "solve", EXAMPLE[name], NO_COLOR="1")


def test_a_progress_bar_on_long_work(endless):
    assert "nodes" in on_a_terminal("tile", "count", endless, "--timeout", 3, COLUMNS="300")


def test_names_cannot_drive_the_terminal():
    assert run("fillit", "solve", "\x1b[2J").stderr.startswith("\\x1b[2J: cannot read it")


@pytest.mark.parametrize("words", ["fillit solve beginner-01", "date today"])
def test_a_short_command_imports_nothing_slow(words):
    done = run(*words.split(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "puzzles" in imported
    assert not imported & {"rich", "msgspec", "concurrent", "subprocess", "xml", "json", "cffi"}
    assert "babel" not in imported


def test_a_board_wider_than_the_terminal_comes_in_whole_parts(tmp_path):
    (tmp_path / "wide").write_text("ABCDEFGHIJKLMNOPQRSTUVWXYZ\n" * 2)
    shown = on_a_terminal("fold", "solve", tmp_path / "wide", COLUMNS="20")
    lines = re.sub(r"\x1b\[[\d;]*m", "", shown).split()
    rows = [line for line in lines if line.isupper()]
    assert rows == ["ABCDEFGHIJKLMNOPQRST"] * 2 + ["UVWXYZ"] * 2


def test_a_solid_wider_than_the_terminal_is_parted_between_its_layers():
    shown = on_a_terminal("tile", "solve", "soma", COLUMNS="16")
    lines = re.sub(r"\x1b\[[\d;]*m", "", shown).splitlines()
    rows = ["".join(line.split()) for line in lines if line.isupper()]
    assert [list(map(len, row.split("|"))) for row in rows] == [[3, 3]] * 3 + [[3]] * 3
