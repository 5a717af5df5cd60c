"""Games whose answers can be watched move by move."""

from abc import abstractmethod
from functools import cached_property

from puzzles._core.outcomes import Fault
from puzzles._protocol.game import Game
from puzzles._protocol.position import Gesture, Outcome, refuse
from puzzles._protocol.saved_game import A, C
from puzzles._protocol.state import D, S, State
from puzzles._protocol.view import Button, Notice, Row


class GameOfMoves(Game[C, A, S, D]):
    """A game whose answer is a list of moves, which can be replayed one at a time."""

    @abstractmethod
    def length(self, answer: A) -> int:
        """The number of moves."""

    @abstractmethod
    def beginning(self, answer: A, moves: int) -> A:
        """The answer as far as this many moves."""

    @abstractmethod
    def illegal_move(self, answer: A) -> Fault | None: ...

    @cached_property
    def tour(self) -> A:
        return self.puzzle.parse_answer(self.challenge, self.state.moves.tour)

    def respond(self, gesture: Gesture) -> Outcome:
        step = self.state.moves.step
        match gesture.action:
            case "back":
                return Outcome(self.touring(self.tour, step - 1))
            case "forward":
                return Outcome(self.touring(self.tour, step + 1))
            case "replay":
                return self.replaying(self.tour, step + 1 if step < self.length(self.tour) else 0)
            case "replay-on":
                return self.replaying(self.tour, step + 1)._replace(effect="look")
        return super().respond(gesture)

    def resumed(self, answer: A) -> State[S, D]:
        refuse(self.illegal_move(answer))
        return self.touring(answer, self.length(answer))

    def is_kept_in(self, answer: A) -> bool:
        made = self.length(self.answer)
        return self.beginning(answer, made) == self.beginning(self.answer, made)

    def solve(self) -> Outcome:
        solution = self.solution()
        notice = Notice("here is a solution: replay it to see how it goes", "good")
        return Outcome(self.touring(solution, self.length(solution)), notice)

    def touring(self, tour: A, step: int) -> State[S, D]:
        step = max(0, min(step, self.length(tour)))
        text = self.puzzle.format_answer(self.challenge, tour)
        return self.answered(self.beginning(tour, step)).touring(text, step)

    def replaying(self, tour: A, step: int) -> Outcome:
        then = Gesture("replay-on") if step < self.length(tour) else None
        return Outcome(self.touring(tour, step), self.shortfall(tour), then)

    def shortfall(self, answer: A) -> Notice | None:
        """What to say of legal moves that do not win."""
        return None

    def replay_controls(self) -> list[Row]:
        if not self.state.moves.tour:
            return []
        step = self.state.moves.step
        back = Button("Back", "back", step > 0)
        forward = Button("Forward", "forward", step < self.length(self.tour))
        return [[back, Button("Replay", "replay"), forward]]
