"""A plain rectangle of signs takes a short cut, which must read it as any other picture is."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import InputError
from puzzles._tile.formats import sketches, solid_sketches
from puzzles._tile.lattices import LATTICES


@st.composite
def pictures(draw, most_layers):
    """Most of them are plain, and the rest have one stray space."""
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 4))
    layers, indent = draw(st.integers(1, most_layers)), " " * draw(st.integers(0, 2))
    signs, between = (
        st.text(".#", min_size=width, max_size=width),
        draw(st.sampled_from(["|", " | "])),
    )
    rows = [indent + between.join(draw(signs) for _ in range(layers)) for _ in range(height)]
    if draw(st.integers(0, 3)) == 3:
        at = draw(st.integers(0, len(rows[0])))
        rows[0] = f"{rows[0][:at]} {rows[0][at:]}"
    return list(enumerate(rows, 1))


def assert_read_alike(read):
    def outcome():
        oddities = []
        try:
            return read(oddities), oddities
        except InputError as error:
            return str(error)

    quick = outcome()
    with (
        patch.object(sketches, "is_block", return_value=False),
        patch.object(solid_sketches, "is_block", return_value=False),
    ):
        assert outcome() == quick


@settings(max_examples=200)
@given(pictures(most_layers=1))
def test_a_flat_picture(picture):
    assert_read_alike(lambda oddities: sketches.read_sketch(picture, "square", oddities))


@settings(max_examples=200)
@given(pictures(most_layers=3), st.sampled_from(["cube", "ball"]), st.booleans())
def test_a_solid(picture, grid, is_board):
    lattice = LATTICES[grid]()
    assert_read_alike(lambda odd: solid_sketches.read_solid(picture, 1, lattice, odd, is_board))
