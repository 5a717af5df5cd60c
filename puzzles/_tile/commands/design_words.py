"""What `design` says and draws."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice

from puzzles._core.errors import InputError, SearchStopped
from puzzles._core.text import listed, plural
from puzzles._drawing.model import Drawing
from puzzles._protocol.report import Console, Report, Status
from puzzles._tile.design.dead_dates import Flaw
from puzzles._tile.design.designer import Design
from puzzles._tile.design.pool import Sets, fitting
from puzzles._tile.design.specification import Specification
from puzzles._tile.drawing.boards import draw
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.calendar.dates import is_calendar, printed_labels
from puzzles._tile.model.challenge import Challenge, problem_of
from puzzles._tile.model.polyforms import shapes_of
from puzzles._tile.model.selections import Selection, spell_labels
from puzzles._tile.model.tiling import Grids, pieces_of, tiling_of

SETS_DRAWN = 6

# How many of each a message names.
_MOST_FLAWS = 6
_MOST_DATES = 5
_MOST_CELLS = 6
_MOST_POOLS = 3


def usual_size(board: Challenge) -> int:
    return {"square": 5, "triangle": 6}.get(board.grid, 4)


def merit(spec: Specification, found: Design) -> str:
    solutions = plural(found.fewest, "distinct solution" if spec.distinct else "solution")
    if not spec.board.areas:
        return solutions
    return f"{solutions} on its hardest {_noun(spec)}, {spell_labels(spec.board, found.hardest)}"


def tally(spec: Specification, found: int, tried: int) -> str:
    """As `3 of 8 sets solve every date`."""
    total, every = spec.sets.total, f"every {_noun(spec)}"
    sets = plural(total, "set") if tried == total else f"the {plural(tried, 'set')} tried"
    has, solves = ("has", "solves") if found == 1 else ("have", "solve")
    if spec.unique:
        claim = f"{has} exactly one solution"
        if spec.board.areas:
            claim += f" for {every}"
        claim += ", up to symmetry"
    else:
        claim = f"{solves} {every}" if spec.board.areas else f"{has} a solution"
    return f"{found:,} of {sets} {claim}" + (f"; the pool makes {total:,}" if tried < total else "")


def failures_note(spec: Specification, failures: Counter[Selection], sampled: int) -> str:
    sets = plural(sampled, "set")
    sets = f"a sample of {sets}" if sampled < spec.sets.total else f"the {sets}"
    worst = failures.most_common(_MOST_DATES)
    lines = [f"the {_noun(spec)}s that failed most, in {sets}:"]
    lines += (f"  {spell_labels(spec.board, date)} failed in {times}" for date, times in worst)
    _, times = worst[-1]
    tied = len([other for other in failures.values() if other >= times]) - len(worst)
    if tied:
        lines.append(f"  and {tied:,} more failed in {times}")
    return "\n".join(lines)


def status_after(stop: BaseException, arguments: Namespace, console: Console) -> int:
    """Says how to go on. Ctrl-C is raised again, and so is a stop that --json has to report."""
    cause = str(stop) if isinstance(stop, SearchStopped) else "interrupted"
    console.warn(f"{cause}: run the same command again to go on")
    if arguments.json or not isinstance(stop, SearchStopped):
        raise stop
    return Status.TIMEOUT.exit_code


def area_note(spec: Specification) -> str:
    cells = plural(spec.sets.area, "cell")
    note = f"no set from this pool has the right number of cells: there are {cells} to cover"
    ways = [
        f"--sizes {','.join(map(str, sizes))} makes {plural(total, 'set')}"
        for sizes, total in islice(_pools_that_reach(spec), _MOST_POOLS)
    ]
    return "\n".join([note, *(ways or ["give --pool a file with more pieces, or copies: L x4"])])


def _pools_that_reach(spec: Specification) -> Iterator[tuple[Sequence[int], int]]:
    """Few sizes come first, and those near the usual one."""
    board, usual = spec.board, usual_size(spec.board)
    sizes, moves = range(max(1, usual - 3), usual + 3), spec.played.moves
    mixes = (mix for count in (1, 2, 3) for mix in combinations(sizes, count))
    for mix in sorted(mixes, key=lambda mix: (len(mix), sum(abs(size - usual) for size in mix))):
        with suppress(InputError):  # Too many sets, or a size that this grid does not offer.
            pool = [shape for size in mix for shape in shapes_of(board.lattice, size, moves)]
            pool = fitting(problem_of(spec.played), pool)
            sets = Sets(pool, spec.sets.area)
            smaller = ([at for at in pool if len(at) != size] for size in mix)
            if sets.total and all(Sets(rest, sets.area).total < sets.total for rest in smaller):
                yield mix, sets.total


def flaws_report(spec: Specification, flaws: Mapping[Flaw, list[Selection]]) -> Report:
    board, noun = spec.board, _noun(spec)
    shown = sorted(flaws, key=lambda flaw: -len(flaws[flaw]))[:_MOST_FLAWS]
    lines = ["no set can work on this board"]
    for flaw in shown:
        first, dates = spell_labels(board, flaws[flaw][0]), len(flaws[flaw])
        spoilt = f"{plural(dates, noun)}, such as {first}" if dates > 1 else first
        lines.append(_cause(board, flaw) + (f", which rules out {spoilt}" if board.areas else ""))
    if rest := sum(len(dates) for flaw, dates in flaws.items() if flaw not in shown):
        lines.append(f"other cells rule out {plural(rest, noun)} more")
    drawings = [_drawn(board, flaw) for flaw in shown]
    text = "\n".join(lines)
    return Report(Status.UNSOLVABLE, note=text, drawings=drawings, sketch=_sketch(board, shown[0]))


def _cause(board: Challenge, flaw: Flaw) -> str:
    opened, stranded = _named(board, flaw.opened), _named(board, flaw.stranded)
    if not stranded:
        return f"a placed piece covers {opened}"
    if not opened:
        return f"no pieces of the pool can cover {stranded}"
    harm = f"cuts off {stranded}" if flaw.is_cut_off else f"lets no piece reach {stranded}"
    return f"leaving {opened} open {harm}"


def _named(board: Challenge, cells: Sequence[Cell]) -> str:
    labels = printed_labels(board)
    names = [labels.get(cell) or board.lattice.describe(cell) for cell in cells]
    is_long = len(names) > _MOST_CELLS
    return f"the {len(names):,} cells from {names[0]} on" if is_long else listed(names)


def _drawn(board: Challenge, flaw: Flaw) -> Drawing:
    drawing = draw(board, tiling_of(board, frozenset(flaw.opened if flaw.stranded else ())))
    return drawing._replace(faults=flaw.stranded or flaw.opened, caption=_cause(board, flaw))


def _sketch(board: Challenge, flaw: Flaw) -> str:
    opened = frozenset(flaw.opened if flaw.stranded else ())
    marks = [(piece.label, piece.cells) for piece in pieces_of(tiling_of(board))]
    marks.append(("!", frozenset(flaw.stranded or flaw.opened)))
    grid = Grids(board, opened).with_marks(marks)
    key = "* is open, and ! is at fault" if opened else "! is at fault"
    return f"{grid}\n{key}"


def _noun(spec: Specification) -> str:
    return "date" if is_calendar(spec.board) else "selection"
