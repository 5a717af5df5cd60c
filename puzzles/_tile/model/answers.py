"""From the searches' solutions to grids of labels. The rules check each on its way."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat

from puzzles._core.memo import memoised
from puzzles._tile.lattices.base import reading_order
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.piece_labels import Labels, LaidPiece
from puzzles._tile.model.tiling import Grids, Tiling, first_cell_order
from puzzles._tile.rules.problem import Kind, KindPlacement, Problem, Solution
from puzzles._tile.rules.solutions import Judge, require_solution


def tilings(challenge: Challenge, problem: Problem, found: Iterable[Solution]) -> Iterator[Tiling]:
    judge, grids, stock = Judge(problem), Grids(challenge, problem.opened), stock_of(challenge)
    placed = Labels(challenge).placed() if problem.given else []
    # Where every kind is one piece, a placement has the same label in every solution.
    are_single = not challenge.placed_labels and all(
        len(kind.members) == 1 and stock[kind.members[0]].most == 1 for kind in problem.kinds
    )
    first_cell = memoised(first_cell_order)

    @memoised
    def laid_singly(placement: KindPlacement) -> LaidPiece:
        kind, cells = placement
        (index,) = problem.kinds[kind].members
        return LaidPiece(stock[index].name, cells, index)

    for solution in found:
        require_solution(judge, solution)
        if are_single:
            laid = list(map(laid_singly, solution))
        else:
            laid = labelled(challenge, problem, solution, [piece.label for piece in placed])
        yield grids.with_pieces(sorted(placed + laid, key=first_cell))


def labelled(
    challenge: Challenge, problem: Problem, solution: Solution, taken: Iterable[str] = ()
) -> list[LaidPiece]:
    """In reading order, in which equal pieces take their labels. None gets one that is `taken`."""
    labels = Labels(challenge)
    used = {label.casefold() for label in taken}
    spare = labels.spare()
    choices: dict[int, Iterator[tuple[str, int]]] = {}
    found = []
    for index, cells in sorted(solution, key=lambda piece: min(map(reading_order, piece[1]))):
        kind = problem.kinds[index]
        if kind.is_gap:
            continue
        if index not in choices:
            every = chain(_labels_for(challenge, labels, kind), zip(spare, repeat(kind.members[0])))
            choices[index] = ((label, n) for label, n in every if label.casefold() not in used)
        label, piece = next(choices[index])
        found.append(LaidPiece(label, cells, piece))
    return found


def _labels_for(challenge: Challenge, labels: Labels, kind: Kind) -> Iterator[tuple[str, int]]:
    """The label and the piece of each copy of a kind, with those that must be used first."""
    stock = stock_of(challenge)
    for index in kind.members:
        piece = stock[index]
        for label in islice(labels.of(index), len(piece.placed), piece.least):
            yield label, index
    for index in kind.members:
        piece = stock[index]
        for label in islice(labels.of(index), max(len(piece.placed), piece.least), None):
            yield label, index
