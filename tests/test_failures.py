"""Every search in C, with each malloc failing in turn and stopped at polls throughout.

`.ci/sanitize` runs these, since a sanitizer sees what a failure damages. To run them without one:
`make test ARGS=tests/test_failures.py`. SANITIZERS adds flags to the build.
"""

import os
import re

import pytest

from tests.support import run_c_test


@pytest.mark.parametrize(
    "source",
    [
        "pack_malloc.c",
        "tile_malloc.c",
        "skyline_malloc.c",
        "fold_malloc.c",
        "river_malloc.c",
        "design_malloc.c",
        "assembly_malloc.c",
        "laser_polls.c",
    ],
)
def test_a_search_fails_cleanly(source, tmp_path):
    flags = ["-pthread", *os.environ.get("SANITIZERS", "").split()]
    done = run_c_test(source, [source.split("_")[0]], tmp_path, flags)
    assert done.returncode == 0, done.stdout + done.stderr
    assert max(map(int, re.findall(r"(\d+) polls", done.stdout))) > 0, done.stdout
