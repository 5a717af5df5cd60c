"""Small maps, typed out or drawn by Hypothesis."""

from hypothesis import strategies as st

from puzzles.tile import Area, Challenge, Copies, Piece, parse


def shape(picture):
    rows = picture.split("/")
    return frozenset((x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at == "#")


def rectangle(width, height, *pictures, **parts):
    return Challenge(width, height, tuple(Piece(shape(text)) for text in pictures), **parts)


def picture_of(tiling):
    pieces = {}
    for y, row in enumerate(tiling.rows):
        for x, label in enumerate(row):
            if label[:1].isalpha():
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


def drawn(text):
    """A picture file, with / for the ends of its lines."""
    return parse(text.replace("/", "\n"))


def _touching(grid, parity, cell):
    x, y = cell
    if grid == "hex":
        return [
            (x + dx, y + dy) for dx, dy in ((2, 0), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
        ]
    rows = (1, -1) if grid == "square" else (1,) if (x + y) % 2 == parity else (-1,)
    return [(x + 1, y), (x - 1, y), *((x, y + dy) for dy in rows)]


def _grown(random, grid, parity, start, size, room):
    cells = {start}
    for _ in range(size - 1):
        near = {other for cell in cells for other in _touching(grid, parity, cell)}
        cells.update(random.sample(sorted(near & room - cells), min(1, len(near & room - cells))))
    return frozenset(cells)


@st.composite
def small_puzzles(draw, areas=True, most_cells=10):
    """Any grid, with ranges and gaps. Many boards are symmetric, and most have solutions."""
    random = draw(st.randoms(use_true_random=True))
    grid, parity = draw(st.sampled_from(["square", "hex", "triangle"])), random.randint(0, 1)
    width, height = random.randint(2, 4 if grid == "square" else 7), random.randint(1, 4)
    frame = {(x, y) for x in range(width) for y in range(height)}
    board = {(x, y) for x, y in frame if grid != "hex" or (x + y) % 2 == parity}
    if len(board) > most_cells or random.random() < 0.3:
        size = random.randint(2, most_cells)
        board = set(_grown(random, grid, parity, random.choice(sorted(board)), size, board))
    choices = tuple(
        Area(f"area{index}", 1, tuple(random.sample(sorted(board), min(len(board), 2))))
        for index in range(random.choice([0, 0, 0, 1, 2]) if areas else 0)
    )
    rest, pieces, size = board - {area.cells[0] for area in choices}, [], random.randint(2, 4)
    while rest and len(pieces) < 5:
        cells = _grown(random, grid, parity, min(rest), random.choice([1, size, size, size]), rest)
        if random.random() < 0.08:
            cells |= {max(rest)}
        rest -= cells
        least, most = random.choice([(1, 1)] * 5 + [(0, 1), (0, None), (0, 2), (1, 3), (2, None)])
        pieces.append(Copies(cells, least, most, placed=(cells,) * (random.random() < 0.06)))
    if len(pieces) > 1 and random.random() < 0.3:
        pieces.pop()
    return Challenge(
        width,
        height,
        tuple(pieces) or (Copies(frozenset([min(board)]), 0),),
        frozenset(frame - board),
        choices,
        grid=grid,
        parity=parity,
        moves=random.choice(["flip", "flip", "turn", "slide"]),
        gaps=random.random() < 0.3,
    )
