"""A drawing's cells as rows of coloured characters."""

from collections.abc import Iterable

from puzzles._core.cells import Cell
from puzzles._core.control import Control
from puzzles._core.text import shown_width
from puzzles._drawing.geometry import PERIOD
from puzzles._drawing.model import Drawing, Glyph, Paint, Square

Rows = list[list[Glyph]]

# A character that is cut along a diagonal: its lower half filled, or its upper half.
_RISING, _FALLING = ("\u25e2", "\u25e4"), ("\u25e3", "\u25e5")
_LONGEST_GAP, _GAP_SHOWN = 40, 4


def closed_up(drawing: Drawing) -> Drawing:
    """Without the pages of nothing between cells that lie far apart. The caption says so."""
    if drawing.glyphs:
        return drawing
    xs = _closed_up((x for x, _ in drawing.squares), drawing.width)
    ys = _closed_up((y for _, y in drawing.squares), drawing.height)
    width, height = xs[drawing.width], ys[drawing.height]
    if (width, height) == (drawing.width, drawing.height):
        return drawing
    note = f"{drawing.width} by {drawing.height}, gaps shortened"
    return drawing._replace(
        width=width,
        height=height,
        squares={(xs[x], ys[y]): square for (x, y), square in drawing.squares.items()},
        highlight=[(xs[x], ys[y]) for x, y in drawing.highlight if (x, y) in drawing.squares],
        faults=[(xs[x], ys[y]) for x, y in drawing.faults if (x, y) in drawing.squares],
        cited=[(xs[x], ys[y]) for x, y in drawing.cited if (x, y) in drawing.squares],
        caption=", ".join(filter(None, (drawing.caption, note))),
    )


def _closed_up(used: Iterable[int], end: int) -> dict[int, int]:
    """The new place of each row or column that is used, and of the end."""
    places, last, dropped = {}, -1, 0
    for place in sorted({*used, end}):
        if (gap := place - last - 1) > _LONGEST_GAP:
            dropped += (gap - _GAP_SHOWN) // PERIOD * PERIOD
        places[place], last = place - dropped, place
    return places


def glyphs_of(drawing: Drawing, columns: int, control: Control) -> Rows:
    """Squares shrink to fit so many columns, if their labels let them."""
    longest = max((shown_width(square.label) for square in drawing.squares.values()), default=1)
    if drawing.sides == 3:
        return _triangles(drawing, 1 + max(1, (longest + 1) // 2), control)
    if drawing.sides == 6:
        return _bricks(drawing, max(2, longest // 2 + 1))
    width = longest + 1 if longest > 1 else max(1, min(3, columns // drawing.width))
    rows = [[Glyph(" " * width)] * drawing.width for _ in range(drawing.height)]
    for (x, y), square in drawing.squares.items():
        control.poll()
        rows[y][x] = Glyph(_centred(square, width), fill=square.fill, cell=(x, y))
    return rows


def marked_fills(drawing: Drawing) -> dict[Cell, Paint]:
    """A terminal has no outlines, so it recolours the cells that are news or at fault."""
    return dict.fromkeys(drawing.highlight, "accent") | dict.fromkeys(drawing.faults, "fault")


def _bricks(drawing: Drawing, half: int) -> Rows:
    """Bricks in a wall touch just as hexagons do."""
    rows = [[Glyph(" " * half)] * (drawing.width + 1) for _ in range(drawing.height)]
    for (x, y), square in drawing.squares.items():
        text = _centred(square, 2 * half)
        halves = text[:half], text[half:]
        rows[y][x : x + 2] = (Glyph(part, fill=square.fill, cell=(x, y)) for part in halves)
    return rows


def _triangles(drawing: Drawing, lines: int, control: Control) -> Rows:
    """Each is so many lines high and twice as wide, with its label along its base."""
    rows = [[Glyph(" ")] * (drawing.width + 1) * lines for _ in range(drawing.height * lines)]
    cut: dict[tuple[int, int, tuple[str, str]], dict[bool, Paint]] = {}
    marked = marked_fills(drawing)
    for (x, y), square in drawing.squares.items():
        control.poll()
        fill = marked.get((x, y), square.fill)
        heights = [corner[1] for corner in drawing.geometry.corners((x, y))]
        is_up = heights.count(max(heights)) == 2
        for depth in range(lines):  # From the tip.
            line = y * lines + (depth if is_up else lines - 1 - depth)
            left, right = (x + 1) * lines - 1 - depth, (x + 1) * lines + depth
            text = (_label(square) if depth == lines - 1 else "").center(2 * depth)
            rows[line][left + 1 : right] = (Glyph(at, fill=fill, cell=(x, y)) for at in text)
            slopes = (_RISING, _FALLING) if is_up else (_FALLING, _RISING)
            for column, slope in zip((left, right), slopes, strict=True):
                cut.setdefault((line, column, slope), {})[is_up] = fill
    for (line, column, (lower, upper)), fills in cut.items():
        below, above = fills.get(True), fills.get(False)
        if below == above:
            rows[line][column] = Glyph(" ", fill=below)
        else:
            rows[line][column] = Glyph(lower, below, above) if below else Glyph(upper, above)
    return rows


def _centred(square: Square, width: int) -> str:
    label = _label(square)
    return label.center(width - shown_width(label) + len(label))


def _label(square: Square) -> str:
    return square.label or ("." if square.fill == "board" else "")
