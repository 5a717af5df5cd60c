"""Runs under Pyodide, whose bytecode no other Python can write. Packs each bundle in FOLDER.

Compiling takes most of the time of an import, so it is done here and not on the player's phone.
"""

import gzip
import json
import marshal
import re
import site
import sys
from importlib import invalidate_caches
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from tools.site.bytecode import HEADER_BYTES, compiled
from tools.site.sitecustomize import TABLE

FOLDER = Path(sys.argv[1])
STANDARD_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
# Large, and of no use to a page. What is neither here nor imported below is kept as source.
UNUSED = re.compile(
    r"(_pyrepl|unittest|multiprocessing|xmlrpc|wsgiref|http|sqlite3|xml/dom|xml/sax)/"
    r"|(pdb|bdb|doctest|pydoc|pickletools|_pyio|_pydatetime|imaplib|smtplib|ftplib|mailbox)\."
    r"|(tarfile|optparse|trace|pstats|profile|cProfile|plistlib|socketserver|poplib|wave)\."
    r"|(modulefinder|compileall|timeit|tabnanny|pyclbr|zipapp|fileinput|filecmp|symtable)\."
    r"|email/|importlib/metadata/|urllib/request\."
    # The interpreter holds these itself.
    r"|importlib/_bootstrap|(os|site|codecs|ntpath|posixpath|zipimport|_collections_abc)\.py"
    r"|encodings/(cp|iso|mac|euc|koi)"
)
# Python needs these before it can read a table.
BEFORE_TABLES = re.compile(
    r"encodings/|importlib/(__init__|machinery)\.|(sitecustomize|types|warnings|_py_warnings)\."
)


def use_everything() -> None:
    """Shows what gets imported, and fails the build if the site would not work."""
    from puzzles._play.wire import games
    from puzzles._tile.model.calendar.dates import parse_date
    from puzzles._web.worker import answer

    def ask(game: str, **question: object) -> object:
        last = json.loads(answer(game, json.dumps(question), len, lambda: True))
        if "result" not in last:
            raise RuntimeError(f"{game} cannot answer {question['type']}: {last}")
        return last["result"]

    for game in (each["name"] for each in games()):
        for kind in ("names", "lessons"):
            ask(game, type=kind)
        reply = ask(game, type="builtin")
        assert isinstance(reply, dict)
        for kind in ("survey", "files"):
            ask(game, type=kind, position=reply["position"])
        ask(game, type="move", position=reply["position"], gesture={"action": "hint"})
    ask("fold", type="print", challenges=[], new={"count": 1, "level": "beginner"})
    calendar = ask("tile", type="builtin")
    assert isinstance(calendar, dict)
    ask("tile", type="leaflet", position=calendar["position"], dates="2027-05-03")
    parse_date("3. Mai 2027", language="de")


def pack_bundle(bundle: Path) -> None:
    """In the form that static/site/bundle.js reads. Its files are installed here too."""
    paths = sorted(path for path in bundle.rglob("*") if path.is_file())
    files = dict(compiled(str(path.relative_to(bundle)), path.read_bytes()) for path in paths)
    for file, data in files.items():
        installed = Path(site.getsitepackages()[0], file)
        installed.parent.mkdir(parents=True, exist_ok=True)
        installed.write_bytes(data)
    invalidate_caches()
    files = with_table(files)
    sizes = json.dumps({file: len(data) for file, data in files.items()})
    write_packed(bundle.name, b"".join([sizes.encode(), b"\n", *files.values()]))


def pack_standard_library() -> None:
    """A zip that is packed as a whole is smaller, and Python need not inflate each file."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    imported = {spec.origin for spec in specs if spec}
    files = dict([compiled("sitecustomize.py", Path("tools/site/sitecustomize.py").read_bytes())])
    with ZipFile(STANDARD_LIBRARY) as whole:
        for file in whole.namelist():
            if f"{STANDARD_LIBRARY}/{file}" in imported:
                files.update([compiled(file, whole.read(file))])
            elif not UNUSED.match(file):
                files[file] = whole.read(file)
    archive = BytesIO()
    with ZipFile(archive, "w") as kept:
        for file, data in with_table(files).items():
            kept.writestr(ZipInfo(file), data)  # With no date, which would vary.
    write_packed("standard-library", archive.getvalue())


def with_table(files: dict[str, bytes]) -> dict[str, bytes]:
    """The same files, with the compiled modules moved into the table of sitecustomize.py."""
    modules, others = {}, {}
    for file, data in files.items():
        if file.endswith(".pyc") and not BEFORE_TABLES.match(file):
            name = file.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
            modules[name] = file, data[HEADER_BYTES:]
        else:
            others[file] = data
    return others | {TABLE: marshal.dumps(modules)}


def write_packed(name: str, data: bytes) -> None:
    """Not named `.gz`, which some hosts would have the browser inflate on the way."""
    (FOLDER / f"{name}.bundle").write_bytes(gzip.compress(data, 9, mtime=0))


for folder in sorted(path for path in FOLDER.iterdir() if path.is_dir()):
    pack_bundle(folder)
use_everything()
pack_standard_library()
