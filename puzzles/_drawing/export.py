"""Drawings as SVG and PNG files. Several drawings make one sheet, in reading order."""

import os
from collections.abc import Sequence

from puzzles._core.arguments import require_path
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import blaming, write_atomically
from puzzles._drawing.model import Drawing


def to_svg(*drawings: Drawing) -> str:
    return _svg(drawings, Control())


def to_png(*drawings: Drawing) -> bytes:
    """Needs the `png` extra. InputError if no installed font has one of the letters."""
    return _png(drawings, Control())


def picture_format(path: str | os.PathLike[str]) -> str:
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in (".svg", ".png"):
        raise InputError("a picture's name must end in .svg or .png", file=os.fspath(path))
    return suffix


def save_picture(path: str | os.PathLike[str], *drawings: Drawing) -> None:
    """Writes SVG or PNG, as the name's ending says."""
    require_path(path, "a picture's path")
    write_picture(path, drawings, Control())


def write_picture(
    path: str | os.PathLike[str], drawings: Sequence[Drawing], control: Control
) -> None:
    is_png = picture_format(path) == ".png"
    with blaming(os.fspath(path)):
        data = _png(drawings, control) if is_png else _svg(drawings, control).encode()
    write_atomically(path, data)


def picture_notes(drawings: Sequence[Drawing]) -> list[str]:
    """What a picture of these leaves out."""
    from puzzles._drawing.svg import MAX_LABELLED_SQUARES as most

    crowded = (drawing.squares.values() for drawing in drawings if len(drawing.squares) > most)
    if any(square.label for squares in crowded for square in squares):
        return [f"a board of more than {most:,} cells has only one label for each piece or colour"]
    return []


def _svg(drawings: Sequence[Drawing], control: Control) -> str:
    from puzzles._drawing.svg import sheet, spelled  # ElementTree is slow to import.

    return spelled(sheet(drawings, control), control)


def _png(drawings: Sequence[Drawing], control: Control) -> bytes:
    from puzzles._drawing.png import png_of

    return png_of(drawings, control)
