"""New challenges: make a solution, then hide as much of it as leaves it the only one."""

from typing import TYPE_CHECKING, NamedTuple

from puzzles._core.arguments import require_type
from puzzles._core.cells import Cell
from puzzles._core.control import Control
from puzzles._core.outcomes import Level
from puzzles._laser.beam import trace
from puzzles._laser.model import BOX, CELLS, Challenge, Kind, Position, Token, all_tokens, lifted
from puzzles._laser.reasons import NO_SHORT_REASON, hardest_step
from puzzles._laser.solve import count, nth_solution, solve

if TYPE_CHECKING:
    from random import Random


class Recipe(NamedTuple):
    """What a level asks for. The figures follow the four levels of the printed cards."""

    difficulty: range
    tokens: range  # The blocker aside.
    targets: tuple[int, ...]  # One is drawn, so a repeat is likelier.
    least_in_hand: int
    hardest_steps: tuple[int, ...]  # In moves to look ahead.


RECIPES = {
    Level.BEGINNER: Recipe(range(10, 16), range(4, 7), (1, 1, 2), 1, (0, 1, 2)),
    Level.INTERMEDIATE: Recipe(range(16, 21), range(6, 9), (1, 2, 2), 2, (2, 3, NO_SHORT_REASON)),
    Level.ADVANCED: Recipe(range(21, 25), range(8, 10), (1, 2, 2, 3), 3, (3, NO_SHORT_REASON)),
    Level.EXPERT: Recipe(range(25, 37), range(9, 11), (2, 3, 3, 3), 4, (NO_SHORT_REASON,)),
}
_SEARCHED_TOKENS = 5  # The search places this many of a new solution; chance places the rest.
_SOLUTIONS_TO_PICK_FROM = 50
_MUST_LIGHT_CHANCE = 0.5
_BLOCKER = Token(Kind.CELL_BLOCKER)


def difficulty(challenge: Challenge) -> int:
    """2 points for each target to light; for each token but the blocker, 1 if it is given, 2 if
    it is a "?" and 3 if it is in hand."""
    require_type(challenge, Challenge)
    tokens = [token for token in all_tokens(challenge) if token != _BLOCKER]
    unturned = sum(token.is_unturned for token in tokens)
    return 2 * challenge.targets + len(tokens) + unturned + len(challenge.hand)


def level_of(challenge: Challenge) -> Level:
    points = difficulty(challenge)
    return next(level for level, recipe in RECIPES.items() if points < recipe.difficulty.stop)


def generate(
    seed: int, *, level: Level | str = Level.INTERMEDIATE, control: Control | None = None
) -> Challenge:
    """A challenge with exactly one solution, whether or not beams may stray."""
    from random import Random  # Solving starts sooner without it.

    level = Level(level)
    recipe = RECIPES[level]
    random = Random(f"{level} {seed}")
    targets = random.choice(recipe.targets)
    while True:
        solution = _random_solution(random, random.choice(recipe.tokens), targets, control)
        if solution is None:
            continue
        challenge = _hide(random, solution, targets, recipe, control)
        if _suits(challenge, recipe, control):
            return challenge


def _suits(challenge: Challenge, recipe: Recipe, control: Control | None) -> bool:
    if difficulty(challenge) not in recipe.difficulty or len(challenge.hand) < recipe.least_in_hand:
        return False
    solution = solve(challenge, control=control)
    assert solution is not None
    return hardest_step(challenge, solution) in recipe.hardest_steps


def _random_solution(
    random: "Random", size: int, targets: int, control: Control | None
) -> Position | None:
    """Scatters some tokens and lets the search join them up with the others, if it can."""
    kinds = [Kind.LASER, *[Kind.TARGET_MIRROR] * targets, *[Kind.BEAM_SPLITTER] * (targets - 1)]
    spares = [Kind.TARGET_MIRROR] * (BOX[Kind.TARGET_MIRROR] - targets)
    spares += [Kind.DOUBLE_MIRROR, Kind.CHECKPOINT]
    kinds += random.sample(spares, min(size - len(kinds), len(spares)))
    tokens = [Token(kind) for kind in random.sample(kinds, len(kinds))]
    in_hand = min(_SEARCHED_TOKENS, len(tokens) - 2)
    scattered = dict(zip(random.sample(CELLS, len(tokens)), tokens[in_hand:], strict=False))
    draft = Challenge(map(scattered.get, CELLS), tokens[:in_hand], targets)
    found = count(draft, limit=_SOLUTIONS_TO_PICK_FROM, control=control).solutions
    if not found:
        return None
    solution = nth_solution(draft, random.randint(1, found), False, control)
    assert solution is not None
    for cell in sorted(trace(solution).lit):
        if random.random() < _MUST_LIGHT_CHANCE:
            facing = solution.tokens()[cell].facing
            solution = solution.with_token(cell, Token(Kind.TARGET_MIRROR, facing, must_light=True))
    return solution


def _hide(
    random: "Random", solution: Position, targets: int, recipe: Recipe, control: Control | None
) -> Challenge:
    """Takes tokens into the hand, then makes others "?", until the level's ceiling is near."""
    ceiling = random.choice(recipe.difficulty[1:])
    challenge = Challenge(solution, (), targets)
    tokens = random.sample(list(solution.tokens().items()), len(solution.tokens()))
    for loosen in (_into_hand, _unturned):
        for cell, token in tokens:
            if challenge.grid[cell] != token or (token.must_light and loosen is _into_hand):
                continue
            looser = loosen(challenge, cell, token)
            if difficulty(looser) <= ceiling:
                challenge = _made_unique(looser, solution, control) or challenge
    return challenge


def _into_hand(challenge: Challenge, cell: Cell, token: Token) -> Challenge:
    grid = challenge.grid.with_token(cell, None)
    return Challenge(grid, (*challenge.hand, token), challenge.targets)


def _unturned(challenge: Challenge, cell: Cell, token: Token) -> Challenge:
    grid = challenge.grid.with_token(cell, lifted(token))
    return Challenge(grid, challenge.hand, challenge.targets)


def _made_unique(
    challenge: Challenge, solution: Position, control: Control | None
) -> Challenge | None:
    """The challenge with `solution` as its only one: if need be, the blocker shuts a rival out."""
    if _is_unique(challenge, control):
        return challenge
    if _BLOCKER in challenge.grid:
        return None
    for number in (1, 2):
        rival = nth_solution(challenge, number, True, control)
        assert rival is not None
        for cell in rival.tokens():
            if not solution[cell]:
                grid = challenge.grid.with_token(cell, _BLOCKER)
                blocked = Challenge(grid, challenge.hand, challenge.targets)
                if _is_unique(blocked, control):
                    return blocked
    return None


def _is_unique(challenge: Challenge, control: Control | None) -> bool:
    """Stray beams only add solutions, so this holds under both rules."""
    return count(challenge, limit=2, stray_beams=True, control=control).solutions == 1
