"""The built-in puzzles' pieces as sets, and the colours of the toys among them."""

from collections.abc import Callable
from dataclasses import replace

from puzzles._tile.lattices.shapes import orientations
from puzzles._tile.model.challenge import Challenge, as_copies, stock_of
from puzzles._tile.rules.problem import Copies

# The toys that had no colours in release 1, by their grid and the names of their pieces.
_COLOURED_LATER = {
    ("square", "L N P U V W X Y I4 L4 O4 L3"): "kanoodle",
    ("ball", "L N P U V W X Y I4 L4 O4 L3"): "kanoodle-pyramid",
    ("square", "F L N P U V W Y L4 S4 T4 L3"): "iq-puzzler-pro",
    ("ball", "F L N P U V W Y L4 S4 T4 L3"): "iq-puzzler-pro-pyramid",
    ("square", "I1 I2 I3 L3 I4 L4 O4 S4 T4"): "genius-square",
    ("cube", "A B C D E F G H I J K L"): "tetris-cube",
}


Builtins = Callable[[str], Challenge | None]
"""Gives the built-in of a name, if there is one. They are files too, so readers are handed this."""


def pieces_of_builtin(challenge: Challenge) -> list[Copies]:
    """A map's pieces are all optional, but as a set each is used once."""
    return [
        given if isinstance(given, Copies) else Copies(named.cells, name=named.name)
        for given, named in zip(challenge.pieces, stock_of(challenge), strict=True)
    ]


def with_toy_colours(challenge: Challenge, builtins: Builtins) -> Challenge:
    """Files, games and links from before a toy had colours list just its pieces, in its order."""
    if any(piece.colour for piece in stock_of(challenge)):
        return challenge
    colours = _toy_colours(challenge, builtins)
    return _with_colours(challenge, colours) if colours else challenge


def without_toy_colours(challenge: Challenge, builtins: Builtins) -> Challenge:
    """As release 1 had it, if the colours are just those of the toy."""
    colours = [piece.colour for piece in stock_of(challenge)]
    if not any(colours) or colours != _toy_colours(challenge, builtins):
        return challenge
    return _with_colours(challenge, [""] * len(colours))


def _toy_colours(challenge: Challenge, builtins: Builtins) -> list[str] | None:
    stock = stock_of(challenge)
    name = _COLOURED_LATER.get((challenge.grid, " ".join(piece.name for piece in stock)))
    toy = builtins(name) if name else None
    if toy is None:
        return None
    for piece, own in zip(stock, stock_of(toy), strict=True):
        # Release 1 had the Tetris cube's mirror image.
        if toy.lattice.normalised(piece.cells) not in orientations(toy.lattice, own.shape, "flip"):
            return None
    return [piece.colour for piece in stock_of(toy)]


def _with_colours(challenge: Challenge, colours: list[str]) -> Challenge:
    pairs = zip(challenge.pieces, colours, strict=True)
    pieces = tuple(as_copies(piece)._replace(colour=colour) for piece, colour in pairs)
    return replace(challenge, pieces=pieces)
