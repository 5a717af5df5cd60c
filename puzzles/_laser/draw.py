"""Pictures of the board and the beam, as marks for SVG and as glyphs for a terminal."""

from collections.abc import Iterator, Sequence

from puzzles._core.arguments import require_type
from puzzles._core.cells import Cell, neighbours
from puzzles._core.text import plural
from puzzles._drawing.model import (
    Disc,
    Drawing,
    Glyph,
    Mark,
    Point,
    Square,
    Stroke,
    Text,
    centre_of,
)
from puzzles._laser.beam import Beam, Step, trace
from puzzles._laser.icons import COLOURS, GLOW, draw_token
from puzzles._laser.model import (
    CELLS,
    SIDE,
    Challenge,
    Facing,
    Kind,
    Position,
    Token,
    still_in_hand,
)

_NO_BEAM = Beam((), frozenset(), frozenset())
# How far a step goes towards the next cell's centre, by its ending.
_REACH = {None: 1, "target": 0.72, "muzzle": 0.64, "dead_side": 0.57, "unturned": 0.57, "edge": 0.4}
_MUZZLE = 0.36
_LOST = "\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}"
_COLUMNS, _ROWS = 7, 3  # Of a cell in a terminal.


def draw(challenge: Challenge, answer: Position | None = None) -> Drawing:
    """The answer with its beam, or else the challenge as a card; what is in hand lies below."""
    require_type(challenge, Challenge)
    if answer:
        require_type(answer, Position, "parse_answer")
    position = answer or challenge.grid
    beam = trace(position) if answer else _NO_BEAM
    goal = plural(challenge.targets, "target")
    caption = f"{len(beam.lit)} of {goal} lit" if answer else f"Light {goal}"
    board = _board(position, beam)._replace(caption=caption)
    hand = still_in_hand(challenge, position)
    return _with_hand(board, hand) if hand else board


def draw_position(position: Position) -> Drawing:
    """The grid alone, with the beam. Any position will do."""
    return _board(position, trace(position))


def draw_unlit(position: Position) -> Drawing:
    return _board(position, _NO_BEAM)


def draw_alone(token: Token) -> Drawing:
    """With no ? over its picture."""
    return Drawing(1, 1, {}, draw_token(token.turned_to(Facing.NORTH)), [[_label(token)]])


def _board(position: Position, beam: Beam) -> Drawing:
    squares = dict.fromkeys(CELLS, Square("board"))
    return Drawing(SIDE, SIDE, squares, position_marks(position, beam), _glyphs(position, beam))


def position_marks(position: Position, beam: Beam) -> list[Mark]:
    marks: list[Mark] = []
    for cell, token in position.tokens().items():
        marks += draw_token(token, centre_of(cell), lit=cell in beam.lit)
    for step in beam.steps:
        source = position[step.cell]
        start = _MUZZLE if source and source.kind is Kind.LASER else 0
        marks.append(Stroke((_along(step, start), _along(step, _REACH[step.ending])), "beam", 0.06))
    for step in beam.lost:
        marks += _cross(_along(step, _REACH[step.ending]))
    return marks


def _along(step: Step, share: float) -> Point:
    (x, y), (next_x, next_y) = centre_of(step.cell), centre_of(step.next_cell)
    return x + share * (next_x - x), y + share * (next_y - y)


def _cross(centre: Point) -> Iterator[Mark]:
    x, y = centre
    yield Disc(centre, 0.1, "fault")
    for dy in (-0.04, 0.04):
        yield Stroke(((x - 0.04, y - dy), (x + 0.04, y + dy)), "#ffffff", 0.03)


def _with_hand(board: Drawing, hand: Sequence[Token]) -> Drawing:
    rows = [hand[start : start + SIDE] for start in range(0, len(hand), SIDE)]
    marks = [*board.marks, Text((SIDE / 2, SIDE + 0.55), "Add to the grid", "faint", 0.3)]
    glyphs = [*board.glyphs, [Glyph("Add to the grid:")]]
    for y, row in enumerate(rows, SIDE + 1):
        for x, token in enumerate(row):
            marks += draw_token(token, ((SIDE - len(row) + 1) / 2 + x, y + 0.4))
        glyphs.append([glyph for token in row for glyph in (Glyph(" "), _label(token), Glyph(" "))])
    return board._replace(height=SIDE + 1 + len(rows), marks=marks, glyphs=glyphs)


def _glyphs(position: Position, beam: Beam) -> list[list[Glyph]]:
    ink = _beam_characters(beam)
    rows = []
    for y in range(SIDE * _ROWS):
        row = []
        for x in range(SIDE * _COLUMNS):
            cell = x // _COLUMNS, y // _ROWS
            fill = "paper" if sum(cell) % 2 else "board"
            row.append(Glyph(ink.get((x, y), " "), "beam", fill, cell))
        rows.append(row)
    # From right to left, as each label takes the place of several glyphs.
    for cell, token in reversed(position.tokens().items()):
        x, y = _middle(cell)
        rows[y][x - 2 : x + 3] = [_label(token, cell in beam.lit)]
    return rows


def _label(token: Token, lit: bool = False) -> Glyph:
    if lit:
        return Glyph(f"({token})".ljust(5), fill=GLOW)
    return Glyph(f" {token}".center(5), fill=COLOURS[token.kind])


def _middle(cell: Cell) -> Cell:
    return _COLUMNS * cell[0] + _COLUMNS // 2, _ROWS * cell[1] + _ROWS // 2


def _beam_characters(beam: Beam) -> dict[Cell, str]:
    """The beam in a terminal, by (column, line)."""
    ink: dict[Cell, str] = {}
    for step in beam.steps:
        stroke, span = ("━", _COLUMNS) if step.way % 2 else ("┃", _ROWS)
        path = [_middle(step.cell)]
        for _ in range(span // 2 + (step.ending != "edge") * (span // 2 + 1)):
            path.append(neighbours(path[-1])[step.way])
        for place in path:
            ink[place] = stroke if ink.get(place, stroke) == stroke else "╋"
        if step in beam.lost:
            ink[path[span // 2 + (step.ending != "edge")]] = _LOST
    return ink
