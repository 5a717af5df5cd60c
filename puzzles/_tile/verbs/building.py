"""Whether a solid's solution can be built, and how."""

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.construction import building_of
from puzzles._tile.model.faults import position_fault
from puzzles._tile.model.tiling import Tiling, read_for, require_tiling
from puzzles._tile.search.building.builder import Building


def building(challenge: Challenge, solution: Tiling, *, control: Control | None = None) -> Building:
    """The steps that put a solid together. They name pieces by their indexes in `placements`."""
    require_tiling(challenge, solution)
    if challenge.lattice.dimensions == 2:
        raise InputError("building steps are for solids, and this puzzle is flat")
    solution = read_for(challenge, solution)
    if fault := position_fault(challenge, solution, None, finished=True):
        raise InputError(f"only a solution has building steps, and here {fault.message}")
    return building_of(challenge, solution, control)
