import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import HintKind, laser
from tests.laser.examples import CARD, challenge, challenges, position


@settings(max_examples=50)
@given(challenges(st.integers(0, 5), st.integers(0, 3)), st.booleans())
def test_hints_win_one_cell_at_a_time_and_lose_no_token(card, stray_beams):
    so_far, steps = card.grid, 0
    while (hint := laser.hint(card, so_far, stray_beams=stray_beams)).kind is HintKind.STEP:
        (cell,) = hint.cells
        assert hint.position == so_far.with_token(cell, hint.position[cell]) != so_far
        so_far, steps = hint.position, steps + 1
    if laser.solve(card, stray_beams=stray_beams):
        assert hint.kind is HintKind.FINISHED
        assert laser.check(card, so_far, stray_beams=stray_beams) is None
    else:
        assert (hint.kind, steps) == (HintKind.DEAD_END, 0)


def test_a_hint_builds_on_the_players_own_solution():
    card = challenge("L>; .; .; .; . . . . T<", "T M")
    for x in (1, 2, 3):
        so_far = card.grid.with_token((x, 0), laser.Token(laser.Kind.DOUBLE_MIRROR))
        assert str(laser.hint(card, so_far).position[x, 0]) == "M\\"


@pytest.mark.parametrize(
    ("top_row", "kind", "cell", "words"),
    [
        ("L> . . . T<*", HintKind.STEP, (3, 4), "put a double mirror at row 5, column 4"),
        ("L> . . S? T?*", HintKind.STEP, (4, 0), "turn the starred target"),
        ("L> S\\ . . T?*", HintKind.DEAD_END, (1, 0), "no way to win with it there"),
        ("L> . . S/ T?*", HintKind.DEAD_END, (3, 0), "turn it"),
        ("L> . . S\\ T^*", HintKind.DEAD_END, (4, 0), "cannot stay with its target facing up"),
        (". L> . . T?*", HintKind.ILLEGAL, (0, 0), "moved"),
        ("L> S? S? . T?*", HintKind.ILLEGAL, (2, 0), "one too many"),
    ],
)
def test_a_hint_names_its_token(top_row, kind, cell, words):
    hint = laser.hint(laser.parse(CARD), position(f"{top_row}; .; . . . X; .; T> . C-"))
    assert (hint.kind, hint.cells) == (kind, (cell,))
    assert words in hint.message


def test_moves_from_two_solutions_do_not_go_together():
    card = challenge("L>; .; .; .; . . . . T<", "T M")
    hint = laser.hint(card, position("L> M\\; .; .; .; . . Tv . T<"))
    assert (hint.kind, hint.cells) == (HintKind.DEAD_END, ((2, 4),))
    assert "with the other tokens" in hint.message
