"""The reasons of hints, each against the oracle, and the levels that rest on them."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from puzzles import Control, HintKind, InputError, Level, tile
from puzzles._tile.model.challenge import stock_of
from puzzles._tile.model.piece_labels import LaidPiece
from puzzles._tile.model.tiling import pieces_of, tiling_of
from puzzles._tile.verbs.levels import level_of
from tests.oracles import tile as oracle

STEP_KINDS = {"only_cover", "only_place", "other_covers_fail", "other_places_fail", "choice"}
DEAD_END_KINDS = {"pocket", "uncoverable", "no_room", "all_covers_fail", "all_places_fail"}
BOARDS = [
    "board: 5x5\npieces: L P U Y T\n",
    "board: 6x4\npieces: L4 x2, T4 x2, S4 x1, O4 x1\n",
    "board: 5x4\npieces: L P U Y T V\nmoves: turn\n",
    "board: 5x4\npieces: X U L\ngaps: yes\n",
]


def hints_of(challenge):
    """Each step's hint, with the position before it."""
    position = None
    while (advice := tile.hint(challenge, position)).kind is HintKind.STEP:
        yield position, advice
        position = advice.position
    assert advice.kind is HintKind.FINISHED


@cache
def ways_at_first(challenge):
    """By the oracle: each piece's index and cells, wherever it fits on the open board."""
    free = oracle.open_board(challenge, ())
    return {
        (index, frozenset(landed.values()))
        for index, piece in enumerate(stock_of(challenge))
        for landed in oracle.landings(challenge, piece.cells, free, challenge.moves)
    }


def ways_left(challenge, laid):
    """Each piece's name and cells, wherever it fits now."""
    stock, used = stock_of(challenge), Counter(piece.piece for piece in laid)
    taken = frozenset().union(*(piece.cells for piece in laid))
    return {
        (stock[index].name, cells)
        for index, cells in ways_at_first(challenge)
        if used[index] != stock[index].most and taken.isdisjoint(cells)
    }


def require_true(challenge, solutions, laid, advice):
    reason, step = advice.reason, frozenset(advice.cells)
    completions = [each for each in solutions if each >= {piece.cells for piece in laid}]
    ways = ways_left(challenge, laid)
    failing = {frozenset(way["cells"]) for way in reason.facts.get("failing_ways", ())}
    assert not any(failing & completion for completion in completions)
    assert bool(completions) == (reason.kind in STEP_KINDS)
    if reason.kind == "choice":
        assert len(completions) > 1
        return
    assert all(step in completion for completion in completions)
    if reason.kind == "pocket":
        pocket = set(reason.cells)
        assert all(cells <= pocket or not cells & pocket for _, cells in ways)
        assert not any(cells == pocket for _, cells in ways)
        return
    if reason.cells:
        meeting = {cells for _, cells in ways if reason.cells[0] in cells}
    else:
        name = reason.facts["piece"]
        if completions:
            (new,) = (piece for piece in pieces_of(advice.position) if piece.cells == step)
            name = stock_of(challenge)[new.piece].name
        meeting = {cells for own, cells in ways if own == name}
    assert meeting == (failing | {step} if completions else failing)
    assert bool(failing) == reason.kind.endswith("_fail")


def test_every_kind_of_reason_is_true():
    challenges = [tile.parse(text) for text in BOARDS]
    for name in "pentomino-6x10", "tetrahexes", "hexiamonds":
        base = tile.builtin(name)
        challenges += [tile.generate(seed, base=base) for seed in range(2)]
    random, kinds = Random(1), set()
    for challenge in challenges:
        solutions = oracle.solutions(challenge)
        names = [piece.name for piece in stock_of(challenge)]
        for _, advice in hints_of(challenge) if solutions else ():
            step = frozenset(advice.cells)
            laid = [piece for piece in pieces_of(advice.position) if piece.cells != step]
            cases = [(laid, advice)]
            ways = sorted(ways_left(challenge, laid), key=lambda way: (way[0], sorted(way[1])))
            for name, cells in random.sample(ways, min(len(ways), 8)):
                single = stock_of(challenge)[names.index(name)].most == 1
                tried = [*laid, LaidPiece(name if single else "Q", cells, names.index(name))]
                cases.append((tried, tile.hint(challenge, tiling_of(challenge, (), tried))))
            for pieces, each in cases:
                if each.reason:
                    require_true(challenge, solutions, pieces, each)
                    kinds.add(each.reason.kind)
    assert kinds == STEP_KINDS | DEAD_END_KINDS


@pytest.mark.parametrize("name", ["pentomino-6x10", "kanoodle", "tetrahexes", "a-puzzle-a-day"])
def test_a_level_is_the_hardest_reasoning_of_its_hints(name):
    for level in Level:
        card = tile.generate(2, level=level, base=tile.builtin(name))
        reasons = [advice.reason for _, advice in hints_of(card)]
        assert level_of(card) is level
        assert (None in reasons) == (level is Level.EXPERT)
        if level is not Level.EXPERT:
            assert any(r.facts.get("forced_moves") for r in reasons) == (level is Level.ADVANCED)
            assert any("failing_ways" in r.facts for r in reasons) == (level is not Level.BEGINNER)


def test_a_dead_end_names_its_pocket():
    box = tile.puzzle("5x3", "U P V")
    reason = tile.hint(box, tile.parse_answer(box, "UU...\n.U...\nUU...")).reason
    assert (reason.kind, reason.cells) == ("pocket", ((0, 1),))
    assert reason.nudge == "look at the cell at row 2, column 1"


def test_clues_count_in_a_deduction():
    card = tile.generate(1, level="beginner", clues=True)
    solution = {piece.cells for piece in pieces_of(tile.solve(card))}
    hints = [advice for _, advice in hints_of(card)]
    assert any(at.reason and at.reason.message.startswith("with these clues") for at in hints)
    assert {frozenset(advice.cells) for advice in hints} <= solution


def test_a_reason_in_a_solid_is_about_the_piece_that_is_laid():
    card = tile.generate(1, level="beginner", base=tile.builtin("soma"))
    for _, advice in hints_of(card):
        assert set(advice.reason.cells) <= set(advice.cells)
        assert advice.reason.facts["piece"] == pieces_of(advice.position)[-1].label


@pytest.mark.parametrize("clues", [False, True])
@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_an_easy_pyramid_has_a_reason_for_each_step_and_needs_two_hands(level, clues):
    card = tile.generate(1, level=level, base=tile.builtin("kanoodle-pyramid"), clues=clues)
    assert level_of(card) == level
    assert all(advice.reason for _, advice in hints_of(card))
    assert all(len(step.pieces) <= 2 for step in tile.building(card, tile.solve(card)).steps)


def test_clues_among_many_equal_pieces_take_a_bounded_search():
    control = Control(max_nodes=20_000_000)
    conway = tile.builtin("conway")
    card = tile.generate(1, level="expert", base=conway, clues=True, control=control)
    assert card.clues
    assert level_of(card) is Level.EXPERT


def test_the_default_level_serves_for_a_tiny_board():
    assert level_of(tile.generate(1, base=tile.puzzle("3x2", "L3 L3"))) is Level.BEGINNER


@pytest.mark.parametrize("clues", [False, True])
def test_a_board_says_which_levels_it_has(clues):
    with pytest.raises(InputError, match=r"no expert puzzle .* it has beginner ones"):
        tile.generate(1, level="expert", base=tile.puzzle("3x2", "L3 L3"), clues=clues)
