"""`generate` and `design`: the same results on any workers, whatever is killed on the way."""

import json
import os
import signal
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from puzzles import Control, InputError, fold, generate_many
from puzzles._jobs.ledger import Ledger
from puzzles._registry import PUZZLES, puzzle_type
from tests.jobs.clusters import local_cluster
from tests.support import command, has_ended, posix_only, run, running, wait_until

GENERATE = ("fold", "generate", "--seed", 5, "--level", "expert", "--count", 40, "--out", "out")
DESIGN = ("tile", "design", "a-puzzle-a-day", "--out", "out")


def files_in(folder):
    return {path.name: path.read_text() for path in Path(folder, "out").glob("[!.]*")}


@pytest.fixture(scope="module", params=[GENERATE, DESIGN], ids=lambda words: words[1])
def job(request, tmp_path_factory):
    """A command, with the output and files of an undisturbed run on one core."""
    folder = tmp_path_factory.mktemp("local")
    done = run(*request.param, cwd=folder)
    assert done.returncode == 0
    return request.param, (done.stdout, files_in(folder))


@contextmanager
def started(words, folder):
    """The command, running, once it has saved something."""
    with running(command(*words), cwd=folder, text=True) as process:
        wait_until(lambda: files_in(folder))
        yield process


def test_a_killed_run_resumes(job, tmp_path):
    words, expected = job
    with started((*words, "--jobs", 2), tmp_path) as process:
        workers = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        wait_until(lambda: all(has_ended(worker.pid) for worker in workers))
    (ledger,) = tmp_path.glob("out/.*.jsonl")
    kept = ledger.read_bytes().rpartition(b"\n")[0]
    ledger.write_bytes(kept + b'\n{"torn')
    assert (run(*words, cwd=tmp_path).stdout, files_in(tmp_path)) == expected
    lines = ledger.read_bytes().splitlines()
    assert (ledger.read_bytes().startswith(kept), len(set(lines))) == (True, len(lines))
    assert run(*words, cwd=tmp_path).stdout == expected[0]
    assert ledger.read_bytes().splitlines() == lines


# The farm recovers alike for every job, so each kind of worker is killed in one of them.
@pytest.mark.parametrize("job", [GENERATE], ids=["generate"], indirect=True)
def test_a_killed_local_worker(job, tmp_path):
    words, expected = job
    with started((*words, "--jobs", 2), tmp_path) as process:
        children = psutil.Process(process.pid).children(recursive=True)
        next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
        assert (process.communicate(timeout=120)[0], files_in(tmp_path)) == expected


@pytest.mark.parametrize("job", [DESIGN], ids=["design"], indirect=True)
def test_a_cluster_that_loses_a_worker(job, tmp_path):
    words, expected = job
    with (
        local_cluster(2, tmp_path) as (address, _, workers),
        started((*words, "--scheduler", address), tmp_path) as process,
    ):
        assert process.poll() is None
        workers[0].kill()
        assert (process.communicate(timeout=120)[0], files_in(tmp_path)) == expected


@pytest.mark.parametrize("name", PUZZLES)
def test_the_command_and_the_library_make_the_same_different_puzzles(name, tmp_path):
    words = "--seed", 0, "--level", "Beginner", "--count", 4, "--jobs", 2, "--out", "out"
    paths = run(name, "generate", *words, cwd=tmp_path).stdout.split()
    texts = list(generate_many(name, 0, 4, level="beginner"))
    assert [(tmp_path / path).read_text() for path in paths] == texts
    puzzle = puzzle_type(name)(level="beginner")
    assert texts[0] == puzzle.format(puzzle.generate(0, control=Control()))
    assert len({puzzle.identity(puzzle.parse(text)) for text in texts}) == 4
    assert run(name, "solve", *paths, cwd=tmp_path).returncode == 0


def test_repeats_are_dropped_until_no_new_puzzle_is_left():
    assert len(set(generate_many("fillit", 1, 19, pieces=1))) == 19
    with pytest.raises(InputError, match="found only 19 different"):
        list(generate_many("fillit", 1, 20, pieces=1))


def test_a_folder_keeps_its_files_and_the_seed_that_was_drawn(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/intermediate-01.fold").write_text("mine")
    first = run("fold", "generate", "--out", "out", cwd=tmp_path)
    again = run("fold", "generate", "--out", "out", "--count", 2, cwd=tmp_path)
    assert again.stdout == first.stdout + f"out{os.sep}intermediate-03.fold\n"
    assert (again.stderr, files_in(tmp_path)["intermediate-01.fold"]) == (first.stderr, "mine")


def test_a_ledger_of_format_1_is_resumed(tmp_path):
    job = {"options": {}, "puzzle": "fold", "seed": 1}
    lines = [{"format": 1, "job": job}, {"seed": 1}, {"number": 0, "text": "A.\n", "identity": "x"}]
    (tmp_path / "out").mkdir()
    ledger = tmp_path / "out/.generate-b8242a44749a3c8b.jsonl"
    ledger.write_text("".join(json.dumps(line) + "\n" for line in lines))
    run("fold", "generate", "--seed", 1, "--out", "out", cwd=tmp_path)
    assert files_in(tmp_path) == {"intermediate-01.fold": "A.\n"}
    ledger.write_text(ledger.read_text() + "{}\n")
    done = run("fold", "generate", "--seed", 1, "--out", "out", cwd=tmp_path)
    assert (done.returncode, "delete the file to start anew" in done.stderr) == (2, True)


def test_the_same_job_cannot_run_twice_in_one_folder(tmp_path):
    with Ledger(tmp_path, "job", {}), pytest.raises(InputError, match="running here already"):
        Ledger(tmp_path, "job", {})
    with Ledger(tmp_path, "job", {}) as ledger:
        assert list(ledger.records()) == []


def test_a_workers_complaint_reaches_the_user():
    with pytest.raises(InputError) as caught:
        fold.generate(1, level="expert", size=(2, 2))
    done = run("fold", "generate", "--seed", 1, "--level", "expert", "--size", "2x2", "--jobs", 2)
    assert (done.returncode, done.stderr) == (2, f"{caught.value}\n")


@pytest.mark.parametrize("address", ["127.0.0.1", "", "tcp://127.0.0.1:port"])
def test_a_scheduler_address_that_cannot_be_one(address):
    done = run("fold", "generate", "--seed", 1, "--scheduler", address)
    assert (done.returncode, done.stderr[:23]) == (2, "--scheduler: cannot use")


@posix_only
def test_ctrl_c_while_the_workers_start(tmp_path):
    call = command(*DESIGN, "--sizes", "5,6", "--jobs", 2)
    with running(call, cwd=tmp_path) as process:
        wait_until(lambda: len(psutil.Process(process.pid).children()) == 3)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_two_jobs_in_one_folder_lose_no_file(tmp_path):
    calls = [
        command("fillit", "generate", "--seed", n, "--count", 200, "--out", "out") for n in "12"
    ]
    with running(calls[0], cwd=tmp_path) as one, running(calls[1], cwd=tmp_path) as other:
        paths = [path for each in (one, other) for path in each.communicate(timeout=120)[0].split()]
    assert len(set(paths)) == len(set(files_in(tmp_path).values())) == 400
