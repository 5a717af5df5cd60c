"""Positions of a player who lays pieces without a thought."""

from random import Random

from puzzles._tile.model.answers import labelled
from puzzles._tile.model.challenge import Challenge, problem_of
from puzzles._tile.model.tiling import Tiling, tiling_of
from puzzles._tile.rules.problem import Solution


def laid_at_random(challenge: Challenge, seed: int, most: int) -> Tiling:
    random, problem, laid = Random(seed), problem_of(challenge), Solution()
    for _ in range(most):
        rest = problem.after(laid)
        kinds = [(n, kind) for n, kind in enumerate(rest.kinds) if kind.most and not kind.is_gap]
        random.shuffle(kinds)
        for index, kind in kinds:
            if places := list(rest.placements(kind)):
                laid.append((index, random.choice(places)))
                break
    return tiling_of(challenge, (), labelled(challenge, problem, laid))
