"""Clocks, peak memory and tables for the suites."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The shortest time of `repeats` runs, in seconds, and the result."""
    best = float("inf")
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - started)
    return best, result


def isolated(work: Callable[[], T]) -> tuple[float, float, T]:
    """Seconds, peak megabytes and result of picklable `work`, in a Python process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measured, work).result()


def _measured(work: Callable[[], T]) -> tuple[float, float, T]:
    seconds, result = timed(work)
    status = Path("/proc/self/status")
    if status.exists():  # On Linux, getrusage would include the process that started this one.
        return seconds, int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024, result
    import resource  # Windows has none, and the tests import this module.

    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20, result


def python_seconds(*arguments: str, repeats: int = 20) -> float:
    """The shortest whole-process time of `python ARGUMENTS`, piped."""
    call = [sys.executable, *arguments]
    return timed(lambda: subprocess.run(call, capture_output=True, check=True), repeats)[0]


def require(condition: object, message: str) -> None:
    """A benchmark with a wrong answer has no figures to give."""
    if not condition:
        sys.exit(f"wrong answer: {message}")


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, printed row by row as the work goes."""
    print("\n| " + " | ".join(header) + " |\n|" + " --- |" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
