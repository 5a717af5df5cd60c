"""Tilings by trying everything, with a geometry of its own.

A cell's tile is the set of its corners, as complex numbers. Pieces are turned and slid in the
plane, and lie wherever all their tiles are the board's. A picture is a frozenset of pieces, each a
frozenset of cells.
"""

import cmath
from collections import Counter
from functools import cache
from math import pi, sqrt

from puzzles.tile import Copies

ANY = 10_000


def tile_of(challenge, x, y):
    if challenge.grid == "square":
        return [complex(x + dx, y + dy) for dx in (0, 1) for dy in (0, 1)]
    if challenge.grid == "hex":
        middle = complex(x * sqrt(3) / 2, y * 1.5)
        return [middle + 1j * cmath.exp(1j * pi * side / 3) for side in range(6)]
    tip, base = (y, y + 1) if (x + y) % 2 == challenge.parity else (y + 1, y)
    return [complex(x + dx, row * sqrt(3)) for dx, row in ((0, tip), (-1, base), (1, base))]


def key_of(corners):
    return frozenset((round(at.real, 3), round(at.imag, 3)) for at in corners)


def motions(challenge, moves):
    steps = 4 if challenge.grid == "square" else 6
    turns = [cmath.exp(2j * pi * n / steps) for n in range(1 if moves == "slide" else steps)]
    yield from ((lambda at, turn=turn: at * turn) for turn in turns)
    if moves == "flip":
        yield from ((lambda at, turn=turn: at.conjugate() * turn) for turn in turns)


def landings(challenge, shape, cells, moves):
    """Each way to lay the shape on the cells, as a dict from its own cells to theirs."""
    board = {key_of(tile_of(challenge, *cell)): cell for cell in cells}
    for move in motions(challenge, moves):
        tiles = {cell: [move(at) for at in tile_of(challenge, *cell)] for cell in shape}
        first = next(iter(tiles.values()))
        for cell in cells:
            slide = (sum(tile_of(challenge, *cell)) - sum(first)) / len(first)
            landed = {}
            for own, corners in tiles.items():
                landed[own] = board.get(key_of(at + slide for at in corners))
                if landed[own] is None:
                    break
            else:
                yield landed


def supplies(challenge):
    """The shape, the least and the most of each piece that is still to lay; and those that lie."""
    loose, placed = [], []
    for piece in challenge.pieces:
        if isinstance(piece, Copies):
            most = ANY if piece.most is None else piece.most
            loose.append((piece.cells, piece.least - len(piece.placed), most - len(piece.placed)))
            placed += piece.placed
        elif piece.placed:
            placed.append(piece.cells)
        else:
            loose.append((piece.cells, 0, 1))
    return loose, frozenset(placed)


def open_board(challenge, selection):
    pairs = zip(challenge.areas, selection, strict=True)
    grid = {(x, y) for x in range(challenge.width) for y in range(challenge.height)}
    return frozenset(grid - challenge.invalid - {area.cells[n - area.first] for area, n in pairs})


def solutions(challenge, selection=(), flip=True):
    """Every picture that the pieces make."""
    cells, (loose, placed) = open_board(challenge, selection), supplies(challenge)
    if not all(piece <= cells for piece in placed):
        return set()
    moves = "turn" if challenge.moves == "flip" and not flip else challenge.moves
    ways = [
        {frozenset(landed.values()) for landed in landings(challenge, shape, cells, moves)}
        for shape, _, _ in loose
    ]

    @cache
    def pictures(free, used):
        if not free:
            enough = all(n >= least for n, (_, least, _) in zip(used, loose, strict=True))
            return {frozenset()} if enough else set()
        first = min(free)
        found = set(pictures(free - {first}, used)) if challenge.gaps else set()
        for index, (_, _, most) in enumerate(loose):
            after = (*used[:index], used[index] + 1, *used[index + 1 :])
            for piece in ways[index] if used[index] < most else ():
                if first in piece and piece <= free:
                    found |= {rest | {piece} for rest in pictures(free - piece, after)}
        return found

    return {rest | placed for rest in pictures(cells.difference(*placed), (0,) * len(loose))}


def count(challenge, selection=()):
    """The number of pictures, for boards too large to list them."""
    cells, (loose, placed) = open_board(challenge, selection), supplies(challenge)
    order = sorted(
        cells.difference(*placed),
        key=lambda at: at[:: -1 if challenge.height > challenge.width else 1],
    )
    bits, kinds = {cell: 1 << place for place, cell in enumerate(order)}, {}
    for index, (shape, least, most) in enumerate(loose):
        ways = frozenset(
            sum(map(bits.get, at.values()))
            for at in landings(challenge, shape, order, challenge.moves)
        )
        before = kinds.get(ways or index, (0, 0))
        kinds[ways or index] = before[0] + max(0, least), before[1] + most
    ranges, moves = list(kinds.values()), {bit: [] for bit in bits.values()}
    for index, ways in enumerate(kinds):
        for way in ways if isinstance(ways, frozenset) else ():
            moves[way & -way].append((index, way))

    @cache
    def ways_on(free, used):
        if not free:
            return int(all(n >= least for n, (least, _) in zip(used, ranges, strict=True)))
        total = ways_on(free & free - 1, used) if challenge.gaps else 0
        for index, way in moves[free & -free]:
            least, most = ranges[index]
            if way & free == way and used[index] < most:
                now = min(used[index] + 1, least if most >= ANY // 2 else most)
                total += ways_on(free ^ way, (*used[:index], now, *used[index + 1 :]))
        return total

    return ways_on(sum(bits.values()), (0,) * len(ranges))


def classes(challenge, selection, pictures):
    """The pictures, grouped where a turn or a mirror of the board maps one to another."""
    cells, (_, placed) = open_board(challenge, selection), supplies(challenge)

    def moved(picture, symmetry):
        return frozenset(frozenset(map(symmetry.get, piece)) for piece in picture)

    group = list(landings(challenge, cells, cells, "flip")) if cells and pictures else [{}]
    group = [symmetry for symmetry in group if moved(placed, symmetry) == placed]
    return {
        frozenset({moved(each, symmetry) for symmetry in group} & pictures) for each in pictures
    }


def domino_tilings(cells):
    """The number of them, row by row. The cells are squares."""
    ways = Counter({frozenset(): 1})  # By the later cells that are covered already.
    for x, y in sorted(cells):
        before, ways = ways, Counter()
        for covered, number in before.items():
            if (x, y) in covered:
                ways[covered - {(x, y)}] += number
                continue
            for other in {(x + 1, y), (x, y + 1)} & cells - covered:
                ways[covered | {other}] += number
    return ways[frozenset()]
