"""fillit files and answers, read forgivingly or to the letter."""

import re
from itertools import groupby

from puzzles._core.arguments import require_type
from puzzles._core.cells import Cell, is_connected, rows_of
from puzzles._core.collection import collection, read_builtin
from puzzles._core.errors import InputError, quote
from puzzles._core.grid_answers import read_grid_answer
from puzzles._core.text import Line, content_lines, plural, refuse_oversize, without_title
from puzzles._fillit.model import LETTERS, MAX_ANSWER_SIDE, MAX_PIECES, Challenge, Packing

BOX = 4


def parse(source: str | bytes, *, strict: bool = False) -> Challenge:
    """Reads a fillit file. With `strict`, accepts exactly what ./fillit accepts."""
    boxes = _strict_boxes(source) if strict else _forgiving_boxes(source)
    if not boxes:
        raise InputError("there are no pieces", 1)
    if len(boxes) > MAX_PIECES:
        raise boxes[MAX_PIECES][0].error(f"there are more than {MAX_PIECES} pieces")
    return Challenge(_piece(letter, box) for letter, box in zip(LETTERS, boxes, strict=False))


def format(challenge: Challenge) -> str:
    """A file that ./fillit accepts."""
    require_type(challenge, Challenge)
    return "\n".join(format_box(piece) for piece in challenge.pieces)


def format_box(cells: frozenset[Cell]) -> str:
    return "".join(f"{row}\n" for row in rows_of(cells, BOX, BOX))


def parse_answer(challenge: Challenge, source: str | bytes) -> Packing:
    """Reads a grid of letters and dots. Whether it suits the challenge is for `check` to say."""
    return read_grid_answer(source, _packing)


def _packing(text: str) -> Packing:
    lines = content_lines(text)
    if len(lines) > MAX_ANSWER_SIDE + 1:
        raise lines[MAX_ANSWER_SIDE].error(f"a grid has at most {MAX_ANSWER_SIDE} rows")
    # A title can be all letters too, so it is known by leaving a square beneath it.
    widths = [len("".join(line.text.split())) for line in lines]
    if widths and set(widths[1:]) == {len(lines) - 1}:
        lines = without_title(lines, lambda text: re.fullmatch(f"[A-Z.]{{{widths[1]}}}", text))
    if not lines:
        raise InputError("there is no grid", 1)
    for line in lines:
        if stray := re.search(r"[^A-Za-z.\s]", line.text):
            raise line.error(f"{quote(stray[0])} is neither a letter nor '.'", stray.start())
        if len(line.text) > 2 * MAX_ANSWER_SIDE:
            raise line.error(f"a grid has at most {MAX_ANSWER_SIDE} columns")
    return Packing(tuple("".join(line.text.upper().split()) for line in lines))


def format_answer(challenge: Challenge, answer: Packing) -> str:
    """The bytes that ./fillit prints."""
    return f"{answer}\n"


def builtin_names() -> list[str]:
    return list(collection("fillit"))


def builtin(name: str) -> Challenge:
    return parse(read_builtin("fillit", name))


def _forgiving_boxes(source: str | bytes) -> list[list[Line]]:
    """Blocks of lines. Short blocks that add up to one box are a box with blank lines in it."""
    lines = content_lines(source)[: BOX * (MAX_PIECES + 2)]
    lines = without_title(lines, lambda text: len(text) == BOX and len(set(text) - set(".#")) < 2)
    boxes: list[list[Line]] = []
    for _, numbered in groupby(enumerate(lines), key=lambda pair: pair[1].number - pair[0]):
        block = [line for _, line in numbered]
        if boxes and len(boxes[-1]) + len(block) <= BOX:
            boxes[-1] += block
        else:
            boxes.append(block)
    return boxes


def _strict_boxes(source: str | bytes) -> list[list[Line]]:
    refuse_oversize(source)
    text = source if isinstance(source, str) else source.decode(errors="replace")
    if text.startswith("\ufeff"):
        raise InputError("the file starts with a byte order mark", 1)
    *rows, unfinished = text.split("\n", (BOX + 1) * (MAX_PIECES + 1))
    boxes: list[list[Line]] = [[]]
    for number, row in enumerate([*rows, unfinished] if unfinished else rows, 1):
        line = Line(number, 1, row)
        if "\r" in row:
            raise line.error("a carriage return: lines must end in a bare newline", row.find("\r"))
        if row:
            boxes[-1].append(line)
        elif not boxes[-1]:
            raise line.error("an empty line where a piece should start")
        elif number == len(rows) and not unfinished:
            raise line.error("an empty line follows the last piece")
        else:
            boxes.append([])
    if unfinished and len(boxes) <= MAX_PIECES:
        raise InputError("the last line has no newline", len(rows) + 1, len(unfinished) + 1)
    return boxes if boxes[0] else []


def _piece(letter: str, box: list[Line]) -> list[Cell]:
    for line in box[:BOX]:
        if stray := re.search(r"[^.#]", line.text):
            raise line.error(f"{quote(stray[0])} is neither '.' nor '#'", stray.start())
        if len(line.text) != BOX:
            message = f"a row of piece {letter} has {plural(len(line.text), 'character')}, not 4"
            raise line.error(message, min(len(line.text), BOX))
    if len(box) > BOX:
        raise box[BOX].error(f"piece {letter} has four rows already: an empty line must follow it")
    if len(box) < BOX:
        raise box[0].error(f"piece {letter} has {plural(len(box), 'row')}, not 4")
    cells = [(x, y) for y, line in enumerate(box) for x in range(BOX) if line.text[x] == "#"]
    if len(cells) != 4:
        raise box[0].error(f"piece {letter} has {len(cells)} '#', not 4")
    if not is_connected(cells):
        x, y = cells[0]
        raise box[y].error(f"the cells of piece {letter} are not joined edge to edge", x)
    return cells
