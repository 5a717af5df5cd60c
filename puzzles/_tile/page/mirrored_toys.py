"""Release 1 had the mirror images of two toys. What it stored on those opens on the real ones.

A challenge that is opened now with the mirrored pieces is meant as it is. Its kept text has a first
line that says so, which goes with it into undo histories, backups and links.
"""

import dataclasses
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache

from msgspec.structs import replace

from puzzles._core.errors import InputError
from puzzles._protocol.state import Moves, SceneKey, digest_of
from puzzles._tile.formats.files import builtin, format, parse
from puzzles._tile.formats.grid_writer import format_answer
from puzzles._tile.formats.grids import parse_answer
from puzzles._tile.lattices.base import Cell, Shape
from puzzles._tile.lattices.shapes import orientations
from puzzles._tile.model.challenge import Challenge, restocked, stock_of
from puzzles._tile.model.tiling import Grids, pieces_of
from puzzles._tile.page.editor.draft import Draft, on_the_pad, ordered
from puzzles._tile.page.settings import Passing, TileState, with_passing
from puzzles._tile.rules.problem import Copies

_TOYS = "bedlam", "tetris-cube"
_AS_TYPED = "pieces as typed\n"


def marked(text: str, challenge: Challenge) -> str:
    return _AS_TYPED + text if _has_old_pieces(challenge) else text


def unmarked(text: str) -> str:
    return text.removeprefix(_AS_TYPED)


def upgraded(state: TileState) -> TileState:
    """Reset in an editor brings back the challenge from before the edits: that one too."""
    draft = state.draft
    if draft.unedited and (old := _old_challenge(draft.unedited.challenge)):
        content = draft.unedited.content and _mirrored_draft(draft.unedited.content)
        unedited = dataclasses.replace(draft.unedited, challenge=_new_text(old), content=content)
        state = _with_moves_put_aside(state, draft.unedited.challenge, old)
        state = dataclasses.replace(state, draft=dataclasses.replace(draft, unedited=unedited))
    if old := _old_challenge(state.challenge):
        content = draft.content and _mirrored_draft(draft.content)
        passing = state.settings.passing
        chosen = _mirrored(passing.chosen, old.width)
        state = with_passing(state, Passing(passing.held, chosen, passing.building_step))
        state = dataclasses.replace(
            _with_moves_put_aside(state, state.challenge, old),
            challenge=_new_text(old),
            moves=_mirrored_moves(state.moves, old),
            draft=dataclasses.replace(state.draft, content=content),
        )
    return state


@lru_cache(maxsize=4)
def _old_challenge(text: str) -> Challenge | None:
    if text.startswith(_AS_TYPED) or "cube" not in text:
        return None
    with suppress(InputError):  # Whoever reads the challenge next will report that.
        challenge = parse(text)
        return challenge if _has_old_pieces(challenge) else None
    return None


def _has_old_pieces(challenge: Challenge) -> bool:
    if challenge.grid != "cube":
        return False
    pieces = {at.name: challenge.lattice.normalised(at.cells) for at in stock_of(challenge)}
    return any(
        pieces.keys() == ways.keys() and all(pieces[name] in ways[name] for name in pieces)
        for ways in map(_old_pieces, _TOYS)
    )


@cache
def _old_pieces(toy: str) -> dict[str, set[Shape]]:
    """By name, each in every way that it can be turned."""
    old = _mirrored_challenge(builtin(toy))
    return {at.name: set(orientations(old.lattice, at.cells, "turn")) for at in stock_of(old)}


def _new_text(old: Challenge) -> str:
    return format(_mirrored_challenge(old))


def _mirrored(cells: Iterable[Cell], width: int) -> Shape:
    """Each row is reversed. What waits beside an editor's sheet stays there."""
    return frozenset((width - 1 - x if x < width else x, *rest) for x, *rest in cells)


def _mirrored_challenge(challenge: Challenge) -> Challenge:
    lattice, width = challenge.lattice, challenge.width
    stock = [
        piece._replace(
            cells=lattice.normalised(lattice.mirrored(piece.cells)),
            placed=tuple(_mirrored(cells, width) for cells in piece.placed),
        )
        for piece in stock_of(challenge)
    ]
    clues = [(min(_mirrored([cell], width)), name) for cell, name in challenge.clues]
    invalid = _mirrored(challenge.invalid, width)
    return restocked(challenge, stock, invalid=invalid, clues=clues, placed_labels=())


def _mirrored_draft(draft: Draft) -> Draft:
    lattice, width = draft.lattice, draft.width
    pieces = tuple(
        replace(
            piece,
            cells=on_the_pad(lattice, Copies(frozenset(lattice.mirrored(piece.cells)))).cells,
            placed=tuple(ordered(_mirrored(cells, width)) for cells in piece.placed),
            clues=ordered(_mirrored(piece.clues, width)),
        )
        for piece in draft.pieces
    )
    return replace(draft, cells=ordered(_mirrored(draft.cells, width)), pieces=pieces)


def _mirrored_moves(moves: Moves, old: Challenge) -> Moves:
    new = _mirrored_challenge(old)

    def mirrored(text: str) -> str:
        if not text:
            return text
        pieces = pieces_of(parse_answer(old, text))
        marks = [(piece.label, _mirrored(piece.cells, old.width)) for piece in pieces]
        return format_answer(new, Grids(new).with_marks(marks))

    return dataclasses.replace(moves, answer=mirrored(moves.answer), tour=mirrored(moves.tour))


def _with_moves_put_aside(state: TileState, text: str, old: Challenge) -> TileState:
    """Those on the challenge of this text go over to its mirror image. A solid has one scene."""
    put_aside = dict(state.put_aside)
    moves = put_aside.pop(SceneKey(digest_of(text), ""), None)
    if moves:
        put_aside[SceneKey(digest_of(_new_text(old)), "")] = _mirrored_moves(moves, old)
    return dataclasses.replace(state, put_aside=put_aside)
