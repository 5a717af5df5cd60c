"""Cards as their owners type them: any labels, clues, pegs, and what to take back."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, HintKind, InputError, Level, tile
from puzzles._tile.commands.puzzle import Tile
from puzzles._tile.verbs.levels import level_of
from tests.oracles import tile as oracle
from tests.support import run, run_json

SMALL = tile.puzzle("4x4", "L4 x2, O4, I4")


def grid(challenge, text):
    return tile.parse_answer(challenge, text.replace("/", "\n"))


def parse(text):
    return tile.parse(text.replace("/", "\n"))


@pytest.mark.parametrize(
    "answer",
    [
        "1111/2443/2443/2233",
        "red red red red/blue pink pink lime/blue pink pink lime/blue blue lime lime",
        "gggg/BooG/BooG/BBGG",
        "O4 O4 O4 O4/a I4 I4 b/a I4 I4 b/a a b b",
    ],
)
def test_a_piece_is_known_by_its_shape(answer):
    solution = grid(SMALL, answer)
    assert tile.check(SMALL, solution) is None
    assert [name for name, _ in solution.placements] == ["I4", "L4", "O4", "L4"]


def test_a_hint_keeps_the_labels_and_adds_one_that_does_not_clash():
    challenge = tile.puzzle("5x3", "V P U")
    position = grid(
        challenge, str(tile.solve(challenge)).replace("U", ".").replace("V", ".").replace("P", "U")
    )
    for _ in range(2):
        before, position = position, tile.hint(challenge, position).position
        assert all(old in (".", new) for old, new in zip(str(before), str(position), strict=True))
    assert len(set(str(position).split())) == 3
    assert tile.check(challenge, position) is None


def test_placed_pieces_keep_their_labels():
    card = parse("board: 4x4/pieces: L4 x2, O4, I4/placed:/RRRR/..../..../....")
    assert str(tile.solve(card)).startswith("R")
    assert "R R R R" in tile.format(card)


def test_a_group_that_is_no_piece_is_named_with_the_nearest():
    fault = tile.check(SMALL, grid(SMALL, "..../.XX./.X../...."))
    assert "piece X at row 2, column 2" in fault.message
    assert "with 1 cell missing" in fault.message


@pytest.mark.parametrize("seed", range(12))
def test_the_fewest_pieces_are_taken_back_and_never_a_given_one(seed):
    random, whole = Random(seed), tile.puzzle("6x4", "L4 x2, T4 x2, O4, I4")
    found = oracle.solutions(whole)
    given = min(min(found, key=lambda at: sorted(map(sorted, at))), key=sorted)
    stock = [
        at._replace(placed=(given,)) if {*given} in ways(whole, at) else at for at in whole.pieces
    ]
    card, laid = replace(whole, pieces=stock), []
    for piece in random.sample(stock, 4):
        free = [at for at in ways(whole, piece) if at.isdisjoint(given.union(*laid))]
        laid += random.sample(free, min(len(free), piece.most - len(piece.placed), 1))
    labels = {cell: str(n) for n, cells in enumerate([given, *laid]) for cell in cells}
    hint = tile.hint(
        card,
        grid(card, "/".join("".join(labels.get((x, y), ".") for x in range(6)) for y in range(4))),
    )
    kept = max(
        n
        for n in range(len(laid) + 1)
        for some in combinations(laid, n)
        if any({given, *some} <= at for at in found)
    )
    assert (hint.kind is HintKind.DEAD_END) == (kept < len(laid))
    if hint.kind is HintKind.DEAD_END:
        assert len(hint.cells) == 4 * (len(laid) - kept)
        assert any({given, *(at for at in laid if at.isdisjoint(hint.cells))} <= at for at in found)


def ways(challenge, piece):
    found = oracle.landings(challenge, piece.cells, challenge.board, "flip")
    return sorted({frozenset(at.values()) for at in found}, key=sorted)


@settings(max_examples=30)
@given(
    st.dictionaries(
        st.sampled_from(sorted(SMALL.board)), st.sampled_from(["L4", "O4", "I4"]), max_size=3
    )
)
def test_clues_agree_with_the_oracle(clues):
    card, names = (
        replace(SMALL, clues=list(clues.items())),
        {at: piece.name for piece in SMALL.pieces for at in ways(SMALL, piece)},
    )
    found = {
        solution
        for solution in oracle.solutions(SMALL)
        if all(
            clues.get(cell, names[piece]) == names[piece] for piece in solution for cell in piece
        )
    }
    assert tile.count(card).solutions == len(found)
    assert tile.parse(tile.format(card)) == card
    group = [
        each
        for each in oracle.landings(SMALL, SMALL.board, SMALL.board, "flip")
        if {each[cell]: name for cell, name in clues.items()} == clues
    ]
    images = (
        {frozenset(frozenset(map(s.get, at)) for at in each) for s in group} for each in found
    )
    assert tile.count(card, distinct=True).solutions == len(set(map(frozenset, images)))
    passed = [at for at in tile.solutions(SMALL) if tile.check(card, at) is None]
    assert len(passed) == len(found)
    assert (tile.hint(card).kind is HintKind.STEP) == bool(found)


@pytest.mark.parametrize("level", Level)
def test_a_card_of_clues_has_one_solution_and_none_to_spare(level):
    card = tile.generate(1, level=level, base=tile.puzzle("7x5", "L N P U V Y T"), clues=True)
    assert card.clues
    assert tile.count(card).solutions == 1
    assert level_of(card) is level
    for clue in card.clues:
        fewer = replace(card, clues=[at for at in card.clues if at != clue])
        harder = list(Level)[list(Level).index(level) + 1 :]
        assert tile.count(fewer).solutions > 1 or level_of(fewer) in harder


def test_a_clue_must_name_a_piece():
    with pytest.raises(InputError, match="the clue 'Q' names none of the pieces: L3") as raised:
        parse("board: 3x2/pieces: L3 x2/clues:/.../.Q.")
    assert (raised.value.line, raised.value.column) == (5, 2)


def test_pegs_go_anywhere():
    square, pegs = tile.builtin("genius-square"), ["A1", "A2", "A3", "A4", "A5", "A6", "b1"]
    solution = tile.solve(square, leave=pegs)
    assert str(solution).split()[:7] == ["*"] * 7
    assert tile.check(square, solution) is None
    assert tile.hint(square, solution).kind is HintKind.FINISHED
    with pytest.raises(InputError, match="no cell is labelled 'G1'"):
        tile.solve(square, leave=[*pegs[:6], "G1"])


@pytest.mark.parametrize(
    ("pieces", "names"),
    [
        ("piece:/A/AA/piece:/b/bb", ["A", "b"]),
        ("piece:/X./XX/piece:/X./XX", ["A", "B"]),
        ("pieces:/#/##//#/##", ["A", "B"]),
        ("pieces:/R/RR//G./GG", ["R", "G"]),
    ],
)
def test_pieces_as_people_draw_them(pieces, names):
    challenge = parse(f"board: 3x2/{pieces}")
    assert sorted(name for name, _ in tile.solve(challenge).placements) == sorted(names)


@pytest.mark.parametrize(
    "board", ["XX./XXX/.X.", "110/111/010", "..X/.../X.X", "o o -/o o o/- o -"]
)
def test_a_board_in_other_marks(board):
    assert parse(f"board:/{board}/pieces: L3 x2") == parse("board:/..#/.../#.#/pieces: L3 x2")


def test_marks_that_could_be_read_both_ways_get_the_edit():
    with pytest.raises(
        InputError, match=r"if 'X' is a cell, write # for each \. and \. for each X"
    ):
        parse("board:/XX./X../pieces: L3")


def test_the_pentominoes_have_their_usual_letters():
    board = tile.builtin("pentomino-3x20")
    assert sorted(name for name, _ in tile.solve(board).placements) == list("FILNPTUVWXYZ")
    lettered = str(tile.solve(board)).translate(str.maketrans("FILNPTUVWXYZ", "ABCDEFGHIJKL"))
    assert tile.check(board, tile.parse_answer(board, lettered)) is None


def test_a_hint_for_a_date_speaks_of_the_calendar():
    done = run("date", "2027-01-01", "--map", "a-puzzle-a-day", "--hint")
    assert done.stdout.startswith("a-puzzle-a-day, Friday 1 January 2027\n[Jan]")
    assert "this piece covers Feb, " in done.stderr
    again = run("tile", "hint", "a-puzzle-a-day", "-", stdin=done.stdout)
    assert (again.returncode, again.stdout.count("*")) == (0, 2)


def test_a_tiling_keeps_the_order_in_which_its_pieces_were_laid():
    box = tile.puzzle("5x3", "P U V")
    later = tile.parse_answer(box, ".....\n.PPP.\n..PP.")
    assert [piece for piece, _ in tile.hint(box, later).position.placements] == ["P", "U"]


def test_a_count_says_which_named_pieces_it_takes_as_one():
    text = "board: 2x2\npiece red:\n##\npiece blue:\n#\n#\n"
    done = run("tile", "count", "-", stdin=text)
    assert (done.stdout, "red and blue have one shape" in done.stderr) == ("2\n", True)
    assert run_json("tile", "count", "-", stdin=text)[1][0]["equal_pieces"] == [["red", "blue"]]
    assert not run("tile", "count", "-", stdin="board: 2x2\npieces: I2 x2").stderr


@pytest.mark.parametrize(
    ("board", "pieces", "words"),
    [
        ("2x2x2", "I2 x4", "One of several solutions."),
        ("2x2x2", "O4 x2", "The only solution, but for turning it round."),
        ("5x3", "P U V", "The only solution, but for turning or mirroring it."),
        ("4x1", "I4", "The only solution."),
    ],
)
def test_turned_copies_are_no_other_solutions(board, pieces, words):
    box = tile.puzzle(board, pieces)
    assert Tile().rivals(box, tile.solve(box), Control()) == words
