"""What the command line says of how a solid is built."""

from collections.abc import Sequence

from puzzles._core.control import Control
from puzzles._protocol.puzzle import Finding
from puzzles._protocol.report import Obstacle
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.construction import (
    LOCKED,
    UNSETTLED,
    after_the_given,
    building_of,
    steps_in_words,
)
from puzzles._tile.model.tiling import Tiling
from puzzles._tile.rules.building import IN_PLACE, Step
from puzzles._tile.verbs.solve import solutions

ALL_LOCKED = Obstacle("every way that the pieces fit is locked; twisting them was not tried")


def solid_finding(challenge: Challenge, solution: Tiling, all_locked: bool) -> Finding[Tiling]:
    """A solution that has no steps says why, and what is known of the others."""
    buildable = building_of(challenge, solution).buildable
    if buildable:
        return Finding(solution)
    if buildable is None:
        return Finding(solution, remark=f"this solution has no steps: {UNSETTLED}")
    others = "So is every other solution"
    if not all_locked:
        others = "The search for one that can be built stopped: --buildable goes on with it"
    remark = f"this solution is locked: {LOCKED}. {others}"
    return Finding(solution, remark=remark, fields={"all_locked": all_locked})


def buildable_finding(
    challenge: Challenge, solution: Tiling, all_locked: bool, control: Control
) -> Finding[Tiling]:
    """For --buildable, which searches to the end."""
    if building_of(challenge, solution).buildable:
        return Finding(solution)
    found = (
        None if all_locked else next(solutions(challenge, buildable=True, control=control), None)
    )
    return Finding(found) if found else Finding(None, ALL_LOCKED)


def numbered_steps(challenge: Challenge, solution: Tiling) -> str:
    steps = after_the_given(challenge, solution, building_of(challenge, solution).steps)
    lines = steps_in_words(challenge, solution, steps)
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def building_fields(challenge: Challenge, solution: Tiling) -> dict[str, object]:
    buildable, steps = building_of(challenge, solution)
    return {"buildable": buildable, "steps": _step_fields(steps)}


def _step_fields(steps: Sequence[Step]) -> list[dict[str, object]]:
    """The steps that put a group together are inside the step that brings it in."""
    by_heap: dict[frozenset[int], list[dict[str, object]]] = {}
    for step in steps:
        moving, staying = frozenset(step.pieces), frozenset(step.others)
        if step.distance:
            by = [step.distance * part for part in step.direction]
            by_heap[moving | staying].append({"slide": step.pieces, "by": by})
            continue
        fields: dict[str, object] = {"pieces": step.pieces, "direction": step.direction}
        if step.offset != IN_PLACE:
            fields["offset"] = step.offset
        if moving in by_heap:
            fields["first"] = by_heap.pop(moving)
        by_heap[moving | staying] = [*by_heap.pop(staying, ()), fields]
    return next(iter(by_heap.values()), [])
