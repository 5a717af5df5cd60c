"""New grids, made by unfolding filled ones, so that each has a solution."""

from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.cells import Cell
from puzzles._core.control import Control
from puzzles._core.errors import InputError, WrongType
from puzzles._core.outcomes import Level
from puzzles._fold.greed import yields_to_greed
from puzzles._fold.model import EMPTY, HOLE, LETTERS, MAX_SIDE, Challenge
from puzzles._fold.solve import count
from puzzles._native.fold import count_traps

if TYPE_CHECKING:
    from random import Random

    from puzzles._fold.patches import Patch

MIN_SIDE = 2
KATA_SIDE = 12
MOST_TRAPS = 24  # Four directions for each of six colours.
PATCHWORKS_TRIED = 400
MOVES_TRIED = 24  # For each patchwork.


class Recipe(NamedTuple):
    sides: tuple[int, ...]
    colours: tuple[int, ...]
    traps: range
    defeats_greed: bool


RECIPES = {
    Level.BEGINNER: Recipe((4, 5, 6), (2, 3), range(2), defeats_greed=False),
    Level.INTERMEDIATE: Recipe((6, 7, 8), (4,), range(2, 5), defeats_greed=False),
    Level.ADVANCED: Recipe((8, 9, 10), (5,), range(5, 9), defeats_greed=True),
    Level.EXPERT: Recipe((10, 11, 12), (6,), range(9, MOST_TRAPS + 1), defeats_greed=True),
}


def generate(
    seed: int,
    *,
    level: Level | str = Level.INTERMEDIATE,
    size: tuple[int, int] | None = None,
    control: Control | None = None,
    unique: bool = False,
) -> Challenge:
    """A solvable grid. `size` is its width and height; without one it is 12 a side at most.

    With `unique`, it can be filled in only one way.
    """
    from random import Random  # Solving starts sooner without these.

    from puzzles._fold.patches import patchwork

    if size is not None:
        _require_size(size)
    level, control, random = Level(level), control or Control(), Random(seed)
    recipe = RECIPES[level]
    if size and max(size) > KATA_SIDE:  # With so much room, few traps are too rare to insist on.
        recipe = recipe._replace(traps=range(recipe.traps.start, MOST_TRAPS + 1))
    for attempt in range(PATCHWORKS_TRIED):
        control.poll()
        width, height = size or random.choices(recipe.sides, k=2)
        colours = random.choice(recipe.colours)
        patches = patchwork(width, height, colours, random)
        # An awkward size may have no sparse grid, so the demand eases as attempts fail.
        most_tiles = 0.2 + 0.8 * attempt / PATCHWORKS_TRIED
        if len(patches) == colours and _unfolds_well(patches, width * height, most_tiles):
            random.shuffle(patches)
            challenge = _set_traps(patches, (width, height), recipe, random, control)
            if challenge and (not unique or count(challenge, limit=2, control=control).complete):
                return challenge
    wanted = f"{level} grid of {width}x{height}" + " with one solution" * unique
    raise InputError(f"found no {wanted}: try another size or level")


def _require_size(size: tuple[int, int]) -> None:
    if len(size) != 2 or not all(isinstance(side, Integral) for side in size):
        raise WrongType(f"a size is a width and a height, such as (12, 8), not {size!r:.40}")
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in size):
        raise InputError(f"each side must be from {MIN_SIDE} to {MAX_SIDE} cells")


def level_of(challenge: Challenge, control: Control) -> Level:
    """By its traps."""
    traps = count_traps(challenge.rows, control)
    return [level for level, recipe in RECIPES.items() if recipe.traps.start <= traps][-1]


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


def _unfolds_well(patches: list["Patch"], area: int, most_tiles: float) -> bool:
    """Every colour should fold, but an odd area needs one that does not."""
    idle = sum(patch.first_tiles == patch.area for patch in patches)
    return idle <= area % 2 and sum(patch.first_tiles for patch in patches) <= most_tiles * area


def _set_traps(
    patches: list["Patch"],
    size: tuple[int, int],
    recipe: Recipe,
    random: "Random",
    control: Control,
) -> Challenge | None:
    """Moves one colour's start at a time within its patch, never away from the traps wanted."""
    groups = [patch.unfolded(random) for patch in patches]
    least_miss = None
    for _ in range(MOVES_TRIED):
        moved = random.randrange(len(patches))
        trial = [*groups[:moved], patches[moved].unfolded(random), *groups[moved + 1 :]]
        challenge = _grid(size, trial)
        traps = count_traps(challenge.rows, control)
        miss = max(recipe.traps[0] - traps, traps - recipe.traps[-1], 0)
        if miss == 0 and not (recipe.defeats_greed and yields_to_greed(challenge, control)):
            return challenge
        if least_miss is None or miss <= least_miss:
            groups, least_miss = trial, miss
    return None


def _grid(size: tuple[int, int], groups: Iterable[list[Cell]]) -> Challenge:
    width, height = size
    rows = [[EMPTY] * width for _ in range(height)]
    for colour, tiles in zip(LETTERS, groups, strict=False):
        for x, y in tiles:
            rows[y][x] = colour
    return Challenge("".join(row) for row in rows)
