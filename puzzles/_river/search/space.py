"""The states of a board when walking is free, and breadth-first search over them.

A state is one integer, so that a move is one XOR. From the high bits down:

    | held length | lone peg | the hiker's island | all planks on the board |
    `------------------ his situation ------------'

His island is the planks that he can walk on. Where it is empty, the lone peg says where he stands.
The moves open to him depend on little but his situation, and are worked out once for each.

Lifts and lays alternate, and each undoes the other. So a layer of the search is the neighbours of
the last layer, less the layer before that, and the same step leads back from the goals.
"""

import sys
from collections.abc import Iterator
from itertools import islice

from puzzles._core.control import Control
from puzzles._river.grid import MAX_SIDE, Peg
from puzzles._river.search.spans import CHECKSUM_BITS, Mask, Spans, members

State = int
Layer = set[State]

MEMORY_LIMIT_MB = 256

_PEG_BITS = (MAX_SIDE**2).bit_length()
_SET_BYTES_PER_STATE = 80  # With a set's empty slots, and its copy while it grows.
_WORK_PER_POLL = 2048
_BIG_ISLAND = 32


def require_room(states: int, bytes_each: int) -> None:
    limit = (MEMORY_LIMIT_MB << 20) // bytes_each
    if states > limit:
        raise MemoryError(
            f"the search passed its limit of {limit:,} states, about {MEMORY_LIMIT_MB} MB"
        )


class Space:
    """The states of `plank_count` planks on these spans."""

    def __init__(self, spans: Spans, plank_count: int, control: Control) -> None:
        self.spans = spans
        self._control = control
        self._width = spans.width
        self._field = (1 << spans.width) - 1
        # A state has about one move a plank, and working one out visits every plank.
        self._batch = max(1, _WORK_PER_POLL // max(1, plank_count) ** 2)
        self._state_bytes = sys.getsizeof(1 << 2 * spans.width + 16) + _SET_BYTES_PER_STATE
        self._stored = 0
        self._lifts: dict[int, list[int]] = {}
        self._lays: dict[int, list[tuple[int, Mask, int]]] = {}

    def state(self, planks: Mask, hiker: Peg, held: int = 0) -> State:
        island = self._island(planks, self.spans.at[hiker])
        hand = held << _PEG_BITS | (0 if island else hiker)
        return (hand << self._width | island) << self._width | planks

    def planks(self, state: State) -> Mask:
        return state & self._field

    def island(self, state: State) -> Mask:
        return state >> self._width & self._field

    def reaching(self, peg: Peg, states: Layer) -> Layer:
        """Those of the states in which the hiker can walk to `peg` along a plank."""
        wanted = self.spans.at[peg] << self._width
        return {state for state in states if state & wanted}

    def layers(self, first: Layer) -> Iterator[Layer]:
        """The states that are 0, 1, 2... lifts and lays away from the nearest of `first`."""
        before: Layer = set()
        layer = first
        while layer:
            yield layer
            self._stored += len(layer)
            before, layer = layer, self.neighbours(layer, but=before)

    def neighbours(self, layer: Layer, *, but: Layer) -> Layer:
        """The states that are one lift or one lay away from the layer."""
        found: Layer = set()
        states = iter(layer)
        while batch := list(islice(states, self._batch)):
            self._control.poll(len(batch))
            holding = batch[0] >> 2 * self._width + _PEG_BITS
            found |= (self._lay(batch) if holding else self._lift(batch)) - but
            require_room(self._stored + len(found), self._state_bytes)
        return found

    def _lift(self, states: list[State]) -> Layer:
        width, known = self._width, self._lifts
        return {
            state ^ change
            for state in states
            for change in known.get(state >> width) or self._learn_lifts(state >> width)
        }

    def _lay(self, states: list[State]) -> Layer:
        found = set()
        width, field, known, clashing = self._width, self._field, self._lays, self.spans.clashing
        for state in states:
            situation = state >> width
            for change, nearby, span in known.get(situation) or self._learn_lays(situation):
                if not state & nearby:
                    found.add(state ^ change)
                elif not state & clashing[span]:
                    # The new plank touches stranded ones, which join the island.
                    joined = self._island((state ^ situation) & field, nearby)
                    found.add(state ^ change ^ joined << width)
        return found

    def _learn_lifts(self, situation: int) -> list[int]:
        """The change for each plank of the island, from each of its ends."""
        island = situation & self._field
        alone = island << self._width | island
        spans = self.spans
        changes = self._lifts[situation] = [
            alone ^ self.state(island ^ spans.toggle[span], end, spans.length[span])
            for span in members(island)
            for end in spans.ends[span]
        ]
        self._stored += len(changes) + 2
        return changes

    def _learn_lays(self, situation: int) -> list[tuple[int, Mask, int]]:
        """For each span in reach: the change, where other planks would matter, and the span."""
        spans, width = self.spans, self._width
        island, hand = situation & self._field, situation >> width
        held, lone_peg = divmod(hand, 1 << _PEG_BITS)
        in_reach = spans.at[lone_peg] if lone_peg else 0
        for span in members(island):
            in_reach |= spans.touching[span]
        lays = self._lays[situation] = [
            (
                (hand << width | spans.toggle[span]) << width | spans.toggle[span],
                (spans.touching[span] | spans.clashing[span]) & ~island,
                span,
            )
            for span in members(in_reach & spans.of_length[held] & ~island)
            if not spans.clashing[span] & island
        ]
        self._stored += 2 * len(lays) + 2
        return lays

    def _island(self, planks: Mask, seeds: Mask) -> Mask:
        """The planks among `seeds`, and all that they lead to."""
        toggle, touching = self.spans.toggle, self.spans.touching
        island = size = 0
        while fresh := planks & seeds:
            span = fresh.bit_length() - 1 - CHECKSUM_BITS
            island ^= toggle[span]
            planks ^= toggle[span]
            seeds |= touching[span]
            size += 1
        if size > _BIG_ISLAND:  # Then a single state is too much work to go without a poll.
            self._control.poll()
        return island
