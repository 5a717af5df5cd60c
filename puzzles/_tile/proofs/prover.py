"""Tries each way of finding a proof, and remembers the last few that it found."""

from functools import lru_cache

from puzzles._core.control import Control
from puzzles._tile.proofs.bottlenecks import by_bottleneck
from puzzles._tile.proofs.colourings import Weighting, by_colouring
from puzzles._tile.proofs.remainders import by_remainders
from puzzles._tile.search.cover import Cover
from puzzles._tile.search.race import Contender, race


def prove(cover: Cover, control: Control) -> Contender[Weighting]:
    """For a narrowed cover. A named colouring reads best, so those all come first."""
    known = known_proofs(cover)
    if not known:
        harder = [(1.0, by_remainders(cover)), (1.0, by_bottleneck(cover, control))]
        found = (yield from by_colouring(cover)) or (yield from race(harder))
        if found:
            known.append(found)
    return known[0] if known else None


@lru_cache(maxsize=4)
def known_proofs(cover: Cover) -> list[Weighting]:
    """After a search that ends in a proof, a request for the reason finds it here."""
    return []
