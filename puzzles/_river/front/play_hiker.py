"""What the hiker can do from where he stands, and the steps that a click or a key asks for."""

from collections.abc import Iterator

from puzzles._protocol.position import Gesture, Refusal, refuse
from puzzles._protocol.view import Target
from puzzles._river.front.play_places import (
    COMPASS,
    as_on_the_board,
    gap_named,
    gaps,
    hole_at,
    name_of,
    peg_towards,
    plank_target,
)
from puzzles._river.grid import Plank, plank_between
from puzzles._river.model import (
    Board,
    Move,
    MoveType,
    grid_of,
    laying_fault,
    lifting_fault,
    move_fault,
)
from puzzles._river.rules import walks

_WALKS = ("up", "right", "down", "left")  # By direction.


class Hiker:
    def __init__(self, now: Board) -> None:
        self._now, self._walks = now, walks(now)

    def targets(self) -> Iterator[Target]:
        """Every plank is one, so that a click on it always gets an answer."""
        now, grid = self._now, grid_of(self._now)
        for gap in gaps(now):
            if gap in now.planks:
                yield plank_target(now, gap, "Lift", is_open=False)
            elif self._walks.keys() & gap and not laying_fault(now, gap):
                yield plank_target(now, gap, "Lay", is_open=True)
        for peg in self._walks:
            cell = grid.cell(peg)
            yield Target(f"Walk to {name_of(now, peg)}", "tap", "", cell, cell)

    def steps_for(self, gesture: Gesture) -> list[Move]:
        now, grid = self._now, grid_of(self._now)
        match gesture.action:
            case "tap":
                hole = hole_at(now, gesture)
                if hole in now.pegs and hole not in self._walks:
                    raise Refusal("no planks lead there yet", grid.cells(hole))
                over = [gap for gap in gaps(now) if hole in grid.under(gap)]
                meant = [gap for gap in over if gap in now.planks] or (over if now.held else [])
                return self.lift_or_lay(*meant) if len(meant) == 1 else self._walks.get(hole, [])
            case "plank":
                return self.lift_or_lay(gap_named(now, gesture))
            case action if action in _WALKS:
                walk = Move(MoveType.WALK, peg_towards(now, now.hiker, _WALKS.index(action)))
                if move_fault(now, walk):
                    raise Refusal("no plank leads that way", grid.cells(now.hiker, walk.peg))
                return [walk]
            case action if action in COMPASS:
                peg = peg_towards(now, now.hiker, COMPASS.index(action))
                return self.lift_or_lay(plank_between(now.hiker, peg))
        raise gesture.unknown()

    def lift_or_lay(self, plank: Plank) -> list[Move]:
        """The walk to the plank's nearer end, and the work there."""
        now = self._now
        lays = now.held and plank not in now.planks
        refuse(as_on_the_board((laying_fault if lays else lifting_fault)(now, plank)))
        for peg, walk in self._walks.items():
            if peg in plank:
                kind = MoveType.PLACE if lays else MoveType.GRAB
                return [*walk, Move(kind, plank[0] if peg == plank[1] else plank[1])]
        message = f"that {'gap' if lays else 'plank'} is out of reach: no planks lead to either end"
        raise Refusal(message, grid_of(now).cells(*plank))
