"""A count in bulk that outgrows its memory is cut up, and its parts add up."""

import json
import weakref
from unittest.mock import Mock

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from puzzles import Control, Count, NodeLimitReached, tile
from puzzles._native import memory
from puzzles._native import tile as native
from puzzles._tile.model.challenge import problem_of
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.search.counting import bulk_parts, long_count, scheduler
from puzzles._tile.search.counting.kept_sweep import KeptSweep
from puzzles._tile.search.engines import bulk, sweep
from puzzles._tile.search.plans import Stretch, sweeping_plan
from tests.jobs.clusters import local_cluster
from tests.oracles import tile as oracle
from tests.tile.maps import small_puzzles

BOARD = tile.puzzle("5x12", "F L N P T U V Y, tetrominoes")


@pytest.fixture(scope="module")
def whole():
    return tile.count(BOARD)


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(memory, "_budget", 3 << 19)


@settings(max_examples=150)
@given(small_puzzles(areas=False), st.randoms(use_true_random=False))
def test_the_halves_at_any_places_add_up_to_the_oracles_count(board, random):
    assume(can_add_up(problem_of(board)) and problem_of(board).cells)
    problem = problem_of(board).narrowed()
    parts, end = [sweeping_plan(problem)], len(problem.cells)
    singles = [n for n, kind in enumerate(problem.kinds) if kind.least == kind.most == 1]
    for kind in singles[:3]:
        place = random.randint(0, end)
        stretches = Stretch(kind, 0, place), Stretch(kind, place, end)
        parts = [part.within(stretch) for part in parts for stretch in stretches]
    outcomes = [bulk_parts.count_part(problem, part, Control()) for part in parts]
    assume(None not in outcomes)
    assert sum(outcome.solutions for outcome in outcomes) == oracle.count(board)


@pytest.mark.parametrize("jobs", [1, 2])
def test_in_little_memory_it_is_cut_up_and_not_given_up(whole, little_memory, jobs):
    control = Control(max_nodes=2_000_000)  # The sweep alone takes several times as many.
    assert tile.count(BOARD, jobs=jobs, control=control) == whole


def test_the_sweep_takes_over_from_a_part_that_cannot_be_halved(monkeypatch):
    monkeypatch.setattr(memory, "_budget", 1 << 20)
    monkeypatch.setattr(bulk_parts, "FEWEST_STATES_PER_WINDOW", 1000)
    by_sweep = Mock(wraps=scheduler._by_sweep)
    monkeypatch.setattr(scheduler, "_by_sweep", by_sweep)
    assert tile.count(tile.builtin("kanoodle")) == Count(371_020)
    by_sweep.assert_called_once()


@pytest.mark.parametrize("limit", [None, 10**12])
def test_the_sweep_leaves_room_for_the_count_in_bulk(whole, monkeypatch, limit):
    monkeypatch.setattr(memory, "_budget", 16 << 20)
    tables, together = weakref.WeakSet(), []

    def new_tables(*arguments, **plan):
        tables.add(made := native.Tables(*arguments, **plan))
        return made

    def new_bulk(own_tables, most_bytes, control):
        together.append(most_bytes + sum(len(each._held[1]) for each in tables if each._held))
        return native.Bulk(own_tables, most_bytes, control)

    monkeypatch.setattr(sweep, "Tables", new_tables)
    monkeypatch.setattr(bulk, "Bulk", new_bulk)
    assert tile.count(BOARD, limit=limit) == whole
    assert len(together) > 1
    assert max(together) < 0.85 * memory.budget()


def test_a_ledger_keeps_the_parts(whole, little_memory, tmp_path):
    afresh, resumed = Control(), Control()
    tile.count(BOARD, control=afresh)
    with pytest.raises(NodeLimitReached):
        tile.count(BOARD, out=tmp_path, control=Control(max_nodes=afresh.nodes * 4 // 5))
    (ledger,) = tmp_path.iterdir()
    records = [json.loads(line) for line in ledger.read_text().splitlines()[1:]]
    assert any(record["halves"] for record in records)
    assert any(record["solutions"] for record in records)
    assert tile.count(BOARD, out=tmp_path, control=resumed) == whole
    assert resumed.nodes < afresh.nodes
    assert len(set(ledger.read_text().splitlines())) == len(ledger.read_text().splitlines())


def test_a_part_frees_the_sweep_that_an_earlier_count_kept():
    problem, kept = problem_of(tile.builtin("pentomino-3x20")), KeptSweep()
    plan = sweeping_plan(problem)
    earlier = kept.run(problem, plan, weakref.ref, Control())
    assert earlier() is not None
    assert long_count._bulk_task(problem, plan, kept, Control()).solutions == 8
    assert earlier() is None


def test_a_cluster_counts_a_part(whole, little_memory, tmp_path):
    with local_cluster(1, tmp_path) as (address, _, _):
        assert tile.count(BOARD, scheduler=address, out=tmp_path / "out") == whole
    (ledger,) = (tmp_path / "out").iterdir()
    (part,) = map(json.loads, ledger.read_text().splitlines()[1:])
    assert part["solutions"] == whole.solutions  # The worker has its own, larger budget.
