import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles import InputError, river, to_svg
from puzzles.river import Board
from tests.oracles import river as oracle
from tests.river.boards import SMALL, SMALL_BOOKLET, open_water, outside_boards, small_boards
from tests.support import needs_data


@needs_data
def test_card_40s_booklet_string_replays_and_converts_back():
    row, board = outside_boards()[39]
    steps = river.from_booklet(board, row["booklet"])
    assert oracle.cost(board, steps)[0] == 31
    assert river.to_booklet(board, steps) == row["booklet"]


@pytest.mark.parametrize(
    "text",
    [
        SMALL_BOOKLET,
        "g2-nl\tlg-sn  nl-9s ",
        "\ufeffMy answer\r\n\r\n1. 2G - LN\r\n2. GL \u2013 NS\r\n3. LN->S9\r\n",
        "2G-LN, GL-NS;LN-S9",
        "32,22-13,23 22,23-NS 13,23-4,14",
        "[[[22, 32], [13, 23]], [[22, 23], [13, 14]], [[13, 23], [14, 4]]]",
    ],
)
def test_answers_as_people_write_them(text):
    assert river.to_booklet(SMALL, river.parse_answer(SMALL, text.encode())) == SMALL_BOOKLET
    assert river.check(SMALL, text) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2G-LN GL", "1:7: expected a move"),
        ("2GLN\nGL-NS", "1:1: expected a move"),
        ("2G-LN\n GL-N0", "2:5: 'N0' is not a plank"),
        ("2G-LN-NS", "1:1: expected a move"),
        ("walk 22 GL-NS", "1:9: expected a step"),
        ("walk G", "1:6: a step names its peg by number"),
        ('{"solution": null}', "1:1: the solution is null"),
        ("[[[1, 2], 3]]", "an answer is a list"),
        ("2G-LN " * 20_001, "at most 20,000 moves"),
    ],
    ids=lambda value: value[:20],
)
def test_unreadable_answers(text, message):
    with pytest.raises(InputError, match=message):
        river.parse_answer(SMALL, text)


@pytest.mark.parametrize(
    ("answer", "kind", "move"),
    [
        ("LQ-NS", "no_plank", 1),
        ("98,99-1,2", "no_plank", 1),
        ("2G-LQ", "wrong_length", 1),
        ("2G-GQ", "over_peg", 1),
        ("2G-GN", "not_straight", 1),
        ("2G-GI", "no_peg", 1),
        ("2G-S9", "out_of_reach", 1),
        ("2G-LN GL-LQ LN-QS LQ-NS LQ-GL", "no_plank", 5),
        ("hand-LN", "empty_handed", 1),
        ("walk 22, grab 32, grab 23", "hands_full", 3),
        ("grab 22, walk 22", "no_plank", 2),
        ("2G-LN", "unfinished", None),
        ("", "unfinished", None),
    ],
)
def test_check_names_the_first_illegal_move(answer, kind, move):
    fault = river.check(SMALL, answer)
    assert (fault.kind, fault.move) == (kind, move)
    assert to_svg(river.draw(SMALL, answer)).startswith("<svg")


def test_a_plank_may_not_lie_on_another_or_cross_it():
    assert river.check(Board([1, 2, 3], [(1, 2), (2, 3)], 1, 3), "1,2-2,3").kind == "occupied"
    board = Board([2, 6, 8, 11, 12, 14], [(2, 12), (6, 11), (11, 12), (12, 14)], 12, 8)
    assert river.check(board, "12,14-6,8").kind == "crossing"


def test_steps_must_end_on_the_finish():
    assert river.check(SMALL, river.solve(SMALL)[:-1]).kind == "unfinished"


def test_the_stepper_leaves_the_hiker_on_the_right_end_of_the_last_plank():
    boards = river.step_through(SMALL, SMALL_BOOKLET)
    assert boards[0] == SMALL
    assert boards[1].planks == {(13, 23), (22, 23)}
    assert [board.hiker for board in boards] == [32, 23, 13, 4]
    assert len(river.draw_steps(SMALL, SMALL_BOOKLET)) == 4


@pytest.mark.parametrize("convert", [river.from_booklet, river.step_through])
def test_an_illegal_booklet_string_is_not_converted(convert):
    with pytest.raises(InputError, match=r"move 2: .* needs length 2"):
        convert(SMALL, "2G-LN GL-QS")


def test_a_translator_works_in_either_direction():
    labels = {peg: f"{'abcde'[(peg - 1) % 5]}{(peg + 4) // 5}" for peg in range(1, 36)}
    steps = river.solve(SMALL)
    for translator in labels, {label: peg for peg, label in labels.items()}:
        booklet = river.to_booklet(SMALL, steps, translator=translator)
        assert booklet == "b5b7-c3c5 b5c5-c3d3 c3c5-d1d3"
        assert river.check(SMALL, booklet.upper(), translator=translator) is None
        assert len(river.from_booklet(SMALL, booklet, translator=translator)) == len(steps)


@pytest.mark.parametrize("translator", [{1: "a", 2: "a"}, {"a": 1, "b": 1}, {1: "a-b"}, {1: 2}])
def test_a_bad_translator_is_refused(translator):
    with pytest.raises(InputError, match="translator"):
        river.to_booklet(SMALL, [], translator=translator)


def test_other_sizes_have_no_letters():
    board = open_water(2, 1)
    assert river.to_booklet(board, river.solve(board)) == "1,2-2,4"
    with pytest.raises(InputError, match="no letters"):
        river.parse_answer(board, "12-24")


@given(small_boards(), st.randoms(use_true_random=True))
def test_any_legal_play_survives_both_text_forms(board, random):
    steps, end = [], board
    while len(steps) < 25 and end.legal_moves():
        steps.append(random.choice(end.legal_moves()))
        end = end.apply(steps[-1])
    assert river.parse_answer(board, river.format_answer(board, steps)) == steps
    booklet = river.to_booklet(board, steps)
    assert river.to_booklet(board, river.from_booklet(board, booklet)) == booklet
    assert end.held or river.step_through(board, booklet)[-1].planks == end.planks


def test_moves_as_python_prints_them():
    board = river.builtin("beginner-01")
    steps = river.solve(board)
    moves = river.parse_answer(board, river.to_booklet(board, steps))
    plain_steps = [(str(kind), peg) for kind, peg in steps]
    for answer in (steps, plain_steps, tuple(plain_steps[:1]), moves, [(None, (1, 2))]):
        assert river.parse_answer(board, repr(answer)) == list(answer)


def test_a_hint_in_steps_walks_an_open_way():
    board = river.parse("S---F")
    hint = river.hint(board, fewest="steps")
    assert (hint.kind, hint.position) == ("step", river.solve(board, fewest="steps"))
    assert river.hint(board, hint.position, fewest="steps").kind == "finished"


def test_steps_pasted_with_spaces_that_do_not_break():
    pasted = "walk 22 grab 32".replace(" ", "\u00a0")
    assert river.parse_answer(river.builtin("beginner-01"), pasted) == [("walk", 22), ("grab", 32)]
