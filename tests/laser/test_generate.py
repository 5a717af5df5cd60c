import pytest

from puzzles import Control, Count, Level, NodeLimitReached, laser
from puzzles._laser.front.puzzle import Laser
from puzzles._laser.generate import level_of
from puzzles._laser.model import quarter_turned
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
