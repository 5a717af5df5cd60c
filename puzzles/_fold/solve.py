"""Solutions, counts, and the checks and hints that need a search."""

from collections.abc import Iterable, Iterator
from typing import Literal

from puzzles._core.control import Control
from puzzles._core.errors import InputError, quote
from puzzles._core.outcomes import Count, Fault, Hint, HintKind, require_limit, require_sound
from puzzles._core.text import plural
from puzzles._fold.format import parse
from puzzles._fold.model import (
    HOLE,
    LETTERS,
    Box,
    Challenge,
    Folds,
    as_folds,
    boxes_of,
    in_words,
)
from puzzles._fold.rules import Position, answer_fault
from puzzles._native.fold import MAX_COUNT, count_colourings, final_boxes

Fewest = Literal["folds"] | None


def solver(grid: str) -> tuple[str, ...] | None:
    """The Codewars kata's function: folds that fill the grid, or None if there are none."""
    return solve(parse(grid))


def solve(
    challenge: Challenge, *, fewest: Fewest = None, control: Control | None = None
) -> Folds | None:
    """Folds that fill the grid, colour by colour, or None. `fewest="folds"` gives a shortest."""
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


def count(
    challenge: Challenge, *, limit: int | None = None, control: Control | None = None
) -> Count:
    """The number of different filled grids. It stops, incomplete, at `limit` or at 2**64 - 1."""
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
    """A fold that keeps the grid solvable; with `fewest="folds"`, on a shortest way from here."""
    made = as_folds(so_far or ())
    position = Position(challenge)
    if fault := position.play(made):
        return Hint(HintKind.ILLEGAL, fault.message, made, fault.cells)
    rest = solve(position.as_challenge(), fewest=fewest, control=control)
    if rest is None:
        return _dead_end(challenge, made, control)
    if not rest:
        return Hint(HintKind.FINISHED, "the grid is full", made)
    position.play(rest[:1])
    message = f"fold {in_words(rest[0])}"
    return Hint(HintKind.STEP, message, (*made, rest[0]), position.newest_tiles())


def is_solvable(challenge: Challenge, control: Control | None) -> bool:
    return count_colourings(challenge.rows, 1, control) > 0


def plain_obstacle(challenge: Challenge) -> str:
    """A reason for having no solution that takes no search to see, or else nothing."""
    cells = "".join(challenge.rows)
    area = len(cells) - cells.count(HOLE)
    if not challenge.colours:
        return "there are no tiles to fold"
    sums = 1  # Bit n: the colours so far can have n tiles in all.
    for colour in challenge.colours:
        before, sums, size = sums, 0, cells.count(colour)
        while size <= area:
            sums |= before << size
            size *= 2
    if sums >> area & 1:
        return ""
    return f"a fold doubles a colour, and no doublings add up to {plural(area, 'cell')}"


def _wants_fewest(fewest: object) -> bool:
    if fewest not in (None, "folds"):
        raise InputError(f"fewest must be 'folds' or None, not {quote(str(fewest))}")
    return fewest is not None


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


def _dead_end(challenge: Challenge, made: Folds, control: Control | None) -> Hint[Folds]:
    """Names the fold that lost a position known to be lost."""
    if not made or not is_solvable(challenge, control):
        return Hint(HintKind.DEAD_END, "this grid has no solution", made)
    position = Position(challenge)
    for fold in made:
        position.play([fold])
        if not is_solvable(position.as_challenge(), control):
            break
    message = (
        f"the grid cannot be filled after fold {position.folds_made} ({in_words(fold)}): "
        f"take back {plural(len(made) - position.folds_made + 1, 'fold')}"
    )
    return Hint(HintKind.DEAD_END, message, made, position.newest_tiles())
