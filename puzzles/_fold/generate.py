"""New grids, made by unfolding filled ones, so that each has a solution."""

from collections.abc import Iterable, Iterator
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.cells import Cell
from puzzles._core.control import Control
from puzzles._core.errors import InputError, WrongType
from puzzles._core.outcomes import Level
from puzzles._fold.greed import yields_to_greed
from puzzles._fold.levels import grade, yields_to_reach
from puzzles._fold.model import EMPTY, HOLE, LETTERS, MAX_SIDE, Challenge
from puzzles._fold.prospects import Prospects, prospects_of
from puzzles._native.fold import count_colourings

if TYPE_CHECKING:
    from random import Random

    from puzzles._fold.patches import Patch

MIN_SIDE = 2
KATA_SIDE = 12
PATCHWORKS_TRIED = 20_000
LARGE_PATCHWORKS_TRIED = 40  # That unfold well, before a large grid may have several solutions.
MOST_SHAPES_GRADED = 1_000_000  # On a large grid, where grading takes most of the time.
EASED_AFTER = 400  # Patchworks, by when any number of tiles will do.
PLAIN_AFTER = 200  # Patchworks, by when rectangles with no holes will do.
MOST_RECTANGLES = 0.5  # Of the colours.
STARTS_TRIED = 8  # For each patchwork.
_SIGNS = str.maketrans("01", HOLE + EMPTY)


class Recipe(NamedTuple):
    sides: tuple[int, ...]
    colours: tuple[int, ...]
    least_sizes: tuple[tuple[int, int], ...]  # Each with its shorter side first.
    defeats_greed: bool = False

    def fits(self, size: tuple[int, int]) -> bool:
        return any(min(size) >= short and max(size) >= long for short, long in self.least_sizes)


RECIPES = {
    Level.BEGINNER: Recipe((4, 5, 6), (2, 3), ((2, 2),)),
    Level.INTERMEDIATE: Recipe((6, 7, 8), (4,), ((3, 3), (2, 4))),
    Level.ADVANCED: Recipe((8, 9, 10), (5,), ((5, 5), (2, 8)), defeats_greed=True),
    Level.EXPERT: Recipe((8, 10, 10), (6,), ((5, 5), (2, 8)), defeats_greed=True),
}


def generate(
    seed: int,
    *,
    level: Level | str = Level.INTERMEDIATE,
    size: tuple[int, int] | None = None,
    control: Control | None = None,
    unique: bool = False,
) -> Challenge:
    """A grid with one solution. `size` is its width and height, by default 12 a side at most.

    With a side over 12 it may be too roomy to grade, and unless `unique` have more solutions.
    """
    from random import Random  # Solving starts sooner without it.

    level, control, random = Level(level), control or Control(), Random(seed)
    require_size(size, level)
    is_large = size is not None and max(size) > KATA_SIDE
    recipe, has_met_unique, graded = _recipe_for(level, size), False, 0
    for tried, (shape, patches) in enumerate(_patchworks(recipe, size, random, control)):
        for challenge in _unique_grids(patches, shape, random, control):
            prospects = prospects_of(challenge)
            if _suits(challenge, prospects, level, control):
                return challenge
            has_met_unique = True
            graded += sum(map(len, prospects.shapes.values())) if prospects else 0
        if is_large and tried >= LARGE_PATCHWORKS_TRIED and not (unique or has_met_unique):
            groups = [patch.unfolded(random) for patch in patches]
            return Challenge(_with_tiles(_blank_rows(shape, patches), groups))
        if is_large and graded > MOST_SHAPES_GRADED:
            break
    wanted = f"{level} grid of {size[0]}x{size[1]}" if size else f"{level} grid"
    raise InputError(f"found no {wanted} with one solution: try another size or level")


def require_size(size: tuple[int, int] | None, level: Level) -> None:
    if size is None:
        return
    if len(size) != 2 or not all(isinstance(side, Integral) for side in size):
        raise WrongType(f"a size is a width and a height, such as (12, 8), not {size!r:.40}")
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in size):
        raise InputError(f"each side must be from {MIN_SIDE} to {MAX_SIDE} cells")
    if not RECIPES[level].fits(size):
        levels = " or ".join(each for each in Level if RECIPES[each].fits(size))
        least = " or ".join(f"{short}x{long}" for short, long in RECIPES[level].least_sizes)
        raise InputError(
            f"a grid of {size[0]}x{size[1]} can be {levels}: {level} needs at least {least}"
        )


def _recipe_for(level: Level, size: tuple[int, int] | None) -> Recipe:
    recipe = RECIPES[level]
    if size is None or max(size) > KATA_SIDE or size[0] * size[1] >= min(recipe.sides) ** 2:
        return recipe
    # So small a grid may have no room for all the colours.
    fewer = range(max(2, min(size) - 1), max(recipe.colours) + 1)
    return recipe._replace(colours=tuple(fewer) or recipe.colours)


def identity(challenge: Challenge) -> str:
    """The least text among the grid's turns and flips, with colours named as they are met."""
    transposed = tuple(map("".join, zip(*challenge.rows, strict=True)))
    return min(
        _renamed("\n".join(row[::across] for row in rows[::down]))
        for rows in (challenge.rows, transposed)
        for across in (1, -1)
        for down in (1, -1)
    )


def _renamed(text: str) -> str:
    met = "".join(cell for cell in dict.fromkeys(text) if cell not in (EMPTY, HOLE, "\n"))
    return text.translate(str.maketrans(met, LETTERS[: len(met)]))


def _patchworks(
    recipe: Recipe, size: tuple[int, int] | None, random: "Random", control: Control
) -> Iterator[tuple[tuple[int, int], list["Patch"]]]:
    """Filled grids, with their sizes. An awkward size has few, so the demands ease in time."""
    from puzzles._fold.patches import patchwork, with_holes

    wants_holes = random.random() < 0.5
    for attempt in range(PATCHWORKS_TRIED):
        control.poll()
        width, height = size or random.choices(recipe.sides, k=2)
        colours = random.choice(recipe.colours)
        patches = patchwork(width, height, colours, random)
        if len(patches) < colours:
            continue
        if attempt < PLAIN_AFTER:
            if wants_holes:
                patches = with_holes(patches, random)
            if sum(patch.is_rectangle for patch in patches) > MOST_RECTANGLES * colours:
                continue
        if _unfolds_well(patches, most_tiles=0.25 + 0.75 * attempt / EASED_AFTER):
            random.shuffle(patches)
            yield (width, height), patches


def _unfolds_well(patches: list["Patch"], most_tiles: float) -> bool:
    """Every colour should fold, but an odd area needs one that does not."""
    area = sum(patch.area for patch in patches)
    idle = sum(patch.first_tiles == patch.area for patch in patches)
    return idle <= area % 2 and sum(patch.first_tiles for patch in patches) <= most_tiles * area


def _unique_grids(
    patches: list["Patch"], size: tuple[int, int], random: "Random", control: Control
) -> Iterator[Challenge]:
    """Grids with one solution, made by starting each colour somewhere within its patch."""
    blank, seen = _blank_rows(size, patches), set()
    for _ in range(STARTS_TRIED):
        control.poll()
        rows = _with_tiles(blank, [patch.unfolded(random) for patch in patches])
        if rows not in seen and count_colourings(rows, 2, control) == 1:
            yield Challenge(rows)
        seen.add(rows)


def _suits(
    challenge: Challenge, prospects: Prospects | None, level: Level, control: Control
) -> bool:
    """A grid that is too roomy to have prospects is not graded."""
    if prospects and level is Level.EXPERT and yields_to_reach(prospects):  # Quicker than grading.
        return False
    if prospects and grade(prospects) is not level:
        return False
    return not (RECIPES[level].defeats_greed and yields_to_greed(challenge, control))


def _blank_rows(size: tuple[int, int], patches: list["Patch"]) -> list[str]:
    """The cells in no patch are holes."""
    width, height = size
    covered = [0] * height
    for patch in patches:
        for y, row in enumerate(patch.rows, patch.box.top):
            covered[y] |= row << patch.box.left
    return [f"{row:0{width}b}"[::-1].translate(_SIGNS) for row in covered]


def _with_tiles(blank: list[str], groups: Iterable[list[Cell]]) -> tuple[str, ...]:
    rows = list(blank)
    for colour, tiles in zip(LETTERS, groups, strict=False):
        for x, y in tiles:
            rows[y] = rows[y][:x] + colour + rows[y][x + 1 :]
    return tuple(rows)
