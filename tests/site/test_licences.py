"""What the site says of other people's work."""

import re

import pytest

from tools.site.licences import licences


@pytest.mark.parametrize(
    ("licence", "holders"),
    [
        ("MIT", ["Emscripten authors", "Rich Felker", "Anthony Green", "Clark Cooper", "INRIA"]),
        ("BSD-2-Clause", ["Stefan Krah"]),
        ("BSD-3-Clause", ["Meta Platforms"]),
    ],
)
def test_a_licence_starts_with_its_holders_notices(licence, holders, tmp_path):
    section = licences(tmp_path).split(f"\n{licence}\n=")[1]
    head = re.split("Permission is hereby|Redistribution and use", section)[0]
    assert [holder for holder in holders if holder not in head] == []


def test_no_blank_is_left_to_fill_in(tmp_path):
    assert re.findall("<[a-z ]+>", licences(tmp_path)) == []
