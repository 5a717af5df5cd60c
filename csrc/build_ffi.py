"""Describes the extension to cffi. Each folder csrc/NAME declares its interface in NAME/NAME.h."""

import re
from pathlib import Path

from cffi import FFI

ROOT = Path("csrc")
PROGRAM = "fillit"
FOLDERS = sorted(
    (path.parent for path in ROOT.glob("*/*.h") if path.stem == path.parent.name != PROGRAM),
    key=lambda folder: (folder.name != "base", folder.name),
)
HEADERS = [folder / f"{folder.name}.h" for folder in FOLDERS]
SOURCES = sorted(str(path) for folder in FOLDERS for path in folder.rglob("*.c"))

ffibuilder = FFI()
for header in HEADERS:
    ffibuilder.cdef(re.sub(r"(?m)^#.*$", "", header.read_text(encoding="utf-8")))
ffibuilder.cdef('extern "Python" bool poll_from_python(struct control *);')
ffibuilder.set_source(
    "puzzles._native.searches",
    "\n".join(f'#include "{header.relative_to(ROOT).as_posix()}"' for header in HEADERS),
    sources=SOURCES,
    depends=sorted(str(path) for path in [*ROOT.rglob("*.h"), ROOT / "flags.txt"]),
    # Python's own flags include -fwrapv, which ./fillit is built without and which slows loops.
    extra_compile_args=[*(ROOT / "flags.txt").read_text(encoding="utf-8").split(), "-fno-wrapv"],
)
