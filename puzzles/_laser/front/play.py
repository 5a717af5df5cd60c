"""Laser Maze on the page: tokens move between the grid, the hand and the bank."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from puzzles._core.cells import Cell
from puzzles._core.errors import InputError
from puzzles._core.text import plural
from puzzles._drawing.model import Disc, Drawing, Mark, Polygon, Stroke, Text
from puzzles._laser.beam import trace
from puzzles._laser.draw import draw_position
from puzzles._laser.formats.files import format_json
from puzzles._laser.front.puzzle import Laser
from puzzles._laser.icons import draw_token
from puzzles._laser.model import (
    CELLS,
    MAX_TARGETS,
    Challenge,
    Facing,
    Kind,
    Position,
    Token,
    bank,
    is_on_grid,
    still_in_hand,
)
from puzzles._laser.rules import named
from puzzles._protocol.game import Game, Gesture, Outcome, Refusal
from puzzles._protocol.view import Button, Choice, File, Item, Key, Picture, Row, Survey, Tray, View

Place = Cell | Literal["hand", "bank"]

_FACINGS: dict[str, Facing | None] = {str(facing): facing for facing in Facing} | {"unturn": None}
_KEYS = (
    Key("w", "North", "north"),
    Key("a", "West", "west"),
    Key("s", "South", "south"),
    Key("d", "East", "east"),
    Key("r", "Make it ?", "unturn"),
    Key("h", "To hand", "hand"),
)
_EDITOR_KEYS = (*_KEYS, Key("b", "To bank", "bank"), Key("m", "Must light", "must-light"))
_PLAY_HELP = "Drag tokens to the grid. To turn one, click it twice, or point at it and press:"
_EDIT_HELP = "Drag tokens from the bank: to the grid as givens, or to the hand for the player."


class Spot(NamedTuple):
    """A token and where it is."""

    token: Token
    place: Place


class Table:
    """The grid and the hand, as they change. Whatever is in neither is in the bank."""

    def __init__(self, grid: Position, hand: list[Token]) -> None:
        self.grid = grid
        self.hand = hand

    def move(self, spot: Spot, to: Place) -> None:
        """A token that is in the way goes to where the other came from."""
        token, source = spot
        self._take(spot)
        if isinstance(to, tuple):
            if displaced := self.grid[to]:
                self._put(displaced, source)
            if isinstance(source, str):
                token = token.turned_to(Facing.NORTH)
        self._put(token, to)

    def change(self, spot: Spot, token: Token) -> None:
        self._take(spot)
        self._put(token, spot.place)

    def _take(self, spot: Spot) -> None:
        if isinstance(spot.place, tuple):
            self.grid = self.grid.with_token(spot.place, None)
        elif spot.place == "hand":
            self.hand.remove(spot.token)

    def _put(self, token: Token, place: Place) -> None:
        if isinstance(place, tuple):
            self.grid = self.grid.with_token(place, token)
        elif place == "hand":
            self.hand.append(token)


class LaserGame(Game[Challenge, Position]):
    title = "Laser Maze"
    goal = (
        "Add every token in the hand and turn those marked ?, so that the beam lights the targets, "
        "uses every token and is never lost. A star marks a target that must be lit."
    )
    puzzle = Laser()

    def blank_answer(self) -> Position:
        return self.challenge.grid

    def move(self, gesture: Gesture) -> Outcome:
        table = Table(self.answer, still_in_hand(self.challenge, self.answer))
        targets = self.challenge.targets
        if self.editing and gesture.action == "targets":
            targets = gesture.number(1, MAX_TARGETS)
        elif self.editing and gesture.action == "clear":
            table, targets = Table(Position(), [Token(Kind.LASER)]), 1
        elif spot := self._spots().get(gesture.item):
            self._handle(table, spot, gesture)
        else:
            return self.without_item(gesture, "token")
        if not self.editing:
            return Outcome(self.answered(table.grid))
        try:
            return Outcome(self.edited(Challenge(table.grid, table.hand, targets)))
        except InputError as error:
            raise Refusal(f"that would spoil the challenge: {error.message}") from None

    def view(self) -> View:
        spots = self._spots()
        items = {id: self._item(id, spot) for id, spot in spots.items()}

        def tray(place: str, title: str) -> Tray:
            return Tray(place, title, [items[id] for id in spots if spots[id].place == place])

        board = draw_position(self.answer)
        lit, goal = len(trace(self.answer).lit), plural(self.challenge.targets, "target")
        return View(
            Picture(board._replace(marks=[*board.marks, *self._badges()])),
            _EDIT_HELP if self.editing else _PLAY_HELP,
            score=f"{lit} of {goal} lit",
            won=self.is_won(),
            items=[items[id] for id in spots if isinstance(spots[id].place, tuple)],
            trays=[tray("hand", "Hand: to be added"), tray("bank", "Bank")],
            keys=_EDITOR_KEYS if self.editing else _KEYS,
            controls=[self.mode_switch(), *self._editor_controls()],
        )

    def survey(self) -> Survey | None:
        if not self.editing:
            return None
        return self.uniqueness()

    def files(self) -> list[File]:
        challenge, *others = super().files()
        text = format_json(self.challenge)
        return [challenge, File("Challenge (JSON)", f"{self.position.name}.json", text), *others]

    def _spots(self) -> dict[str, Spot]:
        """Every token in the box, by the id of its item."""
        hand = still_in_hand(self.challenge, self.answer)
        return (
            {f"{x},{y}": Spot(token, (x, y)) for (x, y), token in self.answer.tokens().items()}
            | {f"hand-{n}": Spot(token, "hand") for n, token in enumerate(hand)}
            | {f"bank-{n}": Spot(token, "bank") for n, token in enumerate(bank(self.challenge))}
        )

    def _handle(self, table: Table, spot: Spot, gesture: Gesture) -> None:
        token = spot.token
        match gesture.action:
            case "drop" | "hand" | "bank":
                if to := _destination(gesture):
                    self._require_free(spot.place)
                    self._require_free(to)
                    table.move(spot, to)
            case "must-light":
                if not self.editing:
                    raise Refusal("the challenge says which targets must be lit: edit it first")
                if token.kind is not Kind.TARGET_MIRROR or spot.place == "bank":
                    raise Refusal("only a target mirror on the grid or in hand can be must-light")
                table.change(spot, Token(token.kind, token.facing, not token.must_light))
            case "tap":
                facing = Facing.NORTH if token.facing is None else token.facing.turned(1)
                self._turn(table, spot, facing)
            case action if action in _FACINGS:
                self._turn(table, spot, _FACINGS[action])
            case _:
                raise gesture.unknown()

    def _turn(self, table: Table, spot: Spot, facing: Facing | None) -> None:
        if isinstance(spot.place, str):
            self._require_free(spot.place)
            raise Refusal("put the token on the grid before you turn it")
        if (given := self._given(spot.place)) and not given.is_unturned:
            raise Refusal(f"{named(given, spot.place)} is given, and cannot turn", [spot.place])
        table.change(spot, spot.token.turned_to(facing))

    def _given(self, place: Place) -> Token | None:
        """The token that the challenge fixes there. The editor fixes nothing."""
        return None if self.editing or isinstance(place, str) else self.challenge.grid[place]

    def _require_free(self, place: Place) -> None:
        if place == "bank" and not self.editing:
            raise Refusal("the bank is no part of this challenge: edit it to use the bank")
        if isinstance(place, tuple) and (given := self._given(place)):
            raise Refusal(f"{named(given, place)} is given, and cannot move", [place])

    def _item(self, id: str, spot: Spot) -> Item:
        token, place = spot
        if isinstance(place, str):
            usable = self.editing or place == "hand"
            return Item(id, token.name, [(0, 0)], "carry" if usable else "fixed", _icon(token))
        label = f"{token.name}, {'?' if token.is_unturned else token.facing}"
        if given := self._given(place):
            return Item(id, f"{label}, given", [place], "tap" if given.is_unturned else "fixed")
        return Item(id, label, [place], "carry", _icon(token))

    def _badges(self) -> Iterator[Mark]:
        """A padlock on each given token, or a ? where its facing is the player's to choose."""
        for cell in CELLS:
            if given := self._given(cell):
                x, y = cell[0] + 0.86, cell[1] + 0.86
                yield Disc((x, y), 0.105, "solid")
                if given.is_unturned:
                    yield Text((x, y), "?", "#ffffff", 0.16)
                else:
                    yield from _padlock(x, y)

    def _editor_controls(self) -> list[Row]:
        counts = {str(count): str(count) for count in range(1, MAX_TARGETS + 1)}
        targets = Choice("Targets", "targets", str(self.challenge.targets), counts)
        return [[targets, Button("Clear", "clear")]] if self.editing else []


def _destination(gesture: Gesture) -> Place | None:
    if gesture.action == "drop" and gesture.cell:
        return gesture.cell if is_on_grid(gesture.cell) else None
    return "bank" if "bank" in (gesture.action, gesture.value) else "hand"


def _icon(token: Token) -> Picture:
    """Off the grid a token has no facing, and a ? would only hide it."""
    shown = token.turned_to(Facing.NORTH) if token.facing is None else token
    return Picture(Drawing(1, 1, {}, draw_token(shown)))


def _padlock(x: float, y: float) -> Iterator[Mark]:
    shackle = ((-0.027, 0), (-0.027, -0.04), (0, -0.058), (0.027, -0.04), (0.027, 0))
    body = ((-0.048, -0.012), (0.048, -0.012), (0.048, 0.058), (-0.048, 0.058))
    yield Stroke(tuple((x + dx, y + dy) for dx, dy in shackle), "#ffffff", 0.018)
    yield Polygon(tuple((x + dx, y + dy) for dx, dy in body), "#ffffff")


GAME = LaserGame
