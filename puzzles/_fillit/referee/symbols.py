"""What a program's file shows without being run: the functions that it imports, by `nm`, and the
sanitizers that it was built with."""

import re
import subprocess
from contextlib import suppress

from puzzles._fillit.referee.verdicts import Note, NoteKind, Unjudged

ALLOWED = ("open", "close", "read", "write", "malloc", "free", "exit")

_MOST_BYTES = 1 << 26  # Of a program, that are searched for the marks below.
_NM_SECONDS = 30
_ELF = b"\x7fELF"
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
# Strings in the runtimes of sanitizers and of coverage. Stripping a program leaves them.
_RUNTIME_MARKS = (b"external_symbolizer_path", b"GCOV_PREFIX", b"LLVM_PROFILE_FILE")
_SANITIZER_MARKS = {
    "address": b"__asan_init",
    "hwaddress": b"__hwasan_init",
    "memory": b"__msan_init",
    "thread": b"__tsan_init",
    "undefined": b"__ubsan_handle",
}

# Compilers turn plain loops, copies of structs and a malloc that is then cleared into these.
_MAYBE_THE_COMPILERS = {
    *("memset", "memcpy", "memmove", "memcmp", "memchr", "rawmemchr", "bzero", "bcmp"),
    *("strlen", "wcslen", "calloc"),
}
# Besides these, every name with a leading underscore is the system's own.
_NOT_CALLS = re.compile(r"dyld_stub_binder|mcount|memset_pattern\d+|std(in|out|err)|environ")
# The names that the C library gives to functions when it checks, widens or inlines them.
_DISGUISES = (
    r"__(\w+)_chk",
    r"__(open|openat)(?:64)?_2",
    r"__isoc\d\d_(\w+)",
    r"_IO_(getc|putc)",
    r"__(assert)_(?:fail|rtn)",
    r"(f?open|openat|creat|lseek|mmap|pread|pwrite|[fl]?stat|fcntl)64",
)
_OTHER_NAMES = {
    "_exit": "_exit",
    "_Exit": "_Exit",
    "__ctype_b_loc": "ctype.h",
    "__maskrune": "ctype.h",
    "__ctype_tolower_loc": "tolower",
    "__ctype_toupper_loc": "toupper",
    "__getdelim": "getline",
    "__xstat": "stat",
    "__fxstat": "fstat",
    "_Znwm": "new",
    "_Znam": "new",
    "_ZNSt8ios_base4InitC1Ev": "iostream",
    "_ZSt21ios_base_library_initv": "iostream",
}


def sanitizers_of(program: str) -> set[str]:
    contents = _contents(program)
    return {sanitizer for sanitizer, mark in _SANITIZER_MARKS.items() if mark in contents}


def function_notes(program: str) -> list[Note]:
    """Nothing, if the program is known to import only the allowed functions."""
    contents = _contents(program)
    if contents.startswith(b"#!"):
        return [_not_judged(Unjudged.SCRIPT)]
    if not contents.startswith((_ELF, *_MACH_O)):
        return [_not_judged(Unjudged.OTHER_FORMAT)]
    if any(mark in contents for mark in _RUNTIME_MARKS):
        return [_not_judged(Unjudged.RUNTIME_LINKED_IN)]
    imports = _imports(program, is_elf=contents.startswith(_ELF))
    if imports is None:
        return [_not_judged(Unjudged.NO_TOOL)]
    if not imports:
        return [_not_judged(Unjudged.STATIC)]
    imported = " ".join(imports).encode()
    if any(mark in contents and mark not in imported for mark in _SANITIZER_MARKS.values()):
        return [_not_judged(Unjudged.RUNTIME_LINKED_IN)]
    return _judged(imports)


def _judged(imports: dict[str, str]) -> list[Note]:
    # glibc gives each of its functions a version, so one without is from the student's library.
    has_versions = any(imports.values())
    called: set[str] = set()
    own: set[str] = set()
    for symbol, version in imports.items():
        function = _function_of(symbol)
        if function and function not in ALLOWED:
            is_own = has_versions and not version and not _is_the_c_librarys(function)
            (own if is_own else called).add(function)
    notes = []
    if forbidden := called - _MAYBE_THE_COMPILERS:
        notes.append(Note(NoteKind.FORBIDDEN_FUNCTION, tuple(sorted(forbidden))))
    if doubtful := called & _MAYBE_THE_COMPILERS:
        notes.append(Note(NoteKind.DOUBTFUL_FUNCTION, tuple(sorted(doubtful))))
    if own:
        notes.append(_not_judged(Unjudged.OWN_LIBRARY))
    return notes


def _is_the_c_librarys(function: str) -> bool:
    """A sanitizer's library stands in for many of them, and gives them no version."""
    from ctypes import CDLL

    with suppress(OSError, TypeError):
        return hasattr(CDLL("libc.so.6"), function)
    return False


def _function_of(symbol: str) -> str | None:
    """What a programmer writes to import this symbol, or None if it comes unasked."""
    if symbol in _OTHER_NAMES:
        return _OTHER_NAMES[symbol]
    for disguise in _DISGUISES:
        if found := re.fullmatch(disguise, symbol):
            return found[1]
    return None if symbol.startswith("_") or _NOT_CALLS.fullmatch(symbol) else symbol


def _imports(program: str, is_elf: bool) -> dict[str, str] | None:
    """Each symbol with its version, or None if no tool here can read the file."""
    for tool in ("nm", "llvm-nm"):
        call = [tool, "-P", "-D" if is_elf else "-g", program]
        with suppress(OSError, subprocess.SubprocessError):
            done = subprocess.run(call, capture_output=True, check=True, timeout=_NM_SECONDS)
            lines = done.stdout.decode(errors="replace")
            found = re.findall(r"^([\w.]+)(?:\$\S*)?@*(\S*) U\b", lines, re.MULTILINE)
            return {name if is_elf else name.removeprefix("_"): version for name, version in found}
    return None


def _not_judged(reason: Unjudged) -> Note:
    return Note(NoteKind.FUNCTIONS_NOT_JUDGED, (reason,))


def _contents(program: str) -> bytes:
    with suppress(OSError), open(program, "rb") as file:
        return file.read(_MOST_BYTES)
    return b""
