"""Short ways to write challenges and positions, and strategies that draw them."""

from collections import Counter
from random import Random

from hypothesis import strategies as st

from puzzles import laser
from puzzles._laser.model import BOX, CELLS
from puzzles._laser.solve import nth_solution
from puzzles.laser import Challenge, Facing, Kind, Position, Token

CARD = """\
targets: 2
hand: S M
L>  .   .   .   T?*
.   .   .   .   .
.   .   .   X   .
.   .   .   .   .
T>  .   C-  .   .
"""
SOLVED = "L> . . S\\ T<*; .; . . . X; .; T> . C- M/"


def rows(short):
    """Rows end at semicolons, and what is left out is empty."""
    lines = (short + ";" * 4).split(";")[:5]
    return "".join(" ".join([*line.split(), *"....."][:5]) + "\n" for line in lines)


def challenge(grid, hand="", targets=1):
    return laser.parse(f"targets: {targets}\nhand: {hand}\n{rows(grid)}")


def position(grid):
    return laser.parse_answer(None, rows(grid))


def words(grid):
    """A position as the oracle takes it."""
    return {cell: str(token) for cell, token in grid.tokens().items()}


def _random_win(random):
    """A won position and its target count. Its beams may merge, loop or stray."""
    while True:
        kinds = [
            kind for kind in Counter(BOX).elements() if kind is Kind.LASER or random.random() < 0.7
        ]
        random.shuffle(kinds)
        hand = [Token(kind) for kind in kinds[:6] if kind is not Kind.CELL_BLOCKER]
        given = [
            Token(kind) for kind in (Counter(kinds) - Counter(t.kind for t in hand)).elements()
        ]
        grid = random.sample(given + [None] * (len(CELLS) - len(given)), len(CELLS))
        draft = Challenge(grid, hand, random.randint(1, 3))
        if won := nth_solution(draft, random.randint(1, 9), random.random() < 0.3, None):
            return won, draft.targets


def loosened_win(seed, in_hand, unturned):
    """A challenge made from a win, as one made by chance alone hardly ever has a solution."""
    random = Random(seed)
    grid, targets = _random_win(random)
    lit = laser.trace(grid).lit
    movable = [item for item in grid.tokens().items() if item[1].kind is not Kind.CELL_BLOCKER]
    hand = []
    for index, (cell, token) in enumerate(random.sample(movable, len(movable))):
        facing = None if index < in_hand + unturned else token.facing
        if random.random() < 0.03:
            facing = random.choice(list(Facing))
        loose = Token(token.kind, facing, cell in lit and random.random() < 0.3)
        grid = grid.with_token(cell, None if index < in_hand else loose)
        hand += [loose] * (index < in_hand)
    return Challenge(grid, hand, targets if random.random() < 0.9 else random.randint(1, 3))


def challenges(in_hand, unturned):
    return st.builds(loosened_win, st.integers(0, 2**32), in_hand, unturned)


def positions(facings=(*Facing, None)):
    """Any 25 cells."""
    tokens = st.builds(Token, st.sampled_from(Kind), st.sampled_from(facings))
    cells = st.dictionaries(st.sampled_from(CELLS), tokens, min_size=3)
    return cells.map(lambda tokens: Position(map(tokens.get, CELLS)))
