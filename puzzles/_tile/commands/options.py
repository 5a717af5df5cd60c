"""The options of the tiling commands, and the fields that hold them."""

import re
from argparse import ArgumentTypeError
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from puzzles._core.errors import InputError, quote
from puzzles._core.files import STDIN, blaming, read_input
from puzzles._protocol.options import Option
from puzzles._protocol.output import load
from puzzles._protocol.puzzle import Puzzle, Request
from puzzles._protocol.report import Console
from puzzles._protocol.values import whole_number
from puzzles._tile.formats.files import builtin_if_any, format, read
from puzzles._tile.formats.grids import parse_answer
from puzzles._tile.formats.map_writer import is_map
from puzzles._tile.model.cell_labels import ranges_of
from puzzles._tile.model.challenge import Challenge, Piece, as_played
from puzzles._tile.model.faults import position_fault
from puzzles._tile.model.selections import Leave, Selection, selection_of
from puzzles._tile.model.tiling import Tiling, pieces_of, read_for, with_placed
from puzzles._tile.rules.problem import Copies

if TYPE_CHECKING:
    from puzzles._tile.verbs.best import Form
    from puzzles._tile.verbs.count import Method

_DESCRIBED = ("width", "height", "pieces", "invalid", "areas", "sunday_first")


def _leave(text: str) -> Sequence[str] | Mapping[str, str]:
    parts = re.sub(r"\s*=\s*", "=", text).replace(",", " ").split()
    pairs = [(name, cell) for name, _, cell in (part.rpartition("=") for part in parts)]
    names = {name.lower() for name, _ in pairs if name}
    if any(cell == "" for _, cell in pairs) or len(names) not in (0, len(pairs)):
        raise ArgumentTypeError(f"{quote(text)} is neither like 12,25 nor like month=Dec,day=25")
    return dict(pairs) if names else [cell for _, cell in pairs]


def _described(piece: Piece | Copies) -> tuple[object, ...]:
    """For a ledger's name, which must not change when a piece gains a field."""
    if isinstance(piece, Piece):
        return piece
    return piece.cells, piece.least, piece.most, piece.name, piece.placed


def with_sunday_first(challenge: Challenge) -> Challenge:
    if not any(area.name == "weekday" for area in challenge.areas):
        raise InputError("--sunday-first needs a board with weekdays")
    if challenge.labels:
        raise InputError("--sunday-first is for maps: this board's labels say which day is which")
    return replace(challenge, sunday_first=True)


NO_FLIP = Option(
    "--no-flip",
    dest="flip",
    action="store_false",
    help="pieces turn but do not flip, so it matters which face of each is up",
)
SUNDAY_FIRST = Option(
    "--sunday-first",
    verbs=("solve", "count", "check", "hint", "show", "print"),
    action="store_true",
    help="a map's weekday area starts with Sunday",
)
LEAVE = Option(
    "--leave",
    verbs=("solve", "count", "check", "hint", "show", "print"),
    type=_leave,
    metavar="CELLS",
    help="the open cell of each area: 12,25 or Dec,25 or month=12,day=25",
)
CARD = Option(
    "--card",
    verbs=("solve", "count", "check", "hint"),
    dest="card_file",
    metavar="FILE",
    help="a grid of the pieces that a card gives: they stay, and no hint blames them",
)
DISTINCT = Option(
    "--distinct",
    verbs=("solve", "count"),
    action="store_true",
    help="take as one the solutions that a symmetry of the board maps to each other",
)
MIRRORS_DIFFER = Option(
    "--mirrors-differ",
    verbs=("solve", "count"),
    action="store_true",
    help="with --distinct: only turns of the board merge solutions, and mirror images do not",
)
BUILDABLE = Option(
    "--buildable",
    verbs=("solve", "count"),
    action="store_true",
    help="leave out the solutions of cubes that are locked, which no slides put together",
)
CLUES = Option(
    "--clues", verbs=("generate",), action="store_true", help="give single cells of pieces as clues"
)
SOLUTION_SEED = Option(
    "--seed",
    verbs=("solve",),
    dest="solution_seed",
    type=whole_number(0),
    metavar="N",
    help="pick a solution at random; the same seed gives the same one",
)
LEDGER = Option("--out", metavar="DIR", help="keep a ledger there; running again resumes")
MOST = Option(
    "--most", verbs=("solve", "check"), action="store_true", help="cover as many cells as can be"
)
SMALLEST = Option(
    "--smallest",
    verbs=("solve", "check"),
    type=str.lower,
    choices=("square", "rectangle"),
    help="pack the pieces in the least such box, in place of the board",
)


@dataclass(frozen=True)
class TileOptions(Puzzle[Challenge, Tiling]):
    """The part of the `Puzzle` that knows what was asked for. `puzzle.py` adds the work."""

    leave: Leave = None
    flip: bool = True
    sunday_first: bool = False
    distinct: bool = False
    mirrors_differ: bool = False
    buildable: bool = False
    clues: bool = False
    solution_seed: int | None = None
    most: bool = False
    smallest: "Form | None" = None
    given: tuple[str, bytes] | None = None  # The name and the content of --card's file.
    base: Challenge | None = None
    base_warnings: tuple[str, ...] = ()  # They are part of a ledger's name.

    @classmethod
    def configured(cls, settings: Mapping[str, Any], console: Console) -> Self:
        if "smallest" in settings and settings.keys() & {"most", "leave"}:
            raise InputError("--smallest makes its own board, so it takes no --most or --leave")
        if "smallest" in settings and "card_file" in settings:
            raise InputError("--smallest makes its own board, so it takes no --card")
        if settings.get("sunday_first") and settings.get("count"):
            raise InputError("--sunday-first is for files: write 'sunday first' in the --map file")
        if "card_file" in settings:
            name = settings["card_file"]
            if name == STDIN:
                raise InputError("--card takes a file, and not standard input")
            with blaming(name):
                settings = {**settings, "given": (name, read_input(name))}
        if "map" in settings:  # Read here, since a worker on another machine could not find it.
            base, oddities = load(read, cls.name, settings["map"], console)
            warnings = tuple(oddity.warning() for oddity in oddities)
            settings = {**settings, "base": base, "base_warnings": warnings}
        return super().configured(settings, console)

    def job_options(self) -> dict[str, object]:
        from puzzles._tile.formats.toys import without_toy_colours  # Solving starts sooner.

        options = super().job_options()
        warnings = options.pop("base_warnings", ())
        if self.base:
            parts = {name: getattr(self.base, name) for name in _DESCRIBED}
            parts["pieces"] = tuple(map(_described, self.base.pieces))
            # A map that these parts do not make up in full is described by its text.
            if not is_map(self.base) or Challenge(**parts) != self.base:
                parts["text"] = format(without_toy_colours(self.base, builtin_if_any))
            options["base"] = parts | {"_warnings": warnings}
        return options

    def played(self, challenge: Challenge) -> Challenge:
        return as_played(challenge, self.flip)

    def with_card(self, challenge: Challenge) -> Challenge:
        """With the pieces of --card given, if there is one."""
        if self.given is None:
            return challenge
        name, source = self.given
        with blaming(name):
            card = read_for(self.played(challenge), parse_answer(challenge, source))
            if fault := position_fault(self.played(challenge), card, None):
                raise InputError(fault.message)
        return with_placed(challenge, pieces_of(card))

    def method(self, request: Request) -> "Method":
        from puzzles._tile.verbs.count import Method  # Solving starts sooner without it.

        where = request.jobs, request.scheduler, request.out
        return Method(self.distinct, self.mirrors_differ, *where, self.buildable)

    def needed_leave(self, challenge: Challenge) -> Leave:
        if self.leave is None and challenge.areas:
            raise InputError(f"say with --leave which cells stay open: {ranges_of(challenge)}")
        return self.leave

    def selection(self, challenge: Challenge) -> Selection | None:
        """What --leave means on this board, if it was given."""
        return None if self.leave is None else selection_of(challenge, self.leave)
