"""Runs the tables of commands on files as people type them, in the outside data."""

import csv
import json
import re
import shlex

import pytest

from tests.support import DATA, needs_data, run

TABLES = (
    "tile/typed/misread.tsv",
    "tile/typed/cards.tsv",
    "tile/typed/solids.tsv",
    "typed/faults.tsv",
    "typed/toys.tsv",
)


def rows():
    """Each has a command, its allowed statuses, its count on status 0, and a pattern it says."""
    for table in TABLES if DATA.is_dir() else ():
        lines = (DATA / table).read_text(encoding="utf-8").splitlines()
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield pytest.param((DATA / table).parent, row, id=row["command"])


@needs_data
@pytest.mark.parametrize(("folder", "row"), list(rows()))
def test_a_typed_file(folder, row):
    words = shlex.split(row["command"])
    done = run(*words, cwd=folder)
    assert str(done.returncode) in row["status"].split("|"), done.stderr
    assert re.search(row["says"] or "", done.stdout + done.stderr)
    assert "internal error" not in done.stderr
    if row["count"] and done.returncode == 0:
        assert json.loads(run(*words, "--json", cwd=folder).stdout)["count"] == int(row["count"])
