"""The words that give pieces their colours: `L4 orange, V light blue`, or `red A C, blue B`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from puzzles._core.errors import quote
from puzzles._core.text import Line
from puzzles._tile.model.challenge import Challenge, as_copies, stock_of
from puzzles._tile.model.colour_names import HOW_TO_WRITE, colour_named

WORD = re.compile(r"[^\s,;:=()]+")


def with_colours_joined(words: Sequence[Line]) -> list[Line]:
    """A colour of two words becomes one."""
    joined: list[Line] = []
    for word in words:
        if joined and word.text.isalpha() and colour_named(word.text):
            both = f"{joined[-1].text} {word.text}"
            colour = colour_named(both)
            if colour and " " in colour.name:
                joined[-1] = joined[-1]._replace(text=both)
                continue
        joined.append(word)
    return joined


def colour_of_word(word: Line) -> str:
    """Its name as we write it, or nothing if the word is no colour."""
    colour = colour_named(word.text)
    return colour.name if colour else ""


def coloured_by(challenge: Challenge, lines: Sequence[Line]) -> Challenge:
    """By what follows `colours:` on each of these lines."""
    indexes = {piece.name.casefold(): n for n, piece in enumerate(stock_of(challenge))}
    pieces = list(map(as_copies, challenge.pieces))
    done = set()
    for line in lines:
        for name, colour in _pairs(line, indexes):
            index = indexes[name.text.casefold()]
            if index in done and pieces[index].colour != colour:
                raise name.error(f"piece {name.text} is {pieces[index].colour} already")
            done.add(index)
            pieces[index] = pieces[index]._replace(colour=colour)
    return replace(challenge, pieces=tuple(pieces))


def _pairs(line: Line, names: dict[str, int]) -> Iterator[tuple[Line, str]]:
    """Each colour follows its pieces or, if the line starts with a colour, comes before them."""
    found = (Line(line.number, line.column + at.start(), at[0]) for at in WORD.finditer(line.text))
    words = with_colours_joined(list(found))
    if not words:
        raise line.error("give each piece its colour, as in 'colours: L4 orange, V light blue'")
    for word in words:
        if word.text.casefold() not in names and not colour_of_word(word):
            raise word.error(
                f"{quote(word.text)} is none of the pieces, and no colour: that is {HOW_TO_WRITE}"
            )
    if words[0].text.casefold() not in names:
        words.reverse()
    waiting: list[Line] = []
    for word in words:
        is_name = word.text.casefold() in names
        if colour_of_word(word) and waiting:
            yield from ((name, colour_of_word(word)) for name in waiting)
            waiting = []
        elif is_name:
            waiting.append(word)
        else:
            raise word.error(f"say which piece is {word.text}, as in 'L4 {word.text}'")
    if waiting:
        raise waiting[0].error(f"piece {waiting[0].text} has no colour here")
