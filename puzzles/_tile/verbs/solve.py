"""Solutions, one or all, and the selections that have none."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from puzzles._core.arguments import require_kind
from puzzles._core.control import Control
from puzzles._core.outcomes import require_limit
from puzzles._tile.model.answers import labelled, tilings
from puzzles._tile.model.challenge import Challenge, as_played, problem_of, require_distinct
from puzzles._tile.model.identity import identity
from puzzles._tile.model.selections import (
    Leave,
    Selection,
    chosen_cells,
    open_counts,
    problem_for,
    selections,
)
from puzzles._tile.model.tiling import Tiling, with_placed
from puzzles._tile.rules.problem import Problem, Solution
from puzzles._tile.rules.proofs import Proof
from puzzles._tile.search.planner import find, verdict_on, without_solution
from puzzles._tile.verbs.reasons import simple_reason


class Settled(NamedTuple):
    """One solution; or else the proof that there is none, if that is what settled it.

    `all_locked` says that the solution is locked, and that so is every other.
    """

    solution: Tiling | None
    proof: Proof | None = None
    all_locked: bool = False


def solve(
    challenge: Challenge,
    *,
    leave: Leave = None,
    flip: bool = True,
    control: Control | None = None,
    seed: int | None = None,
) -> Tiling | None:
    """One solution: of a solid, the easiest to build that is soon found. A puzzle with areas needs
    `leave`. A `seed` picks one at random, and the same one each time."""
    require_kind(seed, int | None, "a whole number as the seed")
    return settled(as_played(challenge, flip), leave, control or Control(), seed).solution


def settled(
    challenge: Challenge, leave: Leave, control: Control, seed: int | None = None
) -> Settled:
    problem = problem_for(challenge, leave)
    solution, proof = verdict_on(problem, control)
    if solution is None:
        return Settled(None, proof)
    all_locked = False
    if seed is not None:
        solution, all_locked = _drawn(problem, seed, control)
    elif challenge.lattice.dimensions == 3:
        # Flat boards start sooner without it.
        from puzzles._tile.search.building.easiest import easiest

        best = easiest(problem, solution, control)
        solution, all_locked = best.solution, best.all_locked
    return Settled(next(tilings(challenge, problem, [solution])), all_locked=all_locked)


def _drawn(problem: Problem, seed: int, control: Control) -> tuple[Solution, bool]:
    """A random solution of a problem that has some, and whether all are locked."""
    # A plain solve starts sooner without these.
    from random import Random

    from puzzles._tile.search.building.by_chance import random_buildable
    from puzzles._tile.search.sampling import FOR_ONE_SOLUTION, Sampler

    random, all_locked = Random(seed), False
    sampler = Sampler(problem, FOR_ONE_SOLUTION, control)
    if problem.lattice.slides:
        solution, all_locked = random_buildable(sampler, random, control)
    else:
        solution = sampler.draw(random)
    assert solution is not None, "the planner found one"
    return solution, all_locked


def answer_identity(
    card: Challenge, *, leave: Leave = None, flip: bool = True, control: Control
) -> str:
    """The same text for all cards whose one solution is the same, but for turns and mirrors."""
    card = as_played(card, flip)
    problem = problem_for(card, leave) if card.areas else problem_of(card)
    solution = labelled(card, problem, find(problem, control) or [])
    return identity(with_placed(replace(card, clues=()), solution))


def solutions(
    challenge: Challenge,
    *,
    leave: Leave = None,
    flip: bool = True,
    distinct: bool = False,
    mirrors_differ: bool = False,
    limit: int | None = None,
    control: Control | None = None,
    buildable: bool = False,
) -> Iterator[Tiling]:
    """Every solution, or the first `limit`, each found only when it is asked for.

    With `distinct`, only one of those that a symmetry of the board maps to each other; with
    `mirrors_differ` too, only turns count as symmetries. With `buildable`, none that is locked.
    """
    # One comes sooner without these.
    from puzzles._tile.search.building.buildable import buildable_solutions
    from puzzles._tile.search.classes import one_of_each_class
    from puzzles._tile.search.listing import every_solution

    require_limit(limit)
    require_distinct(distinct, mirrors_differ)
    challenge = as_played(challenge, flip)
    problem = problem_for(challenge, leave)
    lister = buildable_solutions if buildable and challenge.lattice.slides else every_solution
    found = lister(problem, control or Control())
    if distinct:
        found = filter(one_of_each_class(problem, not mirrors_differ), found)
    return tilings(challenge, problem, islice(found, limit))


def verify(
    challenge: Challenge, *, flip: bool = True, control: Control | None = None
) -> list[Selection]:
    """The selections that have no solution."""
    challenge = as_played(challenge, flip)
    every = selections(challenge)
    if simple_reason(challenge, None):
        return list(every)
    return list(unsolvable(challenge, every, control or Control()))


def unsolvable(
    challenge: Challenge, wanted: Iterable[Selection], control: Control
) -> Iterator[Selection]:
    """Those of `wanted` that have no solution."""
    wanted = list(wanted)
    choices = (chosen_cells(challenge, selection) for selection in wanted)
    failures = without_solution(problem_of(challenge), choices, open_counts(challenge), control)
    for index, fails in enumerate(failures):
        control.poll(fraction=index / len(wanted))
        if fails:
            yield wanted[index]
