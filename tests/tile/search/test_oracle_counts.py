"""Counts and solutions against the oracle, published figures and the outside data."""

from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, Count, HintKind, tile
from puzzles._native import memory
from tests.oracles import tile as oracle
from tests.support import DATA, needs_data
from tests.tile.maps import picture_of, rectangle, shape, small_maps, small_puzzles, widened

ANY_SMALL = small_maps() | small_puzzles()

TETROMINOES = ("####", "##/##", "###/.#.", "##./.##", "###/#..")


def oracle_table(challenge, flip):
    every = product(*(area.numbers for area in challenge.areas))
    return {selection: oracle.solutions(challenge, selection, flip) for selection in every}


@settings(max_examples=300)
@given(ANY_SMALL, st.booleans())
def test_every_verb_agrees_with_the_oracle(challenge, flip):
    table = oracle_table(challenge, flip)
    counts = {selection: len(pictures) for selection, pictures in table.items()}
    assert tile.count_by_selection(challenge, flip=flip) == counts
    assert tile.verify(challenge, flip=flip) == [s for s, count in counts.items() if not count]
    total = sum(counts.values())
    assert tile.count(challenge, flip=flip, limit=3) == Count(min(total, 3), total < 3)
    for leave, pictures in islice(table.items(), 3):
        listed = [picture_of(found) for found in tile.solutions(challenge, leave=leave, flip=flip)]
        assert (len(listed), set(listed)) == (len(pictures), pictures)
        assert tile.count(challenge, leave=leave, flip=flip).solutions == len(pictures)
        found = tile.solve(challenge, leave=leave, flip=flip)
        assert picture_of(found) in pictures if pictures else found is None


@settings(max_examples=300)
@given(ANY_SMALL, st.booleans())
def test_distinct_counts_agree_with_the_oracle(challenge, flip):
    table = oracle_table(challenge, flip)
    expected = {at: len(oracle.classes(challenge, at, found)) for at, found in table.items()}
    assert tile.count_by_selection(challenge, flip=flip, distinct=True) == expected
    leave = max(expected, key=expected.get)
    listed = list(map(picture_of, tile.solutions(challenge, leave=leave, flip=flip, distinct=True)))
    groups = oracle.classes(challenge, leave, table[leave])
    assert [sum(picture in group for picture in listed) for group in groups] == [1] * len(listed)


@settings(max_examples=80)
@given(small_maps(), st.booleans(), st.sampled_from([63, 64, 65, 130]), st.sampled_from([1, 2]))
def test_boards_on_both_sides_of_64_cells(challenge, flip, cells, jobs):
    wide = widened(challenge, cells - len(challenge.board))
    table = oracle_table(challenge, flip)
    counts = {selection: len(pictures) for selection, pictures in table.items()}
    assert tile.count_by_selection(wide, flip=flip, jobs=jobs) == counts
    leave = max(counts, key=counts.get)
    assert len(list(tile.solutions(wide, leave=leave, flip=flip))) == counts[leave]


def test_more_than_64_shapes_on_a_small_board():
    pieces = Random(1).sample(tile.polyominoes(6), 12) + tile.polyominoes(3)
    challenge = tile.Challenge(3, 6, tuple(map(tile.Piece, pieces)))
    assert tile.count(challenge).solutions == len(oracle.solutions(challenge, ())) > 0


@settings(max_examples=120)
@given(ANY_SMALL, st.booleans())
def test_hints_extend_each_other_to_a_solution(challenge, flip):
    leave, pictures = next(iter(oracle_table(challenge, flip).items()))
    hint = tile.hint(challenge, leave=leave, flip=flip)
    while hint.kind is HintKind.STEP:
        hint = tile.hint(challenge, hint.position, flip=flip)
    assert hint.kind is (HintKind.FINISHED if pictures else HintKind.DEAD_END)
    assert (picture_of(hint.position) in pictures) == bool(pictures)


@pytest.mark.parametrize(
    ("name", "total", "distinct"),
    [
        ("6x10", 9356, 2339),
        ("5x12", 4040, 1010),
        ("4x15", 1472, 368),
        ("3x20", 8, 2),
        ("8x8", 520, 65),
    ],
)
def test_published_pentomino_counts(name, total, distinct):
    challenge = tile.builtin(f"pentomino-{name}")
    assert tile.count(challenge, jobs=2) == Count(total)
    assert tile.count(challenge, distinct=True) == Count(distinct)
    assert tile.count(challenge, distinct=True, limit=3) == Count(min(3, distinct), distinct < 3)


@pytest.mark.parametrize(
    ("name", "total", "cap"),
    [
        ("a-puzzle-a-day", 25_061, 320_000),
        ("pentomino-6x10", 9356, 350_000),
        ("datepuzzle", 421_209_549, 90_000_000),
    ],
)
def test_node_counts_stay_under_their_caps(name, total, cap):
    control = Control()
    assert tile.count(tile.builtin(name), control=control).solutions == total
    assert control.nodes <= cap


def test_counts_beyond_64_bits_are_exact():
    earlier, fibonacci = 1, 1
    for _ in range(119):
        earlier, fibonacci = fibonacci, earlier + fibonacci
    assert tile.count(rectangle(120, 2, *["##"] * 120)) == Count(fibonacci)
    assert tile.count(rectangle(8, 8, *["##"] * 32)) == Count(12_988_816)


def test_a_count_beyond_the_largest_float_is_exact():
    challenge = tile.puzzle("700x4", "I2 any")
    expected = oracle.domino_tilings(challenge.board)
    assert expected > 2**1024
    assert tile.count(challenge) == Count(expected)
    assert tile.count(challenge, limit=2**1030) == Count(2**1030, complete=False)
    assert tile.count(challenge, limit=2**62) == Count(2**62, complete=False)


def test_a_table_with_counts_beyond_32_bits():
    areas = tile.Area("a", 1, ((0, 0), (0, 1))), tile.Area("b", 1, ((1, 0), (1, 1)))
    challenge = rectangle(60, 2, *["##"] * 59, areas=areas)
    every = product((1, 2), repeat=2)
    one_by_one = {s: oracle.domino_tilings(oracle.open_board(challenge, s)) for s in every}
    assert tile.count_by_selection(challenge) == one_by_one
    assert max(one_by_one.values()) > 2**32


def test_little_memory_costs_time_and_never_a_count(monkeypatch):
    challenge = tile.builtin("a-puzzle-a-day")
    expected = tile.count_by_selection(challenge)
    monkeypatch.setattr(memory, "_budget", 1 << 17)
    assert tile.count_by_selection(challenge) == expected
    assert tile.count_by_selection(challenge, jobs=3) == expected


@pytest.mark.parametrize(
    "challenge",
    [
        rectangle(32, 32, *["##/##"] * 256),
        rectangle(32, 32, *TETROMINOES * 50, *["###/#.."] * 6),
        rectangle(32, 64, *["##"] * 1024),
        rectangle(20, 15, *(["#####", "###/##.", "####/#...", "#.#/###", "####/.#.."] * 12)),
    ],
)
def test_large_boards(challenge):
    solution = tile.solve(challenge, control=Control(max_nodes=1_000_000))
    assert tile.check(challenge, solution) is None
    assert tile.parse_answer(challenge, tile.format_answer(challenge, solution)) == solution


def test_equal_pieces_make_one_picture_however_they_are_drawn():
    assert tile.count(rectangle(2, 2, "##", "#/#")) == Count(2)
    assert tile.count(rectangle(3, 1, "##", "##")) == Count(0)


def test_solutions_are_found_as_they_are_asked_for():
    control = Control(max_nodes=100_000)
    found = tile.solutions(rectangle(20, 20, *["##"] * 200), control=control)
    assert len(set(islice(found, 5))) == 5


def test_a_placed_piece_on_an_open_cell_rules_that_selection_out():
    areas = (tile.Area("a", 1, ((0, 0), (2, 0))),)
    challenge = replace(rectangle(3, 1, areas=areas), pieces=(tile.Piece(shape("##"), True),))
    assert tile.count_by_selection(challenge) == {(1,): 0, (2,): 1}


def outside(name):
    return tile.parse((DATA / "tile" / f"{name}.map").read_bytes())


@needs_data
@pytest.mark.parametrize(
    "name", ["dragonfjord", "dragonfjord-faceup", "t-variant", "tetromino", "weekday10"]
)
def test_outside_tables(name):
    rows = (map(int, line.split()) for line in (DATA / f"tile/{name}.tsv").read_text().splitlines())
    expected = {tuple(selection): count for *selection, count in rows}
    flip = not name.endswith("faceup")
    assert tile.count_by_selection(outside(name), flip=flip, jobs=2) == expected
    assert tile.verify(outside(name), flip=flip) == [s for s in expected if not expected[s]]


@needs_data
@pytest.mark.parametrize(
    ("name", "total", "distinct"),
    [
        ("pentomino-6x10", 9356, 2339),
        ("datepuzzle-pentominoes", 9356, 2339),
        ("pentomino-4x15", 1472, 368),
        ("pentomino-3x20", 8, 2),
        ("pentomino-8x8-centre", 520, 65),
        ("pentomino-8x8-plus-square", 129_168, 16_146),
        ("pentomino-onesided-3x30", 184, 46),
    ],
)
def test_outside_figures(name, total, distinct):
    flip = "onesided" not in name
    assert tile.count(outside(name), flip=flip) == Count(total)
    assert tile.count(outside(name), flip=flip, distinct=True) == Count(distinct)


@needs_data
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("datepuzzle", "datepuzzle-default"),
        ("a-puzzle-a-day", "dragonfjord"),
        ("weekday", "weekday10"),
    ],
)
def test_built_in_boards_are_the_real_ones(ours, theirs):
    built_in, real = tile.builtin(ours), outside(theirs)
    assert (built_in.board, built_in.areas) == (real.board, real.areas)
    leave = (2, 14, 1)[: len(real.areas)]
    for flip in (True, False):
        assert tile.count(built_in, leave=leave, flip=flip) == tile.count(
            real, leave=leave, flip=flip
        )


def test_the_default_board():
    assert tile.verify(tile.builtin("datepuzzle")) == []
    assert tile.count(tile.builtin("datepuzzle"), leave=(2, 14, 1)) == Count(116_086)


def test_distinct_with_very_large_pieces():
    square = tile.Piece(frozenset(product(range(32), repeat=2)))
    polls = []
    control = Control(on_progress=polls.append)
    assert tile.count(
        tile.Challenge(64, 64, (square,) * 4), distinct=True, control=control
    ) == Count(1)
    assert len(polls) < 200


@pytest.mark.parametrize("flip", [True, False])
@pytest.mark.parametrize(
    "areas",
    [
        [[(0, 0), (3, 0), (0, 3), (3, 3)]],
        [[(0, 0), (3, 0)], [(1, 3), (1, 1), (2, 1), (2, 3)]],
        [[(0, 0), (3, 3)], [(1, 0), (2, 3)]],
    ],
)
def test_a_table_whose_areas_are_as_symmetric_as_its_board(areas, flip):
    pieces = "###/#..", "###/##.", "##/#.", "##", *["#"] * (2 - len(areas))
    named = tuple(tile.Area(f"a{n}", 1, tuple(cells)) for n, cells in enumerate(areas))
    challenge = rectangle(4, 4, *pieces, areas=named)
    counts = {at: len(found) for at, found in oracle_table(challenge, flip).items()}
    assert tile.count_by_selection(challenge, flip=flip) == counts
    assert min(counts.values()) > 0
