"""Tilings and calendar puzzles. The public names are those of `puzzles.tile`."""

SUFFIXES = MAP_SUFFIX, PICTURE_SUFFIX = ".map", ".tiling"
PUZZLE_MODULE, GAME_MODULE = "commands.puzzle", "page.game"
DEFAULT_MAP = "pentomino-6x10"  # What the generator makes cards for.
