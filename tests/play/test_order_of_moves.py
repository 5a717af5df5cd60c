"""A position keeps the order of its moves, so that a dead end is blamed on the latest."""

import random

import pytest

from puzzles import tile
from puzzles._core.cells import top_left
from puzzles._tile.model.piece_labels import Labels
from puzzles._tile.model.tiling import pieces_of
from puzzles._tile.page import saved_tiling
from puzzles._tile.rules.poses import poses
from tests.play.seat import Seat


def lay(seat, label, cells):
    game = seat.game
    state = game.answered(game.tiling(game.pieces.laid | {label: frozenset(cells)}))
    seat.go(game.at(state).position)


def wrong_placements(game, chance):
    """Places for a piece from the tray, after which there is no solution."""
    free = game.challenge.board.difference(*game.pieces.laid.values())
    ways = [
        (piece.name, frozenset((x + dx, y + dy) for x, y in pose))
        for piece in game.challenge.pieces
        if piece.name not in game.pieces.laid
        for pose in poses(game.challenge.lattice, piece.cells, "flip")
        for dx, dy in sorted(game.challenge.board)
    ]
    chance.shuffle(ways)
    for name, cells in ways:
        tiling = game.tiling(game.pieces.laid | {name: cells}) if cells <= free else None
        if tiling and not tile.solve(game.with_given(tiling)):
            yield name, cells


@pytest.mark.parametrize("seed", range(25))
def test_the_wrong_piece_after_a_copied_card_is_blamed(seed):
    chance, seat = random.Random(seed), Seat("tile", builtin="kanoodle")
    solution = list(tile.solutions(seat.game.challenge, limit=40))[seed]
    for piece in chance.sample(solution.placements, chance.randint(3, 7)):
        lay(seat, *piece)
    name, cells = next(wrong_placements(seat.game, chance))
    lay(seat, name, cells)
    seat.do("mode", value="edit")
    seat.do("mode", value="play")
    assert set(seat.do("hint").cells) == cells


def test_the_order_outlasts_another_date_and_a_moved_piece_is_last():
    seat = Seat("tile", builtin="a-puzzle-a-day")
    seat.do("date", value="2031-03-04")
    pieces = tile.solve(seat.game.challenge, leave=seat.game.leave).placements[:3]
    for piece in reversed(pieces):
        lay(seat, *piece)
    seat.do("next")
    seat.do("date", value="2031-03-04")
    first, second, third = (piece.piece for piece in reversed(pieces))
    assert [piece.label for piece in pieces_of(seat.game.answer)] == [first, second, third]
    seat.do("take", first)
    seat.do("drop", first, top_left(pieces[-1].cells))
    assert [piece.label for piece in pieces_of(seat.game.answer)] == [second, third, first]


def test_a_laser_token_that_is_put_down_or_turned_is_last():
    seat = Seat("laser", "targets: 1\nhand: T M\nL> . . . .\n" + ". . . . .\n" * 4)
    seat.do("drop", "hand-0", (4, 4))
    seat.do("drop", "hand-0", (2, 0))
    assert seat.game.state.moves.order == ((4, 4), (2, 0))
    seat.do("tap", "4,4")
    assert seat.game.state.moves.order == ((2, 0), (4, 4))


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_laser_tokens_that_cannot_both_stay_the_later_is_blamed(order):
    seat = Seat("laser", "targets: 1\nhand: T M\nL> . . . .\n" + ". . . . .\n" * 4)
    moves = [("double mirror", (2, 0), "north"), ("target mirror", (3, 3), "north")][::order]
    for name, cell, facing in moves:
        seat.do("drop", next(at.id for at in seat.view.trays[0].items if at.label == name), cell)
        seat.do(facing, "{},{}".format(*cell))
    assert list(seat.do("hint").cells) == [moves[-1][1]]


@pytest.mark.parametrize("name", ["kanoodle", "a-puzzle-a-day", "soma"])
@pytest.mark.parametrize("no_flip", ["off", "on"])
def test_a_hint_recognises_the_pieces_of_each_position_once(name, no_flip, monkeypatch):
    seat, seen, recognised = Seat("tile", builtin=name), [], Labels.recognised
    if name == "a-puzzle-a-day":
        seat.do("date", value="2031-03-04")
    seat.do("no-flip", value=no_flip)
    seat.hint()

    def counting(labels, marked):
        seen.append(len(marked))
        return recognised(labels, marked)

    monkeypatch.setattr(Labels, "recognised", counting)
    saved_tiling._recognised.cache_clear()
    seat.hint()
    assert seen == [1, 2]


def test_the_count_says_when_named_pieces_are_alike():
    seat = Seat("tile", "board: 2x2\npiece red:\n##\npiece blue:\n##\n")
    assert seat.survey().text == "2 solutions from here (red and blue count as alike)"
    assert Seat("tile", "board: 2x2\npiece x2:\n##\n").survey().text == "2 solutions from here"
