"""Laser Maze as the front ends see it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from puzzles._core.control import Control
from puzzles._core.outcomes import Count, Fault
from puzzles._core.text import Oddity, plural
from puzzles._laser.card import answer_card, card
from puzzles._laser.draw import draw
from puzzles._laser.formats.files import format, format_answer, format_json, parse, parse_answer
from puzzles._laser.formats.json_writer import HAND_SLOTS, position_entries
from puzzles._laser.generate import difficulty, generate
from puzzles._laser.hint import hint
from puzzles._laser.lessons import lessons
from puzzles._laser.model import CELLS, Challenge, Position, Token, quarter_turned
from puzzles._laser.rules import check, obstacle
from puzzles._laser.solve import count, other_targets, solutions, solve
from puzzles._protocol.card import Card, briefly
from puzzles._protocol.options import Option
from puzzles._protocol.puzzle import About, Puzzle, Request, Usage, Verb, with_options
from puzzles._protocol.report import Obstacle, Report, Status
from puzzles._protocol.show import SHOW
from puzzles._protocol.verbs import CHECK, COUNT, HINT, SOLVE_OR_LIST


def _show(puzzle: "Laser", challenge: Challenge, request: Request) -> Iterator[Report]:
    """The text form says it all, so it needs no sketch."""
    for report in SHOW.run(puzzle, challenge, request):
        fields = {**report.fields, "difficulty": difficulty(challenge)}
        yield report._replace(fields=fields, sketch="")


def _export(puzzle: "Laser", challenge: Challenge, request: Request) -> Iterator[Report]:
    text = format_json(challenge)
    too_long = Oddity(f"laser-mazer's hand has {HAND_SLOTS} places, not {len(challenge.hand)}")
    warnings = [too_long] if len(challenge.hand) > HAND_SLOTS else []
    yield Report(Status.SOLVED, text, fields={"challenge": text}, warnings=warnings)


EXPORT = Verb("export", "print a challenge as laser-mazer's JSON", _export)


@dataclass(frozen=True)
class Laser(Puzzle[Challenge, Position]):
    name = "laser"
    about = About("Laser Maze", Challenge, (".laser",))
    usage = Usage(
        verbs=(SOLVE_OR_LIST, COUNT, CHECK, HINT, SHOW._replace(run=_show), EXPORT),
        examples={
            "solve": "expert-01 --picture maze.svg",
            "count": "card.json --stray-beams --limit 100",
            "check": "card.laser my-answer.txt",
            "hint": "beginner-01",
            "show": "expert-01 --picture card.png",
            "export": "expert-01 > card.json",
        },
        options=(
            Option(
                "--stray-beams",
                verbs=("solve", "count", "check", "hint", "show", "print"),
                action="store_true",
                help="let beams leave the grid or stop at a wall",
            ),
        ),
        lazy_modules=("puzzles._laser.formats.json_reader",),
    )

    stray_beams: bool = False

    parse = staticmethod(parse)
    format = staticmethod(format)
    parse_answer = staticmethod(parse_answer)
    format_answer = staticmethod(format_answer)
    draw = staticmethod(draw)
    answer_card = staticmethod(answer_card)
    lessons = with_options(lessons, "stray_beams")
    solve = with_options(solve, "stray_beams")
    solutions = with_options(solutions, "stray_beams")
    hint = with_options(hint, "stray_beams")
    generate = with_options(generate, "level")

    def answer_fields(self, challenge: Challenge, answer: Position) -> dict[str, object]:
        return {"solution": position_entries(answer)}

    def count(self, challenge: Challenge, request: Request) -> Count:
        limit, control = request.limit, request.control
        return count(challenge, limit=limit, stray_beams=self.stray_beams, control=control)

    def check(self, challenge: Challenge, answer: Position, *, control: Control) -> Fault | None:
        return check(challenge, answer, stray_beams=self.stray_beams)

    def identity(self, challenge: Challenge) -> str:
        # Turns only: the box has no token that is the mirror image of a target mirror.
        views = [challenge]
        for _ in range(3):
            views.append(quarter_turned(views[-1]))
        return min(map(format, views))

    def answer_identity(self, challenge: Challenge, *, control: Control) -> str | None:
        solution = solve(challenge, control=control)
        if solution is None:
            return None
        # A star does not change where the tokens go.
        tokens = (solution[cell] for cell in CELLS)
        plain = (token and Token(token.kind, token.facing) for token in tokens)
        return self.identity(Challenge(Position(plain), (), challenge.targets))

    def obstacle(self, challenge: Challenge, control: Control) -> Obstacle | None:
        counted = obstacle(challenge)
        others = briefly(partial(other_targets, challenge, self.stray_beams), control)
        if not others:
            return counted
        lines = " or ".join(f"'targets: {targets}'" for targets in others)
        cause = f"{counted.reason}; " if counted else ""
        return Obstacle(f"{cause}it can be solved with {lines}", {"solvable_with_targets": others})

    def card(self, challenge: Challenge, solution: Position | None, control: Control) -> Card:
        return card(challenge, stray_beams=self.stray_beams)

    def summary(self, challenge: Challenge) -> str:
        targets, points = plural(challenge.targets, "target"), difficulty(challenge)
        return f"{targets}, {len(challenge.hand)} in hand, difficulty {points}"


PUZZLE = Laser
