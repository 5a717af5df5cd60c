"""fillit as the front ends see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from puzzles import fillit
from puzzles._core.control import Control
from puzzles._core.outcomes import Fault, Hint
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._fillit.front.referee_command import REFEREE
from puzzles._fillit.model import MAX_PIECES, SHAPES, Challenge, Packing
from puzzles._protocol.options import Option, whole_number
from puzzles._protocol.puzzle import Puzzle
from puzzles._protocol.verbs import CHECK, HINT, SOLVE


@dataclass(frozen=True)
class Fillit(Puzzle[Challenge, Packing]):
    name = "fillit"
    suffix = ".fillit"
    verbs = (SOLVE, CHECK, HINT)
    commands = (REFEREE,)
    examples: ClassVar[Mapping[str, str]] = {
        "solve": "expert-01 --picture square.svg",
        "check": "pieces.fillit my-answer.txt",
        "hint": "beginner-01",
    }
    options = (
        Option(
            "--strict",
            verbs=("solve", "check", "hint"),
            action="store_true",
            help="accept exactly the files that ./fillit accepts",
        ),
        Option(
            "--pieces",
            verbs=("generate",),
            type=whole_number(1, MAX_PIECES),
            metavar="N",
            help="exactly N pieces, whatever the level",
        ),
        Option(
            "--shapes",
            verbs=("generate",),
            type=whole_number(1, len(SHAPES)),
            metavar="N",
            help="draw from only N shapes; few shapes make hard files",
        ),
    )

    strict: bool = False
    pieces: int | None = None
    shapes: int = len(SHAPES)

    def parse(self, source: str | bytes) -> Challenge:
        return fillit.parse(source, strict=self.strict)

    def format(self, challenge: Challenge) -> str:
        return fillit.format(challenge)

    def parse_answer(self, challenge: Challenge, source: str | bytes) -> Packing:
        return fillit.parse_answer(challenge, source)

    def format_answer(self, challenge: Challenge, answer: Packing) -> str:
        return fillit.format_answer(challenge, answer)

    def answer_fields(self, challenge: Challenge, answer: Packing) -> dict[str, object]:
        return {"solution": list(answer.rows)}

    def solve(self, challenge: Challenge, control: Control) -> Packing:
        return fillit.solve(challenge, control=control)

    def check(self, challenge: Challenge, answer: Packing, control: Control) -> Fault | None:
        return fillit.check(challenge, answer, control=control)

    def hint(self, challenge: Challenge, so_far: Packing | None, control: Control) -> Hint[Packing]:
        return fillit.hint(challenge, so_far, control=control)

    def generate(self, seed: int, control: Control) -> Challenge:
        return fillit.generate(
            seed, level=self.level, pieces=self.pieces, shapes=self.shapes, control=control
        )

    def identity(self, challenge: Challenge) -> str:
        # Order and orientation decide the answer, so fillit has no symmetries.
        return fillit.format(challenge)

    def draw(self, challenge: Challenge, answer: Packing | None) -> Drawing:
        return fillit.draw(challenge, answer)

    def summary(self, challenge: Challenge) -> str:
        pieces = challenge.pieces
        return f"{plural(len(pieces), 'piece')} of {plural(len(set(pieces)), 'shape')}"


PUZZLE = Fillit
