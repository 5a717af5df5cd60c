"""Solutions, one or all; hints; and the selections that have none."""

from collections.abc import Iterable, Iterator
from itertools import islice

from puzzles._core.cells import describe
from puzzles._core.control import Control
from puzzles._core.outcomes import Fault, Hint, HintKind, require_limit
from puzzles._tile.answers import labelled, tilings
from puzzles._tile.check import laid_in, position_fault, selection_shown
from puzzles._tile.lattices.base import reading_order
from puzzles._tile.model import Challenge, problem_of
from puzzles._tile.obstacles import reason_against, simple_reason
from puzzles._tile.rules.solutions import Judge, require_solution
from puzzles._tile.search.planner import find, without_solution
from puzzles._tile.selections import (
    Leave,
    Selection,
    chosen_cells,
    open_counts,
    problem_for,
    selected,
    selection_of,
    selections,
)
from puzzles._tile.tiling import Tiling, pieces_in, require_tiling, tiling_of


def solve(
    challenge: Challenge, *, leave: Leave = None, flip: bool = True, control: Control | None = None
) -> Tiling | None:
    """One solution. A puzzle with areas needs `leave`."""
    problem = problem_for(challenge, leave, flip)
    found = find(problem, control or Control())
    return None if found is None else next(tilings(challenge, problem, [found]))


def solutions(
    challenge: Challenge,
    *,
    leave: Leave = None,
    flip: bool = True,
    distinct: bool = False,
    limit: int | None = None,
    control: Control | None = None,
) -> Iterator[Tiling]:
    """Every solution, or the first `limit`, each found only when it is asked for.

    With `distinct`, only one of those that a symmetry of the board maps to each other.
    """
    from puzzles._tile.search.distinct import one_of_each_class  # One comes sooner without these.
    from puzzles._tile.search.listing import every_solution

    require_limit(limit)
    problem = problem_for(challenge, leave, flip)
    found = every_solution(problem, control or Control())
    found = filter(one_of_each_class(problem), found) if distinct else found
    return tilings(challenge, problem, islice(found, limit))


def verify(
    challenge: Challenge, *, flip: bool = True, control: Control | None = None
) -> list[Selection]:
    """The selections that have no solution."""
    every = selections(challenge)
    if simple_reason(challenge, None, flip):
        return list(every)
    return list(unsolvable(challenge, every, flip, control or Control()))


def unsolvable(
    challenge: Challenge, wanted: Iterable[Selection], flip: bool, control: Control
) -> Iterator[Selection]:
    """Those of `wanted` that have no solution."""
    wanted = list(wanted)
    choices = (chosen_cells(challenge, selection) for selection in wanted)
    failures = without_solution(
        problem_of(challenge, flip), choices, open_counts(challenge), control
    )
    for index, fails in enumerate(failures):
        control.poll(fraction=index / len(wanted))
        if fails:
            yield wanted[index]


def hint(
    challenge: Challenge,
    so_far: Tiling | None = None,
    *,
    leave: Leave = None,
    flip: bool = True,
    control: Control | None = None,
) -> Hint[Tiling]:
    """Lays one more piece. Without `leave`, the open cells are those marked in `so_far`."""
    require_tiling(challenge, so_far, optional=True)
    selection = selection_shown(challenge, so_far) if so_far and leave is None else None
    if selection is None:
        selection = selection_of(challenge, leave)
    if so_far and (fault := position_fault(challenge, so_far, selection, flip)):
        return Hint(HintKind.ILLEGAL, fault.message, so_far, fault.cells)
    problem, shown = selected(challenge, selection, flip), pieces_in(so_far) if so_far else {}
    position = tiling_of(challenge, problem.opened, shown)
    if not (problem.blocked or position_fault(challenge, position, selection, flip, finished=True)):
        done = "every piece that is needed is laid" if challenge.gaps else "the board is full"
        return Hint(HintKind.FINISHED, done, position)
    laid = laid_in(challenge, problem, position)
    assert not isinstance(laid, Fault), "the rules have passed the position"
    rest = problem.after(laid)
    if (found := find(rest, control or Control())) is None:
        reason = reason_against(challenge, rest) or "the pieces left cannot fill the rest"
        return Hint(HintKind.DEAD_END, reason, position)
    require_solution(Judge(rest), found)
    taken = {used.casefold() for used in pieces_in(position)}
    label, cells = next(iter(labelled(challenge, rest, found, taken).items()))
    listed = tuple(sorted(cells, key=reading_order))
    message = f"lay piece {label} with its first cell at {describe(listed[0])}"
    return Hint(
        HintKind.STEP,
        message,
        tiling_of(challenge, problem.opened, {**shown, label: listed}),
        listed,
    )
