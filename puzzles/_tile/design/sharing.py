"""Sets up the count that shares its work between the sets of a pool."""

from bisect import bisect_left
from collections import Counter
from math import prod

from puzzles._core.control import Control
from puzzles._native import design as native
from puzzles._native.memory import budget
from puzzles._tile.design.pool import Sets
from puzzles._tile.lattices.shapes import is_connected, orientations
from puzzles._tile.rules.problem import Kind, Problem
from puzzles._tile.search.plans import orders

_MOST_MIXES = 500


def placements_of(board: Problem, sets: Sets, control: Control) -> list[list[int]]:
    """For each piece of the stock, where it can lie: a bit for each cell's number."""
    bits = {cell: 1 << number for cell, number in board.numbers.items()}
    found = []
    for piece, _ in sets.stock:
        control.poll()
        kind = Kind(piece, orientations(board.lattice, piece, board.moves), 1, 1)
        found.append([sum(map(bits.__getitem__, cells)) for cells in board.placements(kind)])
    return found


def halves_for(board: Problem, sets: Sets, control: Control) -> native.Halves | None:
    """None if the board or the pool is too large for this, or areas overlap."""
    areas, listed = board.areas, [cell for area in board.areas for cell in area]
    if not (
        0 < len(board.cells) <= native.MAX_CELLS
        and len(board.numbers.keys() & listed) == len(listed)
        and len(areas) <= native.MAX_AREAS
        and prod(map(len, areas)) <= native.MAX_NUMBER
    ):
        return None
    # Second halves outnumber first halves, so they get the narrow end of the board.
    in_order = tuple(board.cells[number] for number in reversed(next(orders(board))))
    board = Problem(board.lattice, in_order, (), board.moves)
    pieces = [piece for piece, _ in sets.stock]
    sizes = sorted(set(map(len, pieces)))
    stock_after = _stocks(sets, sizes)
    if stock_after is None:
        return None
    placements = [
        (cells, kind, sizes.index(len(pieces[kind])))
        for kind, masks in enumerate(placements_of(board, sets, control))
        for cells in masks
    ]
    placements.sort(key=lambda placement: placement[0] & -placement[0])
    lowest = [cells & -cells for cells, _, _ in placements]
    opening = {
        cell: (index, place * prod(map(len, areas[index + 1 :])))
        for index, area in enumerate(areas)
        for place, cell in enumerate(area)
    }
    cells = [
        (touching, *opening.get(cell, (-1, 0)), *(bisect_left(lowest, k << n) for k in (1, 2)))
        for n, (cell, touching) in enumerate(zip(in_order, neighbours_of(board), strict=True))
    ]
    are_whole = all(is_connected(board.lattice, piece) for piece in pieces)
    return native.Halves(
        cells,
        placements,
        stock_after,
        [1 << n if copies == 1 and n < 64 else 0 for n, (_, copies) in enumerate(sets.stock)],
        control,
        areas=len(areas),
        kinds=len(pieces),
        selections=prod(map(len, areas)),
        sizes=len(sizes),
        smallest=min(sizes, default=1) if are_whole else 1,
        most_bytes=budget(),
    )


def neighbours_of(board: Problem) -> list[int]:
    """For each cell, a bit for each that touches it."""
    around = (board.numbers.keys() & board.lattice.neighbours(cell) for cell in board.cells)
    return [sum(1 << board.numbers[cell] for cell in cells) for cells in around]


def _stocks(sets: Sets, sizes: list[int]) -> list[int] | None:
    """The search's `stock_after`, or None if that is too long. A stock is the mixes of sizes that
    could finish a set."""
    supply = Counter(len(piece) for piece, copies in sets.stock for _ in range(copies))
    mixes: list[tuple[tuple[int, ...], int]] = [((), sets.area)]
    for index, size in reversed(list(enumerate(sizes))):
        smaller = sum(other * supply[other] for other in sizes[:index])
        mixes = [
            ((count, *mix), left - count * size)
            for mix, left in mixes
            for count in range(min(supply[size], left // size) + 1)
            if left - count * size <= smaller
        ]
        if len(mixes) > _MOST_MIXES:
            return None
    stocks = [frozenset(mix for mix, _ in mixes)]
    numbers, after = {stocks[0]: 0}, []
    for stock in stocks:
        for n in range(len(sizes)):
            rest = frozenset((*mix[:n], mix[n] - 1, *mix[n + 1 :]) for mix in stock if mix[n])
            if rest and rest not in numbers:
                numbers[rest] = len(stocks)
                stocks.append(rest)
            after.append(numbers.get(rest, -1))
        if len(stocks) > native.MAX_NUMBER:
            return None
    return after
