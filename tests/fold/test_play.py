import pytest

from puzzles import HintKind, InputError, fold, to_svg

GRID = fold.Challenge(["A..#", "..B#"])
STRIP = fold.Challenge([".A..B..."])


@pytest.mark.parametrize(
    ("folds", "kind", "move", "cells", "words"),
    [
        (["CU"], "no_such_colour", 1, (), "no colour C"),
        (["AD", "AD"], "off_grid", 2, ((0, 0), (0, 1)), "leave the grid"),
        (["BR"], "blocked", 1, ((3, 1),), "a hole at row 2, column 4"),
        (["BL", "BL"], "off_grid", 2, ((1, 1), (2, 1)), "fold 2 (B left)"),
        (["BL", "AR", "AD"], "blocked", 3, ((1, 1),), "a tile of B"),
        (["AR", "AD"], "unfinished", None, ((2, 0),), "1 cell left empty"),
    ],
)
def test_check_names_the_first_fault(folds, kind, move, cells, words):
    fault = fold.check(GRID, folds)
    assert (fault.kind, fault.move, fault.cells) == (kind, move, cells)
    assert words in fault.message


def test_a_longer_answer_is_wrong_only_when_the_fewest_are_asked_for():
    grid, longer = fold.Challenge(["AA", "..", "BC"]), ["BU", "CU"]
    assert fold.check(grid, longer) is None
    assert fold.check(grid, longer, fewest="folds").kind == "not_fewest"
    assert fold.check(grid, ["AD"], fewest="folds") is None


@pytest.mark.parametrize("answer", ["AR", ["ar"], ["AX"], [1], ["A"]])
def test_what_is_no_list_of_folds_is_bad_input(answer):
    with pytest.raises(InputError):
        fold.check(GRID, answer)


def test_hints_lead_to_a_full_grid():
    challenge, position = fold.builtin("expert-01"), None
    while (hint := fold.hint(challenge, position, fewest="folds")).kind is HintKind.STEP:
        assert hint.cells
        position = hint.position
    assert hint.kind is HintKind.FINISHED
    assert fold.check(challenge, position, fewest="folds") is None


def test_a_dead_end_names_the_fold_to_take_back():
    hint = fold.hint(STRIP, ["AL", "BL", "BR"])
    assert hint.kind is HintKind.DEAD_END
    assert "after fold 2 (B left): take back 2 folds" in hint.message
    assert hint.cells == ((3, 0),)
    assert fold.hint(fold.Challenge(["A.."]), ["AR"]).message == "this grid has no solution"
    assert fold.hint(STRIP, ["AU"]).kind is HintKind.ILLEGAL


def test_steps_show_each_legal_fold():
    steps = fold.draw_steps(GRID, ["AR", "AD", "AD"])
    assert [step.caption for step in steps] == ["start", "1. A right", "2. A down"]
    assert set(steps[2].highlight) == {(0, 1), (1, 1)}
    assert fold.draw(GRID, ["AR", "AD", "AD", "BU"]).squares == steps[2].squares
    assert "A down" in to_svg(*steps)


def test_a_large_grid_is_drawn_in_few_steps():
    challenge = fold.Challenge(["A".ljust(128)] + [" " * 128] * 127)
    steps = fold.draw_steps(challenge, fold.solve(challenge))
    assert [step.caption for step in steps] == ["start", "folds 1 to 14"]


@pytest.mark.parametrize("name", ["beginner-10", "intermediate-04", "advanced-07"])
def test_hints_for_the_fewest_folds_end_only_where_check_agrees(name):
    grid = fold.builtin(name)
    solutions = list(fold.solutions(grid))
    assert len(set(map(len, solutions))) > 1
    for folds in solutions:
        kinds = [fold.hint(grid, folds[:n], fewest="folds").kind for n in range(len(folds) + 1)]
        if fold.check(grid, folds, fewest="folds"):
            good = kinds.index(HintKind.DEAD_END) - 1
            assert set(kinds[good + 1 :]) == {HintKind.DEAD_END}
            assert f"after fold {good + 1} " in fold.hint(grid, folds, fewest="folds").message
        else:
            assert kinds == [HintKind.STEP] * len(folds) + [HintKind.FINISHED]
