"""A quick, seeded run of the fuzz targets, and what longer runs have found."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import InputError
from tests.fuzz.targets import all_targets

TARGETS = list(all_targets())
JUNK = st.sampled_from(["", " ", "\n", "0", "9" * 5000, "-", "#", "\u00b2", "\u0130", "[", "\0"])


@pytest.mark.parametrize("index", range(len(TARGETS)))
@settings(max_examples=60)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_in_a_short_message(index, data):
    reader, samples = TARGETS[index]
    text = data.draw(st.sampled_from(samples))
    place = data.draw(st.integers(0, len(text)))
    text = text[:place] + data.draw(JUNK) + text[place + data.draw(st.integers(0, 3)) :]
    message = "read"
    try:
        reader(text.encode())
    except InputError as error:
        message = str(error)
    assert 0 < len(message) < 400
