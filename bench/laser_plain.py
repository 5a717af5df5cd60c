"""The Laser Maze search in plain Python: it follows the beam, and prunes nothing.

A token is its word in the text form, such as "T?*", and "." is a cell that is settled as empty.
"""

from puzzles._core.cells import Cell, neighbours
from puzzles._laser.beam import effect_of
from puzzles._laser.model import CELLS, is_on_grid
from puzzles.laser import Challenge, Facing, Kind, Token

Beam = tuple[Cell, int]  # Leaving this cell, going this way.

_UNTURNED = (*map(Token, Kind), Token(Kind.TARGET_MIRROR, must_light=True))
_TURNED = {token: {token.turned_to(facing) for facing in Facing} for token in _UNTURNED}
_POSES = {str(token): sorted(map(str, poses)) for token, poses in _TURNED.items()}
_EFFECTS = {
    str(pose or "."): [effect_of(pose, way) for way in Facing]
    for pose in (None, *(pose for poses in _TURNED.values() for pose in poses))
}
_AHEAD = {
    (cell, way): ahead
    for cell in CELLS
    for way, ahead in enumerate(neighbours(cell))
    if is_on_grid(ahead)
}


def plain_count(challenge: Challenge, stray_beams: bool = False) -> int:
    """The number of solutions."""
    grid = {cell: str(token) for cell, token in challenge.grid.tokens().items()}
    hand = [str(token) for token in challenge.hand]
    followed: dict[Beam, object] = {}  # With the effect of the cell that each beam entered.

    def follow(beams: list[Beam]) -> int:
        if not beams:
            return not hand and wins()
        beam = beams[-1]
        if beam in followed:
            return follow(beams[:-1])
        if beam not in _AHEAD:
            return follow(beams[:-1]) if stray_beams else 0
        cell = _AHEAD[beam]
        if cell not in grid:
            grid[cell] = "."
            total = follow(beams)
            for token in set(hand):
                hand.remove(token)
                total += turn(token, cell, beams)
                hand.append(token)
            del grid[cell]
            return total
        if grid[cell] not in _EFFECTS:
            return turn(grid[cell], cell, beams)
        effect = _EFFECTS[grid[cell]][beam[1]]
        if effect == "dead_side" and not stray_beams:
            return 0
        followed[beam] = effect
        onward: list[Beam] = [] if isinstance(effect, str) else [(cell, way) for way in effect]
        total = follow(beams[:-1] + onward)
        del followed[beam]
        return total

    def turn(token: str, cell: Cell, beams: list[Beam]) -> int:
        before, total = grid[cell], 0
        for grid[cell] in _POSES[token]:
            total += follow(beams)
        grid[cell] = before
        return total

    def wins() -> bool:
        lit = {_AHEAD[beam] for beam, effect in followed.items() if effect == "target"}
        if len(lit) != challenge.targets:
            return False
        used = {_AHEAD[beam] for beam, effect in followed.items() if effect != "dead_side"}
        return all(
            cell in (lit if "*" in token else used)
            for cell, token in grid.items()
            if token[0] in "TSMC"
        )

    def fire(token: str, cell: Cell) -> int:
        total = 0
        for grid[cell] in _POSES.get(token, [token]):
            total += follow([(cell, "^>v<".index(grid[cell][1]))])
        del grid[cell]
        return total

    for cell, token in grid.items():
        if token[0] == "L":
            return fire(token, cell)
    hand.remove("L?")
    return sum(fire("L?", cell) for cell in CELLS if cell not in grid)
