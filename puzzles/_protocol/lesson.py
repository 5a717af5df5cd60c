"""A puzzle's rules with pictures, for the page's "How to play" and a book's page of rules."""

from typing import NamedTuple

from puzzles._drawing.model import Drawing


class Lesson(NamedTuple):
    """One rule. It speaks of the puzzle, and never of a mouse, keys or a file's notation.

    `text` is a few plain sentences. `drawing` is wider than it is tall, and has no caption.
    """

    title: str
    text: str
    drawing: Drawing
