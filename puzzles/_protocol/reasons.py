"""How a hint's reason is told, on the command line and on the page."""

from typing import Any

from puzzles._core.cells import Cell
from puzzles._core.outcomes import Hint, HintKind, Reason

NO_REASON = "no short reason is known for this step: a search found it"
_NO_NUDGE = {
    HintKind.STEP: "no short reason is known for the next step, so there is no small hint",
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


def marked(hint: Hint[Any]) -> tuple[Cell, ...]:
    """The hint's own cells, and those that its reason speaks of."""
    if hint.reason is None:
        return hint.cells
    return tuple(dict.fromkeys((*hint.cells, *hint.reason.cells)))


def nudge_of(hint: Hint[Any]) -> tuple[str, tuple[Cell, ...]]:
    """Where to look, for a step or a dead end."""
    if hint.reason is None:
        return _NO_NUDGE[hint.kind], ()
    return hint.reason.nudge, hint.reason.cells


def reason_fields(reason: Reason | None) -> dict[str, object] | None:
    if reason is None:
        return None
    return vars(reason) | {"facts": dict(reason.facts)}
