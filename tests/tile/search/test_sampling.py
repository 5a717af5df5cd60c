"""Random solutions: fair where they can be counted, and well mixed elsewhere."""

from collections import Counter
from random import Random

import pytest

import puzzles
from puzzles import tile
from puzzles._cli.main import main
from puzzles._core.control import Control
from puzzles._native import memory
from puzzles._tile.model.challenge import problem_of
from puzzles._tile.search import sampling
from puzzles._tile.verbs.solve import answer_identity
from tests.oracles import tile as oracle

SMALL = {
    "dominoes": tile.puzzle("4x4", "I2 any"),
    "a pinned piece": tile.puzzle("4x3", "L4, I2 any"),
    "gaps": tile.puzzle("3x3", "L4, L3", gaps=True),
}


def layout(solution):
    return frozenset(frozenset(placement.cells) for placement in solution.placements)


def assert_even(seen, total):
    """Chi-squared stays within five standard deviations of its mean."""
    assert len(seen) == total
    expected = seen.total() / total
    chi_squared = sum((times - expected) ** 2 / expected for times in seen.values())
    assert chi_squared < total + 5 * (2 * total) ** 0.5


@pytest.mark.parametrize("name", SMALL)
def test_every_solution_is_as_likely_as_any_other(name):
    challenge, random = SMALL[name], Random(1)
    problem, total = problem_of(challenge), oracle.count(challenge)
    sampler = sampling.Sampler(problem, sampling.FOR_CARDS, Control())
    draws = (sampler.draw(random) for _ in range(30 * total))
    assert_even(Counter(map(frozenset, draws)), total)


@pytest.mark.parametrize("pieces", ["I2 any", "L3 x2, I2 any", "L4, I2 any"])
def test_so_it_is_in_a_solid(pieces):
    box, random = tile.puzzle("2x2x3", pieces), Random(1)
    problem, total = problem_of(box), tile.count(box).solutions
    sampler = sampling.Sampler(problem, sampling.FOR_CARDS, Control())
    draws = (sampler.draw(random) for _ in range(12 * total))
    assert_even(Counter(map(frozenset, draws)), total)


def test_mixing_alone_comes_near_to_that():
    challenge, random = tile.puzzle("4x3", "I2 any"), Random(1)
    problem, no_count = problem_of(challenge), sampling.Care(counting=0, passes=16)
    sampler = sampling.Sampler(problem, no_count, Control())
    draws = (sampler.draw(random) for _ in range(110))
    assert_even(Counter(map(frozenset, draws)), oracle.count(challenge))


def test_a_large_floor_has_no_grain():
    floor = tile.puzzle("30x30", "I2 any")
    problem = problem_of(floor)
    laid = sampling.Sampler(problem, sampling.Care(0, 16), Control()).draw(Random(1))
    assert sorted(cell for _, cells in laid for cell in cells) == sorted(floor.board)
    across = [cells for _, cells in laid if len({y for _, y in cells}) == 1]
    assert 0.42 < len(across) / len(laid) < 0.58


def test_a_seed_gives_one_solution_whatever_the_memory(monkeypatch):
    board = tile.builtin("pentomino-5x12")
    first = tile.solve(board, seed=7)
    assert tile.check(board, first) is None
    assert first != tile.solve(board, seed=8)
    tile.solve(SMALL["dominoes"], seed=1)  # Its count takes the place of the one that is kept.
    monkeypatch.setattr(memory, "_budget", 16 << 20)
    assert tile.solve(board, seed=7) == first


def test_a_card_takes_the_same_nodes_whatever_ran_before():
    def nodes_for(seed):
        control = Control()
        tile.generate(seed, base=tile.builtin("pentomino-4x15"), control=control)
        return control.nodes

    tile.solve(SMALL["dominoes"], seed=1)
    first = nodes_for(1)
    nodes_for(2)
    assert nodes_for(1) == first > 0


def test_random_cubes_can_be_built():
    soma = tile.builtin("soma")
    solutions = [tile.solve(soma, seed=seed) for seed in range(8)]
    assert len(set(map(layout, solutions))) == 8
    assert all(tile.building(soma, solution).buildable for solution in solutions)


def test_the_command_gives_the_librarys_solution(capsys):
    assert main(["tile", "solve", "a-puzzle-a-day", "--leave", "12,25", "--seed", "0"]) == 0
    board = tile.builtin("a-puzzle-a-day")
    expected = tile.solve(board, leave=(12, 25), seed=0)
    assert layout(tile.parse_answer(board, capsys.readouterr().out)) == layout(expected)
    assert main(["tile", "solve", "soma", "--seed", "1", "--all"]) == 2
    assert main(["tile", "solve", "mutilated-chessboard", "--seed", "1"]) == 1


def test_one_seed_has_another_answer_at_each_level():
    cards = [tile.generate(7, level=level) for level in ("beginner", "intermediate", "advanced")]
    assert len({layout(tile.solve(card)) for card in cards}) == 3


def test_the_pyramid_has_cards_with_clues():
    pyramid = tile.builtin("kanoodle-pyramid")
    card = tile.generate(1, level="beginner", base=pyramid, clues=True)
    assert tile.count(card).solutions == 1


def test_the_cards_of_a_run_have_different_answers_while_there_are_any():
    board = tile.builtin("pentomino-3x20")  # It has two, and their images.
    for seed in range(4):
        texts = puzzles.generate_many("tile", seed, 5, level="beginner", base=board)
        cards = [tile.parse(text) for text in texts]
        answers = [answer_identity(card, control=Control()) for card in cards]
        assert len(answers) == 5
        assert len(set(answers[:2])) == len(set(answers)) == 2


def test_the_pyramid_has_expert_cards():
    card = tile.generate(1, level="expert", base=tile.builtin("kanoodle-pyramid"))
    assert tile.count(card).solutions == 1
