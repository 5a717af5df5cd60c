import pytest
from hypothesis import given

from puzzles import InputError, laser
from puzzles.laser import Challenge, Facing, Invalid, Kind, Position, Token
from tests.laser.examples import CARD, SOLVED, challenge, position, positions, words
from tests.oracles import laser as oracle


@given(positions(tuple(Facing)))
def test_the_beam_agrees_with_the_oracle(grid):
    beam = laser.trace(grid)
    assert (beam.lit, beam.used, bool(beam.lost)) == oracle.shine(words(grid))


def test_a_solution_is_correct():
    assert laser.check(laser.parse(CARD), position(SOLVED)) is None


@pytest.mark.parametrize(
    ("old", "new", "kind", "cells"),
    [
        ("T> .", ". T>", "moved", ((0, 4),)),
        ("X", ".", "moved", ((3, 2),)),
        ("C-", "C|", "turned", ((2, 4),)),
        ("M/", "M/ T^", "extra", ((4, 4),)),
        ("M/", ".", "in_hand", ()),
        ("T<*", "T?*", "unturned", ((4, 0),)),
        ("M/", "M\\", "too_few_targets", ((4, 4),)),
    ],
)
def test_a_fault_is_named_and_placed(old, new, kind, cells):
    fault = laser.check(laser.parse(CARD), position(SOLVED.replace(old, new)))
    assert (fault.kind, fault.cells) == (kind, cells)


@pytest.mark.parametrize(
    ("grid", "kind", "cells"),
    [
        ("L> S\\ T<; . T^", "too_many_targets", ((2, 0), (1, 1))),
        ("L> T^*; . T^", "must_light_dark", ((1, 0),)),
        ("L> T<; M/", "unused", ((0, 1),)),
        ("L> S\\ T<; . C-", "unused", ((1, 1),)),
        ("L> S\\ T<", "beam_lost", ((1, 4),)),
        ("L> T>", "too_few_targets", ((1, 0),)),
    ],
)
def test_a_fault_of_the_beam_is_named_and_placed(grid, kind, cells):
    fault = laser.check(challenge(grid), position(grid))
    assert (fault.kind, fault.cells) == (kind, cells)


def test_stray_beams_may_be_lost():
    grid = "L> S\\ T<"
    assert laser.check(challenge(grid), position(grid), stray_beams=True) is None


def test_the_challenge_says_which_targets_must_be_lit():
    assert laser.check(laser.parse(CARD), position(SOLVED.replace("*", ""))) is None
    assert (
        laser.check(challenge("L> T^*; . T^"), position("L> T^; . T^*")).kind == "must_light_dark"
    )


def test_alike_facings_are_the_same():
    assert laser.check(challenge("L> Ms; . Cs; . T^"), position("L> Mn; . Cn; . T^")) is None


def test_an_unturned_laser_is_a_fault_and_no_crash():
    assert laser.check(challenge("L? T<"), position("L? T<")).kind == "unturned"


def test_a_blocker_with_no_facing_lets_the_beam_by():
    assert laser.trace(position("L> X? T<")).lit == {(2, 0)}


def test_a_loop_through_splitters_ends():
    beam = laser.trace(position(". M/ M\\; L> S\\ S/ T<; . M\\ M/"))
    assert len(set(beam.steps)) == len(beam.steps)
    assert beam.lit == {(3, 1)}


def test_a_target_that_two_beams_reach_counts_once():
    grid = "L> S\\ T^; . M\\ S\\ T<"
    assert laser.trace(position(grid)).lit == {(3, 1)}
    fault = laser.check(challenge(grid, targets=2), position(grid), stray_beams=True)
    assert fault.kind == "too_few_targets"


def test_unfinished_positions_are_traced():
    assert laser.trace(Position()).steps == laser.trace(position("L? T<")).steps == ()
    beam = laser.trace(position("L> . T?"))
    assert (beam.steps[-1].ending, beam.lost, beam.used) == ("unturned", (), set())


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Challenge(Position()), Invalid.NO_LASER),
        (lambda: Challenge(Position(), iter(lambda: Token(Kind.LASER), 0)), Invalid.TWO_LASERS),
        (lambda: Challenge(Position(), [Token(Kind.LASER)], True), Invalid.BAD_TARGET_COUNT),
        (lambda: Challenge(Position(), ["L"]), Invalid.UNKNOWN_NAME),
        (lambda: Position([None] * 24), Invalid.BAD_GRID_SIZE),
        (lambda: Position([7] * 25), Invalid.UNKNOWN_NAME),
        (lambda: Token(Kind.LASER, 9), Invalid.UNKNOWN_NAME),
        (lambda: Token(Kind.LASER, must_light=True), Invalid.MUST_LIGHT_NOT_TARGET),
    ],
)
def test_the_model_validates_itself(make, reason):
    with pytest.raises(InputError) as caught:
        make()
    assert caught.value.reason is reason
