"""Running a student's program, on any system. Python stands in for it."""

import os
import sys

import pytest

from puzzles import Control
from puzzles._fillit.referee.contestant import MAX_OUTPUT_BYTES, run_program
from tests.support import WINDOWS, has_ended, wait_until


def run_python(source, timeout=60):
    return run_program([sys.executable, "-c", source], timeout, Control())


@pytest.mark.parametrize("status", [0, 1, -1])
def test_lines_end_in_a_newline_and_no_exit_status_is_a_crash(status):
    run = run_python(f"print('AA\\nAA'); raise SystemExit({status})")
    assert (run.output, run.crash, run.timed_out) == ("AA\nAA\n", None, False)


def test_a_crash_is_named():
    # On Windows ctypes catches a fault in its own thread.
    fault = "windll.kernel32.CreateThread(0, 0, 1, 0, 0, 0)" if WINDOWS else "string_at(0)"
    crash = run_python(f"import ctypes, time; ctypes.{fault}; time.sleep(60)").crash
    assert ("access violation" if WINDOWS else "Segmentation fault") in crash


def test_a_hang_and_a_flood_are_cut_off():
    assert run_python("import time; time.sleep(600)", timeout=0.2).timed_out
    assert run_python("while True: print('A' * 999)").flooded


def test_any_amount_on_stderr_is_allowed_and_both_its_ends_are_kept():
    run = run_python("import sys; sys.stderr.write('first' + '.' * 3_000_000 + 'last'); print('A')")
    assert (run.output, run.flooded, run.timed_out) == ("A\n", False, False)
    assert (run.stderr.replace(".", ""), len(run.stderr)) == ("firstlast", 2 * MAX_OUTPUT_BYTES)
    assert run_python("import os\nwhile True: os.write(2, b'.' * 999)", timeout=0.3).timed_out


def test_a_child_that_holds_the_output_open_is_ended():
    child = [sys.executable, "-c", "import time; time.sleep(600)"]
    run = run_python(
        f"import subprocess, sys; print(subprocess.Popen({child}, stdout=sys.stdout).pid)"
    )
    assert not run.timed_out
    wait_until(lambda: has_ended(int(run.output)))


def test_it_gets_no_environment_and_a_folder_of_its_own(monkeypatch):
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    source = "import os; print('TEACHERS_SECRET' in os.environ, os.listdir(), os.getcwd())"
    for _ in range(2):
        *seen, folder = run_python(f"{source}; open('litter', 'w')").output.split(maxsplit=2)
        assert (seen, os.path.exists(folder.strip())) == (["False", "[]"], False)
