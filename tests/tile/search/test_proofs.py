"""Proofs that there is no solution: found where they should be, and never for a solvable board."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, Count, tile
from puzzles._tile.model.challenge import problem_of
from puzzles._tile.rules.proofs import proof_fault
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.planner import verdict_on
from puzzles._tile.search.proving import colourings
from puzzles._tile.search.proving.bottlenecks import by_bottleneck
from puzzles._tile.search.proving.chequerboard import by_chequerboard
from puzzles._tile.search.proving.remainders import by_remainders
from puzzles._tile.search.race import finish
from puzzles._tile.verbs.reasons import simple_reason
from tests.oracles import tile as oracle
from tests.support import needs_data, read_jsonl
from tests.tile.maps import drawn, small_puzzles

DOMINOES = "piece any:/##"


def picture(cells):
    width, height = (max(along) + 1 for along in zip(*cells, strict=True))
    return "/".join("".join("#."[(x, y) in cells] for x in range(width)) for y in range(height))


def square(side, left=0):
    return {(left + x, y) for x in range(side) for y in range(side)}


MUTILATED = drawn(f"board:/{picture(square(12) - {(0, 0), (11, 11)})}/{DOMINOES}")
BRIDGED = (square(10) | square(10, 12) | {(10, 5), (11, 5)}) - {(0, 0), (9, 9), (21, 0), (12, 9)}


@settings(max_examples=300)
@given(small_puzzles(), st.booleans())
def test_only_a_board_without_a_solution_gets_a_proof(challenge, flip):
    leave = tuple(area.first for area in challenge.areas)
    if proof := tile.proof(challenge, leave=leave, flip=flip):
        assert not oracle.solutions(challenge, leave, flip)
        assert tile.check_proof(challenge, proof, leave=leave, flip=flip) is None


@settings(max_examples=300)
@given(small_puzzles(areas=False), st.randoms(use_true_random=True), st.integers(0, 6))
def test_no_weights_pass_for_a_solvable_board(challenge, random, modulus):
    cells = challenge.board.difference(*oracle.supplies(challenge)[1])
    claim = tile.Proof("", {cell: random.randint(-1, 2) for cell in sorted(cells)}, modulus)
    assert tile.check_proof(challenge, claim) or not oracle.solutions(challenge)


@settings(max_examples=100)
@given(st.sampled_from(sorted(MUTILATED.board)), st.integers(0, 3), st.integers(1, 5))
def test_a_damaged_proof_is_rejected(cell, damage, by):
    proof = tile.proof(MUTILATED)
    weights, modulus = dict(proof.weights), proof.modulus
    if damage == 0:
        del weights[cell]
    elif damage == 1:
        weights[cell] += by * (1 if weights[cell] else -1) / 2
    elif damage == 2:  # Now the board's total is just what dominoes of weight 1 make.
        weights[cell] -= 1
    else:
        weights = dict.fromkeys(weights, by)
    assert tile.check_proof(MUTILATED, tile.Proof(proof.reason, weights, modulus))


@pytest.mark.parametrize(
    ("challenge", "words"),
    [
        (MUTILATED, "chequerboard, every piece covers 1 dark cell, so 71 pieces cover 71; the"),
        (drawn("board: 26x26/pieces: I4 any"), "diagonal stripes, every piece covers 1 dark"),
        (drawn("board: 22x26/pieces: T4 any"), "so 143 pieces cover an odd number; the board"),
        (drawn("board: 14x22/pieces: L4 x77"), "in stripes, every piece covers an odd number"),
        (drawn("board: 21x10/pieces: hexominoes"), "24 pieces cover an odd number of dark cells"),
        (drawn("board: 5x4/pieces: tetrominoes"), "1 piece covers an odd number of dark cells"),
        (drawn(f"board:/{picture(BRIDGED)}/{DOMINOES}"), "as shown, every piece covers at most 1"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_classic_proofs_end_every_search(challenge, words):
    control = Control(max_nodes=8_000_000)
    assert tile.solve(challenge, control=control) is None
    assert tile.count(challenge, control=control) == Count(0)
    assert tile.verify(challenge, control=control) == [()]
    assert list(tile.solutions(challenge, control=control)) == []
    assert words in tile.proof(challenge).reason


@pytest.mark.parametrize(
    ("text", "search"),
    [
        ("board: 10x10/pieces: I4 any", by_remainders),
        ("board: 6x6/pieces: L4 x9", by_remainders),
        ("board: 10x6/pieces: T4 any", by_remainders),
        (f"board:/{picture(BRIDGED)}/{DOMINOES}", by_bottleneck),
    ],
)
def test_each_harder_method_finds_a_sound_proof_by_itself(text, search):
    challenge = drawn(text)
    encoding = Encoding(problem_of(challenge).narrowed())
    weights, modulus, _ = finish(search(encoding, Control()), Control())
    assert tile.check_proof(challenge, tile.Proof("", weights, modulus)) is None


@pytest.mark.parametrize("pieces", ["I2 any", "I3 any", "T4 any", "I4 any, O4 any", "L4 x3"])
def test_the_remainders_and_the_chequerboard_pass_the_rules(pieces):
    random, proofs = Random(pieces), 0
    for _ in range(20):
        cells = random.sample("." * 12 + "#" * 3, 15)
        rows = "/".join("".join(cells[start : start + 5]) for start in (0, 5, 10))
        problem = problem_of(drawn(f"board:/{rows}/pieces: {pieces}")).narrowed()
        linear = finish(by_remainders(Encoding(problem), Control()), Control())
        for found in filter(None, [linear, by_chequerboard(problem)]):
            assert proof_fault(problem, tile.Proof("", found.weights, found.modulus)) is None
            proofs += 1
    assert proofs >= 5


@pytest.mark.parametrize(
    ("text", "modulus"),
    [
        ("board: 10x10/pieces: I4 any", 2),
        ("board: 6x6/pieces: L4 x9", 2),
        ("board: 9x5/pieces: V any", 3),
        ("board: 10x10/pieces: U x20", None),
        ("board: 8x8/pieces: T4 any", None),
    ],
)
def test_the_remainders_take_the_least_modulus(text, modulus):
    encoding = Encoding(problem_of(drawn(text)).narrowed())
    found = finish(by_remainders(encoding, Control()), Control())
    assert (found and found.modulus) == modulus


@pytest.mark.parametrize("challenge", [MUTILATED, drawn("board: 22x26/pieces: T4 any")])
def test_a_chequerboard_rules_out_a_large_board_with_no_search(challenge):
    control = Control()
    assert "chequerboard" in verdict_on(problem_of(challenge), control).proof.reason
    assert control.nodes == 0


def test_a_piece_with_a_hole_needs_a_hole_in_the_board():
    heptominoes, control = drawn("board: 28x27/pieces: size 7"), Control(max_nodes=1_000_000)
    assert tile.solve(heptominoes, control=control) is None
    assert tile.count(heptominoes, leave=(), control=control) == Count(0)
    assert "no piece fits in its hole" in simple_reason(heptominoes, ())
    ring = "piece:/###/#.#/###/piece:/###"
    assert not simple_reason(drawn(f"board:/..../.#../..../{ring}"), ())


def test_a_board_that_only_the_search_rules_out_has_no_proof():
    challenge = drawn("board: 10x10/pieces: U x20")
    assert (tile.solve(challenge), tile.proof(challenge)) == (None, None)


@needs_data
def test_the_outside_impossible_boards():
    for line in read_jsonl("tile/large.jsonl"):
        if not line["solvable"]:
            challenge = tile.parse(line["text"])
            assert tile.solve(challenge, control=Control(max_nodes=20_000_000)) is None
            assert tile.check_proof(challenge, tile.proof(challenge)) is None


def test_a_proof_by_remainders_gives_the_number_of_pieces():
    assert "so those of all 9 leave 0" in tile.proof(drawn("board: 9x5/pieces: V any")).reason


@pytest.mark.parametrize("verb", [tile.solve, tile.count, tile.verify, tile.proof])
def test_a_faulty_prover_is_a_failure_and_no_verdict(verb, monkeypatch):
    monkeypatch.setattr(colourings, "weigh", lambda problem, *_: [frozenset([0])] * problem.kinds)
    with pytest.raises(RuntimeError, match="bug"):
        verb(tile.builtin("y-15x15"))


@pytest.mark.parametrize("board", ["3x3", "1x1", "2x3"])
@pytest.mark.parametrize("pieces", ["I4 any, I any", "I4 any, I1 x0", "X any, T x0-3"])
def test_pieces_that_fit_nowhere(board, pieces):
    challenge = tile.puzzle(board, pieces)
    assert (tile.solve(challenge), tile.count(challenge)) == (None, Count(0))
    assert tile.check_proof(challenge, tile.proof(challenge)) is None


def test_node_counts_do_not_depend_on_earlier_work():
    controls = [Control(), Control()]
    for control in controls:
        assert tile.solve(drawn(f"board:/{picture(BRIDGED)}/{DOMINOES}"), control=control) is None
        assert tile.solve(drawn("board: 14x14/pieces: I4 any"), control=control) is None
    assert controls[0].nodes == controls[1].nodes
