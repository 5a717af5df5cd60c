"""One drawing made of several."""

import math
from collections.abc import Sequence

from puzzles._drawing.model import Drawing, Inset, Mark, Paint, Point, Polygon, Stroke, Text

_CAPTION_SHARE = 0.14  # Of the tallest part's height.


def side_by_side(*parts: Drawing, arrows_before: Sequence[int] = ()) -> Drawing:
    """The parts in a row, each over its caption. `arrows_before` numbers parts from 0."""
    tallest = max(part.frame.height for part in parts)
    size = max(0.36, _CAPTION_SHARE * tallest)
    height = tallest + 1.6 * size * any(part.caption for part in parts)
    gaps = [1.4 if n in arrows_before else 0.6 * bool(n) for n in range(len(parts))]
    width = sum(gaps) + sum(part.frame.width for part in parts)
    left, middle = (math.ceil(width) - width) / 2, (math.ceil(height) - height + tallest) / 2
    marks: list[Mark] = []
    for number, (gap, part) in enumerate(zip(gaps, parts, strict=True)):
        if number in arrows_before:
            marks += arrow((left + 0.3, middle), (left + gap - 0.3, middle), 0.1)
        x = left + gap + part.frame.width / 2
        marks.append(Inset((x, middle), part))
        if part.caption:
            marks.append(Text((x, middle + tallest / 2 + size), part.caption, "ink", size))
        left += gap + part.frame.width
    return Drawing(math.ceil(width), math.ceil(height), {}, marks)


def moved(mark: Mark, dx: float, dy: float) -> Mark:
    if isinstance(mark, Stroke | Polygon):
        return mark._replace(points=tuple((x + dx, y + dy) for x, y in mark.points))
    return mark._replace(centre=(mark.centre[0] + dx, mark.centre[1] + dy))


def dashes(start: Point, end: Point, paint: Paint, width: float) -> list[Mark]:
    count = max(1, round(math.dist(start, end) / (4 * width)))

    def at(step: float) -> Point:
        share = step / count
        return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])

    return [Stroke((at(step + 0.3), at(step + 0.7)), paint, width) for step in range(count)]


def arrow(start: Point, tip: Point, width: float) -> list[Mark]:
    length = math.dist(start, tip)
    dx, dy = (3 * width * (b - a) / length for a, b in zip(start, tip, strict=True))
    x, y = tip[0] - dx, tip[1] - dy
    head = (x - 0.7 * dy, y + 0.7 * dx), tip, (x + 0.7 * dy, y - 0.7 * dx)
    return [Stroke((start, (x, y)), "ink", width), Polygon(head, "ink")]
