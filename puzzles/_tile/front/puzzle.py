"""Tilings as the front ends see them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Count, Fault, Hint
from puzzles._core.text import Reading, plural
from puzzles._drawing.model import Drawing
from puzzles._protocol.card import Card, one_of
from puzzles._protocol.leaflet import Leaflet
from puzzles._protocol.options import PICTURE, SCHEDULER, Option
from puzzles._protocol.output import load
from puzzles._protocol.puzzle import About, Puzzle, Request, Usage, Verb, with_options
from puzzles._protocol.report import Console, Obstacle, Report, Status
from puzzles._protocol.show import SHOW, card_report
from puzzles._protocol.verbs import (
    CHECK,
    COUNT,
    HINT,
    SOLVE,
    SOLVE_OR_LIST,
    with_obstacle,
    with_reason,
)
from puzzles._tile import MAP_SUFFIX, PICTURE_SUFFIX
from puzzles._tile.card import answer_card, card, parts_to_cut
from puzzles._tile.check import check, selection_shown
from puzzles._tile.draw import draw, draw_tiling
from puzzles._tile.formats.files import format, format_picture, read, suffix_for
from puzzles._tile.formats.grids import format_answer, parse_answer
from puzzles._tile.formats.map_writer import is_map
from puzzles._tile.front.descriptions import DESCRIPTIONS
from puzzles._tile.front.design_command import DESIGN
from puzzles._tile.front.export_command import EXPORT
from puzzles._tile.front.fields import solution_fields
from puzzles._tile.front.options import (
    CLUES,
    DISTINCT,
    LEAVE,
    LEDGER,
    MIRRORS_DIFFER,
    MOST,
    NO_FLIP,
    SMALLEST,
    SUNDAY_FIRST,
)
from puzzles._tile.generate import DEFAULT_MAP, generate, identity
from puzzles._tile.hint import hint
from puzzles._tile.lessons import lessons
from puzzles._tile.model import Challenge, ranges_of, stock_of
from puzzles._tile.selections import Leave, Selection, selection_of, selections, spell_selection
from puzzles._tile.solve import solutions, solve, verify
from puzzles._tile.tiling import Tiling

if TYPE_CHECKING:
    from puzzles._tile.best import Form

# Solving a date needs none of these, so they are imported where they are used.
_LAZY = (
    *("count", "heat_map", "formats.picture_reader", "search.tables"),
    *("front.best_reports", "front.explanations"),
)
_DESCRIBED = ("width", "height", "pieces", "invalid", "areas", "sunday_first")


def _verify(puzzle: "Tile", challenge: Challenge, request: Request) -> Iterator[Report]:
    failed = verify(challenge, flip=puzzle.flip, control=request.control)
    total = sum(1 for _ in selections(challenge))
    fields = {"selections": total, "unsolvable": failed}
    if not failed:
        verdict = f"all {total:,} selections have a solution" if total > 1 else "it has a solution"
        yield Report(Status.SOLVED, verdict, fields=fields)
        return
    obstacle = puzzle.obstacle(challenge, request.control) if len(failed) == total else None
    if obstacle or not challenge.areas:
        lines = [with_reason("no solution", obstacle)]
    else:
        lines = [f"no solution for {spell_selection(challenge, selection)}" for selection in failed]
        lines.append(f"{len(failed):,} of {plural(total, 'selection')} failed")
    report = Report(Status.UNSOLVABLE, "\n".join(lines), fields=fields)
    yield with_obstacle(report, obstacle, request)


def _solve(puzzle: "Tile", challenge: Challenge, request: Request) -> Iterator[Report]:
    if (puzzle.distinct or puzzle.mirrors_differ) and not request.all:
        raise InputError("--distinct needs --all")
    best = _best(puzzle, challenge, request) if puzzle.most or puzzle.smallest else None
    if puzzle.most and not best:  # The reason must be one that holds with gaps too.
        from puzzles._tile.best import loosened

        challenge = loosened(challenge)
    yield from [best] if best else SOLVE.run(puzzle, challenge, request)


def _best(puzzle: "Tile", challenge: Challenge, request: Request) -> Report | None:
    from puzzles._tile.front.best_reports import most_report, smallest_report

    if request.all or request.limit:
        raise InputError("--most and --smallest give one solution, and no list")
    if puzzle.smallest:
        return smallest_report(challenge, puzzle.smallest, puzzle.flip, request)
    selection = selection_of(challenge, puzzle.needed_leave(challenge))
    return most_report(challenge, selection, puzzle.flip, request)


def _count(puzzle: "Tile", challenge: Challenge, request: Request) -> Iterator[Report]:
    """A calendar gets a count for each selection, unless one is asked for."""
    from puzzles._tile.count import count_by_selection
    from puzzles._tile.heat_map import draw_counts

    if not challenge.areas or puzzle.leave is not None or request.limit:
        yield from COUNT.run(puzzle, challenge, request)
        return
    counts = count_by_selection(
        challenge,
        flip=puzzle.flip,
        distinct=puzzle.distinct,
        mirrors_differ=puzzle.mirrors_differ,
        jobs=request.jobs,
        scheduler=request.scheduler,
        out=request.out,
        control=request.control,
    )
    total, hardest = sum(counts.values()), min(counts, key=counts.__getitem__)
    lines, rows = [], []
    for selection, found in counts.items():
        request.control.poll()
        lines.append("\t".join(map(str, (*selection, found))))
        rows.append({"selection": selection, "count": found})
    report = Report(
        Status.SOLVED if total else Status.UNSOLVABLE,
        "\n".join([*lines, f"total\t{total}"]),
        fields={"count": total, "complete": True, "selections": rows},
        drawings=[draw_counts(challenge, counts)] if request.draw else (),
        legend=f"the fewest is {counts[hardest]:,}, for {spell_selection(challenge, hardest)}",
    )
    if not total and (obstacle := puzzle.obstacle(challenge, request.control)):
        report = with_obstacle(report._replace(note=obstacle.reason), obstacle, request)
    yield report


def _show(puzzle: "Tile", challenge: Challenge, request: Request) -> Iterator[Report]:
    try:
        text = format_picture(challenge)
    except InputError:  # Some maps cannot be drawn in text.
        text = format(challenge)
    yield card_report(puzzle, challenge, request, text)


TILE_SOLVE = SOLVE_OR_LIST._replace(run=_solve)
TILE_COUNT = COUNT._replace(run=_count, options=(*COUNT.options, PICTURE, SCHEDULER, LEDGER))
VERIFY = Verb("verify", "list the selections that have no solution", _verify, (PICTURE,))


@dataclass(frozen=True)
class Tile(Puzzle[Challenge, Tiling]):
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
        verbs=(TILE_SOLVE, TILE_COUNT, VERIFY, CHECK, HINT, SHOW._replace(run=_show)),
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
            NO_FLIP,
            SUNDAY_FIRST,
            DISTINCT,
            MIRRORS_DIFFER,
            CLUES,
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

    leave: Leave = None
    flip: bool = True
    sunday_first: bool = False
    distinct: bool = False
    mirrors_differ: bool = False
    clues: bool = False
    most: bool = False
    smallest: "Form | None" = None
    base: Challenge | None = None
    base_warnings: tuple[str, ...] = ()  # They are part of a ledger's name.

    format = staticmethod(format)
    suffix_for = staticmethod(suffix_for)
    format_answer = staticmethod(format_answer)
    identity = staticmethod(identity)
    answer_fields = staticmethod(solution_fields)
    answer_card = staticmethod(answer_card)
    lessons = with_options(lessons, "flip")
    generate = with_options(generate, "level", "base", "flip", "clues")

    @classmethod
    def configured(cls, settings: Mapping[str, Any], console: Console) -> Self:
        if "smallest" in settings and settings.keys() & {"most", "leave"}:
            raise InputError("--smallest makes its own board, so it takes no --most or --leave")
        if "map" in settings:  # Read here, since a worker on another machine could not find it.
            base, oddities = load(read, cls.name, settings["map"], console)
            warnings = tuple(oddity.warning() for oddity in oddities)
            settings = {**settings, "base": base, "base_warnings": warnings}
        return super().configured(settings, console)

    def job_options(self) -> dict[str, object]:
        options = super().job_options()
        warnings = options.pop("base_warnings", ())
        if self.base:
            parts = {name: getattr(self.base, name) for name in _DESCRIBED}
            # A map that these parts do not make up in full is described by its text.
            rest = (
                {}
                if is_map(self.base) and Challenge(**parts) == self.base
                else {"text": format(self.base)}
            )
            options["base"] = parts | rest | {"_warnings": warnings}
        return options

    def parse(self, source: str | bytes) -> Challenge:
        return self.read(source).challenge

    def read(self, source: str | bytes) -> Reading[Challenge]:
        challenge, warnings = read(source, needs_board=not self.smallest)
        if self.sunday_first and not challenge.labels:
            challenge = replace(challenge, sunday_first=True)
        return Reading(challenge, warnings)

    def parse_answer(self, challenge: Challenge, source: str | bytes) -> Tiling:
        from puzzles._tile.front.best_reports import parse_box

        return (parse_box if self.smallest else parse_answer)(challenge, source)

    def draw(self, challenge: Challenge, answer: Tiling | None) -> Drawing:
        return draw_tiling(answer) if answer and self.smallest else draw(challenge, answer)

    def solve(self, challenge: Challenge, *, control: Control) -> Tiling | None:
        return solve(challenge, leave=self.needed_leave(challenge), flip=self.flip, control=control)

    def solutions(self, challenge: Challenge, *, control: Control) -> Iterator[Tiling]:
        leave = self.needed_leave(challenge)
        return solutions(
            challenge,
            leave=leave,
            flip=self.flip,
            distinct=self.distinct,
            mirrors_differ=self.mirrors_differ,
            control=control,
        )

    def obstacle(self, challenge: Challenge, control: Control) -> Obstacle | None:
        from puzzles._tile.front.explanations import explain

        return explain(challenge, self.selection(challenge), self.flip, control)

    def count(self, challenge: Challenge, request: Request) -> Count:
        from puzzles._tile.count import count

        return count(
            challenge,
            leave=self.leave,
            flip=self.flip,
            distinct=self.distinct,
            mirrors_differ=self.mirrors_differ,
            limit=request.limit,
            jobs=request.jobs,
            scheduler=request.scheduler,
            out=request.out,
            control=request.control,
        )

    def check(self, challenge: Challenge, answer: Tiling, *, control: Control) -> Fault | None:
        from puzzles._tile.best import loosened
        from puzzles._tile.front.best_reports import box_fault

        if self.smallest:
            return box_fault(answer, self.smallest, self.flip)
        rules = loosened(challenge) if self.most else challenge
        return check(rules, answer, leave=self.leave, flip=self.flip)

    def hint(
        self, challenge: Challenge, so_far: Tiling | None, *, control: Control
    ) -> Hint[Tiling]:
        shown = so_far is not None and selection_shown(challenge, so_far) is not None
        leave = self.leave if shown else self.needed_leave(challenge)
        return hint(challenge, so_far, leave=leave, flip=self.flip, control=control)

    def card(self, challenge: Challenge, solution: Tiling | None, control: Control) -> Card:
        return card(challenge, self.selection(challenge), self.flip)

    def any_solution(self, challenge: Challenge, control: Control) -> Tiling | None:
        given = self.selection(challenge)
        for leave in selections(challenge) if given is None else [given]:
            control.poll()
            if found := solve(challenge, leave=leave, flip=self.flip, control=control):
                return found
        return None

    def rivals(self, challenge: Challenge, solution: Tiling, control: Control) -> str:
        leave = selection_shown(challenge, solution)
        found = solutions(challenge, leave=leave, flip=self.flip, limit=2, control=control)
        return one_of(len(list(found)))

    def leaflet(self, challenge: Challenge, dates: str, hints: bool, control: Control) -> Leaflet:
        from puzzles._tile.leaflet import leaflet

        return leaflet(challenge, dates, hints, self.flip, control)

    def parts_to_cut(self, challenge: Challenge) -> Iterator[Drawing]:
        if self.leave is not None:
            raise InputError("a cut-out serves for every date, so it takes no --leave")
        return parts_to_cut(challenge, self.flip)

    def summary(self, challenge: Challenge) -> str:
        pieces = sum(piece.most or 1 for piece in stock_of(challenge))
        sizes = f"{plural(len(challenge.board), 'cell')}, {plural(pieces, 'piece')}"
        week = " from Sunday" if challenge.sunday_first else ""
        return f"{sizes}; {ranges_of(challenge)}{week}" if challenge.areas else sizes

    def needed_leave(self, challenge: Challenge) -> Leave:
        if self.leave is None and challenge.areas:
            raise InputError(f"say with --leave which cells stay open: {ranges_of(challenge)}")
        return self.leave

    def selection(self, challenge: Challenge) -> Selection | None:
        """What --leave means on this board, if it was given."""
        return None if self.leave is None else selection_of(challenge, self.leave)


PUZZLE = Tile
