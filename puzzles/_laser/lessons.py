"""The rules, with pictures. Their beams are traced, so they cannot disagree with the rules."""

from puzzles._core.text import Line
from puzzles._drawing.compose import side_by_side
from puzzles._drawing.marks import moved
from puzzles._drawing.model import Drawing, Square
from puzzles._laser.beam import trace
from puzzles._laser.draw import position_marks
from puzzles._laser.formats.text_form import grid_token
from puzzles._laser.icons import draw_badge, draw_token
from puzzles._laser.model import CELLS, SIDE, Position, Token
from puzzles._protocol.lesson import Lesson


def lessons(*, stray_beams: bool = False) -> list[Lesson]:
    stray = (
        "A beam may leave the grid or stop at a wall."
        if stray_beams
        else "No beam may leave the grid or hit a wall."
    )
    return [
        Lesson(
            "Light the targets",
            "The laser fires the way it points. Put every token in hand on the grid, facing any "
            "way you like, to light exactly as many targets as the card asks for.",
            side_by_side(_scene("L> . ., . . T^"), _scene("L> . M\\, . . T^"), arrows_before=[1]),
        ),
        Lesson(
            "Target mirror",
            "A beam lights it on the side with the round target. Its two open sides are a mirror, "
            "which turns the beam. The fourth side is a wall, which stops the beam.",
            side_by_side(
                _scene("L> T<, . .", "lit"),
                _scene("L> T^, . T^", "mirror"),
                _scene("L> Tv, . .", "wall"),
            ),
        ),
        Lesson(
            "A star must be lit",
            "A target mirror with a star has to be one of the lit targets. Any other can be used "
            "as a target or as a mirror.",
            _scene("L> . . T^, . . . T^*"),
        ),
        Lesson(
            "Beam splitter",
            "It makes two beams of one: one turns as at a mirror, and the other goes straight on.",
            _scene("L> S\\ . T<, . T^ . ."),
        ),
        Lesson(
            "Double mirror",
            "It turns the beam on both of its faces. Beams may cross each other.",
            side_by_side(_scene("L> M\\, . T^"), _scene("Tv ., M\\ L<")),
        ),
        Lesson(
            "Checkpoint",
            "The beam has to pass through its gate. Its other two sides are walls.",
            side_by_side(_scene("L> C- T<", "through"), _scene("L> C| T<", "wall")),
        ),
        Lesson(
            "Cell blocker",
            "No token can stand on its cell, but beams pass over it. It is the one token that the "
            "beam need not touch.",
            _scene("L> . X T<"),
        ),
        Lesson(
            "Given tokens",
            "A token that starts on the grid stays in its cell. With a padlock it cannot turn "
            "either. With a question mark, you choose the way it faces.",
            side_by_side(_given("L>", "fixed"), _given("T?", "turn it")),
        ),
        Lesson(
            "Use every token",
            f"The beam must reach every token but the blocker. {stray}",
            side_by_side(
                _scene("L> . T<, . M/ .", "mirror unused"),
                _scene("L> S\\ T<, . . .", "beam lost"),
            ),
        ),
    ]


def _scene(rows: str, caption: str = "") -> Drawing:
    """A small board, with its tokens written as in a file."""
    grid = [row.split() for row in rows.split(",")]
    words = {(x, y): word for y, row in enumerate(grid) for x, word in enumerate(row)}
    # Against the bottom right corner, a beam that is lost ends at the small board's edge.
    dx, dy = SIDE - len(grid[0]), SIDE - len(grid)
    position = Position(_token(words.get((x - dx, y - dy), ".")) for x, y in CELLS)
    marks = [moved(mark, -dx, -dy) for mark in position_marks(position, trace(position))]
    squares = dict.fromkeys(words, Square("board"))
    return Drawing(len(grid[0]), len(grid), squares, marks, caption=caption)


def _given(word: str, caption: str) -> Drawing:
    token = _token(word)
    assert token, "the example is of a token"
    marks = [*draw_token(token), *draw_badge(token, (0, 0))]
    return Drawing(1, 1, {(0, 0): Square("board")}, marks, caption=caption)


def _token(word: str) -> Token | None:
    return grid_token(Line(1, 1, word))
