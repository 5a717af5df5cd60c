"""Clocks, peak memory and tables for the suites."""

import gc
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import _lru_cache_wrapper, lru_cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Row = Sequence[object]

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"


def outside_lines(file: str) -> list[dict[str, Any]]:
    """The records of a .jsonl file of outside inputs, or none if it is not there."""
    path = DATA / file
    if not path.exists():
        return []
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def empty_caches() -> None:
    """So that the library's next call is as slow as a user's first, but for imports."""
    for cache in _caches(len(sys.modules)):
        cache.cache_clear()


@lru_cache(maxsize=1)
def _caches(modules_loaded: int) -> "list[_lru_cache_wrapper[object]]":
    """The search for them is slow, so it is repeated only after an import."""
    caches = (each for each in gc.get_objects() if type(each) is _lru_cache_wrapper)
    return [each for each in caches if each.__module__.startswith("puzzles.")]


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The shortest time of `repeats` runs, in seconds, and the result. Each has empty caches."""
    best = float("inf")
    for _ in range(repeats):
        empty_caches()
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


def print_table(header: Sequence[str], rows: Iterable[Row]) -> None:
    """A Markdown table, printed row by row as the work goes."""
    print("\n| " + " | ".join(header) + " |\n|" + " --- |" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
