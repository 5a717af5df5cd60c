"""The hunt for slow challenges, for any puzzle. It draws some at random and keeps a champion in
each niche; then it mutates the champions. It ranks by nodes, so a seed always leads to the same
challenges in the same order. Times are CPU time."""

from argparse import ArgumentParser
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from time import process_time
from typing import Generic, TypeVar

from bench.measure import ROOT, duration
from puzzles import Control

T = TypeVar("T", bound=Hashable)

FIRST_DRAWS, DRAW_SHARE = 1000, 0.3
SPREAD_HEADER = ("Count", "Median", "99%", "99.9%", "Slowest")


@dataclass(frozen=True)
class Find(Generic[T]):
    nodes: int
    seconds: float
    challenge: T


@dataclass(frozen=True)
class Hunt(Generic[T]):
    """Challenges of one `niche` compete, so that one slow kind does not crowd out the others."""

    draw: Callable[[Random], T]
    mutate: Callable[[Random, T], T]
    niche: Callable[[T], Hashable]
    search: Callable[[T, Control], object]

    def run(self, random: Random, seconds: float) -> tuple[list[Find[T]], list[Find[T]]]:
        """Every challenge that was drawn, and every mutant."""
        deadline = process_time() + seconds
        drawn: list[Find[T]] = []
        mutated: list[Find[T]] = []
        champions: dict[Hashable, Find[T]] = {}
        tried: set[T] = set()
        while process_time() < deadline:
            draws = len(drawn) < FIRST_DRAWS or random.random() < DRAW_SHARE
            if draws:
                challenge = self.draw(random)
            else:
                challenge = self.mutate(random, _parent(random, champions))
            if challenge not in tried:
                tried.add(challenge)
                find, niche = self._measure(challenge), self.niche(challenge)
                (drawn if draws else mutated).append(find)
                if find.nodes >= champions.get(niche, find).nodes:
                    champions[niche] = find
        return drawn, mutated

    def slowest(self, finds: list[Find[T]], how_many: int) -> list[Find[T]]:
        """At most one from each niche."""
        champions: dict[Hashable, Find[T]] = {}
        for find in sorted(finds, key=lambda find: find.seconds, reverse=True):
            champions.setdefault(self.niche(find.challenge), find)
        return list(champions.values())[:how_many]

    def _measure(self, challenge: T) -> Find[T]:
        control = Control()
        started = process_time()
        self.search(challenge, control)
        return Find(control.nodes, process_time() - started, challenge)


def _parent(random: Random, champions: dict[Hashable, Find[T]]) -> T:
    """Any champion may breed, but the slowest do so most often."""
    ranked = sorted(champions.values(), key=lambda find: find.nodes, reverse=True)
    return ranked[int(len(ranked) * random.random() ** 3)].challenge


def hunt_parser(suite: str, description: str | None) -> ArgumentParser:
    parser = ArgumentParser(f"make bench ARGS='{suite} ...'", description=description)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--seconds", type=float, default=60, help="how much CPU time to spend")
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "hunt")
    return parser


def spread(finds: list[Find[T]], too_slow: float) -> tuple[object, ...]:
    """The figures of SPREAD_HEADER, and then how many took over `too_slow` seconds."""
    times = sorted(find.seconds for find in finds)
    quantiles = (times[int(share * (len(times) - 1))] for share in (0.5, 0.99, 0.999, 1))
    return len(times), *map(duration, quantiles), sum(seconds > too_slow for seconds in times)
