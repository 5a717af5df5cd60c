"""Folding, on the rows of the grid as they are written. Nothing here searches."""

from collections.abc import Iterable

from puzzles._core.cells import Cell, describe
from puzzles._core.outcomes import Fault
from puzzles._core.text import plural
from puzzles._fold.model import EMPTY, HOLE, Box, Challenge, boxes_of, in_words


class Paper:
    """A grid in play, with each colour's bounding box."""

    def __init__(self, challenge: Challenge) -> None:
        self.rows = list(challenge.rows)
        self.boxes = boxes_of(challenge)
        self.folds_made = 0
        self._last_laid = EMPTY, Box(0, 0, -1, -1)

    def play(self, folds: Iterable[str]) -> Fault | None:
        """Makes the folds up to the first illegal one, and says what is wrong with that."""
        for fold in folds:
            if fault := self._fold(fold):
                return fault
        return None

    def as_challenge(self) -> Challenge:
        return Challenge(self.rows)

    def newest_tiles(self) -> tuple[Cell, ...]:
        """The tiles that the last fold laid."""
        return self._find(*self._last_laid)

    def empty_cells(self) -> tuple[Cell, ...]:
        return self._find(EMPTY, Box(0, 0, len(self.rows[0]) - 1, len(self.rows) - 1))

    def _strips(self, box: Box) -> list[str]:
        return [row[box.left : box.right + 1] for row in self.rows[box.top : box.bottom + 1]]

    def _find(self, wanted: str, box: Box) -> tuple[Cell, ...]:
        return tuple(
            (x, y)
            for y, strip in enumerate(self._strips(box), box.top)
            if wanted in strip
            for x, cell in enumerate(strip, box.left)
            if cell == wanted
        )

    def _fold(self, fold: str) -> Fault | None:
        colour, direction = fold[0], fold[1]
        if colour not in self.boxes:
            return self._fault(fold, "no_such_colour", f"the grid has no colour {colour}", ())
        box = self.boxes[colour]
        target = box.beside(direction)
        if not target.fits(len(self.rows[0]), len(self.rows)):
            return self._fault(fold, "off_grid", "it would leave the grid", self._find(colour, box))
        strips = self._strips(box)
        image = [strip[::-1] for strip in strips] if direction in "LR" else strips[::-1]
        laid, blocked = self._lay(colour, image, target)
        if blocked:
            x, y = blocked[0]
            obstacle = "a hole" if self.rows[y][x] == HOLE else f"a tile of {self.rows[y][x]}"
            reason = f"it would land on {obstacle} at {describe((x, y))}"
            return self._fault(fold, "blocked", reason, tuple(blocked))
        self.rows[target.top : target.bottom + 1] = laid
        self.boxes[colour] = box.joined(target)
        self._last_laid = colour, target
        self.folds_made += 1
        return None

    def _lay(self, colour: str, image: list[str], target: Box) -> tuple[list[str], list[Cell]]:
        """The target's rows with the image's tiles of this colour, and the cells in the way."""
        left, end = target.left, target.right + 1
        all_tiles, all_empty = colour * target.width, EMPTY * target.width
        laid, blocked = [], []
        for y, strip in enumerate(image, target.top):
            row = self.rows[y]
            if strip != all_tiles or row[left:end] != all_empty:
                pairs = list(enumerate(zip(strip, row[left:end], strict=True), left))
                blocked += [(x, y) for x, (new, old) in pairs if new == colour and old != EMPTY]
                strip = "".join([new if new == colour else old for _, (new, old) in pairs])
            laid.append(row[:left] + strip + row[end:])
        return laid, blocked

    def _fault(self, fold: str, kind: str, reason: str, cells: tuple[Cell, ...]) -> Fault:
        number = self.folds_made + 1
        return Fault(kind, f"fold {number} ({in_words(fold)}) is illegal: {reason}", cells, number)


def answer_fault(challenge: Challenge, folds: Iterable[str]) -> Fault | None:
    """The first reason why the folds do not fill the grid."""
    paper = Paper(challenge)
    if fault := paper.play(folds):
        return fault
    if empty := paper.empty_cells():
        left = f"{plural(len(empty), 'cell')} left empty, starting at {describe(empty[0])}"
        return Fault("unfinished", f"the grid is not full: {left}", empty)
    return None
