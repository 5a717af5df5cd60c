"""A student's program as a process, on Windows. `on_posix` has the same names."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"  # Elsewhere, mypy reads no further.

import _winapi
import ctypes
import msvcrt
import os
import subprocess
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from ctypes.wintypes import HANDLE
from typing import Any

NEWLINE = "\r\n"  # C's library writes a newline so, and reads this back as one.
ENVIRONMENT = {"SYSTEMROOT": os.getenv("SYSTEMROOT", "")}  # Without it, many programs cannot start.

_PEEK_SECONDS = 0.0005  # A pipe holds little, and a program that fills it has to wait.
_CREATE_SUSPENDED = 0x4
_NO_CRASH_DIALOGS = 0x3
_EXCEPTIONS = range(0xC0000000, 0xC1000000)  # Not up to 0xFFFFFFFF, which is exit(-1).
_CAUSES = {
    0xC0000005: "access violation",
    0xC000001D: "illegal instruction",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000135: "a DLL is missing",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted",
}

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = HANDLE
# Children inherit this. One that crashed would wait for a click, and so seem to hang.
_kernel.SetErrorMode(_kernel.GetErrorMode() | _NO_CRASH_DIALOGS)


@contextmanager
def started(call: list[str], **settings: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Leaving the block kills the program, and every child that it leaves behind."""
    # It joins a job before it runs, so that its children do too. Ctrl-C is for the referee alone.
    flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
    with subprocess.Popen(call, creationflags=flags, **settings) as process, ExitStack() as ending:
        ending.callback(process.kill)
        job = HANDLE(_kernel.CreateJobObjectW(None, None))
        ending.callback(_kernel.CloseHandle, job)
        ending.callback(_kernel.TerminateJobObject, job, 1)
        handle = HANDLE(vars(process)["_handle"])
        _kernel.AssignProcessToJobObject(job, handle)
        ctypes.windll.ntdll.NtResumeProcess(handle)
        yield process


def readable(pipes: Collection[int], seconds: float) -> list[int]:
    """The pipes that have data, or have ended, within this time."""
    deadline = time.monotonic() + seconds
    while not (ready := list(filter(_can_read, pipes))) and time.monotonic() < deadline:
        time.sleep(_PEEK_SECONDS)
    return ready


def _can_read(pipe: int) -> bool:
    try:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
    except BrokenPipeError:
        return True


def crash_of(status: int) -> str | None:
    if status not in _EXCEPTIONS:
        return None
    return f"ended by exception 0x{status:X}: {_CAUSES.get(status, 'a crash')}"
