"""How the editor looks at each of its steps: the board, its labels, the pieces and clues."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from puzzles._core.cells import extent
from puzzles._drawing.model import Drawing, Square
from puzzles._protocol.view import Button, Choice, Field, Item, Picture, Row, Switch, Tray, View
from puzzles._tile.drawing.colours import colour_of_copy
from puzzles._tile.drawing.solids.layers import flat_lattice
from puzzles._tile.drawing.solids.loose import loose_piece
from puzzles._tile.lattices import Grid
from puzzles._tile.lattices.base import Cell, reading_order
from puzzles._tile.lattices.boxes import box_around
from puzzles._tile.model.polyforms import family, flat_family
from puzzles._tile.page.editor.canvas import Paper
from puzzles._tile.page.editor.draft import MARGIN, Draft, Size
from puzzles._tile.page.editor.edits import column_width, spell_copies
from puzzles._tile.page.editor.typed_labels import spell_labels
from puzzles._tile.page.solid_pieces import under_name
from puzzles._tile.rules.problem import Copies


class _Facts(NamedTuple):
    """Of a grid: its sets of ready-made pieces, and the pad that a piece is drawn on."""

    name: str
    family: str
    usual_set: int
    largest_set: int
    pad: Size


GRIDS: dict[Grid, _Facts] = {
    "square": _Facts("Squares", "ominoes", 5, 6, (7, 7, 1)),
    "hex": _Facts("Hexagons", "hexes", 4, 5, (13, 7, 1)),
    "triangle": _Facts("Triangles", "iamonds", 6, 7, (13, 6, 1)),
    "cube": _Facts("Cubes", "cubes", 4, 5, (5, 5, 3)),
    "ball": _Facts("Balls", "ominoes", 5, 5, (5, 5, 3)),
    "triangle-ball": _Facts("Balls on triangles", "hexes", 4, 5, (5, 5, 3)),
}
MOVES = {"flip": "Turn and flip", "turn": "Turn", "slide": "Only slide"}
_SOLID_MOVES = MOVES | {"flip": "Turn and mirror"}
_PREFIXES = ("mono", "di", "tri", "tetra", "penta", "hexa", "hepta")
_ON, _MARKED, _GIVEN = "water", "accent", "faint"
_BOARD_HELP = "To add cells to the board or take them away, {} them or drag over them."
_LABELS_HELP = (
    "Type a line of labels for each row, with a dot for a bare cell; or {} a cell to label it. "
    "Months, days and weekdays make a calendar, and ranges such as Jan-Dec and 1-31 are filled in."
)
_PIECES_HELP = (
    "Draw a piece and {0} \u201cFinish piece\u201d, or {0} a ready-made one. "
    "To change a piece, {0} it in your list."
)
_CLUES_HELP = (
    "A clue says which piece covers a cell. Choose a piece, then {0} the cell. "
    "To remove a clue, {0} it again."
)
_BALLS_HELP = {
    "ball": " Each layer rests half a ball to the right and to the front of the one below.",
    "triangle-ball": " A layer's first ball rests in the first hollow of the layer below.",
}


class Focus(NamedTuple):
    """What the user is working on. `piece` is past the last one while a new one is being drawn."""

    cell: Cell | None
    piece: int
    size: int
    corner: int


def board_paper(draft: Draft, focus: Focus) -> Paper:
    return Paper(draft.lattice, draft.size, focus.corner)


def pad(draft: Draft, focus: Focus) -> Paper:
    """What a piece is drawn on. It grows with a piece that reaches its edge."""
    width, height, depth = GRIDS[draft.grid].pad
    if focus.piece < len(draft.pieces):
        right, front, top = box_around(draft.lattice, draft.pieces[focus.piece].cells)
        height = max(height, front + MARGIN)
        if draft.is_solid:
            width, depth = max(width, right + MARGIN), max(depth, top + 1)
        else:
            width = max(width, right + 2 * MARGIN)
    return Paper(draft.lattice, (width, height, depth), focus.corner)


def board_view(draft: Draft, focus: Focus, help: str, over: Mapping[Cell, Square]) -> View:
    """The board on its sheet, with some squares laid over it."""
    labels = dict(draft.labels)
    squares = {cell: Square(_ON, labels.get(cell, "")) for cell in draft.cells}
    for cells in (cells for piece in draft.pieces for cells in piece.placed):
        squares |= {cell: Square(_GIVEN, labels.get(cell, ""), str(cells[0])) for cell in cells}
    return board_paper(draft, focus).view({**squares, **over}, help)


def board_panel(draft: Draft, focus: Focus) -> View:
    sizes = {"Columns": math.ceil(draft.width / column_width(draft)), "Rows": draft.height}
    if draft.is_solid:
        sizes["Layers"] = draft.depth
    pyramid = [Button("Pyramid", "pyramid")] if draft.lattice.has_balls else []
    controls: list[Row] = [
        [Button("New puzzle", "clear"), Button("Fill", "fill"), Button("Empty", "empty"), *pyramid],
        [Field(name, name.lower(), str(size), "number") for name, size in sizes.items()],
        [Choice("Grid", "clear", draft.grid, {str(grid): at.name for grid, at in GRIDS.items()})],
    ]
    help = _BOARD_HELP + _BALLS_HELP.get(draft.grid, "")
    return replace(board_view(draft, focus, help, _clues(draft)), controls=controls)


def labels_panel(draft: Draft, focus: Focus, typed: str) -> View:
    labels, cell = dict(draft.labels), focus.cell
    text = typed or spell_labels(draft.cells, labels)
    controls: list[Row] = [
        [Field("Labels", "labels", text, "lines", "Jan-Dec\n1-31")],
        [Field("Language", "language", draft.language, example="en, de, pt_BR")],
        [
            Field(
                "Other areas, with one cell left open in each",
                "areas",
                draft.areas,
                "lines",
                "die: A1 B2 C3",
            )
        ],
    ]
    marked = {}
    if cell:
        controls.insert(1, [Field("Label of the marked cell", "label", labels.get(cell, ""))])
        marked[cell] = Square(_MARKED, labels.get(cell, ""))
    return replace(board_view(draft, focus, _LABELS_HELP, marked), controls=controls, paints=False)


def pieces_panel(draft: Draft, focus: Focus) -> View:
    own, is_new = _own(draft, "change piece"), focus.piece == len(draft.pieces)
    ready = [
        _item(draft, f"shape {index}", f"add {piece.name or f'shape {index + 1}'}", piece, _GIVEN)
        for index, piece in enumerate(ready_made(draft, focus))
    ]
    copies = "" if is_new else spell_copies(draft.pieces[focus.piece])
    colour = "" if is_new else draft.pieces[focus.piece].colour
    facts, prefix = GRIDS[draft.grid], _PREFIXES[focus.size - 1]
    sizes = {str(size): str(size) for size in range(1, facts.largest_set + 1)}
    if facts.family.startswith(("i", "o")):  # Pentominoes, and not pentaominoes.
        prefix = prefix[:-1]
    controls: list[Row] = [
        [
            Button("Finish piece", "new-piece", not is_new),
            Button("Mirror", "mirror", not is_new),
            Button("Remove", "remove", not is_new),
            Field("Copies", "copies", copies, example="2, 0-1, any"),
        ],
        [Field("Colour", "colour", colour, example="light blue, #ff8800")],
        [Choice("Cells in a ready-made piece", "size", str(focus.size), sizes)],
        [Button("Add the whole set", "add-set"), Button("Remove all", "remove-all", bool(own))],
        [Choice("Pieces may", "moves", draft.moves, _SOLID_MOVES if draft.is_solid else MOVES)],
        [Switch("Cells may stay empty", "gaps", draft.gaps)],
    ]
    trays = [
        Tray("own", "Your pieces", own),
        Tray("set", f"Ready-made: {prefix}{facts.family}", ready),
    ]
    return replace(_pad_view(draft, focus), trays=trays, controls=controls)


def clues_panel(draft: Draft, focus: Focus) -> View:
    clues = _clues(draft)
    return replace(
        board_view(draft, focus, _CLUES_HELP, clues),
        trays=[Tray("own", "Your pieces", _own(draft, "clues for piece"))],
        controls=[[Button("Remove all clues", "remove-clues", bool(clues))]],
    )


def ready_made(draft: Draft, focus: Focus) -> tuple[Copies, ...]:
    """Pieces of balls are sold flat, so those are the ones on offer."""
    lattice = draft.lattice
    if lattice.has_balls:
        return flat_family(flat_lattice(lattice), lattice, focus.size, draft.moves)
    return family(lattice, focus.size, draft.moves)


def _clues(draft: Draft) -> dict[Cell, Square]:
    return {
        cell: Square(colour_of_copy(index, named), named.name)
        for index, (piece, named) in enumerate(zip(draft.pieces, draft.stock(), strict=True))
        for cell in piece.clues
    }


def _own(draft: Draft, verb: str) -> list[Item]:
    return [
        _item(draft, f"piece {index}", f"{verb} {piece.name}", piece, colour_of_copy(index, piece))
        for index, piece in enumerate(draft.stock())
    ]


def _pad_view(draft: Draft, focus: Focus) -> View:
    paper = pad(draft, focus)
    if focus.piece < len(draft.pieces):
        piece = draft.stock()[focus.piece]
        look = Square(colour_of_copy(focus.piece, piece), piece.name)
        return paper.view(dict.fromkeys(draft.pieces[focus.piece].cells, look), _PIECES_HELP)
    return paper.view({}, _PIECES_HELP, "Draw a new piece here")


def _item(draft: Draft, id: str, label: str, piece: Copies, colour: str) -> Item:
    lattice = draft.lattice
    cells = sorted(lattice.normalised(piece.cells), key=reading_order)
    if draft.is_solid:
        drawing = loose_piece(
            lattice, frozenset(cells), Square(colour, "", id), draft.moves != "slide"
        )
        picture, name = under_name(drawing, piece.name), ""
    else:
        squares = dict.fromkeys(cells, Square(colour)) | {cells[0]: Square(colour, piece.name)}
        picture, name = Picture(Drawing(*extent(cells), squares, geometry=lattice)), piece.name
    copies = spell_copies(piece)
    badge = {"1": "", "any": "any"}.get(copies, f"\u00d7{copies}")
    return Item(id, label, [] if draft.is_solid else cells, "tap", picture, badge=badge, name=name)
