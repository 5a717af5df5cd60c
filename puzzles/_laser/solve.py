"""Solutions and counts, from the search in C."""

from collections.abc import Iterator
from dataclasses import replace

from puzzles._core.arguments import require_type
from puzzles._core.control import Control
from puzzles._core.outcomes import Count, require_limit, require_sound
from puzzles._laser.model import FACINGS, MAX_TARGETS, Challenge, Kind, Position, Token
from puzzles._laser.rules import check
from puzzles._native import laser as native

_KIND_CODES = {
    (Kind.LASER, False): native.LASER,
    (Kind.TARGET_MIRROR, False): native.TARGET,
    (Kind.TARGET_MIRROR, True): native.MUST_LIGHT,
    (Kind.BEAM_SPLITTER, False): native.SPLITTER,
    (Kind.DOUBLE_MIRROR, False): native.MIRROR,
    (Kind.CHECKPOINT, False): native.CHECKPOINT,
    (Kind.CELL_BLOCKER, False): native.BLOCKER,
}
_LARGEST_BATCH = 1 << 18
_EMPTY = native.EMPTY, native.UNTURNED
_TOKENS: dict[native.Code, Token] = {
    (code, facing): Token(kind, facing, must_light)
    for (kind, must_light), code in _KIND_CODES.items()
    for facing in FACINGS
}


def solve(
    challenge: Challenge, *, stray_beams: bool = False, control: Control | None = None
) -> Position | None:
    """A solution, the same one on every run, or None if there is none."""
    require_type(challenge, Challenge)
    return nth_solution(challenge, 1, stray_beams, control)


def solutions(
    challenge: Challenge, *, stray_beams: bool = False, control: Control | None = None
) -> Iterator[Position]:
    """Every solution that `count` counts, found as they are asked for."""
    require_type(challenge, Challenge)
    # The search cannot pause, so it starts afresh for each batch. Growing batches make that cheap.
    done, batch = 0, 1
    while True:
        total, found = _search(challenge, done + batch, batch, stray_beams, control)
        for codes in found:
            if control and done:
                control.poll()
            yield _checked(challenge, codes, stray_beams)
        if total < done + batch:
            return
        done, batch = total, min(4 * batch, _LARGEST_BATCH)


def count(
    challenge: Challenge,
    *,
    limit: int | None = None,
    stray_beams: bool = False,
    control: Control | None = None,
) -> Count:
    """The number of solutions, up to `limit`. Facings that look and act alike count once."""
    require_type(challenge, Challenge)
    require_limit(limit)
    found, _ = _search(challenge, limit or native.NO_LIMIT, 0, stray_beams, control)
    return Count(found, complete=found != limit)


def other_targets(challenge: Challenge, stray_beams: bool, control: Control) -> list[int]:
    """The other numbers of targets with which the challenge has a solution."""
    return [
        targets
        for targets in range(1, MAX_TARGETS + 1)
        if targets != challenge.targets
        and nth_solution(replace(challenge, targets=targets), 1, stray_beams, control)
    ]


def nth_solution(
    challenge: Challenge, number: int, stray_beams: bool, control: Control | None
) -> Position | None:
    """Solutions are numbered from 1, in the order that the search meets them."""
    _, found = _search(challenge, number, 1, stray_beams, control)
    return next((_checked(challenge, codes, stray_beams) for codes in found), None)


def _checked(challenge: Challenge, codes: list[native.Code], stray_beams: bool) -> Position:
    solution = Position(
        given if given and not given.is_unturned else _TOKENS.get(code)
        for given, code in zip(challenge.grid, codes, strict=True)
    )
    require_sound(check(challenge, solution, stray_beams=stray_beams))
    return solution


def _search(
    challenge: Challenge, limit: int, room: int, stray_beams: bool, control: Control | None
) -> tuple[int, Iterator[list[native.Code]]]:
    grid = [_code(token) if token else _EMPTY for token in challenge.grid]
    hand = [_code(token)[0] for token in challenge.hand]
    return native.search(grid, hand, challenge.targets, stray_beams, limit, room, control)


def _code(token: Token) -> native.Code:
    facing = native.UNTURNED if token.facing is None else token.facing
    return _KIND_CODES[token.kind, token.must_light], facing
