"""Where the box's tokens are while the page moves them: on the grid, in hand or in the bank."""

from typing import Literal, NamedTuple

from puzzles._core.cells import Cell
from puzzles._laser.model import Challenge, Facing, Position, Token, bank, lifted, still_in_hand

Place = Cell | Literal["hand", "bank"]


class Spot(NamedTuple):
    """A token and where it is."""

    token: Token
    place: Place


class Table:
    """The grid and the hand, as they change. Whatever is in neither is in the bank."""

    def __init__(self, grid: Position, hand: list[Token]) -> None:
        self.grid = grid
        self.hand = hand

    def move(self, spot: Spot, to: Place) -> Spot:
        """A token that is in the way goes to where the other came from."""
        token, source = spot
        self._take(spot)
        if isinstance(to, tuple):
            if displaced := self.grid[to]:
                self._put(displaced, source)
            if isinstance(source, str):
                token = token.turned_to(Facing.NORTH)
        return self._put(token, to)

    def change(self, spot: Spot, token: Token) -> Spot:
        self._take(spot)
        return self._put(token, spot.place)

    def _take(self, spot: Spot) -> None:
        if isinstance(spot.place, tuple):
            self.grid = self.grid.with_token(spot.place, None)
        elif spot.place == "hand":
            self.hand.remove(spot.token)

    def _put(self, token: Token, place: Place) -> Spot:
        if isinstance(place, tuple):
            self.grid = self.grid.with_token(place, token)
        elif place == "hand":
            self.hand.append(token)
        return Spot(token, place)


def spots_of(challenge: Challenge, grid: Position) -> dict[str, Spot]:
    """Every token in the box, by the id of its item."""
    hand = still_in_hand(challenge, grid)
    return (
        {f"{x},{y}": Spot(token, (x, y)) for (x, y), token in grid.tokens().items()}
        | {f"hand-{n}": Spot(token, "hand") for n, token in enumerate(hand)}
        | {f"bank-{n}": Spot(token, "bank") for n, token in enumerate(bank(challenge))}
    )


def id_of(moved: Spot, spots: dict[str, Spot]) -> str:
    """The item that a token has become. One that went back to the bank is done with."""
    wanted = moved if isinstance(moved.place, tuple) else Spot(lifted(moved.token), "hand")
    found = (id for id, spot in spots.items() if spot == wanted and moved.place != "bank")
    return next(found, "")
