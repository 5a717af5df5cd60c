"""What every reader has in common: encodings and titles."""

import pytest

from puzzles import InputError, fillit, fold, laser, river, tile
from puzzles._core.text import decode, printable
from tests.support import run

GRID = fold.parse("A.\n..")
BOARD = river.parse("pegs: 2 G L Q N S 9\nplanks: 2G GL\nstart: 2\nfinish: 9")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_bom_names_the_encoding_and_a_fault_has_its_place(encoding):
    assert decode("\ufeffé\r\nb".encode(encoding)) == "é\nb"
    with pytest.raises(InputError, match=r"^2:2: this is not UTF-8"):
        decode("\ufeffé\nb".encode(encoding) + b"\xdc\xdc..")


@pytest.mark.parametrize(
    ("read", "first_lines", "rest"),
    [
        (lambda text: fold.parse_answer(GRID, text), ["A right", "A rihgt", "fold a up"], "AD"),
        (fold.parse, ["aaa..,b"], "a....b"),
        (lambda text: river.parse_answer(BOARD, text), ["wlak 22", "1. go to 22"], "grab 32"),
        (lambda text: river.parse_answer(BOARD, text), ["UXX-IX", "move GL to NS"], "LN-S9"),
        (river.parse, ["hled 2", "finsh 9"], "S---F"),
        (tile.parse, ["7 by 7"], "map\nend map\npieces\nend pieces"),
    ],
)
def test_a_mistyped_first_line_is_no_title(read, first_lines, rest):
    for first in first_lines:
        with pytest.raises(InputError) as caught:
            read(f"{first}\n{rest}")
        assert (first, caught.value.line) == (first, 1)


@pytest.mark.parametrize("module", [fillit, fold, river, laser, tile])
@pytest.mark.parametrize("fence", ["```\n{}\n```", "\n```text\r\n{}```\r\n\r\n"])
def test_a_code_fence_is_no_part_of_a_file(module, fence):
    challenge = module.builtin("soma" if module is tile else "beginner-01")
    text, answer = (
        module.format(challenge),
        module.format_answer(challenge, module.solve(challenge)),
    )
    assert module.parse(fence.format(text)) == module.parse(text)
    due = module.parse_answer(challenge, answer)
    assert module.parse_answer(challenge, fence.format(answer)) == due


def test_json_in_a_code_fence_keeps_its_places():
    card = laser.builtin("beginner-01")
    assert laser.parse(f"```json\n{laser.format_json(card)}\n```") == card
    with pytest.raises(InputError, match=r"^2:14: this is not valid JSON"):
        fold.parse_answer(GRID, '```json\n{"solution": AR}\n```')


@pytest.mark.parametrize("text", ["Try this:\n```\nAR\n```", "\n```\nAR\n```\nAD"])
def test_text_outside_a_code_fence_is_not_dropped(text):
    with pytest.raises(InputError, match=r"^2:1: there is text outside this code fence"):
        fold.parse_answer(GRID, text)


def test_a_picture_in_backticks_is_no_code_fence():
    assert len(tile.parse("board:\n```\n`#`\n```\npieces: I2 x4").board) == 8


@pytest.mark.parametrize("title", ["My answer", "Card 22", "A lovely day out", "Level 3 (hard)"])
def test_a_title_is_skipped(title):
    assert fold.parse_answer(GRID, f"{title}\nAR AD") == ("AR", "AD")
    assert river.parse_answer(BOARD, f"{title}\nwalk 22") == [("walk", 22)]
    assert river.parse(f"{title}\nS---F") == river.parse("S---F")


@pytest.mark.parametrize("module", [fillit, fold, river, laser])
def test_an_argument_of_the_wrong_type_says_what_was_wanted(module, tmp_path):
    with pytest.raises(TypeError, match=r"text or bytes, not \w*Path.*read_bytes"):
        module.parse(tmp_path)
    for function in (module.solve, module.hint, module.draw):
        with pytest.raises(TypeError, match=r"a (Challenge|Board), not str.*parse"):
            function("A...")


@pytest.mark.parametrize("char", "\x1b\x9b\xad\u200b\u200d\u200f\u2028\u202e\u2066\ufeff\U000e0041")
def test_an_invisible_character_is_spelled_out(char):
    assert printable(f"a{char}b") == ascii(f"a{char}b")[1:-1]


def test_the_joiners_of_scripts_and_emoji_are_kept():
    text = "\u0633\u0647\u200c\u0634\u0646\u0628\u0647\t\U0001f469\u200d\U0001f52c\xa0é\n"
    assert printable(text) == text


@pytest.mark.parametrize("words", ["tile show -", "tile solve a\u202eb", "tile list a\u202eb"])
def test_an_override_does_not_reach_the_terminal(words):
    done = run(*words.split(), stdin="name: a\u202eb\nboard: 1x1\npieces: I1")
    assert "a\\u202eb" in done.stdout + done.stderr
    assert "\u202e" not in done.stdout + done.stderr
