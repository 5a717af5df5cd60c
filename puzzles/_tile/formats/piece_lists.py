"""The words that name pieces and their copies: `L P, Y x2`, `size 5 x0-1`, `L4 orange`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line
from puzzles._tile.formats.colour_lists import colour_of_word, with_colours_joined
from puzzles._tile.formats.toys import Builtins, pieces_of_builtin
from puzzles._tile.lattices import LATTICES, Grid, Lattice, Moves
from puzzles._tile.lattices.carrying import carried_over
from puzzles._tile.model.challenge import Challenge
from puzzles._tile.model.colour_names import HOW_TO_WRITE
from puzzles._tile.model.limits import MAX_COPIES, MAX_PIECE_CELLS, MAX_PIECES
from puzzles._tile.model.piece_names import PIECE_NAME, soma_pieces
from puzzles._tile.model.polyforms import family, family_size, flat_family, lettered_piece, named_on
from puzzles._tile.rules.problem import Copies

_COPIES = r"(?:[x\u00d7][0-9]+(?:\s*[-\u2013]\s*[0-9]+)?|any)(?![^\s,;()])"
_WORD = re.compile(rf"(?i){_COPIES}|size\s*[0-9]+(?![^\s,;()])|[^\s,;()]+")
_TOO_MANY = f"a piece has at most {MAX_COPIES:,} copies; for no limit, write 'any'"
_SETS = {
    "square": "pentominoes",
    "hex": "pentahexes",
    "triangle": "hexiamonds",
    "cube": "soma, pentacubes",
    "ball": "pentominoes",
    "triangle-ball": "pentominoes, tetrahexes",
}


class _Entry(NamedTuple):
    """A piece or a set, with the words that go with it."""

    name: Line
    copies: Line | None = None
    colour: str = ""


def read_piece_list(
    line: Line, lattice: Lattice, moves: Moves, builtins: Builtins
) -> Iterator[tuple[Line, Copies]]:
    """Each piece, with the word that it came from."""
    words = with_colours_joined(list(words_of(line, _WORD)))
    _refuse_colour_on_other_side(line, words)
    for entry in _entries(words):
        least, most = read_copies(entry.copies) if entry.copies else (1, 1)
        for piece in _named(entry.name, lattice, moves, builtins):
            all_told = None if most is None or piece.most is None else most * piece.most
            if max(least * piece.least, all_told or 0) > MAX_COPIES:
                raise entry.name.error(_TOO_MANY)
            colour = entry.colour or piece.colour
            yield (
                entry.name,
                piece._replace(least=least * piece.least, most=all_told, colour=colour),
            )


def _refuse_colour_on_other_side(line: Line, words: list[Line]) -> None:
    """In `L4, red O4` the comma gives the colour to one piece, and the order to the other."""

    def are_parted(one: Line, other: Line) -> bool:
        between = line.text[one.column - line.column : other.column - line.column]
        return "," in between or ";" in between

    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if not colour_of_word(word) or is_copies(after.text):
            continue
        parted = are_parted(before, word), are_parted(word, after)
        colours_lead = colour_of_word(words[0])
        if parted == ((False, True) if colours_lead else (True, False)):
            raise _unclear_colour(word)


def _unclear_colour(word: Line) -> InputError:
    return word.error(f"say which piece is {word.text}, as in 'L4 orange, V light blue'")


def _entries(words: list[Line]) -> list[_Entry]:
    """A colour follows its piece or, if the line starts with a colour, comes before its pieces."""
    colours_lead = bool(words) and bool(colour_of_word(words[0]))
    entries: list[_Entry] = []
    leading = ""
    for word, following in zip_longest(words, words[1:]):
        colour = colour_of_word(word)
        if is_copies(word.text):
            if not entries or entries[-1].copies:
                raise word.error("each number of copies must follow a piece or a set, as in 'Y x2'")
            entries[-1] = entries[-1]._replace(copies=word)
        elif not colour:
            entries.append(_Entry(word, colour=leading))
        elif colours_lead and following and not colour_of_word(following):
            leading = colour
        elif not colours_lead and not entries[-1].colour:
            entries[-1] = entries[-1]._replace(colour=colour)
        else:
            raise _unclear_colour(word)
    return entries


def merged(listed: Iterable[tuple[Line, Copies]]) -> tuple[Copies, ...]:
    """A piece that is named again gets more copies. In another colour, it is a piece by itself."""
    pieces: dict[object, Copies] = {}
    for number, (word, piece) in enumerate(listed):
        if number == MAX_PIECE_CELLS:
            raise word.error("too many pieces are listed: give copies as a number, such as 'Y x45'")
        key = piece.name.casefold() or len(pieces)
        known = pieces.get(key)
        if known and known.colour and piece.colour not in ("", known.colour):
            name = f"{piece.name}_{re.sub('[ #]', '', piece.colour)}"
            piece = piece._replace(name=name)
            key = name.casefold()
            known = pieces.get(key)
        if known:
            if known.cells != piece.cells:
                raise word.error(f"another piece is called {quote(piece.name)} already")
            most = None if known.most is None or piece.most is None else known.most + piece.most
            colour = known.colour or piece.colour
            piece = known._replace(least=known.least + piece.least, most=most, colour=colour)
            if max(piece.least, most or 0) > MAX_COPIES:
                raise word.error(_TOO_MANY)
        pieces[key] = piece
        if len(pieces) > MAX_PIECES:
            raise word.error(f"there are more than {MAX_PIECES:,} different pieces")
    return tuple(pieces.values())


def read_heading(line: Line) -> Copies:
    """What stands between `piece` and its colon. The cells are still to be filled in.

    A single word is the name, even if that is a colour's.
    """
    piece = Copies(frozenset())
    words = with_colours_joined(list(words_of(line, _WORD)))
    copies = [word for word in words if is_copies(word.text)]
    if copies:
        least, most = read_copies(copies[-1])
        piece = piece._replace(least=least, most=most)
        words.remove(copies[-1])
    colours = [word for word in words if colour_of_word(word)]
    if colours and (len(words) > 1 or not re.fullmatch(PIECE_NAME, words[0].text)):
        piece = piece._replace(colour=colour_of_word(colours[-1]))
        words.remove(colours[-1])
    if len(words) > 1 or (words and not re.fullmatch(PIECE_NAME, words[0].text)):
        raise words[-1].error(
            "a piece has one word for a name, and then perhaps its copies and its colour: "
            f"'piece hook x2 red:'. A colour is {HOW_TO_WRITE}"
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


def _named(word: Line, lattice: Lattice, moves: Moves, builtins: Builtins) -> Sequence[Copies]:
    if word.text.lower() == "soma":
        if lattice.grid != "cube":
            raise word.error("the Soma pieces are made of cubes: add the line 'grid: cube'")
        return [Copies(cells, name=name) for name, cells in soma_pieces().items()]
    if sized := re.fullmatch(r"(?i)size\s*([0-9]+)", word.text):
        return _family(word, lattice.grid, int(sized[1][:9]), lattice, moves)
    if known := family_size(word.text):
        return _family(word, *known, lattice, moves)
    if cells := named_on(lattice, word.text):
        return [Copies(cells, name=word.text.upper())]
    if piece := lettered_piece(lattice, word.text, moves):
        return [piece]
    if toy := builtins(word.text):
        return _of_builtin(word, toy, lattice)
    raise word.error(_no_piece(word.text, lattice))


def _family(word: Line, grid: Grid, size: int, lattice: Lattice, moves: Moves) -> Sequence[Copies]:
    made_of = lattice if grid == lattice.grid else LATTICES[grid]()
    is_flat_in_solid = made_of.dimensions < lattice.dimensions
    if made_of != lattice and not (is_flat_in_solid and flat_family(made_of, lattice, 1, moves)):
        raise word.error(f"{word.text} are made of other cells: add the line 'grid: {grid}'")
    try:
        if is_flat_in_solid:
            return flat_family(made_of, lattice, size, moves)
        return family(lattice, size, moves)
    except InputError as error:
        why = ": larger sets have too many pieces" if size else ""
        raise word.error(error.message + why) from None


def _of_builtin(word: Line, toy: Challenge, lattice: Lattice) -> list[Copies]:
    pieces = []
    for piece in pieces_of_builtin(toy):
        cells = carried_over(piece.cells, toy.lattice, lattice)
        if cells is None:
            raise word.error(
                f"the pieces of {word.text} are made of other cells: "
                f"add the line 'grid: {toy.grid}'"
            )
        pieces.append(piece._replace(cells=lattice.normalised(cells)))
    return pieces


def _no_piece(word: str, lattice: Lattice) -> str:
    has_polyominoes = named_on(lattice, "I1") is not None
    if re.fullmatch(r"(?i)[0-9]+(?:[x*].*)?|.*[x*\u00d7]-?[0-9]+", word):
        return f"{quote(word)} is no piece: copies follow a piece and a space, as in 'Y x10'"
    if re.fullmatch(r"(?i)one-?sided|fixed", word):
        rule = "slide" if word.lower() == "fixed" else "turn"
        return f"leave out {quote(word)}, and add the line 'moves: {rule}'"
    if has_polyominoes and word.upper() == "J":
        return "'J' is no pentomino: the pieces of Tetris are I4 J4 L4 O4 S4 T4 Z4"
    letters = "F I L N P T U V W X Y Z, I4 L4 O4 S4 T4, " if has_polyominoes else ""
    return (
        f"{quote(word)} is no piece or set: write {letters}{_SETS[lattice.grid]} or 'size 4', "
        "or a name from 'puzzles tile list', or draw it under 'piece:'"
    )
