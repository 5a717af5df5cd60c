"""Whether pieces of cubes come apart, by moving every subset of them in every direction."""

from itertools import combinations

DIRECTIONS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


def moved(cells, way, times=1):
    return {tuple(at + times * by for at, by in zip(cell, way, strict=True)) for cell in cells}


def comes_apart(pieces):
    if len(pieces) < 2:
        return True
    start = tuple(map(frozenset, pieces))
    seen, waiting = {start}, [start]
    for position in waiting:
        for chosen in subsets(len(pieces)):
            group = [position[n] for n in chosen]
            rest = [piece for n, piece in enumerate(position) if n not in chosen]
            if any(comes_off(group, rest, way) for way in DIRECTIONS):
                return comes_apart(group) and comes_apart(rest)
        for chosen in subsets(len(pieces)):
            for way in DIRECTIONS:
                after = tuple(
                    frozenset(moved(piece, way)) if n in chosen else piece
                    for n, piece in enumerate(position)
                )
                if len(set().union(*after)) == sum(map(len, after)) and after not in seen:
                    seen.add(after)
                    waiting.append(after)
    return False


def subsets(count):
    """The first piece stays: to move it is to move the others the opposite way."""
    for size in range(1, count):
        yield from combinations(range(1, count), size)


def comes_off(group, rest, way):
    moving, staying = set().union(*group), set().union(*rest)
    reach = 2 * max(abs(at) for cell in moving | staying for at in cell) + 1
    return all(staying.isdisjoint(moved(moving, way, times)) for times in range(1, reach + 1))
