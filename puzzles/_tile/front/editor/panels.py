"""How the editor looks at each of its three steps: the board, its labels, and the pieces."""

from collections.abc import Mapping
from typing import NamedTuple

from puzzles._core.cells import Cell, extent, reading_order
from puzzles._drawing.model import Drawing, Square, Stroke, Text, piece_colour
from puzzles._protocol.view import Button, Choice, Field, Item, Picture, Row, Switch, Tray, View
from puzzles._tile.front.editor.draft import MARGIN, Draft, sheet_of
from puzzles._tile.front.editor.edits import column_width, spell_copies
from puzzles._tile.front.editor.labels import spell_labels
from puzzles._tile.lattices import Grid
from puzzles._tile.model import Copies
from puzzles._tile.polyforms import family

GRIDS: dict[Grid, str] = {"square": "Squares", "hex": "Hexagons", "triangle": "Triangles"}
MOVES = {"flip": "Turn and flip", "turn": "Turn", "slide": "Only slide"}
LARGEST_SET: dict[Grid, int] = {"square": 6, "hex": 5, "triangle": 7}
_FAMILIES: dict[Grid, str] = {"square": "ominoes", "hex": "hexes", "triangle": "iamonds"}
_PREFIXES = ("mono", "di", "tri", "tetra", "penta", "hexa", "hepta")
_PADS: dict[Grid, Cell] = {"square": (7, 7), "hex": (13, 7), "triangle": (13, 6)}
_ON, _MARKED, _GIVEN = "water", "accent", "faint"
_BOARD_HELP = "{} or drag over the grid to add cells to the board, or to take them away."
_LABELS_HELP = (
    "Type a line of labels for each row, with a dot for a bare cell; or {} a cell to label it. "
    "Months, days and weekdays make a calendar, and ranges such as Jan-Dec and 1-31 are filled in."
)
_PIECES_HELP = (
    "Draw a piece on the grid, or {0} a ready-made one. To change a piece, {0} it in your list."
)


class Focus(NamedTuple):
    """What the user is working on. `piece` is past the last one while a new one is being drawn."""

    cell: Cell | None
    piece: int
    size: int


def sheet(draft: Draft, over: Mapping[Cell, Square]) -> Picture:
    """The board on its sheet, with some squares laid over it."""
    labels = dict(draft.labels)
    squares = {cell: Square(_ON, labels.get(cell, "")) for cell in draft.cells}
    for cells in (cells for piece in draft.pieces for cells in piece.placed):
        squares |= {cell: Square(_GIVEN, labels.get(cell, ""), str(cells[0])) for cell in cells}
    return Picture(_on_paper(draft, (draft.width, draft.height), {**squares, **over}))


def board_panel(draft: Draft) -> View:
    columns = -(-draft.width // column_width(draft))
    controls: list[Row] = [
        [Button("New puzzle", "clear"), Button("Fill", "fill"), Button("Empty", "empty")],
        [
            Field("Columns", "columns", str(columns), "number"),
            Field("Rows", "rows", str(draft.height), "number"),
        ],
        [Choice("Grid", "clear", draft.grid, {str(grid): name for grid, name in GRIDS.items()})],
    ]
    help, touch_help = map(_BOARD_HELP.format, ("Click", "Tap"))
    return View(sheet(draft, {}), help, touch_help=touch_help, controls=controls, paints=True)


def labels_panel(draft: Draft, cell: Cell | None, typed: str) -> View:
    labels = dict(draft.labels)
    text = typed or spell_labels(draft.cells, labels)
    controls: list[Row] = [
        [Field("Labels", "labels", text, "lines", "Jan-Dec\n1-31")],
        *([[Field("Label of the marked cell", "label", labels.get(cell, ""))]] if cell else []),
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
    marked = {cell: Square(_MARKED, labels.get(cell, ""))} if cell else {}
    help, touch_help = map(_LABELS_HELP.format, ("click", "tap"))
    return View(sheet(draft, marked), help, touch_help=touch_help, controls=controls)


def pieces_panel(draft: Draft, focus: Focus) -> View:
    stock, is_new = draft.stock(), focus.piece == len(draft.pieces)
    own = [
        _item(draft, f"piece {index}", f"change piece {piece.name}", piece, piece_colour(index))
        for index, piece in enumerate(stock)
    ]
    ready = [
        _item(draft, f"shape {index}", f"add {piece.name or f'shape {index + 1}'}", piece, _GIVEN)
        for index, piece in enumerate(ready_made(draft, focus))
    ]
    copies = "" if is_new else spell_copies(draft.pieces[focus.piece])
    sizes = {str(size): str(size) for size in range(1, LARGEST_SET[draft.grid] + 1)}
    name_of_set = (
        _PREFIXES[focus.size - 1][: None if draft.grid == "hex" else -1] + _FAMILIES[draft.grid]
    )
    controls: list[Row] = [
        [
            Button("New piece", "new-piece", not is_new),
            Button("Remove", "remove", not is_new),
            Field("Copies", "copies", copies, example="2, 0-1, any"),
        ],
        [Choice("Cells in a ready-made piece", "size", str(focus.size), sizes)],
        [Button("Add the whole set", "add-set"), Button("Remove all", "remove-all", bool(own))],
        [Choice("Pieces may", "moves", draft.moves, MOVES)],
        [Switch("Cells may stay empty", "gaps", draft.gaps)],
    ]
    help, touch_help = map(_PIECES_HELP.format, ("click", "tap"))
    return View(
        Picture(_pad_drawing(draft, focus)),
        help,
        touch_help=touch_help,
        trays=[Tray("own", "Your pieces", own), Tray("set", f"Ready-made: {name_of_set}", ready)],
        controls=controls,
        paints=True,
    )


def ready_made(draft: Draft, focus: Focus) -> tuple[Copies, ...]:
    return family(draft.lattice, focus.size, draft.moves)


def pad(draft: Draft, focus: Focus) -> list[Cell]:
    """The cells that a piece is drawn on."""
    return sheet_of(draft.lattice, *_pad_size(draft, focus))


def _pad_drawing(draft: Draft, focus: Focus) -> Drawing:
    size = _pad_size(draft, focus)
    if focus.piece < len(draft.pieces):
        look = Square(piece_colour(focus.piece), draft.stock()[focus.piece].name)
        return _on_paper(draft, size, dict.fromkeys(draft.pieces[focus.piece].cells, look))
    empty = _on_paper(draft, size, {})
    left, top, width, height = empty.frame
    invitation = Text((left + width / 2, top + height / 2), "Draw a new piece here", "ink")
    return empty._replace(marks=[*empty.marks, invitation])


def _pad_size(draft: Draft, focus: Focus) -> Cell:
    """It grows with a piece that reaches its edge."""
    width, height = _PADS[draft.grid]
    for piece in draft.pieces[focus.piece : focus.piece + 1]:
        right, bottom = extent(piece.cells)
        width, height = max(width, right + 2 * MARGIN), max(height, bottom + MARGIN)
    return width, height


def _on_paper(draft: Draft, size: Cell, squares: Mapping[Cell, Square]) -> Drawing:
    """The cells that are not painted are only outlined, as on squared paper."""
    lattice = draft.lattice
    bare = [cell for cell in sheet_of(lattice, *size) if cell not in squares]
    lines = [Stroke((*at, at[0]), "faint", 0.015) for at in map(lattice.corners, bare)]
    paper = dict.fromkeys(bare, Square("paper"))
    return Drawing(*size, {**paper, **squares}, lines, geometry=lattice)


def _item(draft: Draft, id: str, label: str, piece: Copies, colour: str) -> Item:
    cells = sorted(draft.lattice.normalised(piece.cells), key=reading_order)
    squares = dict.fromkeys(cells, Square(colour, piece.name))
    picture = Picture(Drawing(*extent(cells), squares, geometry=draft.lattice))
    copies = spell_copies(piece)
    badge = {"1": "", "any": "any"}.get(copies, f"\u00d7{copies}")
    return Item(id, label, cells, "tap", picture, badge=badge)
