"""Repeated keys, in each kind of JSON file."""

import json

import pytest

from puzzles import InputError, fold, laser, river
from puzzles._core.json import decode_json


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('{"a": 1,\n "a": 1}', (2, 2)),
        ('{"a": {"b": 1}, "\\u0061" : 2}', (1, 17)),
        ('[{"a": 1}, {"b": "}", "a": "\\"{", "a": 2}]', (1, 35)),
    ],
)
def test_a_repeated_key_is_refused_where_it_stands(text, place):
    with pytest.raises(InputError, match="'a' is given twice") as caught:
        decode_json(text, object)
    assert (caught.value.line, caught.value.column) == place


@pytest.mark.parametrize(
    "value",
    [[{"a": 1}, {"a": 2}], {"a": {"a": "a"}, "b": ["a", "a"]}, {"a": '{"a": 1, "a": 2}\\', "A": 1}],
)
def test_a_key_may_return_elsewhere(value):
    assert decode_json(json.dumps(value), object) == value


@pytest.mark.parametrize(
    ("puzzle", "key"), [(river, "planks"), (laser, "to_be_added"), (laser, "orientation")]
)
def test_in_a_challenge(puzzle, key):
    text = puzzle.format_json(puzzle.builtin("beginner-01"))
    other = "null" if key == "orientation" else "[]"
    with pytest.raises(InputError, match=f"'{key}' is given twice"):
        puzzle.parse(text.replace(f'"{key}"', f'"{key}": {other}, "{key}"', 1))


@pytest.mark.parametrize("puzzle", [fold, river, laser])
def test_in_an_answer(puzzle):
    with pytest.raises(InputError, match="'solution' is given twice"):
        puzzle.parse_answer(puzzle.builtin("beginner-01"), '{"solution": [], "solution": []}')
