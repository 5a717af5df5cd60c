"""Runs a student's program once, and survives whatever it does."""

import os
import sys
import time
from contextlib import ExitStack, suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError

if sys.platform == "win32":
    from puzzles._fillit.referee import on_windows as system
else:
    from puzzles._fillit.referee import on_posix as system

MAX_OUTPUT_BYTES = 1 << 16
SEES_CRLF = system.NEWLINE == "\n"  # Whether a program that reads a file plainly can tell.
_POLL_SECONDS = 0.005


class Run(NamedTuple):
    """`crash` says what killed the program, unless the referee did."""

    output: str
    seconds: float
    timed_out: bool
    flooded: bool
    crash: str | None


def run_program(call: list[str], timeout: float, control: Control) -> Run:
    """It gets no environment, which may hold secrets, and an empty folder to write in."""
    with ExitStack() as running:
        scratch = TemporaryDirectory(prefix="fillit-run-", ignore_cleanup_errors=True)
        place = {"cwd": running.enter_context(scratch), "env": system.ENVIRONMENT}
        started = time.monotonic()
        try:
            start = system.started(call, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, **place)
            process = running.enter_context(start)
        except OSError as error:
            raise InputError(f"cannot run it: {error.strerror}", file=call[0]) from None
        output = _collect(process, started + timeout, control)
        status, seconds = process.poll(), time.monotonic() - started
    flooded = len(output) > MAX_OUTPUT_BYTES
    return Run(
        output.decode(errors="replace").replace(system.NEWLINE, "\n"),
        seconds,
        status is None and not flooded,
        flooded,
        system.crash_of(status or 0),
    )


def _collect(process: Popen[bytes], deadline: float, control: Control) -> bytes:
    """Reads until the program ends. The pipe's end is no guide: a child may hold it open."""
    assert process.stdout
    pipe, is_open, output = process.stdout.fileno(), True, b""
    while len(output) <= MAX_OUTPUT_BYTES:
        control.poll()
        over = process.poll() is not None or time.monotonic() >= deadline
        if not is_open:
            with suppress(TimeoutExpired):
                process.wait(_POLL_SECONDS)
        elif system.can_read(pipe, 0 if over else _POLL_SECONDS):
            chunk = os.read(pipe, MAX_OUTPUT_BYTES)
            output, is_open = output + chunk, bool(chunk)
            continue
        if over:
            break
    return output
