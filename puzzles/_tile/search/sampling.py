"""One solution out of many, chosen by chance."""

from dataclasses import replace
from itertools import cycle, islice
from typing import TYPE_CHECKING

from puzzles._core.control import Control
from puzzles._tile.search.cover import Cover, Solution
from puzzles._tile.search.encoding import Encoding
from puzzles._tile.search.finding import find
from puzzles._tile.search.plans import Plan, order_by, orders
from puzzles._tile.search.sweeper import Sweeper

if TYPE_CHECKING:
    from random import Random

_SHORT_TRIES = 8


def any_solution(cover: Cover, random: "Random", control: Control) -> Solution | None:
    """Short sweeps with the shapes shuffled; and if those fail, the full race, shuffled too."""
    if not cover.cells:
        return []
    from_corners = [order_by(cover, line) for line in ((-1, -1), (1, 1))]
    for order in islice(cycle([*from_corners, *islice(orders(cover), 2)]), _SHORT_TRIES):
        ranks, shuffled = _shuffled(cover, random)
        encoding = Encoding(shuffled.narrowed())
        with Sweeper(encoding, control, Plan(order)) as sweeper:
            run = sweeper.sweep.find(control, effort=sweeper.slice)
        if not sweeper.sweep.paused:
            found = encoding.solution(run) if run else None
            break
    else:
        found = find(shuffled, control, seed=random.getrandbits(32))
    return None if found is None else [(ranks[kind], cells) for kind, cells in found]


def _shuffled(cover: Cover, random: "Random") -> tuple[list[int], Cover]:
    """The kinds' old places, and the cover. Small pieces still come last."""
    ranks = random.sample(range(len(cover.kinds)), len(cover.kinds))
    ranks.sort(key=lambda rank: -cover.kinds[rank].size)
    kinds = (cover.kinds[rank] for rank in ranks)
    mixed = (k._replace(shapes=tuple(random.sample(k.shapes, len(k.shapes)))) for k in kinds)
    return ranks, replace(cover, kinds=tuple(mixed))
