"""The version, and what the source distribution holds."""

import re
import shutil
import subprocess
import sys
import tarfile

from puzzles import __version__
from tests.support import ROOT, posix_only

SOURCE_FOLDERS = ("csrc", "puzzles", "tools")
BUILT = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")


def test_the_changelog_starts_with_this_version():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.findall(r"^## (.*)", changelog, re.MULTILINE)[0] == __version__


def sources(root):
    paths = (path for folder in SOURCE_FOLDERS for path in (root / folder).rglob("*"))
    return {path.relative_to(root) for path in paths if path.is_file()}


@posix_only
def test_the_source_distribution_has_what_the_site_is_made_from(tmp_path):
    # In a copy, as setuptools would add whatever an earlier build had listed.
    clone = tmp_path / "clone"
    for folder in SOURCE_FOLDERS:
        shutil.copytree(ROOT / folder, clone / folder, ignore=BUILT)
    for path in ROOT.glob("[!.]*"):
        if path.is_file():
            shutil.copy(path, clone)
    wanted = sources(clone)
    build = "from setuptools.build_meta import build_sdist; build_sdist('..')"
    subprocess.run([sys.executable, "-B", "-c", build], cwd=clone, check=True, capture_output=True)
    with tarfile.open(tmp_path / f"fillit_puzzles-{__version__}.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")

    unpacked = tmp_path / f"fillit_puzzles-{__version__}"
    assert wanted - sources(unpacked) == set()
    assert (unpacked / "package.json").is_file()  # npm needs it, though no rule names it.
    plan = subprocess.run(["make", "--dry-run", "site"], cwd=unpacked, capture_output=True)
    assert (plan.returncode, plan.stderr) == (0, b"")
