"""What `design` says and draws."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice

from puzzles._core.errors import InputError
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._protocol.card import listed
from puzzles._protocol.report import Report, Status
from puzzles._tile.design.brief import Brief
from puzzles._tile.design.dead_dates import Flaw
from puzzles._tile.design.designer import Design
from puzzles._tile.design.pool import Sets
from puzzles._tile.drawing.boards import draw
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.calendar.dates import is_calendar, printed_labels
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.polyforms import shapes_of
from puzzles._tile.model.selections import Selection, spell_labels
from puzzles._tile.model.tiling import Grids, pieces_of, tiling_of

_MOST_FLAWS, _MOST_DATES, _MOST_CELLS, _MOST_POOLS = 6, 5, 6, 3


def usual_size(board: Challenge) -> int:
    return {"square": 5, "triangle": 6}.get(board.grid, 4)


def merit(brief: Brief, found: Design) -> str:
    solutions = plural(found.fewest, "distinct solution" if brief.distinct else "solution")
    if not brief.board.areas:
        return solutions
    return f"{solutions} on its hardest {_noun(brief)}, {spell_labels(brief.board, found.hardest)}"


def tally(brief: Brief, found: int, tried: int) -> str:
    """As `3 of 8 sets solve every date`."""
    total, every = brief.sets.total, f"every {_noun(brief)}"
    sets = plural(total, "set") if tried == total else f"the {plural(tried, 'set')} tried"
    has, solves = ("has", "solves") if found == 1 else ("have", "solve")
    if brief.unique:
        claim = f"{has} exactly one solution{f' for {every}' * bool(brief.board.areas)}"
        claim += ", up to symmetry"
    else:
        claim = f"{solves} {every}" if brief.board.areas else f"{has} a solution"
    return f"{found:,} of {sets} {claim}" + (f"; the pool makes {total:,}" if tried < total else "")


def failures_note(brief: Brief, failures: Counter[Selection], sampled: int) -> str:
    sets = plural(sampled, "set")
    sets = f"a sample of {sets}" if sampled < brief.sets.total else f"the {sets}"
    worst = failures.most_common(_MOST_DATES)
    lines = [f"the {_noun(brief)}s that failed most, in {sets}:"]
    lines += (f"  {spell_labels(brief.board, date)} failed in {times}" for date, times in worst)
    times = worst[-1][1]
    if tied := sum(other >= times for other in failures.values()) - len(worst):
        lines.append(f"  and {tied:,} more failed in {times}")
    return "\n".join(lines)


def area_note(brief: Brief) -> str:
    cells = plural(brief.sets.area, "cell")
    note = f"no set from this pool has the right number of cells: there are {cells} to cover"
    ways = [
        f"--sizes {','.join(map(str, sizes))} makes {plural(total, 'set')}"
        for sizes, total in islice(_pools_that_reach(brief), _MOST_POOLS)
    ]
    return "\n".join([note, *(ways or ["give --pool a file with more pieces, or copies: L x4"])])


def _pools_that_reach(brief: Brief) -> Iterator[tuple[Sequence[int], int]]:
    """Few sizes come first, and those near the usual one."""
    board, usual = brief.board, usual_size(brief.board)
    sizes, moves = range(max(1, usual - 3), usual + 3), brief.played.moves
    mixes = (mix for count in (1, 2, 3) for mix in combinations(sizes, count))
    for mix in sorted(mixes, key=lambda mix: (len(mix), sum(abs(size - usual) for size in mix))):
        with suppress(InputError):  # Too many sets, or a size that this grid does not offer.
            pool = [shape for size in mix for shape in shapes_of(board.lattice, size, moves)]
            sets = Sets(pool, brief.sets.area)
            smaller = ([at for at in pool if len(at) != size] for size in mix)
            if sets.total and all(Sets(rest, sets.area).total < sets.total for rest in smaller):
                yield mix, sets.total


def flaws_report(brief: Brief, flaws: Mapping[Flaw, list[Selection]]) -> Report:
    board, noun = brief.board, _noun(brief)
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
    return f"{grid}\n{'* is open, and ' * bool(opened)}! is at fault"


def _noun(brief: Brief) -> str:
    return "date" if is_calendar(brief.board) else "selection"
