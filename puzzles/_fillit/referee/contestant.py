"""Runs a student's program once, and survives whatever it does."""

import os
import selectors
import signal
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError

MAX_OUTPUT_BYTES = 1 << 16
_POLL_SECONDS = 0.005


class Run(NamedTuple):
    """`signal` is the one that killed the program, unless the referee sent it."""

    output: bytes
    seconds: float
    timed_out: bool
    flooded: bool
    signal: int | None


def run_program(call: list[str], timeout: float, control: Control) -> Run:
    started = time.monotonic()
    try:
        # Its own session lets one signal reach every child that it leaves behind.
        process = subprocess.Popen(
            call,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError as error:
        raise InputError(f"cannot run it: {error.strerror}", file=call[0]) from None
    with process:
        try:
            output = _collect(process, started + timeout, control)
            status = process.poll()
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    flooded = len(output) > MAX_OUTPUT_BYTES
    killed_by = -status if status and status < 0 else None
    return Run(
        output, time.monotonic() - started, status is None and not flooded, flooded, killed_by
    )


def _collect(process: subprocess.Popen[bytes], deadline: float, control: Control) -> bytes:
    """Reads until the program ends. The pipe's end is no guide: a child may hold it open."""
    assert process.stdout
    output = b""
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ)
        while len(output) <= MAX_OUTPUT_BYTES:
            control.poll()
            over = process.poll() is not None or time.monotonic() >= deadline
            if not selector.get_map():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
            elif selector.select(0 if over else _POLL_SECONDS):
                chunk = os.read(process.stdout.fileno(), MAX_OUTPUT_BYTES)
                output += chunk
                if not chunk:
                    selector.unregister(process.stdout)
                continue
            if over:
                break
    return output
