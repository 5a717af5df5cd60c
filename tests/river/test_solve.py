from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings

from bench.river_boards import crowded, wide_channel
from puzzles import Cancelled, Control, HintKind, InputError, NodeLimitReached, TimedOut, river
from puzzles._native import river as native
from puzzles._river.model import grid_of
from puzzles._river.rules import plank_moves
from puzzles.river import Board
from tests.oracles import river as oracle
from tests.river.boards import SMALL, SMALL_BOOKLET, open_water, outside_boards, small_boards
from tests.support import needs_data

both_measures = pytest.mark.parametrize("fewest", ["planks", "steps"])


@both_measures
@settings(max_examples=250)
@given(board=small_boards())
def test_solutions_are_as_short_as_the_oracles(board, fewest):
    steps = river.solve(board, fewest=fewest)
    expected = oracle.best(board, fewest)
    if expected is None:
        assert steps is None
    else:
        assert oracle.cost(board, steps) == expected
        assert (
            oracle.cost(board, river.from_booklet(board, river.to_booklet(board, steps)))
            == expected
        )


@needs_data
def test_outside_boards_take_their_known_fewest_moves():
    boards = outside_boards()
    assert len(boards) == 170
    for row, board in boards:
        steps = river.solve(board)
        assert (steps and oracle.cost(board, steps)[0]) == row["fewest_moves"], row["name"]


@needs_data
def test_on_three_cards_the_fewest_steps_cost_a_plank_move():
    def moves(board, fewest):
        return oracle.cost(board, river.solve(board, fewest=fewest))[0]

    cards = enumerate((board for _, board in outside_boards()[:40]), 1)
    extra = {number: moves(board, "steps") - moves(board, "planks") for number, board in cards}
    assert {number: more for number, more in extra.items() if more} == {32: 1, 38: 1, 40: 1}


def test_the_two_measures_differ():
    board = Board([2, 3, 15, 17, 20, 22, 31, 32, 35], [(20, 35), (31, 32), (32, 35)], 31, 3)
    assert oracle.cost(board, river.solve(board)) == oracle.best(board) == (4, 18)
    steps = river.solve(board, fewest="steps")
    assert oracle.cost(board, steps) == oracle.best(board, "steps") == (5, 16)


@needs_data
def test_the_cards_take_few_nodes():
    control = Control(max_nodes=50_000)
    assert all(river.solve(board, control=control) for _, board in outside_boards()[:40])


def test_a_lifted_plank_does_not_block_its_own_new_place():
    board = Board([2, 6, 8, 11, 12], [(2, 12), (6, 11), (11, 12)], 12, 8)
    assert river.check(board, "2,12-6,8") is None


def test_no_moves_are_needed_on_the_finish_and_only_walks_beside_it():
    assert river.solve(Board([1], [], 1, 1)) == []
    assert river.solve(Board([1, 2], [(1, 2)], 1, 2)) == [("walk", 2)]


def test_unsolvable_boards_get_a_verdict():
    cut_off = Board([1, 2, 35], [(1, 2)], 1, 35)
    stranded = Board([1, 2, 3], [(2, 3)], 1, 3)
    assert river.solve(cut_off) is river.solve(stranded) is None
    assert river.hint(stranded).kind is HintKind.DEAD_END


def test_the_largest_board_is_solved():
    assert oracle.cost(open_water(32, 1), river.solve(open_water(32, 1)))[0] == 61


@both_measures
@pytest.mark.parametrize("seed", range(8))
def test_boards_with_more_gaps_than_a_word_has_bits(seed, fewest):
    random = Random(seed)
    pegs = {1, 2, *random.sample(range(1, 101), 75)}
    board = Board(pegs, [(1, 2)], 1, max(pegs), held=1 + seed % 2, width=10, height=10)
    steps = river.solve(board, fewest=fewest)
    assert (steps and oracle.cost(board, steps)) == oracle.best(board, fewest)


def native_search(board, fewest, **options):
    setup = grid_of(board), board.pegs, board.planks, board.hiker, board.held or 0
    return native.shortest(setup, board.finish, fewest == "steps", None, **options)


def guided_steps(board, fewest):
    found = native_search(board, fewest, only_guided=True)
    if found is None:
        return None
    codes = (divmod(code, native.ACTIONS) for code in found[0])
    return [(("walk", "grab", "place")[action], peg) for peg, action in codes]


@both_measures
@settings(max_examples=150)
@given(board=small_boards())
def test_the_search_for_many_planks_agrees_with_the_oracle(board, fewest):
    steps = guided_steps(board, fewest)
    assert (None if steps is None else oracle.cost(board, steps)) == oracle.best(board, fewest)


@both_measures
@pytest.mark.parametrize("seed", range(12))
def test_crowded_boards_agree_with_the_oracle(seed, fewest):
    board = crowded(seed, 4, pegged=0.75)
    for steps in river.solve(board, fewest=fewest), guided_steps(board, fewest):
        assert (steps and oracle.cost(board, steps)) == oracle.best(board, fewest)


@pytest.mark.parametrize(
    ("planks", "has_rival"),
    [([(1, 2)], False), ([(1, 2), (1, 6), (6, 7)], True), ([(1, 2), (4, 5)], False)],
)
def test_the_search_for_many_planks_sees_a_rival_only_where_there_is_one(planks, has_rival):
    board = Board({2, 3, *chain(*planks)}, planks, 1, 3)
    assert native_search(board, "planks", only_guided=True)[1] == has_rival
    assert native_search(board, "planks")[1] == has_rival


@both_measures
@pytest.mark.parametrize("channels", range(4))
@pytest.mark.parametrize(("pegged", "most_nodes"), [(1, 50), (0.9, 2000)])
def test_thousands_of_planks_take_few_nodes(pegged, most_nodes, channels, fewest):
    board = crowded(0, pegged=pegged, channels=channels)
    steps = river.solve(board, fewest=fewest, control=Control(max_nodes=most_nodes))
    assert len(plank_moves(board, steps)) == channels
    hint = river.hint(board, fewest=fewest, control=Control(max_nodes=2 * most_nodes))
    assert hint.kind is (HintKind.STEP if channels or fewest == "steps" else HintKind.FINISHED)


@both_measures
def test_the_one_long_plank_is_fetched_from_afar_or_is_known_to_be_out_of_reach(fewest):
    control = Control(max_nodes=2000)
    board = wide_channel(long_plank_row=0)
    steps = river.solve(board, fewest=fewest, control=control)
    assert [move.lifted for move in plank_moves(board, steps)] == [(30, 32)]
    assert river.solve(wide_channel(long_plank_row=31), fewest=fewest, control=control) is None


def test_a_solution_longer_than_the_first_buffer_comes_whole(monkeypatch):
    expected = river.solve(SMALL)
    monkeypatch.setattr(native, "_USUAL_STEPS", 3)
    assert river.solve(SMALL) == expected


def test_an_unknown_measure_is_refused():
    with pytest.raises(InputError, match="'planks' or 'steps'"):
        river.solve(SMALL, fewest="walks")


def test_too_many_states_is_a_memory_error_that_states_the_limit(monkeypatch):
    monkeypatch.setattr(native, "MEMORY_LIMIT_MB", 1)
    with pytest.raises(MemoryError, match=r"limit of [\d,]+ states, about 1 MB"):
        river.solve(open_water(15, 5))


def test_a_crowded_board_that_outgrows_both_searches_is_not_called_impossible(monkeypatch):
    monkeypatch.setattr(native, "MEMORY_LIMIT_MB", 1)
    with pytest.raises(MemoryError, match="limit of"):
        river.solve(crowded(2, 16, pegged=0.6, channels=8), fewest="steps")


def test_a_stopped_search_claims_nothing():
    stopped = Control(on_progress=lambda control: control.nodes > 500 and control.stop())
    for control, error in (
        (Control(0.01), TimedOut),
        (Control(max_nodes=1000), NodeLimitReached),
        (stopped, Cancelled),
    ):
        with pytest.raises(error):
            river.solve(open_water(15, 5), control=control)


def test_threads_agree_on_results_and_nodes():
    def work(_):
        control = Control()
        return tuple(river.solve(open_water(5, 3), control=control)), control.nodes

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(work, range(4)))) == 1


@both_measures
@given(board=small_boards())
def test_following_hints_gives_a_best_solution(board, fewest):
    hint = river.hint(board, fewest=fewest)
    while hint.kind is HintKind.STEP:
        hint = river.hint(board, river.format_answer(board, hint.position), fewest=fewest)
    best = oracle.best(board, fewest)
    assert hint.kind is (HintKind.FINISHED if best else HintKind.DEAD_END)
    if best:
        assert river.check(board, hint.position) is None
        assert len(hint.position) == best[fewest == "steps"] or not best[0]


def test_hints_follow_the_form_of_the_moves_so_far():
    assert river.hint(SMALL, "2G-LN").position == river.parse_answer(SMALL, "2G-LN GL-NS")
    assert river.hint(SMALL, [("walk", 22)]).position == [("walk", 22), ("grab", 32)]
    assert river.hint(SMALL, SMALL_BOOKLET).kind is HintKind.FINISHED
    assert river.hint(SMALL, "2G-S9").kind is HintKind.ILLEGAL
