"""Laser Maze as the front ends see it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from puzzles import laser
from puzzles._core.control import Control
from puzzles._core.outcomes import Count, Fault, Hint
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._laser.formats.json_writer import position_entries
from puzzles._laser.generate import level_of
from puzzles._laser.model import Challenge, Position, quarter_turned
from puzzles._laser.rules import plain_obstacle
from puzzles._protocol.options import PICTURE, Option
from puzzles._protocol.puzzle import Puzzle, Request, Verb
from puzzles._protocol.report import Report, Status
from puzzles._protocol.verbs import CHECK, COUNT, HINT, SOLVE


def _show(puzzle: "Laser", challenge: Challenge, request: Request) -> Iterator[Report]:
    text = laser.format(challenge)
    grade = {"difficulty": laser.difficulty(challenge), "level": level_of(challenge)}
    drawings = [laser.draw(challenge)] if request.draw else []
    yield Report(Status.SOLVED, text, fields={"challenge": text, **grade}, drawings=drawings)


def _export(puzzle: "Laser", challenge: Challenge, request: Request) -> Iterator[Report]:
    text = laser.format_json(challenge)
    yield Report(Status.SOLVED, text, fields={"challenge": text})


SHOW = Verb("show", "draw a challenge, or print its text form when piped", _show, (PICTURE,))
EXPORT = Verb("export", "print a challenge as laser-mazer's JSON", _export)


@dataclass(frozen=True)
class Laser(Puzzle[Challenge, Position]):
    name = "laser"
    suffix = ".laser"
    verbs = (SOLVE, COUNT, CHECK, HINT, SHOW, EXPORT)
    lazy_modules = ("puzzles._laser.formats.json_reader",)
    examples: ClassVar[Mapping[str, str]] = {
        "solve": "expert-01 --picture maze.svg",
        "count": "card.json --stray-beams --limit 100",
        "check": "card.laser my-answer.txt",
        "hint": "beginner-01",
        "show": "expert-01 --picture card.png",
        "export": "expert-01 > card.json",
    }
    options = (
        Option(
            "--stray-beams",
            verbs=("solve", "count", "check", "hint"),
            action="store_true",
            help="let beams leave the grid or stop on a dead side",
        ),
    )

    stray_beams: bool = False

    def parse(self, source: str | bytes) -> Challenge:
        return laser.parse(source)

    def format(self, challenge: Challenge) -> str:
        return laser.format(challenge)

    def parse_answer(self, challenge: Challenge, source: str | bytes) -> Position:
        return laser.parse_answer(challenge, source)

    def format_answer(self, challenge: Challenge, answer: Position) -> str:
        return laser.format_answer(challenge, answer)

    def answer_fields(self, challenge: Challenge, answer: Position) -> dict[str, object]:
        return {"solution": position_entries(answer)}

    def solve(self, challenge: Challenge, control: Control) -> Position | None:
        return laser.solve(challenge, stray_beams=self.stray_beams, control=control)

    def count(self, challenge: Challenge, limit: int | None, control: Control) -> Count:
        return laser.count(challenge, limit=limit, stray_beams=self.stray_beams, control=control)

    def check(self, challenge: Challenge, answer: Position, control: Control) -> Fault | None:
        return laser.check(challenge, answer, stray_beams=self.stray_beams)

    def hint(
        self, challenge: Challenge, so_far: Position | None, control: Control
    ) -> Hint[Position]:
        return laser.hint(challenge, so_far, stray_beams=self.stray_beams, control=control)

    def generate(self, seed: int, control: Control) -> Challenge:
        return laser.generate(seed, level=self.level, control=control)

    def identity(self, challenge: Challenge) -> str:
        # Turns only: the box has no token that is the mirror image of a target mirror.
        views = [challenge]
        for _ in range(3):
            views.append(quarter_turned(views[-1]))
        return min(map(laser.format, views))

    def draw(self, challenge: Challenge, answer: Position | None) -> Drawing:
        return laser.draw(challenge, answer)

    def explain(self, challenge: Challenge, solution: Position | None) -> str:
        return "" if solution else plain_obstacle(challenge)

    def summary(self, challenge: Challenge) -> str:
        targets, points = plural(challenge.targets, "target"), laser.difficulty(challenge)
        return f"{targets}, {len(challenge.hand)} in hand, difficulty {points}"


PUZZLE = Laser
