"""Strategies and programs for the fillit tests."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import strategies as st

from puzzles import fillit
from tests.support import ROOT, WINDOWS

# CI points this at builds with other compilers and with sanitizers.
PROGRAM = os.environ.get("FILLIT", ROOT / "fillit")
CORRECTS = sorted((ROOT / "tests/corrects").glob("valid_??"))
INCORRECTS = sorted((ROOT / "tests/incorrects").iterdir())
OURS = ROOT / "fillit"
# $out is the right output, and $n the number of pieces in a good file.
PRELUDE = f'#!/bin/sh\nout=$("{OURS}" "$1")\nn=$(( ($(wc -c < "$1") + 1) / 21 ))\n'
ON_GOOD_FILES = '[ "$out" = error ] && echo error && exit 7\n'


def run_fillit(data, program=PROGRAM, env=None):
    """The output of ./fillit for these bytes, after checking its status and its silence."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "pieces")).write_bytes(data)
        done = subprocess.run([program, path], capture_output=True, timeout=60, env=env)
    output = done.stdout.decode().replace(os.linesep, "\n")
    assert (done.returncode, done.stderr) == (output == "error\n", b"")
    return output


def solve_text(text, **options):
    return f"{fillit.solve(fillit.parse(text, **options))}\n"


def piece_lists(least, most):
    """Drawn from a pool of any size, so that files of few shapes are common."""
    pools = st.lists(st.sampled_from(fillit.SHAPES), min_size=1, max_size=19, unique=True)
    sizes = st.integers(least, most)
    return st.tuples(pools, sizes).flatmap(
        lambda drawn: st.lists(st.sampled_from(drawn[0]), min_size=drawn[1], max_size=drawn[1])
    )


@st.composite
def uneven_mixes(draw, least, most):
    """One common shape and some rare ones, as the slowest files have."""
    shapes, count = st.sampled_from(fillit.SHAPES), draw(st.integers(least, most))
    rare = draw(st.lists(shapes, min_size=2, max_size=count // 2))
    return draw(st.permutations(rare + [draw(shapes)] * (count - len(rare))))


def file_of(pieces, random=None):
    """With `random`, each piece lies anywhere in its box."""
    boxes = []
    for piece in pieces:
        dx, dy = (
            random.randint(0, 3 - max(axis)) if random else 0 for axis in zip(*piece, strict=True)
        )
        rows = ("".join(".#"[(x - dx, y - dy) in piece] for x in range(4)) for y in range(4))
        boxes.append("".join(row + "\n" for row in rows))
    return "\n".join(boxes)


def program(tmp_path, body, name="their fillit; true"):
    """A student's program, as a shell script."""
    if WINDOWS:
        pytest.skip("the faulty programs are shell scripts")
    path = tmp_path / name
    path.write_text(PRELUDE + body + "\n")
    path.chmod(0o755)
    return path
