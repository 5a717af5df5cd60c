"""From the searches' solutions to grids of labels. The rules check each on its way."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from puzzles._core.memo import memoised
from puzzles._tile.lattices.base import reading_order
from puzzles._tile.model import Challenge, stock_of
from puzzles._tile.problem import Kind, Lying, Problem, Solution
from puzzles._tile.rules.solutions import Judge, require_solution
from puzzles._tile.tiling import Grids, Labels, Laid, Tiling


def tilings(challenge: Challenge, problem: Problem, found: Iterable[Solution]) -> Iterator[Tiling]:
    judge, grids = Judge(problem), Grids(challenge, problem.opened)
    given = Labels(challenge).placed() if problem.given else {}
    placed = [(label, grids.places(cells)) for label, cells in given.items()]
    pieces = [stock_of(challenge)[index] for kind in problem.kinds for index in kind.members]
    # Where every kind is one piece, a placement has the same label in every solution.
    are_single = (
        len(pieces) == len(problem.kinds)
        and all(at.most == 1 for at in pieces)
        and not challenge.gaps
    )

    @memoised
    def drawn(placement: Lying) -> tuple[str, list[int]]:
        return pieces[placement[0]].name, grids.places(placement[1])

    for solution in found:
        require_solution(judge, solution)
        if are_single:
            yield grids.of([*placed, *map(drawn, solution)])
        else:
            laid = labelled(challenge, problem, solution).items()
            yield grids.of(placed + [(label, grids.places(cells)) for label, cells in laid])


def labelled(
    challenge: Challenge, problem: Problem, solution: Solution, taken: Collection[str] = ()
) -> Laid:
    """Equal pieces take their labels in reading order. `taken` ones are in lower case."""
    names = Labels(challenge)
    every = (_labels_for(challenge, names, kind) for kind in problem.kinds)
    labels = [(label for label in own if label.casefold() not in taken) for own in every]
    return {
        next(labels[kind]): cells
        for kind, cells in sorted(solution, key=lambda piece: min(map(reading_order, piece[1])))
        if not problem.kinds[kind].is_gap
    }


def _labels_for(challenge: Challenge, labels: Labels, kind: Kind) -> Iterator[str]:
    """The label of each copy of a kind, with those that must be used first."""
    stock = stock_of(challenge)
    for is_owed in (True, False):
        for index in kind.members:
            placed, least = len(stock[index].placed), stock[index].least
            if least > placed or not is_owed:
                span = (placed, least) if is_owed else (max(placed, least), None)
                yield from islice(labels.of(index), *span)
