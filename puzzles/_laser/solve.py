"""Solutions and counts, from the search in C."""

from puzzles._core.control import Control
from puzzles._core.outcomes import Count, require_limit, require_sound
from puzzles._laser.model import FACINGS, Challenge, Kind, Position, Token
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
    return nth_solution(challenge, 1, stray_beams, control)


def count(
    challenge: Challenge,
    *,
    limit: int | None = None,
    stray_beams: bool = False,
    control: Control | None = None,
) -> Count:
    """The number of solutions, up to `limit`. Facings that look and act alike count once."""
    require_limit(limit)
    found, last = _search(challenge, limit or native.NO_LIMIT, stray_beams, control)
    return Count(found, complete=last is None)


def nth_solution(
    challenge: Challenge, number: int, stray_beams: bool, control: Control | None
) -> Position | None:
    """Solutions are numbered from 1, in the order that the search meets them."""
    _, codes = _search(challenge, number, stray_beams, control)
    if codes is None:
        return None
    solution = Position(
        given if given and not given.is_unturned else _TOKENS.get(code)
        for given, code in zip(challenge.grid, codes, strict=True)
    )
    require_sound(check(challenge, solution, stray_beams=stray_beams))
    return solution


def _search(
    challenge: Challenge, limit: int, stray_beams: bool, control: Control | None
) -> tuple[int, list[native.Code] | None]:
    grid = [_code(token) if token else _EMPTY for token in challenge.grid]
    hand = [_code(token)[0] for token in challenge.hand]
    return native.search(grid, hand, challenge.targets, stray_beams, limit, control)


def _code(token: Token) -> native.Code:
    facing = native.UNTURNED if token.facing is None else token.facing
    return _KIND_CODES[token.kind, token.must_light], facing
