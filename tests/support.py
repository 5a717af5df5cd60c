"""Ways to reach the product and the outside data from a test."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"

needs_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="the outside data is not in ../shared/data"
)

WINDOWS = sys.platform == "win32"
posix_only = pytest.mark.skipif(WINDOWS, reason="it needs POSIX's signals, files or shell")

# No search can count these tilings in any time, though it is easy to find one.
ENDLESS_COUNT = (
    "64,32\nmap\nend map\npieces\n" + "piece\n0,0-1,0\nend piece\n" * 1024 + "end pieces\n"
)


def endless_search(*_, control, **__):
    """Stands in for a search that only its control can end."""
    while True:
        control.poll(nodes=1)
        time.sleep(0.001)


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


@contextmanager
def running(call, **keywords):
    """A process with pipes. It and all that it started are killed when the block is left."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(call, start_new_session=True, **pipes | keywords) as process:
        try:
            yield process
        finally:
            if WINDOWS:
                process.kill()  # Our workers end with their parent.
            else:
                # A Mac refuses to signal a group that has only zombies.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("waited too long")


def run_within(megabytes, *arguments):
    """Like `run`, with a cap on the address space."""
    if sys.platform != "linux":
        pytest.skip("only Linux enforces such a cap")
    import resource

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)

    return subprocess.run(
        command(*arguments), capture_output=True, text=True, preexec_fn=cap_memory, timeout=120
    )


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def run_c_test(source, folders, tmp_path, flags=()):
    """Builds tests/c/SOURCE with the C in `folders`, with a malloc that can be made to fail."""
    if WINDOWS:
        pytest.skip("it needs a C compiler")
    sources = [path for folder in folders for path in (ROOT / "csrc" / folder).rglob("*.c")]
    program = tmp_path / "c-test"
    build = [os.environ.get("CC", "cc"), *(ROOT / "csrc/flags.txt").read_text().split(), "-O1"]
    build += ["-Dmalloc=test_malloc", "-Dfree=test_free", *flags, "-o", program]
    subprocess.run([*build, ROOT / "tests/c" / source, *sources], cwd=ROOT, check=True)
    return subprocess.run([program], cwd=ROOT, capture_output=True, text=True, timeout=240)
