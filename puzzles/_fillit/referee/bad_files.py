"""One way to spoil a valid file for each rule that it must keep."""

from collections.abc import Callable, Iterator
from random import Random

from puzzles._fillit.model import SHAPES
from puzzles._fillit.referee.good_files import PIECE_BYTES, Pieces, quick_file, scattered

ERROR = "error\n"
SMALL_BAD_PIECES = 3

Spoiler = Callable[[str], str]

_SQUARE = "##..\n##..\n....\n....\n"


def _last_piece(rows: str) -> Spoiler:
    return lambda text: text[: -len(_SQUARE)] + rows.replace("/", "\n") + "\n"


SPOILERS: dict[str, Spoiler] = {
    "empty_file": lambda text: "",
    "only_a_newline": lambda text: "\n",
    "no_final_newline": lambda text: text[:-1],
    "trailing_blank_line": lambda text: text + "\n",
    "leading_blank_line": lambda text: "\n" + text,
    "doubled_blank_line": lambda text: text + "\n\n" + _SQUARE,
    "no_blank_line": lambda text: text + _SQUARE,
    "other_separator": lambda text: text + "." + _SQUARE,
    "space_on_blank_line": lambda text: text + " \n" + _SQUARE,
    "trailing_junk": lambda text: text + "#",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte_order_mark": lambda text: "\ufeff" + text,
    "27_pieces": lambda text: text + ("\n" + _SQUARE) * (27 - (len(text) + 1) // PIECE_BYTES),
    "other_character": _last_piece("##../##../..x./...."),
    "nul_byte": _last_piece("##../##../..../...\0"),
    "trailing_space": _last_piece("##.. /##../..../...."),
    "short_row": _last_piece("##./##../..../...."),
    "long_row": _last_piece("##.../##../..../...."),
    "misplaced_newline": _last_piece("##.../##./..../...."),
    "no_newline_between_rows": _last_piece("##...##../..../...."),
    "three_rows": _last_piece("##../##../...."),
    "five_rows": _last_piece("##../##../..../..../...."),
    "no_cells": _last_piece("..../..../..../...."),
    "three_cells": _last_piece("##../#.../..../...."),
    "five_cells": _last_piece("###./##../..../...."),
    "two_dominoes": _last_piece("##../..../##../...."),
    "lone_cell": _last_piece("###./..../..../...#"),
    "joined_at_a_corner": _last_piece("##../..##/..../...."),
    "joined_across_line_end": _last_piece("...#/#..#/#.../...."),
}
_IGNORE_THE_FILE = {"empty_file", "only_a_newline"}
_ADD_A_PIECE = {"doubled_blank_line", "no_blank_line", "other_separator", "space_on_blank_line"}


def small_bad_files(random: Random, max_pieces: int) -> Iterator[tuple[str, Pieces]]:
    for count in sorted({1, min(SMALL_BAD_PIECES, max_pieces)}):
        for spoiler in SPOILERS:
            yield spoiler, scattered(random, random.choices(SHAPES, k=count))


def large_bad_files(random: Random, count: int) -> Iterator[tuple[str, Pieces]]:
    """Each spoiler, with pieces that it turns into a bad file of `count`. They come from a quick
    file, so that a program that misses the fault is likely to answer and not to time out."""
    pieces = quick_file(random, count)
    for spoiler in SPOILERS:
        if spoiler not in _IGNORE_THE_FILE:
            yield spoiler, pieces[:-1] if spoiler in _ADD_A_PIECE else pieces
