"""A ledger's lines are not taken on trust."""

import errno
import json

import filelock
import pytest

from puzzles import InputError, tile
from puzzles._cli.main import main
from puzzles._jobs.ledger import Ledger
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
