"""Solutions, one or all; hints; and the selections that have none."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from puzzles._core.cells import describe, reading_order
from puzzles._core.control import Control
from puzzles._core.outcomes import Hint, HintKind, require_limit
from puzzles._tile.answers import checked, laid_of
from puzzles._tile.model import Challenge
from puzzles._tile.obstacles import simple_reason
from puzzles._tile.rules.answers import check, position_fault, selection_shown
from puzzles._tile.search.cover import cover_of
from puzzles._tile.search.finding import find, without_solution
from puzzles._tile.selections import (
    Leave,
    Selection,
    open_cells,
    open_counts,
    selection_of,
    selections,
)
from puzzles._tile.tiling import (
    Labels,
    Laid,
    Tiling,
    pieces_in,
    require_tiling,
    tiling_of,
    with_placed,
)


def solve(
    challenge: Challenge, *, leave: Leave = None, flip: bool = True, control: Control | None = None
) -> Tiling | None:
    """One solution. A puzzle with areas needs `leave`."""
    selection = selection_of(challenge, leave)
    laid = _completion(challenge, selection, flip, control or Control())
    return None if laid is None else checked(challenge, selection, flip, laid)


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
    from puzzles._tile.press import Press  # One solution comes sooner without these.
    from puzzles._tile.search.distinct import board_symmetries, one_of_each_class
    from puzzles._tile.search.listing import every_solution

    require_limit(limit)
    selection = selection_of(challenge, leave)
    if simple_reason(challenge, selection, flip):
        return iter(())
    opened = open_cells(challenge, selection)
    cover = cover_of(challenge, flip).without(opened)
    press = Press(challenge, cover, opened, flip)
    found = every_solution(cover, control or Control(), cache(press.spot))
    if distinct:
        found = filter(one_of_each_class(cover, board_symmetries(challenge, opened)), found)
    return map(press.tiling, islice(found, limit))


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
    choices = (open_cells(challenge, selection) for selection in wanted)
    failures = without_solution(cover_of(challenge, flip), choices, open_counts(challenge), control)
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
    opened, laid = open_cells(challenge, selection), pieces_in(so_far) if so_far else {}
    position = tiling_of(challenge, opened, laid)
    if not check(challenge, position, leave=selection, flip=flip):
        done = "every piece that is needed is laid" if challenge.gaps else "the board is full"
        return Hint(HintKind.FINISHED, done, position)
    begun = with_placed(challenge, laid)
    rest = _completion(begun, selection, flip, control or Control())
    if rest is None:
        reason = simple_reason(begun, selection, flip)
        return Hint(HintKind.DEAD_END, reason or "the pieces left cannot fill the rest", position)
    checked(begun, selection, flip, rest)
    label, cells = next(iter(rest.items()))
    labels, taken = Labels(challenge), {used.casefold() for used in pieces_in(position)}
    label = next(
        new for new in labels.of(labels.index_of(label) or 0) if new.casefold() not in taken
    )
    listed = tuple(sorted(cells, key=reading_order))
    message = f"lay piece {label} with its first cell at {describe(listed[0])}"
    return Hint(
        HintKind.STEP, message, tiling_of(challenge, opened, {**laid, label: listed}), listed
    )


def _completion(
    challenge: Challenge, selection: Selection, flip: bool, control: Control
) -> Laid | None:
    control.poll()
    whole, opened = cover_of(challenge, flip), open_cells(challenge, selection)
    if not whole.numbers.keys() >= opened:
        return None
    cover = whole.without(opened)
    solution = find(cover, control)
    return None if solution is None else laid_of(challenge, cover, solution)
