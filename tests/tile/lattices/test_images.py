"""The quick ways to turn a shape agree with the plain one."""

from hypothesis import given
from hypothesis import strategies as st

from puzzles._tile.lattices import LATTICES
from puzzles._tile.lattices.shapes import images, orientations
from puzzles._tile.search.symmetry import kept_shapes


@st.composite
def shapes(draw):
    kind = draw(st.sampled_from(list(LATTICES.values())))
    lattice = kind(draw(st.integers(0, 1)) if kind.has_parity else 0)
    places = st.lists(st.tuples(*[st.integers(-2, 2)] * 3), min_size=1, max_size=5)
    cells = [lattice.typed_at(*place) for place in draw(places)]
    return lattice, list(filter(lattice.has, dict.fromkeys(cells))) or lattice.box(1, 1)


@given(shapes())
def test_images_at_the_origin_keep_the_order_of_motions_and_cells(shape):
    lattice, cells = shape
    for moves, mirrors in ("turn", False), ("flip", True):
        plain = [lattice.at_origin(image) for image in images(lattice, cells, moves)]
        assert list(map(list, lattice.images_at_origin(cells, mirrors))) == plain


@given(shapes(), st.data())
def test_the_shapes_that_a_motion_keeps(shape, data):
    lattice, cells = shape
    ways = orientations(lattice, frozenset(cells), "flip")
    motion = data.draw(st.integers(0, len(images(lattice, cells)) - 1))
    kept = [way for way in ways if lattice.normalised(images(lattice, way)[motion]) == way]
    assert list(kept_shapes(lattice, ways, motion)) == kept
