"""Copying a toy's card: its pieces are laid as in play, and Done makes them given."""

import dataclasses

from puzzles._protocol.position import Outcome, Refusal
from puzzles._protocol.puzzle import Request
from puzzles._protocol.view import Survey
from puzzles._tile.commands.descriptions import PRODUCTS
from puzzles._tile.formats.files import builtin
from puzzles._tile.model.challenge import Challenge, Piece, placed_cells
from puzzles._tile.page.saved_tiling import SavedTiling
from puzzles._tile.page.settings import TileState
from puzzles._tile.rules.problem import Copies

HELP = "Lay the pieces that your card shows, and then {0} Done."


def has_cards(challenge: Challenge) -> bool:
    """Dates and dice take the place of cards, and a toy of cubes comes with figures to build."""
    if challenge.areas:
        return False
    return challenge.grid != "cube" or bool(placed_cells(challenge) or challenge.clues)


def without_given_pieces(challenge: Challenge) -> Challenge:
    pieces = tuple(
        piece._replace(placed=()) if isinstance(piece, Copies) else Piece(piece.cells)
        for piece in challenge.pieces
    )
    return dataclasses.replace(challenge, pieces=pieces)


def bare_toy(challenge: Challenge) -> Challenge:
    return dataclasses.replace(without_given_pieces(challenge), clues=(), name="")


def name_of_toy(challenge: Challenge) -> str | None:
    """The built-in product that this is a card of."""
    bare = bare_toy(challenge)
    return next((name for name in PRODUCTS if builtin(name) == bare), None)


def blank(game: SavedTiling) -> TileState:
    name = f"{name_of_toy(game.challenge) or 'my'}-card"
    return dataclasses.replace(game.start(game.puzzle, name, bare_toy(game.challenge)), mode="card")


def reopened(game: SavedTiling) -> Outcome:
    """The given pieces can move again. The player's own return if the card ends as it was."""
    given = {label: at for label, at in game.pieces.laid.items() if game.pieces.is_given(label)}
    state = game.looking(dataclasses.replace(game.state, mode="card"))
    text = game.text_of(game.puzzle, without_given_pieces(game.challenge))
    bare = game.at(dataclasses.replace(state, challenge=text))
    return Outcome(bare.answered(bare.tiling(given)), effect="edit")


def finished(game: SavedTiling) -> Challenge:
    if not game.is_begun() and not game.challenge.clues:
        raise Refusal("lay the pieces that your card shows first")
    return game.with_given(game.answer)


def verdict(game: SavedTiling) -> Survey:
    if not game.is_begun():
        return Survey("Copy your card")
    found = game.puzzle.count(finished(game), Request(game.control, limit=2)).solutions
    if not found:
        return Survey("No solution: compare with your card", "bad")
    return Survey("One solution", "good") if found == 1 else Survey("Several solutions")
