"""Small maps, drawn by hand or by Hypothesis."""

from hypothesis import strategies as st

from puzzles.tile import Area, Challenge, Piece


def shape(picture):
    rows = picture.split("/")
    return frozenset((x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at == "#")


def rectangle(width, height, *pictures, **parts):
    return Challenge(width, height, tuple(Piece(shape(text)) for text in pictures), **parts)


def picture_of(tiling):
    pieces = {}
    for y, row in enumerate(tiling.rows):
        for x, label in enumerate(row):
            if label.isalpha():
                pieces.setdefault(label, set()).add((x, y))
    return frozenset(map(frozenset, pieces.values()))


@st.composite
def small_maps(draw):
    """A board cut at random into pieces, so that most maps have solutions, and then disturbed."""
    random = draw(st.randoms(use_true_random=True))
    width, height = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    grid = [(x, y) for x in range(width) for y in range(height)]
    invalid = frozenset(random.sample(grid, min(len(grid), random.choice([0, 0, 1, 2]))))
    areas = tuple(
        Area(
            f"area{index}",
            random.randint(-1, 1),
            tuple(random.choices(grid, k=random.randint(1, 4))),
        )
        for index in range(random.choice([0, 0, 1, 2, 2, 3]))
    )
    rest = set(grid) - invalid - {area.cells[0] for area in areas}
    least, scattered = random.choice([1, 2, 3, 3]), random.random() < 0.2
    pieces = []
    while rest:
        cells = {min(rest)}
        for _ in range(random.randint(least, 4) - 1):
            near = [
                (x, y)
                for x, y in sorted(rest - cells)
                if scattered or any(abs(x - cx) + abs(y - cy) == 1 for cx, cy in cells)
            ]
            cells.update(random.sample(near, min(1, len(near))))
        rest -= cells
        pieces.append(Piece(frozenset(cells), placed=random.random() < 0.08))
    spares = random.choices(["##", "##/#.", "###/#..", "##./.##"], k=random.choice([0, 0, 1, 2]))
    pieces += [Piece(shape(picture)) for picture in spares]
    random.shuffle(pieces)
    return Challenge(width, height, tuple(pieces), invalid, areas)


def widened(challenge, length):
    """With a strip apart from the board and a bar that fits only there: more cells, same counts."""
    width, height = max(challenge.width, length), challenge.height + 5
    strip = frozenset((x, height - 1) for x in range(length))
    everything = {(x, y) for x in range(width) for y in range(height)}
    invalid = frozenset(everything - challenge.board - strip)
    return Challenge(width, height, (*challenge.pieces, Piece(strip)), invalid, challenge.areas)
