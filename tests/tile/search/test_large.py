"""Large boards, and the searches that race the sweep, each by itself."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, Count, tile
from puzzles._native.tile import Beam
from puzzles._tile.model.answers import tilings
from puzzles._tile.model.challenge import problem_of
from puzzles._tile.rules.obstacles import can_add_up
from puzzles._tile.search import planner
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.engines.beam import beam
from puzzles._tile.search.engines.matching import matching
from puzzles._tile.search.engines.skyline import skyline
from puzzles._tile.search.race import MILLISECOND, finish, within
from tests.oracles import tile as oracle
from tests.support import DATA, needs_data, read_jsonl
from tests.tile.maps import drawn, picture_of, rectangle, small_puzzles


def picture_from(challenge, solution):
    return picture_of(next(tilings(challenge, problem_of(challenge), [solution])))


def assignment_for(challenge):
    return Assignment(Encoding(problem_of(challenge).narrowed()), Control())


@settings(max_examples=200)
@given(small_puzzles(areas=False))
def test_the_beam_finds_one_of_the_oracles_solutions(challenge):
    problem, pictures = problem_of(challenge), oracle.solutions(challenge)
    if problem.cells and can_add_up(problem):
        verdict = finish(within(MILLISECOND, beam(assignment_for(challenge))), Control())
        assert bool(verdict) == bool(pictures)
        assert not verdict or picture_from(challenge, verdict.solution) in pictures


def test_a_beam_that_never_fills_does_not_widen():
    search = Beam(assignment_for(drawn("board: 3x3/pieces: V3 x3")).encoding.native, 0, 1 << 26)
    run, _ = search.attempt(Control(), MILLISECOND)
    assert run is None
    assert search._history.attempts > 100
    assert search._history.widenings == 0


@settings(max_examples=150)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=10))
def test_matching_and_its_proof_agree_with_the_oracle(holes):
    challenge = rectangle(6, 6, *["##"] * (18 - len(holes) // 2), invalid=frozenset(holes))
    if can_add_up(problem_of(challenge)):
        verdict = finish(matching(assignment_for(challenge)), Control())
        assert bool(verdict) == bool(oracle.domino_tilings(challenge.board))
        assert picture_from(challenge, verdict.solution) if verdict else tile.proof(challenge)


@st.composite
def cut_rectangles(draw):
    """A small rectangle cut into smaller ones, of which two may then be glued another way."""
    random = draw(st.randoms(use_true_random=True))
    width, height = random.randint(1, 5), random.randint(1, 4)
    boxes = [(width, height)]
    for _ in range(random.randint(1, 5)):
        across, down = sorted(
            boxes.pop(random.randrange(len(boxes))), key=lambda _: random.random()
        )
        cut = random.randint(0, across - 1)
        boxes += [(part, down) for part in (cut, across - cut) if part]
    if random.random() < 0.5:
        across, down = boxes.pop()
        boxes.append((across * down, 1))
    pictures = ("/".join(["#" * across] * down) for across, down in boxes)
    return rectangle(width, height, *pictures, moves=random.choice(["flip", "slide"]))


@settings(max_examples=200)
@given(cut_rectangles())
def test_the_skyline_agrees_with_the_oracle(challenge):
    (solution, _), pictures = (
        finish(skyline(assignment_for(challenge)), Control()),
        oracle.solutions(challenge),
    )
    assert picture_from(challenge, solution) in pictures if pictures else solution is None


@pytest.mark.parametrize(
    "text",
    [
        "board: 30x25/pieces: Y any",
        "board: 24x20/pieces: T4 any",
        "board: 31x21/pieces: V3 any",
        "board: 30x20/pieces: V x60, L x60",
    ],
)
def test_blocks_build_a_large_board(text):
    challenge, control = drawn(text), Control(max_nodes=20_000_000)
    problem = problem_of(challenge).narrowed()
    solution = finish(planner.by_blocks(Assignment(Encoding(problem), control)), control).solution
    assert set().union(*picture_from(challenge, solution)) == challenge.board


@pytest.mark.parametrize("name", ["heptiamonds", "hexominoes", "pentahexes", "y-15x15"])
def test_large_built_in_boards_stay_under_a_cap(name):
    assert tile.solve(tile.builtin(name), control=Control(max_nodes=5_000_000))


def test_a_limit_beyond_32_bits_ends_a_count():
    dominoes, control = rectangle(14, 100, *["##"] * 700), Control(max_nodes=1_000_000)
    assert tile.count(dominoes, limit=10**10, control=control) == Count(10**10, complete=False)


def test_a_long_board_in_a_thread_with_a_small_stack():
    challenge, before = rectangle(2, 1024, *["##"] * 1024), threading.stack_size(128 << 10)
    try:
        with ThreadPoolExecutor(1) as thread:
            found = thread.submit(tile.count, challenge).result()
    finally:
        threading.stack_size(before)
    earlier, fibonacci = 1, 1
    for _ in range(1023):
        earlier, fibonacci = fibonacci, earlier + fibonacci
    assert found == Count(fibonacci)


@needs_data
def test_a_sample_of_the_catalogue():
    for line in [line for line in read_jsonl("tile/polyforms.jsonl") if line["confirmed"]][::4]:
        challenge, control = tile.parse(line["text"]), Control(max_nodes=40_000_000)
        assert bool(tile.solve(challenge, control=control)) == line["solvable"], line["name"]
        if line.get("distinct") is not None:
            assert tile.count(challenge, distinct=True) == Count(line["distinct"]), line["name"]


@needs_data
def test_the_outside_slow_maps():
    def slow(name):
        return tile.parse((DATA / f"tile/slow/{name}.map").read_bytes())

    assert tile.solve(slow("solve-slower-than-count"), control=Control(max_nodes=500_000)) is None
    assert tile.count(slow("strip-300x2"), control=Control(max_nodes=1_000_000)).solutions > 2**64
