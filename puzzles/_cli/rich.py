"""Coloured boards and the progress bar."""

import time
from collections.abc import Iterator, Sequence

from rich.columns import Columns
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
from rich.style import Style
from rich.text import Text

from puzzles._cli.pace import Pace
from puzzles._core.control import Control
from puzzles._core.text import printable
from puzzles._drawing.compose import parts_of
from puzzles._drawing.glyphs import glyphs_of, marked_fills
from puzzles._drawing.model import Drawing, Glyph, colour_of, legible_on

REDRAW_SECONDS = 0.1


def print_drawings(drawings: Sequence[Drawing], control: Control) -> None:
    """Side by side, as many to a row as fit."""
    console = Console(highlight=False)
    if len(drawings) == 1 and (parts := parts_of(drawings[0])) != list(drawings):
        _print_row(parts[:1], console, control)  # A card's board, and then its pieces.
        console.print()
        drawings = parts[1:]
    if drawings:
        _print_row(drawings, console, control)


def _print_row(drawings: Sequence[Drawing], console: Console, control: Control) -> None:
    boards = [
        _board(strip, console, control)
        for drawing in drawings
        for strip in _strips(drawing, console.width)
    ]
    if len(boards) == 1:
        console.print(boards[0], soft_wrap=True)
    else:
        console.print(Columns(boards, padding=(1, 3), equal=True))


def _strips(drawing: Drawing, columns: int) -> Iterator[Drawing]:
    """The drawing with its glyphs. One that is too wide comes in numbered parts, left to right."""
    rows = drawing.glyphs or glyphs_of(drawing, columns)
    widest = max(sum(len(glyph.text) for glyph in row) for row in rows)
    if widest <= columns:
        yield drawing._replace(glyphs=rows)
        return
    step = max(1, columns - columns % len(rows[0][0].text))  # Whole cells, where they are even.
    starts = range(0, widest, step)
    for number, start in enumerate(starts, 1):
        part = f"part {number} of {len(starts)}"
        yield drawing._replace(
            glyphs=[list(_between(row, start, start + step)) for row in rows],
            caption=", ".join(filter(None, (drawing.caption, part))),
        )


def _between(row: Sequence[Glyph], start: int, end: int) -> Iterator[Glyph]:
    """The glyphs from one column of the terminal up to another."""
    at = 0
    for glyph in row:
        if at >= end:
            return
        if at + len(glyph.text) > start:
            yield glyph._replace(text=glyph.text[max(0, start - at) : end - at])
        at += len(glyph.text)


def _board(drawing: Drawing, console: Console, control: Control) -> Text:
    lines = [Text(printable(drawing.caption), "bold")] if drawing.caption else []
    marked = marked_fills(drawing)
    for row in drawing.glyphs:
        control.poll()
        line = Text()
        for glyph in row:
            # A terminal that cannot show a character gets one of the same width.
            text = glyph.text.encode(console.encoding, "replace").decode(console.encoding)
            mark = glyph.cell and marked.get(glyph.cell)
            line.append(printable(text), _style(Glyph(text, fill=mark) if mark else glyph))
        lines.append(line)
    return Text("\n").join(lines)


def _style(glyph: Glyph) -> Style:
    paint = glyph.paint or (glyph.fill and legible_on(glyph.fill))
    return Style(color=paint and colour_of(paint), bgcolor=glyph.fill and colour_of(glyph.fill))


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
