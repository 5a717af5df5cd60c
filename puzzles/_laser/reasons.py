"""The step that is easiest to work out, or why a position is lost, in a player's words."""

from puzzles._core.cells import describe
from puzzles._core.outcomes import Reason
from puzzles._laser.deduction import Board, Choice, Flaw, Option, after, board_of, examine, options
from puzzles._laser.model import Challenge, Position, remainder
from puzzles._laser.rules import named

_MOST_MOVES_AHEAD = 3
NO_SHORT_REASON = _MOST_MOVES_AHEAD + 1
_MOST_BOARDS = 900  # A reason that needs more trials than this is not short.

_WOULD = {
    "cut_off": "leave a token where the beam cannot get in or out",
    "unused": "make the beam miss a token",
    "off_the_grid": "send the beam off the grid",
    "dead_side": "send the beam into a wall",
    "wrong_targets": "not light the right targets",
}
_OTHER_WAYS = {"facing": "turning it any other way", "lost_beam": "catching it any other way"}


class _Trials:
    """Tries moves out as a player would, until its patience is used up."""

    def __init__(self) -> None:
        self._boards_left = _MOST_BOARDS

    def all_fail(self, board: Board, ways: list[Option], ahead: int) -> bool:
        """Whether each way shows a flaw after at most `ahead` further moves."""
        return all(self._fails(after(board, way), ahead) for way in ways)

    def _fails(self, board: Board, ahead: int) -> bool:
        if not self._boards_left:
            return False
        self._boards_left -= 1
        found = examine(board)
        if isinstance(found, Flaw):
            return True
        if not ahead or not found:
            return False
        return any(
            self.all_fail(board, options(board, choice), ahead - 1) for choice in _to_try(found)
        )


def _to_try(choices: list[Choice]) -> list[Choice]:
    """The newest token to turn, and the gap with the fewest places."""
    turns = [choice for choice in choices if choice.kind == "facing"]
    gaps = [choice for choice in choices if choice.kind != "facing"]
    return turns[:1] + sorted(gaps, key=lambda choice: len(choice.places))[:1]


def forced_step(board: Board, solution: Position) -> tuple[Option, Reason] | None:
    """`solution` only saves trying the right way: the reason holds without it."""
    choices = examine(board)
    assert not isinstance(choices, Flaw), "a board with a solution has no flaw"
    trials, tokens = _Trials(), solution.tokens()
    for ahead in range(_MOST_MOVES_AHEAD + 1):
        for choice in sorted(choices, key=lambda choice: len(choice.places)):
            ways = options(board, choice)
            right = next(way for way in ways if tokens.get(way.cell) == way.token)
            ways.remove(right)
            if trials.all_fail(board, ways, ahead):
                message = _why_others_fail(board, choice, ways, ahead)
                if choice.kind != "facing":  # The step says already that it has to be turned.
                    message = f"{_need_and_nudge(board, choice)[0]}, and {message}"
                return right, _reason(choice.kind, board, choice, message, ahead)
    return None


def hardest_step(challenge: Challenge, solution: Position) -> int:
    """The most moves that a hint looks ahead on the way to the only solution, or
    `NO_SHORT_REASON` if a step has no reason."""
    position, hardest = challenge.grid, 0
    while position != solution:
        forced = forced_step(board_of(remainder(challenge, position), stray_beams=False), solution)
        if forced is None:
            return NO_SHORT_REASON
        option, reason = forced
        ahead = reason.facts["moves_ahead"]
        assert isinstance(ahead, int)
        hardest = max(hardest, ahead)
        position = position.with_token(option.cell, option.token)
    return hardest


def dead_end(board: Board) -> Reason | None:
    found = examine(board)
    if isinstance(found, Flaw):
        nudge = f"look at {describe(found.cell)}"
        return Reason(found.kind, _flaw_message(board, found), nudge, (found.cell,))
    trials = _Trials()
    for ahead in range(_MOST_MOVES_AHEAD + 1):
        for choice in sorted(found, key=lambda choice: len(choice.places)):
            if trials.all_fail(board, options(board, choice), ahead):
                need, _ = _need_and_nudge(board, choice)
                message = f"{need}, but every way to do that {_gets_stuck(ahead)}"
                return _reason("no_way", board, choice, message, ahead)
    return None


def _why_others_fail(board: Board, choice: Choice, others: list[Option], ahead: int) -> str:
    other = _OTHER_WAYS.get(choice.kind, "any other way to do that")
    if not ahead:
        flaws = [examine(after(board, way)) for way in others]
        results = sorted({_WOULD[flaw.kind] for flaw in flaws if isinstance(flaw, Flaw)})
        if len(results) <= 2:
            return f"{other} would {' or '.join(results)}"
    return f"{other} {_gets_stuck(ahead)}"


def _gets_stuck(ahead: int) -> str:
    if ahead > 1:
        return f"gets you stuck in the next {ahead} moves"
    return "gets you stuck by the next move" if ahead else "gets you stuck straight away"


def _reason(kind: str, board: Board, choice: Choice, message: str, ahead: int) -> Reason:
    _, nudge = _need_and_nudge(board, choice)
    cells = choice.places
    if choice.kind not in ("lost_beam", "on_beam", "laser"):
        cells = (choice.cell, *cells)
    facts = {"places": choice.places or (choice.cell,), "moves_ahead": ahead}
    return Reason(kind, message, nudge, cells, facts)


def _need_and_nudge(board: Board, choice: Choice) -> tuple[str, str]:
    if choice.kind == "laser":
        return "the laser has to go somewhere", "think about where the laser can go"
    if choice.kind == "on_beam":
        return "a token from your hand has to go on the beam", "look along the beam"
    token = board.tokens.get(choice.cell)
    if choice.kind == "lost_beam":
        where = describe(choice.cell)
        loss = f"hits a wall at {where}" if token else f"leaves the grid at {where}"
        need = f"a token has to catch the beam before it {loss}"
        return need, f"follow the beam to {where}: where can you catch it first?"
    assert token
    name = named(token, choice.cell)
    if choice.kind == "facing":
        return f"{name} has to be turned", f"look at {name}: which way can it face?"
    needs = {
        "target_side": f"{name} needs another token in front of its target, to send it the beam",
        "checkpoint_line": f"the beam must go through {name}, so a token has to go in line with it",
        "mirror_side": f"the beam must bounce off {name}, so a token has to go in line with it",
    }
    return needs[choice.kind], f"look at {name}: where does the beam need another token?"


def _flaw_message(board: Board, flaw: Flaw) -> str:
    if flaw.kind == "off_the_grid":
        return f"the beam leaves the grid at {describe(flaw.cell)}, and no token can catch it"
    name = named(board.tokens[flaw.cell], flaw.cell)
    return {
        "cut_off": f"the beam cannot get in or out of {name}: the edge or a wall is in the way",
        "dead_side": f"the beam hits a wall of {name}, and no token can catch it first",
        "wrong_targets": "the beam does not light the right targets, and no token can change it",
        "unused": "the beam misses a token, and nothing left to do can change its path",
    }[flaw.kind]
