"""`show`, and what a card holds."""

import json
from xml.etree import ElementTree

import pytest

from puzzles import Control, Level, fold, river, tile
from puzzles._cli.main import main
from puzzles._cli.rich import print_drawings
from puzzles._core.collection import collection
from puzzles._drawing.model import Inset, Text
from puzzles._protocol import card
from puzzles._registry import PUZZLES, puzzle_type
from puzzles._river.draw import label_of
from puzzles._river.rules import plank_moves


def card_of(name, challenge, **options):
    puzzle = puzzle_type(name)(**options)
    return puzzle.card(challenge, puzzle.any_solution(challenge, Control()), Control())


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(card, "BRIEF_SECONDS", 60)


@pytest.mark.parametrize(
    ("words", "task", "labels"),
    [
        ("fillit beginner-01", "into this 4\u00d74 square", {"A", "B", "C", "Beginner"}),
        ("tile a-puzzle-a-day --leave 12,25", "leaving 25 Dec open", {"Jan", "31", "A", "H"}),
        ("tile y-15x15", "Cover the board.", {"Y", "\u00d745"}),
        ("fold beginner-01 --fewest folds", "full, in 4 folds.", {"A", "B"}),
        ("river beginner-01", "the river in 4 moves. Plank lengths: 2, 2, 3 and 3", {"M", "Z"}),
        ("laser expert-01", "Light 3 targets. Add 4 tokens.", {"?", "Expert"}),
    ],
)
def test_show(words, task, labels, tmp_path, capsys):
    name, *rest = words.split()
    assert main([name, "show", *rest, "--json", "--picture", str(tmp_path / "card.svg")]) == 0
    record = json.loads(capsys.readouterr().out)
    assert task in record["task"]
    assert puzzle_type(name)().parse(record["challenge"])
    texts = [text.text for text in ElementTree.parse(tmp_path / "card.svg").findall(".//{*}text")]
    assert labels <= set(texts)
    assert task in " ".join(texts)


def test_a_terminal_gets_the_board_and_then_the_pieces(capsys):
    print_drawings([card_of("tile", tile.builtin("a-puzzle-a-day")).drawing(1)], Control())
    words = capsys.readouterr().out.split()
    assert (words[0], words[42], sorted(words[43:])) == ("Jan", "31", list("ABCDEFGH"))


@pytest.mark.parametrize(
    ("name", "text"), [("river", "pegs: 2 G\nplanks: 2G\nstart: 2"), ("fold", "A..")]
)
def test_what_cannot_be_solved_can_be_shown(name, text, tmp_path):
    (tmp_path / "card").write_text(text)
    assert main([name, "show", str(tmp_path / "card")]) == 0


@pytest.mark.parametrize("name", PUZZLES)
def test_a_card_has_the_level_that_it_was_made_at(name):
    for level in Level:
        if name == "tile":
            challenge = tile.generate(1, level=level)
        else:
            assert f"{level}-02" in collection(name)
            challenge = puzzle_type(name)().builtin(f"{level}-02")
        assert card_of(name, challenge).level == level


def test_a_tiling_card_has_only_the_pieces_left_and_marks_holes():
    assert len(card_of("tile", tile.generate(1, level="beginner")).pieces) == 4
    holed = card_of(
        "tile", tile.parse("board:\n#...\n..#.\n....\npieces: I1 any, I2 x0-1, I3 x1-2")
    )
    assert [piece.caption for piece in holed.pieces] == ["any number", "optional", "1 to 2"]
    assert [at for at, square in holed.board.squares.items() if square.fill == "solid"] == [(2, 1)]


def test_a_fold_answer_numbers_each_tile_by_its_fold():
    answer = puzzle_type("fold")().answer_card(fold.parse("A...\n...."), ("AR", "AD", "AR"))
    assert "".join(square.label for square in answer.board.squares.values()) == "A1332233"


def texts_in(drawing):
    for mark in drawing.marks:
        if isinstance(mark, Inset):
            yield from texts_in(mark.drawing)
        elif isinstance(mark, Text):
            yield mark


@pytest.mark.parametrize("name", collection("river"))
def test_a_river_card_labels_every_stump_and_its_answer_has_a_dot_for_every_move(name):
    board = river.builtin(name)
    picture, solution = river.draw(board), river.solve(board)
    labels = sorted(label_of(board, peg) for peg in board.pegs)
    assert sorted(mark.text for mark in texts_in(picture)) == labels
    in_a_terminal = "".join(glyph.text for row in picture.glyphs for glyph in row)
    assert f"@{label_of(board, board.hiker)}" in in_a_terminal
    answer = puzzle_type("river")().answer_card(board, solution).board
    dots = sorted(int(mark.text) for mark in texts_in(answer) if mark.paint == "paper")
    assert dots == list(range(1, len(plank_moves(board, solution)) + 1))
