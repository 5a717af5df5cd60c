"""The words that name pieces and their copies: `L P, Y x2`, `size 5 x0-1`, `hook any`."""

import re
from collections.abc import Iterable, Iterator

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line
from puzzles._tile.lattices import SQUARES, Lattice, Moves
from puzzles._tile.model.challenge import PIECE_NAME
from puzzles._tile.model.limits import MAX_COPIES, MAX_PIECE_CELLS, MAX_PIECES
from puzzles._tile.model.piece_names import soma_pieces
from puzzles._tile.model.polyforms import family, family_size, named_on
from puzzles._tile.rules.problem import Copies

_COPIES = r"(?:[x\u00d7][0-9]+(?:\s*[-\u2013]\s*[0-9]+)?|any)(?![^\s,;])"
_WORD = re.compile(rf"(?i){_COPIES}|size\s*[0-9]+(?![^\s,;])|[^\s,;]+")
_TOO_MANY = f"a piece has at most {MAX_COPIES:,} copies; for no limit, write 'any'"
_SETS = {
    "square": "pentominoes",
    "hex": "pentahexes",
    "triangle": "hexiamonds",
    "cube": "soma, pentacubes",
    "ball": "pentominoes",
}


def read_piece_list(line: Line, lattice: Lattice, moves: Moves) -> Iterator[tuple[Line, Copies]]:
    """Each piece, with the word that it came from."""
    words = list(words_of(line, _WORD))
    for word, following in zip(words, [*words[1:], None], strict=False):
        if not is_copies(word.text):
            has_copies = following is not None and is_copies(following.text)
            least, most = read_copies(following) if following and has_copies else (1, 1)
            for piece in _named(word, lattice, moves):
                yield word, piece._replace(least=least, most=most)
        elif word == words[0] or (following and is_copies(following.text)):
            raise word.error("each number of copies must follow a piece or a set, as in 'Y x2'")


def merged(listed: Iterable[tuple[Line, Copies]]) -> tuple[Copies, ...]:
    """A piece that is named again gets more copies."""
    pieces: dict[object, Copies] = {}
    for number, (word, piece) in enumerate(listed):
        if number == MAX_PIECE_CELLS:
            raise word.error("too many pieces are listed: give copies as a number, such as 'Y x45'")
        key = piece.name.casefold() or len(pieces)
        if known := pieces.get(key):
            if known.cells != piece.cells:
                raise word.error(f"another piece is called {quote(piece.name)} already")
            most = None if known.most is None or piece.most is None else known.most + piece.most
            piece = known._replace(least=known.least + piece.least, most=most)
            if max(piece.least, most or 0) > MAX_COPIES:
                raise word.error(_TOO_MANY)
        pieces[key] = piece
        if len(pieces) > MAX_PIECES:
            raise word.error(f"there are more than {MAX_PIECES:,} different pieces")
    return tuple(pieces.values())


def read_heading(line: Line) -> Copies:
    """What stands between `piece` and its colon. The cells are still to be filled in."""
    piece, words = Copies(frozenset()), list(words_of(line, _WORD))
    if words and is_copies(words[-1].text):
        least, most = read_copies(words.pop())
        piece = piece._replace(least=least, most=most)
    if len(words) > 1 or (words and not re.fullmatch(PIECE_NAME, words[0].text)):
        raise words[-1].error(
            "a piece has one word for a name, and then perhaps its copies: 'piece hook x2:'"
        )
    return piece._replace(name=words[0].text) if words else piece


def spell_copies(piece: Copies) -> str:
    """With a space before it, or nothing for a piece that is used once."""
    least, most = piece.least, piece.most
    if most is None:
        return f" x{least}-{MAX_COPIES}" if least else " any"
    if least != most:
        return f" x{least}-{most}"
    return "" if most == 1 else f" x{most}"


def words_of(line: Line, pattern: re.Pattern[str] = re.compile(r"[^\s,;]+")) -> Iterator[Line]:
    for found in pattern.finditer(line.text):
        yield Line(line.number, line.column + found.start(), found[0])


def is_copies(word: str) -> bool:
    return bool(re.fullmatch(_COPIES, word, re.IGNORECASE))


def read_copies(word: Line) -> tuple[int, int | None]:
    numbers = [int(digits.lstrip("0")[:9] or 0) for digits in re.findall("[0-9]+", word.text)]
    if not numbers:
        return 0, None
    if max(numbers) > MAX_COPIES:
        raise word.error(_TOO_MANY)
    if numbers[0] > numbers[-1]:
        raise word.error(
            f"{quote(word.text)} ends before it starts: write the smaller number first"
        )
    return numbers[0], numbers[-1]


def _named(word: Line, lattice: Lattice, moves: Moves) -> tuple[Copies, ...]:
    sized = re.fullmatch(r"(?i)size\s*([0-9]+)", word.text)
    if word.text.lower() == "soma":
        if lattice.grid != "cube":
            raise word.error("the Soma pieces are made of cubes: add the line 'grid: cube'")
        return tuple(Copies(cells, name=name) for name, cells in soma_pieces().items())
    if known := (lattice.grid, int(sized[1][:9])) if sized else family_size(word.text):
        grid, size = known
        is_one_layer = grid == "square" and lattice.dimensions == 3
        if grid != lattice.grid and not is_one_layer:
            raise word.error(f"{word.text} are made of other cells: add the line 'grid: {grid}'")
        try:
            if not is_one_layer:
                return family(lattice, size, moves)
            flat = family(SQUARES, size, "slide" if moves == "slide" else "flip")
            return tuple(at._replace(cells={lattice.typed_at(*c) for c in at.cells}) for at in flat)
        except InputError as error:
            why = ": larger sets have too many pieces" if size else ""
            raise word.error(error.message + why) from None
    if cells := named_on(lattice, word.text):
        return (Copies(cells, name=word.text.upper()),)
    if re.fullmatch(r"(?i)[0-9]+(?:[x*].*)?|.*[x*\u00d7]-?[0-9]+", word.text):
        raise word.error(
            f"{quote(word.text)} is no piece: copies follow a piece and a space, as in 'Y x10'"
        )
    if re.fullmatch(r"(?i)one-?sided|fixed", word.text):
        rule = "slide" if word.text.lower() == "fixed" else "turn"
        raise word.error(f"leave out {quote(word.text)}, and add the line 'moves: {rule}'")
    if lattice.turns == 4 and word.text.upper() == "J":
        raise word.error("'J' is no pentomino: the pieces of Tetris are I4 J4 L4 O4 S4 T4 Z4")
    letters = "F I L N P T U V W X Y Z, I4 L4 O4 S4 T4, " if lattice.turns == 4 else ""
    raise word.error(
        f"{quote(word.text)} is no piece or set: write {letters}{_SETS[lattice.grid]} or 'size 4', "
        "or draw it under 'piece:'"
    )
