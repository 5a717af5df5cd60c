"""Finds by linear algebra any weights under which the remainders cannot agree.

Wanted are weights that give every placement of a kind the same sum modulo m, or the sum 0 if the
number of its copies is not fixed. All such weightings are sums of a few basic ones. They are kept
side by side, a byte each, in one long integer for each unknown; every placement that they do not
suit costs one of them.
"""

from collections.abc import Generator, Iterable, Sequence
from math import gcd

from puzzles._tile.rules.problem import Problem
from puzzles._tile.search.proving.colourings import Weighting
from puzzles._tile.search.race import Search

MODULI = (2, 3, 4, 5, 7, 8, 9, 11, 13, 16)  # The prime powers whose products fit a byte.
_PERIODS = (4, 6, 8, 12)
_MOST_UNKNOWNS = 1000
_MOST_PLACEMENTS = 300_000

Equation = tuple[int, ...]  # Unknowns, perhaps repeated, whose sum must be 0.


def by_remainders(problem: Problem) -> Search[Weighting]:
    """Weights that repeat are tried first: they are quicker to find, and easier to read."""
    kinds = [kind for kind in problem.kinds if kind.most]
    if len(problem.cells) * sum(len(kind.shapes) for kind in kinds) > _MOST_PLACEMENTS:
        return None
    placements = []
    for kind in kinds:
        placements.append(list(problem.placements(kind)))
        yield 15 * len(problem.cells) * len(kind.shapes)
    side = max(problem.lattice.extent(problem.cells))
    for period in (*(period for period in _PERIODS if 2 * period <= side), side):
        spots = dict(
            zip(problem.cells, problem.lattice.repeating(problem.cells, period), strict=True)
        )
        numbers = {spot: number for number, spot in enumerate(dict.fromkeys(spots.values()))}
        if len(numbers) > _MOST_UNKNOWNS:
            break
        unknown_of = {cell: numbers[spot] for cell, spot in spots.items()}
        # A kind with a fixed number of copies has an unknown too: minus its sum.
        whole = list(unknown_of.values())
        equations = set()
        for own, (kind, of_kind) in enumerate(zip(kinds, placements, strict=True), len(numbers)):
            extra = (own,) if kind.least == kind.most else ()
            whole += extra * kind.most
            equations |= {(*sorted(map(unknown_of.__getitem__, at)), *extra) for at in of_kind}
            yield 10 * len(of_kind)
        ordered = sorted(equations)
        for modulus in MODULI:
            values = yield from _solve(ordered, whole, len(numbers) + len(kinds), modulus)
            if values:
                return Weighting({cell: values[n] for cell, n in unknown_of.items()}, modulus)
    return None


def _solve(
    equations: Iterable[Equation], whole: Sequence[int], unknowns: int, modulus: int
) -> Generator[int, None, list[int] | None]:
    """Values that suit the equations, and whose sum over `whole` is not 0."""
    reduction = bytes(number % modulus for number in range(256))
    columns = [1 << 8 * unknown for unknown in range(unknowns)]
    at_once = 255 // (modulus - 1) - 1

    def reduced(packed: int) -> int:
        return int.from_bytes(packed.to_bytes(unknowns, "little").translate(reduction), "little")

    def sums(terms: Sequence[int]) -> int:
        total = 0
        for start in range(0, len(terms), at_once):
            total = reduced(sum(map(columns.__getitem__, terms[start : start + at_once]), total))
        return total

    effort = 0
    for equation in equations:
        effort += 12 + unknowns // 30
        if total := sums(equation):
            pivot, change = _cancelling(total.to_bytes(unknowns, "little"), modulus)
            for unknown, column in enumerate(columns):
                if share := column >> 8 * pivot & 255:
                    columns[unknown] = reduced(column + share * change)
                    effort += 8 + unknowns // 30
            effort += 3 * unknowns
        if effort > 20_000:
            yield effort
            effort = 0
            if not sums(whole):
                return None  # More equations can only rule out more.
    yield effort
    proving = [
        place for place, value in enumerate(sums(whole).to_bytes(unknowns, "little")) if value
    ]
    found = ([column >> 8 * place & 255 for column in columns] for place in proving[:64])
    return min(found, key=lambda values: (len(set(values)), -values.count(0)), default=None)


def _cancelling(sums: bytes, modulus: int) -> tuple[int, int]:
    """A basic weighting, and how many times to add it to each so that all their sums become 0."""
    _, pivot = min((gcd(value, modulus), place) for place, value in enumerate(sums) if value)
    times = {-n * sums[pivot] % modulus: n for n in reversed(range(modulus))}
    change = bytearray(times[value] for value in sums)
    change[pivot] = modulus // gcd(sums[pivot], modulus) - 1
    return pivot, int.from_bytes(change, "little")
