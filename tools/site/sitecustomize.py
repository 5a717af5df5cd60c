"""Python runs this as it starts in the site's worker, and then imports from tables in memory.

Finding and reading several hundred files would take much of the start, as each call to the file
system goes through JavaScript. compile.py writes the tables.
"""

import gc
import marshal
import os
import sys
from importlib.machinery import ModuleSpec, SourcelessFileLoader
from types import CodeType

TABLE = "modules.table"  # By a module's name: its file's name, and its marshalled code.


class _Loader(SourcelessFileLoader):
    """`path` is where the module's file would lie, so a package finds its data beside that."""

    def __init__(self, name: str, path: str, code: bytes) -> None:
        super().__init__(name, path)
        self._code = code

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self._code)
        return code


class _Finder:
    def __init__(self, folder: str, table: bytes) -> None:
        self._folder = folder
        self._modules: dict[str, tuple[str, bytes]] = marshal.loads(table)

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        file, code = self._modules[name]
        path = f"{self._folder}/{file}"
        spec = ModuleSpec(name, _Loader(name, path, code), origin=path)
        spec.has_location = True
        if file.endswith("/__init__.pyc"):
            spec.submodule_search_locations = [os.path.dirname(path)]
        return spec


def take_table(folder: str) -> None:
    """Imports from the table that a bundle has just put in this folder."""
    with open(f"{folder}/{TABLE}", "rb") as table:
        sys.meta_path.insert(0, _Finder(folder, table.read()))
    os.remove(f"{folder}/{TABLE}")
    sys.path_importer_cache.pop(folder, None)


if __name__ == "sitecustomize":
    gc.disable()  # Imports leave no garbage. puzzles/_web/worker.py enables it after them.
    _library = os.path.dirname(__file__)
    _table = __spec__.loader.get_data(f"{_library}/{TABLE}")  # type: ignore[union-attr]
    sys.meta_path.insert(0, _Finder(_library, _table))
