"""Laser Maze by brute force: every cell and every facing. It shares nothing with the product.

A token is a word of the text form, such as "T^*", and a grid is a dict from (x, y) to tokens.
"""

from itertools import permutations, product

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
FIRES = {"^": "N", ">": "E", "v": "S", "<": "W"}
SIGNS = {"L": "^>v<", "T": "^>v<", "M": "\\/", "S": "\\/", "C": "|-"}
# For a beam going N, E, S and W.
TABLE = {
    token: dict(zip("NESW", row.split(), strict=True))
    for token, row in {
        "T^": "W S lit dead",
        "T>": "dead N W lit",
        "Tv": "lit dead E N",
        "T<": "E lit dead S",
        "M\\": "W S E N",
        "M/": "E N W S",
        "S\\": "NW ES SE WN",
        "S/": "NE EN SW WS",
        "C|": "N dead S dead",
        "C-": "dead E dead W",
        "L^": "dead dead muzzle dead",
        "L>": "dead dead dead muzzle",
        "Lv": "muzzle dead dead dead",
        "L<": "dead muzzle dead dead",
        "X": "N E S W",
    }.items()
}
CELLS = [(x, y) for y in range(5) for x in range(5)]


def shine(grid):
    """The targets that are lit, the tokens that are used, and whether a beam is lost."""
    beams = [(cell, FIRES[token[1]]) for cell, token in grid.items() if token[0] == "L"]
    lit, used, lost = set(), set(), False
    for (x, y), way in beams:  # The list grows as we go.
        cell = x + STEPS[way][0], y + STEPS[way][1]
        effect = TABLE[grid.get(cell, "X")[:2]][way]
        if effect == "dead" or not (0 <= cell[0] < 5 and 0 <= cell[1] < 5):
            lost = True
            continue
        used.add(cell)
        if effect == "lit":
            lit.add(cell)
        elif effect != "muzzle":
            beams += [(cell, onward) for onward in effect if (cell, onward) not in beams]
    return lit, used & grid.keys(), lost


def wins(grid, targets, stray_beams):
    lit, used, lost = shine(grid)
    return (
        len(lit) == targets
        and (stray_beams or not lost)
        and all(cell in lit for cell, token in grid.items() if "*" in token)
        and all(cell in used for cell, token in grid.items() if token[0] not in "LX")
    )


def poses(token):
    return [token.replace("?", sign) for sign in SIGNS[token[0]]] if "?" in token else [token]


def solutions(given, hand, targets, stray_beams):
    found = set()
    for cells in permutations([cell for cell in CELLS if cell not in given], len(hand)):
        unturned = given | dict(zip(cells, hand, strict=True))
        for tokens in product(*map(poses, unturned.values())):
            grid = dict(zip(unturned, tokens, strict=True))
            if wins(grid, targets, stray_beams):
                found.add(frozenset(grid.items()))
    return found
