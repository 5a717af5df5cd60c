"""Joins the editor to a game: gestures change a draft, which the position keeps."""

import dataclasses
from contextlib import suppress
from functools import cached_property, reduce

from msgspec.structs import replace

from puzzles._core.errors import InputError
from puzzles._protocol.position import Gesture, Outcome, Refusal
from puzzles._protocol.view import Choice, Survey, View
from puzzles._tile.lattices import MOVES
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.shapes import parts
from puzzles._tile.page.editor import edits, panels
from puzzles._tile.page.editor.draft import Draft, Unfinished, as_filed, challenge_of, draft_of
from puzzles._tile.page.editor.typed_labels import checked_label, checked_language, read_labels
from puzzles._tile.page.editor.verdict import tally, verdict
from puzzles._tile.page.saved_tiling import SavedTiling
from puzzles._tile.page.selector import as_calendar
from puzzles._tile.page.settings import Editing, with_editing, with_scene
from puzzles._tile.page.solid_pieces import turned_by
from puzzles._tile.verbs.reasons import simple_reason

_STEPS = {"board": "Board", "labels": "Labels", "pieces": "Pieces", "clues": "Clues"}
_UNFILED = "a picture file could not hold this board: try other labels, or a board in one part"


class Editor:
    def __init__(self, game: SavedTiling) -> None:
        self._game = game
        self._editing = game.settings.editing
        self._typed = game.state.draft.typed

    def lack(self) -> Refusal:
        """Why the draft is no challenge yet."""
        try:
            _require_whole(self._draft, self._editing)
            return Refusal(simple_reason(challenge_of(self._draft), None) or _UNFILED)
        except Refusal as refusal:
            return refusal

    def view(self) -> View:
        draft, focus = self._draft, self._focus
        if self._step == "pieces":
            panel = panels.pieces_panel(draft, focus)
        elif self._step == "labels":
            panel = panels.labels_panel(draft, focus, self._typed)
        elif self._step == "clues":
            panel = panels.clues_panel(draft, focus)
        else:
            panel = panels.board_panel(draft, focus)
        steps = [Choice("Step", "step", self._step, self._steps)]
        return replace(panel, score=tally(draft), controls=[steps, *panel.controls])

    def held(self) -> str:
        index = self._focus.piece
        is_chosen = self._step in ("pieces", "clues") and index < len(self._draft.pieces)
        return f"piece {index}" if is_chosen else ""

    def survey(self) -> Survey:
        if not self._game.state.challenge:
            lack = self.lack()
            text = str(lack)[0].upper() + str(lack)[1:]
            return Survey(text, "plain" if isinstance(lack, Unfinished) else "bad")
        found = verdict(challenge_of(self._draft), self._game.control)
        if not found.board:
            return found
        if self._step != "board":
            return Survey(f"{found.text} (see \u201cBoard\u201d)", found.tone)
        proof = panels.board_view(self._draft, self._focus, "", found.board.drawing.squares)
        return replace(found, board=proof.board)

    def respond(self, gesture: Gesture) -> Outcome:
        if gesture.action == "step":
            return self._step_to(gesture.value)
        if gesture.action == "size":
            size = gesture.number(1, panels.GRIDS[self._draft.grid].largest_set)
            return self._keeping(self._whole, editing=dataclasses.replace(self._editing, size=size))
        if self._step == "pieces":
            paper = panels.pad(self._draft, self._focus)
        else:
            paper = panels.board_paper(self._draft, self._focus)
        if paper.sheet and (turned := turned_by(gesture, paper.sheet, self._game.state)):
            return Outcome(turned, effect="look")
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
        return self._editing.step if self._editing.step in self._steps else "board"

    @cached_property
    def _draft(self) -> Draft:
        return self._whole.shown()

    @cached_property
    def _whole(self) -> Draft:
        if kept := self._game.state.draft.content:
            return kept
        if not self._game.state.challenge:
            return edits.blank("square")
        return draft_of(as_calendar(self._game.challenge))

    @cached_property
    def _focus(self) -> panels.Focus:
        """What no longer suits the draft gives way to the usual choice."""
        draft, facts = self._draft, panels.GRIDS[self._draft.grid]
        cell, piece, size = self._editing.cell, self._editing.piece, self._editing.size
        if cell not in draft.cells:
            cell = None
        if piece is None or piece not in range(len(draft.pieces)):
            piece = len(draft.pieces)
        if size is None or size not in range(1, facts.largest_set + 1):
            size = facts.usual_set
        return panels.Focus(cell, piece, size, self._game.settings.preferences.corner)

    def _step_to(self, step: str) -> Outcome:
        """Labels that were waiting for a larger board are taken as soon as they fit."""
        _require_whole(self._draft, self._editing)
        editing = dataclasses.replace(self._editing, step=step, is_being_drawn=False)
        if self._step == "board" and self._typed:
            with suppress(Refusal):
                return self._labelled(self._typed, editing)
        return self._keeping(self._whole, editing=editing)

    def _labelled(self, text: str, editing: Editing) -> Outcome:
        draft = edits.relabelled(self._whole, read_labels(self._draft.cells, text))
        outcome = self._keeping(draft, editing=editing)
        return outcome._replace(state=outcome.state.with_typed(""))

    def _on_piece(self, index: int, is_being_drawn: bool = False) -> Editing:
        return dataclasses.replace(self._editing, piece=index, is_being_drawn=is_being_drawn)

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
            case "pyramid" if draft.lattice.has_balls:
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
                return self._game.cleared(None, edits.blank(grid))
            case _:
                raise gesture.unknown()
        return self._keeping(draft)

    def _edit_labels(self, gesture: Gesture) -> Outcome:
        draft, cell, text = self._whole, self._focus.cell, gesture.value.strip()
        match gesture.action:
            case "tap":
                return self._keeping(
                    draft, editing=dataclasses.replace(self._editing, cell=gesture.cell)
                )
            case "labels":
                try:
                    return self._labelled(gesture.value, self._editing)
                except Refusal as refusal:
                    state = self._game.state.with_typed(gesture.value)
                    return Outcome(state, refusal.notice, effect="refusal")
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
        draft, index, replaced = self._whole, self._focus.piece, ""
        chosen = draft.pieces[index] if index < len(draft.pieces) else None
        ready = {f"shape {n}": each for n, each in enumerate(panels.ready_made(draft, self._focus))}
        own = {f"piece {n}": n for n in range(len(draft.pieces))}
        turns_to_another = gesture.item in own or gesture.item in ready
        if gesture.action in ("new-piece", "add-set") or (
            gesture.action == "tap" and turns_to_another
        ):
            _require_whole(draft, self._editing)
        match gesture.action:
            case "tap" if gesture.item in own:
                index = own[gesture.item]
            case "tap" if gesture.item in ready:
                draft = edits.with_another(draft, ready[gesture.item])
                index = edits.index_of(draft, ready[gesture.item]) or 0
            case "tap" | "stroke":
                cells = edits.painted(chosen.cells if chosen else (), stroke)
                draft = edits.redrawn(draft, index, cells)
                editing = self._on_piece(index if cells else len(draft.pieces), bool(cells))
                return self._keeping(draft, editing=editing)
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
            case "copies" | "colour" | "mirror" if not chosen:
                raise Refusal("choose one of your pieces first")
            case "copies" if chosen:
                draft = edits.with_piece(draft, index, edits.with_copies(chosen, gesture.value))
            case "colour" if chosen:
                draft = edits.with_piece(draft, index, edits.with_colour(chosen, gesture.value))
            case "mirror" if chosen:
                image = edits.mirrored(draft, chosen)
                draft = edits.with_piece(draft, index, image)
                if image.placed != chosen.placed:
                    replaced = "It is no longer given."
            case "moves" if gesture.value in MOVES:
                draft = replace(draft, moves=gesture.value)
            case "gaps":
                draft = replace(draft, gaps=gesture.value == "on")
            case _:
                raise gesture.unknown()
        goes_on = gesture.action in ("copies", "mirror", "moves", "gaps")
        editing = self._on_piece(index, self._editing.is_being_drawn and goes_on)
        return self._keeping(draft, replaced, editing)

    def _edit_clues(self, gesture: Gesture, stroke: list[Cell]) -> Outcome:
        draft, index = self._whole, self._focus.piece
        own = {f"piece {n}": n for n in range(len(draft.pieces))}
        if gesture.action == "remove-clues":
            cleared = edits.with_clues(draft, None, draft.sheet())
            return self._keeping(cleared, "All clues were removed.")
        if gesture.action not in ("tap", "stroke"):
            raise gesture.unknown()
        if gesture.item in own:
            return self._keeping(draft, editing=self._on_piece(own[gesture.item]))
        board = set(self._draft.cells)
        stroke = [cell for cell in stroke if cell in board]
        given = {cell for piece in self._draft.pieces for cells in piece.placed for cell in cells}
        changed = edits.with_clues(draft, index, stroke)
        if stroke and changed == draft:
            raise Refusal("choose one of your pieces first")
        if any(given.intersection(stroke, piece.clues) for piece in changed.pieces):
            raise Refusal("a given piece lies there")
        return self._keeping(changed)

    def _keeping(self, draft: Draft, replaced: str = "", editing: Editing | None = None) -> Outcome:
        """The position has a challenge too, as soon as the draft makes one."""
        state = with_editing(self._game.state, editing or self._editing)
        if draft == self._whole:
            return Outcome(state, effect="look")
        try:
            draft.stock()
        except InputError as error:
            raise Refusal(error.message) from None
        try:
            _require_whole(draft, state.settings.editing)
            challenge = as_filed(challenge_of(draft.shown()))
        except Refusal:
            challenge = None
        state = with_scene(state, dataclasses.replace(state.settings.scene, begun_on=None))
        outcome = self._game.at(state).edited(challenge, draft)
        return outcome._replace(replaced=replaced or outcome.replaced)


def _require_whole(draft: Draft, editing: Editing) -> None:
    """Of the piece that is being drawn. A file's piece may be in parts on purpose."""
    index = editing.piece
    if not editing.is_being_drawn or index is None or index not in range(len(draft.pieces)):
        return
    number = len(parts(draft.lattice, draft.pieces[index].cells))
    if number > 1:
        name = draft.stock()[index].name
        raise Unfinished(f"piece {name} is in {number} parts: join them, or rub out all but one")
