"""Puzzles with some pieces already placed, so that exactly one completion is left."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Level
from puzzles._tile.formats.files import builtin
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.answers import labelled
from puzzles._tile.model.calendar.dates import is_calendar, printed_labels, real_dates
from puzzles._tile.model.challenge import Challenge, as_played, placed_cells, problem_of, stock_of
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.model.selections import Selection, open_cells, selections, spell_labels
from puzzles._tile.model.tiling import with_placed
from puzzles._tile.search.counting.scheduler import count
from puzzles._tile.search.sampling import any_solution
from puzzles._tile.verbs.reasons import simple_reason

if TYPE_CHECKING:
    from random import Random

DEFAULT_MAP = "pentomino-6x10"
# The share of a solution's pieces that the player has to lay: 4, 6, 8 and 10 of twelve.
SHARE_BY_LEVEL = {
    Level.BEGINNER: 1 / 3,
    Level.INTERMEDIATE: 1 / 2,
    Level.ADVANCED: 2 / 3,
    Level.EXPERT: 5 / 6,
}
SHARE_WITH_CLUES = dict(zip(Level, (1 / 2, 2 / 3, 5 / 6, 1), strict=True))
ATTEMPTS = 400
LOWERING_ATTEMPTS = 60  # In these, each piece of cubes must go straight down.


def generate(
    seed: int,
    *,
    level: Level | str = Level.INTERMEDIATE,
    base: Challenge | None = None,
    flip: bool = True,
    clues: bool = False,
    control: Control | None = None,
) -> Challenge:
    """`base` with pieces placed. If it has areas, the result is for one selection of them, whose
    open cells become invalid; a calendar's keep their labels. With `clues`, fewer are placed, and
    clues settle the rest."""
    from random import Random  # Solving starts sooner without it.

    require_kind(seed, int | float | str | bytes | None, "a whole number as the seed")
    shares = SHARE_WITH_CLUES if clues else SHARE_BY_LEVEL
    share = shares[Level(level)]
    make_card = _thin_out_clues if clues else _lift_pieces
    random = Random(seed)
    control = control or Control()
    if base is None:
        base = _default_base()
    played = as_played(base, flip)
    if reason := simple_reason(played, None):
        raise InputError(f"this puzzle has no solution: {reason}")
    candidates = list(selections(base))
    wanted = set(candidates)
    with suppress(InputError):  # Only a calendar of a whole year has dates to keep to.
        wanted = set(real_dates(base))
    solvable = False
    for attempt in range(ATTEMPTS):
        if not candidates:
            break
        selection = random.choice(candidates)
        found = None
        if selection in wanted and not (base.areas and simple_reason(played, selection)):
            invalid = base.invalid | open_cells(base, selection)
            board = replace(base, areas=(), invalid=invalid, labels=(), language="", name="")
            problem = problem_of(as_played(board, flip))
            found = labelled(board, problem, any_solution(problem, random, control) or [])
        if not found:
            candidates.remove(selection)
            continue
        solvable = True
        to_lay = max(1, round(share * len(found)))
        given = None
        if base.depth > 1:
            given = _first_built(board, found, to_lay, attempt < LOWERING_ATTEMPTS, control)
            if given is None:
                continue
        card = make_card(board, found, given, to_lay, random, control)
        if card is not None:
            return _dated(card, base, selection)
    if not solvable:
        raise InputError("found no solution of this puzzle with a piece to lay")
    raise InputError(
        f"found no {Level(level)} puzzle with one solution on this board: try a lower level"
    )


def _dated(card: Challenge, base: Challenge, selection: Selection) -> Challenge:
    """A calendar's card keeps the labels, and has the date as its name."""
    if not base.areas:
        return replace(card, labels=base.labels, language=base.language)
    cells = [cell for area in base.areas for cell in area.cells]
    if not is_calendar(base) or len(base.board.intersection(cells)) < len(cells):
        return card
    labels = tuple(printed_labels(base).items())
    name = spell_labels(base, selection)
    return replace(card, labels=labels, language=base.language, name=name)


@cache
def _default_base() -> Challenge:
    return builtin(DEFAULT_MAP)


def level_of(challenge: Challenge) -> Level | None:
    """By the share of the pieces that is left to lay. With nothing given, there is no level."""
    placed = len(placed_cells(challenge))
    if not placed and not challenge.clues:
        return None
    rest = problem_of(challenge)
    area = sum(kind.size * kind.most for kind in rest.kinds)
    to_lay = len(rest.cells) * sum(kind.most for kind in rest.kinds) / (area or 1)
    share = to_lay / (to_lay + placed or 1)
    shares = SHARE_WITH_CLUES if challenge.clues else SHARE_BY_LEVEL
    return min(Level, key=lambda level: abs(shares[level] - share))


def _first_built(
    board: Challenge, solution: list[LaidPiece], to_lay: int, must_lower: bool, control: Control
) -> list[LaidPiece] | None:
    """The pieces to give: those of the first steps. None unless they stand by themselves, and the
    rest can be added without moving them."""
    # Flat boards start sooner without it.
    from puzzles._tile.search.building.builder import Builder, Needs

    builder, placed = Builder(board.lattice, board.board, control), placed_cells(board)
    pieces = [*placed, *(laid.cells for laid in solution)]
    steps = builder.building(pieces, range(len(placed))).steps
    in_order = dict.fromkeys(index for step in steps for index in step.pieces)
    given = [index for index in in_order if index >= len(placed)][:-to_lay]
    there = [*range(len(placed)), *given]
    needs, _ = builder.difficulty(pieces, there)
    hardest = Needs.LOWERING if must_lower and board.lattice.slides else Needs.SEVERAL_MOVES
    if needs > hardest or builder.lowering.hanging([pieces[index] for index in given], placed):
        return None
    return [solution[index - len(placed)] for index in given]


def _lift_pieces(
    board: Challenge,
    solution: list[LaidPiece],
    given: list[LaidPiece] | None,
    to_lay: int,
    random: "Random",
    control: Control,
) -> Challenge | None:
    """Lifts pieces in random order, putting back any that would allow a second solution, until so
    many are lifted. Those `given` stay. The file's own moves count, since it does not record
    --no-flip."""
    whole = problem_of(board)
    kind_of = {piece: n for n, kind in enumerate(whole.kinds) for piece in kind.members}
    kept = {laid: (kind_of[laid.piece or 0], laid.cells) for laid in solution}
    staying = len(solution) - to_lay
    put_back = 0
    shuffled = random.sample(sorted(solution, key=lambda laid: laid.piece or 0), len(solution))
    waiting = [laid for laid in shuffled if given is None or laid not in given]
    # The first few nearly always pass, and if they do together, they would one by one.
    batch = max(1, min(to_lay, len(solution) // 2 - 1))
    while waiting:
        rest = {laid: placement for laid, placement in kept.items() if laid not in waiting[:batch]}
        if count(whole.after(rest.values()), control, limit=2).solutions == 1:
            kept = rest
            waiting = waiting[batch:]
            if len(kept) == staying:
                return with_placed(board, [laid for laid in solution if laid in kept])
        elif batch == 1:
            waiting = waiting[1:]
            put_back += 1
            if given is not None or put_back > staying:
                break
        batch = 1
    return None


def _thin_out_clues(
    board: Challenge,
    solution: list[LaidPiece],
    given: list[LaidPiece] | None,
    to_lay: int,
    random: "Random",
    control: Control,
) -> Challenge | None:
    """Starts with a clue on every cell of the pieces to lay, and drops them in random order while
    one solution is left."""
    shuffled = random.sample(solution, len(solution))
    if given:
        shuffled.sort(key=lambda laid: laid in given)
    card = with_placed(board, shuffled[to_lay:])
    names = [piece.name for piece in stock_of(board)]
    clues = {
        cell: names[laid.piece or 0] for laid in shuffled[:to_lay] for cell in sorted(laid.cells)
    }

    def is_unique(kept: dict[Cell, str]) -> bool:
        clued = replace(card, clues=[*kept.items(), *board.clues])
        return count(problem_of(clued), control, limit=2).solutions == 1

    if not is_unique(clues):  # Copies of one piece can often be laid in other ways.
        return None
    # Between equal pieces, dropping one clue can make another spare.
    has_equals = any(len(kind.members) > 1 for kind in problem_of(card).kinds)
    while True:
        before = len(clues)
        for cell in random.sample(sorted(clues), len(clues)):
            fewer = {other: name for other, name in clues.items() if other != cell}
            if is_unique(fewer):
                clues = fewer
        if len(clues) == before or not has_equals:
            return replace(card, clues=[*clues.items(), *board.clues]) if clues else None
