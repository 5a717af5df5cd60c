"""A link as a QR code for the terminal, two rows of it to a line."""

from itertools import zip_longest

import segno

from puzzles._drawing.model import Drawing, Glyph
from puzzles._protocol.report import Report, Status

# By whether the upper and the lower square are dark. Characters draw the light ones, which is the
# right way round on a dark terminal that is given no colours.
_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def qr_report(link: str) -> Report:
    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter()]
    lines = [
        "".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[-1])
    ]
    glyphs = [[Glyph(block, "#ffffff", "#000000") for block in line] for line in lines]
    drawing = Drawing(len(rows), len(rows), {}, glyphs=glyphs)
    return Report(Status.SOLVED, "\n".join(lines), drawings=[drawing])
