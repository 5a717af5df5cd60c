"""Tilings by trying everything. A solution is a frozenset of pieces, each a frozenset of cells."""


def at_origin(cells):
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return frozenset((x - left, y - top) for x, y in cells)


def motions(flip=True):
    """The turns, and with `flip` the mirrors too, as functions of a cell."""
    for a, b, c, d in ((1, 0, 0, 1), (0, -1, 1, 0), (-1, 0, 0, -1), (0, 1, -1, 0)):
        for sign in (1, -1) if flip else (1,):
            yield lambda x, y, a=a, b=b, c=c, d=d, s=sign: (s * (a * x + b * y), c * x + d * y)


def tilings(cells, pieces, flip=True):
    """Every picture that some of the pieces make on exactly these cells."""
    if not cells:
        return {frozenset()}
    found = set()
    x, y = min(cells)
    forms = [
        frozenset(at_origin([move(*cell) for cell in piece]) for move in motions(flip))
        for piece in pieces
    ]
    for index in map(forms.index, set(forms)):
        for shape in forms[index]:
            dx, dy = min(shape)
            laid = frozenset((x + sx - dx, y + sy - dy) for sx, sy in shape)
            if laid <= cells:
                others = pieces[:index] + pieces[index + 1 :]
                found |= {rest | {laid} for rest in tilings(cells - laid, others, flip)}
    return found


def solutions(challenge, selection, flip=True):
    opened = {
        area.cells[n - area.first] for area, n in zip(challenge.areas, selection, strict=True)
    }
    grid = {(x, y) for x in range(challenge.width) for y in range(challenge.height)}
    cells = grid - challenge.invalid - opened
    placed = frozenset(piece.cells for piece in challenge.pieces if piece.placed)
    if not all(piece <= cells for piece in placed):
        return set()
    loose = [piece.cells for piece in challenge.pieces if not piece.placed]
    return {rest | placed for rest in tilings(frozenset(cells.difference(*placed)), loose, flip)}


def distinct(pictures, placed=()):
    """How many are left when those that a turn or mirror maps to each other are one."""

    def views(picture):
        for move in motions():
            moved = [move(*cell) for piece in picture for cell in piece] or [(0, 0)]
            left, top = min(x for x, _ in moved), min(y for _, y in moved)
            yield frozenset(
                (piece in placed, frozenset((move(*c)[0] - left, move(*c)[1] - top) for c in piece))
                for piece in picture
            )

    return len({frozenset(views(picture)) for picture in pictures})
