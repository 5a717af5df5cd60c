"""Dominoes as a matching: pair off neighbours, and pair anew along a path to take in each cell that
is left over. Where neighbours always differ in colour, this fails only if there is no tiling."""

from collections.abc import Generator

from puzzles._tile.lattices.base import Cell
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.assignment import Assignment
from puzzles._tile.search.race import Search, Verdict


def matching(assignment: Assignment) -> Search[Verdict]:
    partners, crowded = yield from paired_off(assignment.problem)
    pairs = dict.fromkeys(map(frozenset, partners.items()))
    return None if crowded else Verdict([(0, pair) for pair in pairs])


def paired_off(problem: Problem) -> Generator[int, None, tuple[dict[Cell, Cell], set[Cell]]]:
    """Each cell's partner. If it fails, also some cells with all their possible partners, who are
    one too few."""
    options: dict[Cell, list[Cell]] = {cell: [] for cell in problem.cells}
    for one, other in problem.placements(problem.kinds[0]):
        options[one].append(other)
        options[other].append(one)
    partners: dict[Cell, Cell] = {}
    for lone in (cell for cell in problem.cells if cell not in partners):
        came_from: dict[Cell, Cell] = {}
        met = {lone}
        queue = [lone]
        end = None
        for cell in queue:
            for other in (other for other in options[cell] if other not in met):
                came_from[other] = cell
                if other not in partners:
                    end = other
                    break
                met |= {other, partners[other]}
                queue.append(partners[other])
            if end:
                break
        else:
            return partners, met
        while end:
            before = came_from[end]
            old_partner = partners.get(before)
            partners[end] = before
            partners[before] = end
            end = old_partner
        yield 30 + 15 * len(queue)
    return partners, set()
