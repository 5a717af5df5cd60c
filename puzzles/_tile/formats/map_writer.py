"""Writes map files."""

from collections.abc import Iterable, Iterator

from puzzles._core.cells import Cell, reading_order
from puzzles._core.errors import InputError
from puzzles._tile.lattices.shapes import orientations
from puzzles._tile.model.challenge import Challenge, Piece, require_flat, stock_of
from puzzles._tile.model.limits import MAX_PIECES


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
    if (
        challenge.grid != "square"
        or challenge.gaps
        or challenge.clues
        or challenge.moves == "slide"
    ):
        what = (
            "gaps" if challenge.gaps else "clues" if challenge.clues else "pieces that only slide"
        )
        what = what if challenge.grid == "square" else "any cells but squares"
        raise InputError(f"a map cannot hold {what}")
    pieces, stock = [], stock_of(challenge)
    for cells, _, most, _, placed in stock:
        copies = len(challenge.board) // len(cells) if most is None else most
        pieces += [Piece(at, placed=True) for at in placed] + [Piece(cells)] * (
            copies - len(placed)
        )
        if len(pieces) > MAX_PIECES:
            raise InputError(f"a map cannot hold more than {MAX_PIECES:,} pieces, copies included")
    parts = challenge.invalid, challenge.areas, challenge.sunday_first
    plain = Challenge(challenge.width, challenge.height, tuple(pieces), *parts)
    spare = sum(len(piece.cells) for piece in pieces) - len(challenge.board) + len(challenge.areas)
    for cells, least, most, name, placed in stock:
        if least > len(placed) and (most is None or len(cells) * (most - least + 1) <= spare):
            optional = "any" if most is None else f"x0-{most}"
            raise InputError(
                f"a map cannot hold that piece {name} must be used, so it would be another "
                f"puzzle: if the piece may be left over, write '{optional}' after its name"
            )
        ways = (
            orientations(challenge.lattice, cells, moves) for moves in (challenge.moves, "flip")
        )
        if flip and most != len(placed) and len(set(map(len, ways))) > 1:
            raise InputError(
                f"a map cannot hold that piece {name} does not flip, so it would be another "
                "puzzle: give --no-flip here, and to every command that reads the map"
            )
    losses = {
        "the puzzle's name": bool(challenge.name),
        "the names of pieces: they are lettered from A": any(
            getattr(piece, "name", "") for piece in challenge.pieces
        ),
        "labels" + ": the cells of an area are numbered" * bool(challenge.areas): bool(
            challenge.labels
        ),
    }
    return plain, [f"a map cannot hold {loss}" for loss, applies in losses.items() if applies]


def _runs(cells: Iterable[Cell]) -> Iterator[str]:
    """The cells in their order, with each stretch along a row as one rectangle."""
    runs: list[list[Cell]] = []
    for x, y in cells:
        if runs and runs[-1][-1] == (x - 1, y):
            runs[-1][1:] = [(x, y)]
        else:
            runs.append([(x, y)])
    return ("-".join(f"{x},{y}" for x, y in run) for run in runs)
