"""River Crossing as the front ends see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from puzzles import river
from puzzles._core.control import Control
from puzzles._core.outcomes import Fault, Hint
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._protocol.options import Option, whole_number
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.verbs import CHECK, HINT, SOLVE
from puzzles._river.generate import MAX_MIN_MOVES, identity
from puzzles._river.model import Answer, Board
from puzzles._river.rules import plank_moves, replay, require_finish
from puzzles._river.search.shortest import is_cut_off, spans_of
from puzzles._river.solve import FEWEST, Fewest


@dataclass(frozen=True)
class River(Puzzle[Board, Answer]):
    name = "river"
    suffix = ".river"
    verbs = (SOLVE, CHECK, HINT)
    answers_are_moves = True
    lazy_modules = ("puzzles._river.formats.json",)
    examples: ClassVar[Mapping[str, str]] = {
        "solve": "expert-01 --picture steps.svg",
        "check": "card.river --moves 'UX-IX GI-GQ'",
        "hint": "beginner-01",
    }
    options = (
        Option(
            "--fewest",
            verbs=("solve", "hint"),
            type=str.lower,
            choices=FEWEST,
            help="plank moves, as the booklet counts (the default), or all steps",
        ),
        Option(
            "--min-moves",
            verbs=("generate",),
            type=whole_number(1, MAX_MIN_MOVES),
            metavar="N",
            help="need at least N plank moves, whatever the level",
        ),
    )

    fewest: Fewest = "planks"
    min_moves: int | None = None

    @property
    def workers(self) -> Literal["processes"]:
        return "processes"

    def parse(self, source: str | bytes) -> Board:
        return river.parse(source)

    def format(self, challenge: Board) -> str:
        return river.format(challenge)

    def parse_answer(self, challenge: Board, source: str | bytes) -> Answer:
        return river.parse_answer(challenge, source)

    def format_answer(self, challenge: Board, answer: Answer) -> str:
        return river.format_answer(challenge, answer)

    def answer_fields(self, challenge: Board, answer: Answer) -> dict[str, object]:
        moves = plank_moves(challenge, answer)
        return {
            "solution": moves,
            "booklet": river.to_booklet(challenge, moves),
            "steps": replay(challenge, answer).steps,
        }

    def solve(self, challenge: Board, control: Control) -> Answer | None:
        """The answer is in the unit that was minimised, and so is printed in it."""
        steps = river.solve(challenge, fewest=self.fewest, control=control)
        return steps if steps is None or self.fewest == "steps" else plank_moves(challenge, steps)

    def check(self, challenge: Board, answer: Answer, control: Control) -> Fault | None:
        return river.check(challenge, answer, control=control)

    def hint(self, challenge: Board, so_far: Answer | None, control: Control) -> Hint[Answer]:
        return river.hint(challenge, so_far, fewest=self.fewest, control=control)

    def generate(self, seed: int, control: Control) -> Board:
        return river.generate(seed, level=self.level, min_moves=self.min_moves, control=control)

    def identity(self, challenge: Board) -> str:
        return identity(challenge)

    def draw(self, challenge: Board, answer: Answer | None) -> Drawing:
        return river.draw(challenge, answer)

    def draw_steps(self, challenge: Board, solution: Answer) -> Sequence[Drawing]:
        return river.draw_steps(challenge, solution)

    def explain(self, challenge: Board, solution: Answer | None) -> str:
        if solution is None:
            cut_off = is_cut_off(spans_of(challenge), challenge.hiker, require_finish(challenge))
            return "no chain of gaps that these planks fit leads to the finish" if cut_off else ""
        moves, steps = plank_moves(challenge, solution), replay(challenge, solution).steps
        counts = f"{plural(len(moves), 'plank move')}, {plural(len(steps), 'step')}"
        return f"{counts}\n{river.format_answer(challenge, solution)}".rstrip()

    def summary(self, challenge: Board) -> str:
        steps = river.solve(challenge)
        moves = plural(len(plank_moves(challenge, steps or [])), "plank move")
        parts = f"{plural(len(challenge.pegs), 'peg')}, {plural(len(challenge.planks), 'plank')}"
        return f"{parts}, {'no solution' if steps is None else moves}"


PUZZLE = River
