"""Board files: JSON, or a text form made of a picture, `key: value` lines, or both."""

import re
from typing import NamedTuple

from puzzles._core.arguments import require_type
from puzzles._core.collection import collection, read_builtin
from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, content_lines, decode, resembles, without_title
from puzzles._river.formats.lettering import NUMBER, Lettering
from puzzles._river.formats.sketch import (
    FINISH,
    PEG,
    START,
    Sketch,
    read_sketch,
    unknown_symbol,
    write_sketch,
)
from puzzles._river.grid import MAX_SIDE, STANDARD, Grid, Peg
from puzzles._river.model import Board, Part

KEYS = ("name", "size", "pegs", "planks", "start", "finish", "held")

_SETTING = re.compile(r"([^\W\d]+)\s*[:=]\s*")
_VALUE = re.compile(r"[A-Z\dx,;-]+")
_WORD = r"[^\s,;]+"
_WORD_BY_KEY = {
    "pegs": _WORD,
    "planks": rf"{NUMBER},{NUMBER}(?![^\s,;])|{_WORD}",
    "start": _WORD,
    "finish": _WORD,
}
_MAX_WORDS = 2 * MAX_SIDE**2  # More than any board has pegs or planks.

_Settings = dict[str, Line]  # By key: the value, and where it starts.


def parse(source: str | bytes) -> Board:
    """Reads a board in JSON or in the text form."""
    lines = [line for line in content_lines(source) if not _is_comment(line.text)]
    lines = without_title(lines, _could_be_board)
    if not lines:
        raise InputError("there is no board", 1)
    if lines[0].text[0] in "{[":
        from puzzles._river.formats.json import parse_json_board  # msgspec is slow to import.

        return parse_json_board(lines)
    settings, picture = _sort_lines(lines)
    sketch = read_sketch(picture, decode(source).split("\n")) if picture else None
    try:
        return _board(settings, sketch)
    except InputError as error:
        if error.line is None:
            key = error.reason.name.lower() if error.reason else ""
            line = settings.get(key, (picture or lines)[0])
            error.line, error.column = line.number, line.column
        raise


def format(board: Board) -> str:
    """The text form."""
    require_type(board, Board)
    settings = {
        "name": " ".join(board.name.split()),
        "finish": f"{board.finish:02}" if board.solved else None,  # Hidden by the start.
        "held": board.held,
    }
    heading = "".join(f"{key}: {value}\n" for key, value in settings.items() if value)
    return heading + write_sketch(board)


def format_json(board: Board) -> str:
    require_type(board, Board)
    import json

    fields = {
        "name": board.name or None,
        "width": board.width,
        "height": board.height,
        "pegs": sorted(board.pegs),
        "planks": sorted(board.planks),
        "start": board.hiker,
        "finish": board.finish,
        "held": board.held,
    }
    return json.dumps({key: value for key, value in fields.items() if value is not None}) + "\n"


def builtin_names() -> list[str]:
    return list(collection("river"))


def builtin(name: str) -> Board:
    return parse(read_builtin("river", name))


def _is_comment(text: str) -> bool:
    """A row with # typed for a peg is no comment: it must be refused, not skipped."""
    return text[0] == "#" and not re.fullmatch(r"#[\s#.|osf-]+", text, re.IGNORECASE)


def _could_be_board(text: str) -> bool:
    """Keeps a mistyped first line from being taken for a title."""
    symbols = "".join(text.lower().split())
    mostly_picture = 2 * sum(map(symbols.count, ".o-|")) >= len(symbols)
    key, *value = text[:200].split()
    mistyped_key = value and all(map(_VALUE.fullmatch, value)) and resembles(key, KEYS)
    like_setting = _SETTING.match(text) or key.lower() in KEYS or mistyped_key
    return bool(text[0] in "{[" or like_setting or mostly_picture or set(symbols) <= set(".osf-|"))


def _sort_lines(lines: list[Line]) -> tuple[_Settings, list[Line]]:
    settings: _Settings = {}
    picture = []
    for line in lines:
        if found := _SETTING.match(line.text):
            key = "name" if found[1].lower() == "title" else found[1].lower()
            if key not in KEYS:
                raise line.error(f"unknown key {quote(found[1])}: choose from {', '.join(KEYS)}")
            if key in settings:
                raise line.error(f"'{key}' is given twice")
            settings[key] = Line(line.number, line.column + found.end(), line.text[found.end() :])
        elif re.match(r"(?![osf]+\b)[a-z]{4}", line.text, re.IGNORECASE) and " " in line.text:
            raise line.error(f"{quote(line.text)} is neither 'key: value' nor a row of the picture")
        else:
            picture.append(line)
            if len(picture) >= 2 * MAX_SIDE:  # Rows, and the lines of | between them.
                raise line.error(f"a board has at most {MAX_SIDE} rows")
    return settings, picture


def _board(settings: _Settings, sketch: Sketch | None) -> Board:
    grid = _size(settings, sketch)
    if sketch and "pegs" in settings:
        raise settings["pegs"].error("the picture gives the pegs already")
    if not sketch and "pegs" not in settings:
        raise InputError("there are no pegs: draw a picture, or add a 'pegs:' line")
    # A picture may show each peg as its own booklet letter. Then S and F are just two of those.
    lettered = bool(sketch and "start" in settings) and all(
        mark.symbol.upper() == grid.labels.get(peg)
        for peg, mark in (sketch.pegs if sketch else {}).items()
    )
    words = {key: _words(settings.get(key), pattern) for key, pattern in _WORD_BY_KEY.items()}
    names = _names(grid, words, lettered)
    ends = _marked_ends(sketch) if sketch and not lettered else {}
    for key in ("start", "finish"):
        if key in settings:
            if key in ends:
                raise settings[key].error(f"the picture marks the {key} already")
            if len(words[key]) != 1:
                raise settings[key].error(f"the {key} is one peg")
            ends[key] = names.peg(words[key][0])
    if "start" not in ends:
        raise InputError("there is no start: mark it with S, or add a 'start:' line")
    return Board(
        sketch.pegs if sketch else map(names.peg, words["pegs"]),
        [*(sketch.planks if sketch else ()), *map(names.plank, words["planks"])],
        ends["start"],
        ends.get("finish"),
        held=_held(settings.get("held")),
        width=grid.width,
        height=grid.height,
        name=settings["name"].text if "name" in settings else "",
    )


def _size(settings: _Settings, sketch: Sketch | None) -> Grid:
    if "size" not in settings:
        return sketch.grid if sketch else STANDARD
    line = settings["size"]
    if not (found := re.fullmatch(rf"({NUMBER})\s*[xX\u00d7]\s*({NUMBER})", line.text)):
        raise line.error(f"a size is a width and a height, like 5x7, not {quote(line.text)}")
    grid = Grid(int(found[1]), int(found[2]))
    if sketch and sketch.grid != grid:
        raise InputError(
            f"the picture is {sketch.grid.width}x{sketch.grid.height}", reason=Part.SIZE
        )
    return grid


def _held(line: Line | None) -> int | None:
    if line and not re.fullmatch(NUMBER, line.text):
        raise line.error(f"'held' is the length of a plank, not {quote(line.text)}")
    return int(line.text) if line else None


def _marked_ends(sketch: Sketch) -> dict[str, Peg | str]:
    ends: dict[str, Peg | str] = {}
    for peg, mark in sketch.pegs.items():
        key = {START: "start", FINISH: "finish"}.get(mark.symbol.upper())
        if key in ends:
            raise mark.error(f"a second {key}")
        if key:
            ends[key] = peg
        elif mark.symbol.lower() != PEG:
            raise mark.error(unknown_symbol(mark.symbol))
    return ends


def _words(line: Line | None, pattern: str) -> list[Line]:
    if not line:
        return []
    words = []
    for found in re.finditer(pattern, line.text):
        words.append(Line(line.number, line.column + found.start(), found[0]))
        if len(words) > _MAX_WORDS:
            raise line.error("this is more than a board can hold")
    return words


class _Names(NamedTuple):
    """Reads pegs and planks. On the standard board a lone digit is a number or a booklet label.

    `digits_are_labels` is None where the rest of the file does not settle which.
    """

    grid: Grid
    digits_are_labels: bool | None

    def peg(self, word: Line) -> Peg | str:
        text = word.text
        if not re.fullmatch(NUMBER, text):
            if text.upper() not in self.grid.labels.values():
                forms = "a number or a booklet letter" if self.grid.labels else "a number"
                raise word.error(f"{quote(text)} is not a peg: write {forms}")
            return text
        if len(text) > 1 or text == "0" or self.digits_are_labels is False:
            return int(text)
        if self.digits_are_labels:
            return text
        labelled = next(peg for peg, label in self.grid.labels.items() if label == text)
        raise word.error(
            f"'{text}' could be either: write 0{text} for peg number {text}, "
            f"or {labelled:02} for the booklet's {text}"
        )

    def plank(self, word: Line) -> tuple[Peg | str, Peg | str]:
        one, dash, other = word.text.partition("-")
        if dash:
            return self.peg(word._replace(text=one)), self.peg(word._replace(text=other))
        try:
            return Lettering(self.grid).read(word.text)
        except InputError as error:
            raise word.error(error.message) from None


def _names(grid: Grid, words: dict[str, list[Line]], lettered: bool) -> _Names:
    if not grid.labels:
        return _Names(grid, False)
    numbered = False
    for key, values in words.items():
        for word in values:
            is_label_pair = key == "planks" and word.text.isalnum()
            lettered |= is_label_pair or bool(re.search("[A-Za-z]", word.text))
            numbered |= not is_label_pair and bool(re.search(r"\d\d|,", word.text))
    return _Names(grid, None if lettered == numbered else lettered)
