"""xcover and CP-SAT on a tiling, each on one core and from our list of its placements.

Each side is timed to its verdict, with the building of its own model. Ours also has to list the
placements and to check the result.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import islice
from multiprocessing import get_context
from typing import Any
from warnings import catch_warnings

from bench.measure import duration, require, timed
from puzzles import tile
from puzzles._core.cells import Cell
from puzzles._tile.model.challenge import problem_of
from puzzles._tile.model.selections import Selection

SECONDS = 5  # A peer is cut off here.
CUT_OFF = f"over {SECONDS} s"


def is_listable(challenge: tile.Challenge) -> bool:
    """Whether its placements are few enough to hand to a peer."""
    cover = problem_of(challenge)
    return len(cover.cells) * sum(len(kind.shapes) for kind in cover.kinds) <= 1_000_000


def xcover_options(challenge: tile.Challenge) -> list[list[str]] | None:
    """None if the copies do not make a plain exact cover. A lone kind's follow from the area."""
    cover = problem_of(challenge).narrowed()
    options: list[list[str]] = []
    for index, kind in enumerate(cover.kinds):
        if len(cover.kinds) > 1 and (kind.least, kind.most) != (1, 1):
            return None
        piece = [f"piece {index}"] if len(cover.kinds) > 1 else []
        options += ([*piece, *map(str, cells)] for cells in cover.placements(kind))
    return options


def by_xcover(challenge: tile.Challenge, limit: int | None) -> tuple[str, int | None]:
    """Its time, and how many solutions it lists."""
    if (options := xcover_options(challenge)) is None:
        return "takes no copies", None
    with catch_warnings(action="ignore"):
        import xcover

        list(xcover.covers([["a"], ["b"], ["a", "b"]]))  # It compiles before the clock starts.
        return _cut_off(lambda: sum(1 for _ in islice(xcover.covers(options), limit)))


def table_by_xcover(challenge: tile.Challenge) -> tuple[float, Counter[Selection]]:
    """One exact cover for all selections. Its time leaves out building the options and, after the
    first call, compiling."""
    import xcover

    opened = [
        (area.name, number, cell)
        for area in challenge.areas
        for number, cell in zip(area.numbers, area.cells, strict=True)
    ]
    options = [[name, str(cell)] for name, _, cell in opened]
    cover = problem_of(challenge)
    for index, kind in enumerate(cover.kinds):
        options += ([f"piece {index}", *map(str, cells)] for cells in cover.placements(kind))
    with catch_warnings(action="ignore"):
        seconds, covers = timed(lambda: list(xcover.covers(options)))
    return seconds, Counter(
        tuple(opened[i][1] for i in sorted(found) if i < len(opened)) for found in covers
    )


def by_cp_sat(challenge: tile.Challenge) -> tuple[str, int | None]:
    """Its time, with the solver's part in brackets; and 1 if it finds a solution or 0 if it shows
    that there is none."""
    from ortools.sat.python import cp_model

    cover = problem_of(challenge).narrowed()
    placements = [list(cover.placements(kind)) for kind in cover.kinds]

    def modelled() -> Any:
        model: Any = cp_model.CpModel()
        over: dict[Cell, list[Any]] = defaultdict(list)
        for kind, of_kind in zip(cover.kinds, placements, strict=True):
            laid = [model.new_bool_var("") for _ in of_kind]
            model.add_linear_constraint(cp_model.LinearExpr.sum(laid), kind.least, kind.most)
            for cells, is_laid in zip(of_kind, laid, strict=True):
                for cell in cells:
                    over[cell].append(is_laid)
        for cell in cover.cells:
            model.add_exactly_one(over[cell])
        return model

    building, model = timed(modelled)
    solver: Any = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, SECONDS
    solving, status = timed(lambda: solver.solve(model))
    if status == cp_model.UNKNOWN:
        return CUT_OFF, None
    require(status != cp_model.MODEL_INVALID, "CP-SAT refuses the model")
    time = f"{duration(building + solving)} ({duration(solving)})"
    return time, int(status != cp_model.INFEASIBLE)


def _cut_off(work: Callable[[], int]) -> tuple[str, int | None]:
    """In a copy of this process, since compiled code cannot be stopped from within."""
    context = get_context("fork")
    ours, theirs = context.Pipe()
    process = context.Process(target=lambda: theirs.send(timed(work)))
    process.start()
    theirs.close()  # So that a crash ends the wait with an error, and is not taken for a time-out.
    try:
        if not ours.poll(SECONDS):
            return CUT_OFF, None
        seconds, found = ours.recv()
        return duration(seconds), found
    finally:
        process.kill()
        process.join()
