"""Joins the editor to a game: gestures change a draft, which the position keeps in its settings."""

from contextlib import suppress
from functools import cached_property, reduce

from msgspec.structs import replace

from puzzles._core.errors import InputError
from puzzles._protocol.game import Game
from puzzles._protocol.keeper import DRAFT, TYPED
from puzzles._protocol.position import Gesture, Outcome, Refusal
from puzzles._protocol.view import Choice, Notice, Survey, View
from puzzles._tile.front.editor import edits, panels
from puzzles._tile.front.editor.draft import (
    Draft,
    Unfinished,
    as_filed,
    challenge_of,
    draft_of,
    read_draft,
    write_draft,
)
from puzzles._tile.front.editor.labels import checked_label, checked_language, read_labels
from puzzles._tile.front.editor.verdict import tally, verdict
from puzzles._tile.front.play_selection import BEGUN, as_calendar
from puzzles._tile.lattices import MOVES, Grid
from puzzles._tile.model import Challenge
from puzzles._tile.obstacles import simple_reason
from puzzles._tile.tiling import Tiling

_STEPS = {"board": "Board", "labels": "Labels", "pieces": "Pieces"}
_USUAL_SIZE: dict[Grid, int] = {"square": 5, "hex": 4, "triangle": 6}
_UNFILED = "a picture file could not hold this board: try other labels, or a board in one part"


class Editor:
    def __init__(self, game: Game[Challenge, Tiling]) -> None:
        self._game = game
        self._settings = game.position.settings
        self._step = self._settings.get("step", "board")

    def lack(self) -> Refusal:
        """Why the draft is no challenge yet."""
        try:
            return Refusal(simple_reason(challenge_of(self._draft), None, True) or _UNFILED)
        except Refusal as refusal:
            return refusal

    def view(self) -> View:
        draft, focus = self._draft, self._focus
        if self._step == "pieces":
            panel = panels.pieces_panel(draft, focus)
        elif self._step == "labels":
            panel = panels.labels_panel(draft, focus.cell, self._settings.get(TYPED, ""))
        else:
            panel = panels.board_panel(draft)
        steps = [*self._game.mode_switch(), Choice("Step", "step", self._step, _STEPS)]
        return replace(panel, score=tally(draft), controls=[steps, *panel.controls])

    def survey(self) -> Survey:
        if not self._game.position.challenge:
            lack = self.lack()
            text = str(lack)[0].upper() + str(lack)[1:]
            return Survey(text, "plain" if isinstance(lack, Unfinished) else "bad")
        found = verdict(challenge_of(self._draft), self._game.control)
        if found.board and self._step == "board":
            return replace(found, board=panels.sheet(self._draft, found.board.drawing.squares))
        return replace(
            found, text=found.text + " (see \u201cBoard\u201d)" * bool(found.board), board=None
        )

    def respond(self, gesture: Gesture) -> Outcome:
        if gesture.action == "step":
            return self._step_to(gesture.value)
        if gesture.action == "size":
            return self._keeping(self._whole, size=gesture.value)
        if self._step == "pieces":
            return self._edit_pieces(gesture)
        return self._edit_labels(gesture) if self._step == "labels" else self._edit_board(gesture)

    @cached_property
    def _draft(self) -> Draft:
        return self._whole.shown()

    @cached_property
    def _whole(self) -> Draft:
        if kept := self._settings.get(DRAFT):
            return read_draft(kept)
        if not self._game.position.challenge:
            return edits.blank("square")
        return draft_of(as_calendar(self._game.challenge))

    @cached_property
    def _focus(self) -> panels.Focus:
        draft, settings = self._draft, self._settings
        cell = next((cell for cell in draft.cells if str(cell) == settings.get("cell")), None)

        def number(name: str, choices: range, default: int) -> int:
            return next((each for each in choices if str(each) == settings.get(name)), default)

        piece = number("piece", range(len(draft.pieces)), len(draft.pieces))
        size = number("size", range(1, panels.LARGEST_SET[draft.grid] + 1), _USUAL_SIZE[draft.grid])
        return panels.Focus(cell, piece, size)

    def _step_to(self, step: str) -> Outcome:
        """Labels that were waiting for a larger board are taken as soon as they fit."""
        if self._step == "board" and (typed := self._settings.get(TYPED)):
            with suppress(Refusal):
                return self._labelled(typed, step=step)
        return self._keeping(self._whole, step=step)

    def _labelled(self, text: str, **settings: str) -> Outcome:
        draft = edits.relabelled(self._whole, read_labels(self._draft.cells, text))
        return self._keeping(draft, **settings, **{TYPED: ""})

    def _edit_board(self, gesture: Gesture) -> Outcome:
        draft = self._whole
        match gesture.action:
            case "tap" | "stroke":
                cells = edits.painted(draft.cells, gesture.touched, draft.sheet())
                draft = edits.with_cells(draft, cells)
            case "fill":
                filled = edits.with_cells(draft, (*draft.cells, *draft.sheet()))
                return self._keeping(replace(filled, holes=()), "The grid was filled.")
            case "empty":
                pieces = tuple(replace(piece, placed=()) for piece in draft.pieces)
                emptied = replace(draft, cells=(), labels=(), pieces=pieces)
                return self._keeping(emptied, "The board was emptied.")
            case "columns":
                width = gesture.number(1, edits.MAX_SIDE) * edits.column_width(draft)
                draft = edits.resized(draft, width, draft.height)
            case "rows":
                draft = edits.resized(draft, draft.width, gesture.number(1, edits.MAX_SIDE))
            case "clear":
                grid = gesture.value if gesture.value in panels.GRIDS else draft.grid
                return self._game.cleared(None, **{DRAFT: write_draft(edits.blank(grid))})
            case _:
                raise gesture.unknown()
        return self._keeping(draft)

    def _edit_labels(self, gesture: Gesture) -> Outcome:
        draft, cell, text = self._whole, self._focus.cell, gesture.value.strip()
        match gesture.action:
            case "tap":
                return self._keeping(draft, cell=str(gesture.cell))
            case "labels":
                try:
                    return self._labelled(gesture.value)
                except Refusal as refusal:
                    position = self._game.with_settings(**{TYPED: gesture.value})
                    return Outcome(position, refusal.notice, effect="refusal")
            case "label" if cell:
                label = text and checked_label(text)
                draft = edits.relabelled(draft, dict(draft.labels) | {cell: label})
            case "language":
                draft = replace(draft, language=checked_language(text))
            case "areas":
                draft = replace(draft, areas=text)
            case _:
                raise gesture.unknown()
        return self._keeping(draft)

    def _edit_pieces(self, gesture: Gesture) -> Outcome:
        draft, index, notice, replaced = self._whole, self._focus.piece, None, ""
        chosen = draft.pieces[index] if index < len(draft.pieces) else None
        ready = {f"shape {n}": each for n, each in enumerate(panels.ready_made(draft, self._focus))}
        own = {f"piece {n}": n for n in range(len(draft.pieces))}
        match gesture.action:
            case "tap" if gesture.item in own:
                index = own[gesture.item]
            case "tap" if gesture.item in ready:
                draft = edits.with_another(draft, ready[gesture.item])
                index = edits.index_of(draft, ready[gesture.item]) or 0
            case "tap" | "stroke":
                pad = panels.pad(draft, self._focus)
                stroke = [cell for cell in gesture.touched if cell in pad]
                if chosen and stroke and edits.is_apart(draft, chosen.cells, stroke):
                    notice = Notice("that does not touch the last piece, so it is a new one")
                    chosen, index = None, len(draft.pieces)
                cells = edits.painted(chosen.cells if chosen else (), stroke, pad)
                draft = edits.redrawn(draft, index, cells)
                index = index if cells else len(draft.pieces)
            case "new-piece":
                index = len(draft.pieces)
            case "remove":
                draft, replaced = edits.with_piece(draft, index, None), "The piece was removed."
                index = len(draft.pieces)
            case "remove-all":
                draft, index, replaced = replace(draft, pieces=()), 0, "All pieces were removed."
            case "add-set":
                draft = reduce(edits.with_another, ready.values(), draft)
                index = len(draft.pieces)
            case "copies":
                if not chosen:
                    raise Refusal("choose one of your pieces first")
                draft = edits.with_piece(draft, index, edits.with_copies(chosen, gesture.value))
            case "moves" if gesture.value in MOVES:
                draft = replace(draft, moves=gesture.value)
            case "gaps":
                draft = replace(draft, gaps=gesture.value == "on")
            case _:
                raise gesture.unknown()
        held = f"piece {index}" if index < len(draft.pieces) else ""
        return self._keeping(draft, replaced, piece=str(index))._replace(notice=notice, select=held)

    def _keeping(self, draft: Draft, replaced: str = "", /, **settings: str) -> Outcome:
        """The position has a challenge too, as soon as the draft makes one."""
        if draft == self._whole:
            return Outcome(self._game.with_settings(**settings), effect="look")
        try:
            draft.stock()
        except InputError as error:
            raise Refusal(error.message) from None
        try:
            challenge = as_filed(challenge_of(draft.shown()))
        except Refusal:
            challenge = None
        outcome = self._game.edited(challenge, **settings, **{DRAFT: write_draft(draft), BEGUN: ""})
        return outcome._replace(replaced=replaced or outcome.replaced)
