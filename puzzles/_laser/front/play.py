"""Laser Maze on the page: tokens move between the grid, the hand and the bank."""

from collections import Counter
from functools import cached_property

from msgspec.structs import replace

from puzzles._core.cells import Cell
from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Hint
from puzzles._core.text import plural
from puzzles._drawing.model import Drawing
from puzzles._laser.beam import trace
from puzzles._laser.draw import draw_position
from puzzles._laser.formats.files import format_json
from puzzles._laser.front.play_advice import advice, introduction, left_to_do
from puzzles._laser.front.play_table import Place, Spot, Table, id_of, spots_of
from puzzles._laser.front.puzzle import Laser
from puzzles._laser.icons import draw_badge, draw_token
from puzzles._laser.model import (
    CELLS,
    MAX_TARGETS,
    Challenge,
    Facing,
    Kind,
    Position,
    Token,
    all_tokens,
    is_on_grid,
    lifted,
    remainder,
    still_in_hand,
)
from puzzles._laser.rules import named, placement_fault, pose_of, with_given_marks
from puzzles._protocol.game import Game
from puzzles._protocol.position import Gesture, Outcome, Refusal, refuse
from puzzles._protocol.state import State
from puzzles._protocol.view import (
    Button,
    Choice,
    File,
    Item,
    Key,
    Notice,
    Picture,
    Result,
    Row,
    Survey,
    Switch,
    Tray,
    View,
)

_STRAY_BEAMS = "stray-beams"
_PUTTING_DOWN = "drop", "hand", "bank"
_FACINGS: dict[str, Facing | None] = {str(facing): facing for facing in Facing} | {"unturn": None}
_KEYS = (
    Key("w", "Face up", "north", for_fingers=False),
    Key("a", "Face left", "west", for_fingers=False),
    Key("s", "Face down", "south", for_fingers=False),
    Key("d", "Face right", "east", for_fingers=False),
    Key("r", "Make it ?", "unturn"),
    Key("h", "To hand", "hand"),
)
_EDITOR_KEYS = (*_KEYS, Key("b", "To bank", "bank"), Key("m", "Star", "must-light"))
_PLAY_HELP = "Drag tokens to the grid. To turn one, select it and click it again, or press a key."
_TOUCH_HELP = "Drag tokens to the grid. To turn one, select it and tap it again."
_EDIT_HELP = (
    "Drag the card's tokens from the bank to the grid, and those to be added to the hand. "
    "{} a selected token to turn it."
)


class LaserGame(Game[Challenge, Position, None, None]):
    title = "Laser Maze"
    goal = (
        "Add every token in the hand and turn those marked ?, so that the beam lights the targets, "
        "uses every token and is never lost. A star marks a target that must be lit."
    )
    card_help = (
        "drag your card's tokens to the grid, and those to be added to the hand. Then choose Done"
    )
    rules = (_STRAY_BEAMS,)

    def __init__(self, state: State[None, None], control: Control) -> None:
        super().__init__(state, control)
        self.puzzle = Laser(stray_beams=self.is_on(_STRAY_BEAMS))

    def blank_answer(self) -> Position:
        return self.challenge.grid

    def has_cards(self) -> bool:
        return True

    def is_kept_in(self, answer: Position) -> bool:
        """A token that was left as "?" is kept, however it has been turned."""
        later = answer.tokens()
        return all(
            cell in later and token in (later[cell], lifted(later[cell]))
            for cell, token in self.moves_in(self.answer).items()
        )

    def solution(self) -> Position:
        """One that keeps the player's tokens as they are, if there is one."""
        rest = remainder(self.challenge, self.answer)
        return self.puzzle.solve(rest, control=self.control) or super().solution()

    def moves_in(self, answer: Position) -> dict[Cell, Token]:
        given = self.challenge.grid
        return {cell: token for cell, token in answer.tokens().items() if token != given[cell]}

    def resumed(self, answer: Position) -> State[None, None]:
        answer = with_given_marks(self.challenge, answer)
        refuse(placement_fault(self.challenge, answer))
        return self.answered(answer)

    def move(self, gesture: Gesture) -> Outcome:
        if not (spot := self._spots.get(gesture.item)):
            return self.without_item(gesture, "token")
        table = self._table()
        moved = self._handle(table, spot, gesture)
        held = _still_held(gesture, moved, spots_of(self.challenge, table.grid))
        return Outcome(self.answered(table.grid), introduction(spot, moved), select=held)

    def edit(self, gesture: Gesture) -> Outcome:
        table, targets, moved = self._table(), self.challenge.targets, None
        if gesture.action == "targets":
            targets = gesture.number(1, MAX_TARGETS)
        elif gesture.action == "clear":
            return self.cleared(Challenge(Position(), [Token(Kind.LASER)], 1))
        elif spot := self._spots.get(gesture.item):
            moved = self._handle(table, spot, gesture)
        else:
            return self.without_item(gesture, "token")
        try:
            challenge = Challenge(table.grid, table.hand, targets)
        except InputError as error:
            raise Refusal(f"that would spoil the challenge: {error.message}") from None
        held = _still_held(gesture, moved, spots_of(challenge, challenge.grid)) if moved else ""
        notice = introduction(self._spots[gesture.item], moved) if moved else None
        outcome = Outcome(self.state) if challenge == self.challenge else self.edited(challenge)
        return outcome._replace(notice=notice, select=held)

    def advice(self) -> Hint[Position]:
        tokens = self.answer.tokens()
        made = {cell: tokens[cell] for cell in self.order_of(self.answer)}
        return advice(self.puzzle, self.challenge, made, self.control) or self.hopeless()

    def on_track(self) -> Notice:
        return left_to_do(self.challenge, self.answer)

    def result(self) -> Result:
        return (
            Result(1, "Solved, with a stray beam") if trace(self.answer).lost else super().result()
        )

    def play_view(self) -> View:
        controls: list[Row] = [self.own_puzzle_buttons(), [self._stray_switch()]]
        return replace(self._view(_PLAY_HELP, _TOUCH_HELP), keys=_KEYS, controls=controls)

    def editor_view(self) -> View:
        counts = {str(count): str(count) for count in range(1, MAX_TARGETS + 1)}
        targets = Choice("Targets", "targets", str(self.challenge.targets), counts)
        first: Row = [targets, Button("Clear", "clear")]
        return replace(
            self._view(_EDIT_HELP.format("Click"), _EDIT_HELP.format("Tap")),
            keys=_EDITOR_KEYS,
            controls=[first, [self._stray_switch()]],
        )

    def survey(self) -> Survey | None:
        return Survey("The grid is empty") if self.state.draft.is_blank else super().survey()

    def files(self) -> list[File]:
        challenge, *others = super().files()
        text = format_json(self.challenge)
        return [challenge, File("Challenge (JSON)", f"{self.state.name}.json", text), *others]

    @cached_property
    def _spots(self) -> dict[str, Spot]:
        return spots_of(self.challenge, self.answer)

    def _table(self) -> Table:
        return Table(self.answer, still_in_hand(self.challenge, self.answer))

    def _stray_switch(self) -> Switch:
        return Switch("Allow stray beams", _STRAY_BEAMS, self.is_on(_STRAY_BEAMS))

    def _view(self, help: str, touch_help: str) -> View:
        """In play the bank is no part of the game, and is not shown."""
        spots = self._spots
        items = {id: self._item(id, spot) for id, spot in spots.items()}
        hand = [items[id] for id in spots if spots[id].place == "hand"]
        trays = [Tray("hand", "Hand: to be added", hand)]
        if self.editing:
            bank = [items[id] for id in spots if spots[id].place == "bank"]
            trays.append(Tray("bank", "Bank", _stacked(bank)))
        board = draw_position(self.answer)
        givens = [(given, cell) for cell in CELLS if (given := self._given(cell))]
        badges = [mark for given, cell in givens for mark in draw_badge(given, cell)]
        return View(
            Picture(board._replace(marks=[*board.marks, *badges])),
            help,
            touch_help=touch_help,
            score=self._score(),
            items=[items[id] for id in spots if isinstance(spots[id].place, tuple)],
            trays=trays,
        )

    def _score(self) -> str:
        """A target without a star counts only while the starred ones leave room for it."""
        wanted, lit, grid = self.challenge.targets, trace(self.answer).lit, self.answer.tokens()
        stars = sum(token.must_light for token in all_tokens(self.challenge))
        plain = sum(not grid[cell].must_light for cell in lit)
        wrong = max(0, plain - max(0, wanted - stars)) if stars else 0
        score = f"{len(lit) - wrong} of {plural(wanted, 'target')} lit"
        return f"{score}, and {plural(wrong, 'wrong one')}" if wrong else score

    def _handle(self, table: Table, spot: Spot, gesture: Gesture) -> Spot:
        """Changes the table, and returns the token as and where it then is."""
        token = spot.token
        match gesture.action:
            case action if action in _PUTTING_DOWN:
                if not (to := _destination(gesture)):
                    return spot
                self._require_free(spot.place)
                self._require_free(to)
                return table.move(spot, to)
            case "must-light":
                if not self.editing:
                    raise Refusal("the challenge says which targets must be lit: edit it first")
                if token.kind is not Kind.TARGET_MIRROR or spot.place == "bank":
                    raise Refusal("only a target mirror on the grid or in hand can have a star")
                return table.change(spot, Token(token.kind, token.facing, not token.must_light))
            case "tap":
                facing = Facing.NORTH if token.facing is None else token.facing.turned(1)
                return self._turn(table, spot, facing)
            case action if action in _FACINGS:
                return self._turn(table, spot, _FACINGS[action])
        raise gesture.unknown()

    def _turn(self, table: Table, spot: Spot, facing: Facing | None) -> Spot:
        if isinstance(spot.place, str):
            self._require_free(spot.place)
            raise Refusal(f"put the {spot.token.name} on the grid before you turn it")
        if (given := self._given(spot.place)) and not given.is_unturned:
            raise Refusal(f"{named(given, spot.place)} is given, and cannot turn", [spot.place])
        return table.change(spot, spot.token.turned_to(facing))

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
            return Item(id, token.name, [(0, 0)], "carry", _icon(token))
        label = ", ".join(filter(None, [token.name, pose_of(token)]))
        if given := self._given(place):
            return Item(id, f"{label}, given", [place], "tap" if given.is_unturned else "fixed")
        return Item(id, label, [place], "carry", _icon(token))


def _still_held(gesture: Gesture, moved: Spot, spots: dict[str, Spot]) -> str:
    """A token that is put down is let go. One that is turned may be turned again."""
    return "" if gesture.action in _PUTTING_DOWN else id_of(moved, spots)


def _destination(gesture: Gesture) -> Place | None:
    if gesture.action == "drop" and gesture.cell:
        return gesture.cell if is_on_grid(gesture.cell) else None
    return "bank" if "bank" in (gesture.action, gesture.value) else "hand"


def _stacked(items: list[Item]) -> list[Item]:
    """One of each kind, with its number, so that the whole bank fits a phone."""
    numbers = Counter(item.label for item in items)
    firsts = [next(item for item in items if item.label == label) for label in numbers]
    return [
        replace(item, badge=f"\u00d7{numbers[item.label]}") if numbers[item.label] > 1 else item
        for item in firsts
    ]


def _icon(token: Token) -> Picture:
    """Off the grid a token has no facing, and a ? would only hide it."""
    shown = token.turned_to(Facing.NORTH) if token.facing is None else token
    return Picture(Drawing(1, 1, {}, draw_token(shown)))


GAME = LaserGame
