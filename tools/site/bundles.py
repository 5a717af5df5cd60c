"""Gathers the site's Python: ours, the pinned packages, and Pyodide with its standard library."""

import json
import pickle
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from puzzles._native.bridge import ffi, lib
from tools.site import searches
from tools.site.declarations import declarations_of

HERE = Path(__file__).parent
PYODIDE = Path("node_modules/pyodide")

# By bundle, the files that it takes from the packages. All but `puzzles` load on first use.
_TAKEN = {
    "puzzles": ["msgspec/*.py", "msgspec/*.so", "webencodings/*.py"],
    "printing": [
        *("reportlab/*.py", "reportlab/lib/*.py", "reportlab/pdf*/*.py", "font_roboto/*.py"),
        *("font_roboto/files/Roboto-Regular.ttf", "font_roboto/files/Roboto-Bold.ttf"),
    ],
    "languages": ["babel/*.py", "babel/localtime/*.py", "babel/global.dat"],
}
LATER = {"reportlab": "printing", "font_roboto": "printing", "babel": "languages"}
# All that we ask of Babel's 30 MB. The build fails if reading a date takes more.
_CALENDAR_DATA = ("months", "days", "eras", "date_formats", "datetime_skeletons")
# Every other file of our package goes in.
_NATIVE_ONLY = re.compile(r"/_cli/|/_web/(?!worker\.py|__init__\.py)|\.(so|pyd|pyc|pyi)$")
_SEARCHES = """\
import os

from puzzles._native.binding.over_ctypes import bind

ffi, lib = bind(os.path.join(os.path.dirname(__file__), "searches.wasm"), {!r})
"""


def installed_packages(work: Path) -> Path:
    """The folder where requirements.txt is installed, for Pyodide's Python."""
    target = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    requirements = HERE / "requirements.txt"
    digest = sha256(requirements.read_bytes() + repr(target).encode()).hexdigest()[:16]
    folder, unfinished = work / f"packages-{digest}", work / "packages"
    if not folder.exists():
        shutil.rmtree(unfinished, ignore_errors=True)
        _run(
            *(sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"),
            *("--platform", f"pyemscripten_{target['abi_version']}_{target['arch']}"),
            *("--python-version", target["python"], "--target", unfinished),
            *("--require-hashes", "--requirement", requirements),
        )
        unfinished.rename(folder)
    return folder


def packed(work: Path, packages: Path) -> dict[str, bytes]:
    """Each bundle and the standard library, by their files' names."""
    sources = work / "bundles"
    shutil.rmtree(sources, ignore_errors=True)
    for bundle, patterns in _TAKEN.items():
        files = (file for pattern in patterns for file in packages.glob(pattern))
        _copy(files, packages, sources / bundle)
    _add_our_own(sources / "puzzles", work)
    _add_calendar_data(sources / "languages", packages)
    # ReportLab imports Pillow, which has no wheel for Pyodide on PyPI, and only for photographs.
    (sources / "printing/PIL.py").write_text("Image = None\n")
    _run("node", HERE / "in_pyodide.js", "tools.site.compile", sources)
    return {path.name: path.read_bytes() for path in sources.iterdir() if path.is_file()}


def runtime() -> dict[str, bytes]:
    """Pyodide's own files. Not every host knows that `.mjs` is JavaScript."""
    names = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
    files = {name.replace(".mjs", ".js"): (PYODIDE / name).read_bytes() for name in names}
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def _add_our_own(bundle: Path, work: Path) -> None:
    files = (path for path in Path("puzzles").rglob("[!.]*") if path.is_file())
    _copy((path for path in files if not _NATIVE_ONLY.search(path.as_posix())), Path(), bundle)
    native = bundle / "puzzles/_native"
    _copy(HERE.glob("binding/*.py"), HERE, native)
    (native / "searches.wasm").write_bytes(searches.compiled(work / "objects"))
    (native / "searches.py").write_text(_SEARCHES.format(declarations_of(ffi, lib)))


def _add_calendar_data(bundle: Path, packages: Path) -> None:
    (bundle / "babel/locale-data").mkdir()
    for file in packages.glob("babel/locale-data/*.dat"):
        data = pickle.loads(file.read_bytes())
        kept = {key: data[key] for key in _CALENDAR_DATA if key in data}
        (bundle / file.relative_to(packages)).write_bytes(pickle.dumps(kept))


def _copy(files: Iterable[Path], source: Path, target: Path) -> None:
    for file in files:
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _run(*call: str | Path) -> None:
    subprocess.run(call, check=True)
