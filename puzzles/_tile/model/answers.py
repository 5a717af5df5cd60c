"""From the searches' solutions to grids of labels. The rules check each on its way."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat

from puzzles._core.memo import memoised
from puzzles._tile.lattices.base import reading_order
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.piece_labels import Group, Labels
from puzzles._tile.model.tiling import Grids, Tiling
from puzzles._tile.rules.problem import Kind, Lying, Problem, Solution
from puzzles._tile.rules.solutions import Judge, require_solution


def tilings(challenge: Challenge, problem: Problem, found: Iterable[Solution]) -> Iterator[Tiling]:
    judge, grids = Judge(problem), Grids(challenge, problem.opened)
    given = Labels(challenge).placed() if problem.given else []
    placed = [(group.label, grids.places(group.cells)) for group in given]
    pieces = [stock_of(challenge)[index] for kind in problem.kinds for index in kind.members]
    # Where every kind is one piece, a placement has the same label in every solution.
    are_single = len(pieces) == len(problem.kinds) and all(piece.most == 1 for piece in pieces)
    are_single &= not (challenge.gaps or challenge.placed_labels)

    @memoised
    def drawn(placement: Lying) -> tuple[str, list[int]]:
        return pieces[placement[0]].name, grids.places(placement[1])

    for solution in found:
        require_solution(judge, solution)
        if are_single:
            yield grids.of([*placed, *map(drawn, solution)])
        else:
            laid = labelled(challenge, problem, solution, [label for label, _ in placed])
            yield grids.of(placed + [(label, grids.places(cells)) for label, cells, _ in laid])


def labelled(
    challenge: Challenge, problem: Problem, solution: Solution, taken: Iterable[str] = ()
) -> list[Group]:
    """In reading order, in which equal pieces take their labels. None gets one that is `taken`."""
    labels, used = Labels(challenge), {label.casefold() for label in taken}
    spare, choices = labels.spare(), dict[int, Iterator[tuple[str, int]]]()
    found = []
    for index, cells in sorted(solution, key=lambda piece: min(map(reading_order, piece[1]))):
        if not (kind := problem.kinds[index]).is_gap:
            if index not in choices:
                every = chain(
                    _labels_for(challenge, labels, kind), zip(spare, repeat(kind.members[0]))
                )
                choices[index] = (each for each in every if each[0].casefold() not in used)
            label, piece = next(choices[index])
            found.append(Group(label, cells, piece))
    return found


def _labels_for(challenge: Challenge, labels: Labels, kind: Kind) -> Iterator[tuple[str, int]]:
    """The label and the piece of each copy of a kind, with those that must be used first."""
    stock = stock_of(challenge)
    for is_owed in (True, False):
        for index in kind.members:
            placed, least = len(stock[index].placed), stock[index].least
            if least > placed or not is_owed:
                span = (placed, least) if is_owed else (max(placed, least), None)
                yield from zip(islice(labels.of(index), *span), repeat(index))
