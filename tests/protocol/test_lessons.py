"""The rules with pictures."""

import re
from xml.etree import ElementTree

import pytest

from puzzles import fillit, to_svg
from puzzles._fillit.lessons import _FIRST
from puzzles._registry import PUZZLES, puzzle_type


@pytest.mark.parametrize("name", PUZZLES)
def test_every_lesson_has_a_picture_and_plain_words(name):
    lessons = puzzle_type(name)().lessons()
    assert len({lesson.title for lesson in lessons}) == len(lessons) >= 3
    for _, text, drawing in lessons:
        assert not re.search(r"[\\<>^*|]|click|\bkey", text)
        assert drawing.width > drawing.height
        assert len(list(ElementTree.fromstring(to_svg(drawing)).iter())) > 5


def test_lessons_follow_the_options():
    def words(name, **options):
        return " ".join(lesson.text for lesson in puzzle_type(name)(**options).lessons())

    assert "No beam may leave" in words("laser")
    assert "A beam may leave" in words("laser", stray_beams=True)
    assert "but not flipped" in words("tile", flip=False)
    assert "as few folds" in words("fold", fewest="folds")


def test_the_packing_that_is_shown_as_first_is_first():
    rows = _FIRST.split()
    cells = [(x, y) for y in range(4) for x in range(4)]
    pieces = [[(x, y) for x, y in cells if rows[y][x] == letter] for letter in "ABC"]
    assert list(fillit.solve(fillit.Challenge(pieces)).rows) == rows
