"""The site's searches against the native ones."""

import datetime
import json
from pathlib import Path

import pytest
from babel.dates import format_date

from puzzles._native import memory
from tests.site import sample
from tests.site.visitor import GERMAN


@pytest.fixture(scope="module")
def visitor(new_visitor):
    visitor = new_visitor(locale="de-DE")
    visitor.visit("tile")
    visitor.python(Path(sample.__file__).read_text())
    return visitor


def test_answers_and_node_counts_are_the_native_ones(visitor, monkeypatch):
    budget = visitor.python("from puzzles._native import memory; memory.budget()")
    assert budget < memory.budget()
    monkeypatch.setattr(memory, "_budget", budget)
    found, native = json.loads(visitor.python("results()")), json.loads(sample.results())
    assert not [(one, other) for one, other in zip(found, native, strict=True) if one != other]


def test_dates_are_read_in_other_languages(visitor):
    visitor.open(GERMAN, "kalender.tiling")
    day, languages = datetime.date(2027, 10, 3), ("pt_BR", "ru", "ko", "zh_Hant", "sr_Latn", "nb")
    written = [(code, format_date(day, "full", code)) for code in languages]
    written.append(("", "3. Oktober 2027"))  # The browser's own language.
    assert json.loads(visitor.python(f"dates({written})")) == [str(day)] * len(written)
