"""Workers that die or cannot start, and remote work that is no longer wanted."""

import json
import signal
import socket
import threading
from concurrent.futures import CancelledError

import distributed
import psutil
import pytest
from distributed.comm import CommClosedError

from puzzles import Control, generate_many
from puzzles._cli.main import main
from puzzles._core.errors import WorkersFailed
from puzzles._jobs import cluster
from puzzles._jobs.farm import Farm
from puzzles._native import memory
from tests.jobs.clusters import local_cluster
from tests.support import command, posix_only, run, run_json, running, wait_until

ENDLESS = ("river", "generate", "--seed", 1, "--min-moves", 50, "--count", 10_000)
SHORT = ("fold", "generate", "--seed", 1)


@pytest.mark.parametrize(
    "words",
    [
        "tile count datepuzzle --jobs 256",
        "fold solve beginner-01 beginner-02 --jobs 2",
        "tile count pentomino-3x4x5 --jobs 2",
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
    with local_cluster(1, tmp_path_factory.mktemp("cluster"), "--memory-limit", "500MB") as (
        address,
        _,
        (worker,),
    ):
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


def test_a_search_keeps_within_the_workers_memory(one_thread):
    assert run(*SHORT, "--scheduler", one_thread[0]).returncode == 0
    with distributed.Client(one_thread[0], set_as_default=False) as client:
        (budget,) = client.run(memory.budget).values()
    assert 50e6 < budget < 350e6


def test_a_worker_with_other_code_is_refused(one_thread, monkeypatch, capsys):
    monkeypatch.setattr(cluster, "BUILD", "1.0.0+other")
    for _ in ("at the start", "by its first task"):
        assert main([*map(str, SHORT), "--scheduler", one_thread[0]]) == 3
        assert "does not have puzzles 1.0.0+other" in capsys.readouterr().err
        monkeypatch.setattr(cluster, "_require_same_build", lambda *_: None)


def short_series(address):
    return list(generate_many("fold", 1, 3, scheduler=address, control=Control(60)))


def test_a_worker_that_dies_just_after_handing_over_a_result(one_thread, monkeypatch):
    gather, lost = distributed.Client._gather, []

    async def gather_and_lose(client, *arguments, **keywords):
        results = await gather(client, *arguments, **keywords)
        for future in distributed.futures_of(arguments[0]):
            client._handle_lost_data(future.key)  # What the scheduler says as a worker dies.
            lost.append(future.status)
        return results

    monkeypatch.setattr(distributed.Client, "_gather", gather_and_lose)
    assert short_series(one_thread[0]) == short_series(None)
    assert set(lost) == {"lost"}


def fail_to_fetch(monkeypatch, times):
    """The failures that are still to come."""
    fetch, failures = distributed.Client._gather_remote, [CommClosedError("staged")] * times

    async def fetch_and_fail(*arguments):
        response = await fetch(*arguments)
        if failures:
            raise failures.pop()
        return response

    monkeypatch.setattr(distributed.Client, "_gather_remote", fetch_and_fail)
    return failures


def test_a_task_whose_result_was_not_fetched_is_done_again(one_thread, monkeypatch):
    failures = fail_to_fetch(monkeypatch, 1)
    assert short_series(one_thread[0]) == short_series(None)
    assert not failures


def test_a_job_fails_if_no_result_can_be_fetched(one_thread, monkeypatch):
    fail_to_fetch(monkeypatch, 1000)
    with pytest.raises(WorkersFailed, match="cannot be fetched"):
        short_series(one_thread[0])


def test_a_cancelled_task_makes_way_while_its_client_stays(one_thread):
    with cluster.cluster(one_thread[0], Control()) as (executor, _, _, task_control):

        def search_for_ever():
            control = task_control()
            while True:
                control.poll()

        idle = one_thread[1].cpu_times().user
        endless = executor.submit(search_for_ever)
        wait_until(lambda: one_thread[1].cpu_times().user > idle + 0.3)
        assert endless.cancel()
        assert executor.submit(int, "7").result(60) == 7
        with pytest.raises(ValueError, match="seven"):
            executor.submit(int, "seven").result(60)
    with pytest.raises(CancelledError):
        executor.submit(int, "7")


def test_the_build_changes_with_any_source(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "__file__", str(tmp_path / "_jobs/cluster.py"))
    builds = []
    for source in (b"a = 1\n", b"a = 1\r\n", b"a = 2\n"):
        (tmp_path / "rules.py").write_bytes(source)
        builds.append(cluster._fingerprint())
    assert builds[0] == builds[1] != builds[2]


def test_workers_that_dask_gives_up_on_are_no_internal_error():
    def die(*_):
        raise distributed.KilledWorker("task", None, 3)

    with (
        Farm(die, 2, None, Control(), threads=True) as farm,
        pytest.raises(WorkersFailed, match="keep dying"),
    ):
        list(farm.run([1]))


def test_a_scheduler_that_was_lost_is_not_blamed_on_the_input(tmp_path, capsys):
    with local_cluster(0, tmp_path) as (address, scheduler, _):
        words = ["tile", "count", "pentomino-3x20", "--scheduler", address, "--json"]
        with cluster.cluster(address, Control()):
            scheduler.kill()
            scheduler.wait()
        assert main(words) == 3
    assert json.loads(capsys.readouterr().out)["status"] == "failed"


def test_a_scheduler_of_another_version(monkeypatch, capsys):
    def refuse(*_, **__):
        raise ImportError("mismatched versions")

    monkeypatch.setattr("distributed.Client.__init__", refuse)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        assert main([*map(str, SHORT), "--scheduler", address]) == 3
    assert "another version of Dask" in capsys.readouterr().err
