"""A challenge, its answer and its parts for paper."""

from collections.abc import Iterator

from puzzles._core.cells import Shape
from puzzles._core.errors import InputError
from puzzles._core.text import listed
from puzzles._drawing.compose import as_loose_piece, labelled_once
from puzzles._drawing.geometry import frame_around
from puzzles._drawing.model import Drawing, Square
from puzzles._protocol.card import Card
from puzzles._tile.drawing.boards import draw, draw_piece, draw_solid
from puzzles._tile.drawing.colours import colour_of_copy
from puzzles._tile.lattices.shapes import images, parts
from puzzles._tile.model.calendar.dates import is_calendar, printed_labels
from puzzles._tile.model.cell_labels import open_labels
from puzzles._tile.model.challenge import Challenge, placed_cells, require_flat, stock_of
from puzzles._tile.model.faults import selection_shown
from puzzles._tile.model.selections import Selection, open_cells, open_counts, spell_labels
from puzzles._tile.model.tiling import Tiling, tiling_of
from puzzles._tile.rules.problem import Copies
from puzzles._tile.verbs.levels import level_of

_MOVES = {"flip": "", "turn": "Do not flip the pieces.", "slide": "Do not turn or flip the pieces."}
_SOLID_MOVES = {
    "flip": "A piece may be its mirror image.",
    "turn": "",
    "slide": "Do not turn the pieces.",
}


def card(challenge: Challenge, selection: Selection | None) -> Card:
    """Without a selection, a calendar's card serves for any date."""
    opened = open_cells(challenge, selection) if selection else frozenset()
    board = _board(challenge, tiling_of(challenge, opened))
    left = {index: _left(piece) for index, piece in enumerate(stock_of(challenge))}
    left = {index: piece for index, piece in left.items() if piece.most != 0}
    room = len(challenge.board) - sum(map(len, placed_cells(challenge)))
    room -= len(opened) if selection else open_counts(challenge)[-1]
    offered = sum(len(piece.cells) * _most_that_fit(challenge, piece) for piece in left.values())
    has_optional = any(piece.least == 0 and piece.most == 1 for piece in left.values())
    has_spares = has_optional and (challenge.gaps or room < offered)
    pieces = [
        _piece(challenge, index)._replace(caption=_copies(piece, has_spares))
        for index, piece in left.items()
    ]
    rules = (_MOVES if challenge.lattice.dimensions == 2 else _SOLID_MOVES)[challenge.moves]
    clues = "A ring names the piece that covers its cell." if challenge.clues else ""
    task = " ".join(filter(None, (_goal(challenge, selection), clues, rules)))
    made = Card(task, board, pieces, level_of(challenge), challenge.name)
    if challenge.lattice.dimensions == 2:
        return made
    # A name on a cube's face would be too small to read.
    named = [
        drawing._replace(caption=f"{piece.name} {drawing.caption}".strip())
        for drawing, piece in zip(pieces, left.values(), strict=True)
    ]
    return made._replace(pieces=named, piece_scale=0.85, needs_its_names=True)


def answer_card(challenge: Challenge, solution: Tiling) -> Card:
    if challenge.lattice.dimensions == 3:
        # Flat boards start sooner without it.
        from puzzles._tile.model.construction import building_of, why_no_steps

        trouble = why_no_steps(building_of(challenge, solution))
        text = f"There are no steps, as {trouble}." if trouble else ""
        return Card(text, _board(challenge, solution), needs_its_names=True)
    selection = selection_shown(challenge, solution)
    date = f"For {spell_labels(challenge, selection)}." if selection else ""
    return Card(date, _board(challenge, solution))


def parts_to_cut(challenge: Challenge) -> Iterator[Drawing]:
    """The empty board, then every copy of every piece that could be used, placed or not."""
    if challenge.grid == "cube":
        raise InputError("a cut-out of cubes is for a 3D printer: give a name that ends in .stl")
    require_flat(challenge, "a cut-out")
    labels = printed_labels(challenge)
    squares = {cell: Square("board", labels.get(cell, "")) for cell in sorted(challenge.board)}
    yield draw(challenge)._replace(squares=squares, caption="the board")
    for index, piece in enumerate(stock_of(challenge)):
        drawing = _piece(challenge, index)
        copies = copies_to_make(challenge, piece)
        yield from [drawing._replace(caption=f"piece {piece.name}")] * copies


def copies_to_make(challenge: Challenge, piece: Copies) -> int:
    return max(piece.least, _most_that_fit(challenge, piece))


def _board(challenge: Challenge, tiling: Tiling) -> Drawing:
    """In black and white, a hole that the board encloses would pass for a cell, so it is marked."""
    lattice = challenge.lattice
    if lattice.dimensions == 3:
        return draw_solid(challenge, tiling, for_paper=True)
    drawing = labelled_once(draw(challenge, tiling))
    known = challenge.board | challenge.invalid
    holes = {
        cell: Square("solid", "\u00d7")
        for part in parts(lattice, sorted(filter(lattice.has, challenge.invalid)))
        if known.issuperset(near for cell in part for near in lattice.neighbours(cell))
        for cell in part
    }
    return drawing._replace(squares={**holes, **drawing.squares})


def _left(piece: Copies) -> Copies:
    placed = len(piece.placed)
    most = None if piece.most is None else piece.most - placed
    return piece._replace(least=max(0, piece.least - placed), most=most)


def _most_that_fit(challenge: Challenge, piece: Copies) -> int:
    fit = max(1, len(challenge.board) // len(piece.cells))
    return fit if piece.most is None else min(piece.most, fit)


def _piece(challenge: Challenge, index: int) -> Drawing:
    """Lying as flat as it may, as rows of flat pieces waste the least room."""
    lattice, moves, piece = challenge.lattice, challenge.moves, stock_of(challenge)[index]
    colour = colour_of_copy(index, piece)
    if lattice.grid == "cube":
        from puzzles._tile.drawing.solids.loose import with_its_layers  # Flat boards start sooner.

        return with_its_layers(lattice, piece.shape, Square(colour, "", "piece"), moves != "slide")
    if lattice.dimensions == 3:
        return draw_piece(challenge, piece.shape, "", colour)
    poses = images(lattice, piece.cells, "slide" if moves == "slide" else "turn")
    flattest: Shape = frozenset(
        min(poses, key=lambda at: round(frame_around(lattice, at).height, 6))
    )
    return as_loose_piece(draw_piece(challenge, flattest, piece.name, colour))


def _copies(piece: Copies, has_spares: bool) -> str:
    least, most = piece.least, piece.most
    if most is None:
        return f"{least} or more" if least else "any number"
    if most == 1:
        return "optional" if has_spares and not least else ""
    return f"\u00d7{most}" if least == most else f"{least} to {most}"


def _goal(challenge: Challenge, selection: Selection | None) -> str:
    goal = "Fit the pieces on the board, gaps allowed" if challenge.gaps else "Cover the board"
    if challenge.lattice.dimensions == 3:
        return (
            "Fit the pieces in the solid, gaps allowed." if challenge.gaps else "Build the solid."
        )
    if selection:
        return f"{goal}, leaving {spell_labels(challenge, selection)} open."
    if opened := open_labels(challenge):
        return f"{goal}, leaving {listed(list(opened.values()))} open."
    if is_calendar(challenge):
        return f"{goal}, leaving a date of your choice open."
    labels = printed_labels(challenge)
    choices = ["/".join(labels.get(cell) or "?" for cell in area.cells) for area in challenge.areas]
    return f"{goal}, leaving open one each of {listed(choices)}." if choices else f"{goal}."
