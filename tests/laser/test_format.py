import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import InputError, laser
from puzzles.laser import Invalid
from tests.laser.examples import CARD, SOLVED, challenge, challenges, position, positions
from tests.support import DATA, needs_data

CARD_JSON = laser.format_json(laser.parse(CARD))


def refusal(source):
    with pytest.raises(InputError) as caught:
        laser.parse(source)
    return caught.value


@settings(max_examples=30)
@given(challenges(st.integers(0, 10), st.integers(0, 3)))
def test_both_forms_read_back(card):
    assert laser.parse(laser.format(card)) == laser.parse(laser.format_json(card)) == card


@given(positions())
def test_any_position_reads_back(grid):
    assert laser.parse_answer(None, laser.format_answer(None, grid)) == grid


@pytest.mark.parametrize(
    "source",
    [
        "\ufeff" + CARD.replace("\n", "\r\n"),
        "\ufeff\n" + CARD_JSON,
        CARD.lower(),
        CARD.upper(),
        CARD.replace(" ", "\t").replace("\n", " \n\n  "),
        "Card 12: my favourite\n" + CARD,
        "[Card 12]\n" + CARD,
        "# a remark\n" + CARD.replace("S M", "m?, s?  # two"),
        CARD.replace("L>", "Le").replace("T?*", "T*?").replace(":", " ="),
        CARD.removeprefix("targets: 2\n") + "targets 2",
    ],
)
def test_files_as_people_save_them(source):
    assert laser.parse(source.encode()) == laser.parse(CARD)


@pytest.mark.parametrize(
    ("old", "new", "reason", "place"),
    [
        ("L>", ". ", Invalid.NO_LASER, (2, 7)),
        ("S M", "S L", Invalid.TWO_LASERS, (2, 9)),
        ("X", "C|", Invalid.TOO_MANY_TOKENS, (7, 9)),
        ("S M", "X", Invalid.BLOCKER_IN_HAND, (2, 7)),
        (": 2", ": 4", Invalid.BAD_TARGET_COUNT, (1, 10)),
        ("X", "X .", Invalid.BAD_GRID_SIZE, (5, 1)),
        (".   .   .   X   .\n", "", Invalid.BAD_GRID_SIZE, (6, 1)),
        ("X", "Q^", Invalid.UNKNOWN_NAME, (5, 13)),
        ("C-", "C/", Invalid.UNKNOWN_NAME, (7, 9)),
        ("C-", "C", Invalid.UNKNOWN_NAME, (7, 9)),
        ("hand", "hnad", Invalid.UNKNOWN_NAME, (2, 1)),
        ("C-", "C-*", Invalid.MUST_LIGHT_NOT_TARGET, (7, 9)),
        ("targets: 2\nhand", "targets: 2\nhand: T\nhand", Invalid.MALFORMED, (3, 1)),
        ("targets: 2\nhand: S M", "add: S M\ntargets: 2", Invalid.MALFORMED, (3, 1)),
    ],
)
def test_bad_text_has_a_reason_and_a_place(old, new, reason, place):
    error = refusal(CARD.replace(old, new))
    assert (error.reason, (error.line, error.column)) == (reason, place)
    assert error.message.startswith(reason.value)


@pytest.mark.parametrize(
    ("old", "new", "reason", "words"),
    [
        ('"Laser"', '"TargetMirror"', Invalid.NO_LASER, "no laser"),
        ('"Checkpoint"', '"Laser"', Invalid.TWO_LASERS, "row 5, column 3"),
        ('"DoubleMirror"', '"Checkpoint"', Invalid.TOO_MANY_TOKENS, "1 checkpoint"),
        ('"DoubleMirror"', '"CellBlocker"', Invalid.BLOCKER_IN_HAND, "never in hand"),
        ('"targets":2', '"targets":0', Invalid.BAD_TARGET_COUNT, "1 to 3"),
        ('"targets":2', '"targets":"2"', Invalid.BAD_TARGET_COUNT, "whole number"),
        ("null,null,", "null,", Invalid.BAD_GRID_SIZE, "24 cells"),
        ('"Checkpoint"', '"Prism"', Invalid.UNKNOWN_NAME, "$.grid[22]"),
        ('"East"', '"Up"', Invalid.UNKNOWN_NAME, "$.grid[0]"),
        ("must_light", "mustlight", Invalid.MALFORMED, "mustlight"),
        ("to_be_added", "hand", Invalid.MALFORMED, "to_be_added"),
        ("{", "// a remark\n{", Invalid.MALFORMED, "before the JSON"),
        ("]}", "]", Invalid.MALFORMED, "cut short"),
    ],
)
def test_bad_json_has_a_reason(old, new, reason, words):
    error = refusal(CARD_JSON.replace(old, new, 1))
    assert error.reason is reason
    assert words in error.message


@pytest.mark.parametrize(
    "source",
    [
        b"",
        b"\xff\xfe",
        "[]",
        '{"targets":' + "[" * 10**5,
        "." * 2**21,
        ". " * 10**5,
        "T?\n" * 10**5,
    ],
    ids=range(7),
)
def test_junk_is_refused_with_a_reason(source):
    assert isinstance(refusal(source).reason, Invalid)


@given(st.sampled_from([CARD, CARD_JSON]), st.data())
def test_a_damaged_file_is_read_or_refused_with_a_reason(text, data):
    at = data.draw(st.integers(0, len(text)))
    try:
        outcome = laser.parse(
            text[:at] + data.draw(st.text('LTx?*^ .,:#"{[\n\0é9', max_size=2)) + text[at + 1 :]
        )
    except InputError as error:
        outcome = error.reason
    assert isinstance(outcome, laser.Challenge | Invalid)


def test_json_is_padded_as_laser_mazer_pads_it():
    file = json.loads(CARD_JSON)
    assert [len(file[key]) for key in ("grid", "to_be_added", "bank")] == [25, 6, 11]
    assert file["grid"][13]["orientation"] == "North"
    assert len(json.loads(laser.format_json(challenge("", "L T T T T T S")))["to_be_added"]) == 7


def test_lit_flags_are_neither_trusted_nor_required():
    card = challenge("L> T<; M/")
    file = json.loads(laser.format_json(card).replace('"lit":false', '"lit":true'))
    assert laser.check(card, laser.parse_answer(card, json.dumps(file))).kind == "unused"
    for entry in filter(None, file["grid"]):
        del entry["lit"], entry["target_lit"]
    assert laser.parse(json.dumps(file)) == card


def test_a_filled_in_challenge_is_an_answer():
    solved = position(SOLVED)
    assert laser.parse_answer(None, f"targets: 2\nhand: S M\n{solved}") == solved


@needs_data
def test_a_card_is_written_as_laser_mazer_wrote_it():
    text = (DATA / "laser/cards/card-01.json").read_text()
    assert json.loads(laser.format_json(laser.parse(text))) == json.loads(text)


@pytest.mark.parametrize(
    "hand", ["T x2", "T X 2", "T x two", "Tx2", "2 x T", "2T S", "T (2)", "T \u00d72", "0"]
)
def test_a_number_in_the_hand_is_not_taken_for_the_blocker(hand):
    with pytest.raises(InputError, match=r"^2:\d+: .*write each token out"):
        laser.parse(f"targets: 1\nhand: {hand}\nL> . . . .\n" + ". . . . .\n" * 4)


def test_a_key_that_would_be_ignored_is_refused():
    text = laser.format_json(laser.builtin("beginner-01"))
    with pytest.raises(InputError, match="unknown field 'stray_beams'"):
        laser.parse(text.replace("{", '{"stray_beams": true, ', 1))
