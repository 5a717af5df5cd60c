"""Runs under Pyodide, whose bytecode no other Python can write. Packs each bundle in FOLDER.

Compiling takes most of the time of an import, so it is done here and not on the player's phone.
"""

import json
import marshal
import re
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from compression import zstd

from tools.site.install import install

FOLDER = Path(sys.argv[1])
STANDARD_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
# Large, and of no use to a page. What is neither here nor imported below is kept as source.
UNUSED = re.compile(
    r"(_pyrepl|unittest|multiprocessing|xmlrpc|wsgiref|http|sqlite3|xml/dom|xml/sax)/"
    r"|(pdb|bdb|doctest|pydoc|pickletools|_pyio|_pydatetime|imaplib|smtplib|ftplib|mailbox)\."
    r"|encodings/(cp|iso|mac|euc|koi)"
)


def compiled(file: str, data: bytes) -> tuple[str, bytes]:
    if not file.endswith(".py"):
        return file, data
    code = compile(data, file, "exec", dont_inherit=True)
    return f"{file}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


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
    ask("fold", type="print", challenges=[["", {"type": "generate", "level": "beginner"}]])
    calendar = ask("tile", type="builtin")
    assert isinstance(calendar, dict)
    ask("tile", type="leaflet", position=calendar["position"], dates="2027-05-03")
    parse_date("3. Mai 2027", language="de")


def pack_bundle(bundle: Path) -> None:
    """This is a third smaller than a zip, and quicker."""
    paths = sorted(path for path in bundle.rglob("*") if path.is_file())
    files = dict(compiled(str(path.relative_to(bundle)), path.read_bytes()) for path in paths)
    packed = zstd.compress(marshal.dumps(files), 16)
    bundle.with_suffix(".bundle").write_bytes(packed)
    install(packed)


def pack_standard_library() -> None:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    imported = {spec.origin for spec in specs if spec}
    with ZipFile(STANDARD_LIBRARY) as whole, ZipFile(FOLDER / "python_stdlib.zip", "w") as packed:
        for file in whole.namelist():
            data = whole.read(file)
            if f"{STANDARD_LIBRARY}/{file}" in imported:
                file, data = compiled(file, data)
            elif UNUSED.match(file):
                continue
            packed.writestr(ZipInfo(file), data, ZIP_DEFLATED, 9)  # With no date, which would vary.


for folder in sorted(path for path in FOLDER.iterdir() if path.is_dir()):
    pack_bundle(folder)
use_everything()
pack_standard_library()
