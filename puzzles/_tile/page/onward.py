"""What Next gives after a tiling: always more of the same toy."""

from puzzles._protocol.view import Next
from puzzles._tile.formats.files import builtin_names
from puzzles._tile.page.saved_tiling import SavedTiling

_SETS_WITH_FIGURES = "soma", "pentomino"  # How the names of their built-in figures begin.


def next_after(game: SavedTiling) -> Next:
    """Another day or other pegs, the set's next figure, or else a new card."""
    if scene := game.selector.next():
        return scene
    name = game.state.name
    toy = name.partition("-")[0]
    figures = [each for each in builtin_names() if each.partition("-")[0] == toy]
    if toy in _SETS_WITH_FIGURES and name in figures:
        return Next("Next", "builtin", figures[(figures.index(name) + 1) % len(figures)])
    return Next("Next card", "generate")
