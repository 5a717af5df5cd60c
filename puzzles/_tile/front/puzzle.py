"""Tilings as the front ends see them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

from puzzles import tile
from puzzles._core.control import Control
from puzzles._core.outcomes import Count, Fault, Hint
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._protocol.options import Option
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.verbs import CHECK, HINT
from puzzles._tile.front.design_command import DESIGN
from puzzles._tile.front.options import LEAVE, NO_FLIP, SUNDAY_FIRST
from puzzles._tile.front.verbs import COUNT_TILINGS, SOLVE_TILING, VERIFY
from puzzles._tile.generate import DEFAULT_MAP, identity
from puzzles._tile.model import Challenge, Leave, Tiling, ranges_of, selection_of
from puzzles._tile.search.cover import why_never_solvable
from puzzles._tile.solve import why_unsolvable


@dataclass(frozen=True)
class Tile(Puzzle[Challenge, Tiling]):
    name = "tile"
    suffix = ".map"
    verbs = (SOLVE_TILING, COUNT_TILINGS, VERIFY, CHECK, HINT)
    commands = (DESIGN,)
    examples: ClassVar[Mapping[str, str]] = {
        "solve": "a-puzzle-a-day --leave month=12,day=25",
        "count": "a-puzzle-a-day --picture counts.svg",
        "verify": "my-calendar.map",
        "check": "pentomino-6x10 my-answer.txt",
        "hint": "a-puzzle-a-day --leave 12,25",
    }
    options = (
        LEAVE,
        NO_FLIP,
        SUNDAY_FIRST,
        Option("--all", verbs=("solve",), action="store_true", help="list every solution"),
        Option(
            "--distinct",
            verbs=("count",),
            action="store_true",
            help="count as one the solutions that a symmetry of the board maps to each other",
        ),
        Option("--map", verbs=("generate",), help=f"the board and pieces (default {DEFAULT_MAP})"),
    )

    leave: Leave = None
    flip: bool = True
    sunday_first: bool = False
    all: bool = False
    distinct: bool = False
    base: Challenge | None = None

    @classmethod
    def configured(cls, settings: Mapping[str, Any]) -> Self:
        # The map is read here, since a worker on another machine could not find it.
        base = cls().load(settings["map"]) if "map" in settings else None
        return super().configured({"base": base, **settings})

    @property
    def workers(self) -> Literal["threads", "none"]:
        return "none" if self.all else "threads"

    def parse(self, source: str | bytes) -> Challenge:
        return replace(tile.parse(source), sunday_first=self.sunday_first)

    def builtin(self, name: str) -> Challenge:
        challenge = tile.builtin(name)
        return replace(challenge, sunday_first=challenge.sunday_first or self.sunday_first)

    def format(self, challenge: Challenge) -> str:
        return tile.format(challenge)

    def parse_answer(self, challenge: Challenge, source: str | bytes) -> Tiling:
        return tile.parse_answer(challenge, source)

    def format_answer(self, challenge: Challenge, answer: Tiling) -> str:
        return tile.format_answer(challenge, answer)

    def answer_fields(self, challenge: Challenge, answer: Tiling) -> dict[str, object]:
        return {"solution": str(answer).split("\n")}

    def solve(self, challenge: Challenge, control: Control) -> Tiling | None:
        return tile.solve(challenge, leave=self.leave, flip=self.flip, control=control)

    def count(self, challenge: Challenge, limit: int | None, control: Control) -> Count:
        return tile.count(challenge, leave=self.leave, flip=self.flip, limit=limit, control=control)

    def check(self, challenge: Challenge, answer: Tiling, control: Control) -> Fault | None:
        return tile.check(challenge, answer, leave=self.leave, flip=self.flip)

    def hint(self, challenge: Challenge, so_far: Tiling | None, control: Control) -> Hint[Tiling]:
        return tile.hint(challenge, so_far, leave=self.leave, flip=self.flip, control=control)

    def generate(self, seed: int, control: Control) -> Challenge:
        return tile.generate(
            seed, level=self.level, base=self.base, flip=self.flip, control=control
        )

    def identity(self, challenge: Challenge) -> str:
        return identity(challenge)

    def draw(self, challenge: Challenge, answer: Tiling | None) -> Drawing:
        return tile.draw(challenge, answer)

    def explain(self, challenge: Challenge, solution: Tiling | None) -> str:
        if solution:
            return ""
        if self.leave is None:
            return why_never_solvable(challenge, self.flip)
        return why_unsolvable(challenge, selection_of(challenge, self.leave), self.flip)

    def summary(self, challenge: Challenge) -> str:
        sizes = f"{plural(len(challenge.board), 'cell')}, {plural(len(challenge.pieces), 'piece')}"
        week = " from Sunday" if challenge.sunday_first else ""
        return f"{sizes}; {ranges_of(challenge)}{week}" if challenge.areas else sizes


PUZZLE = Tile
