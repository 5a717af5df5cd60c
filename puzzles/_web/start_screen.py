"""The page's HTML, with the pictures of its start screen. They show before any script has run."""

from functools import cache
from html import escape
from pathlib import Path

from puzzles._core.control import Control
from puzzles._core.outcomes import Level
from puzzles._drawing.model import Drawing
from puzzles._drawing.svg import board
from puzzles._registry import PUZZLES, game_type, puzzle_type

STATIC = Path(__file__).with_name("static")
_SEED = 3


@cache
def page_html() -> str:
    puzzles, boards = [], []
    for name in PUZZLES:
        game, puzzle = game_type(name), puzzle_type(name)(level=Level.BEGINNER)
        sample = puzzle.generate(_SEED, control=Control())  # A built-in one would be given away.
        solved = puzzle.draw(sample, puzzle.solve(sample, control=Control()))
        puzzles.append(_entry(name, game.title, solved))
        for builtin, title in game.products.items():
            challenge = puzzle.builtin(builtin)
            opened = game(game.start(puzzle, builtin, challenge), Control())
            boards.append(_entry(f"{name}/{builtin}", title, opened.portrait()))
    html = (STATIC / "index.html").read_text(encoding="utf-8")
    for place, entries in ("puzzles", puzzles), ("boards", boards):
        html = html.replace(f"<!-- {place} -->", "\n".join(entries))
    return html


def _entry(link: str, title: str, drawing: Drawing) -> str:
    picture = f'<span aria-hidden="true">{board(drawing)}</span>'
    return f'<li><a href="#{link}">{picture}{escape(title)}</a></li>'
