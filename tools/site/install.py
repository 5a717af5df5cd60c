"""Unpacks a bundle under Pyodide. The worker runs this file before it has any other of ours."""

import marshal
import os
import site
import sys

from compression import zstd


def install(bundle: bytes) -> None:
    packages = site.getsitepackages()[0]
    for file, data in marshal.loads(zstd.decompress(bundle)).items():
        os.makedirs(os.path.dirname(path := f"{packages}/{file}"), exist_ok=True)
        with open(path, "wb", buffering=0) as copy:
            copy.write(data)
    sys.path_importer_cache.pop(packages, None)
