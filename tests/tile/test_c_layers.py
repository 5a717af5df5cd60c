"""The folders of csrc/tile are layers, as import-linter holds those of the Python."""

import re
from collections import Counter

from tests.support import ROOT

TILE = ROOT / "csrc/tile"
FILES = sorted(TILE.rglob("*.[ch]"))
# What each folder may include, besides itself, csrc/base and the headers on top.
MAY_INCLUDE = {
    "tile": [],
    "tile/complete": [],
    "tile/sweep": ["tile/complete"],
    "tile/scarce": ["tile/complete"],
    "tile/beam": [],
    "tile/lowered": [],
    "tile/weights": [],
}


def folder_of(path):
    return path.parent.relative_to(TILE.parent).as_posix()


def test_every_folder_is_a_layer():
    assert {folder_of(path) for path in FILES} == set(MAY_INCLUDE)


def test_includes_run_one_way():
    for path in FILES:
        folder = folder_of(path)
        included = re.findall(r'#include "(.*)"', path.read_text(encoding="utf-8"))
        folders = {folder_of(TILE.parent / header) for header in included}
        assert folders <= {"base", "tile", folder, *MAY_INCLUDE[folder]}, path


def test_no_two_files_share_a_name():
    names = Counter(path.name for path in FILES)
    assert [name for name, count in names.items() if count > 1] == []
