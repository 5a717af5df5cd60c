"""Deductions as a player is told them."""

from collections.abc import Iterable

from puzzles._core.cells import describe
from puzzles._core.outcomes import Reason
from puzzles._core.text import plural
from puzzles._fold.deduce import Deduction, Rule, easiest, hopeless_cell, sizes_add_up
from puzzles._fold.model import DIRECTIONS, Challenge
from puzzles._fold.prospects import Prospects, Shape, each_cell, prospects_of

SEVERAL = Reason(
    "several",
    "there is more than one way to fill the grid from here, and this is one of them",
    "there is more than one way to fill the grid from here, so try a fold that fits",
)


def forced_fold(grid: Challenge) -> tuple[str, Reason] | None:
    """The fold that is easiest to deduce in a grid that can be filled, if any is."""
    prospects = prospects_of(grid)
    deduction = easiest(prospects) if prospects else None
    if prospects is None or deduction is None:
        return None
    if deduction.rule is Rule.SIZE:
        return deduction.fold, _size(prospects, deduction)
    if deduction.rule is Rule.TRIAL:
        return deduction.fold, _trial(prospects, deduction)
    return deduction.fold, _only_colour(prospects, deduction)


def _only_colour(prospects: Prospects, deduction: Deduction) -> Reason:
    colour, direction = deduction.fold[0], DIRECTIONS[deduction.fold[1]]
    cells = prospects.places(deduction.cell)
    place = describe(cells[0])
    how = f"it must fold {direction} to get there"
    if deduction.folds_away > 1:
        ways = list(prospects.ways_to(deduction.cell))
        route = ways[0].folds
        if route[0] != deduction.fold:
            route = ways[0].down + ways[0].across
        how = f"it gets there by folding {_directions(route)}"
        if len(ways) > 1:
            how = f"it cannot get there without this fold (one way is {_directions(route)})"
    return Reason(
        "only_colour",
        f"only {colour} can reach {place}, and {how}",
        f"look at {place}: which colour can reach it?",
        cells,
        {"fold": deduction.fold},
    )


def _size(prospects: Prospects, deduction: Deduction) -> Reason:
    colour, direction = deduction.fold[0], DIRECTIONS[deduction.fold[1]]
    area = prospects.area()
    return Reason(
        "size",
        f"all {area} cells need a tile and each fold doubles a colour, which only adds up if "
        f"{colour} grows to at least {deduction.size} tiles, so {colour} must fold {direction}",
        f"count the cells: how big must {colour} grow?",
        prospects.places(prospects.shapes[colour][0].cells),
        {"fold": deduction.fold, "size": deduction.size},
    )


def _trial(prospects: Prospects, deduction: Deduction) -> Reason:
    colour, direction = deduction.fold[0], DIRECTIONS[deduction.fold[1]]
    cells = prospects.places(deduction.cell)
    place = describe(cells[0])
    return Reason(
        "other_ways_fail",
        f"{colour} must fold {direction} to fill {place}, because the other ways go wrong: if "
        + _losses(prospects, deduction.wrong_ways),
        f"look at {place}: try each way to fill it",
        cells,
        {"fold": deduction.fold, "ways": [list(way.folds) for way in deduction.wrong_ways]},
    )


def why_lost(grid: Challenge) -> Reason | None:
    """A short proof that the grid cannot be filled, if there is one."""
    prospects = prospects_of(grid)
    if prospects is None:
        return None
    if unreachable := prospects.unreachable:
        cells = prospects.places(unreachable)
        place = describe(cells[0])
        nudge = f"look at {place}: can any colour reach it?"
        return Reason("unreachable", f"no colour can reach {place}", nudge, cells)
    if not sizes_add_up(prospects):
        area = plural(prospects.area(), "cell")
        message = f"each fold doubles a colour, and no folds that fit can fill exactly {area}"
        return Reason("wrong_sizes", message, "count the cells: how big can each colour grow?")
    if hopeless := hopeless_cell(prospects):
        cell, ways = hopeless
        cells = prospects.places(cell)
        place = describe(cells[0])
        return Reason(
            "all_ways_fail",
            f"every way to fill {place} goes wrong: if {_losses(prospects, ways)}",
            f"look at {place}: try each way to fill it",
            cells,
            {"ways": [list(way.folds) for way in ways]},
        )
    return None


def too_long(folds: int, least: int) -> Reason:
    return Reason(
        "not_fewest",
        f"this way takes at least {plural(folds, 'fold')} in all, but {least} would do",
        "count the folds: there is a shorter way",
        facts={"folds": folds, "least": least},
    )


def _losses(prospects: Prospects, ways: Iterable[Shape]) -> str:
    """What goes wrong with each of these ways, to follow an "if"."""
    losses = []
    for way in ways:
        cut_off = next(each_cell(prospects.after(way.folds).unreachable))
        place = describe(prospects.places(cut_off)[0])
        colour, folds = way.folds[0][0], " then ".join(DIRECTIONS[fold[1]] for fold in way.folds)
        losses.append(f"{colour} folds {folds}, no colour can reach {place}")
    return ", and if ".join(losses)


def _directions(folds: Iterable[str]) -> str:
    return ", then ".join(DIRECTIONS[fold[1]] for fold in folds)
