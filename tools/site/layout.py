"""Names the site's files after their content, so that no cache can mix two builds."""

import json
import shutil
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from puzzles._play.wire import games
from tools.site import page
from tools.site.bundles import LATER

Files = dict[str, bytes]


def laid_out(own: Files, python: Files, plain: Files) -> Files:
    """`python` changes seldom, and an update then spares it. `plain` files keep their names."""
    own_folder, python_folder = f"page-{_digest(own)}", f"python-{_digest(python)}"
    files = {
        **{f"{own_folder}/{name}": data for name, data in own.items()},
        **{f"{python_folder}/{name}": data for name, data in python.items()},
        **plain,
    }
    build = {
        "games": games(),
        "python": f"{python_folder}/",
        "puzzles": f"{own_folder}/puzzles.bundle",
        "later": {package: f"{python_folder}/{bundle}.bundle" for package, bundle in LATER.items()},
    }
    script = page.SERVICE_WORKER.read_text(encoding="utf-8")
    name = _digest(files | {"page": page.index(own_folder, build), "script": script.encode()})
    hashes = {path: f"sha256-{_hash(data)}" for path, data in sorted(files.items())}
    listing = json.dumps({"name": name, "files": hashes}, indent=2)
    return files | {
        "index.html": page.index(own_folder, build | {"name": name}),
        "service-worker.js": page.replaced_once(script, 'JSON.parse("{}")', listing).encode(),
    }


def write(files: Files, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _hash(data: bytes) -> str:
    return b64encode(sha256(data).digest()).decode()


def _digest(files: Files) -> str:
    listing = sorted((name, _hash(data)) for name, data in files.items())
    return sha256(repr(listing).encode()).hexdigest()[:12]
