"""Solutions, counts, and the checks and hints that need a search."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Literal

from puzzles._core.arguments import require_type
from puzzles._core.cells import Cell
from puzzles._core.control import Control
from puzzles._core.errors import InputError, quote
from puzzles._core.outcomes import (
    Count,
    Fault,
    Hint,
    HintKind,
    Reason,
    require_limit,
    require_sound,
)
from puzzles._core.text import plural
from puzzles._fold.format import parse
from puzzles._fold.model import (
    DIRECTIONS,
    HOLE,
    LETTERS,
    Box,
    Challenge,
    Folds,
    as_folds,
    boxes_of,
    in_words,
)
from puzzles._fold.reasons import SEVERAL, forced_fold, too_long, why_lost
from puzzles._fold.rules import Paper, answer_fault
from puzzles._native.fold import MAX_COUNT, count_colourings, final_boxes
from puzzles._protocol.report import Obstacle

Fewest = Literal["folds"] | None


def solver(grid: str) -> tuple[str, ...] | None:
    """The Codewars kata's function: folds that fill the grid, or None if there are none."""
    return solve(parse(grid))


def solve(
    challenge: Challenge, *, fewest: Fewest = None, control: Control | None = None
) -> Folds | None:
    """Folds that fill the grid, colour by colour, or None. `fewest="folds"` gives a shortest."""
    require_type(challenge, Challenge)
    boxes = final_boxes(challenge.rows, _wants_fewest(fewest), control)
    if boxes is None:
        return None
    folds = tuple(
        colour + direction
        for colour, start in boxes_of(challenge).items()
        for direction in _directions(start, Box(*boxes[LETTERS.index(colour)]))
    )
    require_sound(answer_fault(challenge, folds))
    return folds


def solutions(
    challenge: Challenge, *, fewest: Fewest = None, control: Control | None = None
) -> Iterator[Folds]:
    """Folds for each different filled grid, found only when they are asked for.

    `fewest="folds"` leaves out all but the shortest.
    """
    require_type(challenge, Challenge)
    shortest = _wants_fewest(fewest)
    return _checked_solutions(challenge, shortest, control or Control())


def count(
    challenge: Challenge, *, limit: int | None = None, control: Control | None = None
) -> Count:
    """The number of different filled grids. It stops, incomplete, at `limit` or at 2**64 - 1."""
    require_type(challenge, Challenge)
    require_limit(limit)
    limit = min(limit or MAX_COUNT, MAX_COUNT)
    found = count_colourings(challenge.rows, limit, control)
    return Count(found, complete=found < limit)


def check(
    challenge: Challenge,
    answer: Iterable[str],
    *,
    fewest: Fewest = None,
    control: Control | None = None,
) -> Fault | None:
    """None if the folds fill the grid, and with `fewest="folds"` if no fewer would.

    A fault's kind is no_such_colour, off_grid, blocked, unfinished or not_fewest.
    """
    require_type(challenge, Challenge)
    folds, must_be_shortest = as_folds(answer), _wants_fewest(fewest)
    fault = answer_fault(challenge, folds)
    if fault or not must_be_shortest:
        return fault
    least = len(solve(challenge, fewest=fewest, control=control) or ())
    if least < len(folds):
        message = f"the grid is full after {len(folds)} folds, but {least} would do"
        return Fault("not_fewest", message)
    return None


def hint(
    challenge: Challenge,
    so_far: Iterable[str] | None = None,
    *,
    fewest: Fewest = None,
    control: Control | None = None,
) -> Hint[Folds]:
    """The fold that is easiest to deduce, or else any that keeps the grid solvable.

    With `fewest="folds"`, a longer way is a dead end.
    """
    require_type(challenge, Challenge)
    made, must_be_shortest = as_folds(so_far or ()), _wants_fewest(fewest)
    paper = Paper(challenge)
    if fault := paper.play(made):
        return Hint(HintKind.ILLEGAL, fault.message, made, fault.cells)
    now = paper.as_challenge()
    rest = solve(now, fewest=fewest, control=control)
    if rest is None:
        return _dead_end(challenge, made, why_lost(now), fewest, control)
    if must_be_shortest and made:
        least = len(solve(challenge, fewest=fewest, control=control) or ())
        if least < len(made) + len(rest):
            reason = too_long(len(made) + len(rest), least)
            return _dead_end(challenge, made, reason, fewest, control)
    if not rest:
        return Hint(HintKind.FINISHED, "the grid is full", made)
    fold, why = forced_fold(now) or (rest[0], _several(now, control))
    paper.play([fold])
    return Hint(HintKind.STEP, f"fold {in_words(fold)}", (*made, fold), paper.newest_tiles(), why)


def _several(grid: Challenge, control: Control | None) -> Reason | None:
    return SEVERAL if count_colourings(grid.rows, 2, control) > 1 else None


def good_folds(
    challenge: Challenge, made: Folds, fewest: Fewest, control: Control | None
) -> int | None:
    """How many of these legal folds can be kept in a solution. None if there is no solution."""
    best = solve(challenge, fewest=fewest, control=control)
    if best is None:
        return None

    def is_lost(kept: int) -> bool:
        paper = Paper(challenge)
        paper.play(made[:kept])
        rest = solve(paper.as_challenge(), fewest=fewest, control=control)
        return rest is None or (fewest is not None and kept + len(rest) > len(best))

    return bisect_left(range(1, len(made) + 1), True, key=is_lost)


def losing_fold(challenge: Challenge, folds: Folds, fewest: Fewest) -> tuple[str, tuple[Cell, ...]]:
    """The words that blame the last of these folds, and the tiles that it laid."""
    how = " in the fewest folds" if fewest else ""
    message = f"the grid cannot be filled{how} after fold {len(folds)} ({in_words(folds[-1])})"
    paper = Paper(challenge)
    paper.play(folds)
    return message, paper.newest_tiles()


def is_solvable(challenge: Challenge, control: Control | None) -> bool:
    return count_colourings(challenge.rows, 1, control) > 0


def obstacle(challenge: Challenge) -> Obstacle | None:
    """A reason for having no solution that takes no search to see."""
    cells = "".join(challenge.rows)
    area = len(cells) - cells.count(HOLE)
    if not challenge.colours:
        return Obstacle("there are no tiles to fold")
    sums = 1  # Bit n: the colours so far can have n tiles in all.
    for colour in challenge.colours:
        before, sums, size = sums, 0, cells.count(colour)
        while size <= area:
            sums |= before << size
            size *= 2
    if sums >> area & 1:
        return None
    return Obstacle(f"a fold doubles a colour, and no doublings add up to {plural(area, 'cell')}")


def _wants_fewest(fewest: object) -> bool:
    if fewest not in (None, "folds"):
        raise InputError(f"fewest must be 'folds' or None, not {quote(str(fewest))}")
    return fewest is not None


def _checked_solutions(challenge: Challenge, shortest: bool, control: Control) -> Iterator[Folds]:
    least = _least_folds(challenge, shortest, control)
    for folds in () if least is None else _completions(challenge, least, shortest, control):
        require_sound(answer_fault(challenge, folds))
        yield folds


def _completions(grid: Challenge, least: int, shortest: bool, control: Control) -> Iterator[Folds]:
    """Settles the first colour in each way that leaves the rest solvable, and turns it to holes."""
    if not grid.colours:
        yield ()
        return
    colour = grid.colours[0]
    for folds, folded in _spreads(grid, colour, control):
        rest = Challenge(row.replace(colour, HOLE) for row in folded.rows)
        more = _least_folds(rest, shortest, control)
        if more is not None and (not shortest or len(folds) + more == least):
            yield from (folds + others for others in _completions(rest, more, shortest, control))


def _least_folds(grid: Challenge, shortest: bool, control: Control) -> int | None:
    """None if the grid cannot be filled. The number is the least only if `shortest`."""
    folds = solve(grid, fewest="folds" if shortest else None, control=control)
    return None if folds is None else len(folds)


def _spreads(grid: Challenge, colour: str, control: Control) -> Iterator[tuple[Folds, Challenge]]:
    """Every shape that one colour can be folded to. Its bounding box tells them apart."""
    waiting: list[tuple[Folds, Challenge]] = [((), grid)]
    seen: set[Box] = set()
    while waiting:
        folds, grid = waiting.pop()
        yield folds, grid
        for direction in DIRECTIONS:
            control.poll()
            paper = Paper(grid)
            if not paper.play([colour + direction]) and paper.boxes[colour] not in seen:
                seen.add(paper.boxes[colour])
                waiting.append(((*folds, colour + direction), paper.as_challenge()))


def _directions(start: Box, end: Box) -> Iterator[str]:
    """The folds from one box to the other.

    `end` is a row of 2**n copies of `start`. Count those to the left of `start` in binary: each
    digit, from the lowest, says whether a fold went left. The same goes for up.
    """
    for before, step, length, (back, forth) in (
        (start.left - end.left, start.width, end.width, "LR"),
        (start.top - end.top, start.height, end.height, "UD"),
    ):
        while step < length:
            yield back if before // step % 2 else forth
            step *= 2


def _dead_end(
    challenge: Challenge,
    made: Folds,
    reason: Reason | None,
    fewest: Fewest,
    control: Control | None,
) -> Hint[Folds]:
    """Names the fold that lost a position known to be lost."""
    good = good_folds(challenge, made, fewest, control) if made else None
    if good is None:
        return Hint(HintKind.DEAD_END, "this grid has no solution", made, reason=reason)
    loss, tiles = losing_fold(challenge, made[: good + 1], fewest)
    message = f"{loss}: take back {plural(len(made) - good, 'fold')}"
    return Hint(HintKind.DEAD_END, message, made, tiles, reason)
