"""A proof in a sentence or two."""

from collections import Counter
from collections.abc import Iterable, Sequence

from puzzles._core.text import plural
from puzzles._tile.rules.proofs import Proof, Sums, can_make, remainders, span_of
from puzzles._tile.search.proving.weighting import Weighting

_MOST_LISTED = 12


def worded(weighting: Weighting, kinds: Sequence[Sums]) -> Proof:
    """`kinds` are the sums that the rules found under these weights."""
    weights, modulus, pattern = weighting
    total = sum(weights.values())
    in_colour = set(weights.values()) <= {0, 1}
    noun = "dark cell" if in_colour else "point"
    opening = "with each cell worth the points shown, "
    if in_colour:
        opening = f"with the board coloured {pattern or 'as shown'}, "
    if any(kind.least and not kind.values for kind in kinds):
        return Proof("a piece that must be used fits nowhere", weights)
    kinds = [kind for kind in kinds if kind.values]
    low, high = span_of(kinds)
    if not low <= total <= high:
        claim = _by_size(kinds, noun, low, high, total)
        return Proof(f"{opening}{claim}; the board has {total:,}", weights)
    for modulus in (*range(2, 33), weighting.modulus):
        if modulus and not can_make(kinds, total, modulus):
            claim = _by_remainder(kinds, noun, modulus, total % modulus)
            left = f", which leaves {total % modulus}" if modulus > 2 else ""
            return Proof(f"{opening}{claim}; the board has {total:,}{left}", weights, modulus)
    ways = _listed(sorted({value for kind in kinds for value in kind.values}))
    claim = (
        f"a piece covers {ways} {noun}s, and no choice for each adds up to the board's {total:,}"
    )
    return Proof(opening + claim, weights)


def _by_size(kinds: Sequence[Sums], noun: str, low: int, high: int, total: int) -> str:
    if total > high:
        bound, together = "at most ", high
        each = {max(kind.values) for kind in kinds}
    else:
        bound, together = "at least ", low
        each = {min(kind.values) for kind in kinds}
    if low == high:
        bound = ""
    number = sum(kind.most for kind in kinds)
    if each == {0}:
        return f"no piece covers {'a' if total > high else 'less than 0'} {noun}"
    if len(each) > 1 or number * min(each) != together or any(kind.is_gap for kind in kinds):
        return f"the {_subjects(kinds)} cover {bound}{plural(together, noun)} between them"
    verb = "covers" if number == 1 else "cover"
    return (
        f"every piece covers {bound}{plural(min(each), noun)}, "
        f"so {plural(number, 'piece')} {verb} {bound}{together:,}"
    )


def _by_remainder(kinds: Sequence[Sums], noun: str, modulus: int, wanted: int) -> str:
    possible = remainders(kinds, modulus)
    totals = [number for number in range(modulus) if possible >> number & 1]
    groups: Counter[tuple[int, ...]] = Counter()
    for kind in kinds:
        groups[tuple(sorted({value % modulus for value in kind.values}))] += kind.most
    subject = _subject(kinds)
    if modulus == 2:
        odd, even = groups[1,], groups[0,]
        if not odd:
            return f"every {subject} covers an even number of {noun}s"
        result = f"an {'odd' if totals == [1] else 'even'} number"
        if not even:
            pieces = f"{plural(odd, subject)} {'covers' if odd == 1 else 'cover'}"
            return f"every {subject} covers an odd number of {noun}s, so {pieces} {result}"
        return (
            f"{plural(odd, subject)} {'covers' if odd == 1 else 'cover'} an odd number of {noun}s "
            f"and the rest an even number, so together they cover {result}"
        )
    dividing = f"on division by {modulus}"
    together = f"leave {_listed(totals)}" if len(totals) <= 4 else f"never leave {wanted}"
    if len(groups) == 1:
        ((leaves, number),) = groups.items()
        each = f"the {noun}s of every {subject} leave {_listed(leaves)} {dividing}"
        is_fixed = all(kind.least == kind.most for kind in kinds)
        return f"{each}, so those of {f'all {number:,}' if is_fixed else 'all of them'} {together}"
    return f"wherever the {_subjects(kinds)} lie, their {noun}s {together} {dividing}"


def _subject(kinds: Iterable[Sums]) -> str:
    return "piece or gap" if any(kind.is_gap for kind in kinds) else "piece"


def _subjects(kinds: Iterable[Sums]) -> str:
    return "pieces and gaps" if any(kind.is_gap for kind in kinds) else "pieces"


def _listed(numbers: Sequence[int]) -> str:
    if len(numbers) > _MOST_LISTED:
        return f"one of {len(numbers):,} numbers from {numbers[0]:,} to {numbers[-1]:,}"
    *first, last = map(str, numbers)
    return f"{', '.join(first)} or {last}" if first else last
