"""Every Python reader, with files to start from. A reader may raise InputError and nothing else."""

import json
from contextlib import suppress
from functools import partial

from puzzles import Control, InputError, SearchStopped, fillit, laser, river, tile
from puzzles._registry import PUZZLES, puzzle_type


def read_challenge(puzzle, data):
    challenge = puzzle.parse(data)
    assert puzzle.parse(puzzle.format(challenge)) == challenge
    puzzle.draw(challenge, None)
    with suppress(SearchStopped):
        puzzle.solve(challenge, control=Control(0.01))


def read_answer(puzzle, challenge, data):
    answer = puzzle.parse_answer(challenge, data)
    puzzle.check(challenge, answer, control=Control())
    puzzle.format_answer(challenge, puzzle.hint(challenge, answer, control=Control()).position)
    puzzle.draw(challenge, answer)


def all_targets():
    """Pairs of a reader and its sample files."""
    for name in PUZZLES:
        puzzle = puzzle_type(name)()
        challenge = puzzle.generate(1, control=Control())
        samples = [puzzle.format(challenge)]
        if module := {"river": river, "laser": laser}.get(name):
            samples.append(module.format_json(challenge))
        if name == "tile":
            samples.append(tile.format(tile.builtin("weekday-monday")))
        yield partial(read_challenge, puzzle), samples
        solution = puzzle.solve(challenge, control=Control())
        answers = [puzzle.format_answer(challenge, solution)]
        answers.append(json.dumps(puzzle.answer_fields(challenge, solution)))
        yield partial(read_answer, puzzle, challenge), answers
    yield partial(fillit.parse, strict=True), [fillit.format(fillit.builtin("beginner-01"))]
    dates = ["Friday 25th of December 2026", "2026-12-25", "Feb 29", "tomorrow"]
    yield lambda data: tile.parse_date(data.decode(errors="replace")), dates


def feed(reader, data):
    with suppress(InputError):
        reader(data)
