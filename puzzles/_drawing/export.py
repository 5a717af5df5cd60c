"""Drawings as SVG and PNG files. Several drawings make one sheet, in reading order."""

import os
from collections.abc import Callable, Sequence

from puzzles._core.errors import InputError, missing_extra
from puzzles._core.files import write_atomically
from puzzles._drawing.model import Drawing


def to_svg(*drawings: Drawing) -> str:
    from puzzles._drawing.svg import sheet  # ElementTree is slow to import.

    return sheet(drawings)


def to_png(*drawings: Drawing) -> bytes:
    """Needs the `png` extra."""
    try:
        import resvg_py
    except ImportError:
        raise missing_extra("PNG output", "png") from None
    return bytes(resvg_py.svg_to_bytes(svg_string=to_svg(*drawings)))


def picture_format(path: str | os.PathLike[str]) -> str:
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in (".svg", ".png"):
        raise InputError("a picture's name must end in .svg or .png", file=os.fspath(path))
    return suffix


def save_picture(path: str | os.PathLike[str], *drawings: Drawing) -> None:
    """Writes SVG or PNG, as the name's ending says."""
    is_png = picture_format(path) == ".png"
    write_atomically(path, to_png(*drawings) if is_png else to_svg(*drawings).encode())


def save_or_warn(path: str, drawings: Sequence[Drawing], warn: Callable[[str], None]) -> None:
    """What --picture does with a command's drawings, of which there may be none."""
    if drawings:
        save_picture(path, *drawings)
    else:
        warn(f"{path}: not written, as there is nothing to draw")
