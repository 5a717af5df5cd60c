"""The search against independent solvers, against itself with shortcuts off, and against caps."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, fillit
from tests.fillit.support import CORRECTS, file_of, piece_lists, run_fillit, solve_text
from tests.oracles import fillit as oracle
from tests.oracles import fillit_sat
from tests.support import ROOT

# As in csrc/pack/problem.h.
SHORTCUTS = (
    *("STRANDED_SHAPES", "DEAD_CELLS", "COLOURS", "FAILURES", "WEIGHTS", "HALVES", "STRIKES"),
    *("WITNESS", "QUICK_TRIES", "NARROW_BOARD", "TORUS", "ANY_MIX"),
)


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


@pytest.fixture(scope="module")
def test_builds(tmp_path_factory):
    """./fillit without each shortcut, and without all. Quick tries are off in all of them, since
    they would settle small files before the weights and the sweeps had a turn."""
    folder = tmp_path_factory.mktemp("shortcuts")
    masks = {name: f"SHORTCUT_QUICK_TRIES|SHORTCUT_{name}" for name in SHORTCUTS} | {"ALL": "~0"}
    flags = [*(ROOT / "csrc/flags.txt").read_text().split(), "-O1"]
    sources = [*ROOT.glob("csrc/pack/*.c"), *ROOT.glob("csrc/fillit/*.c")]

    def build(name):
        call = ["cc", *flags, f"-DPACK_SHORTCUTS_OFF={masks[name]}", *sources, "-o", folder / name]
        subprocess.run(call, cwd=ROOT, check=True)
        return folder / name

    with ThreadPoolExecutor(2) as pool:
        return dict(zip(masks, pool.map(build, masks), strict=True))


@settings(max_examples=150)
@given(pieces=piece_lists(1, 12))
def test_no_shortcut_changes_an_answer(test_builds, pieces):
    text = file_of(pieces)
    expected = solve_text(text)
    for name, program in test_builds.items():
        if name != "ALL" or len(pieces) <= 8:
            assert run_fillit(text.encode(), program) == expected, name


@settings(max_examples=25)
@given(pieces=piece_lists(15, 26))
def test_the_late_shortcuts_change_no_answer_on_large_files(test_builds, pieces):
    text = file_of(pieces)
    for name in ("HALVES", "TORUS", "ANY_MIX", "QUICK_TRIES", "NARROW_BOARD"):
        assert run_fillit(text.encode(), test_builds[name]) == solve_text(text), name


@pytest.mark.parametrize(("shapes", "cap"), [(19, 400_000), (6, 1_200_000), (3, 3_500_000)])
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


def test_a_mix_may_leave_out_a_shape_that_has_no_room_left():
    challenge = fillit.Challenge(fillit.SHAPES[s] for s in [18] * 8 + [4] * 13 + [12] * 5)
    assert fillit.solve(challenge).side == 11


def test_23_bars_need_side_12():
    assert fillit.solve(fillit.Challenge([fillit.SHAPES[0]] * 23)).side == 12
