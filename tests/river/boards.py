"""Boards for the tests."""

import json
from contextlib import suppress

from hypothesis import strategies as st

from puzzles import InputError, river
from puzzles.river import Board
from tests.support import read_jsonl

PICTURE = """\
.   .   .   F   .

.   .   .   .   .

.   .   o   o   .

.   .   .   .   .

.   o---o   o   .
    |
.   .   .   .   .
    |
.   S   .   .   .
"""
SMALL = Board([4, 13, 14, 22, 23, 24, 32], [(22, 23), (22, 32)], 32, 4)
SMALL_BOOKLET = "2G-LN GL-NS LN-S9"


def outside_boards():
    """Each line of the outside data, with its board."""
    return [
        (row, river.parse(json.dumps(row["board"]))) for row in read_jsonl("river/boards.jsonl")
    ]


def open_water(side, planks):
    """A peg in every hole, and the finish in the far corner: a great many states."""
    row = [(peg, peg + 1) for peg in range(1, planks + 1)]
    return Board(range(1, side**2 + 1), row, 1, side**2, width=side, height=side)


@st.composite
def small_boards(draw):
    """Solvable or not, with planks near the hiker or stranded, and sometimes one in hand."""
    random = draw(st.randoms(use_true_random=True))
    size = {"width": random.randint(2, 5), "height": random.randint(3, 5)}
    holes = range(1, size["width"] * size["height"] + 1)
    pegs = sorted(random.sample(holes, min(len(holes), random.randint(5, 12))))
    hiker, finish = random.choice(pegs[-3:]), random.choice(pegs[:3])
    held = random.choice([None, None, None, 1, 2])
    board = Board(pegs, [], hiker, finish, held=held, **size)
    wanted = random.randint(1, 4 - bool(held))
    for _ in range(20):
        near = [hiker, *(end for plank in sorted(board.planks) for end in plank)]
        one = random.choice(near if random.random() < 0.7 else pegs)
        other = board.neighbour(one, random.randrange(4))
        if other and len(board.planks) < wanted:
            with suppress(InputError):
                board = Board(pegs, [*board.planks, (one, other)], hiker, finish, held=held, **size)
    return board
