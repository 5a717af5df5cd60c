"""Compilers' sanitizers: how to set them, and how to know their reports on stderr."""

import os
import re
import shutil
from typing import NamedTuple

LEAK = "leak"

_REPORT = re.compile(
    r"(?:==\d+== ?)?(?:ERROR|WARNING): (?P<name>[A-Za-z]{1,20})Sanitizer: (?P<cause>[^\n]{1,200})"
    r"|:\d+(?::\d+)?: runtime error: (?P<undefined>[^\n]{1,200})"
)
_NAMES = {"UndefinedBehavior": "undefined", "HWAddress": "hwaddress"}
# What follows the cause is addresses and process numbers, which differ from run to run.
_AFTER_THE_CAUSE = re.compile(r"(?::| on| at)? (?:unknown )?(?:address|0x|\(pc|\(pid).*")
_FRAMES_OF_A_SITE = 3
_STOP_THE_PROGRAM = ("address", "hwaddress", "memory")


class SanitizerReport(NamedTuple):
    """`sanitizer` is its name in `-fsanitize=`, and `text` is stderr from the report on."""

    sanitizer: str
    cause: str
    text: str

    @property
    def is_fatal(self) -> bool:
        return self.sanitizer in _STOP_THE_PROGRAM


def settings(*, source_lines: bool = False, log_leak_check: bool = False) -> dict[str, str]:
    """Environment variables. Finding a report's source lines takes ten times as long as a run.
    With any other exit code, a leak ends the program before printf's output is written."""
    options = f"symbolize={int(source_lines)}:exitcode=0"
    variables = {f"{name}_OPTIONS": options for name in ("ASAN", "LSAN", "UBSAN", "MSAN", "TSAN")}
    if log_leak_check:
        variables["LSAN_OPTIONS"] += ":log_threads=1"
    if source_lines:
        symbolizer = shutil.which("llvm-symbolizer")
        folders = [os.path.dirname(symbolizer)] if symbolizer else []
        variables["PATH"] = os.pathsep.join([*folders, os.defpath])
    return variables


def shows_leak_check(stderr: str) -> bool:
    """For a run with `log_leak_check`. A build may have the check and yet not make it, as on a Mac
    or under a debugger, so it is the run that is asked."""
    return re.search(r"==\d+==Processing thread \d", stderr) is not None


def site_of(report: str) -> str:
    """Where in the program a report without source lines points, in no form that is fit to show."""
    offsets = re.findall(r"\+(0x[0-9a-f]+)\)", report)[:_FRAMES_OF_A_SITE]
    return " ".join(offsets or re.findall(r":\d+", report.partition(": runtime error")[0])[-2:])


def reports_in(stderr: str) -> list[SanitizerReport]:
    """The first report of each sanitizer."""
    reports: dict[str, SanitizerReport] = {}
    for found in _REPORT.finditer(stderr):
        name = found["name"] or "undefined"
        sanitizer = _NAMES.get(name, name.lower())
        cause = found["undefined"] or _AFTER_THE_CAUSE.sub("", found["cause"])
        if sanitizer not in reports:
            line_start = stderr.rfind("\n", 0, found.start()) + 1
            start = found.start() if found["name"] else max(line_start, found.start() - 200)
            reports[sanitizer] = SanitizerReport(sanitizer, cause, stderr[start:])
    return list(reports.values())
