"""Deductions in a player's words."""

from collections.abc import Collection

from puzzles._core.control import Control
from puzzles._core.outcomes import Reason
from puzzles._core.text import plural
from puzzles._tile.lattices.base import Cell, reading_order
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.faults import named
from puzzles._tile.model.piece_labels import LaidPiece, in_words
from puzzles._tile.rules.problem import Copies, Problem
from puzzles._tile.search.counting.scheduler import count_within
from puzzles._tile.search.deductions import Deduction, Trouble, why_lost
from puzzles._tile.search.race import MILLISECOND

_EFFORT_FOR_SECOND_SOLUTION = 5 * MILLISECOND
_MOST_CELLS_FOR_SECOND_SOLUTION = 100  # On more, setting up the search alone takes too long.


def step_reason(challenge: Challenge, rest: Problem, step: Deduction, piece: LaidPiece) -> Reason:
    """`piece` is the step's placement, with its label."""
    name, cell = named(challenge, piece), step.need.cell
    facts = {"piece": piece.label, **_rivals_as_facts(challenge, rest, step)}
    if cell is None:
        if step.rivals:
            kind, message = "other_places_fail", f"anywhere else, {name} {_failure(step)}"
        else:
            kind, message = "only_place", f"{name} fits nowhere else"
        return Reason(kind, _under_clues(rest, message), f"look for a place for {name}", (), facts)
    where = _cell_in_words(challenge, cell)
    assert step.placement, "a step has one"
    if rest.kinds[step.placement[0]].most > 1:
        name = f"a piece shaped like {name}"
    if step.rivals:
        kind, message = "other_covers_fail", f"any other way to cover {where} {_failure(step)}"
    else:
        kind = "only_cover"
        message = f"only {name} can cover {where}, and it fits there in just one way"
    return Reason(kind, _under_clues(rest, message), f"look at {where}", (cell,), facts)


def free_choice(
    challenge: Challenge, rest: Problem, piece: LaidPiece, control: Control
) -> Reason | None:
    """For a step that was not deduced, if a short search finds a second solution."""
    if len(rest.cells) > _MOST_CELLS_FOR_SECOND_SOLUTION:
        return None
    if count_within(rest, 2, _EFFORT_FOR_SECOND_SOLUTION, control) != 2:
        return None
    message = "there is more than one way to finish, and this piece is part of one of them"
    return Reason(
        "choice", message, f"try {named(challenge, piece)} next", (), {"piece": piece.label}
    )


def dead_end_reason(challenge: Challenge, rest: Problem) -> Reason | None:
    lost = why_lost(rest)
    if lost is None:
        return None
    if isinstance(lost, Trouble):
        return _trouble_reason(challenge, rest, lost)
    facts, cell = _rivals_as_facts(challenge, rest, lost), lost.need.cell
    if cell is not None:
        where = _cell_in_words(challenge, cell)
        message = _under_clues(rest, f"every way to cover {where} {_failure(lost)}")
        return Reason("all_covers_fail", message, f"look at {where}", (cell,), facts)
    piece = _piece_of(challenge, rest, lost.need.kind)
    name = _kind_in_words(challenge, rest, lost.need.kind)
    message = _under_clues(rest, f"wherever it goes, {name} {_failure(lost)}")
    nudge = f"look for a place for {name}"
    return Reason("all_places_fail", message, nudge, (), {"piece": piece.name, **facts})


def _trouble_reason(challenge: Challenge, rest: Problem, trouble: Trouble) -> Reason:
    if trouble.what == "no_room":
        piece = _piece_of(challenge, rest, trouble.kind)
        name = _kind_in_words(challenge, rest, trouble.kind)
        message = _under_clues(rest, f"there is no room left for {name}")
        nudge = f"look for a place for {name}"
        return Reason("no_room", message, nudge, (), {"piece": piece.name})
    where, size = _cell_in_words(challenge, trouble.cells[0]), len(trouble.cells)
    if trouble.what == "uncoverable":
        message = _under_clues(rest, f"no piece that is left can cover {where}")
        return Reason("uncoverable", message, f"look at {where}", trouble.cells)
    message = (
        f"{where} is in a closed-off space of {plural(size, 'cell')}, "
        "and the pieces that are left cannot fill it"
    )
    return Reason("pocket", message, f"look at {where}", trouble.cells, {"size": size})


def _failure(deduction: Deduction) -> str:
    """What each of the rivals does."""
    if moves := deduction.forced_moves:
        when = "one piece later" if moves == 1 else f"{moves} pieces later, or sooner"
        return f"gets you stuck {when}"
    troubles = {trouble.what for trouble in deduction.rivals.values()}
    if troubles == {"pocket"}:
        return "closes off a space that the other pieces cannot fill"
    if troubles == {"no_room"}:
        return "leaves no room for another piece"
    if "no_room" in troubles:
        return "leaves a space that the other pieces cannot fill, or no room for one of them"
    return "leaves a space that the other pieces cannot fill"


def _rivals_as_facts(
    challenge: Challenge, rest: Problem, deduction: Deduction
) -> dict[str, object]:
    if not deduction.rivals:
        return {}
    ways = [
        {
            "piece": _piece_of(challenge, rest, kind).name,
            "cells": _in_order(cells),
            "trouble": trouble.what,
        }
        for (kind, cells), trouble in deduction.rivals.items()
    ]
    return {"failing_ways": ways, "forced_moves": deduction.forced_moves}


def _piece_of(challenge: Challenge, rest: Problem, kind: int | None) -> Copies:
    assert kind is not None, "a need without a cell has a kind"
    return stock_of(challenge)[rest.kinds[kind].members[-1]]


def _kind_in_words(challenge: Challenge, rest: Problem, kind: int | None) -> str:
    """Of equal pieces, the one that is named may be on the board already."""
    name = in_words(_piece_of(challenge, rest, kind))
    has_equals = kind is not None and len(rest.kinds[kind].members) > 1
    return f"a piece shaped like {name}" if has_equals else name


def _cell_in_words(challenge: Challenge, cell: Cell) -> str:
    label = printed_labels(challenge).get(cell)
    return f'the "{label}" cell' if label else f"the cell at {challenge.lattice.describe(cell)}"


def _under_clues(rest: Problem, message: str) -> str:
    return f"with these clues, {message}" if rest.clues else message


def _in_order(cells: Collection[Cell]) -> list[Cell]:
    return sorted(cells, key=reading_order)
