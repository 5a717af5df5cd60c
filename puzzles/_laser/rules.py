"""What makes a position a win. Nothing here searches."""

from collections import Counter

from puzzles._core.arguments import require_type
from puzzles._core.cells import Cell, describe, reading_order
from puzzles._core.outcomes import Fault
from puzzles._core.text import plural
from puzzles._laser.beam import Beam, trace
from puzzles._laser.model import Challenge, Kind, Position, Token, all_tokens, lifted, still_in_hand
from puzzles._protocol.report import Obstacle

_ON_THE_GRID = ("up", "right", "down", "left")  # For each facing. No picture has a compass.


def check(challenge: Challenge, answer: Position, *, stray_beams: bool = False) -> Fault | None:
    """None if the answer wins, or else the first fault in the order of the rules."""
    require_type(challenge, Challenge)
    require_type(answer, Position, "parse_answer")
    answer = with_given_marks(challenge, answer)
    if fault := placement_fault(challenge, answer) or _unfinished_fault(challenge, answer):
        return fault
    beam = trace(answer)
    return (
        _target_fault(challenge, answer, beam)
        or _unused_fault(answer, beam)
        or (None if stray_beams else _lost_fault(answer, beam))
    )


def with_given_marks(challenge: Challenge, position: Position) -> Position:
    """The challenge says which given targets are must-light, whatever the position claims."""
    for cell, given in challenge.grid.tokens().items():
        token = position[cell]
        if token and token.kind is given.kind and token.must_light != given.must_light:
            position = position.with_token(cell, Token(token.kind, token.facing, given.must_light))
    return position


def placement_fault(challenge: Challenge, position: Position) -> Fault | None:
    """Why a position, whole or begun, cannot be reached from the challenge."""
    added = position.tokens()
    for cell, given in challenge.grid.tokens().items():
        token = added.pop(cell, None)
        if token is None or token.kind is not given.kind:
            return Fault("moved", f"{named(given, cell)} is given, and has been moved", (cell,))
        if token != given and not given.is_unturned:
            message = f"{named(given, cell)} is given {pose_of(given)}, and has been turned"
            return Fault("turned", message, (cell,))
    hand = Counter(challenge.hand)
    for cell, token in added.items():
        if not hand[lifted(token)]:
            held = ", ".join(plural(n, each.name) for each, n in Counter(challenge.hand).items())
            message = f"{named(token, cell)} is one too many: the hand has {held or 'nothing'}"
            return Fault("extra", message, (cell,))
        hand[lifted(token)] -= 1
    return None


def obstacle(challenge: Challenge) -> Obstacle | None:
    """A reason why there is no solution that takes only counting."""
    tokens = all_tokens(challenge)
    kinds = Counter(token.kind for token in tokens)
    must_light = sum(token.must_light for token in tokens)
    goal = f"the challenge asks for {plural(challenge.targets, 'target')}"
    if must_light > challenge.targets:
        return Obstacle(f"{goal}, but {must_light} have a star")
    if kinds[Kind.TARGET_MIRROR] < challenge.targets:
        return Obstacle(f"{goal}, but has {plural(kinds[Kind.TARGET_MIRROR], Kind.TARGET_MIRROR)}")
    if kinds[Kind.BEAM_SPLITTER] < challenge.targets - 1:
        return Obstacle(f"{goal}, but has {plural(kinds[Kind.BEAM_SPLITTER], Kind.BEAM_SPLITTER)}")
    return None


def named(token: Token, cell: Cell) -> str:
    return f"the {token.name} at {describe(cell)}"


def pose_of(token: Token) -> str:
    """How the token stands, in words."""
    if token.kind is Kind.CELL_BLOCKER:
        return ""
    if token.facing is None:
        return "not turned yet"
    if token.kind is Kind.LASER:
        return f"pointing {_ON_THE_GRID[token.facing]}"
    if token.kind is Kind.TARGET_MIRROR:
        return f"with its target facing {_ON_THE_GRID[token.facing]}"
    if token.kind is Kind.CHECKPOINT:
        return ("open at the top and bottom", "open at the left and right")[token.facing % 2]
    return ("slanting down to the right", "slanting up to the right")[token.facing % 2]


def _unfinished_fault(challenge: Challenge, position: Position) -> Fault | None:
    if left := still_in_hand(challenge, position):
        return Fault("in_hand", f"a {left[0].name} is still in hand")
    for cell, token in position.tokens().items():
        if token.is_unturned:
            return Fault("unturned", f"{named(token, cell)} is not turned yet", (cell,))
    return None


def _target_fault(challenge: Challenge, position: Position, beam: Beam) -> Fault | None:
    score = f"the beam lights {len(beam.lit)}, and the challenge asks for {challenge.targets}"
    if len(beam.lit) > challenge.targets:
        lit = tuple(sorted(beam.lit, key=reading_order))
        message = f"too many targets: {score} (lit: {'; '.join(map(describe, lit))})"
        return Fault("too_many_targets", message, lit)
    if len(beam.lit) < challenge.targets:
        lost = _lost_fault(position, beam)  # Usually the cause, and it has a place to show.
        message = f"too few targets: {score}" + (f"; {lost.message}" if lost else "")
        return Fault("too_few_targets", message, lost.cells if lost else ())
    for cell, token in position.tokens().items():
        if token.must_light and cell not in beam.lit:
            return Fault("must_light_dark", f"{named(token, cell)} is dark", (cell,))
    return None


def _unused_fault(position: Position, beam: Beam) -> Fault | None:
    for cell, token in position.tokens().items():
        if cell not in beam.used and token.kind not in (Kind.LASER, Kind.CELL_BLOCKER):
            return Fault("unused", f"the beam does not use {named(token, cell)}", (cell,))
    return None


def _lost_fault(position: Position, beam: Beam) -> Fault | None:
    if not beam.lost:
        return None
    step = beam.lost[0]
    if step.ending == "edge":
        way = _ON_THE_GRID[step.way]
        message = f"a beam is lost: it leaves the grid going {way} from {describe(step.cell)}"
        return Fault("beam_lost", message, (step.cell,))
    token = named(position.tokens()[step.next_cell], step.next_cell)
    return Fault("beam_lost", f"a beam is lost: it hits a wall of {token}", (step.next_cell,))
