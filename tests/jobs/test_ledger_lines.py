"""A ledger's lines are not taken on trust."""

import errno
import json
from codecs import BOM_UTF8
from pathlib import Path

import filelock
import pytest

from puzzles import InputError, tile
from puzzles._cli.main import main
from puzzles._jobs.ledger import Ledger, ledger_path
from tests.tile.maps import rectangle

BOARD = rectangle(4, 3, areas=(tile.Area("a", 1, ((0, 0), (1, 0))),))
POOL = [piece for size in (2, 3, 4) for piece in tile.polyominoes(size)]
GENERATE = ["fillit", "generate", "--seed", "1", "--level", "beginner", "--count", "2", "--out"]


def lines_in(folder):
    (path,) = folder.glob(".*.jsonl")
    return path, path.read_text().splitlines(keepends=True)


def test_a_design_counts_a_repeated_line_once(tmp_path):
    due = tile.design(BOARD, POOL, out=tmp_path)
    path, lines = lines_in(tmp_path)
    path.write_text("".join(lines * 2))
    assert tile.design(BOARD, POOL, out=tmp_path) == due != []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda task, found: [(-1, found)],
        lambda task, found: [(99, [])],
        lambda task, found: [("0", found)],
        lambda task, found: [(task, None)],
        lambda task, found: [(task, found * 2)],
        lambda task, found: [(task, found), (task, found[1:])],
        lambda task, found: [(task, [[63, *found[0][1:]]])],
        lambda task, found: [(task, [[found[0][0], 0, *found[0][2:]]])],
        lambda task, found: [(task, [[found[0][0], 999, found[0][2], 9999]])],
        lambda task, found: [(task, [[*found[0][:2], [7], 9999]])],
        lambda task, found: [(task, [[*found[0][:2], [[1]], 9999]])],
    ],
)
def test_a_design_refuses_an_impossible_line(spoil, tmp_path):
    tile.design(BOARD, POOL, out=tmp_path)
    path, (header, line) = lines_in(tmp_path)
    records = [{"task": task, "found": found} for task, found in spoil(**json.loads(line))]
    path.write_text(header + "".join(json.dumps(record) + "\n" for record in records))
    with pytest.raises(InputError, match=f":{len(records) + 1}:1: this line is damaged"):
        tile.design(BOARD, POOL, out=tmp_path)


@pytest.mark.parametrize(
    ("change", "status"),
    [({}, 0), ({"number": 0}, 2), ({"number": [2]}, 2), ({"number": 2, "text": "#"}, 2)],
)
def test_a_series_refuses_an_impossible_line(change, status, tmp_path):
    main([*GENERATE, str(tmp_path)])
    path, lines = lines_in(tmp_path)
    path.write_text("".join([*lines, lines[1], json.dumps(json.loads(lines[-1]) | change) + "\n"]))
    assert main([*GENERATE, str(tmp_path)]) == status
    assert len(list(tmp_path.glob("*.fillit"))) == 2


def test_a_folder_that_cannot_be_locked_is_named(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(filelock, "lock_descriptor", refuse)
    with pytest.raises(InputError, match=r"cannot lock.*No locks available") as refusal:
        Ledger(tmp_path, "job", {})
    assert refusal.value.file == str(tmp_path)


RECORDS = [{"task": 0}, {"task": 1}]
CLEAN = b'{"format": 1, "job": {}}\n{"task": 0}\n{"task": 1}\n'
RESAVED = {
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "bom": BOM_UTF8 + CLEAN,
    "no last newline": CLEAN.rstrip(),
    "blank lines": b"\n" + CLEAN.replace(b"\n", b"\n \n"),
    "joined to a copy": CLEAN + BOM_UTF8 + CLEAN.replace(b"\n", b"\r\n"),
    "joined to a compact copy": CLEAN + CLEAN.replace(b" ", b""),
}
RESHAPED = {
    "indented": CLEAN.replace(b"{", b"{\n  "),
    "on one line": CLEAN.replace(b"\n", b" "),
    "a list": b"[" + b",".join(CLEAN.splitlines()) + b"]",
    "utf-16": CLEAN.decode().encode("utf-16"),
    "utf-16, high byte first": ("\ufeff" + CLEAN.decode()).encode("utf-16-be"),
}


def ledger_with(data, folder):
    path = Path(ledger_path(folder, "job", {}))
    path.write_bytes(data)
    return path


def resumed(folder, *added):
    with Ledger(folder, "job", {}) as ledger:
        records = list(ledger.records({"task"}))
        for record in added:
            ledger.add(record)
    return records


@pytest.mark.parametrize("form", RESAVED)
def test_a_ledger_that_was_saved_again_loses_nothing(form, tmp_path):
    path = ledger_with(RESAVED[form], tmp_path)
    assert resumed(tmp_path, {"task": 2}) == RECORDS
    assert resumed(tmp_path) == [*RECORDS, {"task": 2}]
    assert path.read_bytes().startswith(RESAVED[form])


@pytest.mark.parametrize("form", RESHAPED)
def test_a_ledger_in_another_form_is_refused_and_left_alone(form, tmp_path):
    path = ledger_with(RESHAPED[form], tmp_path)
    with pytest.raises(InputError, match=":1:1: a ledger has one JSON object on each line"):
        resumed(tmp_path)
    assert path.read_bytes() == RESHAPED[form]


@pytest.mark.parametrize(
    ("data", "kept"), [(CLEAN[:9], 0), (CLEAN[:9] + bytes(9), 0), (CLEAN[:24], 0), (CLEAN[:-2], 1)]
)
def test_only_a_torn_line_is_cut_off(data, kept, tmp_path):
    path = ledger_with(data, tmp_path)
    assert resumed(tmp_path, *RECORDS[kept:]) == RECORDS[:kept]
    assert path.read_bytes() == CLEAN


def test_a_series_knows_its_files_with_other_line_ends(tmp_path):
    main([*GENERATE, str(tmp_path)])
    for path in tmp_path.iterdir():
        path.write_bytes(BOM_UTF8 + path.read_bytes().rstrip().replace(b"\n", b"\r\n"))
    assert main([*GENERATE, str(tmp_path)]) == 0
    assert len(list(tmp_path.glob("*.fillit"))) == 2
