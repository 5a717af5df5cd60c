"""What each kind of reason claims, against the oracle."""

from collections import defaultdict
from functools import cache
from itertools import combinations

import pytest

from puzzles import river
from puzzles.river import Board
from tests.oracles import river as oracle
from tests.river.boards import SMALL


def ends(board, plank):
    return frozenset(oracle.cell(board, peg) for peg in plank)


def length(plank):
    return len(oracle.water_under(plank)) + 1


def joined(start, gaps):
    reached = {start}
    while more := {end for gap in gaps if gap & reached for end in gap} - reached:
        reached |= more
    return reached


def island(board):
    planks, hiker, _ = oracle.first_state(board)
    return joined(hiker, planks)


def has_way(board, without=None):
    pegs = {oracle.cell(board, peg) for peg in board.pegs}
    lengths = {length(ends(board, plank)) for plank in board.planks}
    lines = [frozenset((a, b)) for a, b in combinations(pegs, 2) if a[0] == b[0] or a[1] == b[1]]
    gaps = {gap for gap in lines if length(gap) in lengths and not oracle.water_under(gap) & pegs}
    reached = joined(oracle.cell(board, board.hiker), gaps - {without})
    return oracle.cell(board, board.finish) in reached


def after(board, move):
    planks = board.planks - {move.lifted} | {move.laid}
    return Board(board.pegs, planks, move.laid[0], board.finish)


def layouts_one_move_away(board):
    start = oracle.first_state(board)[0]
    found = set()
    for laid, _, (planks, _, held) in oracle.explore(board):
        if laid > 1:
            break
        if not held and planks != start:
            found.add(planks)
    return found


@cache
def hints_by_kind():
    found = defaultdict(list)
    for seed in range(12):
        first = board = river.generate(seed, level="intermediate")
        before, made = None, []
        while (hint := river.hint(first, made)).kind == "step":
            made = hint.position
            if hint.reason:
                found[hint.reason.kind].append((before, board, made[-1], hint.reason.facts))
            before, board = board, after(board, made[-1])
    return found


def cases(kind):
    assert hints_by_kind()[kind]
    return hints_by_kind()[kind][:12]


@pytest.mark.parametrize("kind", ["needed_gap", "fetch", "carry"])
def test_no_way_avoids_a_needed_gap(kind):
    for _, board, move, facts in cases(kind):
        gap = ends(board, facts["gap"])
        assert not has_way(board, without=gap)
        assert length(gap) == length(ends(board, facts.get("plank", move.laid)))
        assert (facts["gap"] == move.laid) == (kind == "needed_gap")


@pytest.mark.parametrize(
    ("kind", "fact"), [("fetch", "plank"), ("next_plank", "plank"), ("next_gap", "gap")]
)
def test_a_move_leads_to_what_was_out_of_reach(kind, fact):
    for _, board, move, facts in cases(kind):
        goal = ends(board, facts[fact])
        assert not goal & island(board)
        assert goal & island(after(board, move))
        assert (facts[fact] in board.planks) == (fact == "plank")


def test_the_only_move_has_no_rival_but_undoing():
    for before, board, move, facts in cases("only_move"):
        expected = [after(board, move), before] if facts["can_undo"] else [after(board, move)]
        assert layouts_one_move_away(board) == {oracle.first_state(each)[0] for each in expected}


def test_the_last_gap_opens_the_way():
    for _, board, move, _ in cases("last_gap"):
        assert oracle.best(after(board, move))[0] == 0


def shortest_solutions(board, moves):
    if not moves:
        return 1
    total = 0
    for planks in layouts_one_move_away(board):
        pairs = {tuple(sorted(oracle.number(board, end) for end in plank)) for plank in planks}
        (laid,) = pairs - board.planks
        following = Board(board.pegs, pairs, laid[0], board.finish)
        if oracle.best(following)[0] == moves - 1:
            total += shortest_solutions(following, moves - 1)
    return total


def test_several_means_more_than_one_shortest_solution():
    for _, board, _, _ in cases("several")[:3]:
        assert shortest_solutions(board, oracle.best(board)[0]) > 1


@pytest.mark.parametrize(
    ("board", "kind"),
    [(Board([1, 2, 3], [(2, 3)], 1, 3), "no_plank"), (Board([1, 2, 4], [(1, 2)], 1, 4), "no_way")],
)
def test_a_board_with_no_solution_says_why(board, kind):
    assert oracle.best(board) is None
    assert river.hint(board).reason.kind == kind


def test_a_step_has_the_reason_of_its_plank_move():
    assert river.hint(SMALL, fewest="steps").reason == river.hint(SMALL).reason
    assert river.hint(Board([1, 2], [(1, 2)], 1, 2), fewest="steps").reason.kind == "open_way"
