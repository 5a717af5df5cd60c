"""What each kind of reason claims, against the oracle."""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

import pytest

from puzzles import fold
from tests.oracles import fold as oracle


def colours(grid):
    return sorted(set("".join(grid)) - set(".#"))


def played(grid, folds):
    for step in folds:
        grid = oracle.folded(grid, step)
    return grid


def shapes(grid):
    return [
        (colour, after) for colour in colours(grid) for _, after in oracle.spreads(grid, colour)
    ]


def unreachable(grid):
    grids = [grid, *(after for _, after in shapes(grid))]
    cells = product(range(len(grid[0])), range(len(grid)))
    return {(x, y) for x, y in cells if all(each[y][x] == "." for each in grids)}


def ways_to(grid, cell):
    return {after for _, after in shapes(grid) if after[cell[1]][cell[0]] != "."}


def leads_to(grid, folds):
    return {after for _, after in oracle.spreads(played(grid, folds), folds[0][0])}


def sizes_that_add_up(grid):
    sizes = defaultdict(set)
    for colour, after in shapes(grid):
        sizes[colour].add("".join(after).count(colour))
    area = len("".join(grid).replace("#", ""))
    choices = (choice for choice in product(*sizes.values()) if sum(choice) == area)
    return [dict(zip(sizes, choice, strict=True)) for choice in choices]


def only_colour(grid, reason):
    assert ways_to(grid, reason.cells[0]) <= leads_to(grid, [reason.facts["fold"]])


def size(grid, reason):
    step, least = reason.facts["fold"], reason.facts["size"]
    assert min(sizes[step[0]] for sizes in sizes_that_add_up(grid)) == least
    spreads = oracle.spreads(grid, step[0])
    large = {after for _, after in spreads if "".join(after).count(step[0]) >= least}
    assert large <= leads_to(grid, [step])


def ways_fail(grid, reason):
    left = ways_to(grid, reason.cells[0])
    for way in reason.facts["ways"]:
        assert unreachable(played(grid, way))
        left -= leads_to(grid, way)
    if "fold" in reason.facts:
        left -= leads_to(grid, [reason.facts["fold"]])
    assert not left


def several(grid, reason):
    assert fold.count(fold.Challenge(grid)) > 1


def is_unreachable(grid, reason):
    assert set(reason.cells) == unreachable(grid)


def wrong_sizes(grid, reason):
    assert not sizes_that_add_up(grid)


CLAIMS = {
    "only_colour": only_colour,
    "size": size,
    "other_ways_fail": ways_fail,
    "several": several,
    "unreachable": is_unreachable,
    "wrong_sizes": wrong_sizes,
    "all_ways_fail": ways_fail,
}


@cache
def hints_by_kind():
    """Positions along the hints, and one random fold off each."""
    random, found = Random(1), defaultdict(list)
    challenges = [fold.generate(seed, level="expert") for seed in range(12)]
    challenges += [fold.builtin(f"intermediate-{number:02}") for number in range(1, 11)]
    for challenge in challenges:
        grid = challenge.rows
        while options := oracle.successors(grid):
            for position in random.choice(list(options.values())), grid:
                hint = fold.hint(fold.Challenge(position))
                if hint.reason:
                    found[hint.reason.kind].append((position, hint))
            assert hint.kind == "step"
            grid = played(grid, hint.position)
    return found


@pytest.mark.parametrize("kind", CLAIMS)
def test_what_a_reason_claims_is_so(kind):
    hints = hints_by_kind()[kind]
    assert hints
    for grid, hint in Random(1).sample(hints, min(len(hints), 25)):
        CLAIMS[kind](grid, hint.reason)
        is_lost = kind in ("unreachable", "wrong_sizes", "all_ways_fail")
        assert hint.kind == ("dead_end" if is_lost else "step")
        if "fold" in hint.reason.facts:
            assert hint.position == (hint.reason.facts["fold"],)
            after = fold.Challenge(played(grid, hint.position))
            assert fold.count(after) == fold.count(fold.Challenge(grid))


@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_every_hint_on_an_easy_grid_has_a_reason(level):
    for seed in range(20):
        challenge, made = fold.generate(seed, level=level), ()
        while (hint := fold.hint(challenge, made)).kind == "step":
            assert hint.reason.kind == "only_colour"
            made = hint.position
        assert oracle.fills(challenge.rows, made)


def test_the_first_fold_is_the_one_that_a_cell_needs():
    hint = fold.hint(fold.Challenge(["..A.#.B"]))
    assert hint.position == ("AR",)
    assert hint.reason.message == (
        "only A can reach row 1, column 4, and it must fold right to get there"
    )


def test_a_longer_way_says_how_much_longer():
    reason = fold.hint(fold.Challenge(["AA", "..", "BC"]), ["BU"], fewest="folds").reason
    assert (reason.kind, reason.facts) == ("not_fewest", {"folds": 2, "least": 1})


def test_a_roomy_grid_gets_a_fold_with_no_reason():
    hint = fold.hint(fold.Challenge(["A" + "." * 127] + ["." * 128] * 127))
    assert (hint.kind, hint.reason) == ("step", None)
