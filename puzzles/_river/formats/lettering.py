"""Planks written as two labels, like `UX`, or as two peg numbers, like `15,30`."""

import re
from collections.abc import Mapping

from puzzles._core.errors import InputError, quote
from puzzles._river.grid import Grid, Peg, Plank, booklet_order, plank_between

Translator = Mapping[Peg, str] | Mapping[str, Peg]

LABEL = r"[^\s,;>\u2192\u2010-\u2015\u2212-]{1,40}"  # No separator, dash or arrow.
NUMBER = r"[0-9]{1,9}"


class Lettering:
    """The labels of a board: a caller's translator, or else the booklet's where they apply."""

    def __init__(self, grid: Grid, translator: Translator | None = None) -> None:
        self._labels = grid.labels if translator is None else _labels_by_peg(translator)
        self._pegs = {label: peg for peg, label in self._labels.items()}
        # Letter case is ignored, unless it is all that tells two labels apart.
        folded = {label.upper(): peg for label, peg in self._pegs.items()}
        self._ignores_case = len(folded) == len(self._pegs)
        if self._ignores_case:
            self._pegs = folded

    def write(self, plank: Plank) -> str:
        if all(peg in self._labels for peg in plank):
            return "".join(sorted((self._labels[peg] for peg in plank), key=booklet_order))
        return f"{plank[0]},{plank[1]}"

    def read(self, word: str) -> Plank:
        if numbers := re.fullmatch(f"({NUMBER}),({NUMBER})", word):
            return plank_between(int(numbers[1]), int(numbers[2]))
        if not self._pegs:
            raise InputError(
                f"{quote(word)} is not a plank: this board has no letters, "
                "so write two peg numbers, like 15,30"
            )
        key = word.upper() if self._ignores_case else word
        readings = {
            plank_between(self._pegs[key[:cut]], self._pegs[key[cut:]])
            for cut in range(1, len(key))
            if key[:cut] in self._pegs and key[cut:] in self._pegs
        }
        if len(readings) > 1:
            raise InputError(f"{quote(word)} splits into the translator's labels in several ways")
        if not readings:
            raise InputError(
                f"{quote(word)} is not a plank: write the letters of two pegs, "
                "or their numbers, like 15,30"
            )
        return readings.pop()


def _labels_by_peg(translator: Translator) -> dict[Peg, str]:
    labels: dict[Peg, str] = {}
    for entry in translator.items():
        peg, label = entry[::-1] if isinstance(entry[0], str) else entry
        if not (type(peg) is int and isinstance(label, str) and re.fullmatch(LABEL, label)):
            raise InputError(
                f"the translator's entry {entry!r:.40} is not a peg number "
                "with a label that is free of spaces, commas and dashes"
            )
        labels[peg] = label
    if len(set(labels.values())) != len(translator):
        raise InputError("the translator gives a peg two labels, or two pegs one label")
    return labels
