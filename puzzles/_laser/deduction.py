"""What a player can tell of a position without solving it: a flaw, or choices that must be made."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal, NamedTuple

from puzzles._core.cells import Cell, neighbours
from puzzles._laser.beam import Ending, effect_of
from puzzles._laser.model import (
    CELLS,
    FACINGS,
    Challenge,
    Facing,
    Kind,
    Token,
    all_tokens,
    is_on_grid,
)

ChoiceKind = Literal[
    "facing", "target_side", "checkpoint_line", "mirror_side", "lost_beam", "on_beam", "laser"
]

_LOSSES = ("edge", "dead_side")
_LASER = Kind.LASER  # An enum's member is slow to look up, and a hint examines hundreds of boards.


class Rules(NamedTuple):
    targets: int
    stray_beams: bool
    lights_every_target: bool
    lights_only_must_lights: bool


class Board(NamedTuple):
    """`free` are the cells that may still get a token. The blocker is in neither."""

    tokens: Mapping[Cell, Token]
    free: frozenset[Cell]
    hand: tuple[Token, ...]
    rules: Rules


class Flaw(NamedTuple):
    """Why a board cannot be finished. `cell` has the token at fault, or is the beam's last."""

    kind: Literal["cut_off", "off_the_grid", "dead_side", "wrong_targets", "unused"]
    cell: Cell


class Choice(NamedTuple):
    """The token at `cell` must be turned, or else one from the hand must go on one of `places`."""

    kind: ChoiceKind
    cell: Cell
    places: tuple[Cell, ...] = ()


class Option(NamedTuple):
    """One way to make a choice. It leaves the `skipped` places empty, so no two ways overlap."""

    cell: Cell
    token: Token
    skipped: tuple[Cell, ...] = ()


def board_of(rest: Challenge, stray_beams: bool) -> Board:
    mirrors = [token for token in all_tokens(rest) if token.kind is Kind.TARGET_MIRROR]
    must_lights = sum(token.must_light for token in mirrors)
    rules = Rules(
        rest.targets, stray_beams, len(mirrors) == rest.targets, must_lights == rest.targets
    )
    placed = rest.grid.tokens()
    tokens = {cell: token for cell, token in placed.items() if token.kind is not Kind.CELL_BLOCKER}
    return Board(tokens, frozenset(CELLS).difference(placed), rest.hand, rules)


def options(board: Board, choice: Choice) -> list[Option]:
    if choice.kind == "facing":
        return [Option(choice.cell, pose) for pose in _poses(board.tokens[choice.cell])]
    if choice.kind == "laser":
        return [Option(cell, pose) for cell in choice.places for pose in _poses(Token(Kind.LASER))]
    poses = [pose for token in dict.fromkeys(board.hand) for pose in _poses(token)]
    return [
        Option(cell, pose, choice.places[:index])
        for index, cell in enumerate(choice.places)
        for pose in poses
    ]


def after(board: Board, option: Option) -> Board:
    cell, token, skipped = option
    hand = board.hand
    if cell not in board.tokens:
        index = [(held.kind, held.must_light) for held in hand].index(
            (token.kind, token.must_light)
        )
        hand = hand[:index] + hand[index + 1 :]
    free = board.free.difference(skipped, (cell,)) if hand else frozenset()
    return Board({**board.tokens, cell: token}, free, hand, board.rules)


def examine(board: Board) -> Flaw | list[Choice]:
    """A flaw, or else the choices that every solution has to make. A won board has none."""
    if not board.hand:
        board = board._replace(free=frozenset())
    choices = []
    for finding in _findings(board):
        if isinstance(finding, Flaw):
            return finding
        choices.append(finding)
    return choices


def _findings(board: Board) -> Iterator[Flaw | Choice]:
    lasers = [cell for cell, token in board.tokens.items() if token.kind is _LASER]
    if lasers and (facing := board.tokens[lasers[0]].facing) is not None:
        yield from _along_beam(board, lasers[0], facing)
    for cell, token in reversed(list(board.tokens.items())):  # The newest is likeliest at fault.
        yield from _around_token(board, cell, token)
    if not lasers:
        yield Choice("laser", CELLS[0], tuple(cell for cell in CELLS if cell in board.free))


def _along_beam(board: Board, laser: Cell, facing: Facing) -> Iterator[Flaw | Choice]:
    # Each beam has the free cells that it has crossed since the laser: only those can change it.
    beams: list[tuple[Cell, Facing, tuple[Cell, ...]]] = [(laser, facing, ())]
    seen, lit, used = {(laser, facing)}, set(), {laser}
    all_crossed: list[Cell] = []
    is_waiting = False
    for start, way, before in beams:
        free, effect, end = _look(board, start, way)
        all_crossed += free
        crossed = before + free
        if end is None or effect == "dead_side":
            if board.rules.stray_beams:
                continue
            last = end or (start, *_ray(start, way))[-1]
            if not crossed:
                yield Flaw("dead_side" if end else "off_the_grid", last)
            yield Choice("lost_beam", last, tuple(dict.fromkeys(crossed)))
            continue
        used.add(end)
        if effect == "unturned":
            is_waiting = True
        elif effect == "target":
            lit.add(end)
        elif isinstance(effect, tuple):
            for onward in effect:
                if (end, onward) not in seen:
                    seen.add((end, onward))
                    beams.append((end, onward, crossed))
    if is_waiting:
        return
    if board.hand and all_crossed:
        yield Choice("on_beam", laser, tuple(dict.fromkeys(all_crossed)))
        return
    dark = [cell for cell, token in board.tokens.items() if token.must_light and cell not in lit]
    if dark or len(lit) != board.rules.targets:
        yield Flaw("wrong_targets", dark[0] if dark else laser)
    elif board.hand or len(used) < len(board.tokens):
        yield Flaw("unused", min(board.tokens.keys() - used, default=laser))


def _around_token(board: Board, cell: Cell, token: Token) -> Iterator[Flaw | Choice]:
    shut: tuple[Facing, ...] = ()
    gaps = {}  # The sides that are open only if a token goes on one of these cells.
    pose = token.kind, token.facing, token.must_light, board.rules
    for side in _sides_in_use(*pose):
        free, effect, _ = _look(board, cell, side)
        if effect in _LOSSES:
            if free:
                gaps[side] = free
            else:
                shut += (side,)
    needed = _needed_sides(*pose, shut)
    if needed is None:
        yield Flaw("cut_off", cell)
    elif token.facing is None:
        yield Choice("facing", cell)
    elif gaps:
        for side, kind in needed:
            if side in gaps:
                yield Choice(kind, cell, gaps[side])


@cache
def _sides_in_use(
    kind: Kind, facing: Facing | None, must_light: bool, rules: Rules
) -> frozenset[Facing]:
    return frozenset().union(*_uses(kind, facing, must_light, rules))


@cache
def _needed_sides(
    kind: Kind, facing: Facing | None, must_light: bool, rules: Rules, shut: tuple[Facing, ...]
) -> list[tuple[Facing, ChoiceKind]] | None:
    """The sides that every use still possible needs, and what for. None if no use is possible."""
    possible = [sides for sides in _uses(kind, facing, must_light, rules) if sides.isdisjoint(shut)]
    if not possible:
        return None
    if kind is Kind.LASER:
        return []
    needed: list[tuple[Facing, ChoiceKind]] = []
    for side in sorted(frozenset.intersection(*possible)):
        if kind is Kind.CHECKPOINT:
            needed.append((side, "checkpoint_line"))
        elif kind is Kind.TARGET_MIRROR and side is facing:
            needed.append((side, "target_side"))
        else:
            needed.append((side, "mirror_side"))
    return needed


@cache
def _uses(
    kind: Kind, facing: Facing | None, must_light: bool, rules: Rules
) -> tuple[frozenset[Facing], ...]:
    """For each way in which the beam may use a token, the sides that it needs open."""
    if facing is None:
        return tuple({use for way in FACINGS for use in _uses(kind, way, must_light, rules)})
    if kind is Kind.LASER:
        return (frozenset({facing}),)
    must_be_lit = must_light or (kind is Kind.TARGET_MIRROR and rules.lights_every_target)
    uses = set()
    for way in FACINGS:
        effect, entry = _effects(kind, facing)[way], way.turned(2)
        if effect == "target" and (must_light or not rules.lights_only_must_lights):
            uses.add(frozenset({entry}))
        elif isinstance(effect, tuple) and not must_be_lit:
            uses.add(frozenset({entry} if rules.stray_beams else {entry, *effect}))
    return tuple(uses)


def _look(
    board: Board, start: Cell, way: Facing
) -> tuple[tuple[Cell, ...], tuple[Facing, ...] | Ending, Cell | None]:
    """The free cells in that direction as far as the next token, its effect, and its cell."""
    free: tuple[Cell, ...] = ()
    tokens = board.tokens
    for cell in _ray(start, way):
        if cell in tokens:
            token = tokens[cell]
            return free, _effects(token.kind, token.facing)[way], cell
        if cell in board.free:
            free += (cell,)
    return free, "edge", None


@cache
def _effects(kind: Kind, facing: Facing | None) -> list[tuple[Facing, ...] | Ending]:
    return [effect_of(Token(kind, facing), way) for way in FACINGS]


@cache
def _ray(start: Cell, way: Facing) -> tuple[Cell, ...]:
    ahead = neighbours(start)[way]
    return (ahead, *_ray(ahead, way)) if is_on_grid(ahead) else ()


@cache
def _poses(token: Token) -> tuple[Token, ...]:
    return tuple(dict.fromkeys(map(token.turned_to, FACINGS)))
