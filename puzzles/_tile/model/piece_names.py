"""The names that people know pieces by."""

from collections.abc import Sequence
from functools import lru_cache

from puzzles._tile.lattices import SQUARES
from puzzles._tile.lattices.base import Shape
from puzzles._tile.lattices.shapes import orientations

PIECE_NAME = r"[^\W_][\w']{0,23}"
PICTURES = {
    "I1": "#",
    "I2": "##",
    "I3": "###",
    "L3": "#./##",
    "I4": "####",
    "L4": "#./#./##",
    "O4": "##/##",
    "S4": ".##/##.",
    "T4": "###/.#.",
    "F": ".##/##./.#.",
    "I": "#/#/#/#/#",
    "L": "#./#./#./##",
    "N": ".#/.#/##/#.",
    "P": "##/##/#.",
    "T": "###/.#./.#.",
    "U": "#.#/###",
    "V": "#../#../###",
    "W": "#../##./.##",
    "X": ".#./###/.#.",
    "Y": ".#/##/.#/.#",
    "Z": "##./.#./.##",
}
_OTHER_NAMES = {"O1": "I1", "V3": "L3", "O": "O4", "S": "S4"}
_MIRRORED_NAMES = {"Z4": "S4'", "J4": "L4'"}
_SOMA = {
    "V": "##/#.",
    "L": "###/#..",
    "T": "###/.#.",
    "Z": "##./.##",
    "A": "##/#.|.#/..",
    "B": "##/#.|../#.",
    "P": "##/#.|#./..",
}
_ON_OUR_BOARDS = "FILNPTUVWXYZ"


@lru_cache(maxsize=256)
def named_shape(name: str) -> Shape | None:
    """A polyomino of up to five squares, such as `F`, `L5` or `T4`. `F'` is F's mirror image."""
    name = _MIRRORED_NAMES.get(name.upper(), name)
    plain = name.upper().removesuffix("'").removesuffix("5")
    picture = PICTURES.get(_OTHER_NAMES.get(plain, plain))
    if picture is None or ("5" in name and picture.count("#") != 5):
        return None
    rows = [row[::-1] if name.endswith("'") else row for row in picture.split("/")]
    return frozenset((x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at == "#")


def soma_pieces() -> dict[str, Shape]:
    return {
        name: frozenset(
            (x, y, z)
            for z, layer in enumerate(picture.split("|"))
            for y, row in enumerate(layer.split("/"))
            for x, sign in enumerate(row)
            if sign == "#"
        )
        for name, picture in _SOMA.items()
    }


def usual_letters(pieces: Sequence[Shape]) -> str:
    """A map cannot name its pieces. The built-in pentomino boards, and the cards made from them,
    are known by having the twelve in one order."""
    if [len(cells) for cells in pieces] != [5] * len(_ON_OUR_BOARDS):
        return ""
    ways = (orientations(SQUARES, named_shape(name), "flip") for name in _ON_OUR_BOARDS)
    are_those = all(SQUARES.normalised(at) in own for at, own in zip(pieces, ways, strict=True))
    return _ON_OUR_BOARDS if are_those else ""
