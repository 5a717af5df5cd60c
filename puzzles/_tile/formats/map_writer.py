"""Writes map files."""

from collections.abc import Iterable, Iterator

from puzzles._core.cells import Cell, reading_order
from puzzles._core.errors import InputError
from puzzles._tile.lattices.shapes import orientations
from puzzles._tile.model.challenge import Challenge, Piece, require_flat, stock_of
from puzzles._tile.model.limits import MAX_PIECES
from puzzles._tile.rules.problem import Copies


def write_map(challenge: Challenge) -> str:
    """For a challenge that `is_map`."""
    lines = [f"{challenge.width},{challenge.height}", "map"]
    if challenge.sunday_first and any(area.name == "weekday" for area in challenge.areas):
        lines.append("sunday first")
    if challenge.invalid:
        lines += ["invalid", *_runs(sorted(challenge.invalid, key=reading_order)), "end invalid"]
    for area in challenge.areas:
        lines += [f"{area.name} {area.first}", *_runs(area.cells), f"end {area.name}"]
    lines += ["end map", "pieces"]
    for piece in challenge.pieces:
        keyword = "placed" if piece.placed else "piece"
        lines += [keyword, *_runs(sorted(piece.cells, key=reading_order)), f"end {keyword}"]
    return "\n".join([*lines, "end pieces", ""])


def is_map(challenge: Challenge) -> bool:
    """Whether a map file can say all of it."""
    is_plain = (challenge.grid, challenge.moves, challenge.gaps) == ("square", "flip", False)
    return (
        is_plain
        and not (challenge.labels or challenge.clues)
        and all(isinstance(p, Piece) for p in challenge.pieces)
    )


def as_map(challenge: Challenge, flip: bool = True) -> tuple[Challenge, list[str]]:
    """The puzzle as a map, and what that leaves out. InputError if it would be another puzzle.

    Without `flip`, the map is for use with --no-flip.
    """
    require_flat(challenge, "a map")
    unholdable = {
        "any cells but squares": challenge.grid != "square",
        "gaps": challenge.gaps,
        "clues": bool(challenge.clues),
        "pieces that only slide": challenge.moves == "slide",
    }
    for what, applies in unholdable.items():
        if applies:
            raise InputError(f"a map cannot hold {what}")
    pieces = []
    for piece in stock_of(challenge):
        copies = len(challenge.board) // len(piece.cells) if piece.most is None else piece.most
        pieces += [Piece(cells, placed=True) for cells in piece.placed]
        pieces += [Piece(piece.cells)] * (copies - len(piece.placed))
        if len(pieces) > MAX_PIECES:
            raise InputError(f"a map cannot hold more than {MAX_PIECES:,} pieces, copies included")
    parts = challenge.invalid, challenge.areas, challenge.sunday_first
    plain = Challenge(challenge.width, challenge.height, tuple(pieces), *parts)
    spare = sum(len(piece.cells) for piece in pieces) - len(challenge.board) + len(challenge.areas)
    for piece in stock_of(challenge):
        _refuse_required(piece, spare)
        if flip:
            _refuse_one_sided(challenge, piece)
    return plain, [f"a map cannot hold {loss}" for loss in _losses(challenge)]


def _refuse_required(piece: Copies, spare_cells: int) -> None:
    """A map's pieces are optional, which is the same only if none could be left over."""
    least, most = piece.least, piece.most
    could_be_left = most is None or len(piece.cells) * (most - least + 1) <= spare_cells
    if least > len(piece.placed) and could_be_left:
        optional = "any" if most is None else f"x0-{most}"
        raise InputError(
            f"a map cannot hold that piece {piece.name} must be used, so it would be another "
            f"puzzle: if the piece may be left over, write '{optional}' after its name"
        )


def _refuse_one_sided(challenge: Challenge, piece: Copies) -> None:
    own = orientations(challenge.lattice, piece.cells, challenge.moves)
    flipped = orientations(challenge.lattice, piece.cells, "flip")
    if piece.most != len(piece.placed) and len(own) != len(flipped):
        raise InputError(
            f"a map cannot hold that piece {piece.name} does not flip, so it would be another "
            "puzzle: give --no-flip here, and to every command that reads the map"
        )


def _losses(challenge: Challenge) -> Iterator[str]:
    if challenge.name:
        yield "the puzzle's name"
    if any(isinstance(piece, Copies) and piece.name for piece in challenge.pieces):
        yield "the names of pieces: they are lettered from A"
    if any(piece.colour for piece in stock_of(challenge)):
        yield "the colours of pieces"
    if challenge.labels:
        yield "labels: the cells of an area are numbered" if challenge.areas else "labels"


def _runs(cells: Iterable[Cell]) -> Iterator[str]:
    """The cells in their order, with each stretch along a row as one rectangle."""
    runs: list[list[Cell]] = []
    for x, y in cells:
        if runs and runs[-1][-1] == (x - 1, y):
            runs[-1][1:] = [(x, y)]
        else:
            runs.append([(x, y)])
    return ("-".join(f"{x},{y}" for x, y in run) for run in runs)
