"""Tilings as the front ends see them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Count, Fault, Hint
from puzzles._core.text import Reading, plural
from puzzles._drawing.model import Drawing
from puzzles._protocol.card import Card, one_of
from puzzles._protocol.options import Option
from puzzles._protocol.puzzle import About, Finding, Request, Usage, with_options
from puzzles._protocol.report import Obstacle
from puzzles._protocol.verbs import CHECK, HINT
from puzzles._tile import DEFAULT_MAP, MAP_SUFFIX, PICTURE_SUFFIX
from puzzles._tile.commands.descriptions import DESCRIPTIONS
from puzzles._tile.commands.design_command import DESIGN
from puzzles._tile.commands.export_command import EXPORT
from puzzles._tile.commands.fields import answer_fields, solution_fields
from puzzles._tile.commands.options import (
    BUILDABLE,
    CARD,
    CLUES,
    DISTINCT,
    LEAVE,
    MIRRORS_DIFFER,
    MOST,
    NO_FLIP,
    SMALLEST,
    SOLUTION_SEED,
    SUNDAY_FIRST,
    TileOptions,
    with_sunday_first,
)
from puzzles._tile.commands.tiling_verbs import TILE_COUNT, TILE_SHOW, TILE_SOLVE, VERIFY
from puzzles._tile.formats.files import format, read, suffix_for
from puzzles._tile.formats.grid_writer import format_answer
from puzzles._tile.formats.grids import parse_answer
from puzzles._tile.model.cell_labels import ranges_of
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.faults import selection_shown
from puzzles._tile.model.identity import identity
from puzzles._tile.model.selections import selection_of, selections
from puzzles._tile.model.tiling import Tiling
from puzzles._tile.verbs.check import check
from puzzles._tile.verbs.solve import answer_identity, settled, solutions, solve

if TYPE_CHECKING:
    from puzzles._protocol.leaflet import Leaflet
    from puzzles._protocol.lesson import Lesson
    from puzzles._protocol.models import Model

# Solving a date needs none of these, so they are imported where they are used.
_LAZY = (
    "verbs.count",
    "verbs.hint",
    "paper.card",
    "drawing.heat_map",
    "formats.picture_reader",
    "search.counting.tables",
    "commands.best_reports",
    "commands.explanations",
)


class Tile(TileOptions):
    name = "tile"
    about = About(
        "Tiling puzzles",
        Challenge,
        (MAP_SUFFIX, PICTURE_SUFFIX),
        descriptions=DESCRIPTIONS,
        has_parts_to_cut=True,
        has_calendars=True,
    )
    usage = Usage(
        verbs=(TILE_SOLVE, TILE_COUNT, VERIFY, CHECK, HINT, TILE_SHOW),
        examples={
            "solve": "a-puzzle-a-day --leave month=12,day=25",
            "count": "a-puzzle-a-day --picture counts.svg",
            "verify": "my-calendar.map",
            "check": "pentomino-6x10 my-answer.txt",
            "show": "a-puzzle-a-day --leave Dec,25 --picture card.svg",
            "hint": "a-puzzle-a-day --leave 12,25",
        },
        options=(
            LEAVE,
            CARD,
            NO_FLIP,
            SUNDAY_FIRST,
            DISTINCT,
            MIRRORS_DIFFER,
            BUILDABLE,
            CLUES,
            SOLUTION_SEED,
            MOST,
            SMALLEST,
            Option(
                "--map", verbs=("generate",), help=f"the board and pieces (default {DEFAULT_MAP})"
            ),
        ),
        commands=(DESIGN, EXPORT),
        lazy_modules=(
            "random",
            "puzzles._jobs.workers",
            *(f"puzzles._tile.{name}" for name in _LAZY),
        ),
    )

    format = staticmethod(format)
    suffix_for = staticmethod(suffix_for)
    format_answer = staticmethod(format_answer)
    identity = with_options(identity, "flip")
    answer_identity = with_options(answer_identity, "leave", "flip")
    answer_fields = staticmethod(answer_fields)
    solution_fields = staticmethod(solution_fields)

    def parse(self, source: str | bytes) -> Challenge:
        return self.read(source).challenge

    def read(self, source: str | bytes) -> Reading[Challenge]:
        challenge, warnings = read(source, needs_board=not self.smallest)
        if self.leave is not None and not challenge.areas:
            raise InputError("this board has no areas, so --leave has no cell to leave open")
        if self.sunday_first:
            challenge = with_sunday_first(challenge)
        return Reading(self.with_card(challenge), warnings)

    def parse_answer(self, challenge: Challenge, source: str | bytes) -> Tiling:
        from puzzles._tile.commands.best_reports import parse_box

        if self.smallest:
            return parse_box(self.played(challenge), source)
        return parse_answer(challenge, source)

    def draw(self, challenge: Challenge, answer: Tiling | None) -> Drawing:
        from puzzles._tile.drawing.boards import draw, draw_tiling

        return draw_tiling(answer) if answer and self.smallest else draw(challenge, answer)

    def solve(self, challenge: Challenge, *, control: Control) -> Tiling | None:
        return solve(challenge, leave=self.needed_leave(challenge), flip=self.flip, control=control)

    def settle(self, challenge: Challenge, control: Control) -> Finding[Tiling]:
        played = self.played(challenge)
        selection = selection_of(challenge, self.needed_leave(challenge))
        solution, proof, all_locked = settled(played, selection, control, self.solution_seed)
        if solution is None:
            from puzzles._tile.commands.explanations import explain_verdict

            return Finding(None, explain_verdict(played, selection, proof, control))
        if not challenge.lattice.slides:
            return Finding(solution)
        from puzzles._tile.commands.building_reports import buildable_finding, solid_finding

        if self.buildable:
            return buildable_finding(played, solution, all_locked, control)
        return solid_finding(played, solution, all_locked)

    def draw_solution(self, challenge: Challenge, solution: Tiling) -> tuple[list[Drawing], str]:
        """A terminal shows only a solid's layers, so it gets the steps in words."""
        if challenge.lattice.dimensions == 2:
            return [self.draw(challenge, solution)], ""
        from puzzles._tile.commands.building_reports import numbered_steps

        return [self.draw(challenge, solution)], numbered_steps(challenge, solution)

    def generate(self, seed: int, *, control: Control) -> Challenge:
        from puzzles._tile.verbs.generate import generate

        level, base, flip, clues = self.level, self.base, self.flip, self.clues
        return generate(seed, level=level, base=base, flip=flip, clues=clues, control=control)

    def lessons(self) -> "Sequence[Lesson]":
        from puzzles._tile.paper.lessons import lessons

        return lessons(flip=self.flip)

    def lessons_for(self, challenges: Sequence[Challenge]) -> "Sequence[Lesson]":
        from puzzles._tile.paper.lessons import lessons_for

        return lessons_for([self.played(challenge) for challenge in challenges])

    def solutions(self, challenge: Challenge, *, control: Control) -> Iterator[Tiling]:
        leave = self.needed_leave(challenge)
        return solutions(
            challenge,
            leave=leave,
            flip=self.flip,
            distinct=self.distinct,
            mirrors_differ=self.mirrors_differ,
            buildable=self.buildable,
            control=control,
        )

    def obstacle(self, challenge: Challenge, control: Control) -> Obstacle | None:
        from puzzles._tile.commands.explanations import explain

        return explain(self.played(challenge), self.selection(challenge), control)

    def count(self, challenge: Challenge, request: Request) -> Count:
        from puzzles._tile.verbs.count import count_or_prove

        played, method = self.played(challenge), self.method(request)
        count, _ = count_or_prove(played, self.leave, request.limit, method, request.control)
        return count

    def check(self, challenge: Challenge, answer: Tiling, *, control: Control) -> Fault | None:
        from puzzles._tile.commands.best_reports import box_fault
        from puzzles._tile.verbs.best import loosened

        if self.smallest:
            return box_fault(answer, self.smallest)
        rules = loosened(challenge) if self.most else challenge
        return check(rules, answer, leave=self.leave, flip=self.flip)

    def hint(
        self, challenge: Challenge, so_far: Tiling | None, *, control: Control
    ) -> Hint[Tiling]:
        from puzzles._tile.verbs.hint import hint

        shown = so_far is not None and selection_shown(self.played(challenge), so_far) is not None
        leave = self.leave if shown else self.needed_leave(challenge)
        return hint(challenge, so_far, leave=leave, flip=self.flip, control=control)

    def card(self, challenge: Challenge, solution: Tiling | None, control: Control) -> Card:
        from puzzles._tile.paper.card import card

        return card(self.played(challenge), self.selection(challenge))

    def answer_card(self, challenge: Challenge, solution: Tiling) -> Card:
        from puzzles._tile.paper.card import answer_card

        return answer_card(challenge, solution)

    def any_solution(self, challenge: Challenge, control: Control) -> Tiling | None:
        given = self.selection(challenge)
        candidates = selections(challenge) if given is None else [given]
        for leave in candidates:
            control.poll()
            if found := solve(challenge, leave=leave, flip=self.flip, control=control):
                return found
        return None

    def rivals(self, challenge: Challenge, solution: Tiling, control: Control) -> str:
        """A player who turns the finished puzzle round has not found another solution."""
        played, leave = self.played(challenge), selection_shown(challenge, solution)

        def is_alone(distinct: bool = False, mirrors_differ: bool = False) -> bool:
            found = solutions(
                played,
                leave=leave,
                distinct=distinct,
                mirrors_differ=mirrors_differ,
                limit=2,
                control=control,
            )
            return len(list(found)) == 1

        if is_alone():
            return one_of(1)
        if not is_alone(distinct=True):
            return one_of(2)
        if is_alone(distinct=True, mirrors_differ=True):
            return "The only solution, but for turning it round."
        return "The only solution, but for turning or mirroring it."

    def leaflet(self, challenge: Challenge, dates: str, hints: bool, control: Control) -> "Leaflet":
        from puzzles._tile.paper.leaflet import leaflet

        return leaflet(self.played(challenge), dates, hints, control)

    def parts_to_cut(self, challenge: Challenge) -> Iterator[Drawing]:
        from puzzles._tile.paper.card import parts_to_cut

        return parts_to_cut(self._to_be_made(challenge))

    def parts_to_print(self, challenge: Challenge) -> "Iterator[Model]":
        from puzzles._tile.paper.models import parts_to_print  # Other commands start sooner.

        return parts_to_print(self._to_be_made(challenge))

    def _to_be_made(self, challenge: Challenge) -> Challenge:
        if self.leave is not None:
            raise InputError("a cut-out serves for every date, so it takes no --leave")
        return self.played(challenge)

    def summary(self, challenge: Challenge) -> str:
        pieces = sum(piece.most or 1 for piece in stock_of(challenge))
        sizes = f"{plural(len(challenge.board), 'cell')}, {plural(pieces, 'piece')}"
        week = " from Sunday" if challenge.sunday_first else ""
        return f"{sizes}; {ranges_of(challenge)}{week}" if challenge.areas else sizes


PUZZLE = Tile
