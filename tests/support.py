"""Ways to reach the product and the outside data from a test."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"

needs_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="the outside data is not in ../shared/data"
)


def read_jsonl(relative):
    return [json.loads(line) for line in (DATA / relative).read_text().splitlines()]


def command(*arguments):
    return [sys.executable, "-m", "puzzles", *map(str, arguments)]


def run(*arguments, stdin="", cwd=None, env=None):
    """`python -m puzzles ARGUMENTS` as a process, with its output as text."""
    return subprocess.run(
        command(*arguments),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | (env or {}),
        timeout=120,
    )


def run_json(*arguments, **keywords):
    """The exit status and the objects printed under --json."""
    done = run(*arguments, "--json", **keywords)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def run_c_test(source, folders, tmp_path, flags=()):
    """Builds tests/c/SOURCE with the C in `folders`, with a malloc that can be made to fail."""
    sources = [path for folder in folders for path in (ROOT / "csrc" / folder).glob("*.c")]
    program = tmp_path / "c-test"
    build = [os.environ.get("CC", "cc"), *(ROOT / "csrc/flags.txt").read_text().split(), "-O1"]
    build += ["-Dmalloc=test_malloc", "-Dfree=test_free", *flags, "-o", program]
    subprocess.run([*build, ROOT / "tests/c" / source, *sources], cwd=ROOT, check=True)
    return subprocess.run([program], cwd=ROOT, capture_output=True, text=True, timeout=120)
