"""Turns drawings into PNG, by way of SVG."""

import json
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any

from puzzles._core.control import Control
from puzzles._core.errors import InputError, WorkersFailed, missing_extra
from puzzles._drawing.fonts import fonts_with, letters_of, named, needs_glyph
from puzzles._drawing.model import Drawing
from puzzles._drawing.svg import sheet, spelled

# A picture of up to so many characters of SVG, and so many pixels, is drawn in a moment.
_SMALL_TEXT, _SMALL_AREA = 50_000, 2_000_000
_POLL_SECONDS = 0.02
_RENDERER = """
import json, sys
sys.path[:], settings = json.load(sys.stdin)
import resvg_py
sys.stdout.buffer.write(bytes(resvg_py.svg_to_bytes(**settings)))
"""


def png_of(drawings: Sequence[Drawing], control: Control) -> bytes:
    try:
        import font_roboto
        import resvg_py
    except ImportError:
        raise missing_extra("PNG output", "png") from None
    root = sheet(drawings, control)
    # The machine's own fonts come first, and it may have none.
    fonts = _with_spares(font_roboto.font_files["RobotoBold"], "".join(root.itertext()), control)
    svg = spelled(root, control)
    settings: dict[str, Any] = {
        "svg_string": svg,
        "font_files": fonts,
        "sans_serif_family": "Roboto",
    }
    area = int(root.attrib["width"]) * int(root.attrib["height"])
    if len(svg) <= _SMALL_TEXT and area <= _SMALL_AREA:
        return bytes(resvg_py.svg_to_bytes(**settings))
    return _rendered_apart(settings, control)


def _with_spares(own: str, text: str, control: Control) -> list[str]:
    """Font files that have every letter between them."""
    lacking = [char for char in dict.fromkeys(text) if not char.isascii() and needs_glyph(char)]
    fonts = [own]
    while lacking := [char for char in lacking if ord(char) not in letters_of(fonts[-1])]:
        control.poll()
        spare = next((font for char in lacking for font in fonts_with(char)), None)
        if spare is None:
            raise InputError(
                f"no installed font has {named(lacking)}: install one that does, or save as .svg"
            )
        fonts.append(spare)
    return fonts


def _rendered_apart(settings: dict[str, Any], control: Control) -> bytes:
    """The renderer cannot be interrupted, but a process of its own can be ended."""
    with TemporaryFile() as question, TemporaryFile() as answer:
        question.write(json.dumps([list(map(str, sys.path)), settings]).encode())
        question.seek(0)
        call = [sys.executable, "-I", "-c", _RENDERER]
        with subprocess.Popen(
            call, stdin=question, stdout=answer, stderr=subprocess.DEVNULL
        ) as child:
            try:
                while child.returncode is None:
                    control.poll()
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(_POLL_SECONDS)
            finally:
                child.kill()
        if child.returncode:
            raise WorkersFailed("drawing it failed, perhaps for lack of memory")
        answer.seek(0)
        return answer.read()
