"""River Crossing on the page. The answer is kept as steps, so that the hiker stays where he is."""

import dataclasses
from functools import cached_property, partial
from typing import Self

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Fault, Hint, HintKind, Reason
from puzzles._core.text import plural
from puzzles._protocol.position import Gesture, Outcome, Refusal, refuse
from puzzles._protocol.replays import GameOfMoves
from puzzles._protocol.state import State
from puzzles._protocol.verbs import with_reason
from puzzles._protocol.view import ARROWS, Field, Key, Notice, Picture, Result, Survey, Switch, View
from puzzles._river.formats.booklet import to_booklet
from puzzles._river.front import play_editor as editor
from puzzles._river.front.play_hiker import Hiker
from puzzles._river.front.play_places import PLANK_KEYS, as_on_the_board, ends_of, unreadable
from puzzles._river.front.play_settings import RiverCodec, Settings
from puzzles._river.front.puzzle import River
from puzzles._river.grid import Peg, plank_between
from puzzles._river.model import Answer, Board, Move, MoveType, grid_of
from puzzles._river.reasons import why_move, why_stuck
from puzzles._river.rules import plank_moves, replay, require_finish
from puzzles._river.solve import why_any

_BY_STEPS = "fewest-steps"
_KEYS = (
    *(Key(key.key, f"Walk {key.action}", key.action, for_fingers=False) for key in ARROWS),
    *PLANK_KEYS,
)
_HELP = "{} a stump to walk there, a plank to lift it, and a marked gap to lay it."


class RiverGame(GameOfMoves[Board, Answer, Settings, Peg]):
    title = "River Crossing"
    goal = (
        "Get the hiker to the flag. He walks on planks and carries one at a time, and a plank "
        "must fit its gap exactly."
    )
    card_help = "mark your card's start, stumps, planks and finish, and then choose Done"
    rules = (_BY_STEPS,)
    codec = RiverCodec()

    def __init__(self, state: State[Settings, Peg], control: Control) -> None:
        super().__init__(state, control)
        self.puzzle = River(fewest="steps" if self.is_on(_BY_STEPS) else "planks")

    def lack(self) -> str:
        return "the river is empty: place the stump that the hiker starts on"

    def has_cards(self) -> bool:
        return True

    def touring(self, tour: Answer, step: int) -> State[Settings, Peg]:
        """The booklet field then shows these moves, and no string that was refused before."""
        return super().touring(tour, step).with_typed("")

    def is_kept_in(self, answer: Answer) -> bool:
        made = plank_moves(self.challenge, self._steps)
        return plank_moves(self.challenge, answer)[: len(made)] == made

    def blank_answer(self) -> Answer:
        return []

    def length(self, answer: Answer) -> int:
        return max(1, len(plank_moves(self.challenge, answer)))  # A walk alone is worth seeing.

    def beginning(self, answer: Answer, moves: int) -> Answer:
        if moves >= self.length(answer):
            return replay(self.challenge, answer).steps
        begun = plank_moves(self.challenge, answer)[:moves]
        return replay(self.challenge, begun).steps if moves else []

    def illegal_move(self, answer: Answer) -> Fault | None:
        return as_on_the_board(replay(self.challenge, answer, self.control).fault)

    def move(self, gesture: Gesture) -> Outcome:
        if gesture.action == "booklet":
            return self._watch_booklet(gesture.value)
        steps = Hiker(self._now).steps_for(gesture)
        return Outcome(self.answered(self._joined(steps)) if steps else self.state)

    def edit(self, gesture: Gesture) -> Outcome:
        if gesture.action == "tool":
            return Outcome(self.state.with_settings(Settings(gesture.value)), effect="look")
        if gesture.action == "clear":
            return self.cleared(None, settings=Settings("start"))
        tool = self.settings.tool
        if not self._card and tool == "finish":
            return self._with_tool("start").edited(None, editor.flag_for(gesture))
        board = editor.edit(self._card, self.state.draft.content, tool, gesture)
        if board == self._card:
            return Outcome(self.state)
        return self._with_tool(tool if self._card else "peg").edited(board)

    def advice(self) -> Hint[Answer]:
        """A whole plank move with its walks, as one step at a time would be slow going."""
        if self._rest is None:
            flag = grid_of(self._now).cells(require_finish(self._now))
            return dataclasses.replace(self.hopeless(), cells=flag, reason=why_stuck(self._now))
        lays = [count for count, step in enumerate(self._rest, 1) if step.type is MoveType.PLACE]
        taken = self._rest[: lays[0]] if len(lays) > 1 else self._rest
        now, done = self._now, "walked to the flag"
        news: tuple[Peg, ...] = (taken[-1].peg,)
        for lifted, news in plank_moves(now, taken):
            what = f"moved the plank from {ends_of(now, lifted)}" if lifted else "laid the plank"
            then = f"; {plural(len(lays) - 1, 'plank move')} to go" if lays[1:] else f", and {done}"
            done = f"{what} {'to' if lifted else 'on'} {ends_of(now, news)}{then}"
        cells = grid_of(now).cells(*news)
        return Hint(HintKind.STEP, done, self._joined(taken), cells, self._reason(self._rest))

    def _reason(self, rest: list[Move]) -> Reason | None:
        now, made = self._now, plank_moves(self.challenge, self._steps)
        reason = why_move(now, plank_moves(now, rest), made, partial(ends_of, now))
        if reason or self._put_back or self.is_on(_BY_STEPS):
            return reason
        return why_any(now, self.control)

    def solution(self) -> Answer:
        self._require_flag()
        return super().solution()

    def on_track(self) -> Notice:
        rest = self._rest or []
        if not plank_moves(self._now, rest):
            return Notice("the way to the flag is open")
        left = self._counted(self._now, rest)
        if self._put_back and rest[: len(self._put_back)] == self._put_back:
            if not (moves := len(plank_moves(self._now, rest)) - 1):
                return Notice("put the plank back, and the way to the flag is open")
            left = plural(moves, "plank move")
        return Notice(f"the flag is {left} away at best")

    def shortfall(self, answer: Answer) -> Notice | None:
        if replay(self.challenge, answer).board.solved:
            return None
        return Notice("these moves are legal, but they stop short of the flag")

    def result(self) -> Result:
        moves = len(plank_moves(self.challenge, self._steps))
        return Result(moves, plural(moves, "plank move"))

    def is_won(self) -> bool:
        return not self.editing and self._now.solved

    def play_view(self) -> View:
        moves = self.state.draft.typed or to_booklet(self.challenge, self._steps)
        example = "UX-IX GI-GQ" if grid_of(self.challenge).labels else "3,5-5,7"
        booklet = Field("Booklet string", "booklet", moves, example=example)
        by_steps = Switch("Count every step", _BY_STEPS, self.is_on(_BY_STEPS))
        in_hand = ", a plank in hand" if self._now.held else ""
        return View(
            Picture(self.puzzle.draw(self.challenge, self._steps or None)),
            _HELP.format("Click") + " The arrows walk too.",
            touch_help=_HELP.format("Tap"),
            score=self._counted(self.challenge, self._steps) + in_hand,
            targets=list(Hiker(self._now).targets()),
            keys=_KEYS,
            controls=[self.own_puzzle_buttons(), *self.replay_controls(), [booklet], [by_steps]],
        )

    def editor_view(self) -> View:
        return editor.view(self._card, self.state.draft.content, self.settings.tool)

    def survey(self) -> Survey:
        if not self._card:
            return Survey("No start yet", "bad")
        if self.challenge.finish is None:
            return Survey("No finish yet", "bad")
        solution = self.puzzle.solve(self.challenge, control=self.control)
        if solution is None:
            return Survey(with_reason("No solution", self.obstacle()), "bad")
        best = self._counted(self.challenge, solution)
        matched = self._now.solved and self._counted(self.challenge, self._steps) == best
        return Survey(f"Shortest: {best}", "good" if matched else "plain")

    def shown_answer(self) -> Answer | None:
        return self._steps or None

    @property
    def _card(self) -> Board | None:
        return self.challenge if self.state.challenge else None

    @cached_property
    def _steps(self) -> list[Move]:
        return replay(self.challenge, self.answer).steps if self.answer else []

    @cached_property
    def _now(self) -> Board:
        return replay(self.challenge, self._steps).board if self._steps else self.challenge

    @cached_property
    def _rest(self) -> list[Move] | None:
        """The steps of a best way across from here."""
        self._require_flag()
        rest = self._best_after([])
        if rest is None or not self._put_back:
            return rest
        other = self._best_after(self._put_back) or rest
        # The search counts putting the plank back as a move, and the page does not.
        return min(other, rest, key=lambda steps: len(plank_moves(self._now, steps)))

    @cached_property
    def _put_back(self) -> list[Move]:
        """The steps that return the plank in hand to where it was lifted."""
        grabs = [index for index, step in enumerate(self._steps) if step.type is MoveType.GRAB]
        if not self._now.held or not grabs or self.is_on(_BY_STEPS):
            return []
        hiker = replay(self.challenge, self._steps[: grabs[-1] + 1]).board.hiker
        return Hiker(self._now).lift_or_lay(plank_between(hiker, self._steps[grabs[-1]].peg))

    def _best_after(self, steps: list[Move]) -> list[Move] | None:
        board = replay(self._now, steps).board if steps else self._now
        rest = self.puzzle.solve(board, control=self.control)
        return None if rest is None else [*steps, *replay(board, rest).steps]

    def _with_tool(self, tool: str) -> Self:
        return self.at(self.state.with_settings(Settings(tool)))

    def _require_flag(self) -> None:
        if self.challenge.finish is None:
            raise Refusal("there is no flag yet: place it in Edit, with the Finish tool")

    def _counted(self, board: Board, answer: Answer) -> str:
        if self.is_on(_BY_STEPS):
            return plural(len(answer), "step")
        return plural(len(plank_moves(board, answer)), "plank move")

    def _joined(self, more: list[Move]) -> list[Move]:
        """The steps so far and these. To lift a plank and put it back is no move at all."""
        steps = [*self._steps, *more]
        lifted, laid = [(None, (0, 0)), *plank_moves(self.challenge, steps)][-1]
        if lifted != laid or all(step.type is not MoveType.PLACE for step in more):
            return steps
        work = [index for index, step in enumerate(steps) if step.type is not MoveType.WALK]
        return [step for index, step in enumerate(steps) if index not in work[-2:]]

    def _watch_booklet(self, text: str) -> Outcome:
        """A string that is refused changes nothing on the board, and stays to be mended."""
        accepted = self.at(self.state.with_typed(""))
        if not text.strip():
            return Outcome(accepted.state, effect="look")
        if text.split() == to_booklet(self.challenge, self._steps).split():
            notice = self.shortfall(self._steps) or self.check()
            return Outcome(accepted.state, notice, effect="look")
        try:
            moves = self._booklet_moves(text)
        except Refusal as refusal:
            return Outcome(self.state.with_typed(text), refusal.notice, effect="refusal")
        return self.replacing(accepted.replaying(moves, 0))

    def _booklet_moves(self, text: str) -> Answer:
        try:
            moves = self.puzzle.parse_answer(self.challenge, text)
        except InputError as error:
            raise Refusal(unreadable(self.challenge, text, error)) from None
        refuse(self.illegal_move(moves))
        if not moves:
            raise Refusal("that has no moves")
        return moves


GAME = RiverGame
