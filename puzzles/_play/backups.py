"""The file of "Back up everything". The page writes it, and merges it once it has passed here."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from puzzles._core.errors import InputError, quote
from puzzles._core.json import decode_json
from puzzles._play.context import Context
from puzzles._play.packed import unpacked
from puzzles._protocol.position import KeptPosition, Refusal
from puzzles._registry import PUZZLES

MAX_BACKUP_BYTES = 16 << 20  # A browser keeps about 5 million characters for a site.

Id = Annotated[str, Meta(pattern="^(builtin|folder|generated|mine)/")]


class Change(Struct, forbid_unknown_fields=True):
    """What turns a position into its neighbour in the history. None removes a field or setting."""

    name: str | UnsetType = UNSET
    challenge: str | UnsetType = UNSET
    answer: str | None = None
    settings: dict[str, str | None] | None = None
    tour: str | None = None
    step: int | None = None
    assisted: bool | None = None
    version: Literal[1] | None = None


class Mark(Struct, forbid_unknown_fields=True):
    challenge: str
    cost: int
    text: str


class Record(Struct, forbid_unknown_fields=True):
    """What the browser keeps of a challenge. static/history.js says what each field means."""

    position: KeptPosition
    past: list[Change]
    future: list[Change]
    marks: list[Mark]
    time: Annotated[int, Meta(ge=0, le=2**50)]
    standing: Literal["", "begun", "helped", "draft"] = ""
    origin: Id | None = None
    offshoot: tuple[Id, int] | None = None


class Entry(Struct, forbid_unknown_fields=True):
    """`deleted` says why it is under "Recently deleted", if it is."""

    game: str
    id: Id
    record: Record
    deleted: Literal["challenge", "undone"] | None = None


class Heading(Struct):
    format: Literal["puzzles backup"]
    version: int


class Backup(Heading, forbid_unknown_fields=True):
    """Every release must read version 1."""

    entries: list[Entry]


def check_backup(data: bytes, context: Context) -> None:
    try:
        text = unpacked(data, MAX_BACKUP_BYTES)
        if (version := decode_json(text, Heading).version) != 1:
            raise InputError(f"it is of version {version}, and this page reads only version 1")
        for entry in decode_json(text, Backup).entries:
            context.control.poll()
            _check(entry, context._replace(name=entry.game))
    except InputError as error:
        message = f"this is no whole backup, so nothing was changed: {error.message}"
        raise InputError(message, error.line, error.column) from None


def _check(entry: Entry, context: Context) -> None:
    """A challenge may have been deleted because it could not be read, so those are not tried."""
    if entry.game not in PUZZLES:
        raise InputError(f"there is no puzzle {quote(entry.game)}")
    try:
        if not entry.deleted:
            context.game(entry.record.position).verify()
    except (InputError, Refusal) as error:
        raise InputError(f"{quote(entry.id)} cannot be read: {error.args[0]}") from None
