"""Finds one solution, or that there is none, by a race between the searches."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from puzzles._core.cells import Shape
from puzzles._core.control import Control
from puzzles._native.tile import Beam, Start, match
from puzzles._tile.search.areas import can_add_up, hollow, misfit
from puzzles._tile.search.cover import Cover, Solution
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.plans import Plan, orders
from puzzles._tile.search.race import MILLISECOND, Contender, after, finish, race
from puzzles._tile.search.sweeper import BESIDE_THE_BEAM, Sweeper, setting_up

_MOST_KINDS_SWEPT = 20  # With more, a sweep seldom ends, and the beam gets most of the effort.
_SPECIALISTS_SHARE = 2
_LARGEST_GROWTH = 4_000_000  # The beam's tables grow with the square of a piece's size.


class Verdict(NamedTuple):
    solution: Solution | None


def find(cover: Cover, control: Control, seed: int = 0) -> Solution | None:
    verdict = finish(settle(cover, control, seed=seed), control)
    assert verdict, "the sweep never gives up"
    return verdict.solution


def without_solution(
    whole: Cover, choices: Iterable[Shape], open_counts: Sequence[int], control: Control
) -> Iterator[bool]:
    """For each choice of open cells, whether the rest has no solution.

    One sweep serves them all, and keeps its dead ends. A choice that it does not settle at once
    gets a race of its own.
    """
    with ExitStack() as running:
        sweeper = None
        for opened in choices:
            if not (whole.numbers.keys() >= opened and can_add_up(whole, len(opened))):
                yield True
                continue
            if 0 < len(opened) < len(whole.cells):
                if sweeper is None:
                    encoding = Encoding(whole.narrowed(open_counts), left_open=max(open_counts))
                    plan = Plan(next(orders(whole)))
                    sweeper = running.enter_context(
                        Sweeper(encoding, control, plan, hasty=True, memo_share=0.1)
                    )
                start = Start([whole.numbers[cell] for cell in opened])
                found = sweeper.sweep.find(control, start, effort=sweeper.slice)
                if not sweeper.sweep.paused:
                    yield not found
                    continue
            yield find(whole.without(opened), control) is None


def settle(
    cover: Cover, control: Control, memo_share: float = BESIDE_THE_BEAM, seed: int = 0
) -> Contender[Verdict]:
    """Always ends in a verdict, in time: the sweep is complete."""
    if not can_add_up(cover):
        return Verdict(None)
    if not cover.cells:
        return Verdict([])
    encoding = Encoding(cover.narrowed())
    used = [kind for kind in encoding.cover.kinds if kind.most]
    is_sweepable = len(used) <= _MOST_KINDS_SWEPT
    sweeping = sweep(encoding, control, memo_share)
    if is_sweepable and (verdict := (yield from _head_start(sweeping))):
        return verdict
    entries = [
        (1 if is_sweepable else 0.1, sweeping),
        (0.6 if is_sweepable else 1, beam(encoding, control, seed)),
        (0.25 if is_sweepable else 0.08, after(MILLISECOND, disproof(encoding.cover, control))),
        *((_SPECIALISTS_SHARE, contender) for contender in _specialists(encoding, control)),
    ]
    return Verdict(None) if misfit(cover) else (yield from race(entries))


def sweep(encoding: Encoding, control: Control, memo_share: float) -> Contender[Verdict]:
    yield setting_up(encoding.cover)
    with Sweeper(encoding, control, memo_share=memo_share, hasty=True) as sweeper:
        while True:
            run = sweeper.sweep.find(control, effort=sweeper.slice)
            if not sweeper.sweep.paused:
                return Verdict(encoding.solution(run) if run else None)
            yield from sweeper.rest()


def beam(encoding: Encoding, control: Control, seed: int = 0) -> Contender[Verdict]:
    if sum(len(kind.shapes) * kind.size**2 for kind in encoding.cover.kinds) > _LARGEST_GROWTH:
        return None
    search, spent = Beam(encoding.problem, seed), 0
    while True:
        run, effort = search.attempt(control, max(3 * MILLISECOND, spent // 3))
        if run is not None:
            return Verdict(encoding.solution(run))
        spent += effort
        yield effort


def disproof(cover: Cover, control: Control) -> Contender[Verdict]:
    from puzzles._tile.proofs.prover import prove  # Easy boards are done before they need it.

    return Verdict(None) if hollow(cover) or (yield from prove(cover, control)) else None


def _head_start(sweeping: Contender[Verdict]) -> Contender[Verdict]:
    """Setting up and one slice, which is all that most boards need."""
    try:
        yield next(sweeping)
        yield next(sweeping)
    except StopIteration as end:
        verdict: Verdict = end.value
        return verdict
    return None


def _specialists(encoding: Encoding, control: Control) -> Iterator[Contender[Verdict]]:
    from puzzles._tile.search.blocks import from_blocks, is_worth_trying
    from puzzles._tile.search.rectangles import fill, is_all_rectangles

    cover = encoding.cover
    if cover.is_of_pairs:
        yield _matching(encoding, control)
        return
    if is_all_rectangles(cover):
        yield _as_verdict(fill(cover, control))
    if is_worth_trying(cover):
        yield _as_verdict(from_blocks(cover, lambda part: _small_part(part, control)))


def _matching(encoding: Encoding, control: Control) -> Contender[Verdict]:
    yield 0
    run, _ = match(encoding.problem, control)
    if run is None:
        return (yield from disproof(encoding.cover, control))
    return Verdict(encoding.solution(run))


def _small_part(cover: Cover, control: Control) -> Contender[Solution | bool]:
    """False if it has no solution."""
    if not can_add_up(cover):
        return False
    encoding = Encoding(cover.narrowed())
    yield 30 * len(cover.cells)
    entries = [
        (1, sweep(encoding, control, 0.1)),
        (0.3, after(MILLISECOND, beam(encoding, control))),
    ]
    verdict = yield from race(entries)
    return (verdict and verdict.solution) or False


def _as_verdict(contender: Contender[Solution | bool]) -> Contender[Verdict]:
    found = yield from contender
    return None if found is None else Verdict(found if isinstance(found, list) else None)
