"""Joins the editor to a game: gestures change a draft, which the position keeps in its settings."""

from contextlib import suppress
from functools import cached_property, reduce

from msgspec.structs import replace

from puzzles._core.errors import InputError
from puzzles._protocol.game import Game
from puzzles._protocol.keeper import DRAFT, TYPED
from puzzles._protocol.position import Gesture, Outcome, Refusal
from puzzles._protocol.view import Choice, Notice, Survey, View
from puzzles._tile.lattices import MOVES
from puzzles._tile.lattices.base import Cell
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.tiling import Tiling
from puzzles._tile.page.editor import edits, panels
from puzzles._tile.page.editor.draft import (
    Draft,
    Unfinished,
    as_filed,
    challenge_of,
    draft_of,
    read_draft,
    write_draft,
)
from puzzles._tile.page.editor.typed_labels import checked_label, checked_language, read_labels
from puzzles._tile.page.editor.verdict import tally, verdict
from puzzles._tile.page.selector import BEGUN, as_calendar
from puzzles._tile.page.solid_pieces import corner_in, turned_by
from puzzles._tile.verbs.reasons import simple_reason

_STEPS = {"board": "Board", "labels": "Labels", "pieces": "Pieces", "clues": "Clues"}
_UNFILED = "a picture file could not hold this board: try other labels, or a board in one part"


class Editor:
    def __init__(self, game: Game[Challenge, Tiling]) -> None:
        self._game = game
        self._settings = game.position.settings

    def lack(self) -> Refusal:
        """Why the draft is no challenge yet."""
        try:
            return Refusal(simple_reason(challenge_of(self._draft), None) or _UNFILED)
        except Refusal as refusal:
            return refusal

    def view(self) -> View:
        draft, focus = self._draft, self._focus
        if self._step == "pieces":
            panel = panels.pieces_panel(draft, focus)
        elif self._step == "labels":
            panel = panels.labels_panel(draft, focus, self._settings.get(TYPED, ""))
        elif self._step == "clues":
            panel = panels.clues_panel(draft, focus)
        else:
            panel = panels.board_panel(draft, focus)
        steps = [*self._game.mode_switch(), Choice("Step", "step", self._step, self._steps)]
        return replace(panel, score=tally(draft), controls=[steps, *panel.controls])

    def held(self) -> str:
        is_chosen = self._step in ("pieces", "clues") and self._focus.piece < len(
            self._draft.pieces
        )
        return f"piece {self._focus.piece}" if is_chosen else ""

    def survey(self) -> Survey:
        if not self._game.position.challenge:
            lack = self.lack()
            text = str(lack)[0].upper() + str(lack)[1:]
            return Survey(text, "plain" if isinstance(lack, Unfinished) else "bad")
        found = verdict(challenge_of(self._draft), self._game.control)
        if found.board and self._step == "board":
            proof = found.board.drawing.squares
            return replace(
                found, board=panels.board_view(self._draft, self._focus, "", proof).board
            )
        return replace(
            found, text=found.text + " (see \u201cBoard\u201d)" * bool(found.board), board=None
        )

    def respond(self, gesture: Gesture) -> Outcome:
        if gesture.action == "step":
            return self._step_to(gesture.value)
        if gesture.action == "size":
            return self._keeping(self._whole, size=gesture.value)
        paper = (panels.pad if self._step == "pieces" else panels.board_paper)(
            self._draft, self._focus
        )
        if paper.sheet and (turned := turned_by(gesture, paper.sheet, self._settings)):
            return self._keeping(self._whole, **turned)
        if self._step == "labels":
            return self._edit_labels(gesture)
        edit = {"board": self._edit_board, "pieces": self._edit_pieces, "clues": self._edit_clues}
        return edit[self._step](gesture, paper.touched(gesture))

    @cached_property
    def _steps(self) -> dict[str, str]:
        """A solid has no labels."""
        return {
            at: name for at, name in _STEPS.items() if at != "labels" or not self._draft.is_solid
        }

    @cached_property
    def _step(self) -> str:
        return next((step for step in self._steps if step == self._settings.get("step")), "board")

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
        facts = panels.GRIDS[draft.grid]
        size = number("size", range(1, facts.largest_set + 1), facts.usual_set)
        return panels.Focus(cell, piece, size, corner_in(settings))

    def _step_to(self, step: str) -> Outcome:
        """Labels that were waiting for a larger board are taken as soon as they fit."""
        if self._step == "board" and (typed := self._settings.get(TYPED)):
            with suppress(Refusal):
                return self._labelled(typed, step=step)
        return self._keeping(self._whole, step=step)

    def _labelled(self, text: str, **settings: str) -> Outcome:
        draft = edits.relabelled(self._whole, read_labels(self._draft.cells, text))
        return self._keeping(draft, **settings, **{TYPED: ""})

    def _edit_board(self, gesture: Gesture, stroke: list[Cell]) -> Outcome:
        draft = self._whole
        match gesture.action:
            case "tap" | "stroke":
                draft = edits.with_cells(draft, edits.painted(draft.cells, stroke))
            case "fill":
                filled = edits.with_cells(draft, (*draft.cells, *draft.sheet()))
                return self._keeping(replace(filled, holes=()), "The grid was filled.")
            case "empty":
                pieces = tuple(replace(piece, placed=(), clues=()) for piece in draft.pieces)
                emptied = replace(draft, cells=(), labels=(), pieces=pieces)
                return self._keeping(emptied, "The board was emptied.")
            case "pyramid" if draft.grid == "ball":
                return self._keeping(edits.as_pyramid(draft), "The board was made a pyramid.")
            case "columns":
                width = gesture.number(1, edits.MAX_SIDE) * edits.column_width(draft)
                draft = edits.resized(draft, (width, draft.height, draft.depth))
            case "rows":
                height = gesture.number(1, edits.MAX_SIDE)
                draft = edits.resized(draft, (draft.width, height, draft.depth))
            case "layers" if draft.is_solid:
                depth = gesture.number(1, edits.MAX_SIDE)
                draft = edits.resized(draft, (draft.width, draft.height, depth))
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

    def _edit_pieces(self, gesture: Gesture, stroke: list[Cell]) -> Outcome:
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
                if chosen and stroke and edits.is_apart(draft, chosen.cells, stroke):
                    notice = Notice("that does not touch the last piece, so it is a new one")
                    chosen, index = None, len(draft.pieces)
                cells = edits.painted(chosen.cells if chosen else (), stroke)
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
            case "copies" | "mirror" if not chosen:
                raise Refusal("choose one of your pieces first")
            case "copies" if chosen:
                draft = edits.with_piece(draft, index, edits.with_copies(chosen, gesture.value))
            case "mirror" if chosen:
                draft = edits.with_piece(draft, index, image := edits.mirrored(draft, chosen))
                replaced = "It is no longer given." * (image.placed != chosen.placed)
            case "moves" if gesture.value in MOVES:
                draft = replace(draft, moves=gesture.value)
            case "gaps":
                draft = replace(draft, gaps=gesture.value == "on")
            case _:
                raise gesture.unknown()
        return self._keeping(draft, replaced, piece=str(index))._replace(notice=notice)

    def _edit_clues(self, gesture: Gesture, stroke: list[Cell]) -> Outcome:
        draft, index = self._whole, self._focus.piece
        own = {f"piece {n}": str(n) for n in range(len(draft.pieces))}
        if gesture.action == "remove-clues":
            cleared = edits.with_clues(draft, None, draft.sheet())
            return self._keeping(cleared, "All clues were removed.")
        if gesture.action not in ("tap", "stroke"):
            raise gesture.unknown()
        if gesture.item in own:
            return self._keeping(draft, piece=own[gesture.item])
        stroke = list(filter(set(self._draft.cells).__contains__, stroke))
        given = {cell for piece in self._draft.pieces for cells in piece.placed for cell in cells}
        changed = edits.with_clues(draft, index, stroke)
        if stroke and changed == draft:
            raise Refusal("choose one of your pieces first")
        if any(given.intersection(stroke, piece.clues) for piece in changed.pieces):
            raise Refusal("a given piece lies there")
        return self._keeping(changed)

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
