"""Coloured boards and the progress bar."""

import time
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise, zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
from rich.segment import Segment, Segments
from rich.style import Style

from puzzles._cli.pace import Pace
from puzzles._core.control import Control
from puzzles._core.text import printable
from puzzles._drawing.compose import parts_of
from puzzles._drawing.glyphs import closed_up, glyphs_of, marked_fills
from puzzles._drawing.model import Drawing, Glyph, Paint, colour_of, legible_on

REDRAW_SECONDS = 0.1
_APART = 3  # Columns between boards.
_CITED = Style(bold=True, underline=True)

_Line = list[Segment]


def print_drawings(drawings: Sequence[Drawing], control: Control) -> None:
    """Side by side, as many to a row as fit. If time runs out, nothing has been printed."""
    console, lines = Console(highlight=False), list[_Line]()
    parts = parts_of(drawings[0]) if len(drawings) == 1 else []
    if parts and parts != list(drawings):  # A card's board, and then its pieces.
        lines += _in_rows(parts[:1], console, control)
        lines.append([])
        drawings = parts[1:]
    lines += _in_rows(drawings, console, control)
    console.print(Segments(at for line in lines for at in (*line, Segment.line())), crop=False)


def _in_rows(drawings: Sequence[Drawing], console: Console, control: Control) -> Iterator[_Line]:
    boards = [
        _board(strip, console, control)
        for drawing in drawings
        for strip in _strips(closed_up(drawing), console.width, control)
    ]
    slot = _APART + max((_width(line) for board in boards for line in board), default=0)
    across = max(1, (console.width + _APART) // slot)
    for first in range(0, len(boards), across):
        if first:
            yield []
        for *others, last in zip_longest(*boards[first : first + across], fillvalue=_Line()):
            control.poll()
            padded = ((*line, Segment(" " * (slot - _width(line)))) for line in others)
            yield [*(segment for line in padded for segment in line), *last]


def _width(line: _Line) -> int:
    return cell_len("".join(segment.text for segment in line))


def _strips(drawing: Drawing, columns: int, control: Control) -> Iterator[Drawing]:
    """The drawing with its glyphs. One that is too wide comes in numbered parts, left to right."""
    cells = drawing.glyphs or glyphs_of(drawing, columns, control)
    rows = []
    for row in cells:  # A run of spaces becomes one glyph, so that it costs as little as one.
        control.poll()
        rows.append([at._replace(text=at.text * len(list(run))) for at, run in groupby(row)])
    widest = max(sum(len(glyph.text) for glyph in row) for row in rows)
    if widest <= columns:
        yield drawing._replace(glyphs=rows)
        return
    spans = list(_spans(cells[0], widest, columns))
    for number, (start, end) in enumerate(spans, 1):
        part = f"part {number} of {len(spans)}"
        yield drawing._replace(
            glyphs=[list(_between(row, start, end)) for row in rows],
            caption=", ".join(filter(None, (drawing.caption, part))),
        )


def _spans(row: Sequence[Glyph], widest: int, columns: int) -> Iterator[tuple[int, int]]:
    """Where the parts start and end: at the bars between a solid's layers, if they fit."""
    step = max(1, columns - columns % len(row[0].text))  # Whole cells, where they are even.
    edges = pairwise(accumulate((len(glyph.text) for glyph in row), initial=0))
    bars = [edge for at, edge in zip(row, edges, strict=True) if "|" in at.text and not at.fill]
    start = 0
    while widest - start > columns:
        fitting = (bar for bar in bars if start < bar[0] <= start + columns)
        end, after = max(fitting, default=(start + step, start + step))
        yield start, end
        start = after
    yield start, widest


def _between(row: Sequence[Glyph], start: int, end: int) -> Iterator[Glyph]:
    """The glyphs from one column of the terminal up to another."""
    at = 0
    for glyph in row:
        if at >= end:
            return
        if at + len(glyph.text) > start:
            yield glyph._replace(text=glyph.text[max(0, start - at) : end - at])
        at += len(glyph.text)


def _board(drawing: Drawing, console: Console, control: Control) -> list[_Line]:
    lines = [[Segment(printable(drawing.caption), Style(bold=True))]] if drawing.caption else []
    marked, cited, encoding = marked_fills(drawing), set(drawing.cited), console.encoding
    for row in drawing.glyphs:
        control.poll()
        line = []
        for glyph in row:
            # A terminal that cannot show a character gets one of the same width.
            text = glyph.text.encode(encoding, "replace").decode(encoding)
            mark = glyph.cell and marked.get(glyph.cell)
            is_cited = glyph.cell in cited
            if mark:
                style = _marked_style(mark)
            elif is_cited:
                style = _style(None, "open")
            else:
                style = _style(glyph.paint, glyph.fill)
            line.append(Segment(printable(text), style + _CITED if is_cited else style))
        lines.append(line)
    if cited:
        lines.append([Segment("underlined", _CITED), Segment(": look here")])
    return lines


@lru_cache(maxsize=1024)
def _style(paint: Paint | None, fill: Paint | None) -> Style:
    paint = paint or (fill and legible_on(fill))
    return Style(color=paint and colour_of(paint), bgcolor=fill and colour_of(fill))


@cache
def _marked_style(fill: Paint) -> Style:
    """In reverse video, which shows also where colours are switched off."""
    return Style(color=colour_of(fill), bgcolor=colour_of(legible_on(fill)), reverse=True)


class ProgressBar:
    """A bar on stderr that leaves nothing behind. It pulses when the share done is unknown."""

    def __init__(self, label: str) -> None:
        self._progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.fields[effort]}"),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._progress.add_task(label, total=None, effort="")
        self._drawn, self._pace = time.monotonic(), Pace()

    def update(self, control: Control) -> None:
        if time.monotonic() - self._drawn < REDRAW_SECONDS:
            return
        self._drawn = time.monotonic()
        nodes = f"{control.nodes:,} nodes" if control.nodes else ""
        facts = f"{control.elapsed:.0f} s", self._pace.time_left(control) or nodes
        self._progress.update(self._task, effort=", ".join(filter(None, facts)))
        if control.fraction is not None:
            self._progress.update(self._task, total=1, completed=control.fraction)
        self._progress.start()
        self._progress.refresh()

    def close(self) -> None:
        self._progress.stop()
