"""Cuts a count into parts, which are the ways to lay the first few pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._jobs.farm import Farm
from puzzles._native.tile import UNLIMITED, Start
from puzzles._tile.search.engines.sweeper import Sweeper


class Part(NamedTuple):
    """The solutions that begin in one way, and how many ways that one stands for."""

    start: Start
    stands_for: int = 1


def split(sweeper: Sweeper, wanted: int, control: Control) -> list[Part]:
    """About `wanted` parts, or a few times as many, whose counts add up to the whole."""
    parts = [Part(Start())]
    for _ in range(64):
        if len(parts) < wanted // 2:
            parts = [each for part in parts for each in _one_piece_on(sweeper, part, control)]
    return parts


def count_parts(
    sweeper: Sweeper, parts: Sequence[Part], control: Control, effort: int = UNLIMITED
) -> tuple[int, list[Part]]:
    """The solutions counted within about that effort, and the parts that are left. A part that
    takes too long is cut up: the memo has what was done of it."""
    total, waiting, each = 0, list(reversed(parts)), effort // 8
    while waiting and effort > 0:
        start, stands_for = part = waiting.pop()
        found, spent = (
            (1, 0) if _is_whole(sweeper, part) else sweeper.tables.spend(control, each, start)
        )
        if found is None:
            waiting += reversed(_one_piece_on(sweeper, part, control))
        total += stands_for * (found or 0)
        effort -= spent
    return total, waiting[::-1]


def count_on_threads(sweeper: Sweeper, jobs: int, control: Control) -> int:
    parts, total = split(sweeper, max(256, 8 * jobs), control), 0

    def count(part: Part, own: Control) -> int:
        return count_parts(sweeper, [part], own)[0]

    with Farm(count, jobs, None, control, threads=True) as farm:
        for done, (_, found) in enumerate(farm.run(parts), 1):
            total += found
            control.poll(fraction=done / len(parts))
    return total


def _is_whole(sweeper: Sweeper, part: Part) -> bool:
    return len(part.start.taken) == len(sweeper.encoding.problem.cells)


def _one_piece_on(sweeper: Sweeper, part: Part, control: Control) -> list[Part]:
    if _is_whole(sweeper, part):
        return [part]
    encoding, plan, found = sweeper.encoding, sweeper.plan, []
    for kind, cells in map(encoding.piece, sweeper.tables.moves(control, part.start)):
        views = plan.symmetries if plan.pins(kind, cells) else ()
        taken = [*part.start.taken, *map(encoding.problem.numbers.__getitem__, cells)]
        start = Start(taken, [*part.start.used, kind + len(encoding.areas)])
        found.append(Part(start, part.stands_for * len({cells, *(s.image(cells) for s in views)})))
    return found
