"""The record of a long job's finished tasks, from which it resumes.

A ledger is a dotfile of JSON lines. The first is `{"format": 1, "job": ...}` and each other is one
record. A line counts once all of it is on disk, so a kill loses only the line being written.
"""

import json
import os
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from typing import Any, BinaryIO, Self

from puzzles._core.errors import InputError
from puzzles._core.files import writing

FORMAT = 1

_DAMAGED = "this line is damaged or from a later release: delete the file to start anew"
_RESHAPED = (
    "a ledger has one JSON object on each line, in UTF-8, and this line is none: "
    "save it in that form again, or delete the file to start anew"
)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def ledger_path(folder: str | os.PathLike[str], name: str, job: Mapping[str, Any]) -> str:
    return os.path.join(folder, f".{name}-{digest(_described(job))}.jsonl")


def _described(job: Mapping[str, Any]) -> str:
    return json.dumps(job, sort_keys=True, default=sorted)


class Ledger:
    """Each job has a file of its own in `folder`. With no folder, nothing is kept."""

    def __init__(
        self, folder: str | os.PathLike[str] | None, name: str, job: Mapping[str, Any]
    ) -> None:
        self._file: BinaryIO | None = None
        if folder is None:
            return
        self._header = {"format": FORMAT, "job": json.loads(_described(job))}
        self._path = ledger_path(folder, name, job)
        if os.path.isfile(folder):
            raise InputError("this is a file, and a folder is wanted", file=os.fspath(folder))
        with writing(folder):
            os.makedirs(folder, exist_ok=True)
            self._file = open(self._path, "a+b")  # noqa: SIM115
        from filelock import lock_descriptor  # Slow to import.

        try:
            if lock_descriptor(self._file.fileno(), blocking=False):
                return
            message = "the same job is running here already"
        except OSError as error:
            message = f"cannot lock a file in this folder: {error.strerror}; choose another folder"
        self._file.close()
        raise InputError(message, file=os.fspath(folder))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            self._file.close()

    def records(
        self, *shapes: set[str], is_sound: Callable[[dict[str, Any]], bool] = bool
    ) -> Iterator[dict[str, Any]]:
        """What earlier runs finished. Read before adding.

        A record is refused unless it has one of these sets of keys and `is_sound`. One that is
        there twice, as after two copies of a ledger were joined, is given once.
        """
        if not self._file:
            return
        seen = set[bytes]()
        for number, line in self._whole_lines(self._file):
            record = _decoded(line)
            mark = sha256(json.dumps(record, sort_keys=True).encode()).digest()
            if mark in seen:
                continue
            is_first = not seen
            seen.add(mark)
            if record == self._header:
                continue
            if is_first:
                raise InputError(_DAMAGED if record else _RESHAPED, number, file=self._path)
            if set(record) not in shapes or not is_sound(record):
                advice = ", or just the line to have its task done again"
                raise InputError(_DAMAGED + advice, number, file=self._path)
            yield record
        if not seen:
            self.add(self._header)

    def add(self, record: Mapping[str, Any]) -> None:
        if self._file:
            with writing(self._path):
                self._file.write(_encoded(record) + b"\n")
                self._file.flush()
                os.fsync(self._file.fileno())

    def _whole_lines(self, file: BinaryIO) -> Iterator[tuple[int, bytes]]:
        """Those that are not blank, with their numbers. Once all are taken, the file is left ready
        for another: a line that a kill tore is cut off, and a whole one gets its line end."""
        file.seek(0)
        start, has_content = 0, False
        lines = (line for chunk in file for line in chunk.splitlines(keepends=True))
        for number, line in enumerate(lines, 1):
            content = line.removeprefix(BOM_UTF8).strip()
            is_ended = line.endswith((b"\n", b"\r"))
            if not is_ended and self._is_torn(content, is_first=not has_content):
                file.truncate(start)
                return
            if content:
                has_content = True
                yield number, content
            if not is_ended:
                with writing(self._path):
                    file.write(b"\n")
                    file.flush()
                return
            start += len(line)

    def _is_torn(self, line: bytes, is_first: bool) -> bool:
        """A first line that is not the start of ours may be a whole ledger in another form."""
        if _decoded(line):
            return False
        written = line.rstrip(b"\0")  # A power cut can leave zeros.
        return not is_first or _encoded(self._header).startswith(written)


def _encoded(record: Mapping[str, Any]) -> bytes:
    return json.dumps(record).encode()


def _decoded(line: bytes) -> dict[str, Any]:
    """Empty, if the line is no JSON object, or repeats a key."""
    try:
        record = json.loads(line.decode(), object_pairs_hook=_with_unique_keys)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def _with_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a key is repeated")
    return fields
