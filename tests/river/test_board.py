import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles import InputError, river
from puzzles.river import Board
from tests.oracles import river as oracle
from tests.river.boards import SMALL, small_boards


@pytest.mark.parametrize(
    ("pegs", "planks", "start", "finish", "reason"),
    [
        ([1, 7], [(1, 7)], 1, 7, "is diagonal"),
        ([5, 6], [(5, 6)], 5, 6, "is diagonal"),
        ([1, 31], [(31, 36)], 1, 31, "36 is off the board"),
        ([0, 1], [], 1, 1, "0 is off the board"),
        ([1, 2, 3], [(1, 3)], 1, 3, "passes over peg"),
        ([2, 6, 8, 12], [(2, 12), (6, 8)], 2, 8, "crosses plank"),
        ([1, 2], [(1, 2), (2, 1)], 1, 2, "lies on another"),
        ([1, 2], [(1, 3)], 1, 2, "no peg to rest on"),
        ([1, 2], [(1, 1)], 1, 2, "both ends on one peg"),
        ([1, 2], [(1, 2, 3)], 1, 2, "a plank is two pegs"),
        ([1, 2, 2], [], 1, 2, "listed twice"),
        ([1, 2], [], 3, 2, "the start, .* is not a peg"),
        ([1, 2], [], 1, 3, "the finish, .* is not a peg"),
        ([1, "13"], [], 1, 1, "not a booklet letter"),
        ([1, 2.0], [], 1, 1, "not a peg number"),
    ],
)
def test_impossible_boards_are_refused(pegs, planks, start, finish, reason):
    with pytest.raises(InputError, match=reason):
        Board(pegs, planks, start, finish)


@pytest.mark.parametrize("settings", [{"width": 33}, {"height": 0}, {"held": 0}, {"held": 32}])
def test_sizes_have_limits(settings):
    with pytest.raises(InputError, match="1 to 3"):
        Board([1], [], 1, **settings)


def test_equal_boards_hash_alike_however_they_are_given():
    same = Board("2GLQNS9", ["LG", (32, 22)], "2", "9", name="another name")
    returned = SMALL.apply(("grab", 22)).apply(("place", 22))
    assert len({SMALL, same, returned, pickle.loads(pickle.dumps(SMALL))}) == 1
    assert same.planks == {(22, 23), (22, 32)}
    assert SMALL.apply(("walk", 22)) != SMALL


def test_directions_and_distances():
    assert [SMALL.neighbour(23, direction) for direction in range(4)] == [13, 24, None, 22]
    assert [SMALL.distance(22, peg) for peg in (32, 24, 13, 22, 37)] == [2, 2, None, 0, None]


@pytest.mark.parametrize("move", [("walk", 23), ("place", 22), ("grab", 99), ("jump", 22), None])
def test_an_illegal_move_is_not_applied(move):
    with pytest.raises(InputError):
        SMALL.apply(move)


def test_a_board_without_a_finish_can_be_played_but_not_solved():
    board = Board([1, 2], [(1, 2)], 1)
    assert board.apply(("walk", 2)).hiker == 2
    for verb in river.solve, river.hint, lambda board: river.check(board, []):
        with pytest.raises(InputError, match="no finish"):
            verb(board)


@given(small_boards(), st.randoms(use_true_random=True))
def test_moves_match_the_oracle(board, random):
    for _ in range(15):
        legal = oracle.moves(board, oracle.first_state(board))
        expected = {(kind, peg): state for kind, peg, state in legal}
        found = {move: oracle.first_state(board.apply(move)) for move in board.legal_moves()}
        assert found == expected
        if found:
            board = board.apply(random.choice(list(found)))
