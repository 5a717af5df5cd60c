"""How a hint's reason is told, on the command line and on the page."""

from typing import Any

from puzzles._core.cells import Cell
from puzzles._core.outcomes import Hint, HintKind, Reason

NO_REASON = "no short reason is known for this step: the computer found it by trying many moves"
_NO_NUDGE = {
    HintKind.STEP: "there is no small hint here: no short reason is known for the next step",
    HintKind.DEAD_END: "it cannot be finished from here",
}


def why(hint: Hint[Any]) -> str:
    """What follows the hint's message. Only a step owns up to having no reason."""
    if hint.reason:
        return hint.reason.message
    return NO_REASON if hint.kind is HintKind.STEP else ""


def in_lines(hint: Hint[Any]) -> str:
    return f"{hint.message}\n{why(hint)}".rstrip()


def in_sentences(hint: Hint[Any]) -> str:
    reason = why(hint)
    return f"{hint.message}. {reason[0].upper()}{reason[1:]}" if reason else hint.message


def with_full_stop(nudge: str) -> str:
    return nudge if nudge.endswith("?") else f"{nudge}."


def cited(hint: Hint[Any]) -> tuple[Cell, ...]:
    """The cells that the hint's reason speaks of."""
    return hint.reason.cells if hint.reason else ()


def nudge_of(hint: Hint[Any]) -> tuple[str, tuple[Cell, ...]]:
    """Where to look, for a step or a dead end."""
    if hint.reason is None:
        return _NO_NUDGE[hint.kind], ()
    return hint.reason.nudge, hint.reason.cells


def reason_fields(reason: Reason | None) -> dict[str, object] | None:
    if reason is None:
        return None
    return vars(reason) | {"facts": dict(reason.facts)}
