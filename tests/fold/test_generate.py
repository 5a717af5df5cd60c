from itertools import product

import pytest

from puzzles import Control, InputError, Level, TimedOut, fold
from puzzles._fold.generate import identity
from puzzles._fold.levels import level_of
from tests.oracles import fold as oracle
from tests.support import run

TRAPS = {"beginner": (0, 1), "intermediate": (2, 4), "advanced": (5, 8), "expert": (9, 24)}


def assert_graded(challenge, level):
    assert oracle.fills(challenge.rows, fold.solve(challenge))
    assert max(challenge.width, challenge.height) <= 12
    assert len(challenge.colours) <= 6
    openings = oracle.successors(challenge.rows).values()
    traps = sum(fold.solve(fold.Challenge(after)) is None for after in openings)
    assert TRAPS[level][0] <= traps <= TRAPS[level][1]
    assert level in ("beginner", "intermediate") or not oracle.greed_fills(challenge.rows)


def hardest_step(challenge):
    """Following the hints, the most folds to a cell that one names, or None for any other step."""
    most, made, grid = 0, (), challenge.rows
    while (hint := fold.hint(challenge, made)).kind == "step":
        if not hint.reason or hint.reason.kind != "only_colour":
            return None
        (x, y), made = hint.reason.cells[0], hint.position
        spreads = oracle.spreads(grid, made[-1][0])
        most = max(most, min(len(folds) for folds, after in spreads if after[y][x] != "."))
        grid = oracle.folded(grid, made[-1])
    return most


@pytest.mark.parametrize(
    ("level", "steps"),
    [("beginner", [1]), ("intermediate", [2]), ("advanced", range(3, 9)), ("expert", [None])],
)
def test_new_grids_have_one_solution_and_need_the_reasoning_of_their_level(level, steps):
    for seed in range(100, 106):
        challenge = fold.generate(seed, level=level)
        assert fold.count(challenge) == 1
        assert max(challenge.width, challenge.height) <= 12
        assert hardest_step(challenge) in steps
        assert level_of(challenge, Control()) == level


def is_rectangle(rows, colour):
    cells = [(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == colour]
    xs, ys = zip(*cells, strict=True)
    return len(cells) == (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)


@pytest.mark.parametrize("level", Level)
def test_new_grids_vary(level):
    grids = [fold.generate(seed, level=level) for seed in range(20)]
    assert 5 <= sum("#" in str(grid) for grid in grids) <= 15
    plain = []
    for grid in grids:
        full = grid.rows
        for step in fold.solve(grid):
            full = oracle.folded(full, step)
        plain += [is_rectangle(full, colour) for colour in grid.colours]
    assert sum(plain) < 0.5 * len(plain)


def test_a_grid_with_several_solutions_has_no_level():
    assert level_of(fold.Challenge(["A.", ".B"]), Control()) is None


def test_the_collection_is_graded_and_has_no_repeats():
    names = fold.builtin_names()
    assert names == [f"{level}-{number:02}" for level in Level for number in range(1, 11)]
    assert len({identity(fold.builtin(name)) for name in names}) == 40
    for name in names:
        assert_graded(fold.builtin(name), name.split("-")[0])
        assert level_of(fold.builtin(name), Control()) == name.split("-")[0]


def test_a_seed_gives_the_same_grid_in_another_process():
    done = run("fold", "generate", "--seed", 5, "--level", "advanced", "--size", "12x8")
    assert fold.parse(done.stdout) == fold.generate(5, level="advanced", size=(12, 8))


@pytest.mark.parametrize("size", [(7, 11), (2, 12), (40, 24)])
def test_sizes(size):
    challenge = fold.generate(1, size=size)
    assert (challenge.width, challenge.height) == size
    assert fold.solve(challenge)


@pytest.mark.parametrize("size", [(2, 2), (1, 8), (8, 257)])
def test_impossible_sizes_are_refused(size):
    with pytest.raises(InputError):
        fold.generate(1, level="expert", size=size)


@pytest.mark.parametrize(
    ("size", "level", "offered"),
    [((2, 3), "intermediate", "beginner"), ((4, 4), "advanced", "beginner or intermediate")],
)
def test_a_small_size_says_at_once_which_levels_it_has(size, level, offered):
    control = Control()
    with pytest.raises(InputError, match=f"can be {offered}: {level} needs"):
        fold.generate(1, level=level, size=size, control=control)
    assert control.nodes == 0


@pytest.mark.parametrize(
    ("size", "level"),
    [
        ((2, 2), "beginner"),
        ((2, 4), "intermediate"),
        ((3, 3), "intermediate"),
        *product([(2, 8), (5, 5)], ["advanced", "expert"]),
    ],
)
def test_the_least_sizes_of_a_level_have_it(size, level):
    assert level_of(fold.generate(1, level=level, size=size), Control()) == level


def test_generating_obeys_its_control():
    with pytest.raises(TimedOut):
        fold.generate(1, level="expert", size=(255, 255), control=Control(0.01))


def test_identity_ignores_turns_flips_and_names():
    same = (["AB.", "#.."], [".AZ", "..#"], ["C#", "A.", ".."])
    assert len({identity(fold.Challenge(rows)) for rows in same}) == 1
    assert identity(fold.Challenge(["AA.", "#.."])) != identity(fold.Challenge(same[0]))


def test_a_large_grid_has_one_solution_on_demand():
    for seed in range(3):
        assert fold.count(fold.generate(seed, level="beginner", size=(20, 14), unique=True)) == 1


@pytest.mark.parametrize(("size", "level"), [((14, 14), "expert"), ((256, 3), "beginner")])
def test_a_large_grid_has_the_level_that_was_asked_for(size, level):
    assert level_of(fold.generate(2, level=level, size=size), Control()) == level
