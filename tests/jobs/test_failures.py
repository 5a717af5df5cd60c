"""Workers that die or cannot start, and remote work that is no longer wanted."""

import json
import os
import signal
import socket
import threading

import psutil
import pytest

from puzzles._cli.main import main
from tests.jobs.clusters import local_cluster
from tests.support import command, posix_only, run, run_json, running, wait_until

ENDLESS = ("river", "generate", "--seed", 1, "--min-moves", 50)
SHORT = ("fold", "generate", "--seed", 1)


@posix_only
def test_a_killed_worker_fails_only_its_own_file(tmp_path):
    os.mkfifo(tmp_path / "slow.river")
    files = ["slow.river", "expert-01", "expert-02", "expert-03"]
    call = command("river", "solve", *files, "--jobs", 2, "--json")
    with running(call, cwd=tmp_path, text=True) as process, (tmp_path / "slow.river").open("w"):
        children = psutil.Process(process.pid).children()
        workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
        min(workers, key=lambda worker: (worker.create_time(), worker.pid)).kill()
        out, errors = process.communicate(timeout=60)
    statuses = [json.loads(line)["status"] for line in out.splitlines()]
    assert (process.returncode, statuses) == (3, ["failed", *["solved"] * 3])
    assert errors == "slow.river: its worker process died; nothing is claimed about the puzzle\n"


@pytest.mark.parametrize(
    "words",
    [
        "tile count datepuzzle --jobs 256",
        "fold solve beginner-01 beginner-02 --jobs 2",
        "fold generate --seed 1",
        "tile design a-puzzle-a-day",
    ],
)
def test_threads_that_cannot_start(words, monkeypatch, capsys, tmp_path):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert main([*words.split(), "--json"]) == 3
    out, errors = capsys.readouterr()
    assert {json.loads(line)["status"] for line in out.splitlines()} == {"failed"}
    assert "a worker cannot start" in errors


def test_a_cluster_with_no_workers_says_so_and_a_lost_one_fails(tmp_path):
    with (
        local_cluster(0, tmp_path) as (address, scheduler, _),
        running(command(*SHORT, "--scheduler", address, "--json"), text=True) as process,
    ):
        assert process.stderr.readline() == f"waiting for a worker to join {address}\n"
        scheduler.kill()
        out, errors = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["status"]) == (3, "failed")
    assert ("was lost" in errors, len(errors.splitlines())) == (True, 1)


@pytest.fixture(scope="module")
def one_thread(tmp_path_factory):
    with local_cluster(1, tmp_path_factory.mktemp("cluster")) as (address, _, (worker,)):
        yield address, psutil.Process(worker.pid)


@pytest.mark.parametrize("ending", ["timeout", pytest.param("ctrl-c", marks=posix_only), "kill"])
def test_remote_work_ends_with_its_client(one_thread, ending):
    address, worker = one_thread
    if ending == "timeout":
        assert run(*ENDLESS, "--scheduler", address, "--timeout", 4).returncode == 3
    else:
        idle = worker.cpu_times().user
        with running(command(*ENDLESS, "--scheduler", address)) as process:
            wait_until(lambda: worker.cpu_times().user > idle + 1)
            process.kill() if ending == "kill" else process.send_signal(signal.SIGINT)
            assert (process.wait(60) == 130) == (ending == "ctrl-c")
    status, (made,) = run_json(*SHORT, "--scheduler", address, "--timeout", 60)
    assert (status, made["number"]) == (0, 1)


def test_a_scheduler_of_another_version(monkeypatch, capsys):
    def refuse(*_, **__):
        raise ImportError("mismatched versions")

    monkeypatch.setattr("distributed.Client.__init__", refuse)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        assert main([*map(str, SHORT), "--scheduler", address]) == 3
    assert "another version of Dask" in capsys.readouterr().err
