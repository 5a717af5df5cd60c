"""Every Python reader, with files to start from. A reader may raise InputError and nothing else."""

import json
import zlib
from base64 import urlsafe_b64encode
from contextlib import suppress
from functools import partial
from pathlib import Path

from puzzles import Control, InputError, SearchStopped, fillit, laser, river, tile, to_svg
from puzzles._play.backups import check_backup
from puzzles._play.context import Context
from puzzles._play.requests import Follow
from puzzles._play.shelf import Shelf
from puzzles._protocol.position import Refusal
from puzzles._registry import PUZZLES, puzzle_type
from puzzles._tile.commands.designing import _read_pool
from puzzles._tile.model.calendar.spans import parse_days

RELEASED = Path(__file__).parents[1] / "released"
LINKS = {
    "tile": [
        "tile/a-puzzle-a-day/2027-01-01",
        r'{"name": "a", "challenge": "board:\na b .\narea die: a b\npieces: I2\n", '
        '"rules": ["no-flip"], "choices": {"leave die": "1"}}',
    ]
}


def read_challenge(puzzle, data):
    challenge = puzzle.parse(data)
    assert puzzle.parse(puzzle.format(challenge)) == challenge
    puzzle.draw(challenge, None)
    with suppress(SearchStopped):
        puzzle.solve(challenge, control=Control(0.01))


def read_answer(puzzle, challenge, data):
    answer = puzzle.parse_answer(challenge, data)
    puzzle.check(challenge, answer, control=Control())
    puzzle.format_answer(challenge, puzzle.hint(challenge, answer, control=Control()).position)
    puzzle.draw(challenge, answer)


PICTURES = [
    "name: Notch\nmoves: turn\ngaps: yes\nboard:\n....\n.#..\npieces: L3 x0-2, size 2 any\n"
    "piece hook x1-2:\n##\n#.\nplaced:\nhook1 hook1 . .\nhook1 # . .\n",
    "grid: hex\nboard:\n  a   b   .\nc   #   d\narea die: a d\npieces: dihexes x2\n",
    "grid: triangle\nboard:\n^v^\nv^v\npiece x2:\n^v^\n",
    "language: de\nboard:\nMo Di Mi Do\nFr Sa So\npieces: I3 x2\n",
    "grid: cube\nboard:\n.. | ..\n.. | .#\npieces: L3\npiece screw:\n#.\n##\n\n#.\n..\n"
    "placed:\nrr | ..\nr. | .#\n",
    "grid: ball\nboard:\n. . .\n. . .\n. . .\n\n . .\n . .\n\n  .\npieces: I2 any, L3 x2\n"
    "clues:\nL3 . . | . . | I2\n. . . | . .\n. . .\n",
    "board:\noooo\noooo\nooox\npieces:\nAA\nAA\n\nbbb\nb\n\nccc\nclues:\n0,0,0,0\n0,0,0,0\nA,0,0\n",
    "board: 4x3\npieces: L4 x2, O4\nplaced:\ndark red dark red x x\ndark red dark red x x\nxxxx\n",
]
TOYS = [
    "grid: cube\nboard:\n3 2 1\n10 . 0\npieces: L3 any\n",
    "grid: cube\nboard:\n3,2,1\n2,,1\npieces: soma\n",
    "grid: cube\nboard:\n33 3\n-221\n2222\npieces: 5a, tetracubes x0-1\n",
    "grid: ball\nboard:\n. . .\n . .\n  .\n\n. .\n .\n\n.\npieces: I2 x2\npiece x2:\n# #\n #\n",
    "board: tetrahedron 2\npieces: dihexes x2\nplaced:\na a | .\n .\n",
    "grid: triangle-ball\nboard:\n . . | . #\n. .  |  . .\npieces: I1 any\n",
    "board: 4x3\npieces: L4 orange, O4\npiece hook:\n##\n#.\ncolour: red\ncolours: O4 #f80\n",
    "board: 4x2\npieces: light blue L4 x2, red L4\ncolours: dark green: L4\n",
    "board: pyramid 5\npieces: kanoodle\n",
    "board: 8x7\ngrid: hex\npieces: kanoodle-extreme x0-1\n",
    "board: 7x7\npieces: kanoodle x2 iq-puzzler-pro\n",
]
POOLS = ["moves: flip\npieces: L4 x2, size 3\n", "pieces\npiece\n0,0-2,1\nend piece\nend pieces\n"]


def read_picture(data):
    """Writing may drop an empty margin, so it is the second text that must come back."""
    challenge = tile.parse(data)
    again = tile.parse(tile.format(challenge))
    assert tile.parse(tile.format(again)) == again
    assert (len(again.board), len(again.areas)) == (len(challenge.board), len(challenge.areas))
    to_svg(tile.draw(challenge))
    with suppress(SearchStopped):
        first = [area.first for area in challenge.areas]
        tile.solve(challenge, leave=first, control=Control(0.01))


def read_shorthand(data):
    """The board comes before a semicolon, and each entry of the pieces after one."""
    board, *pieces = data.decode(errors="replace").split(";")
    tile.format(tile.puzzle(board, pieces))


def read_link(name, data):
    """JSON is packed first, or no change to it would get past the checksum."""
    packed = f"{name}/v1/{urlsafe_b64encode(zlib.compress(data)).decode()}"
    link = packed if data.startswith(b"{") else data.decode(errors="replace")
    try:
        Follow(link).answer(Context(name, Shelf(None), Control()))
    except Refusal as refusal:
        raise InputError(str(refusal)) from None


def read_backup(data):
    check_backup(zlib.compress(data), Context("tile", Shelf(None), Control()))


def all_targets():
    """Pairs of a reader and its sample files."""
    for name in PUZZLES:
        puzzle = puzzle_type(name)()
        challenge = puzzle.generate(1, control=Control())
        samples = [puzzle.format(challenge)]
        if module := {"river": river, "laser": laser}.get(name):
            samples.append(module.format_json(challenge))
        if name == "tile":
            samples.append(tile.format(tile.builtin("weekday-monday")))
        yield partial(read_challenge, puzzle), samples
        solution = puzzle.solve(challenge, control=Control())
        answers = [puzzle.format_answer(challenge, solution)]
        answers.append(json.dumps(puzzle.answer_fields(challenge, solution)))
        yield partial(read_answer, puzzle, challenge), answers
        link = {"name": "shared", "challenge": samples[0], "answer": answers[0]}
        yield partial(read_link, name), [json.dumps(link), f"{name}/new", *LINKS.get(name, ())]
    yield read_backup, [(RELEASED / "backup-1.json").read_text(encoding="utf-8")]
    yield read_picture, [*PICTURES, tile.format(tile.builtin("hex-calendar"))]
    yield read_picture, TOYS
    for name in "soma", "tetrahedron":
        solid = tile.builtin(name)
        yield partial(read_answer, puzzle_type("tile")(), solid), [str(tile.solve(solid))]
    yield partial(_read_pool, tile.builtin("pentomino-6x10"), "flip"), POOLS
    yield read_shorthand, ["3x3;##;#.#\n###", "...\n.#.;L3 red;I2", "2x2x2;##|#.;soma"]
    yield partial(fillit.parse, strict=True), [fillit.format(fillit.builtin("beginner-01"))]
    dates = ["Friday 25th of December 2026", "2026-12-25", "Feb 29", "tomorrow"]
    yield lambda data: tile.parse_date(data.decode(errors="replace")), dates
    spans = ["2027-03-15..2027-04-30", "March 2027", "Dec 1 to Jan 6"]
    yield lambda data: parse_days(data.decode(errors="replace")), spans


def feed(reader, data):
    with suppress(InputError):
        reader(data)
