"""Joins the editor to a game: gestures change a draft, which the position keeps in its settings."""

from functools import cached_property, reduce

from msgspec.structs import replace

from puzzles._core.errors import InputError
from puzzles._protocol.game import Game
from puzzles._protocol.keeper import TYPED
from puzzles._protocol.position import Gesture, KeptPosition, Outcome, Refusal
from puzzles._protocol.view import Choice, Notice, Survey, View
from puzzles._tile.front.editor import edits, panels
from puzzles._tile.front.editor.draft import (
    STILL_TO_DO,
    Draft,
    as_filed,
    challenge_of,
    draft_of,
    read_draft,
    write_draft,
)
from puzzles._tile.front.editor.labels import checked_label, checked_language, read_labels
from puzzles._tile.front.editor.verdict import tally, verdict
from puzzles._tile.front.play_selection import as_calendar
from puzzles._tile.lattices import MOVES, Grid
from puzzles._tile.model import Challenge
from puzzles._tile.obstacles import simple_reason
from puzzles._tile.tiling import Tiling

_STEPS = {"board": "Board", "labels": "Labels", "pieces": "Pieces"}
_USUAL_SIZE: dict[Grid, int] = {"square": 5, "hex": 4, "triangle": 6}
_NEW_NAME = "my-puzzle"
_UNFILED = "a picture file could not hold this board: try other labels, or a board in one part"


class Editor:
    def __init__(self, game: Game[Challenge, Tiling]) -> None:
        self._game = game
        self._settings = game.position.settings
        self._step = self._settings.get("step", "board")

    def lack(self) -> str:
        """Why the draft is no challenge yet."""
        try:
            return simple_reason(challenge_of(self._draft), None, True) or _UNFILED
        except Refusal as refusal:
            return str(refusal)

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

    def survey(self, flip: bool) -> Survey:
        if not self._game.position.challenge:
            lack = self.lack()
            return Survey(lack[0].upper() + lack[1:], "plain" if lack in STILL_TO_DO else "bad")
        found = verdict(challenge_of(self._draft), flip, self._game.control)
        if found.board and self._step == "board":
            return replace(found, board=panels.sheet(self._draft, found.board.drawing.squares))
        return replace(
            found, text=found.text + " (see \u201cBoard\u201d)" * bool(found.board), board=None
        )

    def respond(self, gesture: Gesture) -> Outcome:
        if gesture.action in ("step", "size"):
            return Outcome(self._game.restarted(**{gesture.action: gesture.value}))
        if self._step == "pieces":
            return self._edit_pieces(gesture)
        return self._edit_labels(gesture) if self._step == "labels" else self._edit_board(gesture)

    @cached_property
    def _draft(self) -> Draft:
        if kept := self._settings.get("draft"):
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

    def _edit_board(self, gesture: Gesture) -> Outcome:
        draft = self._draft
        match gesture.action:
            case "tap" | "stroke":
                cells = edits.painted(draft.cells, gesture.touched, draft.sheet())
                draft = edits.with_cells(draft, cells)
            case "fill" | "empty":
                draft = edits.with_cells(draft, draft.sheet() if gesture.action == "fill" else ())
            case "columns":
                width = gesture.number(1, edits.MAX_SIDE) * edits.column_width(draft)
                draft = edits.resized(draft, width, draft.height)
            case "rows":
                draft = edits.resized(draft, draft.width, gesture.number(1, edits.MAX_SIDE))
            case "clear":
                grid = gesture.value if gesture.value in panels.GRIDS else draft.grid
                position = replace(self._keeping(edits.blank(grid)), name=_NEW_NAME)
                return Outcome(position, Notice("this is a new puzzle: undo brings back the last"))
            case _:
                raise gesture.unknown()
        return Outcome(self._keeping(draft))

    def _edit_labels(self, gesture: Gesture) -> Outcome:
        draft, cell, text = self._draft, self._focus.cell, gesture.value.strip()
        match gesture.action:
            case "tap":
                return Outcome(self._game.restarted(cell=str(gesture.cell)))
            case "labels":
                try:
                    labels = read_labels(draft.cells, gesture.value)
                except Refusal as refusal:
                    return Outcome(
                        self._game.with_settings(**{TYPED: gesture.value}), refusal.notice
                    )
                draft = replace(draft, labels=tuple(sorted(labels.items())))
            case "label" if cell:
                labels = dict(draft.labels) | {cell: text and checked_label(text)}
                draft = replace(
                    draft, labels=tuple(sorted(each for each in labels.items() if each[1]))
                )
            case "language":
                draft = replace(draft, language=checked_language(text))
            case "areas":
                draft = replace(draft, areas=text)
            case _:
                raise gesture.unknown()
        return Outcome(self._keeping(draft))

    def _edit_pieces(self, gesture: Gesture) -> Outcome:
        draft, index = self._draft, self._focus.piece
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
                cells = edits.painted(chosen.cells if chosen else (), gesture.touched, pad)
                draft = edits.redrawn(draft, index, cells)
                index = index if cells else len(draft.pieces)
            case "new-piece":
                index = len(draft.pieces)
            case "remove":
                draft = edits.with_piece(draft, index, None)
                index = len(draft.pieces)
            case "remove-all":
                draft, index = replace(draft, pieces=()), 0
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
        return Outcome(self._keeping(draft, piece=str(index)), select=held)

    def _keeping(self, draft: Draft, **settings: str) -> KeptPosition:
        """The position has a challenge too, as soon as the draft makes one."""
        if draft == self._draft:
            return self._game.restarted(**settings)
        try:
            draft.stock()
        except InputError as error:
            raise Refusal(error.message) from None
        try:
            challenge = as_filed(challenge_of(draft))
        except Refusal:
            challenge = None
        return self._game.edited(challenge, draft=write_draft(draft), **settings)
