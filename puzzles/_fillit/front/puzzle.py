"""fillit as the front ends see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._core.text import plural
from puzzles._fillit.draw import draw
from puzzles._fillit.format import format, format_answer, parse, parse_answer
from puzzles._fillit.front.referee_command import REFEREE
from puzzles._fillit.generate import generate, require_level
from puzzles._fillit.model import MAX_PIECES, SHAPES, Challenge, Packing
from puzzles._fillit.solve import check, hint, solve
from puzzles._protocol.card import Card
from puzzles._protocol.options import Option
from puzzles._protocol.puzzle import About, Puzzle, Usage, with_options
from puzzles._protocol.show import SHOW
from puzzles._protocol.values import whole_number
from puzzles._protocol.verbs import CHECK, HINT, SOLVE

if TYPE_CHECKING:
    from puzzles._protocol.lesson import Lesson


def _test_set(seed: int, control: Control) -> Iterator[tuple[str, str]]:
    from puzzles._fillit.referee.file_set import file_set  # Solving starts sooner without it.

    return file_set(seed, control)


@dataclass(frozen=True)
class Fillit(Puzzle[Challenge, Packing]):
    name = "fillit"
    about = About("Fillit", Challenge, (".fillit",), card_needs_solution=True)
    usage = Usage(
        verbs=(SOLVE, CHECK, HINT, SHOW),
        examples={
            "solve": "expert-01 --picture square.svg",
            "check": "pieces.fillit my-answer.txt",
            "show": "expert-01 --picture card.svg",
            "hint": "beginner-01",
        },
        options=(
            Option(
                "--strict",
                verbs=("solve", "check", "hint", "show", "print"),
                action="store_true",
                help="accept exactly the files that ./fillit accepts",
            ),
            Option(
                "--pieces",
                verbs=("generate",),
                type=whole_number(1, MAX_PIECES),
                metavar="N",
                help="exactly N pieces, in place of a level",
            ),
            Option(
                "--shapes",
                verbs=("generate",),
                type=whole_number(1, len(SHAPES)),
                metavar="N",
                help="draw from only N shapes; few shapes make hard files",
            ),
        ),
        commands=(REFEREE,),
        test_set=_test_set,
        lazy_modules=("puzzles._fillit.card",),  # Solving starts sooner without what is on paper.
    )

    strict: bool = False
    pieces: int | None = None
    shapes: int = len(SHAPES)

    parse = with_options(parse, "strict")
    format = staticmethod(format)
    parse_answer = staticmethod(parse_answer)
    format_answer = staticmethod(format_answer)
    solve = staticmethod(solve)
    check = staticmethod(check)
    hint = staticmethod(hint)
    draw = staticmethod(draw)
    identity = format  # Order and orientation decide the answer, so there are no symmetries.

    def require_level(self) -> None:
        require_level(self.level, self.pieces)

    def generate(self, seed: int, *, control: Control) -> Challenge:
        level = self.level if self.pieces is None else None
        return generate(seed, level=level, pieces=self.pieces, shapes=self.shapes, control=control)

    def answer_fields(self, challenge: Challenge, answer: Packing) -> dict[str, object]:
        return {"solution": list(answer.rows)}

    def card(self, challenge: Challenge, solution: Packing | None, control: Control) -> Card:
        from puzzles._fillit.card import card

        return card(challenge, solution)

    def answer_card(self, challenge: Challenge, solution: Packing) -> Card:
        from puzzles._fillit.card import answer_card

        return answer_card(challenge, solution)

    def lessons(self) -> "Sequence[Lesson]":
        from puzzles._fillit.lessons import lessons

        return lessons()

    def rivals(self, challenge: Challenge, solution: Packing, control: Control) -> str:
        from puzzles._fillit.card import REMARK

        return REMARK

    def summary(self, challenge: Challenge) -> str:
        pieces = challenge.pieces
        return f"{plural(len(pieces), 'piece')} of {plural(len(set(pieces)), 'shape')}"


PUZZLE = Fillit
