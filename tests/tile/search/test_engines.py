"""Each engine by itself, and each of the sweep's ways of working, on boards of up to 150 cells."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, Count, tile
from puzzles._native import memory
from puzzles._native import tile as native
from puzzles._tile.model.answers import tilings
from puzzles._tile.model.challenge import problem_of
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.search import planner, plans, trials
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.counting import scheduler
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines import bulk, sweep
from puzzles._tile.search.engines.beam import beam
from puzzles._tile.search.engines.matching import matching
from puzzles._tile.search.plans import orders, pins
from puzzles._tile.search.race import MILLISECOND, finish, within
from tests.oracles import tile as oracle
from tests.tile.maps import drawn, picture_of, small_puzzles


def random_board(seed):
    """A strip with holes, narrow enough for the oracle, with a few kinds in ranges."""
    random = Random(seed)
    grid = random.choice(["square", "square", "hex", "triangle"])
    across = random.randint(3, 4 if grid == "square" else 3)
    along = random.randint(5, 150 // across // (1 + (grid == "triangle")))
    cells = sorted(tile.puzzle((across, along), [], grid=grid).board)
    board = set(cells) - set(random.sample(cells, random.choice([0, 0, 1, 2, 3])))
    shapes = [shape for size in (1, 2, 3, 4) for shape in tile.polyforms(size, grid=grid)]
    ranges = [(0, None), (0, None), random.choice([(1, 1), (0, 2), (2, None), (0, None)]), (1, 1)]
    chosen = random.sample(shapes, random.randint(2, 4))
    pieces = [tile.Copies(shape, *each) for shape, each in zip(chosen, ranges, strict=False)]
    return tile.puzzle(board, pieces, grid=grid, moves=random.choice(["flip", "flip", "turn"]))


@pytest.fixture(scope="module")
def boards():
    return [(board, oracle.count(board)) for board in map(random_board, range(40))]


def test_the_boards_have_counts_of_every_word_size(boards):
    sizes = {min(3, (total.bit_length() + 31) // 32) for _, total in boards}
    assert sizes == {0, 1, 2, 3}


SETTINGS = {
    "as it comes": [],
    "eight walks": [(native, "LANES_FROM", 0), (sweep, "FIRST_TURN", 10**9)],
    "parts": [
        (sweep, "FIRST_TURN", 3000),
        (scheduler, "BEFORE_PARTS", 0),
        (trials, "BEFORE_TRIALS", 0),
    ],
}


@pytest.mark.parametrize("name", SETTINGS)
def test_the_sweep_counts_as_the_oracle_does(boards, name, monkeypatch):
    for setting in SETTINGS[name]:
        monkeypatch.setattr(*setting)
    for seed, (board, total) in enumerate(boards):
        assert tile.count(board, jobs=1 + seed % 2 * (name == "parts")) == Count(total), seed
        assert tile.count(board, limit=2**40).solutions == min(total, 2**40), seed


def test_a_change_of_plan_keeps_the_count(monkeypatch):
    board, tried = tile.puzzle("5x8", "F L N P T U V Y"), []

    def worst(search, work):
        for by_scarcity in (True, False):
            tried.append(
                search.plan._replace(order=search.plan.order[::-1], by_scarcity=by_scarcity)
            )
            search.change_to(tried[-1])
            if (result := (yield from within(1, work))) is not None:
                return result
        return None

    monkeypatch.setattr(trials, "_try_other_plans", worst)
    monkeypatch.setattr(trials, "BEFORE_TRIALS", 0)
    monkeypatch.setattr(bulk, "FEWEST_KINDS", 99)
    monkeypatch.setattr(sweep, "FIRST_TURN", 3)
    assert tile.count(board) == Count(oracle.count(board))
    assert len(tried) == 2


def sweep_for(board, **fields):
    problem = problem_of(board).narrowed()
    plan = pins(problem)[0]._replace(**{"order": next(orders(problem))} | fields)
    return sweep.Sweep(
        Assignment(Encoding(problem), Control(), 0.1), plan, limbs=3 if fields else 1
    )


def in_bulk(board, memory):
    return finish(bulk.count_in_bulk(sweep_for(board), memory), Control())


@pytest.mark.parametrize("turn", [1, bulk.TURN])
def test_a_count_in_bulk_is_right_or_withdraws(boards, turn, monkeypatch):
    monkeypatch.setattr(bulk, "FEWEST_KINDS", 0)
    monkeypatch.setattr(bulk, "TURN", turn)
    done = 0
    for board, total in [*boards, *((at, oracle.count(at)) for at in map(tight_board, range(12)))]:
        if can_add_up(problem_of(board)) and (found := in_bulk(board, 0.02)) is not None:
            assert found == total
            done += 1
    assert done >= 12
    assert in_bulk(tile.builtin("kanoodle"), 0.0001) is None


def test_a_limit_that_is_never_reached_leaves_the_count_to_the_bulk():
    board, plain, limited = tile.puzzle("5x14", "pentominoes, I4 L4 I2"), Control(), Control()
    total = tile.count(board, control=plain)
    assert tile.count(board, limit=10**10, control=limited) == total
    assert limited.nodes < 10 * plain.nodes  # A node in bulk is many times the work.


@settings(max_examples=120)
@given(small_puzzles(areas=False), st.booleans(), st.booleans())
def test_listed_solutions_all_differ_and_are_as_many_as_the_count(board, by_scarcity, portable):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plans, "suits_scarcity", lambda *_: by_scarcity)
        patch.setattr(native, "PORTABLE", portable)
        total = tile.count(board).solutions
        listed = list(map(picture_of, islice(tile.solutions(board), total + 1)))
    assert len(listed) == len(set(listed)) == total
    assert set(listed) == oracle.solutions(board)


@pytest.mark.parametrize("board", ["2x1x2", "4x1", "70x1"])
@pytest.mark.parametrize("by_scarcity", [False, True])
def test_a_gap_is_not_a_spare_piece(board, by_scarcity, monkeypatch):
    monkeypatch.setattr(plans, "suits_scarcity", lambda *_: by_scarcity)
    cubes = drawn(f"board: {board}/gaps: yes/pieces: I1 any")
    listed = list(tile.solutions(cubes, limit=40))
    assert len(listed) == len(set(listed)) == min(40, 2 ** len(cubes.board))


def tight_board(seed):
    """Up to 150 cells, in islands, so that there are few solutions but more than two words."""
    random = Random(seed)
    names = random.sample(["L3", "I3", "L4", "T4", "S4", "O4", "P", "L", "Y", "U", "V"], 6)
    cells = sorted(tile.puzzle("7x4", []).board)
    board = {(x, y) for x, y in cells if (x, y) not in random.sample(cells, seed % 3)}
    islands, bar = seed % 4 * 3, frozenset(tile.puzzle("1x13", []).board)
    board |= {(8 + 2 * island, y) for island in range(islands) for _, y in bar}
    stock = [f"{name} x{random.choice(['0-1', '0-2', '1-2'])}" for name in names]
    return tile.puzzle(board, [*stock, tile.Copies(bar, islands, islands)])


@pytest.mark.parametrize("portable", [False, True])
def test_by_scarcity_as_the_oracle_does(portable, monkeypatch):
    monkeypatch.setattr(native, "PORTABLE", portable)
    totals = []
    for board in map(tight_board, range(12)):
        tables, control = sweep_for(board, by_scarcity=True).tables, Control()
        while (total := tables.count(control, 20_000).total) is None:
            pass
        totals.append(total)
        assert total == oracle.count(board)
        assert bool(tables.find(control, native.UNLIMITED)) == bool(total)
    assert sum(map(bool, totals)) >= 6


def test_a_sweep_too_wide_for_one_word():
    hooks = tile.puzzle("3x24", [tile.Copies({(0, 0), (0, 22)}, 0, 2), "I2 any"])
    assert tile.count(hooks) == Count(oracle.count(hooks))


def test_a_full_table_costs_nodes_and_never_a_count(monkeypatch):
    board, roomy, cramped = tile.puzzle("5x9", "F L N P T U V Y W"), Control(), Control()
    monkeypatch.setattr(bulk, "FEWEST_KINDS", 99)
    expected = tile.count(board, control=roomy)
    monkeypatch.setattr(memory, "_budget", 1 << 16)
    assert tile.count(board, control=cramped) == expected
    assert cramped.nodes > roomy.nodes


def test_blocks_on_boards_without_holes():
    random, solved = Random(1), 0
    for pieces in ["L3 any", "L4 any", "I3 any, O4 any", "P any", "L4 any, I2 x0-30"] * 3:
        board = tile.puzzle((random.randint(4, 6), random.randint(20, 25)), pieces)
        if can_add_up(problem := problem_of(board)):
            assignment = Assignment(Encoding(problem.narrowed()), Control())
            if verdict := finish(
                within(300 * MILLISECOND, planner.by_blocks(assignment)), assignment.control
            ):
                solved += 1
                assert next(tilings(board, problem, [verdict.solution]))
    assert solved >= 4


@pytest.mark.parametrize(
    ("engine", "fewest_settled"), [(planner.by_sweep, 30), (beam, 25), (planner.disproof, 1)]
)
def test_an_engine_never_contradicts_the_oracle(boards, engine, fewest_settled):
    settled = 0
    for seed, (board, total) in enumerate(boards):
        if can_add_up(problem := problem_of(board)):
            assignment = Assignment(Encoding(problem.narrowed()), Control())
            if verdict := finish(within(10 * MILLISECOND, engine(assignment)), assignment.control):
                settled += 1
                assert bool(verdict.solution) == bool(total), seed
                assert not total or next(tilings(board, problem, [verdict.solution]))
    assert settled >= fewest_settled


@pytest.mark.parametrize("seed", range(20))
def test_matching_on_larger_boards(seed):
    cells = sorted(tile.puzzle("25x6", []).board)
    holes = [Random(seed + n).sample([at for at in cells if sum(at) % 2 == n], 6) for n in (0, 1)]
    board = tile.puzzle(set(cells).difference(*holes), "I2 any")
    verdict = finish(
        matching(Assignment(Encoding(problem_of(board).narrowed()), Control())), Control()
    )
    assert bool(verdict) == bool(oracle.domino_tilings(board.board))
