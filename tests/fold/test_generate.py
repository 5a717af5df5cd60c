from hashlib import sha256

import pytest

from puzzles import Control, InputError, Level, TimedOut, fold
from puzzles._fold.generate import identity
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


@pytest.mark.parametrize("level", Level)
def test_new_grids_suit_their_level(level):
    for seed in range(100, 104):
        assert_graded(fold.generate(seed, level=level), level)


def test_the_collection_is_graded_and_has_no_repeats():
    names = fold.builtin_names()
    assert names == [f"{level}-{number:02}" for level in Level for number in range(1, 11)]
    assert len({identity(fold.builtin(name)) for name in names}) == 40
    for name in names:
        assert_graded(fold.builtin(name), name.split("-")[0])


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


def test_generating_obeys_its_control():
    with pytest.raises(TimedOut):
        fold.generate(1, level="expert", size=(255, 255), control=Control(0.01))


def test_identity_ignores_turns_flips_and_names():
    same = (["AB.", "#.."], [".AZ", "..#"], ["C#", "A.", ".."])
    assert len({identity(fold.Challenge(rows)) for rows in same}) == 1
    assert identity(fold.Challenge(["AA.", "#.."])) != identity(fold.Challenge(same[0]))


def test_unique_grids_have_one_solution_and_others_stay_as_they_were():
    for seed in range(20):
        plain, unique = (fold.generate(seed, level="beginner", unique=at) for at in (False, True))
        assert fold.count(unique).solutions == 1
        assert (plain == unique) == (fold.count(plain).solutions == 1)


def test_a_seed_gives_what_it_gave_in_version_1_so_that_ledgers_resume():
    def digest(level):
        texts = (fold.format(fold.generate(seed, level=level)) for seed in range(10))
        return sha256("".join(texts).encode()).hexdigest()[:12]

    assert list(map(digest, Level)) == [
        "1e3e74d7ee2a",
        "7f94098222b3",
        "bad76d2bd658",
        "aab7bbdd0e1b",
    ]
