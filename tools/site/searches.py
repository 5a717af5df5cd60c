"""Compiles the C searches into one WebAssembly module that Pyodide can load."""

import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hashlib import sha256
from pathlib import Path

import ziglang

_ZIG = [sys.executable, "-m", "ziglang"]
_FLAGS = [
    *Path("csrc/flags.txt").read_text(encoding="utf-8").split(),
    *("--target=wasm32-unknown-emscripten", "-ffreestanding", "-fPIC", "-msimd128", "-O2"),
    *("-fvisibility=default", f"-I{Path(__file__).with_name('include')}"),
    *("-isystem", str(Path(ziglang.__file__).with_name("lib") / "include")),
]
_LINK = ["-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "-Bsymbolic"]


def compiled(work: Path) -> bytes:
    """Objects stay in `work`, and are used again while their source is the same."""
    sources = map(Path, runpy.run_path("csrc/build_ffi.py")["SOURCES"])
    work.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(partial(_object, work), sources))
    for stale in set(work.iterdir()) - set(objects):
        stale.unlink()
    module = work / "searches.wasm"
    _zig("wasm-ld", *_LINK, "--export-dynamic", "--strip-debug", *objects, "-o", module)
    return module.read_bytes()


def _object(work: Path, source: Path) -> Path:
    expanded = _zig("clang", *_FLAGS, "-E", source)
    digest = sha256(repr(_FLAGS).encode() + expanded).hexdigest()[:16]
    name = "-".join(source.with_suffix("").parts)  # Files in two folders may share a stem.
    path = work / f"{name}-{digest}.o"
    if not path.exists():
        _zig("clang", *_FLAGS, "-c", source, "-o", path)
    return path


def _zig(*arguments: str | Path) -> bytes:
    return subprocess.run([*_ZIG, *arguments], stdout=subprocess.PIPE, check=True).stdout
