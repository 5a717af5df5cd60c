"""Pictures of the river: marks for SVG and PNG, and characters for a terminal."""

from puzzles._core.arguments import require_type
from puzzles._drawing.marks import dashes
from puzzles._drawing.model import (
    Disc,
    Drawing,
    Glyph,
    Mark,
    Paint,
    Point,
    Polygon,
    Square,
    Stroke,
    Text,
    centre_of,
)
from puzzles._river.formats.booklet import read_answer, step_through, to_booklet
from puzzles._river.grid import Peg, Plank
from puzzles._river.model import Answer, Board, PlankMove, grid_of
from puzzles._river.rules import plank_moves, replay

_BARK = "#5d3a1a"
_STUMP = "#ecd2a3"
_NEW_PLANK = "#f59e0b"
_HIKER = "#d9342b"
_LIGHT = "#ffffff"


def draw(board: Board, answer: Answer | str | None = None) -> Drawing:
    """The board after the answer, or as far as it is legal, with the last plank move marked."""
    require_type(board, Board)
    if answer is None:
        return _drawing(board)
    steps, end, _ = replay(board, read_answer(board, answer))
    moves = plank_moves(board, steps)
    return _drawing(end, moves[-1] if moves and not end.held else None)


def draw_steps(board: Board, solution: Answer | str) -> list[Drawing]:
    """The start, and the board after each plank move."""
    require_type(board, Board)
    solution = read_answer(board, solution)
    boards = step_through(board, solution)[1:]
    drawings = [_drawing(board, caption="start")]
    for number, (move, then) in enumerate(
        zip(plank_moves(board, solution), boards, strict=True), 1
    ):
        drawings.append(_drawing(then, move, f"{number}. {to_booklet(board, [move])}"))
    return drawings if boards else [*drawings, draw(board, solution)._replace(caption="finish")]


def _drawing(board: Board, move: PlankMove | None = None, caption: str = "") -> Drawing:
    grid = grid_of(board)
    water = {grid.cell(hole): Square("water", group="river") for hole in grid.holes}
    if board.held:
        caption = caption or f"holding a plank of {board.held}"
    return Drawing(*grid, water, _marks(board, move), _glyphs(board, move), caption)


def label_of(board: Board, peg: Peg) -> str:
    return grid_of(board).labels.get(peg, str(peg))


def _plank_paint(plank: Plank, move: PlankMove | None) -> Paint:
    return _NEW_PLANK if move and plank == move.laid else "wood"


def _marks(board: Board, move: PlankMove | None) -> list[Mark]:
    grid = grid_of(board)
    centre = {hole: centre_of(grid.cell(hole)) for hole in grid.holes}
    marks: list[Mark] = [
        Disc(centre[hole], 0.035, "faint") for hole in grid.holes if hole not in board.pegs
    ]
    if move and move.lifted:
        marks += dashes(centre[move.lifted[0]], centre[move.lifted[1]], "faint", 0.05)
    for plank in sorted(board.planks):
        line = tuple(centre[end] for end in plank)
        marks += Stroke(line, _BARK, 0.32), Stroke(line, _plank_paint(plank, move), 0.24)
    for peg in sorted(board.pegs):
        top, ink = ("good", _LIGHT) if peg == board.finish else (_STUMP, _BARK)
        marks += Disc(centre[peg], 0.3, _BARK), Disc(centre[peg], 0.25, top)
        if peg != board.hiker:
            label = label_of(board, peg)
            marks.append(Text(centre[peg], label, ink, min(0.3, 0.66 / len(label))))
    if board.finish:
        marks += draw_flag(centre[board.finish])
    marks += _hiker(centre[board.hiker], carrying=bool(board.held))
    return marks + _badge(centre[board.hiker], label_of(board, board.hiker))


def _badge(centre: Point, label: str) -> list[Mark]:
    """The label of the stump that the hiker covers. It is clear of the planks and the flag."""
    (at,) = _near(centre, (-0.3, -0.3))
    size = min(0.26, 0.46 / len(label))
    return [Disc(at, 0.19, _BARK), Disc(at, 0.165, _STUMP), Text(at, label, _BARK, size)]


def _near(centre: Point, *offsets: Point) -> tuple[Point, ...]:
    return tuple((centre[0] + dx, centre[1] + dy) for dx, dy in offsets)


def draw_flag(centre: Point) -> list[Mark]:
    return [
        Polygon(_near(centre, (0.23, -0.47), (0.48, -0.38), (0.23, -0.28)), "good"),
        Stroke(_near(centre, (0.23, -0.46), (0.23, -0.16)), _BARK, 0.035),
    ]


def _hiker(centre: Point, *, carrying: bool) -> list[Mark]:
    figure: list[Mark] = [
        Disc(centre, 0.27, _HIKER),
        Disc((centre[0], centre[1] - 0.14), 0.06, _LIGHT),
        Stroke(_near(centre, (-0.12, 0.02), (0, -0.05), (0.12, 0.02)), _LIGHT, 0.045),
        Stroke(_near(centre, (0, -0.05), (0, 0.06)), _LIGHT, 0.07),
        Stroke(_near(centre, (-0.08, 0.19), (0, 0.06), (0.08, 0.19)), _LIGHT, 0.05),
    ]
    if carrying:
        figure.append(Stroke(_near(centre, (-0.38, 0.1), (0.38, -0.06)), _NEW_PLANK, 0.08))
    return figure


def _glyphs(board: Board, move: PlankMove | None) -> list[list[Glyph]]:
    """Holes on every other line. `@` marks the hiker and `*` the finish, for want of colour."""
    grid = grid_of(board)
    pitch = len(label_of(board, max(board.pegs))) + 3  # Characters a hole.
    rows = [
        [Glyph(" ", fill="water")] * (pitch * grid.width + 1) for _ in range(2 * grid.height - 1)
    ]

    def place(hole: Peg) -> tuple[int, int]:
        x, y = grid.cell(hole)
        return pitch * x + pitch // 2, 2 * y

    def lay(plank: Plank, across_and_down: str, paint: Paint) -> None:
        (left, top), (right, bottom) = map(place, plank)
        for y in range(top, bottom + 1):
            for x in range(left, right + 1):
                rows[y][x] = Glyph(across_and_down[top != bottom], paint, "water")

    for x, y in map(place, grid.holes):
        rows[y][x] = Glyph(".", "faint", "water")
    if move and move.lifted:
        lay(move.lifted, "┄┆", "faint")
    for plank in board.planks:
        lay(plank, "━┃" if move and plank == move.laid else "═║", _plank_paint(plank, move))
    for peg in board.pegs:
        x, y = place(peg)
        label = label_of(board, peg)
        fill = _HIKER if peg == board.hiker else "good" if peg == board.finish else _STUMP
        text = f"{label}*" if peg == board.finish else label
        if peg == board.hiker:
            text = f"@{text}"
        elif len(label) == 1:
            text = f" {text}"
        text = text.ljust(3)
        for offset, character in enumerate(text, x - len(text) // 2):
            rows[y][offset] = Glyph(character, fill=fill, cell=grid.cell(peg))
    return rows
