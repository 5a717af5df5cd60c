"""Solids on paper."""

import math

import pytest

from puzzles import book_pdf, tile
from tests.print.reading import pages_of, texts_of


@pytest.mark.parametrize("name", ["soma-camel", "tetris-cube", "kanoodle-extreme", "y-5x5x5"])
def test_no_name_is_under_seven_points(name):
    sizes = []

    def visit(text, matrix, _, __, size):
        if text.strip():
            sizes.append(size * math.hypot(*matrix[:2]))

    for page in pages_of(book_pdf("tile", [tile.builtin(name)]))[-2:]:
        page.extract_text(visitor_text=visit)
    assert round(min(sizes), 1) >= 7


def test_the_rules_are_only_those_that_apply():
    solid, flat = (
        " ".join(texts_of(book_pdf("tile", [tile.builtin(name)], title="A book")))
        for name in ("soma", "pentomino-6x10")
    )
    assert ("Build a solid" in solid, "Build a solid" in flat) == (True, False)
