"""`solve --most` and `solve --smallest`, and how their grids are read back."""

from puzzles._core.errors import TimedOut
from puzzles._core.grid_answers import read_grid_answer
from puzzles._core.outcomes import Fault
from puzzles._core.text import plural
from puzzles._protocol.puzzle import Request
from puzzles._protocol.report import Report, Status, failure_report
from puzzles._tile.commands.fields import solution_fields
from puzzles._tile.drawing.boards import draw_tiling
from puzzles._tile.formats.grids import box_size, parse_answer
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.selections import Selection, open_cells
from puzzles._tile.model.tiling import Tiling, challenge_of, pieces_of
from puzzles._tile.verbs.best import Form, boxed, most, smallest
from puzzles._tile.verbs.check import check


def most_report(challenge: Challenge, selection: Selection, request: Request) -> Report | None:
    best = most(challenge, leave=selection, control=request.control)
    if best is None:
        return None
    cells = len(challenge.board - open_cells(challenge, selection))
    laid = plural(len(pieces_of(best.solution)), "piece")
    note = f"{best.covered:,} of {plural(cells, 'cell')} covered, with {laid}: "
    fields: dict[str, object] = {
        "covered": best.covered,
        "cells": cells,
        "proved_best": best.proved,
    }
    if not best.proved:
        note += "the best so far, as time ran out; more may be possible"
        stopped = failure_report(TimedOut("out of time"), None).fields
        report = _report(challenge, best.solution, note, {**fields, **stopped}, request)
        return report._replace(status=Status.TIMEOUT)
    note += "proved best" + ("" if best.all_used else "; not all fit, so some had to stay out")
    return _report(challenge, best.solution, note, fields, request)


def smallest_report(challenge: Challenge, form: Form, request: Request) -> Report:
    width, height, box, solution = smallest(challenge, form, control=request.control)
    note = f"the smallest {form} is {width}x{height}"
    return _report(box, solution, note, {"width": width, "height": height}, request)


def parse_box(pieces: Challenge, source: str | bytes) -> Tiling:
    def read_rows(text: str) -> Tiling:
        return parse_answer(boxed(pieces, *box_size(pieces, text)), text)

    return read_grid_answer(source, read_rows)


def box_fault(answer: Tiling, form: Form) -> Fault | None:
    """For a grid from `parse_box`. Whether a smaller box would do is not asked."""
    box = challenge_of(answer)
    assert box
    width = len(box.board) // box.lattice.facings // box.height
    if form == "square" and width != box.height:
        return Fault("size", f"the grid is {width} by {box.height}, which is no square")
    return check(box, answer)


def _report(
    challenge: Challenge, solution: Tiling, note: str, fields: dict[str, object], request: Request
) -> Report:
    drawings = [draw_tiling(solution)] if request.draw else []
    fields = solution_fields(challenge, solution) | fields
    return Report(Status.SOLVED, f"{solution}\n", note, fields, drawings)
