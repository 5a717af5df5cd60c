"""What a card gives: the grids under `placed:` and `clues:`."""

from dataclasses import replace

from puzzles._core.errors import quote
from puzzles._core.text import placed_at
from puzzles._tile.formats.grids import read_grid, words_by_cell
from puzzles._tile.formats.sections import Section
from puzzles._tile.model.challenge import Challenge, stock_of
from puzzles._tile.model.faults import position_fault
from puzzles._tile.model.piece_labels import Labels
from puzzles._tile.model.tiling import (
    OFF_BOARD,
    OPEN,
    UNCOVERED,
    cells_by_label,
    pieces_of,
    with_placed,
)


def with_placed_of(challenge: Challenge, section: Section) -> Challenge:
    grid = read_grid(challenge, section.rows or [section.heading])
    if fault := position_fault(challenge, grid, None):
        raise section.heading.error(fault.message)
    if OPEN in cells_by_label(grid):
        raise section.heading.error(
            f"'placed:' takes only pieces: write . for each {OPEN}, and say with --leave "
            "which cells stay open"
        )
    return with_placed(challenge, pieces_of(grid))


def with_clues_of(challenge: Challenge, section: Section) -> Challenge:
    labels, stock, clues = Labels(challenge), stock_of(challenge), []
    for cell, word in words_by_cell(challenge, section.rows or [section.heading]).items():
        if word.text in (OFF_BOARD, OPEN) and cell in challenge.board:
            raise word.error(
                f"{word.text} is no clue: write . for a cell that has none. To take the cell "
                "away, draw # in the picture under 'board:'"
            )
        if word.text not in (OFF_BOARD, OPEN, UNCOVERED):
            index = labels.meant_by(word.text)
            if index is None:
                names = " ".join(piece.name for piece in stock[:30])
                raise word.error(f"the clue {quote(word.text)} names none of the pieces: {names}")
            if cell not in challenge.board:
                raise word.error("this clue is off the board")
            clues.append((cell, stock[index].name))
    with placed_at(section.heading):
        return replace(challenge, clues=clues)
