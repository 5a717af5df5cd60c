"""Solids on the page and in its editor, without a browser."""

from contextlib import suppress
from random import Random

import pytest

from puzzles import Level, tile
from puzzles._core.errors import InputError
from puzzles._play.requests import Follow, Resume, Share
from puzzles._tile.drawing.solids.sheet import sheet_for
from puzzles._tile.model.challenge import placed_cells, problem_of, stock_of
from tests.play.seat import Seat
from tests.play.test_games import context, gestures

SOLIDS = [name for name in tile.builtin_names() if tile.builtin(name).depth > 1]


def sheet(seat):
    challenge = seat.game.challenge
    return sheet_for(challenge.lattice, challenge.board)


def tap(seat, *cells):
    for place in sheet(seat).placed(cells):
        seat.do("tap", cell=place)


def possible(seat):
    places = (stop.cell for stop in seat.view.stops if stop.name.endswith("possible"))
    return set(sheet(seat).cells_at(places))


def stop(seat, layer, row, column):
    name = f"layer {layer}, row {row}, column {column}"
    return next(each.cell for each in seat.view.stops if each.name.startswith(name))


@pytest.mark.parametrize("name", SOLIDS)
def test_every_cell_has_a_square_of_its_own_clear_of_the_picture(name):
    challenge = tile.builtin(name)
    own = sheet_for(challenge.lattice, challenge.board)
    assert set(own.cells.values()) == challenge.board
    assert not any(map(own.is_on_picture, own.cells))
    corners = [corner for place in own.cells for corner in own.grid.corners(place)]
    assert all(0 <= x <= own.frame.width and 0 < y <= own.frame.height for x, y in corners)


@pytest.mark.parametrize("name", ["soma", "kanoodle-pyramid"])
def test_a_solid_is_won_by_taps_and_the_dots_are_the_searchs_placements(name):
    seat, challenge = Seat("tile", builtin=name), tile.builtin(name)
    problem, names = problem_of(challenge), [piece.name for piece in stock_of(challenge)]
    for piece, cells in tile.solve(challenge).placements:
        kind = next(n for n, at in enumerate(problem.kinds) if names.index(piece) in at.members)
        ways, chosen = list(problem.placements(problem.kinds[kind])), set()
        seat.do("tap", piece)
        for cell in cells:
            assert (seat.selected, seat.reply.effect) == (piece, "look")
            assert possible(seat) == set().union(*filter(chosen.issubset, ways)) - chosen
            tap(seat, cell)
            chosen.add(cell)
        assert (seat.selected, seat.reply.effect) == ("", "step")
        problem = problem.after([(kind, frozenset(cells))])
    assert seat.view.result.text == "Solved"
    assert tile.check(challenge, tile.parse_answer(challenge, seat.file("Answer"))) is None


def test_a_screw_cannot_be_laid_as_its_mirror_image_and_a_tap_takes_it_off():
    seat = Seat("tile", builtin="soma")
    tap(seat, (0, 0, 0))
    assert seat.said == "pick a piece first, and then its cells"
    seat.do("tap", "A")
    tap(seat, (0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 1, 1))
    assert seat.said == "piece A cannot cover that cell too"
    assert seat.view.board.drawing.faults == sheet(seat).placed([(0, 1, 1)])
    assert Resume(seat.position).answer(context("tile")).select == "A"
    tap(seat, (1, 0, 1))
    assert seat.view.score == "1 of 7 pieces laid"
    tap(seat, (0, 1, 0))
    assert (seat.said, seat.view.items) == ("took off piece A", [])


def test_the_picture_turns_to_four_corners_and_changes_nothing():
    seat = Seat("tile", builtin="soma-camel")
    seat.hint()
    before, pictures = seat.position, set()
    left, top, width, height = sheet(seat).picture
    for _ in range(4):
        seat.do("tap", cell=(int(left + width / 2), int(top + height / 2)))
        assert seat.reply.effect == "look"
        pictures.add(str(seat.view.board.drawing.marks))
    assert (len(pictures), seat.position) == (4, before)


def test_solve_builds_from_the_bottom_up_and_can_be_stepped():
    seat = Seat("tile", builtin="soma")
    seat.do("solve")
    answer, lowest = seat.position.answer, []
    while True:
        cells = sheet(seat).cells_at(seat.reply.notice.cells)
        lowest.append(min(z for _, _, z in cells))
        assert (len(seat.view.items), seat.view.won) == (len(lowest), len(lowest) == 7)
        assert seat.reply.then is None
        if seat.view.won:
            break
        seat.do("next-step")
    assert (lowest[0], len(lowest), seat.position.answer, seat.view.result) == (0, 7, answer, None)
    assert seat.do("step-back").text.startswith("step 6 of 7")
    seat.do("tap", cell=seat.view.items[0].cells[0])
    assert (seat.view.score, seat.reply.effect) == ("5 of 7 pieces laid", "step")


def test_a_picked_piece_can_be_turned_and_tipped_over():
    seat = Seat("tile", builtin="soma")
    seat.do("tap", "L")
    pictures = [seat.view.board.drawing.marks]
    for action in "tip", "turn":
        seat.do(action)
        assert seat.view.board.drawing.marks not in pictures
        pictures.append(seat.view.board.drawing.marks)


def test_the_count_is_as_owners_know_it():
    assert Seat("tile", builtin="soma").survey().text.startswith("240 solutions")


def test_a_dead_end_and_a_proof_are_marked_in_the_layers():
    seat = Seat("tile", builtin="soma")
    seat.do("tap", "T")
    tap(seat, (0, 1, 1), (1, 1, 1), (2, 1, 1), (1, 0, 1))
    assert seat.do("check").text == "dead end: take off piece T to go on"
    assert set(seat.view.board.drawing.faults) == set(seat.view.items[0].cells)
    seat = Seat("tile", "grid: cube\nboard:\n#.. | .#.\n... | ...\npieces: I2 x5")
    assert seat.survey().board.drawing.squares.keys() == sheet(seat).cells.keys()


@pytest.mark.parametrize("clues", ["off", "on"])
def test_a_generated_solid_is_hinted_to_its_end_and_goes_into_a_link(clues):
    seat = Seat("tile", builtin="soma")
    seat.do("with-clues", value=clues)
    seat.generate(Level.INTERMEDIATE, 1)
    assert bool(seat.game.challenge.clues) == (clues == "on")
    assert seat.survey().text == "1 solution from here"
    seat.do("tap", cell=seat.view.items[0].cells[0])
    assert seat.said == "that piece is given, and cannot move"
    while not seat.view.won:
        assert seat.hint().text.startswith("lay piece")
    link = Share(seat.position).answer(context("tile"))[-1]
    assert Follow(link).answer(context("tile")).view.won


def test_cubes_are_drawn_layer_by_layer_and_cropped():
    seat = Seat("tile", builtin="soma")
    for action, value in ("mode", "edit"), ("clear", "cube"), ("empty", ""), ("layers", "4"):
        seat.do(action, value=value)
    screw = (2, 2, 2), (2, 2, 3), (2, 3, 2), (3, 2, 3)
    seat.do("stroke", cells=tuple(stop(seat, *at) for at in screw))
    seat.do("step", value="pieces")
    for at in screw:
        seat.do("tap", cell=stop(seat, *at))
    assert seat.game.challenge.board == {(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 0, 1)}
    assert seat.survey().text == "The sizes match: 1 solution"
    seat.do("mirror")
    assert seat.survey().tone == "bad"


def test_a_pyramid_is_made_from_nothing():
    seat = Seat("tile", builtin="soma")
    for action, value in ("mode", "edit"), ("clear", "ball"), ("columns", "5"), ("rows", "5"):
        seat.do(action, value=value)
    seat.do("pyramid")
    seat.do("step", value="pieces")
    for size, names in ("5", "L N P U V W X Y"), ("4", "I4 L4 O4"), ("3", "L3"):
        seat.do("size", value=size)
        for item in seat.view.trays[1].items:
            if item.label.removeprefix("add ") in names.split():
                seat.do("tap", item.id)
    assert seat.game.challenge == tile.builtin("kanoodle-pyramid")
    seat.do("step", value="board")
    seat.do("columns", value="64")
    assert "past the limit of 4,096 cells" in seat.do("rows", value="64").text


def test_random_gestures_on_solids_never_crash_or_make_an_illegal_position():
    random = Random(2)
    for name in ("soma-pier", "soma"):
        seat = Seat("tile", builtin=name)
        for _ in range(100):
            gesture = random.choice(list(gestures(seat.view, random)))
            with suppress(InputError):
                seat.do(gesture.action, gesture.item, gesture.cell, gesture.value, gesture.cells)
            if seat.position.answer:
                assert tile.hint(seat.game.challenge, seat.game.answer).kind != "illegal"
            assert "click" not in seat.view.touch_help.lower()


@pytest.mark.parametrize("clues", [False, True])
def test_the_given_pieces_of_a_generated_solid_do_not_hang_in_the_air(clues):
    for seed in range(3):
        card = tile.generate(seed, base=tile.builtin("soma"), clues=clues)
        given = set().union(*placed_cells(card))
        assert given
        assert all(z == 0 or (x, y, z - 1) in given for x, y, z in given)
        assert tile.count(card).solutions == 1
