"""Searches for sets of pieces that solve every date on a board."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from puzzles._core.arguments import require_kind
from puzzles._core.cells import Cell, Shape
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.files import write_atomically
from puzzles._tile.calendar.dates import is_calendar, real_dates
from puzzles._tile.count import count, count_by_selection
from puzzles._tile.design.pool import Sets, onto, require_pool_size, standard_form
from puzzles._tile.formats.files import format, suffix_for
from puzzles._tile.formats.map_writer import is_map
from puzzles._tile.model import (
    MAX_PIECES,
    Challenge,
    Copies,
    Piece,
    cell_set,
    moves_of,
    problem_of,
    require_challenge,
    restocked,
    stock_of,
)
from puzzles._tile.selections import Selection, open_cells, selections
from puzzles._tile.solve import unsolvable

SETS_PER_TASK = 64
_DATES_SENT = 24


class Design(NamedTuple):
    """A set that solves every date. Its `hardest` date has the `fewest` solutions.

    `total` is over all dates, and `file` is its path, where files were asked for.
    """

    pieces: tuple[Shape, ...]
    fewest: int
    hardest: Selection
    total: int
    file: str | None


class _Task(NamedTuple):
    number: int
    often_fail: dict[Selection, int]


_Found = tuple[int, int, Selection, int]  # The set's number, then fewest, hardest and total.


def design(
    challenge: Challenge,
    pool: Iterable[Collection[Cell]],
    *,
    flip: bool = True,
    out: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    control: Control | None = None,
) -> list[Design]:
    """The sets from `pool` that solve every real date on the map's board, or every selection if it
    is no calendar. The set whose hardest date has the most solutions comes first.

    With `out`, each set is saved there when it is found, in the form of the challenge's own file,
    and the same call resumes.
    """
    from puzzles._jobs.farm import Farm  # Other commands start sooner without these.
    from puzzles._jobs.ledger import Ledger, digest

    control = control or Control()
    require_challenge(challenge)
    board = _emptied(challenge)
    sets = sets_for(board, pool, flip)
    tasks = -(-sets.total // SETS_PER_TASK)
    designs: list[Design] = []

    def keep(found: Iterable[_Found]) -> None:
        for number, fewest, hardest, total in found:
            path = None
            if out is not None:
                made = _with_pieces(board, sets[number], Piece if is_map(challenge) else Copies)
                text = format(made)
                name = f"min{fewest:05}-{digest(_layout(made))}{suffix_for(text)}"
                path = os.path.join(out, name)
                if not os.path.exists(path):
                    write_atomically(path, text.encode())
            designs.append(Design(sets[number], fewest, tuple(hardest), total, path))

    job = {
        "board": _layout(board),
        "stock": sets.stock,
        "flip": flip,
        "sets_per_task": SETS_PER_TASK,
    }
    dates = _dates(board)
    farm = Farm(partial(_try_sets, board, dates, sets, flip), jobs, scheduler, control)
    with Ledger(out, "design", job) as ledger, farm:
        done = bytearray(tasks)
        is_sound = partial(_is_sound, board, frozenset(dates), sets, flip, done, control)
        for record in ledger.records({"task", "found"}, is_sound=is_sound):
            done[record["task"]] = True
            keep(record["found"])
        failures: Counter[Selection] = Counter()
        waiting = (
            _Task(n, dict(failures.most_common(_DATES_SENT))) for n in range(tasks) if not done[n]
        )
        for finished, (task, (found, failed)) in enumerate(farm.run(waiting), done.count(True) + 1):
            ledger.add({"task": task.number, "found": found})
            keep(found)
            failures += failed
            control.poll(fraction=finished / tasks)
    return sorted(
        designs, key=lambda d: (-d.fewest, -d.total, [sorted(piece) for piece in d.pieces])
    )


def sets_for(challenge: Challenge, pool: Iterable[Collection[Cell]], flip: bool) -> Sets:
    """The sets whose area is that of the cells to cover."""
    opened = {len(open_cells(challenge, selection)) for selection in _dates(challenge)}
    if len(opened) > 1:
        raise InputError("the selections leave different numbers of cells open, so no set fits all")
    require_kind(pool, Iterable, "a pool of shapes, such as tile.polyforms gives")
    given = list(islice(pool, MAX_PIECES + 1))
    require_pool_size(len(given))
    shapes = onto(challenge.lattice, [cell_set(at, challenge.lattice) for at in given])
    # A Challenge refuses pieces that are empty or too large.
    pieces = replace(challenge, pieces=tuple(map(Piece, shapes))).pieces
    area = max(0, len(problem_of(challenge, flip).cells) - opened.pop())
    lattice, moves = challenge.lattice, moves_of(challenge, flip)
    return Sets((standard_form(lattice, piece.cells, moves) for piece in pieces), area)


def _is_sound(
    board: Challenge,
    dates: Collection[Selection],
    sets: Sets,
    flip: bool,
    done: bytearray,
    control: Control,
    record: dict[str, Any],
) -> bool:
    """Whether a ledger's record could be a task's result. Each hardest date is counted again,
    which is a small part of the work that found it."""
    task, found = record["task"], record["found"]
    if type(task) is not int or task not in range(len(done)) or done[task]:
        return False
    first, end = task * SETS_PER_TASK, min((task + 1) * SETS_PER_TASK, sets.total)
    for entry in found if isinstance(found, list) else [None]:
        match entry:
            case [int(number), int(fewest), list(date), int(total)] if (
                first <= number < end
                and 0 < fewest * len(dates) <= total
                and all(type(each) is int for each in date)
                and tuple(date) in dates
            ):
                challenge = _with_pieces(board, sets[number], Copies if board.gaps else Piece)
                if count(challenge, leave=date, flip=flip, control=control).solutions != fewest:
                    return False
                first = number + 1
            case _:
                return False
    return True


def _layout(challenge: Challenge) -> str:
    """What names a ledger or a map. The first day of the week changes no result."""
    return format(replace(challenge, sunday_first=False))


def _dates(challenge: Challenge) -> list[Selection]:
    return real_dates(challenge) if is_calendar(challenge) else list(selections(challenge))


def _emptied(challenge: Challenge) -> Challenge:
    """With only the pieces that lie on the board."""
    stock = (at._replace(least=len(at.placed), most=len(at.placed)) for at in stock_of(challenge))
    pieces = restocked(challenge, stock).pieces
    return replace(challenge, pieces=tuple(piece for piece in pieces if piece.placed))


def _with_pieces(
    board: Challenge, pieces: Iterable[Shape], kind: Callable[[Shape], Piece | Copies]
) -> Challenge:
    return replace(board, pieces=(*board.pieces, *map(kind, pieces)))


def _try_sets(
    board: Challenge, dates: list[Selection], sets: Sets, flip: bool, task: _Task, control: Control
) -> tuple[list[_Found], Counter[Selection]]:
    """Most sets fail, and on the same few dates, so those dates are tried first."""
    found: list[_Found] = []
    failed: Counter[Selection] = Counter()
    start = task.number * SETS_PER_TASK
    for number in range(start, min(start + SETS_PER_TASK, sets.total)):
        challenge = _with_pieces(board, sets[number], Copies if board.gaps else Piece)
        likely = [date for date, _ in (failed + Counter(task.often_fail)).most_common()]
        failure = next(unsolvable(challenge, dict.fromkeys(likely + dates), flip, control), None)
        if failure is not None:
            failed[failure] += 1
            continue
        counts = count_by_selection(challenge, flip=flip, control=control)
        hardest = min(dates, key=counts.__getitem__)
        found.append((number, counts[hardest], hardest, sum(counts[date] for date in dates)))
    return found, failed
