"""River Crossing as the front ends see it."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzles._core.control import Control
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._protocol.card import Card
from puzzles._protocol.options import Option
from puzzles._protocol.puzzle import About, Puzzle, Usage, with_options
from puzzles._protocol.report import Obstacle
from puzzles._protocol.show import SHOW
from puzzles._protocol.values import whole_number
from puzzles._protocol.verbs import CHECK, HINT, SOLVE
from puzzles._river.card import KEY, answer_card, card
from puzzles._river.draw import draw, draw_steps
from puzzles._river.formats.boards import format, parse
from puzzles._river.formats.booklet import format_answer, parse_answer, to_booklet
from puzzles._river.generate import MAX_MIN_MOVES, generate, grade_for, identity, raised
from puzzles._river.lessons import lessons
from puzzles._river.model import Answer, Board
from puzzles._river.rules import plank_moves, replay
from puzzles._river.solve import FEWEST, Fewest, check, has_several_shortest, hint, obstacle, solve


@dataclass(frozen=True)
class River(Puzzle[Board, Answer]):
    name = "river"
    about = About("River Crossing", Board, (".river",), answer_key=KEY, card_needs_solution=True)
    usage = Usage(
        verbs=(SOLVE, CHECK, HINT, SHOW),
        examples={
            "solve": "expert-01 --picture steps.svg",
            "check": "card.river --moves 'UX-IX GI-GQ'",
            "show": "expert-01 --picture card.svg",
            "hint": "beginner-01",
        },
        options=(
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
                help="need at least N plank moves; without --level, it may raise the level",
            ),
        ),
        answers_are_moves=True,
        lazy_modules=("puzzles._river.formats.json",),
    )

    fewest: Fewest = "planks"
    min_moves: int | None = None

    parse = staticmethod(parse)
    format = staticmethod(format)
    parse_answer = staticmethod(parse_answer)
    format_answer = staticmethod(format_answer)
    check = staticmethod(check)
    identity = staticmethod(identity)
    draw = staticmethod(draw)
    answer_card = staticmethod(answer_card)
    lessons = staticmethod(lessons)
    hint = with_options(hint, "fewest")

    def require_level(self) -> None:
        grade_for(self.level, self.min_moves)

    def generate(self, seed: int, *, control: Control) -> Board:
        level = raised(self.level, self.min_moves)
        return generate(seed, level=level, min_moves=self.min_moves, control=control)

    def answer_fields(self, challenge: Board, answer: Answer) -> dict[str, object]:
        moves = plank_moves(challenge, answer)
        return {
            "solution": moves,
            "booklet": to_booklet(challenge, moves),
            "steps": replay(challenge, answer).steps,
        }

    def solve(self, challenge: Board, *, control: Control) -> Answer | None:
        """The answer is in the unit that was minimised, and so is printed in it."""
        steps = solve(challenge, fewest=self.fewest, control=control)
        return steps if steps is None or self.fewest == "steps" else plank_moves(challenge, steps)

    def obstacle(self, challenge: Board, control: Control) -> Obstacle | None:
        return obstacle(challenge)

    def draw_solution(self, challenge: Board, solution: Answer) -> tuple[Sequence[Drawing], str]:
        moves, steps = plank_moves(challenge, solution), replay(challenge, solution).steps
        counts = f"{plural(len(moves), 'plank move')}, {plural(len(steps), 'step')}"
        legend = f"{counts}\n{format_answer(challenge, solution)}".rstrip()
        return draw_steps(challenge, solution), legend

    def card(self, challenge: Board, solution: Answer | None, control: Control) -> Card:
        return card(challenge, solution)

    def any_solution(self, challenge: Board, control: Control) -> Answer | None:
        """With the fewest plank moves, as a card counts those."""
        return solve(challenge, control=control)

    def rivals(self, challenge: Board, solution: Answer, control: Control) -> str:
        if has_several_shortest(challenge, control):
            return "One of several solutions with the fewest moves."
        return "The only solution with so few moves."

    def summary(self, challenge: Board) -> str:
        steps = solve(challenge)
        moves = plural(len(plank_moves(challenge, steps or [])), "plank move")
        parts = f"{plural(len(challenge.pegs), 'peg')}, {plural(len(challenge.planks), 'plank')}"
        return f"{parts}, {'no solution' if steps is None else moves}"


PUZZLE = River
