from xml.etree import ElementTree

from hypothesis import given, settings

from puzzles import laser, to_svg
from puzzles._laser.draw import draw_position
from puzzles._laser.icons import GLOW, draw_token
from puzzles.laser import Facing, Kind, Token
from tests.laser.examples import CARD, SOLVED, position, positions


def terminal_lines(drawing):
    return ["".join(glyph.text for glyph in row) for row in drawing.glyphs]


@settings(max_examples=40)
@given(positions())
def test_any_position_can_be_drawn(grid):
    drawing = draw_position(grid)
    assert ElementTree.fromstring(to_svg(drawing)).tag.endswith("svg")
    lines = terminal_lines(drawing)
    assert set(map(len, lines)) == {35}
    assert all(str(token) in lines[3 * y + 1] for (_, y), token in grid.tokens().items())


def test_a_solution_shows_its_beam_and_lit_targets():
    drawing = laser.draw(laser.parse(CARD), position(SOLVED))
    assert drawing.caption == "2 of 2 targets lit"
    assert to_svg(drawing).count(GLOW) == 2
    assert "━(T<*)" in terminal_lines(drawing)[1]


def test_a_challenge_shows_its_hand_and_no_beam():
    lines = terminal_lines(laser.draw(laser.parse(CARD)))
    assert lines[-1].split() == ["S?", "M?"]
    assert "━" not in "".join(lines)


def test_a_lost_beam_is_marked():
    assert terminal_lines(draw_position(position("L>")))[1].endswith(
        "━\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}"
    )


def test_tokens_that_differ_look_different():
    tokens = {Token(kind, facing) for kind in Kind for facing in (*Facing, None)}
    assert len({tuple(draw_token(token)) for token in tokens}) == len(tokens)
