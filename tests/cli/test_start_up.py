"""A short command is mostly start-up, so it must not import what it does not use."""

import subprocess
import sys

import pytest

LIST_MODULES = """
import sys
before = set(sys.modules)
from puzzles._cli.main import main
status = main()
print(*set(sys.modules) - before, file=sys.stderr)
sys.exit(status)
"""
LIBRARIES = {
    *("asyncio", "concurrent", "decimal", "difflib", "fractions", "hashlib", "importlib.resources"),
    *("json", "logging", "multiprocessing", "pathlib", "random", "shutil", "statistics"),
    *("subprocess", "tempfile", "xml", "babel", "msgspec", "reportlab", "rich", "webencodings"),
}
SHARED = {"_jobs", "_play", "_print", "_web", "_drawing.compose", "_fold", "_laser", "_river"}
OF_TILINGS = ("design", "drawing", "page", "paper", "search.counting", "search.proving")
UNUSED = {
    "fillit solve beginner-01": {"_tile", "_fillit.card", "_fillit.lessons", "_fillit.referee"},
    "date today": {
        "_fillit",
        *(f"_tile.{name}" for name in OF_TILINGS),
        *("_tile.formats.sketches", "_tile.verbs.generate", "_tile.verbs.hint"),
    },
}


@pytest.mark.parametrize("words", UNUSED)
def test_a_short_command_imports_nothing_heavy(words):
    call = [sys.executable, "-c", LIST_MODULES, *words.split()]
    imported = set(subprocess.run(call, capture_output=True, text=True, check=True).stderr.split())
    assert "puzzles._native.searches" in imported
    unwanted = LIBRARIES | {f"puzzles.{name}" for name in SHARED | UNUSED[words]}
    assert imported & unwanted == set()
