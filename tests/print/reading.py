"""Reads a PDF back."""

import re
from io import BytesIO

from pypdf import PdfReader

MM = 72 / 25.4


def pages_of(pdf):
    return PdfReader(BytesIO(pdf if isinstance(pdf, bytes) else pdf.read_bytes()), True).pages


def texts_of(pdf):
    """Each page's text, with single spaces."""
    return [" ".join(page.extract_text().split()) for page in pages_of(pdf)]


def card_numbers(page):
    """The bold numbers that head the cards, which is the one size between text and heading."""
    found = []

    def visit(text, _, __, font, size):
        if re.fullmatch(r"\d+", text.strip()) and round(size / MM, 2) in (4.62, 3.92):
            found.append(int(text))

    page.extract_text(visitor_text=visit)
    return found


def loops_on(page):
    """Every closed path, in millimetres."""
    loops, points = [], []
    for operands, operator in page.get_contents().operations:
        if operator in (b"m", b"l"):
            points = [] if operator == b"m" else points
            points.append(tuple(float(value) / MM for value in operands))
        elif operator == b"h":
            loops.append(points)
    return loops


def area_of(loop):
    pairs = zip(loop, [*loop[1:], loop[0]], strict=True)
    return abs(sum(x * v - u * y for (x, y), (u, v) in pairs)) / 2


def box_of(loop):
    xs, ys = zip(*loop, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
