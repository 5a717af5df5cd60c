from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.fold import plain_covers, scattered
from puzzles import Cancelled, Control, Count, InputError, NodeLimitReached, TimedOut, fold
from tests.oracles import fold as oracle
from tests.support import needs_data, read_jsonl

ENDLESS = scattered(Random(1), 64, 64, 26)


@st.composite
def random_grids(draw, side=5):
    width, height = draw(st.integers(1, side)), draw(st.integers(1, side))
    rows = [["."] * width for _ in range(height)]
    marks = st.tuples(
        st.integers(0, width - 1), st.integers(0, height - 1), st.sampled_from("ABZ#")
    )
    for x, y, mark in draw(st.lists(marks, max_size=7)):
        rows[y][x] = mark
    return tuple(map("".join, rows))


@st.composite
def solvable_grids(draw):
    """A random grid, with holes wherever some random folds do not reach."""
    start = end = draw(random_grids(side=8))
    for _ in range(draw(st.integers(3, 12))):
        if options := oracle.successors(end):
            end = options[draw(st.sampled_from(sorted(options)))]
    return tuple(
        "".join("#" if last == "." else first for first, last in zip(*rows, strict=True))
        for rows in zip(start, end, strict=True)
    )


def assert_agrees(grid, fold_counts):
    """`fold_counts` has the number of folds to each ending."""
    challenge = fold.Challenge(grid)
    assert fold.count(challenge) == Count(len(fold_counts))
    assert fold.count(challenge, limit=3) == Count(min(len(fold_counts), 3), len(fold_counts) < 3)
    first, shortest = fold.solve(challenge), fold.solve(challenge, fewest="folds")
    if fold_counts:
        assert oracle.fills(grid, first)
        assert oracle.fills(grid, shortest)
        assert len(shortest) == min(fold_counts)
    else:
        assert first is shortest is None


@settings(max_examples=200)
@given(random_grids() | solvable_grids())
def test_agrees_with_trying_every_sequence(grid):
    assert_agrees(grid, list(oracle.endings(grid).values()))


@pytest.mark.parametrize(
    ("width", "height", "colours"), [(8, 8, 10), (6, 6, 12), (12, 12, 7), (136, 2, 6), (2, 256, 5)]
)
def test_agrees_with_a_plain_cover_on_crowded_and_long_grids(width, height, colours):
    for seed in range(5):
        challenge = scattered(Random(seed), width, height, colours)
        assert_agrees(challenge.rows, [len(folds) for folds in plain_covers(challenge)])


@pytest.mark.parametrize("size", [(200, 6), (6, 200), (132, 12)])
def test_agrees_with_a_plain_cover_on_long_interlocking_grids(size):
    for seed in range(2):
        challenge = fold.generate(seed, size=size)
        assert_agrees(challenge.rows, [len(folds) for folds in plain_covers(challenge)])


@needs_data
def test_outside_grids():
    for case in read_jsonl("fold/grids.jsonl"):
        challenge = fold.parse(case["grid"])
        answer = fold.solver(case["grid"])
        assert (answer is not None) == case["solvable"], case["source"]
        assert answer is None or oracle.fills(challenge.rows, answer)
        assert fold.solve(challenge, control=Control(max_nodes=50)) == answer
        if case.get("fewest_folds") is not None:
            assert len(fold.solve(challenge, fewest="folds")) == case["fewest_folds"]


@pytest.mark.parametrize(
    ("grid", "answer"),
    [("A \nB ", ("AR", "BR")), ("AB\nBA", ()), ("A  \n   ", None), ("  \n  ", None), ("##", ())],
)
def test_kata_contract(grid, answer):
    assert fold.solver(grid) == answer


def test_the_largest_grid():
    rows = ["." * 256] * 256
    rows[170] = "." * 85 + "Q" + "." * 170
    assert len(fold.solve(fold.Challenge(rows))) == 16


def test_counts_of_separate_rooms_multiply_past_what_could_be_listed():
    room = scattered(Random(3), 8, 8, 13)
    (one, _), other = fold.count(room), str.maketrans("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ")
    both = fold.Challenge(f"{row}{'#' * 8}{row.translate(other)}" for row in room.rows)
    assert one > 100
    assert fold.count(both, control=Control(max_nodes=20_000)) == Count(one**2)
    assert fold.count(both, limit=one**2 - 1) == Count(one**2 - 1, complete=False)
    assert fold.count(both, limit=10**30) == Count(one**2)


def test_bad_options_are_refused():
    with pytest.raises(InputError, match="limit"):
        fold.count(ENDLESS, limit=0)
    with pytest.raises(InputError, match="fewest"):
        fold.solve(ENDLESS, fewest="steps")


def test_a_stopped_search_claims_nothing():
    with pytest.raises(NodeLimitReached):
        fold.count(ENDLESS, control=Control(max_nodes=500))
    with pytest.raises(TimedOut):
        fold.solve(ENDLESS, fewest="folds", control=Control(0.02))
    with pytest.raises(Cancelled):
        fold.count(ENDLESS, control=Control(on_progress=lambda job: job.nodes and job.stop()))


def test_threads_get_the_same_results_and_node_counts():
    def work(_):
        control = Control()
        return fold.count(scattered(Random(3), 8, 8, 13), control=control), control.nodes

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(8))) == {work(0)}


@pytest.mark.parametrize("name", fold.builtin_names()[::3])
def test_solutions_are_the_grids_that_count_counts(name):
    grid = fold.builtin(name)
    found = list(fold.solutions(grid))
    filled = {tuple(fold.draw(grid, folds).squares.values()) for folds in found}
    assert len(found) == len(filled) == fold.count(grid).solutions
    least = min(map(len, found))
    assert list(fold.solutions(grid, fewest="folds")) == [f for f in found if len(f) == least]
