"""A lattice that the product has never heard of needs no change to the rules or the searches."""

from itertools import product
from typing import ClassVar

from puzzles import Control
from puzzles._tile.lattices import Lattice
from puzzles._tile.rules.problem import Copies, posed
from puzzles._tile.rules.proofs import proof_fault
from puzzles._tile.rules.solutions import Judge
from puzzles._tile.search import planner
from puzzles._tile.search.counting.distinct import count_classes
from puzzles._tile.search.counting.scheduler import count
from puzzles._tile.search.listing import every_solution
from puzzles._tile.search.proving.prover import prove
from puzzles._tile.search.race import finish


class Crates(Lattice):
    """Stacked crates, which turn on the spot and are never tipped over."""

    grid = "crate"
    dimensions = 3
    lines: ClassVar = {(1, 0, 0): 1, (0, 1, 0): 1, (0, 0, 1): 1}

    def neighbours(self, cell):
        return [
            at
            for line in self.lines
            for way in (1, -1)
            for at in self.slid([cell], [way * n for n in line])
        ]


LYING = Copies(frozenset({(0, 0, 0), (1, 0, 0)}), 0, None)
STANDING = Copies(frozenset({(0, 0, 0), (0, 0, 1)}), 0, None)


def stack(*sides, without=()):
    return posed(Crates(), set(product(*map(range, sides))) - set(without), [LYING, STANDING])


def test_it_is_counted():
    assert count(stack(2, 2, 2), Control()).solutions == 9
    assert count(stack(4, 4, 4), Control(), jobs=2).solutions == 5_051_532_105
    assert (
        count_classes(
            stack(2, 2, 2), True, 9, lambda part: count(part, Control()).solutions, Control()
        )
        == 4
    )


def test_it_is_solved_and_checked():
    problem = stack(3, 2, 2)
    first, *rest = planner.find(problem, Control())
    assert Judge(problem).breach([first, *rest]) is None
    assert Judge(problem).breach(rest).rule == "uncovered"
    assert Judge(problem).breach([(1 - first[0], first[1]), *rest]).rule == "shape"
    assert len(set(map(frozenset, every_solution(problem, Control())))) == 32


def test_it_is_ruled_out():
    problem = stack(4, 4, 4, without=[(0, 0, 0), (3, 3, 0)])
    assert planner.find(problem, Control()) is None
    assert proof_fault(problem, finish(prove(problem.narrowed(), Control()), Control())) is None
