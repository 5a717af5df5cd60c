import pytest

from puzzles import Control, Count, HintKind, Level, NodeLimitReached, laser
from puzzles._laser.front.puzzle import Laser
from puzzles._laser.generate import RECIPES, level_of
from puzzles._laser.model import quarter_turned
from puzzles._laser.reasons import hardest_step
from tests.laser.examples import CARD
from tests.support import DATA, needs_data, run


def assert_unique_and_graded(card, level):
    assert laser.count(card) == laser.count(card, stray_beams=True) == Count(1)
    assert level_of(card) == level
    assert card.hand


@pytest.mark.parametrize("level", Level)
def test_new_challenges_are_unique_and_graded(level):
    for seed in range(100, 120):
        assert_unique_and_graded(laser.generate(seed, level=level), level)


def moves_ahead_in_hints(card):
    """For each step, how far its reason looks ahead: 4 if it has none."""
    position = card.grid
    while (hint := laser.hint(card, position)).kind is HintKind.STEP:
        yield hint.reason.facts["moves_ahead"] if hint.reason else 4
        position = hint.position


@pytest.mark.parametrize(
    ("level", "least", "most"),
    [("beginner", 0, 2), ("intermediate", 2, 4), ("advanced", 3, 4), ("expert", 4, 4)],
)
def test_the_hardest_hint_suits_the_level(level, least, most):
    for seed in range(10):
        card = laser.generate(seed, level=level)
        hardest = max(moves_ahead_in_hints(card))
        assert least <= hardest <= most
        assert hardest_step(card, laser.solve(card)) == hardest


def test_the_seed_alone_decides():
    expected = laser.format(laser.generate(7, level="expert"))
    for hash_seed in ("1", "2"):
        arguments = "laser", "generate", "--seed", 7, "--level", "expert"
        done = run(*arguments, env={"PYTHONHASHSEED": hash_seed})
        assert laser.format(laser.parse(done.stdout)) == expected


def test_generating_obeys_the_control():
    with pytest.raises(NodeLimitReached):
        laser.generate(1, level="expert", control=Control(max_nodes=10))


def test_the_collection():
    cards = {name: laser.builtin(name) for name in laser.builtin_names()}
    assert list(cards) == [f"{level}-{number:02}" for level in Level for number in range(1, 16)]
    assert len(set(map(Laser().identity, cards.values()))) == 60
    for name, card in cards.items():
        assert_unique_and_graded(card, name.split("-")[0])


def test_a_turned_challenge_is_the_same_challenge():
    card = laser.parse(CARD)
    turned = quarter_turned(card)
    assert turned != card
    assert Laser().identity(turned) == Laser().identity(card)
    assert laser.count(turned) == Count(1)


@needs_data
def test_levels_follow_the_printed_cards():
    misses = []
    for path in (DATA / "laser/cards").glob("card-*.json"):
        printed = (int(path.stem[-2:]) - 1) // 15
        misses.append(abs(list(Level).index(level_of(laser.parse(path.read_bytes()))) - printed))
    assert max(misses) == 1
    assert misses.count(0) >= 40


@needs_data
def test_most_printed_cards_need_the_reasoning_of_their_level():
    suited = {level: [] for level in Level}
    for path in (DATA / "laser/cards").glob("card-*.json"):
        level = list(Level)[(int(path.stem[-2:]) - 1) // 15]
        card = laser.parse(path.read_bytes())
        suited[level].append(hardest_step(card, laser.solve(card)) in RECIPES[level].hardest_steps)
    for verdicts in suited.values():
        assert verdicts.count(True) > 0.75 * len(verdicts)
