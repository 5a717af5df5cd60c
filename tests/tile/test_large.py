"""Large boards, and the searches that race the sweep, each by itself."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, Count, tile
from puzzles._native.tile import Beam
from puzzles._tile.answers import checked, laid_of
from puzzles._tile.search import finding
from puzzles._tile.search.areas import can_add_up
from puzzles._tile.search.blocks import from_blocks
from puzzles._tile.search.cover import cover_of
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.race import MILLISECOND, finish, within
from puzzles._tile.search.rectangles import fill
from tests.oracles import tile as oracle
from tests.support import DATA, needs_data, read_jsonl, run_c_test
from tests.tile.maps import drawn, picture_of, rectangle, small_puzzles


def picture_from(challenge, cover, solution):
    return picture_of(checked(challenge, (), True, laid_of(challenge, cover, solution)))


@settings(max_examples=200)
@given(small_puzzles(areas=False))
def test_the_beam_finds_one_of_the_oracles_solutions(challenge):
    cover, pictures = cover_of(challenge, True), oracle.solutions(challenge)
    if cover.cells and can_add_up(cover):
        beam = finding.beam(Encoding(cover.narrowed()), Control())
        verdict = finish(within(MILLISECOND, beam), Control())
        assert bool(verdict) == bool(pictures)
        assert not verdict or picture_from(challenge, cover, verdict.solution) in pictures


def test_a_beam_that_never_fills_does_not_widen():
    search = Beam(Encoding(cover_of(drawn("board: 3x3/pieces: V3 x3"), True)).problem, seed=0)
    run, _ = search.attempt(Control(), MILLISECOND)
    assert run is None
    assert search._lessons.tries > 100
    assert search._lessons.widenings == 0


@settings(max_examples=150)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=10))
def test_matching_and_its_proof_agree_with_the_oracle(holes):
    challenge = rectangle(6, 6, *["##"] * (18 - len(holes) // 2), invalid=frozenset(holes))
    cover = cover_of(challenge, True)
    if can_add_up(cover):
        matching = finding._matching(Encoding(cover.narrowed()), Control())
        solution = finish(matching, Control()).solution
        assert bool(solution) == bool(oracle.domino_tilings(challenge.board))
        assert picture_from(challenge, cover, solution) if solution else tile.proof(challenge)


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
    cover, pictures = cover_of(challenge, True).narrowed(), oracle.solutions(challenge)
    solution = finish(fill(cover, Control()), Control())
    assert picture_from(challenge, cover, solution) in pictures if pictures else solution is False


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
    cover = cover_of(challenge, True).narrowed()
    solution = finish(from_blocks(cover, lambda part: finding._small_part(part, control)), control)
    assert set().union(*picture_from(challenge, cover, solution)) == challenge.board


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


def test_each_malloc_of_the_skyline_may_fail(tmp_path):
    done = run_c_test("skyline_malloc.c", ["skyline"], tmp_path)
    assert done.returncode == 0, done.stdout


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
