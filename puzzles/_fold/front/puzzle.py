"""Folding tiles as the front ends see it."""

import re
from argparse import ArgumentTypeError
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from puzzles import fold
from puzzles._core.control import Control
from puzzles._core.errors import quote
from puzzles._core.outcomes import Count, Fault, Hint
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._fold.generate import MIN_SIDE, identity
from puzzles._fold.model import MAX_SIDE, Challenge, Folds
from puzzles._fold.solve import Fewest, plain_obstacle
from puzzles._protocol.options import Option, whole_number
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.verbs import CHECK, COUNT, HINT, SOLVE


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*(\d+)\s*[xX]\s*(\d+)\s*", text)
    if not sides:
        raise ArgumentTypeError(f"{quote(text)} is not a width and a height, such as 12x8")
    side = whole_number(MIN_SIDE, MAX_SIDE)
    return side(sides[1]), side(sides[2])


@dataclass(frozen=True)
class Fold(Puzzle[Challenge, Folds]):
    name = "fold"
    suffix = ".fold"
    verbs = (SOLVE, COUNT, CHECK, HINT)
    answers_are_moves = True
    examples: ClassVar[Mapping[str, str]] = {
        "solve": "expert-01 --fewest folds --picture steps.svg",
        "count": "grid.fold --limit 2",
        "check": "grid.fold --moves 'BL BU AR'",
        "hint": "beginner-01",
    }
    options = (
        Option(
            "--fewest",
            verbs=("solve", "check", "hint"),
            type=str.lower,
            choices=["folds"],
            help="only a shortest answer will do",
        ),
        Option(
            "--size",
            verbs=("generate",),
            type=_size,
            metavar="WxH",
            help="W columns and H rows (default: by level, 12x12 at most)",
        ),
    )

    fewest: Fewest = None
    size: tuple[int, int] | None = None

    def parse(self, source: str | bytes) -> Challenge:
        return fold.parse(source)

    def format(self, challenge: Challenge) -> str:
        return fold.format(challenge)

    def parse_answer(self, challenge: Challenge, source: str | bytes) -> Folds:
        return fold.parse_answer(challenge, source)

    def format_answer(self, challenge: Challenge, answer: Folds) -> str:
        return fold.format_answer(challenge, answer)

    def answer_fields(self, challenge: Challenge, answer: Folds) -> dict[str, object]:
        return {"solution": list(answer)}

    def solve(self, challenge: Challenge, control: Control) -> Folds | None:
        return fold.solve(challenge, fewest=self.fewest, control=control)

    def count(self, challenge: Challenge, limit: int | None, control: Control) -> Count:
        return fold.count(challenge, limit=limit, control=control)

    def check(self, challenge: Challenge, answer: Folds, control: Control) -> Fault | None:
        return fold.check(challenge, answer, fewest=self.fewest, control=control)

    def hint(self, challenge: Challenge, so_far: Folds | None, control: Control) -> Hint[Folds]:
        return fold.hint(challenge, so_far, fewest=self.fewest, control=control)

    def generate(self, seed: int, control: Control) -> Challenge:
        return fold.generate(seed, level=self.level, size=self.size, control=control)

    def identity(self, challenge: Challenge) -> str:
        return identity(challenge)

    def draw(self, challenge: Challenge, answer: Folds | None) -> Drawing:
        return fold.draw(challenge, answer)

    def draw_steps(self, challenge: Challenge, solution: Folds) -> Sequence[Drawing]:
        return fold.draw_steps(challenge, solution)

    def explain(self, challenge: Challenge, solution: Folds | None) -> str:
        if solution is None:
            return plain_obstacle(challenge)
        if not solution:
            return "the grid is full already"
        return f"{plural(len(solution), 'fold')}: {' '.join(solution)}"

    def warnings(self, challenge: Challenge) -> Sequence[str]:
        return challenge._warnings

    def summary(self, challenge: Challenge) -> str:
        return f"{challenge.width}x{challenge.height}, {plural(len(challenge.colours), 'colour')}"


PUZZLE = Fold
