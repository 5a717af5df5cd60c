"""River Crossing on the page. The answer is kept as steps, so that the hiker stays where he is."""

from collections.abc import Iterator
from functools import cached_property

from puzzles._core.outcomes import HintKind
from puzzles._core.text import plural
from puzzles._protocol.game import GameOfMoves, Gesture, Outcome, Refusal
from puzzles._protocol.view import ARROWS, Field, Key, Notice, Picture, Survey, Target, View
from puzzles._river.formats.booklet import to_booklet
from puzzles._river.front import play_editor as editor
from puzzles._river.front.play_editor import COMPASS, PLANK_KEYS, gaps, plank_target
from puzzles._river.front.puzzle import River
from puzzles._river.grid import Peg, Plank, plank_between
from puzzles._river.model import (
    Answer,
    Board,
    Move,
    MoveType,
    grid_of,
    laying_fault,
    lifting_fault,
    move_fault,
)
from puzzles._river.rules import plank_moves, replay

_WALKS = ("up", "right", "down", "left")  # By direction.
_KEYS = (*(Key(key.key, f"Walk {key.action}", key.action) for key in ARROWS), *PLANK_KEYS)
_HELP = "Click a stump to walk there, a plank to lift it, and a marked gap to lay it."


class RiverGame(GameOfMoves[Board, Answer]):
    title = "River Crossing"
    goal = (
        "Get the hiker to the flag. He walks on planks and carries one at a time, and a plank "
        "must fit its gap exactly."
    )
    puzzle = River()

    def blank_answer(self) -> Answer:
        return []

    def length(self, answer: Answer) -> int:
        return max(1, len(plank_moves(self.challenge, answer)))  # A walk alone is worth seeing.

    def beginning(self, answer: Answer, moves: int) -> Answer:
        begun = plank_moves(self.challenge, answer)[:moves]
        return replay(self.challenge, begun).steps if moves else []

    @cached_property
    def _steps(self) -> list[Move]:
        return replay(self.challenge, self.answer).steps if self.answer else []

    @cached_property
    def _now(self) -> Board:
        return replay(self.challenge, self._steps).board if self._steps else self.challenge

    def move(self, gesture: Gesture) -> Outcome:
        if self.editing:
            if gesture.action == "tool":
                return Outcome(self.with_settings(tool=gesture.value))
            return Outcome(self.edited(editor.edit(self.challenge, self._tool, gesture)))
        if gesture.action == "booklet":
            return self._replay_booklet(gesture.value)
        steps = self._steps_for(gesture)
        return Outcome(self.answered([*self._steps, *steps]) if steps else self.position)

    def hint(self) -> Outcome:
        """A whole plank move with its walks, as one step at a time would be slow going."""
        hint = self.puzzle.hint(self._now, None, control=self.control)
        if hint.kind is HintKind.DEAD_END:
            raise Refusal(self.with_obstacle(hint.message))
        steps = [*self._steps, *replay(self._now, hint.position).steps]
        return Outcome(self.answered(steps), Notice(hint.message, "plain", hint.cells))

    def view(self) -> View:
        if self.editing:
            return editor.view(self.challenge, self._tool, self.mode_switch())
        moves = to_booklet(self.challenge, self._steps)
        booklet = Field("Booklet string", "booklet", moves, example="UX-IX GI-GQ")
        made = plural(len(plank_moves(self.challenge, self._steps)), "plank move")
        return View(
            Picture(self.puzzle.draw(self.challenge, self._steps or None)),
            _HELP,
            score=made + (", 1 in hand" if self._now.held else ""),
            won=self._now.solved,
            targets=list(self._targets()),
            keys=_KEYS,
            controls=[self.mode_switch(), [booklet], *self.replay_controls()],
        )

    def survey(self) -> Survey:
        if self.challenge.finish is None:
            return Survey("No finish yet", "bad")
        best = self.puzzle.solve(self.challenge, control=self.control)
        if best is None:
            return Survey(self.with_obstacle("No solution"), "bad")
        matched = self._now.solved and len(plank_moves(self.challenge, self._steps)) == len(best)
        return Survey(f"Best: {plural(len(best), 'plank move')}", "good" if matched else "plain")

    def shown_answer(self) -> Answer | None:
        return self._steps or None

    @property
    def _tool(self) -> str:
        return self.position.settings.get("tool", "peg")

    @cached_property
    def _walks(self) -> dict[Peg, list[Move]]:
        """The shortest walk to each peg that the hiker can reach, nearest first."""
        now = self._now
        walks: dict[Peg, list[Move]] = {now.hiker: []}
        reached = [now.hiker]
        for peg in reached:
            for other in sorted(now.pegs - walks.keys()):
                if plank_between(peg, other) in now.planks:
                    walks[other] = [*walks[peg], Move(MoveType.WALK, other)]
                    reached.append(other)
        return walks

    def _targets(self) -> Iterator[Target]:
        now, grid = self._now, grid_of(self._now)
        verb, fault_of = ("Lay", laying_fault) if now.held else ("Lift", lifting_fault)
        for gap in gaps(now):
            if self._walks.keys() & gap and not fault_of(now, gap):
                yield plank_target(now, gap, verb, is_open=bool(now.held))
        for peg in self._walks:
            cell = grid.cell(peg)
            yield Target(f"Walk to {grid.name(peg)}", "tap", "", cell, cell)

    def _steps_for(self, gesture: Gesture) -> list[Move]:
        now = self._now
        match gesture.action:
            case "tap":
                peg = editor.hole_at(now, gesture)
                if peg in now.pegs and peg not in self._walks:
                    raise Refusal("no planks lead there yet", grid_of(now).cells(peg))
                return self._walks.get(peg, [])
            case "plank":
                return self._lift_or_lay(editor.gap_named(now, gesture))
            case action if action in _WALKS:
                peg = editor.peg_towards(now, now.hiker, _WALKS.index(action))
                if fault := move_fault(now, Move(MoveType.WALK, peg)):
                    raise Refusal(fault.message, fault.cells)
                return [Move(MoveType.WALK, peg)]
            case action if action in COMPASS:
                peg = editor.peg_towards(now, now.hiker, COMPASS.index(action))
                return self._lift_or_lay(plank_between(now.hiker, peg))
        raise gesture.unknown()

    def _lift_or_lay(self, plank: Plank) -> list[Move]:
        """The walk to the plank's nearer end, and the work there."""
        now = self._now
        if fault := (laying_fault if now.held else lifting_fault)(now, plank):
            raise Refusal(fault.message, fault.cells)
        for peg, walk in self._walks.items():
            if peg in plank:
                kind = MoveType.PLACE if now.held else MoveType.GRAB
                return [*walk, Move(kind, plank[0] if peg == plank[1] else plank[1])]
        raise Refusal("that is out of the hiker's reach", grid_of(now).cells(*plank))

    def _replay_booklet(self, text: str) -> Outcome:
        moves = self.puzzle.parse_answer(self.challenge, text)
        if fault := replay(self.challenge, moves, self.control).fault:
            raise Refusal(fault.message, fault.cells)
        return self.replaying(moves, 0) if moves else Outcome(self.restarted())


GAME = RiverGame
