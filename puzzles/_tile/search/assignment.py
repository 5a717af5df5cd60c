"""What the planner gives an engine."""

from collections.abc import Callable
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.race import Search, Verdict

# Shares of the budget. One search can have the most while another has little.
LITTLE_MEMORY, MOST_MEMORY = 0.04, 0.75


class Assignment(NamedTuple):
    """A narrowed problem that has cells, and the engine's share of the memory budget."""

    encoding: Encoding
    control: Control
    memory: float = 0.5
    seed: int = 0

    @property
    def problem(self) -> Problem:
        return self.encoding.problem


Engine = Callable[[Assignment], Search[Verdict]]
