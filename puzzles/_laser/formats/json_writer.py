"""Writes laser-mazer's JSON."""

from collections.abc import Sequence

from puzzles._laser.beam import trace
from puzzles._laser.model import CELLS, Challenge, Facing, Kind, Position, Token, bank

KIND_NAMES = {kind: kind.title().replace(" ", "") for kind in Kind}
FACING_NAMES = {facing: facing.name.title() for facing in Facing}
HAND_SLOTS, _BANK_SLOTS = 6, 11


def write_challenge(challenge: Challenge) -> str:
    import json  # Solving starts sooner without it.

    file = {
        "targets": challenge.targets,
        "grid": [token and _entry(token) for token in challenge.grid],
        "to_be_added": _padded(challenge.hand, HAND_SLOTS),
        "bank": _padded(bank(challenge), _BANK_SLOTS),
    }
    return json.dumps(file, separators=(",", ":")) + "\n"


def position_entries(position: Position) -> list[dict[str, object] | None]:
    """The 25 cells, with `lit` and `target_lit` as the beam leaves them."""
    beam = trace(position)
    return [
        _entry(token, cell in beam.used, cell in beam.lit) if token else None
        for cell, token in zip(CELLS, position, strict=True)
    ]


def _entry(token: Token, used: bool = False, lit: bool = False) -> dict[str, object]:
    facing = token.facing
    if token.kind is Kind.CELL_BLOCKER and facing is None:
        facing = Facing.NORTH  # In laser-mazer, a blocker with no facing swallows the beam.
    return {
        "type_": KIND_NAMES[token.kind],
        "orientation": None if facing is None else FACING_NAMES[facing],
        "lit": used or token.kind in (Kind.LASER, Kind.CELL_BLOCKER),
        "target_lit": lit if token.kind is Kind.TARGET_MIRROR else None,
        "must_light": token.must_light,
    }


def _padded(tokens: Sequence[Token], slots: int) -> list[dict[str, object] | None]:
    return [*map(_entry, tokens), *[None] * (slots - len(tokens))]
