"""How a caller names the open cell of an area: by its number, or by its label."""

import re

from puzzles._core.errors import InputError, WrongType, quote
from puzzles._tile.model.calendar.dates import place_named
from puzzles._tile.model.cell_labels import face_labels, labels_of, ranges_of
from puzzles._tile.model.challenge import Area, Challenge

Choice = int | str
"""An int is a cell's number. Text is a label if a cell has it, and otherwise may be a number."""


def number_of(challenge: Challenge, area: Area, choice: Choice) -> int:
    if (found := _number_meant(challenge, area, choice)) is not None:
        return found
    if isinstance(choice, str) and (not is_number(choice) or face_labels(challenge, area)):
        raise InputError(
            f"no cell of {area.name} is labelled {quote(choice)}: {ranges_of(challenge)}"
        )
    refusal = InputError if isinstance(choice, Choice) else WrongType
    raise refusal(f"{area.name} {choice} is not from {area.first} to {area.numbers[-1]}")


def in_area_order(challenge: Challenge, choices: list[Choice]) -> list[Choice]:
    """Labels may come in any order, since each says which area it is of. Numbers keep theirs."""
    areas = challenge.areas

    def fits(row: list[Choice]) -> bool:
        pairs = zip(areas, row, strict=True)
        return all(_number_meant(challenge, area, choice) is not None for area, choice in pairs)

    if fits(choices):
        return choices
    by_words = _sorted_out(challenge, choices, digits_too=False)
    return by_words if fits(by_words) else _sorted_out(challenge, choices, digits_too=True)


def _sorted_out(challenge: Challenge, choices: list[Choice], digits_too: bool) -> list[Choice]:
    areas, rest = challenge.areas, []
    taken: dict[int, str] = {}
    for choice in choices:
        homes = [
            index
            for index, area in enumerate(areas)
            if isinstance(choice, str)
            and (not is_number(choice) or (digits_too and face_labels(challenge, area)))
            and _place_labelled(challenge, area, choice) is not None
        ]
        if free := [index for index in homes if index not in taken]:
            taken[free[0]] = str(choice)
        elif homes:
            raise InputError(
                f"{quote(taken[homes[0]])} and {quote(str(choice))} are both of "
                f"{areas[homes[0]].name}: give one cell of each area: {ranges_of(challenge)}"
            )
        else:
            rest.append(choice)
    return [taken[index] if index in taken else rest.pop(0) for index in range(len(areas))]


def _number_meant(challenge: Challenge, area: Area, choice: Choice) -> int | None:
    if isinstance(choice, str):
        if (place := _place_labelled(challenge, area, choice)) is not None:
            return area.first + place
        choice = int(choice) if is_number(choice) else choice
    return choice if isinstance(choice, int) and choice in area.numbers else None


def _place_labelled(challenge: Challenge, area: Area, word: str) -> int | None:
    labels = labels_of(challenge)
    if labels and word:
        cells = [at for at in area.cells if labels.get(at, "").casefold() == word.casefold()]
        if len(set(cells)) > 1:  # As with weekdays that are initials.
            raise InputError(
                f"{quote(word)} is on two cells of {area.name}: write more of its name"
            )
        if cells:
            return area.cells.index(cells[0])
    named = None if is_number(word) else place_named(challenge, area, word)
    return named if named is not None and named < len(area.cells) else None


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[+-]?[0-9]{1,18}", word))
