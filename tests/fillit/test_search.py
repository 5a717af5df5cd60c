"""The search against independent solvers, against itself with shortcuts off, and against caps."""

import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, fillit
from tests.fillit.support import (
    CORRECTS,
    file_of,
    piece_lists,
    run_fillit,
    solve_text,
    uneven_mixes,
)
from tests.oracles import fillit as oracle
from tests.oracles import fillit_confirm, fillit_sat
from tests.support import ROOT, WINDOWS

SHORTCUTS = {
    name: int(mask)
    for name, mask in re.findall(
        r"SHORTCUT_(\w+) = (\d+)", (ROOT / "csrc/pack/problem.h").read_text()
    )
}


@settings(max_examples=150)
@given(piece_lists(1, 6), st.randoms())
def test_small_files_match_plain_backtracking(pieces, random):
    text = file_of(pieces, random)
    assert run_fillit(text.encode()) == solve_text(text) == oracle.solve(text)


@settings(max_examples=60)
@given(piece_lists(12, 26), st.randoms())
def test_large_files_are_legal_wherever_pieces_sit_in_their_boxes(pieces, random):
    output = run_fillit(file_of(pieces, random).encode())
    assert output == solve_text(file_of(pieces))
    rows = output.split()
    for letter, piece in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", pieces, strict=False):
        cells = {(x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at == letter}
        assert cells in oracle.positions(piece, len(rows))


@pytest.mark.parametrize("path", CORRECTS[:8], ids=lambda path: path.name)
def test_small_reference_answers_are_right(path):
    assert oracle.solve(path.read_text()) == path.with_suffix(".out").read_text()


@pytest.mark.parametrize("seed", range(8))
def test_large_files_of_few_shapes_match_cp_sat(seed):
    text = fillit.format(fillit.generate(seed, pieces=17 + seed * 9 // 7, shapes=1 + seed % 3))
    assert solve_text(text) == fillit_sat.solve(text)


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        ("AA../AAC./.CCC/BBBB/", "confirmed"),
        ("BBBB/AA../AAC./.CCC/", "wrong: it is false that A lies no earlier"),
        ("AA.C./AACCC/BBBB./...../...../", "wrong: it is false that side 4 is too small"),
        ("AAC../AACC./...../...../BBBB./", "wrong: it is no packing"),
        ("AA.../AA.../BBBB./.C.../CCC../", "wrong: it is false that C lies no earlier"),
    ],
)
def test_cp_sat_confirms_only_the_first_packing(output, verdict):
    text = file_of(fillit.SHAPES[shape] for shape in (2, 0, 5))
    assert fillit_confirm.judge(text, output.replace("/", "\n"), 60).startswith(verdict)


@pytest.fixture(scope="module")
def solve_without(tmp_path_factory):
    """Runs a build of ./fillit with the named shortcuts off. Quick tries are always off and
    surveys come at once, or small files would be settled before the later rules had a turn."""
    if WINDOWS:
        pytest.skip("it needs a C compiler")
    program = tmp_path_factory.mktemp("shortcuts") / "fillit"
    flags = [*(ROOT / "csrc/flags.txt").read_text().split(), "-include", "tests/c/pack_switches.h"]
    sources = [*ROOT.glob("csrc/pack/*.c"), *ROOT.glob("csrc/fillit/*.c")]
    subprocess.run(["cc", *flags, "-O1", *sources, "-o", program], cwd=ROOT, check=True)

    def solve(text, *names):
        mask = sum(SHORTCUTS[name] for name in {"QUICK_TRIES", *names})
        return run_fillit(text.encode(), program, env={"SHORTCUTS_OFF": str(mask)})

    return solve


@settings(max_examples=30)
@given(pieces=piece_lists(1, 12) | uneven_mixes(8, 12))
def test_no_shortcut_changes_an_answer(solve_without, pieces):
    text = file_of(pieces)
    expected = solve_text(text)
    for name in SHORTCUTS:
        assert solve_without(text, name) == expected, name
    if len(pieces) <= 8:
        assert solve_without(text, *SHORTCUTS) == expected


@settings(max_examples=12)
@given(pieces=piece_lists(15, 26) | uneven_mixes(15, 21))
def test_the_late_shortcuts_change_no_answer_on_large_files(solve_without, pieces):
    text = file_of(pieces)
    expected = solve_text(text)
    for name in (
        *("ZONES", "HALVES", "EIGHTHS", "SURVEYS", "SINGLING_OUT"),
        *("TORUS", "ANY_MIX", "QUICK_TRIES", "NARROW_BOARD", "AVX2"),
    ):
        assert solve_without(text, name) == expected, name


@pytest.mark.parametrize(("shapes", "cap"), [(19, 400_000), (6, 2_000_000), (3, 5_000_000)])
def test_node_counts_stay_under_their_caps(shapes, cap):
    control = Control()
    for seed in range(100):
        fillit.solve(fillit.generate(seed, pieces=17 + seed % 10, shapes=shapes), control=control)
    assert control.nodes <= cap


def test_every_file_of_one_shape_is_a_small_search():
    for shape in fillit.SHAPES:
        for copies in range(1, 27):
            control = Control()
            fillit.solve(fillit.Challenge([shape] * copies), control=control)
            assert control.nodes <= 100_000


@pytest.mark.parametrize("odd_one", [2, 9])
def test_bars_and_squares_that_only_a_colouring_rules_out(odd_one):
    pieces = [fillit.SHAPES[shape] for shape in [odd_one] + [0] * 9 + [1] * 7 + [2] * 7]
    assert fillit.solve(fillit.Challenge(pieces), control=Control(max_nodes=200_000)).side == 11


def test_shapes_of_which_no_mix_fits():
    challenge = fillit.Challenge(fillit.SHAPES[s] for s in [15] * 6 + [4, 5] * 8 + [14] * 4)
    control = Control()
    assert fillit.solve(challenge, control=control).side == 12
    assert control.nodes <= 3_000_000


@pytest.mark.parametrize(
    ("shapes", "cap"),
    [
        ("9 10 11 11 11 10 14 7 11 11 10 7 11 12 11 11 11 7 12 5 11 12 17 14", 2_000_000),
        ("7 14 1 14 12 12 7 12 1 12 17 12 12 7 12 10 12 1 12 12 12 12 10", 4_000_000),
        ("18 13 16 16 1 14 16 13 11 16 16 11 18 9 16 16 16 0 16 16 16 1 16 4", 7_000_000),
    ],
    ids=["many hard refusals", "cells that weigh nothing", "ever earlier packings"],
)
def test_bred_files_stay_under_their_caps(shapes, cap):
    challenge = fillit.Challenge(fillit.SHAPES[int(shape)] for shape in shapes.split())
    assert fillit.solve(challenge, control=Control(max_nodes=cap)).side == 10


def test_a_mix_may_leave_out_a_shape_that_has_no_room_left():
    challenge = fillit.Challenge(fillit.SHAPES[s] for s in [18] * 8 + [4] * 13 + [12] * 5)
    assert fillit.solve(challenge).side == 11


def test_23_bars_need_side_12():
    assert fillit.solve(fillit.Challenge([fillit.SHAPES[0]] * 23)).side == 12
