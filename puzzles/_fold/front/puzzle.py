"""Folding tiles as the front ends see it."""

import re
from argparse import ArgumentTypeError
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from puzzles._core.control import Control
from puzzles._core.errors import quote
from puzzles._core.outcomes import Count
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._fold.card import KEY, answer_card, card
from puzzles._fold.draw import draw, draw_steps
from puzzles._fold.format import format, format_answer, parse, parse_answer, read
from puzzles._fold.generate import MIN_SIDE, generate, identity, require_size
from puzzles._fold.lessons import lessons
from puzzles._fold.levels import level_of
from puzzles._fold.model import MAX_SIDE, Challenge, Folds
from puzzles._fold.rules import Paper
from puzzles._fold.solve import Fewest, check, count, hint, obstacle, solutions, solve
from puzzles._protocol.card import Card, briefly, one_of
from puzzles._protocol.options import Option
from puzzles._protocol.puzzle import About, Puzzle, Request, Usage, with_options
from puzzles._protocol.report import Obstacle
from puzzles._protocol.show import SHOW
from puzzles._protocol.values import whole_number
from puzzles._protocol.verbs import CHECK, COUNT, HINT, SOLVE_OR_LIST


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*(\d+)\s*[xX]\s*(\d+)\s*", text)
    if not sides:
        raise ArgumentTypeError(f"{quote(text)} is not a width and a height, such as 12x8")
    side = whole_number(MIN_SIDE, MAX_SIDE)
    return side(sides[1]), side(sides[2])


@dataclass(frozen=True)
class Fold(Puzzle[Challenge, Folds]):
    name = "fold"
    about = About("Folding tiles", Challenge, (".fold",), answer_key=KEY, card_needs_solution=True)
    usage = Usage(
        verbs=(SOLVE_OR_LIST, COUNT, CHECK, HINT, SHOW),
        examples={
            "solve": "expert-01 --fewest folds --picture steps.svg",
            "count": "grid.fold --limit 2",
            "check": "grid.fold --moves 'BL BU AR'",
            "show": "expert-01 --picture card.svg",
            "hint": "beginner-01",
        },
        options=(
            Option(
                "--fewest",
                verbs=("solve", "check", "hint", "show", "print"),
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
            Option(
                "--unique",
                verbs=("generate",),
                action="store_true",
                help="insist on one solution with a side over 12 too",
            ),
        ),
        answers_are_moves=True,
        lazy_modules=("puzzles._core.json",),
    )

    fewest: Fewest = None
    size: tuple[int, int] | None = None
    unique: bool = False

    parse = staticmethod(parse)
    read = staticmethod(read)
    format = staticmethod(format)
    parse_answer = staticmethod(parse_answer)
    format_answer = staticmethod(format_answer)
    identity = staticmethod(identity)
    draw = staticmethod(draw)
    answer_card = staticmethod(answer_card)
    lessons = with_options(lessons, "fewest")
    solve = with_options(solve, "fewest")
    solutions = with_options(solutions, "fewest")
    check = with_options(check, "fewest")
    hint = with_options(hint, "fewest")
    generate = with_options(generate, "level", "size", "unique")

    def require_level(self) -> None:
        require_size(self.size, self.level)

    def answer_identity(self, challenge: Challenge, *, control: Control) -> str:
        paper = Paper(challenge)
        paper.play(solve(challenge, control=control) or ())
        return identity(paper.as_challenge())

    def answer_fields(self, challenge: Challenge, answer: Folds) -> dict[str, object]:
        return {"solution": list(answer)}

    def count(self, challenge: Challenge, request: Request) -> Count:
        return count(challenge, limit=request.limit, control=request.control)

    def obstacle(self, challenge: Challenge, control: Control) -> Obstacle | None:
        return obstacle(challenge)

    def draw_solution(self, challenge: Challenge, solution: Folds) -> tuple[Sequence[Drawing], str]:
        folds = f"{plural(len(solution), 'fold')}: {' '.join(solution)}"
        return draw_steps(challenge, solution), folds if solution else "the grid is full already"

    def card(self, challenge: Challenge, solution: Folds | None, control: Control) -> Card:
        level = briefly(partial(level_of, challenge), control)
        return card(challenge, level, solution, fewest=self.fewest is not None)

    def rivals(self, challenge: Challenge, solution: Folds, control: Control) -> str:
        if self.fewest:
            return one_of(len(list(islice(self.solutions(challenge, control=control), 2))))
        return super().rivals(challenge, solution, control)

    def summary(self, challenge: Challenge) -> str:
        return f"{challenge.width}x{challenge.height}, {plural(len(challenge.colours), 'colour')}"


PUZZLE = Fold
