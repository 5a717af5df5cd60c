"""Reads an answer: a label for each cell."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from puzzles._core.errors import InputError, quote
from puzzles._core.grid_answers import read_grid_answer
from puzzles._core.text import Line, content_lines, plural, without_title
from puzzles._tile.formats.layer_breaks import other_partings, without_empty_rows
from puzzles._tile.formats.lookalikes import in_plain_signs
from puzzles._tile.lattices.base import Cell
from puzzles._tile.lattices.boxes import box_around
from puzzles._tile.model.calendar.dates import printed_labels
from puzzles._tile.model.cell_labels import open_labels
from puzzles._tile.model.challenge import Challenge, require_challenge, stock_of
from puzzles._tile.model.colour_names import colour_named
from puzzles._tile.model.limits import MAX_CELLS
from puzzles._tile.model.piece_labels import Labels
from puzzles._tile.model.tiling import LAYER_BREAK, OFF_BOARD, OPEN, UNCOVERED, Grids, Tiling

_SIGNS = OPEN, OFF_BOARD, UNCOVERED
# No piece: a cell to cover or, off the board, none.
_BLANKS = "-", "--", "\u2013", "\u2014", "_", "?", "\u00b7", ""
_BLANKS_OR_LABELS = "0", "x", "X", "empty", *"\u2b1c\u2b1b\u25a1\u25fb\u26aa\u26ab"
_SHADE = "(?:light|dark|pale|bright|deep)"
_KIND_OF_COLOUR = "(?:sky|navy|royal) (?=blue)|(?:olive|lime|mint) (?=green)|hot (?=pink)"
_TWO_WORD_COLOUR = rf"(?:{_SHADE} (?!{_SHADE}\b)(?=[^\W\d_]{{3}})|{_KIND_OF_COLOUR})"
_LONGEST_LABEL = 32
_TABLE_RULE = r"\|(?: *:?-{3,}:? *\|)+"
_HOW_TO_PART = f"part the layers with {LAYER_BREAK} or with blank lines"


def parse_answer(challenge: Challenge, source: str | bytes) -> Tiling:
    """Reads a grid the size of the board. Where labels are one character, spaces are optional."""
    require_challenge(challenge)
    return read_grid_answer(source, partial(_read_typed, challenge))


def _read_typed(challenge: Challenge, text: str) -> Tiling:
    lines = _typed_lines(text)
    try:
        return _read_under_any_title(challenge, lines)
    except InputError:
        _refuse_table_rule(lines)
        raise


def _refuse_table_rule(lines: list[Line]) -> None:
    """The row above it may be the grid's first, or may name the columns."""
    for line in lines:
        if re.fullmatch(_TABLE_RULE, line.text):
            raise line.error("a table's rule is no row: delete it, and any column names above it")


def _read_under_any_title(challenge: Challenge, lines: list[Line]) -> Tiling:
    rest = without_title(
        lines, lambda text: _could_be_a_row(challenge, text) or _is_like_rows(text, lines[1:])
    )
    if challenge.lattice.dimensions == 2:
        return read_grid(challenge, rest if len(lines) == challenge.height + 1 else lines)
    # A solid has no fixed number of lines, so its first is a title only if it does not fit.
    if rest != lines:
        with suppress(InputError):
            return read_grid(challenge, lines)
    return read_grid(challenge, rest)


def _typed_lines(source: str | bytes) -> list[Line]:
    return [line._replace(text=in_plain_signs(line.text)) for line in content_lines(source)]


def box_size(pieces: Challenge, source: str | bytes) -> tuple[int, int]:
    """The width and height of the box that a grid of these pieces shows."""
    lines = _typed_lines(source)
    counts = [len(line.text.split()) if " " in line.text else len(line.text) for line in lines[:2]]
    lines = without_title(
        lines, lambda text: len(set(counts)) == 1 or _is_in_our_labels(pieces, text)
    )
    if not lines:
        raise InputError("the grid has no rows", 1)
    words = lines[0].text.split()
    is_unspaced = len(words) == 1 and Labels(pieces).index_of(words[0]) is None
    cells = sum(label != OFF_BOARD for label in (words[0] if is_unspaced else words))
    width = max(1, cells // pieces.lattice.facings)
    if width * len(lines) * pieces.lattice.facings > MAX_CELLS:
        raise lines[-1].error(f"a box has at most {MAX_CELLS:,} cells")
    return width, len(lines)


def read_grid(challenge: Challenge, lines: list[Line]) -> Tiling:
    words = words_by_cell(challenge, lines)
    labels = Labels(challenge)
    typed = {word.text for word in words.values()}.difference(_SIGNS)
    spellings = {}
    if all(labels.index_of(label) is not None for label in typed):
        for label in typed:
            name = stock_of(challenge)[labels.index_of(label) or 0].name
            spellings[label] = name + label[len(name) :]
    if len(set(spellings.values())) < len(spellings):  # Then `g` may be another piece than `G`.
        spellings = {}
    marks = ((spellings.get(word.text, word.text), [cell]) for cell, word in words.items())
    return Grids(challenge).with_marks(marks)


def words_by_cell(challenge: Challenge, lines: list[Line]) -> dict[Cell, Line]:
    """What stands on each cell, with a sign for all that means no piece."""
    read = _flat_words if challenge.lattice.dimensions == 2 else _solid_words
    words = read(challenge, lines)
    printed = {cell: text.casefold() for cell, text in printed_labels(challenge).items()}
    dated = open_labels(challenge)
    signs = {}
    for cell, word in words.items():
        text = word.text.casefold()
        if text in _BLANKS:
            signs[cell] = UNCOVERED if cell in challenge.board else OFF_BOARD
        elif cell in dated and text.strip(f"{OPEN}[]") in ("", printed[cell]):
            signs[cell] = OFF_BOARD
        elif cell in printed and text == f"[{printed[cell]}]":
            signs[cell] = OPEN
        elif text == printed.get(cell):  # It may be a piece's label too.
            around = (words[at].text for at in challenge.lattice.neighbours(cell) if at in words)
            if word.text not in around and Labels(challenge).index_of(text) is None:
                signs[cell] = UNCOVERED
        elif text not in _SIGNS and not _is_label(text):
            raise word.error(f"{quote(word.text)} is not a piece's label, *, # or .")
    texts = {cell: signs.get(cell, word.text) for cell, word in words.items()}
    for cell in _blank_in_other_marks(challenge, texts):
        signs[cell] = UNCOVERED if cell in challenge.board else OFF_BOARD
    return words | {cell: words[cell]._replace(text=sign) for cell, sign in signs.items()}


def _blank_in_other_marks(challenge: Challenge, texts: Mapping[Cell, str]) -> list[Cell]:
    """In a grid with no dot, 0 or x is an empty cell if there are too many for a mistyped piece."""
    uses = Counter(text for cell, text in texts.items() if cell in challenge.board)
    mark, stock = max(_BLANKS_OR_LABELS, key=uses.__getitem__), stock_of(challenge)
    if uses[UNCOVERED] or uses[mark] <= 1 + max((len(at.cells) for at in stock), default=0):
        return []
    labels, cells = Labels(challenge), [cell for cell, text in texts.items() if text == mark]
    own = labels.index_of(mark)
    if own is not None and stock[own].most != 1:
        return []
    return cells if any(at.piece is None for at in labels.recognised({mark: cells})) else []


def _is_label(text: str) -> bool:
    """A word, or one character such as a coloured square."""
    is_plain = len(text) == 1 or re.fullmatch(r"[\w'-]+", text)
    return (
        bool(is_plain) and text.isprintable() and len(text) <= _LONGEST_LABEL and text not in "|,;"
    )


def _flat_words(challenge: Challenge, lines: list[Line]) -> dict[Cell, Line]:
    every = ([(x, y) for x in range(challenge.width)] for y in range(challenge.height))
    on_lattice = (list(filter(challenge.lattice.has, row)) for row in every)
    rows = [cells for cells in on_lattice if cells]
    if len(lines) != len(rows):
        message = f"the grid has {plural(len(lines), 'row')}, and the board {len(rows)}"
        raise InputError(message, lines[min(len(lines) - 1, len(rows))].number if lines else 1)
    printed = challenge.board | open_labels(challenge).keys()
    found: dict[Cell, Line] = {}
    for cells, line in zip(rows, lines, strict=True):
        found.update(_row_words(challenge, line, cells, printed))
    return found


def _row_words(
    challenge: Challenge, line: Line, cells: list[Cell], printed: Container[Cell]
) -> dict[Cell, Line]:
    """A row may stop where the board does, or have only the board's own cells."""
    own = [cell for cell in cells if cell in printed] or cells
    least = cells.index(own[-1]) + 1
    words = _words(challenge, line, cells, least, 0 if OFF_BOARD in line.text else len(own))
    return dict(zip(cells if len(words) >= least else own, words, strict=False))


def _solid_words(challenge: Challenge, lines: list[Line]) -> dict[Cell, Line]:
    """Layers part at `|` and at blank lines, unless only another parting makes sense."""
    lines = without_empty_rows(lines)
    _refuse_commas_between_layers(challenge, lines)
    others = _other_readings(challenge, lines)
    try:
        words = _parted_words(challenge, lines)
    except InputError:
        if other := next(others, None):
            return other
        raise
    # `PPT PBT BBT` may be three labels in one layer, or a row of each of three layers.
    for other in others:
        if _shows_a_piece(challenge, other) and not _shows_a_piece(challenge, words):
            return other
    return words


def _other_readings(challenge: Challenge, lines: list[Line]) -> Iterator[dict[Cell, Line]]:
    for parted in other_partings(lines):
        with suppress(InputError):
            yield _parted_words(challenge, parted)


def _shows_a_piece(challenge: Challenge, words: Mapping[Cell, Line]) -> bool:
    marked: dict[str, list[Cell]] = {}
    for cell, word in words.items():
        if word.text not in (*_SIGNS, *_BLANKS):
            marked.setdefault(word.text, []).append(cell)
    return any(laid.piece is not None for laid in Labels(challenge).recognised(marked))


def _parted_words(challenge: Challenge, lines: list[Line]) -> dict[Cell, Line]:
    """A layer may stop where its cells do, and the empty layers at the top may be left out."""
    from puzzles._tile.formats.solid_sketches import layers_of, spacing_of  # Maps start sooner.

    lattice = challenge.lattice
    picture = [(line.number, " " * (line.column - 1) + line.text) for line in lines]
    spacing = spacing_of([line.number for line in lines]) if challenge.height > 1 else 1
    layers = layers_of(picture, spacing, lattice)
    if not 0 < len(layers) <= challenge.depth:
        raise InputError(
            f"the grid has {plural(len(layers), 'layer')}, and the board {challenge.depth}: "
            f"part them with {LAYER_BREAK} or with blank lines",
            lines[-1].number if lines else 1,
        )
    try:
        words = _layer_words(challenge, layers)
    except InputError:
        _refuse_top_first(challenge, layers)
        raise
    if _misplaced(challenge, words.items()):
        _refuse_top_first(challenge, layers)
    return words


def _refuse_commas_between_layers(challenge: Challenge, lines: list[Line]) -> None:
    """A layer's row would pass for one label of several words."""
    for line in lines:
        parts = re.split("[,;]", line.text)
        are_rows = all(len(part.split()) == challenge.width > 1 for part in parts)
        if are_rows and len(parts) == challenge.depth > 1 and not any(map(colour_named, parts)):
            raise line.error(
                f"a comma or semicolon parts cells: part the layers with {LAYER_BREAK}",
                len(parts[0]),
            )


def _refuse_top_first(challenge: Challenge, layers: list[list[Line]]) -> None:
    try:
        words = _layer_words(challenge, layers[::-1])
    except InputError:
        return
    if not _misplaced(challenge, words.items()):
        raise layers[0][0].error(
            "these layers run from the top down: write the bottom layer first, and the top one last"
        )


def _layer_words(challenge: Challenge, layers: list[list[Line]]) -> dict[Cell, Line]:
    lattice = challenge.lattice
    found: dict[Cell, Line] = {}
    for z, rows in enumerate(layers):
        width, height, _ = box_around(
            lattice, [at for at in challenge.board if lattice.place(at)[2] == z]
        )
        if not height <= len(rows) <= challenge.height:
            advice = f": {_HOW_TO_PART}" if len(rows) >= 2 * height > 0 else ""
            message = f"layer {z + 1} has {plural(len(rows), 'row')}, not {height}{advice}"
            raise rows[-1].error(message)
        for y, line in enumerate(rows):
            cells = [lattice.typed_at(x, y, z) for x in range(challenge.width)]
            if lattice.has_staggered_layers:
                # A row that has no ball needs only its first #.
                printed = challenge.board.intersection(cells) or cells[:1]
                found.update(_row_words(challenge, line, cells, printed))
            else:
                found.update(zip(cells, _words(challenge, line, cells, width), strict=False))
    return found


def _misplaced(challenge: Challenge, words: Iterable[tuple[Cell, Line]]) -> int:
    """How many have # on the board, or anything else off it."""
    return sum(
        word.text not in _BLANKS and (word.text == OFF_BOARD) == (cell in challenge.board)
        for cell, word in words
    )


def _words(
    challenge: Challenge, line: Line, cells: Sequence[Cell], least: int, also: int = 0
) -> list[Line]:
    """Of the readings of a row that have at least `least` of its cells, the one that suits the
    board best; or else one that has `also` many."""
    text = line.text.replace("\N{VARIATION SELECTOR-16}", "")  # It only makes a sign an emoji.
    if re.search("[,;]", text):
        patterns = [r"(?:^|(?<=[,;]))[^,;]*", r"[^,;]+"]
    elif len(text.replace(LAYER_BREAK, " ").split()) > 1:
        patterns = [rf"(?i){_TWO_WORD_COLOUR}?[^\s|]+", r"[^\s|]+"]
    elif OFF_BOARD in text or UNCOVERED in text:
        patterns = [r"\S"]
    else:
        patterns = [r"\S", r"\S+"] if least > 1 else [r"\S+"]
    readings = [
        [
            Line(line.number, line.column + word.start(), "-".join(word[0].split()))
            for word in re.finditer(pattern, text)
        ]
        for pattern in patterns
    ]
    fitting = [each for each in readings if least <= len(each) <= len(cells)]
    fitting.sort(key=lambda each: _misplaced(challenge, zip(cells, each, strict=False)))
    fitting += [each for each in readings if len(each) == also]
    if not fitting:
        count = len(readings[0])
        spans_layers = challenge.depth > 1 and count > len(cells) + 1
        advice = f": {_HOW_TO_PART}" if spans_layers else ""
        raise line.error(f"the row has {plural(count, 'cell')}, not {least}{advice}")
    return fitting[0]


def _is_like_rows(text: str, rows: list[Line]) -> bool:
    """Whether most of its words are signs, or labels that the rows have too."""
    word = re.compile(r"[^\s,;|]+")
    known = {*_SIGNS, *_BLANKS, *(at for row in rows for at in word.findall(row.text.casefold()))}
    words = word.findall(text.casefold())
    return 2 * sum(at in known for at in words) > len(words)


def _could_be_a_row(challenge: Challenge, text: str) -> bool:
    """A row too many must be refused, not skipped as a title."""
    words = text.split()
    cells = sum(
        challenge.lattice.has(challenge.lattice.typed_at(x, 0)) for x in range(challenge.width)
    )
    is_prose = len(words) > 1 and len(set(words)) == len(words) and max(map(len, words)) > 3
    fits = len(words if len(words) > 1 else text) == cells and not is_prose
    return fits or LAYER_BREAK in text or _is_in_our_labels(challenge, text)


def _is_in_our_labels(challenge: Challenge, text: str) -> bool:
    labels, words = Labels(challenge), text.split()
    parts = words if len(words) > 1 else words[0]
    return text.isupper() or all(at in _SIGNS or labels.index_of(at) is not None for at in parts)
