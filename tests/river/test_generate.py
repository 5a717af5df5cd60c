from hashlib import sha256

import pytest

from puzzles import Control, InputError, Level, NodeLimitReached, river
from puzzles._river.generate import BOX_PLANK_SETS, GRADES, identity
from puzzles.river import Board
from tests.oracles import river as oracle
from tests.river.boards import SMALL, outside_boards
from tests.support import needs_data


def lengths(board):
    return tuple(sorted(board.distance(*plank) for plank in board.planks))


def assert_fits(board, level):
    assert (board.width, board.height, board.held) == (5, 7, None)
    assert len(board.pegs) <= 18
    assert lengths(board) in BOX_PLANK_SETS
    assert board.hiker > 30
    assert board.finish <= 5
    assert oracle.visited_pegs(board) == board.pegs
    moves, steps = oracle.best(board)
    assert oracle.cost(board, river.solve(board)) == (moves, steps)
    assert GRADES[level].least_moves <= moves <= GRADES[level].most_moves


@pytest.mark.parametrize("level", Level)
def test_a_new_board_fits_the_box_and_its_level(level):
    assert_fits(river.generate(101, level=level), level)


def test_the_seed_decides():
    boards = [river.generate(seed, level="beginner") for seed in (1, 1, 2)]
    assert boards[0] == boards[1] != boards[2]


@pytest.mark.parametrize(
    ("moves", "level"), [(6, "intermediate"), (15, "advanced"), (33, "expert")]
)
def test_min_moves_raises_the_level_and_passes_the_hardest_card(moves, level):
    board = river.generate(3, min_moves=moves)
    assert board == river.generate(3, level=level, min_moves=moves)
    assert_fits(board, level)
    assert oracle.best(board)[0] >= moves


@pytest.mark.parametrize("options", [{"min_moves": 0}, {"min_moves": 51}, {"level": "easy"}])
def test_impossible_orders_are_refused(options):
    with pytest.raises(InputError):
        river.generate(1, **options)


def test_generating_obeys_the_control():
    with pytest.raises(NodeLimitReached):
        river.generate(1, level="expert", control=Control(max_nodes=1000))


def test_mirror_images_share_an_identity():
    mirrored = Board([2, 13, 12, 24, 23, 22, 34], [(24, 23), (24, 34)], 34, 2)
    assert identity(mirrored) == identity(SMALL) != identity(SMALL.apply(("walk", 22)))


def test_the_collection_is_graded_and_has_no_repeats():
    names = river.builtin_names()
    assert names == [f"{level}-{number:02}" for level in Level for number in range(1, 11)]
    assert len({identity(river.builtin(name)) for name in names}) == 40
    for name in names:
        assert_fits(river.builtin(name), name.split("-")[0])


@needs_data
def test_the_plank_sets_are_those_of_the_cards():
    assert {lengths(board) for _, board in outside_boards()[:40]} == set(BOX_PLANK_SETS)


def test_a_seed_gives_what_it_gave_in_version_1_so_that_ledgers_resume():
    def digest(level):
        texts = (river.format(river.generate(seed, level=level)) for seed in range(8))
        return sha256("".join(texts).encode()).hexdigest()[:12]

    assert list(map(digest, Level)) == [
        "4cb0e8ea8118",
        "c6d0cbaba040",
        "dd19b7415380",
        "b5ad7b47c490",
    ]
