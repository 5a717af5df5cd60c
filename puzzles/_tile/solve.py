"""Solutions, one or all; hints; and the selections that have none."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count, cycle, islice, product
from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.cells import Shape, describe, reading_order
from puzzles._core.control import Control
from puzzles._core.errors import InputError, NodeLimitReached
from puzzles._core.outcomes import Hint, HintKind, require_sound
from puzzles._native.tile import Kind, Order, Search
from puzzles._tile.model import (
    Challenge,
    Leave,
    Selection,
    Tiling,
    cells_by_label,
    label_of,
    open_cells,
    ranges_of,
    selection_of,
    selections,
    tiling_of,
)
from puzzles._tile.rules import check, position_fault, selection_shown
from puzzles._tile.search.cover import (
    Cover,
    can_add_up,
    cover_of,
    obstacle,
    sweep_orders,
    why_never_solvable,
)

if TYPE_CHECKING:
    from random import Random

Laid = dict[int, Shape]  # The cells of pieces, by their index in the map.

SHORT_TRY_NODES = 20_000


class _Try(NamedTuple):
    cover: Cover
    order: Order
    snug_first: bool = True
    nodes: int = SHORT_TRY_NODES


def solve(
    challenge: Challenge, *, leave: Leave = None, flip: bool = True, control: Control | None = None
) -> Tiling | None:
    """One solution. A map with areas needs `leave`."""
    selection = selection_of(challenge, leave)
    laid = _completion(challenge, selection, flip, {}, control or Control())
    return None if laid is None else _checked(challenge, selection, flip, laid)


def solutions(
    challenge: Challenge, *, leave: Leave = None, flip: bool = True, control: Control | None = None
) -> Iterator[Tiling]:
    """Every solution, each found only when it is asked for."""
    selection = selection_of(challenge, leave)
    if why_unsolvable(challenge, selection, flip):
        return iter(())
    cover = cover_of(challenge, flip).without(open_cells(challenge, selection))
    found: Iterable[Laid] = [{}]
    if cover.cells:
        found = _found_by(_Try(cover, sweep_orders(cover.cells)[0]), control or Control())
    return (_checked(challenge, selection, flip, laid) for laid in found)


def verify(
    challenge: Challenge, *, flip: bool = True, control: Control | None = None
) -> list[Selection]:
    """The selections that have no solution."""
    every = selections(challenge)
    if why_never_solvable(challenge, flip):
        return list(every)
    return list(unsolvable(challenge, every, flip, control or Control()))


def hint(
    challenge: Challenge,
    so_far: Tiling | None = None,
    *,
    leave: Leave = None,
    flip: bool = True,
    control: Control | None = None,
) -> Hint[Tiling]:
    """Lays one more piece. Without `leave`, the open cells are those marked in `so_far`."""
    selection = selection_shown(challenge, so_far) if so_far and leave is None else None
    if selection is None:
        if leave is None and challenge.areas:
            raise InputError(f"say which cells to leave open: {ranges_of(challenge)}")
        selection = selection_of(challenge, leave)
    opened = open_cells(challenge, selection)
    if so_far and (fault := position_fault(challenge, so_far, selection, flip)):
        return Hint(HintKind.ILLEGAL, fault.message, so_far, fault.cells)
    shown = cells_by_label(so_far) if so_far else {}
    labels = map(label_of, range(len(challenge.pieces)))
    laid = {index: frozenset(shown[label]) for index, label in enumerate(labels) if label in shown}
    position = tiling_of(challenge, opened, laid)
    rest = _completion(challenge, selection, flip, laid, control or Control())
    if rest is None:
        reason = why_unsolvable(challenge, selection, flip, laid)
        return Hint(HintKind.DEAD_END, reason or "the pieces left cannot fill the rest", position)
    _checked(challenge, selection, flip, laid | rest)
    if not rest:
        return Hint(HintKind.FINISHED, "the board is full", position)
    index = min(rest, key=lambda index: min(map(reading_order, rest[index])))
    cells = tuple(sorted(rest[index], key=reading_order))
    message = f"lay piece {label_of(index)} with its first cell at {describe(cells[0])}"
    return Hint(
        HintKind.STEP, message, tiling_of(challenge, opened, laid | {index: rest[index]}), cells
    )


def why_unsolvable(
    challenge: Challenge, selection: Selection, flip: bool, laid: Mapping[int, Shape] | None = None
) -> str:
    """A reason that needs no search, or nothing."""
    cover, opened = cover_of(challenge, flip, laid), open_cells(challenge, selection)
    if covered := sorted(opened - cover.cells):
        return f"{describe(covered[0])} must stay open, and a placed piece covers it"
    return obstacle(cover.without(opened))


def unsolvable(
    challenge: Challenge, wanted: Iterable[Selection], flip: bool, control: Control
) -> Iterator[Selection]:
    """Those of `wanted` without a solution. One search serves all, and keeps its dead ends."""
    wanted, whole = list(wanted), cover_of(challenge, flip)
    if not whole.cells:
        yield from (selection for selection in wanted if open_cells(challenge, selection))
        return
    with Search(whole.cells, whole.kinds, sweep_orders(whole.cells)[0]) as search:
        for index, selection in enumerate(wanted):
            control.poll(fraction=index / len(wanted))
            opened = open_cells(challenge, selection)
            if opened <= whole.cells and can_add_up(whole.kinds, len(whole.cells) - len(opened)):
                search.begin(opened)
                try:
                    if search.advance(Control(max_nodes=SHORT_TRY_NODES, parent=control)):
                        continue
                except NodeLimitReached:
                    if _completion(challenge, selection, flip, {}, control) is not None:
                        continue
            yield selection


def any_cover(cover: Cover, control: Control, random: "Random | None" = None) -> Laid | None:
    """One solution, or with `random` any of many.

    An unlucky start can hide plentiful solutions for hours. So short, shuffled tries take turns
    with the plain sweep, whose allowance grows until it settles the matter.
    """
    if not cover.cells:
        return {}
    for attempt in _tries(cover, random):
        with suppress(NodeLimitReached):
            return next(_found_by(attempt, Control(max_nodes=attempt.nodes, parent=control)), None)
        control.poll()  # The limit that was reached may have been the caller's.
    raise AssertionError("the tries never run out")


def _found_by(attempt: _Try, control: Control) -> Iterator[Laid]:
    """Equal pieces take their labels in the order that they are laid."""
    cells, kinds, indexes = attempt.cover
    with Search(cells, kinds, attempt.order, snug_first=attempt.snug_first) as search:
        while search.advance(control):
            unused = [iter(pieces) for pieces in indexes]
            yield {next(unused[kind]): laid for kind, laid in search.solution()}


def _tries(cover: Cover, random: "Random | None") -> Iterator[_Try]:
    orders = sweep_orders(cover.cells)
    if random is None:
        yield _Try(cover, orders[0])
    from random import Random  # Easy maps are done before they need it.

    random = random or Random(0)
    styles = cycle(product((True, False), reversed(orders)))
    for turn in count(3):
        for snug_first, order in islice(styles, 2**turn):
            yield _Try(_shuffled(cover, random), order, snug_first)
        yield _Try(cover, orders[0], nodes=SHORT_TRY_NODES * 4 ** (turn - 1))


def _shuffled(cover: Cover, random: "Random") -> Cover:
    """Small pieces still come last."""
    ranks = random.sample(range(len(cover.kinds)), len(cover.kinds))
    ranks.sort(key=lambda rank: -len(cover.kinds[rank].shapes[0]))
    kinds = (cover.kinds[rank] for rank in ranks)
    return Cover(
        cover.cells,
        tuple(Kind(tuple(random.sample(shapes, len(shapes))), copies) for shapes, copies in kinds),
        tuple(cover.indexes[rank] for rank in ranks),
    )


def _completion(
    challenge: Challenge, selection: Selection, flip: bool, laid: Laid, control: Control
) -> Laid | None:
    control.poll()
    if why_unsolvable(challenge, selection, flip, laid):
        return None
    return any_cover(
        cover_of(challenge, flip, laid).without(open_cells(challenge, selection)), control
    )


def _checked(challenge: Challenge, selection: Selection, flip: bool, laid: Laid) -> Tiling:
    tiling = tiling_of(challenge, open_cells(challenge, selection), laid)
    require_sound(check(challenge, tiling, leave=selection, flip=flip))
    return tiling
