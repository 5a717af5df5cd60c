"""New boards that can be built from the box.

A layout is judged by exploring all its states, then walking back from those that reach the finish:
the farthest state that touches the bottom row is its hardest start. The layout is changed a peg at
a time, mostly uphill, until that start is hard enough.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.cells import FLIPS, TURNS, top_left
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Level
from puzzles._native.river import hardest
from puzzles._river.grid import STANDARD, Peg, Plank
from puzzles._river.model import Board, grid_of

if TYPE_CHECKING:
    from random import Random

BOX_PEGS = 18
BOX_PLANK_SETS = (  # The lengths that the game's 40 cards use.
    (1, 2),
    *((1, 1, 3), (1, 2, 2), (1, 2, 3), (1, 3, 3), (2, 2, 3)),
    *((1, 1, 2, 3), (1, 2, 2, 3), (1, 2, 3, 3), (2, 2, 3, 3)),
    *((1, 1, 2, 2, 3), (1, 2, 2, 3, 3)),
    (1, 1, 2, 2, 3, 3),
)
# Few planks, and short ones, make the longest solutions in the least time.
_WINDING_PLANK_SETS = ((1, 1, 3), (1, 2, 2), (1, 2, 3), (1, 1, 2, 3))

MAX_MIN_MOVES = 50  # Longer boards exist, but are too rare to wait for.


class Grade(NamedTuple):
    """What a level asks for. An expert board may have any number of moves."""

    least_moves: int
    most_moves: int
    most_pegs: int


GRADES = {
    Level.BEGINNER: Grade(3, 7, 11),
    Level.INTERMEDIATE: Grade(8, 13, 14),
    Level.ADVANCED: Grade(14, 19, 16),
    Level.EXPERT: Grade(20, 1000, BOX_PEGS),
}

_TOP_ROW = frozenset(STANDARD.holes[: STANDARD.width])
_BOTTOM_ROW = frozenset(STANDARD.holes[-STANDARD.width :])

_MAX_STATES = 800  # A roomier layout is slow to judge, and seldom hard.
_PATIENCE = 250  # Changes without a new best, before starting afresh.
_DOWNHILL = 0.4  # The chance of keeping a change, for each move that it loses.
_EFFORT = 300_000  # Nodes, after which any board of the level will do.
_TALL_ORDER = 25  # Moves that most plank sets seldom pass.


class _Layout(NamedTuple):
    pegs: frozenset[Peg]
    planks: tuple[Plank, ...]
    start: Peg


class _Crossing(NamedTuple):
    """A layout with a finish, and the fewest plank moves that get there."""

    layout: _Layout
    finish: Peg
    moves: int


def level_of(moves: int) -> Level:
    """Of a board that takes so many plank moves."""
    return next((at for at, grade in GRADES.items() if moves <= grade.most_moves), Level.EXPERT)


def generate(
    seed: int,
    *,
    level: Level | str | None = None,
    min_moves: int | None = None,
    control: Control | None = None,
) -> Board:
    """A standard board. Without a level it is intermediate, or harder if `min_moves` needs that."""
    from random import Random  # Solving starts sooner without it.

    random = Random(seed)
    grade = grade_for(level, min_moves)
    if grade.most_moves < MAX_MIN_MOVES:  # Spreads the boards evenly over the level.
        grade = grade._replace(most_moves=random.randint(grade.least_moves, grade.most_moves))
    effort = Control(parent=control)
    best = None
    for found in _Climber(grade, random, effort).crossings():
        if not best or found.moves > best.moves:
            best = found
        if best.moves >= (grade.least_moves if effort.nodes > _EFFORT else grade.most_moves):
            break
    assert best
    return Board(*best.layout, best.finish)


def identity(board: Board) -> str:
    """The same text for a board and for its mirror images and turns."""
    grid = grid_of(board)
    views = []
    for move in TURNS + FLIPS:
        moved = {hole: move(*grid.cell(hole)) for hole in grid.holes}
        left, top = top_left(moved.values())
        at = {hole: (x - left, y - top) for hole, (x, y) in moved.items()}
        pegs = sorted(at[peg] for peg in board.pegs)
        planks = sorted(sorted(at[end] for end in plank) for plank in board.planks)
        ends = at[board.hiker], board.finish and at[board.finish]
        views.append(str((max(at.values()), pegs, planks, ends, board.held)))
    return min(views)


def grade_for(level: Level | str | None, min_moves: int | None) -> Grade:
    _require_min_moves(min_moves)
    level = raised(Level.INTERMEDIATE, min_moves) if level is None else Level(level)
    grade = GRADES[level]
    least = max(grade.least_moves, min_moves or 0)
    if least > grade.most_moves:
        raise InputError(
            f"{level} boards take {grade.least_moves} to {grade.most_moves} plank moves, "
            f"not {least} or more: choose the level {level_of(least)}, or leave the level out"
        )
    return grade._replace(least_moves=least)


def raised(level: Level, min_moves: int | None) -> Level:
    """The first level from this one on that has boards of so many moves."""
    _require_min_moves(min_moves)
    return level_of(max(GRADES[level].least_moves, min_moves or 0))


def _require_min_moves(min_moves: int | None) -> None:
    if min_moves is not None and not (type(min_moves) is int and 1 <= min_moves <= MAX_MIN_MOVES):
        raise InputError(f"min_moves must be from 1 to {MAX_MIN_MOVES}, not {min_moves!r:.40}")


class _Climber(NamedTuple):
    grade: Grade
    random: "Random"
    control: Control

    def crossings(self) -> Iterator[_Crossing]:
        """Every crossing that the climb passes through. It starts afresh whenever it stalls."""
        while True:
            current = self._first_crossing()
            judged: dict[_Layout, _Crossing | None] = {}
            record, stalled = current.moves, 0
            while stalled < _PATIENCE:
                yield current
                layout = self._change(current.layout)
                if layout not in judged:
                    judged[layout] = self._hardest(layout)
                found = judged[layout]
                if found and self.random.random() < _DOWNHILL ** (current.moves - found.moves):
                    current = found
                stalled = 0 if current.moves > record else stalled + 1
                record = max(record, current.moves)

    def _first_crossing(self) -> _Crossing:
        random, most_pegs = self.random, self.grade.most_pegs
        is_tall_order = self.grade.least_moves > _TALL_ORDER or self.control.nodes > _EFFORT
        lengths = random.choice(_WINDING_PLANK_SETS if is_tall_order else BOX_PLANK_SETS)
        while True:
            self.control.poll()
            start, top = (random.choice(sorted(row)) for row in (_BOTTOM_ROW, _TOP_ROW))
            others = random.sample(STANDARD.holes, random.randint(most_pegs // 2, most_pegs - 2))
            layout = self._scatter(frozenset((start, top, *others)), start, lengths)
            if layout and (found := self._hardest(layout)):
                return found

    def _scatter(
        self, pegs: frozenset[Peg], start: Peg, lengths: tuple[int, ...]
    ) -> _Layout | None:
        """Lays planks of these lengths, joined to the start where they can be."""
        gaps = STANDARD.gaps(pegs)[::-1]
        planks, near, covered = set[Plank](), {start}, set[Peg]()
        for length in self.random.sample(lengths, len(lengths)):
            fitting = (gap for gap in gaps if STANDARD.length(gap) == length and gap not in planks)
            free = [gap for gap in fitting if covered.isdisjoint(STANDARD.under(gap))]
            if not free:
                return None
            plank = self.random.choice([gap for gap in free if near.intersection(gap)] or free)
            planks.add(plank)
            near.update(plank)
            covered.update(STANDARD.under(plank))
        return _Layout(pegs, tuple(gap for gap in gaps if gap in planks), start)

    def _change(self, layout: _Layout) -> _Layout:
        """Removes, moves or adds a peg, and leaves the planks where they lie."""
        spare, empty = _free_holes(layout)
        removes, adds = self.random.choices(((1, 0), (1, 1), (0, 1)), cum_weights=(15, 65, 100))[0]
        pegs = set(layout.pegs)
        if spare and (removes or len(pegs) == self.grade.most_pegs):
            pegs.remove(self.random.choice(spare))
        if adds and len(pegs) < self.grade.most_pegs:
            pegs.add(self.random.choice(empty))
        return _Layout(frozenset(pegs), layout.planks, layout.start)

    def _hardest(self, layout: _Layout) -> _Crossing | None:
        """The hardest crossing among the layout's states, without pegs that no plank reaches."""
        found = hardest((STANDARD, *layout, 0), _MAX_STATES, self.grade.most_moves, self.control)
        if isinstance(found, frozenset):  # A peg taken out may open a gap, so all is judged again.
            return self._hardest(layout._replace(pegs=found)) if found else None
        planks, start, finish, moves = found
        return _Crossing(_Layout(layout.pegs, planks, start), finish, moves)


@lru_cache(maxsize=16)  # Most changes are given up, and the next starts from the same layout.
def _free_holes(layout: _Layout) -> tuple[list[Peg], list[Peg]]:
    """The pegs, and the empty holes, that no plank rests on or passes over."""
    taken = {hole for plank in layout.planks for hole in (*plank, *STANDARD.under(plank))}
    return sorted(layout.pegs - taken), sorted(set(STANDARD.holes) - layout.pegs - taken)
