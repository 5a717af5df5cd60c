"""How `make` finds a Python and keeps .venv sound, with scripts that stand in for Pythons."""

import os
import subprocess
import sys

from tests.support import ROOT, posix_only

pytestmark = posix_only

TOO_OLD = '[ "$1" = -V ] && echo Python 3.9.6'
# Its environments are made at once, as they borrow this one's pip.
NEW_ENOUGH = f"""case "$1 $2" in
*_base_executable*) echo "$0" ;;
"-m venv") "{sys.executable}" -m venv --without-pip .venv && echo "$PWD/.venv" >.venv/bin/pip ;;
*) exec "{sys.executable}" "$@" ;;
esac"""


def set_up(folder, pythons, wanted=""):
    programs = folder.parent / "bin"
    programs.mkdir(exist_ok=True)
    for name, body in pythons.items():
        (programs / name).write_text(f"#!/bin/sh\n{body}\n")
        (programs / name).chmod(0o755)
    folder.mkdir(exist_ok=True)
    settings = {"PATH": f"{programs}:{os.environ['PATH']}", "PYTHONPATH": ":".join(sys.path)}
    call = ["sh", ROOT / "tools/venv", wanted]
    return subprocess.run(call, cwd=folder, env=settings, capture_output=True, text=True)


def test_an_old_python_gets_advice_and_leaves_nothing(tmp_path):
    done = set_up(tmp_path / "clone", {"python3": TOO_OLD}, wanted="python3")
    assert (done.returncode, list((tmp_path / "clone").iterdir())) == (1, [])
    assert "needs Python 3.11 or newer, and python3 is Python 3.9.6" in done.stderr


def test_a_stale_or_moved_environment_is_replaced_and_a_sound_one_is_kept(tmp_path):
    pythons, clone = {"python3": TOO_OLD, "python3.14": NEW_ENOUGH}, tmp_path / "clone"
    (clone / ".venv").mkdir(parents=True)

    def is_kept(folder):
        (folder / ".venv/project").touch()
        assert set_up(folder, pythons).returncode == 0
        return (folder / ".venv/project").exists()

    assert [is_kept(clone), is_kept(clone)] == [False, True]
    assert not is_kept(clone.rename(tmp_path / "moved"))
