"""A position, and the moves that change it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from puzzles._core.errors import InputError, quote
from puzzles._core.notebook import svg_by
from puzzles._core.outcomes import Fault
from puzzles._river.grid import HEADINGS, MAX_SIDE, STANDARD, Grid, Peg, Plank, plank_between


class MoveType(StrEnum):
    WALK = "walk"
    GRAB = "grab"
    PLACE = "place"


class Move(NamedTuple):
    """One step: walk to `peg`, or grab or place the plank between the hiker and `peg`."""

    type: MoveType
    peg: Peg

    def __str__(self) -> str:
        return f"{self.type} {self.peg}"


class PlankMove(NamedTuple):
    """A move of the booklet, with the walking implied. `lifted` is None for a plank in hand."""

    lifted: Plank | None
    laid: Plank


Answer = Sequence[Move] | Sequence[PlankMove]


class Part(Enum):
    """The part of an impossible board that is at fault: the `reason` of its InputError."""

    SIZE = auto()
    PEGS = auto()
    PLANKS = auto()
    START = auto()
    FINISH = auto()
    HELD = auto()


@dataclass(frozen=True, init=False)
class Board:
    """A position. `held` is the length of the plank in hand; `name` plays no part in equality.

    A peg may be given as its number or, on the standard board, as its booklet letter.
    """

    pegs: frozenset[Peg]
    planks: frozenset[Plank]
    hiker: Peg
    finish: Peg | None
    held: int | None
    width: int
    height: int
    name: str = field(compare=False)

    _repr_svg_ = svg_by("puzzles._river.draw:draw")

    def __init__(
        self,
        pegs: Iterable[Peg | str],
        planks: Iterable[Sequence[Peg | str]],
        hiker: Peg | str,
        finish: Peg | str | None = None,
        *,
        held: int | None = None,
        width: int = STANDARD.width,
        height: int = STANDARD.height,
        name: str = "",
    ) -> None:
        if not all(type(side) is int and 1 <= side <= MAX_SIDE for side in (width, height)):
            raise InputError(f"a board has 1 to {MAX_SIDE} holes a side", reason=Part.SIZE)
        if held is not None and not (type(held) is int and 1 <= held < MAX_SIDE):
            raise InputError(f"a held plank is 1 to {MAX_SIDE - 1} long", reason=Part.HELD)
        settle = vars(self).update  # The class is frozen.
        laid: set[Plank] = set()  # Each plank is checked against those before it.
        settle(width=width, height=height, held=held, name=name, planks=laid)
        settle(pegs=self._distinct_pegs(pegs))
        settle(hiker=self._standing_peg(hiker, Part.START))
        settle(finish=None if finish is None else self._standing_peg(finish, Part.FINISH))
        for ends in planks:
            laid.add(self._fitting_plank(ends))
        settle(planks=frozenset(laid))

    @property
    def solved(self) -> bool:
        return self.hiker == self.finish

    def distance(self, one: Peg, other: Peg) -> int | None:
        """The distance along a row or a column, or None if the two share neither."""
        grid = grid_of(self)
        return grid.distance(one, other) if one in grid.holes and other in grid.holes else None

    def neighbour(self, peg: Peg, direction: int) -> Peg | None:
        """The nearest peg up (0), right (1), down (2) or left (3), if there is one."""
        if peg not in self.pegs or direction not in range(len(HEADINGS)):
            raise InputError("a neighbour needs a peg of the board and a direction from 0 to 3")
        return next((hole for hole in grid_of(self).ray(peg, direction) if hole in self.pegs), None)

    def legal_moves(self) -> list[Move]:
        around = (self.neighbour(self.hiker, direction) for direction in range(len(HEADINGS)))
        moves = [Move(kind, peg) for peg in around if peg for kind in MoveType]
        return [move for move in moves if not move_fault(self, move)]

    def apply(self, move: Move | tuple[str, Peg]) -> "Board":
        """The board after a move. An illegal one is an InputError that says why."""
        move = as_move(move)
        if fault := move_fault(self, move):
            raise InputError(f"cannot {move}: {fault.message}")
        return after(self, move)

    def _hole(self, given: Peg | str, part: Part) -> Peg:
        grid = grid_of(self)
        if type(given) is int:
            if given in grid.holes:
                return given
            problem = f"is off the board, whose holes are 1 to {len(grid.holes)}"
        elif isinstance(given, str) and grid.labels:
            for peg, label in grid.labels.items():
                if label == given.strip().upper():
                    return peg
            problem = "is not a booklet letter (a peg number takes no quotes)"
        else:
            problem = "is not a peg number (only the 5x7 board has letters)"
        shown = quote(given) if isinstance(given, str) else f"{given!r:.40}"
        raise InputError(f"{part.name.lower()}: {shown} {problem}", reason=part)

    def _distinct_pegs(self, given: Iterable[Peg | str]) -> frozenset[Peg]:
        pegs: set[Peg] = set()
        for each in given:
            peg = self._hole(each, Part.PEGS)
            if peg in pegs:
                raise InputError(f"peg {grid_of(self).name(peg)} is listed twice", reason=Part.PEGS)
            pegs.add(peg)
        return frozenset(pegs)

    def _standing_peg(self, given: Peg | str, part: Part) -> Peg:
        peg = self._hole(given, part)
        if peg not in self.pegs:
            message = f"the {part.name.lower()}, {grid_of(self).name(peg)}, is not a peg"
            raise InputError(message, reason=part)
        return peg

    def _fitting_plank(self, ends: Sequence[Peg | str]) -> Plank:
        if len(ends) != 2:
            message = f"a plank is two pegs, not {quote(str(ends))}"
            raise InputError(message, reason=Part.PLANKS)
        plank = plank_between(*(self._hole(end, Part.PLANKS) for end in ends))
        if fault := gap_fault(self, plank):
            raise InputError(fault.message, reason=Part.PLANKS)
        return plank


def grid_of(board: Board) -> Grid:
    return Grid(board.width, board.height)


def changed(board: Board, **fields: object) -> Board:
    """A copy that is not validated again, for changes that are known to be legal."""
    copy = object.__new__(Board)
    vars(copy).update(vars(board), **fields)
    return copy


def as_move(given: Move | tuple[str, Peg]) -> Move:
    try:
        kind, peg = given
        if type(peg) is int:
            return Move(MoveType(kind), peg)
    except (TypeError, ValueError):
        pass
    raise InputError(f"{given!r:.40} is not a move: give walk, grab or place, and a peg number")


def after(board: Board, move: Move) -> Board:
    """The board after a legal move."""
    if move.type is MoveType.WALK:
        return changed(board, hiker=move.peg)
    plank = plank_between(board.hiker, move.peg)
    held = grid_of(board).length(plank) if move.type is MoveType.GRAB else None
    return changed(board, planks=board.planks ^ {plank}, held=held)


def move_fault(board: Board, move: Move) -> Fault | None:
    plank = plank_between(board.hiker, move.peg)
    if move.type is MoveType.PLACE:
        return laying_fault(board, plank)
    if move.type is MoveType.GRAB:
        return lifting_fault(board, plank)
    return _absence_fault(board, plank)


def lifting_fault(board: Board, plank: Plank) -> Fault | None:
    """Why the hiker could not lift this plank, even from one of its ends."""
    if board.held:
        return plank_fault(board, plank, "hands_full", "cannot be lifted: the hiker holds another")
    return _absence_fault(board, plank)


def laying_fault(board: Board, plank: Plank) -> Fault | None:
    """Why the hiker could not lay this plank, even from one of its ends."""
    if not board.held:
        return plank_fault(board, plank, "empty_handed", "cannot be laid: the hiker holds none")
    if fault := gap_fault(board, plank):
        return fault
    if (gap := grid_of(board).length(plank)) != board.held:
        problem = f"needs length {gap}, and the one in hand has length {board.held}"
        return plank_fault(board, plank, "wrong_length", problem)
    return None


def gap_fault(board: Board, plank: Plank) -> Fault | None:
    """Why no plank of any length could be added here."""
    grid = grid_of(board)
    for end in plank:
        if end not in board.pegs:
            return plank_fault(board, plank, "no_peg", f"has no peg to rest on at {grid.name(end)}")
    if plank[0] == plank[1]:
        return plank_fault(board, plank, "not_straight", "has both ends on one peg")
    if grid.distance(*plank) is None:
        return plank_fault(board, plank, "not_straight", "is diagonal")
    if plank in board.planks:
        return plank_fault(board, plank, "occupied", "lies on another plank")
    for hole in grid.under(plank):
        if hole in board.pegs:
            return plank_fault(board, plank, "over_peg", f"passes over peg {grid.name(hole)}")
        for other in board.planks:
            if other[0] < hole < other[1] and hole in grid.under(other):
                return plank_fault(board, plank, "crossing", f"crosses plank {grid.name(*other)}")
    return None


def plank_fault(board: Board, plank: Plank, kind: str, problem: str) -> Fault:
    grid = grid_of(board)
    return Fault(kind, f"plank {grid.name(*plank)} {problem}", grid.cells(*plank))


def _absence_fault(board: Board, plank: Plank) -> Fault | None:
    return None if plank in board.planks else plank_fault(board, plank, "no_plank", "is not there")
