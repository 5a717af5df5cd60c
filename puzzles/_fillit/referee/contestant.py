"""Runs a student's program once, and survives whatever it does."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory
from typing import NamedTuple

from puzzles._core.control import Control
from puzzles._core.errors import InputError
from puzzles._fillit.referee import sanitizers

if sys.platform == "win32":
    from puzzles._fillit.referee import on_windows as system
else:
    from puzzles._fillit.referee import on_posix as system

MAX_OUTPUT_BYTES = 1 << 16
SEES_CRLF = system.NEWLINE == "\n"  # Whether a program that reads a file plainly can tell.
_POLL_SECONDS = 0.005
_READS_AFTER_THE_END = 32  # Enough to empty a pipe, which a child may go on filling.


class Run(NamedTuple):
    """`crash` says what killed the program, unless the referee did."""

    output: str
    stderr: str
    seconds: float
    timed_out: bool
    flooded: bool
    crash: str | None


def locate(program: str) -> str:
    """The absolute path of a program that is named by its path, or is on the PATH."""
    if os.path.isdir(program):
        example = os.path.join(program, "fillit")
        raise InputError(f"it is a folder: name the program in it, such as {example}", file=program)
    return os.path.abspath(program if os.path.exists(program) else shutil.which(program) or program)


@contextmanager
def file_with(text: str) -> Iterator[str]:
    """The path of such a file, alone in a folder that lasts as long as the block."""
    with TemporaryDirectory(prefix="fillit-referee-", ignore_cleanup_errors=True) as folder:
        path = os.path.join(folder, "pieces")
        with open(path, "wb") as file:
            file.write(text.encode())
        yield path


def run_on_text(
    program: str,
    text: str,
    timeout: float,
    control: Control,
    settings: Mapping[str, str] | None = None,
) -> Run:
    """Runs the program on a file with this text."""
    with file_with(text) as path:
        return run_program([program, path], timeout, control, settings)


def run_program(
    call: list[str], timeout: float, control: Control, settings: Mapping[str, str] | None = None
) -> Run:
    """It gets an empty folder to write in, and the sanitizers' `settings` in place of our
    environment, which may hold secrets."""
    environment = {**system.ENVIRONMENT, **(settings or sanitizers.settings())}
    with ExitStack() as running:
        scratch = TemporaryDirectory(prefix="fillit-run-", ignore_cleanup_errors=True)
        place = {"cwd": running.enter_context(scratch), "env": environment}
        started = time.monotonic()
        try:
            start = system.started(call, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, **place)
            process = running.enter_context(start)
        except OSError as error:
            raise InputError(f"cannot run it: {_cause(error, call[0])}", file=call[0]) from None
        output, stderr = _collect(process, started + timeout, control)
        status, seconds = process.poll(), time.monotonic() - started
    flooded = len(output) > MAX_OUTPUT_BYTES
    return Run(
        _text(output),
        _text(stderr),
        seconds,
        status is None and not flooded,
        flooded,
        system.crash_of(status or 0),
    )


def _cause(error: OSError, path: str) -> str | None:
    if os.path.isfile(path):
        if error.errno == errno.ENOEXEC:
            return "it is no program for this system: build it here, with make"
        if error.errno == errno.ENOENT:
            return "its interpreter is missing: check a script's #! line, or build it here"
        if error.errno == errno.EACCES and not os.stat(path).st_mode & 0o111:
            return "it is not marked as a program: build it with make, or use chmod +x"
    return error.strerror


def _text(data: bytes) -> str:
    return data.decode(errors="replace").replace(system.NEWLINE, "\n")


def _collect(process: Popen[bytes], deadline: float, control: Control) -> tuple[bytes, bytes]:
    """Reads stdout and stderr until the program ends. A pipe's end is no guide: a child may hold it
    open. Any amount on stderr is allowed. Its start is kept, and its end, where reports come."""
    assert process.stdout
    assert process.stderr
    output, stderr = bytearray(), bytearray()
    open_pipes = {process.stdout.fileno(): output, process.stderr.fileno(): stderr}
    last_reads = _READS_AFTER_THE_END
    while len(output) <= MAX_OUTPUT_BYTES and last_reads:
        control.poll()
        over = process.poll() is not None or time.monotonic() >= deadline
        ready = system.readable(open_pipes, 0 if over else _POLL_SECONDS) if open_pipes else []
        for pipe in ready:
            if chunk := os.read(pipe, MAX_OUTPUT_BYTES):
                open_pipes[pipe] += chunk
            else:
                del open_pipes[pipe]
        del stderr[MAX_OUTPUT_BYTES:-MAX_OUTPUT_BYTES]
        if over:
            last_reads = last_reads - 1 if ready else 0
        elif not open_pipes:
            with suppress(TimeoutExpired):
                process.wait(_POLL_SECONDS)
    return bytes(output), bytes(stderr)
