"""Cuts a count into parts, which are the ways to lay the first few pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._jobs.farm import Farm
from puzzles._native.tile import UNLIMITED, Start
from puzzles._tile.search.engines.sweep import Sweep


class Part(NamedTuple):
    """The solutions that begin in one way, and how many ways that one stands for."""

    start: Start
    stands_for: int = 1


def split(sweep: Sweep, wanted: int, control: Control) -> list[Part]:
    """About `wanted` parts, or a few times as many, whose counts add up to the whole."""
    parts = [Part(Start())]
    for _ in range(64):
        if len(parts) < wanted // 2:
            parts = [each for part in parts for each in _one_piece_on(sweep, part, control)]
    return parts


class Share(NamedTuple):
    """The solutions of some parts, and the parts that are left."""

    solutions: int
    left: list[Part]


def count_parts(
    sweep: Sweep, parts: Sequence[Part], control: Control, effort: int = UNLIMITED
) -> Share | None:
    """As many as about that effort allows, or None if the sweep overflows. A part that takes too
    long is cut up: the memo has what was done of it."""
    total, waiting, effort_each = 0, list(reversed(parts)), effort // 8
    while waiting and effort > 0:
        part = waiting.pop()
        if _is_whole(sweep, part):
            total += part.stands_for
            continue
        progress = sweep.tables.count(control, effort_each, part.start)
        if progress.overflowed:
            return None
        if progress.total is None:
            waiting += reversed(_one_piece_on(sweep, part, control))
        else:
            total += part.stands_for * progress.total
        effort -= progress.effort
    return Share(total, waiting[::-1])


def count_on_threads(sweep: Sweep, jobs: int) -> int | None:
    """None if the sweep overflows."""
    control, total = sweep.control, 0
    parts = split(sweep, max(256, 8 * jobs), control)

    def count(part: Part, own: Control) -> Share | None:
        return count_parts(sweep, [part], own)

    with Farm(count, jobs, None, control, threads=True) as farm:
        for done, (_, share) in enumerate(farm.run(parts), 1):
            if share is None:
                return None
            total += share.solutions
            control.poll(fraction=done / len(parts))
    return total


def _is_whole(sweep: Sweep, part: Part) -> bool:
    return len(part.start.taken) == len(sweep.encoding.problem.cells)


def _one_piece_on(sweep: Sweep, part: Part, control: Control) -> list[Part]:
    if _is_whole(sweep, part):
        return [part]
    encoding, found = sweep.encoding, []
    for kind, cells in map(encoding.piece, sweep.tables.moves(control, part.start)):
        taken = [*part.start.taken, *(encoding.problem.numbers[cell] for cell in cells)]
        start = Start(taken, [*part.start.used, kind + len(encoding.areas)])
        images = 1 + len(sweep.plan.stands_for(kind, cells))
        found.append(Part(start, part.stands_for * images))
    return found
