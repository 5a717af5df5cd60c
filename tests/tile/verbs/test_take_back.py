"""What a hint takes off at a dead end."""

from itertools import combinations

import pytest

from puzzles import Control, HintKind, tile
from puzzles._protocol.dead_ends import MAYBE_FEWER
from puzzles._tile.model.tiling import pieces_of, tiling_of
from tests.oracles import tile as oracle
from tests.tile.positions import laid_at_random


def kept_after(advice):
    return [piece for piece in pieces_of(advice.position) if piece.cells.isdisjoint(advice.cells)]


@pytest.mark.parametrize(
    "text",
    [
        "board: 5x4\npieces: pentominoes x0-1\n",
        "board: 5x4\npieces: L4 any, I2 x0-2, T4 x2\n",
        "board: 5x4\npieces: X U L\ngaps: yes\n",
    ],
)
def test_the_fewest_come_off(text):
    challenge = tile.parse(text)
    solutions, dead_ends = oracle.solutions(challenge), 0
    for seed in range(25):
        position = laid_at_random(challenge, seed, 4)
        advice = tile.hint(challenge, position)
        if advice.kind is not HintKind.DEAD_END:
            continue
        dead_ends += 1
        kept = {piece.cells for piece in kept_after(advice)}
        assert any(kept <= solution for solution in solutions)
        laid = [piece.cells for piece in pieces_of(position)]
        for more in combinations(laid, len(kept) + 1):
            assert not any(solution.issuperset(more) for solution in solutions)
        assert MAYBE_FEWER not in advice.message
    assert dead_ends


@pytest.mark.parametrize("name", ["heptiamonds", "hexominoes", "y-5x5x5"])
def test_on_a_large_toy_the_search_is_short_and_the_rest_can_be_finished(name):
    toy, control = tile.builtin(name), Control()
    advice = tile.hint(toy, laid_at_random(toy, 1, 12), control=control)
    assert advice.kind is HintKind.DEAD_END
    assert control.nodes < 3_000_000
    assert tile.hint(toy, tiling_of(toy, (), kept_after(advice))).kind is HintKind.STEP
