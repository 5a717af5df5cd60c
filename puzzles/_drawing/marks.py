"""Shapes that are made of marks."""

import math

from puzzles._drawing.model import Mark, Paint, Point, Polygon, Stroke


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
