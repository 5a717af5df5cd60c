"""fillit by the book: every piece at every position, in order. Shares no code with the product."""

from math import ceil, sqrt
from string import ascii_uppercase


def pieces_of(text):
    """Each piece of a valid file, as cells measured from its bounding box."""
    pieces = []
    for box in text.split("\n\n"):
        cells = [(x, y) for y, row in enumerate(box.split()) for x in range(4) if row[x] == "#"]
        left, top = min(x for x, _ in cells), min(y for _, y in cells)
        pieces.append(tuple((x - left, y - top) for x, y in cells))
    return pieces


def positions(piece, side):
    """Every way for the piece to lie in the square, highest and then leftmost first."""
    moved = ([(x + dx, y + dy) for x, y in piece] for dy in range(side) for dx in range(side))
    return [frozenset(cells) for cells in moved if all(max(cell) < side for cell in cells)]


def first_fit(choices, taken=frozenset()):
    if not choices:
        return []
    for cells in choices[0]:
        if taken.isdisjoint(cells) and (rest := first_fit(choices[1:], taken | cells)) is not None:
            return [cells, *rest]
    return None


def render(side, placed):
    letters = {cell: ascii_uppercase[index] for index, cells in enumerate(placed) for cell in cells}
    return "".join(
        "".join(letters.get((x, y), ".") for x in range(side)) + "\n" for y in range(side)
    )


def solve(text, fit=first_fit):
    pieces = pieces_of(text)
    side = ceil(sqrt(4 * len(pieces)))
    while (placed := fit([positions(piece, side) for piece in pieces])) is None:
        side += 1
    return render(side, placed)
