"""`tile count` with a ledger or a cluster: the same count, whatever is killed on the way."""

import json
from contextlib import contextmanager
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, Count, InputError, NodeLimitReached, tile
from puzzles._cli.pace import Pace
from puzzles._tile.search import trials
from puzzles._tile.search.counting import long_count, scheduler
from puzzles._tile.search.engines import sweep
from tests.jobs.clusters import local_cluster
from tests.oracles import tile as oracle
from tests.support import command, run, running, wait_until
from tests.tile.maps import drawn, rectangle, small_maps, small_puzzles

BOX = ("tile", "count", "pentomino-3x4x5", "--out", "out")


def lines_in(folder):
    return [line for path in folder.glob("out/.*.jsonl") for line in path.read_bytes().splitlines()]


@contextmanager
def partly_done(folder, *more):
    with running(command(*BOX, *more), cwd=folder, text=True) as process:
        wait_until(lambda: len(lines_in(folder)) > 10)
        yield process


@settings(max_examples=80)
@given(small_maps() | small_puzzles(), st.booleans(), st.sampled_from([2, 32]))
def test_tasks_add_up_to_the_oracles_counts(tmp_path_factory, challenge, distinct, fewest_tasks):
    expected = {}
    for at in product(*(area.numbers for area in challenge.areas)):
        found = oracle.solutions(challenge, at)
        expected[at] = len(oracle.classes(challenge, at, found) if distinct else found)
    out = tmp_path_factory.mktemp("ledger")
    with pytest.MonkeyPatch.context() as patch:  # So that even these are cut up.
        patch.setattr(sweep, "FIRST_TURN", 1)
        patch.setattr(trials, "BEFORE_TRIALS", 0)
        patch.setattr(scheduler, "disproof", lambda _: (effort for effort in ()))
        patch.setattr(long_count, "_BETWEEN_RECORDS", 16)
        patch.setattr(long_count, "_PARTS_WANTED", 6)
        patch.setattr(long_count, "_FEWEST_TABLE_TASKS", fewest_tasks)
        patch.setattr(long_count, "_NODES_UNCUT", -1)
        for _ in ("afresh", "resumed"):
            assert tile.count_by_selection(challenge, distinct=distinct, out=out) == expected


def test_a_killed_count_resumes(tmp_path):
    with partly_done(tmp_path) as process:
        process.kill()
    kept = lines_in(tmp_path)[:-1]
    assert run(*BOX, "--jobs", 2, cwd=tmp_path).stdout == "31520\n"
    lines = lines_in(tmp_path)
    assert (lines[: len(kept)], len(set(lines))) == (kept, len(lines))
    again = tile.count(
        tile.builtin("pentomino-3x4x5"), out=tmp_path / "out", control=Control(max_nodes=0)
    )
    assert again == Count(31_520)


def test_a_cluster_that_loses_a_worker(tmp_path):
    with local_cluster(2, tmp_path) as (address, _, workers):
        with partly_done(tmp_path, "--scheduler", address) as process:
            assert process.poll() is None
            workers[0].kill()
            assert process.communicate(timeout=120)[0] == "31520\n"
        calendar = tile.builtin("a-puzzle-a-day")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(long_count, "_FEWEST_TABLE_TASKS", 12)
            patch.setattr(long_count, "_NODES_UNCUT", -1)
            table = tile.count_by_selection(calendar, scheduler=address)
        assert table == tile.count_by_selection(calendar)


def test_a_stopped_count_of_many_digits_resumes(tmp_path):
    dominoes = rectangle(14, 16, *["##"] * 112)
    with pytest.raises(NodeLimitReached):
        tile.count(dominoes, out=tmp_path, control=Control(max_nodes=300_000))
    (ledger,) = tmp_path.iterdir()
    assert "parts" in json.loads(ledger.read_text().splitlines()[1])
    assert tile.count(dominoes, out=tmp_path) == tile.count(dominoes)


def test_a_task_that_drags_on_is_recorded_on_its_way(tmp_path, monkeypatch):
    monkeypatch.setattr(long_count, "_BETWEEN_RECORDS", 10_000)
    monkeypatch.setattr(trials, "BEFORE_TRIALS", 0)
    monkeypatch.setattr(trials, "LONGEST_WAIT", 0)
    board, whole = drawn("board: 10x6/pieces: L4 any, T4 any, I2 x4, L3 x0-4"), Control()
    expected = tile.count(board, control=whole)
    with pytest.raises(NodeLimitReached):
        tile.count(board, out=tmp_path, control=Control(max_nodes=whole.nodes * 4 // 5))
    records = map(json.loads, next(tmp_path.iterdir()).read_text().splitlines())
    assert any(record.get("counts", [0])[0] and "parts" in record for record in records)
    assert tile.count(board, out=tmp_path) == expected


@pytest.mark.parametrize("options", [{"jobs": 2}, {"out": "out"}], ids=str)
def test_a_shared_count_still_ends_on_a_proof(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bars = drawn("board: 26x26/pieces: I4 any")
    assert tile.count(bars, **options, control=Control(max_nodes=8_000_000)) == Count(0)


def test_bad_options(tmp_path):
    board = tile.builtin("pentomino-3x20")
    with pytest.raises(InputError, match="with a limit"):
        tile.count(board, limit=2, out=tmp_path)
    with pytest.raises(InputError, match="give a host and a port"):
        tile.count(board, scheduler="127.0.0.1")
    with pytest.raises(TypeError, match="a folder's path"):
        tile.count(board, out=3)


def test_the_time_left_goes_by_this_runs_progress():
    class Job:
        fraction, elapsed = 0.5, 2.0

    pace = Pace()
    assert pace.time_left(Job) == ""
    Job.fraction, Job.elapsed = 0.6, 62.0
    assert pace.time_left(Job) == "about 4 min left"


def test_a_long_count_shows_steady_progress():
    seen = []
    control = Control(on_progress=lambda control: seen.append(control.fraction or 0))
    assert tile.count(tile.builtin("hex-calendar"), control=control) == Count(123_589)
    assert (seen == sorted(seen), seen[-1], len(set(seen)) > 100) == (True, 1, True)


@pytest.mark.parametrize(("first_task", "total"), [(1000, 1003), (1001, 8 + 3)])
def test_a_ledger_of_format_1_is_resumed_unless_a_record_is_damaged(tmp_path, first_task, total):
    name = "ba0531e98f33b65f"
    by_columns = sorted(range(60), key=lambda cell: cell % 20)
    plan = {"order": by_columns, "pinned": -1, "motions": []}
    lines = [
        {"format": 1, "job": {"cover": "42b703e01a3dcb41"}},
        {
            "name": name,
            **plan,
            "parts": [[[], [], 1], [list(range(60)), [], 3]],
            "seal": "24dd3d33c56ab701",
        },
        {"name": "24dd3d33c56ab701", "task": 0, "counts": [first_task], "seal": "3863772d6b29f8fb"},
    ]
    ledger = tmp_path / ".count-a67dcadcfb323854.jsonl"
    ledger.write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert tile.count(tile.builtin("pentomino-3x20"), out=tmp_path) == Count(total)
