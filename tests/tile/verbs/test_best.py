"""The most cells covered, and the smallest box."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings

from puzzles import Control, InputError, fillit, tile
from puzzles._tile.verbs.best import boxed
from tests.oracles import tile as oracle
from tests.tile.maps import drawn, picture_of, small_puzzles


@settings(max_examples=150)
@given(small_puzzles(most_cells=9))
def test_the_most_covered_agrees_with_the_oracle(challenge):
    leave = tuple(area.first for area in challenge.areas)
    strict = replace(challenge, gaps=True)
    loose = replace(strict, pieces=[piece._replace(least=0) for piece in strict.pieces])
    with_all = oracle.solutions(strict, leave)
    pictures = with_all or oracle.solutions(loose, leave)
    best = tile.most(challenge, leave=leave)
    if not pictures:
        assert best is None
        return
    assert best[1:] == (max(sum(map(len, each)) for each in pictures), True, bool(with_all))
    assert picture_of(best.solution) in pictures


@pytest.mark.parametrize(
    ("text", "covered"),
    [("board: 8x8/pieces: X any", 40), ("board: 7x7/pieces: pentominoes", 45)],
)
def test_known_fullest_boards(text, covered):
    best = tile.most(drawn(text), control=Control(max_nodes=2_000_000))
    assert (best.covered, best.proved) == (covered, True)


def test_a_stopped_search_gives_the_best_so_far():
    challenge = drawn("board: 40x40/gaps: yes/pieces: X any")
    best = tile.most(challenge, control=Control(max_nodes=300_000))
    assert (best.proved, tile.check(challenge, best.solution)) == (False, None)
    assert best.covered == 5 * len(best.solution.placements) > 1200


@settings(max_examples=60)
@given(small_puzzles(areas=False, most_cells=6))
def test_no_smaller_box_holds_the_pieces(challenge):
    pieces = [tile.Copies(piece.cells) for piece in challenge.pieces]
    box = tile.smallest(replace(challenge, pieces=pieces), "rectangle")
    assert tile.check(box.challenge, box.solution) is None
    for width, height in product(range(1, 9), repeat=2):
        if width * height < box.width * box.height:
            assert not oracle.solutions(boxed(box.challenge, width, height))


@pytest.mark.parametrize("seed", range(5))
def test_the_smallest_square_is_fillits(seed):
    file = fillit.generate(seed, pieces=7)
    challenge = tile.Challenge(1, 1, tuple(map(tile.Piece, file.pieces)), moves="slide")
    assert tile.smallest(challenge).width == fillit.solve(file).side


def test_the_smallest_boxes_for_known_sets():
    assert tile.smallest(drawn("board: 1x1/pieces: pentominoes"))[:2] == (8, 8)
    assert tile.smallest(drawn("board: 1x1/pieces: pentominoes"), "rectangle")[:2] == (10, 6)
    assert tile.smallest(drawn("board: 1x1/pieces: tetrominoes"), "rectangle")[:2] == (7, 3)
    with pytest.raises(InputError, match="number of copies of piece X"):
        tile.smallest(drawn("board: 1x1/pieces: X any"))


def test_the_smallest_rectangle_may_be_long():
    assert tile.smallest(tile.puzzle("1x1", "I2 x541"), "rectangle")[:2] == (541, 2)
    with pytest.raises(InputError, match="the smallest rectangle is 1031x2, but a map has sides"):
        tile.smallest(tile.puzzle("1x1", "I2 x1031"), "rectangle")
