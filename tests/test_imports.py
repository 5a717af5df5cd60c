"""The shape of the import graph. `make lint` checks the layers."""

import os
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

from tests.support import ROOT


def test_no_module_imports_itself_in_a_circle():
    graph = grimp.build_graph("puzzles", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    imports["puzzles"] = set()  # The compiled module is taken for the root package.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


@pytest.mark.parametrize("search", ["search.spans", "search.space", "solve"])
def test_the_contract_refuses_rules_that_import_a_search(search, tmp_path):
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles", ignore=shutil.ignore_patterns("__pyc*"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with (tmp_path / "puzzles/_river/rules.py").open("a") as rules:
        rules.write(f"import puzzles._river.{search}\n")
    done = subprocess.run(
        [Path(sys.executable).with_name("lint-imports"), "--no-cache"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert "Rules never import a search BROKEN" in done.stdout
