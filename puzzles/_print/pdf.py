"""Pages of lines, shapes and text. Lengths are in millimetres, from the top left corner."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from threading import Lock
from typing import NamedTuple

from puzzles._drawing.geometry import Frame, Point
from puzzles._print.fonts import Fonts

BLACK, GREY = "#000000", "#666666"
LEADING = 1.3  # From one line of text to the next, for a size of 1.

_POINTS = 72 / 25.4  # In a millimetre.
MIDDLE = 0.35  # From the middle of a capital to its baseline, for a size of 1.
_TURNS = (1, 0), (0, 1), (-1, 0), (0, -1)
_QUARTER = (1, 0.5523), (0.5523, 1), (0, 1)  # Of a circle, as a curve from (1, 0).
_CIRCLE = (1, 0), *((a * x - b * y, b * x + a * y) for a, b in _TURNS for x, y in _QUARTER)
_FONT_FILES = Lock()  # The library reads each through one cursor, whatever the thread.


class Style(NamedTuple):
    size: float
    is_bold: bool = False
    colour: str = BLACK


class Pdf:
    def __init__(self, size: tuple[float, float], title: str, fonts: Fonts) -> None:
        from reportlab.pdfgen.canvas import Canvas

        self.width, self.height = size
        self.pages = 0
        self._fonts = fonts
        self._canvas = Canvas(
            BytesIO(),
            pagesize=(self.width * _POINTS, self.height * _POINTS),
            invariant=True,  # The same book is the same bytes.
            pageCompression=True,
            initialFontName=fonts.runs("", False)[0][0].fontName,
        )
        self._canvas.setTitle(title.encode(errors="replace").decode())
        self._canvas.setCreator("fillit-puzzles")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def new_page(self, bookmark: str = "") -> None:
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        self._canvas.setLineCap(1)
        self._canvas.setLineJoin(1)
        if bookmark:
            self._canvas.bookmarkPage(bookmark)
            self._canvas.addOutlineEntry(bookmark, bookmark)

    def finished(self) -> bytes:
        self._fonts.require_all()
        with _FONT_FILES:
            data: bytes = self._canvas.getpdfdata()
        return data

    def lines(self, lines: Iterable[Sequence[Point]], colour: str, width: float) -> None:
        self._paint(self._path(lines, ""), None, colour, width)

    def shape(
        self,
        loops: Iterable[Sequence[Point]],
        fill: str | None = None,
        edge: str | None = None,
        width: float = 0,
    ) -> None:
        self._paint(self._path(loops, " h"), fill, edge, width)

    def disc(self, centre: Point, radius: float, fill: str) -> None:
        x, y, reach = centre[0] * _POINTS, (self.height - centre[1]) * _POINTS, radius * _POINTS
        points = (f"{x + reach * dx:.2f} {y + reach * dy:.2f}" for dx, dy in _CIRCLE)
        self._paint(("{} m" + " {} {} {} c" * 4).format(*points), fill, None, 0)

    def text(self, at: Point, text: str, style: Style, anchor: float = 0) -> None:
        """`at` is level with the text's middle, and `anchor` of the way from its left to right."""
        left = at[0] - anchor * self.width_of(text, style)
        baseline = self.height - at[1] - MIDDLE * style.size
        self._canvas.addLiteral(f"{_rgb(style.colour)} rg")
        for font, run in self._fonts.runs(text, style.is_bold):
            self._canvas.setFont(font.fontName, style.size * _POINTS)
            self._canvas.drawString(left * _POINTS, baseline * _POINTS, run)
            left += font.stringWidth(run, style.size)

    def width_of(self, text: str, style: Style) -> float:
        runs = self._fonts.runs(text, style.is_bold)
        return float(sum(font.stringWidth(run, style.size) for font, run in runs))

    def shortened(self, text: str, style: Style, room: float) -> str:
        """The text or, if it is too wide, its start and an ellipsis."""
        first, *rest = self.wrapped(text, style, room) or [""]
        if not rest:
            return first
        while first and self.width_of(f"{first}\u2026", style) > room:
            first = first[:-1]
        return f"{first}\u2026"

    def wrapped(self, text: str, style: Style, room: float) -> list[str]:
        """Lines that break at spaces, and inside a word only if it is wider than the room."""
        lines: list[str] = []
        used, space = room, self.width_of(" ", style)
        for word in filter(None, text.replace("\n", " ").split(" ")):
            width = self.width_of(word, style)
            if used + space + width <= room:
                lines[-1] += f" {word}"
                used += space + width
                continue
            lines.append("")
            used = 0
            for part in [word] if width <= room else word:
                width = self.width_of(part, style)
                if used and used + width > room:
                    lines.append("")
                    used = 0
                lines[-1] += part
                used += width
        return lines

    def paragraph(self, at: Point, lines: Sequence[str], style: Style, anchor: float = 0) -> None:
        """`at` is level with its top."""
        for number, line in enumerate(lines):
            self.text((at[0], at[1] + (number + 0.5) * LEADING * style.size), line, style, anchor)

    @contextmanager
    def clipped(self, window: Frame) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.addLiteral(f"{self._path([corners_of(window)], ' h')} W n")
        yield
        self._canvas.restoreState()

    def _path(self, lines: Iterable[Sequence[Point]], ending: str) -> str:
        """Spelled here, as the library's own paths take five times as long."""
        top, parts = self.height, []
        for line in lines:
            first, *rest = [f"{x * _POINTS:.2f} {(top - y) * _POINTS:.2f}" for x, y in line]
            parts.append(f"{first} m {' l '.join(rest)} l{ending}")
        return " ".join(parts)

    def _paint(self, path: str, fill: str | None, edge: str | None, width: float) -> None:
        if path and (fill or edge):
            filling = f"{_rgb(fill)} rg " if fill else ""
            pen = f"{_rgb(edge)} RG {width * _POINTS:.2f} w " if edge else ""
            operator = "B" if fill and edge else "f" if fill else "S"
            self._canvas.addLiteral(f"{filling}{pen}{path} {operator}")


def corners_of(box: Frame) -> list[Point]:
    right, bottom = box.left + box.width, box.top + box.height
    return [(box.left, box.top), (right, box.top), (right, bottom), (box.left, bottom)]


@lru_cache(maxsize=256)
def _rgb(colour: str) -> str:
    return " ".join(f"{value / 255:.3g}" for value in bytes.fromhex(colour[1:]))
