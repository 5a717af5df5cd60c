"""Compiles a module for the site, without what only its readers need."""

import ast
import marshal
from importlib.util import MAGIC_NUMBER

HEADER_BYTES = 16  # Of a .pyc file. Only the number at its start is read.
# Pyodide's own modules build their docstrings from each other's while they are imported.
_KEPT_WHOLE = ("pyodide/", "_pyodide/")


def compiled(file: str, data: bytes) -> tuple[str, bytes]:
    """The name and the content of what the site holds in place of this file."""
    if not file.endswith(".py"):
        return file, data
    tree = ast.parse(data, file)
    if not file.startswith(_KEPT_WHOLE):
        for node in ast.walk(tree):
            _drop_docstring(node)
            if file.startswith("puzzles/"):
                _drop_signature_types(node)
    code = compile(tree, file, "exec", dont_inherit=True)
    return f"{file}c", MAGIC_NUMBER.ljust(HEADER_BYTES, b"\0") + marshal.dumps(code)


def _drop_docstring(node: ast.AST) -> None:
    """It is left empty, as some modules add to theirs. `optimize=2` would drop assertions too."""
    if not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
        return
    match node.body:
        case [ast.Expr(ast.Constant(str()) as docstring), *_]:
            docstring.value = ""


def _drop_signature_types(node: ast.AST) -> None:
    """Each signature's would be compiled as a function. Those of fields stay, for msgspec."""
    if isinstance(node, ast.arg):
        node.annotation = None
    elif isinstance(node, ast.FunctionDef):
        node.returns = None
