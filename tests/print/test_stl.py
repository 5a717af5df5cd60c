"""STL files, as measured by trimesh and Manifold."""

import math
from io import BytesIO
from itertools import combinations, permutations, product
from pathlib import Path

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh

from puzzles import InputError, cut_out_stl, tile
from puzzles._cli.main import main
from puzzles._tile.model.challenge import stock_of

MOTIONS = [
    np.eye(3)[list(axes)] * signs
    for axes in permutations(range(3))
    for signs in product((1, -1), repeat=3)
]
TURNS = [motion for motion in MOTIONS if np.linalg.det(motion) > 0]
# Two cubes of the first meet only along an edge, and two of the second only at a corner.
AWKWARD = "board: 2x2x3\npiece:\n#. | ##\n.# | .#\npiece:\n.# | ##\n## | #.\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def solids_in(data):
    """Each is checked to be closed, and to stand on the bed."""
    mesh = trimesh.load(BytesIO(data), "stl")
    assert mesh.is_volume
    assert len(data) == 84 + 50 * len(mesh.faces)
    whole = Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))
    solids = whole.decompose()
    assert all(solid.bounding_box()[2] == pytest.approx(0) for solid in solids)
    for one, other in combinations(solids, 2):
        assert one.min_gap(other, 5) > 4.99
    return solids


def cubes_in(solid, cell=20):
    """The middles of the cubes, found by probing."""
    low, high = np.reshape(solid.bounding_box(), (2, 3))
    counts = np.rint((high - low) / cell).astype(int)
    first = (low + high) / 2 - (counts - 1) * cell / 2
    middles = (first + cell * np.array(at) for at in np.ndindex(*counts))
    probe = Manifold.cube((1, 1, 1), center=True)
    return np.array([at for at in middles if (solid ^ probe.translate(at)).volume() > 0.5])


def moved_to(solid, cells, cell=20):
    """Turned and slid onto a picture's cells, whose rows run towards the viewer; or None."""
    wanted = np.array([(x, -y, z) for x, y, z in cells]) * cell
    cubes = cubes_in(solid, cell)
    for turn in TURNS:
        turned = cubes @ turn.T
        shift = wanted.min(axis=0) - turned.min(axis=0)
        if sorted(np.rint(turned + shift).tolist()) == sorted(wanted.tolist()):
            return solid.transform(np.column_stack([turn, shift]))
    return None


@pytest.mark.parametrize("name", ["soma", "bedlam"])
def test_pieces_keep_their_hand_and_fit_together_with_a_gap(name):
    puzzle = tile.builtin(name)
    solids = solids_in(cut_out_stl("tile", puzzle, clearance=0.2))
    assert len(solids) == len(puzzle.pieces)
    assembled = []
    for placement in tile.solve(puzzle).placements:
        fits = [(solid, moved_to(solid, placement.cells)) for solid in solids]
        solid, moved = next(fit for fit in fits if fit[1] is not None)
        solids.remove(solid)
        assembled.append(moved)
    gaps = [one.min_gap(other, 1) for one, other in combinations(assembled, 2)]
    assert min(gaps) == pytest.approx(0.4, abs=1e-3)


def test_a_screw_is_not_its_mirror_image():
    (solid,) = solids_in(cut_out_stl("tile", tile.parse("board: 2x2x2\npiece:\n#. | #.\n## | ..")))
    screw = [(0, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 1)]
    assert moved_to(solid, screw) is not None
    assert moved_to(solid, [(-x, y, z) for x, y, z in screw]) is None


@pytest.mark.parametrize("clearance", [0, 0.15, 2])
def test_cubes_that_meet_at_an_edge_or_corner_make_one_solid(clearance):
    solids = solids_in(cut_out_stl("tile", tile.parse(AWKWARD), cell=10, clearance=clearance))
    core, joint = 10 - 2 * clearance, 2 * clearance
    chain = 5 * core**3 + 4 * core**2 * joint
    ring = 6 * core**3 + 6 * core**2 * joint
    assert sorted(solid.volume() for solid in solids) == pytest.approx([chain, ring], rel=1e-3)


def test_no_turn_has_fewer_overhangs():
    def overhangs(cubes):
        cells = set(map(tuple, np.rint((cubes - cubes.min(axis=0)) / 20).tolist()))
        return sum(z > 0 and (x, y, z - 1) not in cells for x, y, z in cells)

    for cubes in map(cubes_in, solids_in(cut_out_stl("tile", tile.builtin("tetris-cube")))):
        assert overhangs(cubes) == min(overhangs(cubes @ turn.T) for turn in TURNS)


@pytest.mark.filterwarnings("ignore:the tray has no labels")
@pytest.mark.parametrize(
    ("text", "area"),
    [
        ("board:\n.#..\n..#.\n....\npieces: L P", 1),
        ("grid: hex\nboard:\n. . .\n . . .\npieces: trihexes", math.sqrt(3) / 2),
        ("grid: triangle\nboard:\n^v^\nv^v\npieces: hexiamonds", math.sqrt(3) / 4),
    ],
)
def test_flat_pieces_and_the_hollow_of_their_tray_have_their_volumes(text, area):
    puzzle, volume = tile.parse(text), area * 20 * 20 * 5
    solids = solids_in(cut_out_stl("tile", puzzle, clearance=0))
    *pieces, tray = sorted(solids, key=Manifold.volume)
    wanted = sorted(len(piece.cells) * volume for piece in stock_of(puzzle))
    assert [piece.volume() for piece in pieces] == pytest.approx(wanted, rel=2e-3)
    hollow = tray.slice(1).area() - tray.slice(4).area()
    assert 5 * hollow == pytest.approx(len(puzzle.board) * volume, rel=2e-3)
    assert len(solids_in(cut_out_stl("tile", puzzle, clearance=1))) == len(solids)


def test_a_flat_piece_lies_face_up_and_fits_its_tray():
    puzzle = tile.parse("moves: turn\nboard:\n.#\n.#\n..\npiece:\n#.\n#.\n##")
    piece, tray = sorted(solids_in(cut_out_stl("tile", puzzle)), key=Manifold.volume)
    shift = np.subtract(tray.bounding_box(), piece.bounding_box())[:3] + np.array([20, 20, 3])
    assert piece.translate(shift).min_gap(tray, 1) == pytest.approx(0.3, abs=1e-3)
    left, front, _, right, *_ = piece.bounding_box()
    foot = Manifold.cube((right - left, 10, 5)).translate((left, front, 0))
    assert (piece ^ foot).volume() == pytest.approx(foot.volume())


def test_the_command_writes_what_the_function_gives(capsys):
    assert main(["tile", "print", "soma", "--cut-out", "--out", "soma.STL"]) == 0
    assert capsys.readouterr().out == "soma.STL: 7 parts\n"
    assert Path("soma.STL").read_bytes() == cut_out_stl("tile", tile.builtin("soma"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tetrahedron --cut-out --out x.stl", "balls cannot be printed"),
        ("soma --cut-out --out x.svg", "ends in .stl"),
        ("soma --out x.stl", "needs --cut-out"),
        ("soma --cut-out --kerf 0.1mm --out x.stl", "no --kerf"),
        ("soma --cut-out --sheet a3 --out x.stl", "--sheet does not go"),
        ("soma --cut-out --clearance 6mm --out x.stl", "at most 5 mm"),
    ],
)
def test_refusals(arguments, message, capsys):
    assert main(["tile", "print", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert not list(Path().iterdir())


def test_warnings_and_the_limit():
    with pytest.warns(UserWarning, match="piece A falls apart"):
        cut_out_stl("tile", tile.parse("board: 2x2x2\npiece:\n#. | ..\n.. | .#"))
    with pytest.warns(UserWarning, match="no labels"):
        cut_out_stl("tile", tile.builtin("a-puzzle-a-day"))
    with pytest.raises(InputError, match="20,000 cells"):
        cut_out_stl("tile", tile.parse("board: 60x60\npieces: pentominoes any"))
