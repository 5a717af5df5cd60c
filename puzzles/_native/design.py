"""Counts for many sets of pieces, in the terms of csrc/design/design.h."""

from collections.abc import Sequence

from puzzles._core.control import Control
from puzzles._native.bridge import ffi, lib, run_if_it_fits

MAX_CELLS: int = lib.DESIGN_MAX_CELLS
MAX_AREAS: int = lib.DESIGN_MAX_AREAS
MAX_NUMBER: int = lib.DESIGN_MAX_NUMBER


class Halves:
    """`fields` are the numbers of `struct design_problem`."""

    def __init__(
        self,
        cells: Sequence[tuple[int, ...]],
        placements: Sequence[tuple[int, ...]],
        stock_after: Sequence[int],
        once: Sequence[int],
        control: Control,
        **fields: int,
    ) -> None:
        arrays = {
            "cell": ffi.new("struct design_cell[]", cells),
            "placement": ffi.new("struct design_placement[]", placements),
            "stock_after": ffi.new("int[]", stock_after),
            "once": ffi.new("uint64_t[]", once),
        }
        sizes = {"cells": len(cells), "placements": len(placements)}
        problem = ffi.new("struct design_problem *", {**fields, **arrays, **sizes})
        handle = ffi.new("struct design **")
        self._design, self._selections = None, fields["selections"]
        if run_if_it_fits(lib.design_new, problem, handle, control=control) is not None:
            self._design = ffi.gc(handle[0], lib.design_free)

    def count(self, kinds: Sequence[int], control: Control) -> list[int] | None:
        """By selection, or None if its memory is too little. The kinds are in rising order."""
        if self._design is None:
            return None
        counts, given = ffi.new("uint64_t[]", self._selections), ffi.new("int[]", kinds)
        arguments = self._design, given, len(kinds), counts
        if run_if_it_fits(lib.design_count, *arguments, control=control) is None:
            return None
        return list(ffi.unpack(counts, self._selections))
