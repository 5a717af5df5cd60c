from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bench.laser_hunt import mutate
from bench.laser_plain import plain_count
from puzzles import Cancelled, Control, Count, InputError, NodeLimitReached, laser
from puzzles._native import laser as native
from tests.laser.examples import CARD, SOLVED, challenge, challenges, position, words
from tests.oracles import laser as oracle
from tests.support import DATA, needs_data

both_rules = pytest.mark.parametrize("stray_beams", [False, True])
WHOLE_BOX = challenge("", "L T T T T T S S M C", 2)


def is_quick_in_python(card):
    """Whether the laser is given, so that there are only a few ways to start."""
    return all(token.kind is not laser.Kind.LASER for token in card.hand)


def brute_force(card, stray_beams):
    hand = list(map(str, card.hand))
    return oracle.solutions(words(card.grid), hand, card.targets, stray_beams)


@both_rules
@settings(max_examples=30)
@given(card=challenges(st.integers(0, 2), st.integers(0, 1)))
def test_counts_agree_with_brute_force(card, stray_beams):
    expected = brute_force(card, stray_beams)
    assert laser.count(card, stray_beams=stray_beams) == Count(len(expected))
    assert plain_count(card, stray_beams) == len(expected)
    solution = laser.solve(card, stray_beams=stray_beams)
    assert frozenset(words(solution).items()) in expected if expected else solution is None


# Some pruning starts only with three tokens in hand, where brute force is slow. The plain search,
# which the test above holds to brute force, goes further.
@both_rules
def test_three_in_hand_agree_with_brute_force(stray_beams):
    card = challenge("L> . . . T<; .; . . X; .; T>", "S M C", 2)
    assert laser.count(card, stray_beams=stray_beams).solutions == len(
        brute_force(card, stray_beams)
    )


@both_rules
@settings(max_examples=25)
@given(card=challenges(st.sampled_from([3, 3, 3, 4]), st.integers(0, 1)).filter(is_quick_in_python))
def test_counts_agree_with_a_search_that_does_not_prune(card, stray_beams):
    assert laser.count(card, stray_beams=stray_beams).solutions == plain_count(card, stray_beams)


@both_rules
@settings(max_examples=25)
@given(
    card=challenges(st.just(3), st.integers(0, 2)).filter(is_quick_in_python), seed=st.integers()
)
def test_cards_that_are_nearly_solvable_agree_too(card, seed, stray_beams):
    mutant = mutate(Random(seed), card)
    assume(is_quick_in_python(mutant) and len(mutant.hand) <= 4)
    expected = plain_count(mutant, stray_beams)
    assert laser.count(mutant, stray_beams=stray_beams).solutions == expected


@both_rules
@pytest.mark.parametrize(
    "card",
    [
        pytest.param(challenge(". Lv; . . X; . S/", "T T T T"), id="loop after the last target"),
        pytest.param(challenge(".; L>", "T T M C"), id="back of a mirror"),
        pytest.param(challenge(".; L> . S?", "T* T C", 2), id="must-light from the hand"),
        pytest.param(challenge(".; L> . S/; . . . T?", "T T C"), id="checkpoint stops a beam"),
        pytest.param(challenge(". . . . S/; .; L>", "T* S M"), id="splitter that loses beams"),
        pytest.param(challenge(".; T>; .; . . L^", "T* S M"), id="target that loses a beam"),
        pytest.param(challenge(".; . . . Tv T<; .; L>", "T* S M C"), id="one target too many"),
    ],
)
def test_each_short_cut_keeps_every_solution(card, stray_beams):
    found = list(laser.solutions(card, stray_beams=stray_beams))
    assert len(found) == len(set(found)) == plain_count(card, stray_beams)


@pytest.mark.parametrize(
    ("grid", "hand", "stray_beams", "most_nodes"),
    [
        (".; T^; .; .; . X", "L T T T T S S M C", False, 1_000_000),
        (". . . . S/; .; T>", "L T* T T T S M C", True, 100),
        (". T>; T<", "L T* T T S S M C", True, 100),
        (". . . . T?; T^; .; T^", "L T* T S S M C", True, 300_000),
    ],
)
def test_impossible_cards_that_were_bred_to_be_slow(grid, hand, stray_beams, most_nodes):
    control = Control(max_nodes=most_nodes)
    assert laser.solve(challenge(grid, hand), stray_beams=stray_beams, control=control) is None


@needs_data
@pytest.mark.parametrize(("stray_beams", "most_nodes"), [(False, 380_000), (True, 1_350_000)])
def test_the_known_counts(stray_beams, most_nodes):
    control = Control(max_nodes=most_nodes)
    for line in (DATA / "laser/counts.tsv").read_text().splitlines()[1:]:
        name, *counts = line.split("\t")
        card, expected = laser.parse((DATA / "laser" / name).read_bytes()), int(counts[stray_beams])
        assert laser.count(card, stray_beams=stray_beams, control=control) == Count(expected), name
        assert bool(laser.solve(card, stray_beams=stray_beams)) == bool(expected), name
    assert 0 < control.nodes <= most_nodes


@needs_data
@both_rules
def test_the_open_challenges_are_settled_at_once(stray_beams):
    paths = sorted((DATA / "laser/open").glob("*.json"))
    assert len(paths) == 9
    for path in paths:
        card = laser.parse(path.read_bytes())
        solution = laser.solve(card, stray_beams=stray_beams, control=Control(max_nodes=50_000))
        assert (solution is None) == ("impossible" in path.name)


def test_the_example_has_one_solution():
    assert laser.solve(laser.parse(CARD)) == position(SOLVED)
    assert laser.count(laser.parse(CARD), limit=2**70) == Count(1)


def test_a_token_that_cannot_be_used_is_not_left_in_hand():
    assert laser.solve(challenge("L> T<", "C")) is None


def test_more_must_light_targets_than_targets_is_no_solution():
    assert laser.solve(challenge("L> S\\ T<*; . T^*")) is None


def test_given_tokens_keep_their_facing_to_the_letter():
    assert laser.solve(challenge("L> Ms; . T?"))[1, 0].facing is laser.Facing.SOUTH


def test_a_limit_stops_the_count():
    assert laser.count(WHOLE_BOX, limit=1000) == Count(1000, complete=False)


@pytest.mark.parametrize("limit", [0, -1, 1.5])
def test_a_bad_limit_is_refused(limit):
    with pytest.raises(InputError, match="limit"):
        laser.count(WHOLE_BOX, limit=limit)


def test_a_stopped_search_claims_nothing():
    with pytest.raises(NodeLimitReached):
        laser.count(WHOLE_BOX, control=Control(max_nodes=100_000))
    with pytest.raises(Cancelled):
        laser.count(WHOLE_BOX, control=Control(on_progress=lambda it: it.nodes and it.stop()))


def test_threads_get_the_same_counts_and_nodes():
    def work(_):
        control = Control()
        return laser.count(WHOLE_BOX, limit=200, control=control), control.nodes

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(work, range(8)))) == 1


@pytest.mark.parametrize(
    ("first_cell", "hand", "targets"),
    [
        ((native.EMPTY, 0), [], 1),
        ((200, 0), [native.LASER], 1),
        ((native.LASER, 200), [], 1),
        ((native.LASER, 0), [native.SPLITTER] * 3, 1),
        ((native.LASER, 0), [native.BLOCKER], 1),
        ((native.LASER, 0), [], 4),
    ],
)
def test_the_c_side_refuses_what_the_box_cannot_hold(first_cell, hand, targets):
    with pytest.raises(ValueError, match="refused"):
        native.search([first_cell], hand, targets, False, 1, 0, None)


@pytest.mark.parametrize(("stray_beams", "most_nodes"), [(False, 190_000), (True, 240_000)])
def test_the_collection_stays_under_its_node_ceiling(stray_beams, most_nodes):
    control = Control()
    for card in map(laser.builtin, laser.builtin_names()):
        laser.count(card, stray_beams=stray_beams, control=control)
    laser.count(challenge("", "L T T S M C", 2), stray_beams=stray_beams, control=control)
    assert 0 < control.nodes <= most_nodes


@both_rules
def test_solutions_are_those_that_count_counts(stray_beams):
    card = challenge("L>", "T T M", 1)
    found = list(laser.solutions(card, stray_beams=stray_beams))
    assert (
        len(found) == len(set(found)) == laser.count(card, stray_beams=stray_beams).solutions > 21
    )
    assert next(laser.solutions(WHOLE_BOX)) == laser.solve(WHOLE_BOX)
