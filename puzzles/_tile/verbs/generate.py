"""Puzzles with some pieces already placed, so that exactly one completion is left."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from operator import itemgetter
from typing import TYPE_CHECKING

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Level
from puzzles._protocol.card import listed
from puzzles._tile import DEFAULT_MAP
from puzzles._tile.formats.files import builtin
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.answers import labelled
from puzzles._tile.model.calendar.dates import is_calendar, printed_labels, real_dates
from puzzles._tile.model.challenge import Challenge, as_played, placed_cells, problem_of, stock_of
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.model.selections import Selection, open_cells, selections, spell_labels
from puzzles._tile.model.tiling import with_placed
from puzzles._tile.search.counting.scheduler import count
from puzzles._tile.verbs.levels import SHARE_BY_LEVEL, SHARE_WITH_CLUES, Grader, pieces_to_give
from puzzles._tile.verbs.reasons import simple_reason

if TYPE_CHECKING:
    from random import Random

ATTEMPTS = 400
GRADED_ATTEMPTS = 100
FULL_SHARE_ATTEMPTS = 12  # After these, a card of the right level may have fewer pieces to lay.
MOST_DIFFERENT_TO_LAY = 12  # Unless the level needs more. With many, one solution is rare.
LOWERING_ATTEMPTS = 60  # In these, each piece of cubes must go straight down.
CLUE_ATTEMPTS, SOLID_CLUE_ATTEMPTS = 100, 8  # In these, it looks for a card that needs a clue.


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
    # Solving starts sooner without these.
    from random import Random

    from puzzles._tile.search.building.by_chance import solution_for_card
    from puzzles._tile.search.sampling import FOR_CARDS, FOR_DATED_CARDS

    require_kind(seed, int | float | str | bytes | None, "a whole number as the seed")
    shares = SHARE_WITH_CLUES if clues else SHARE_BY_LEVEL
    share = shares[Level(level)]
    # With the seed alone, one level's card would give away the answer of another's.
    random = Random(f"{Random(seed).getrandbits(128)} {Level(level)} {bool(clues)}")
    control = control or Control()
    grader = Grader(Level(level), flip, control)
    if base is None:
        base = _default_base()
    played = as_played(base, flip)
    if reason := simple_reason(played, None):
        raise InputError(f"this puzzle has no solution: {reason}")
    candidates = list(selections(base))
    wanted = set(candidates)
    with suppress(InputError):  # Only a calendar of a whole year has dates to keep to.
        wanted = set(real_dates(base))
    # The few ways to lower a pyramid's pieces one by one make only easy cards.
    prefers_lowered = bool(base.lattice.slides) or grader.level is Level.BEGINNER
    solvable = False
    graded = 0
    short: list[tuple[int, Challenge]] = []  # Cards of the level with fewer pieces to lay.
    for attempt in range(ATTEMPTS):
        if not candidates:
            break
        selection = random.choice(candidates)
        found = None
        if selection in wanted and not (base.areas and simple_reason(played, selection)):
            invalid = base.invalid | open_cells(base, selection)
            board = replace(base, areas=(), invalid=invalid, labels=(), language="", name="")
            problem = problem_of(as_played(board, flip))
            care = FOR_DATED_CARDS if base.areas else FOR_CARDS
            lowered = attempt < LOWERING_ATTEMPTS and prefers_lowered
            solution = solution_for_card(problem, care, lowered, random, control)
            found = labelled(board, problem, solution or [])
        if not found:
            candidates.remove(selection)
            continue
        solvable = True
        to_lay = max(1, round(share * len(found)))
        if clues:
            given = None
            if base.depth > 1:
                given = _first_built(board, found, to_lay, attempt < LOWERING_ATTEMPTS, control)
                if given is None:
                    continue
            card = _thin_out_clues(board, found, given, to_lay, random, control)
            clue_attempts = CLUE_ATTEMPTS if base.depth == 1 else SOLID_CLUE_ATTEMPTS
            if card is not None and not card.clues and attempt < clue_attempts:
                continue
        else:
            if all(kind.most == 1 for kind in problem.kinds):
                to_lay = min(to_lay, MOST_DIFFERENT_TO_LAY)
            card = _lift_pieces(board, found, to_lay, attempt, grader, random, control)
            graded += 1
            if card is not None and _pieces_left(card, board, found) < to_lay:
                short.append((_pieces_left(card, board, found), _dated(card, base, selection)))
                card = None
        if card is not None:
            return _dated(card, base, selection)
        if graded >= (FULL_SHARE_ATTEMPTS if short else GRADED_ATTEMPTS):
            break
    if short:
        return max(short, key=itemgetter(0))[1]
    if not solvable:
        raise InputError("found no solution of this puzzle with a piece to lay")
    if grader.level is Level.INTERMEDIATE and grader.levels_met == {Level.BEGINNER}:
        # It is the default level, which must serve for the smallest board too.
        return generate(seed, level=Level.BEGINNER, base=base, flip=flip, control=control)
    others = [str(other) for other in Level if other in grader.levels_met - {grader.level}]
    advice = f"it has {listed(others)} ones" if others else "try another level"
    raise InputError(f"found no {grader.level} puzzle with one solution on this board: {advice}")


def _pieces_left(card: Challenge, board: Challenge, solution: list[LaidPiece]) -> int:
    return len(solution) - (len(placed_cells(card)) - len(placed_cells(board)))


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


def _first_built(
    board: Challenge, solution: list[LaidPiece], to_lay: int, must_lower: bool, control: Control
) -> list[LaidPiece] | None:
    """The pieces to give: those of the first steps. None unless they stand by themselves, and the
    rest can be added without moving them."""
    given = list(chain(*_in_building_order(board, solution, control)))[:-to_lay]
    return given if _can_build_on(board, solution, given, must_lower, control) else None


def _in_building_order(
    board: Challenge, solution: list[LaidPiece], control: Control
) -> list[list[LaidPiece]]:
    """The pieces that each step adds. There are none if the solution locks."""
    # Flat boards start sooner without it.
    from puzzles._tile.search.building.builder import Builder

    builder, placed = Builder(board.lattice, board.board, control), placed_cells(board)
    pieces = [*placed, *(laid.cells for laid in solution)]
    steps = builder.building(pieces, range(len(placed))).steps
    there = set(range(len(placed)))
    groups = []
    for step in steps:
        if added := [index for index in step.pieces if index not in there]:
            groups.append([solution[index - len(placed)] for index in added])
            there.update(added)
    return groups


def _can_build_on(
    board: Challenge,
    solution: list[LaidPiece],
    given: list[LaidPiece],
    must_lower: bool,
    control: Control,
) -> bool:
    from puzzles._tile.search.building.builder import Builder, Needs

    builder, placed = Builder(board.lattice, board.board, control), placed_cells(board)
    if builder.lowering.hanging([laid.cells for laid in given], placed):
        return False
    pieces = [*placed, *(laid.cells for laid in solution)]
    there = [*range(len(placed)), *(len(placed) + solution.index(laid) for laid in given)]
    needs, _ = builder.difficulty(pieces, there)
    return needs <= (Needs.LOWERING if must_lower and board.lattice.slides else Needs.SEVERAL_MOVES)


def _lift_pieces(
    board: Challenge,
    solution: list[LaidPiece],
    to_lay: int,
    attempt: int,
    grader: Grader,
    random: "Random",
    control: Control,
) -> Challenge | None:
    """A flat board's pieces are lifted in random order, and a solid's from the top down."""
    if board.depth == 1:
        order = random.sample(sorted(solution, key=lambda laid: laid.piece or 0), len(solution))
        given = pieces_to_give(board, [[laid] for laid in order], to_lay, grader)
    else:
        groups = _in_building_order(board, solution, control)[::-1]
        must_lower = attempt < LOWERING_ATTEMPTS
        can_give = partial(_can_build_on, board, solution, must_lower=must_lower, control=control)
        given = pieces_to_give(board, groups, to_lay, grader, can_give)
    if given is None:
        return None
    return with_placed(board, [laid for laid in solution if laid in given])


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

    if is_unique({}):
        return card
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
            return replace(card, clues=[*clues.items(), *board.clues])
