"""An option that cannot be honoured is refused, on the command line and in Python."""

import pytest

from puzzles import InputError, book_pdf, fillit, fold, generate_many, laser, river
from puzzles._cli.main import main


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (
            "river generate --level beginner --min-moves 8 --out new",
            "choose the level intermediate",
        ),
        ("river generate --level intermediate --min-moves 20", "choose the level expert"),
        ("river print --count 1 --level advanced --min-moves 20 --out a.pdf", "14 to 19"),
        ("fillit generate --level expert --pieces 3 --out new", "17 to 26 pieces"),
        ("fillit print --count 1 --level intermediate --pieces 3 --out a.pdf", "6 to 9 pieces"),
        ("fillit generate --test-set new --level intermediate", "add only"),
        ("fillit generate --test-set new --jobs 2", "add only"),
        ("fold generate --scheduler 127.0.0.1:0 --jobs 2", "leave out the jobs"),
    ],
)
def test_on_the_command_line(words, advice, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(words.split()) == 2
    assert advice in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("puzzle", "option", "fits"), [(river, {"min_moves": 15}, 2), (fillit, {"pieces": 3}, 0)]
)
def test_a_level_is_kept_to_only_if_it_is_given(puzzle, option, fits):
    name = puzzle.__name__.removeprefix("puzzles.")
    made = puzzle.generate(1, **option)
    assert list(generate_many(name, 1, 1, **option)) == [puzzle.format(made)]
    for number, level in enumerate(["beginner", "intermediate", "advanced"]):
        if number == fits:
            assert puzzle.generate(1, level=level, **option) == made
            continue
        with pytest.raises(InputError, match="leave the level out"):
            puzzle.generate(1, level=level, **option)
        with pytest.raises(InputError, match="leave the level out"):
            generate_many(name, 1, 1, level=level, **option)


def test_keywords_of_another_verb():
    for name, option in (("fold", "fewest"), ("laser", "stray_beams"), ("fillit", "strict")):
        with pytest.raises(InputError, match=option):
            generate_many(name, 1, 1, **{option: True})
    for option in ("fewest", "min_moves"):
        with pytest.raises(InputError, match=option):
            book_pdf("river", [river.builtin("beginner-01")], **{option: 9})


@pytest.mark.parametrize(
    ("puzzle", "line", "flag"),
    [
        (fold, "fewest: folds", "--fewest"),
        (fold, "--fewest folds", "--fewest"),
        (laser, "Stray beams: yes", "--stray-beams"),
        (laser, "stray_beams = true", "--stray-beams"),
    ],
)
def test_an_option_in_a_file_is_no_title(puzzle, line, flag):
    challenge = puzzle.builtin("beginner-01")
    assert puzzle.parse(f"Fewest stray beams\n{puzzle.format(challenge)}") == challenge
    with pytest.raises(InputError, match=f"^2:1: .*{flag}$"):
        puzzle.parse(f"\n{line}\n{puzzle.format(challenge)}")


@pytest.mark.parametrize("size", [(), (6, 8, 3), "6x8", (6.5, 8)])
def test_a_size_that_is_no_width_and_height(size):
    with pytest.raises(InputError, match="a width and a height"):
        fold.generate(1, size=size)


def test_a_bad_option_is_refused_even_after_an_illegal_move():
    with pytest.raises(InputError, match="fewest"):
        river.hint(river.builtin("beginner-01"), "hand-LN", fewest="walks")
    with pytest.raises(InputError, match="fewest"):
        fold.hint(fold.builtin("beginner-01"), ["ZU"], fewest="walks")
