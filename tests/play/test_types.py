"""The page's types.d.ts against what the server really sends."""

import re

import pytest
from msgspec import inspect

from puzzles._play.context import Reply
from puzzles._play.prospects import Prospect
from puzzles._play.requests import Book, Listing, Rule
from puzzles._protocol.view import File, Pattern, Survey
from tests.support import ROOT

SOURCE = (ROOT / "puzzles/_web/static/types.d.ts").read_text()
ALIASES = dict(re.findall(r"^type (\w+) = (.*?);$(?!\n[ }])", SOURCE, re.MULTILINE | re.DOTALL))
PAGE_NAMES = {"File": "SavedFile"}  # The browser has a File of its own.
PARTLY_READ = {"KeptPosition", "Notice"}
PLAIN = {inspect.StrType: "string", inspect.IntType: "number", inspect.BoolType: "boolean"}
PLAIN[inspect.BytesType] = "string"  # In base64.
PLAIN[inspect.DateType] = "string"


def spelled(kind, structs):
    """The type in TypeScript. The structs that it mentions are added to `structs`."""
    match kind:
        case inspect.StructType():
            name = PAGE_NAMES.get(kind.cls.__name__, kind.cls.__name__)
            fields = {field.name: spelled(field.type, structs) for field in kind.fields}
            structs[name] = fields | ({"type": f'"{kind.tag}"'} if kind.tag else {})
            return name
        case inspect.UnionType():
            return " | ".join(spelled(each, structs) for each in kind.types)
        case inspect.LiteralType():
            return " | ".join(sorted(f'"{value}"' for value in kind.values))
        case inspect.CollectionType():
            return spelled(kind.item_type, structs) + "[]"
        case inspect.DictType():
            return f"Record<string, {spelled(kind.value_type, structs)}>"
        case inspect.TupleType():
            return "Cell" if isinstance(kind.item_types[0], inspect.IntType) else "Point"
        case inspect.CustomType():
            return kind.cls.__name__
        case inspect.NoneType():
            return "null"
    return PLAIN[type(kind)]


def declared(name):
    base, _, body = ALIASES[name].partition("{")
    fields = declared(base.strip(" &")) if base else {}
    for field, kind in re.findall(r"(\w+)\??: ([^;}]+?)\s*[;}]", body):
        kind = re.sub("Tone|Widget", lambda alias: ALIASES[alias[0]], kind)
        fields[field] = " | ".join(sorted(kind.split(" | "))) if '"' in kind else kind
    return fields


STRUCTS = {}
for root in (Reply, Survey, File, Pattern, Listing, Rule, Book, Prospect):
    spelled(inspect.type_info(root), STRUCTS)


@pytest.mark.parametrize("name", STRUCTS)
def test_the_page_declares_what_the_server_sends(name):
    page, server = declared(name), STRUCTS[name]
    assert page
    assert page == ({field: server[field] for field in page} if name in PARTLY_READ else server)
