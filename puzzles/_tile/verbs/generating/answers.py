"""Random answers for cards: on a board with areas, each for a random selection."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, repeat
from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._core.outcomes import Level
from puzzles._tile.model.answers import labelled
from puzzles._tile.model.calendar.dates import real_dates
from puzzles._tile.model.challenge import Challenge, as_played, problem_of
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.model.selections import Selection, open_cells, selections
from puzzles._tile.search.building.by_chance import EasySampler
from puzzles._tile.search.sampling import FOR_CARDS, FOR_DATED_CARDS, Sampler
from puzzles._tile.verbs.reasons import simple_reason

if TYPE_CHECKING:
    from random import Random

_USES_OF_SLOW_DRAW = 4
_MOST_FRUITLESS_SELECTIONS = 400


class Answer(NamedTuple):
    """The `board` has no areas: the selection's open cells are invalid."""

    selection: Selection
    board: Challenge
    pieces: tuple[LaidPiece, ...]


def random_answers(
    base: Challenge, flip: bool, level: Level, random: "Random", control: Control
) -> Iterator[Answer]:
    """Without end, unless none is found. A solid's are easy to build, and a beginner's most
    of all. An answer that was slow to draw comes several times."""
    candidates = list(selections(base))
    with suppress(InputError):  # Only a calendar of a whole year has dates to keep to.
        dates = set(real_dates(base))
        candidates = [selection for selection in candidates if selection in dates]
    fruitless = 0
    while candidates and fruitless < _MOST_FRUITLESS_SELECTIONS:
        selection = random.choice(candidates)
        answers = _answers_for(base, selection, flip, level, random, control)
        first = next(answers, None)
        if first is None:
            candidates.remove(selection)
            fruitless += 1
            continue
        yield first
        if not base.areas:
            yield from answers
        else:  # Each selection takes a count of its own.
            yield from islice(answers, _USES_OF_SLOW_DRAW - 1)


def _answers_for(
    base: Challenge,
    selection: Selection,
    flip: bool,
    level: Level,
    random: "Random",
    control: Control,
) -> Iterator[Answer]:
    if base.areas and simple_reason(as_played(base, flip), selection):
        return
    invalid = base.invalid | open_cells(base, selection)
    board = replace(base, areas=(), invalid=invalid, labels=(), language="", name="")
    problem = problem_of(as_played(board, flip))
    sampler = Sampler(problem, FOR_DATED_CARDS if base.areas else FOR_CARDS, control)
    draw = sampler.draw
    if board.lattice.dimensions == 3:
        draw = EasySampler(sampler, level is not Level.BEGINNER, control).draw
    uses = _USES_OF_SLOW_DRAW if sampler.total is None else 1
    while pieces := labelled(board, problem, draw(random) or []):
        yield from repeat(Answer(selection, board, tuple(pieces)), uses)
