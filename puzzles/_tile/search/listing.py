"""Every solution of a cover, found as it is asked for."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

from puzzles._core.cells import Shape
from puzzles._core.control import Control
from puzzles._native.tile import Run
from puzzles._tile.search.areas import can_add_up
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.finding import settle
from puzzles._tile.search.race import Contender, finish, race
from puzzles._tile.search.sweeper import BESIDE_THE_BEAM, Sweeper
from puzzles._tile.search.symmetry import Symmetry, kind_images

P = TypeVar("P")
K = TypeVar("K", bound=Hashable)

_LARGEST_BATCH = 128


class _Pieces(dict[K, P]):
    """Works each value out when it is first asked for."""

    def __init__(self, make: Callable[[K], P]) -> None:
        self._make = make

    def __missing__(self, key: K) -> P:
        self[key] = piece = self._make(key)
        return piece


def every_solution(
    cover: Cover, control: Control, as_piece: Callable[[int, Shape], P]
) -> Iterator[list[P]]:
    """`as_piece` makes what the caller wants to know of a placement."""
    if not can_add_up(cover):
        return
    if not cover.cells:
        yield []
        return
    encoding = Encoding(cover.narrowed())
    with Sweeper(encoding, control, memo_share=BESIDE_THE_BEAM) as sweeper:
        rivals = [(1.0, _first_runs(sweeper, control)), (0.5, _none(cover, control))]
        runs = finish(race(rivals), control)
        pinned, views = sweeper.plan.pinned, _views(sweeper, as_piece)
        # The sweep has the pinned piece at one placement of each class. Symmetries give the rest.
        classes: _Pieces[int, list[_Pieces[int, P]]] = _Pieces(
            lambda placement: _different_views(*encoding.piece(placement), pinned, views)
        )
        plain = [pieces for _, pieces in views[:1]]
        while runs:
            for run in runs:
                for pieces in next(filter(None, map(classes.__getitem__, run)), plain):
                    yield list(map(pieces.__getitem__, run))
            wanted = min(_LARGEST_BATCH, 2 * len(runs))
            runs = _next_runs(sweeper, control, runs[-1], wanted)


def _first_runs(sweeper: Sweeper, control: Control) -> Contender[list[Run]]:
    while not (runs := sweeper.sweep.runs(control, effort=sweeper.slice)) and sweeper.sweep.paused:
        yield from sweeper.rest()
    return runs


def _next_runs(sweeper: Sweeper, control: Control, last: Run, wanted: int) -> list[Run]:
    """A batch ends early rather than keep the solutions in it waiting."""
    sweep = sweeper.sweep
    runs = sweep.runs(control, wanted=wanted, after=last, effort=10 * sweeper.slice)
    return runs if runs or not sweep.paused else sweep.runs(control, after=last)


def _none(cover: Cover, control: Control) -> Contender[list[Run]]:
    """No runs, if the other searches show that there is no solution."""
    yield 0
    verdict = yield from settle(cover, control, memo_share=0.1)
    return [] if verdict and verdict.solution is None else None


def _views(
    sweeper: Sweeper, as_piece: Callable[[int, Shape], P]
) -> list[tuple[Symmetry | None, _Pieces[int, P]]]:
    """For each symmetry of the plan, the pieces that it makes of the sweep's placements."""
    encoding, cover = sweeper.encoding, sweeper.encoding.cover

    def view(symmetry: Symmetry) -> _Pieces[int, P]:
        kinds = kind_images(cover, symmetry)

        def moved(placement: int) -> P:
            kind, cells = encoding.piece(placement)
            image = kinds[kind]
            assert image is not None, "the plan's symmetries keep the stock"
            return as_piece(image, symmetry.image(cells))

        return _Pieces(moved)

    unmoved: _Pieces[int, P] = _Pieces(lambda placement: as_piece(*encoding.piece(placement)))
    return [(None, unmoved), *((symmetry, view(symmetry)) for symmetry in sweeper.plan.symmetries)]


def _different_views(
    kind: int, cells: Shape, pinned: int, views: Sequence[tuple[Symmetry | None, _Pieces[int, P]]]
) -> list[_Pieces[int, P]]:
    """One view for each image of the pinned piece; none for any other piece."""
    by_image: dict[Shape, _Pieces[int, P]] = {}
    for symmetry, pieces in views if kind == pinned else ():
        by_image.setdefault(symmetry.image(cells) if symmetry else cells, pieces)
    return list(by_image.values())
