"""Breeds slow Laser Maze cards, for solving and for counting to 2, with and without stray beams.
It draws cards with nearly the whole box in hand, keeps a champion for each number of targets,
splitters and given tokens, and mutates the champions."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

from bench.breeding import SPREAD_HEADER, Find, Hunt, hunt_parser, spread
from bench.measure import duration, print_table
from puzzles import Control, laser
from puzzles._laser.model import BOX, CELLS, MAX_TARGETS, all_tokens, bank
from puzzles.laser import Challenge, Facing, Kind, Position, Token

MOST_GIVEN, MUST_LIGHT_CHANCE = 4, 0.15
TOO_SLOW = 0.1
FINDS_SHOWN = 3
LIMITS = {"solve": 1, "count to 2": 2}
RULES = {"default": False, "stray beams": True}


def main(argv: list[str]) -> None:
    arguments = hunt_parser("laser_hunt", __doc__).parse_args(argv)
    seconds = arguments.seconds / (len(LIMITS) * len(RULES))
    rows, slowest = [], {}
    for work, rules in product(LIMITS, RULES):
        name, hunt = f"{work}, {rules}", _hunt(LIMITS[work], RULES[rules])
        drawn, mutated = hunt.run(Random(f"{name} {arguments.seed}"), seconds)
        for origin, finds in ("drawn", drawn), ("mutated", mutated):
            if finds:
                rows.append((name, origin, *spread(finds, TOO_SLOW)))
        slowest[name] = hunt.slowest(drawn + mutated, FINDS_SHOWN)
    print_table(("Work", "Cards", *SPREAD_HEADER, f"Over {TOO_SLOW} s"), rows)
    print_table(("File", "Work", "Time", "Nodes"), _saved(arguments.out, arguments.seed, slowest))


def _hunt(limit: int, stray_beams: bool) -> Hunt[Challenge]:
    def search(card: Challenge, control: Control) -> object:
        if limit == 1:
            return laser.solve(card, stray_beams=stray_beams, control=control)
        return laser.count(card, limit=limit, stray_beams=stray_beams, control=control)

    return Hunt(draw, mutate, _niche, search)


def _niche(card: Challenge) -> tuple[int, int, int]:
    splitters = sum(token.kind is Kind.BEAM_SPLITTER for token in all_tokens(card))
    return card.targets, splitters, len(card.grid.tokens())


def draw(random: Random) -> Challenge:
    kinds = [
        kind for kind in Counter(BOX).elements() if kind is Kind.LASER or random.random() < 0.9
    ]
    random.shuffle(kinds)
    given = random.randint(0, MOST_GIVEN)
    grid, hand = Position(), []
    for index, (kind, cell) in enumerate(zip(kinds, random.sample(CELLS, len(kinds)), strict=True)):
        if index < given or kind is Kind.CELL_BLOCKER:
            grid = grid.with_token(cell, _any_token(random, kind))
        else:
            hand.append(_any_token(random, kind))
    return Challenge(grid, hand, random.randint(1, MAX_TARGETS))


def _any_token(random: Random, kind: Kind) -> Token:
    must_light = kind is Kind.TARGET_MIRROR and random.random() < MUST_LIGHT_CHANCE
    return Token(kind, random.choice([None, *Facing]), must_light)


def mutate(random: Random, card: Challenge) -> Challenge:
    """Puts one token somewhere else, or changes the number of targets; and perhaps again."""
    if random.random() < 0.1:
        mutant = Challenge(card.grid, card.hand, random.randint(1, MAX_TARGETS))
    else:
        mutant = _with_a_token_moved(random, card)
    return mutate(random, mutant) if random.random() < 1 / 3 else mutant


def _with_a_token_moved(random: Random, card: Challenge) -> Challenge:
    """It comes from the grid, the hand or the box, and goes to one of them."""
    given, hand, spare = card.grid.tokens(), list(card.hand), bank(card)
    free = [cell for cell in CELLS if cell not in given]
    origin = random.choice(["grid", "grid", "hand", "box"])
    if origin == "grid" and given:
        cell = random.choice(list(given))
        kind = given.pop(cell).kind
        free = random.choice([free, [cell]])
    elif origin == "hand" and hand:
        kind = hand.pop(random.randrange(len(hand))).kind
    elif spare:
        kind = random.choice(spare).kind
    else:
        return card
    goal = random.choice(["grid", "grid", "hand", "box"])
    if goal == "hand" and kind is not Kind.CELL_BLOCKER:
        hand.append(_any_token(random, kind))
    elif goal == "grid" or kind is Kind.LASER:
        given[random.choice(free)] = _any_token(random, kind)
    return Challenge(map(given.get, CELLS), hand, card.targets)


def _saved(
    folder: Path, seed: int, slowest: dict[str, list[Find[Challenge]]]
) -> Iterator[tuple[str, ...]]:
    folder.mkdir(parents=True, exist_ok=True)
    named = [(name, find) for name, finds in slowest.items() for find in finds]
    for number, (name, find) in enumerate(named, 1):
        path = folder / f"seed-{seed}-{number}.laser"
        path.write_text(laser.format(find.challenge))
        yield path.name, name, duration(find.seconds), f"{find.nodes:,}"
