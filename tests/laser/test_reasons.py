"""What each kind of reason claims, against the oracle."""

from random import Random

import pytest

from puzzles import HintKind, laser
from puzzles._laser.deduction import board_of, examine
from puzzles._laser.model import CELLS, FACINGS, lifted, still_in_hand
from puzzles._laser.reasons import dead_end
from tests.laser.examples import challenge, loosened_win, words
from tests.oracles import laser as oracle


def solutions(card, grid, stray_beams):
    hand = [str(token) for token in still_in_hand(card, grid)]
    return [dict(each) for each in oracle.solutions(words(grid), hand, card.targets, stray_beams)]


def steps(card, stray_beams=False):
    grid = card.grid
    while (hint := laser.hint(card, grid, stray_beams=stray_beams)).kind is HintKind.STEP:
        yield grid, hint
        grid = hint.position


@pytest.mark.parametrize("stray_beams", [False, True])
def test_every_solution_has_a_step_that_has_a_reason(stray_beams):
    kinds = set()
    cards = [loosened_win(seed, 2 if seed % 20 == 0 else 1, seed % 2) for seed in range(60)]
    for card in [*cards, challenge("L>; .; . . T^", "M")]:
        for grid, hint in steps(card, stray_beams):
            found, (cell,) = solutions(card, grid, stray_beams), hint.cells
            if hint.reason is None:
                assert len(found) == 1
            elif hint.reason.kind == "choice":
                assert len(found) > 1
            else:
                assert {each.get(cell) for each in found} == {str(hint.position[cell])}
                assert cell in hint.reason.facts["places"]
                kinds.add(hint.reason.kind)
    assert kinds >= {"facing", "target_side", "on_beam" if stray_beams else "lost_beam"}


@pytest.mark.parametrize("stray_beams", [False, True])
def test_only_a_lost_position_gets_a_dead_ends_reason(stray_beams):
    kinds = set()
    for seed in range(150):
        random, card = Random(seed), loosened_win(seed, 1 + seed % 2, 0)
        cell = random.choice([cell for cell in CELLS if not card.grid[cell]])
        grid = card.grid.with_token(cell, lifted(card.hand[0]).turned_to(random.choice(FACINGS)))
        rest = laser.Challenge(grid, still_in_hand(card, grid), card.targets)
        if reason := dead_end(board_of(rest, stray_beams)):
            assert not solutions(card, grid, stray_beams)
            kinds.add(reason.kind)
        if reason and reason.kind in ("off_the_grid", "dead_side"):
            assert oracle.shine(words(grid))[2]
    assert kinds >= {"cut_off", "no_way", "wrong_targets" if stray_beams else "off_the_grid"}


@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_nine_in_ten_easy_steps_have_a_reason(level):
    hints = [hint for seed in range(20) for _, hint in steps(laser.generate(seed, level=level))]
    assert len([hint for hint in hints if hint.reason]) >= 0.9 * len(hints)


@pytest.mark.parametrize(
    ("grid", "kind"),
    [
        ("L> . . . .; .; .; .; . . . . T^*", "lost_beam"),
        (". . . . L<; .; .; . . C|; . . T^*", "checkpoint_line"),
        (". . . . L<; .; .; .; . . T^*", "target_side"),
        (". . . . L<; .; .; .; . . Tv . T<*", "mirror_side"),
    ],
)
def test_every_solution_has_a_token_on_one_of_a_choices_places(grid, kind):
    card = challenge(grid, "M")
    choices = examine(board_of(card, stray_beams=False))
    found = solutions(card, card.grid, stray_beams=False)
    assert found
    assert kind in {choice.kind for choice in choices}
    assert all(each.keys() & choice.places for each in found for choice in choices)


def test_the_easiest_step_comes_first():
    hint = laser.hint(challenge("L> . . . .; .; .; .; . . . . T?", "M"))
    assert hint.reason.facts["moves_ahead"] == 0
    assert (hint.cells, hint.reason.kind) == (((4, 0),), "lost_beam")
