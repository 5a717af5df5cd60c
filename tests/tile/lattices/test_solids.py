"""Cubes and balls: against an oracle, as files, and as pictures."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles import Control, HintKind, InputError, tile, to_svg
from puzzles._drawing.model import Polygon, Square
from puzzles._tile.drawing.solids.perspective import CORNERS, Camera, perspective
from puzzles._tile.lattices import LATTICES
from puzzles._tile.lattices.carrying import carried_over
from puzzles._tile.lattices.shapes import orientations
from puzzles._tile.model.challenge import bare_board
from puzzles._tile.rules.poses import poses
from tests.oracles import solids as oracle
from tests.support import needs_data, read_jsonl, run, run_json

SCREW = "#. | #.\n## | .."
BOARDS = [("cube", "2x2x2"), ("cube", "3x2x2"), ("ball", "pyramid 3"), ("ball", "2x2x2")]
BOARDS += [
    ("triangle-ball", "tetrahedron 3"),
    ("triangle-ball", "2x2x2"),
    ("triangle-ball", "  .\n . .\n. . .\n\n .\n. .\n\n."),
]


@st.composite
def solids(draw):
    grid, size = draw(st.sampled_from(BOARDS))
    whole = tile.puzzle(size, [], grid=grid)
    board = whole.board - draw(st.sets(st.sampled_from(sorted(whole.board)), max_size=2))
    moves = draw(st.sampled_from(["turn", "turn", "flip"]))
    shapes = [at for size in (2, 3, 4) for at in tile.polyforms(size, grid=grid, moves=moves)]
    chosen = draw(st.lists(st.sampled_from(shapes), min_size=1, max_size=3, unique=True))
    ranges = st.sampled_from([(1, 1), (1, 1), (0, 1), (0, 2), (2, 2), (1, 3)])
    pieces = [tile.Copies(at, *draw(ranges), f"p{'abc'[n]}") for n, at in enumerate(chosen)]
    area = sum(len(piece.cells) * piece.least for piece in pieces)
    if whole.parity:
        pieces = [
            at._replace(cells=carried_over(at.cells, LATTICES[grid](), whole.lattice))
            for at in pieces
        ]
    empty = bare_board(whole.lattice, board)
    return replace(empty, pieces=pieces, moves=moves, gaps=len(board) - area < 6)


def as_sets(solution):
    return frozenset(frozenset(cells) for _, cells in solution.placements)


@settings(max_examples=100)
@given(solids(), st.data())
def test_every_verb_agrees_with_the_oracle(challenge, data):
    found = oracle.solutions(challenge)
    assert tile.count(challenge).solutions == len(found)
    if len(found) < 400:
        assert sorted(map(hash, map(as_sets, tile.solutions(challenge)))) == sorted(
            map(hash, found)
        )
        for differ in (False, True):
            wanted = oracle.classes(challenge, found, mirrors=not differ)
            assert tile.count(challenge, distinct=True, mirrors_differ=differ).solutions == wanted
            assert len([*tile.solutions(challenge, distinct=True, mirrors_differ=differ)]) == wanted
    if (solution := tile.solve(challenge)) is None:
        assert not found
        return
    assert as_sets(solution) in found
    assert tile.parse(tile.format(challenge)) == challenge
    assert tile.check(challenge, tile.parse_answer(challenge, str(solution))) is None
    for name, cells in solution.placements[:1]:
        clued = replace(challenge, clues=[(data.draw(st.sampled_from(cells)), name)])
        assert tile.count(clued).solutions == len(oracle.solutions(clued))


@pytest.mark.parametrize(
    ("grid", "size", "shapes"), [("cube", 5, 29), ("ball", 4, 25), ("triangle-ball", 4, 25)]
)
def test_the_rules_and_the_searches_turn_every_piece_alike(grid, size, shapes):
    lattice, found = LATTICES[grid](), tile.polyforms(size, grid=grid)
    assert len(found) == shapes
    for piece in found:
        for moves in ("turn", "flip", "slide"):
            assert set(poses(lattice, piece, moves)) == set(orientations(lattice, piece, moves))


def test_the_sets():
    sizes = {"soma": 7, "tetracubes": 8, "pentacubes": 29, "hexacubes": 166, "pentominoes": 12}
    assert {name: len(tile.puzzle("10x10x10", name).pieces) for name in sizes} == sizes


@pytest.mark.parametrize(
    ("name", "counts", "most_nodes"),
    [("soma", (11_520, 480, 240), 20_000), ("kanoodle-pyramid", (2448, 612, 306), 1_000_000)],
)
def test_published_counts(name, counts, most_nodes):
    challenge, control = tile.builtin(name), Control()
    ways = {"control": control}, {"distinct": True, "mirrors_differ": True}, {"distinct": True}
    assert tuple(tile.count(challenge, **way).solutions for way in ways) == counts
    assert control.nodes < most_nodes


@needs_data
def test_the_small_outside_solids():
    small = [row for row in read_jsonl("tile/solids.jsonl") if row["cells"] <= 32]
    assert len(small) > 20
    for row in small:
        challenge = tile.parse(row["text"])
        found = [tile.count(challenge, distinct=True, mirrors_differ=at)[0] for at in (False, True)]
        assert found == [row["distinct"], row["mirrors_differ"]], row["name"]


def test_every_soma_figure_can_be_built():
    names = [name for name in tile.builtin_names() if name.startswith("soma-")]
    assert len(names) == 12
    assert all(tile.solve(tile.builtin(name)) for name in names)


@pytest.mark.parametrize(
    "board",
    [
        "... | ..#\n... | ...",
        "...\n...\n\n..#\n...",
        "|...|..#|\r\n|...|...|",
        "  . . . | . . #\n  . . . | . . .",
    ],
)
def test_layers_as_people_type_them(board):
    challenge = tile.parse(f"grid: Cubes\nboard:\n{board}\npieces: I1 any\n")
    assert challenge.invalid == {(2, 0, 1)}
    assert (challenge.width, challenge.height, challenge.depth) == (3, 2, 2)


def test_a_pyramid_is_typed_as_it_looks():
    drawn = ". . .\n. . .\n. . .\n\n . .\n . .\n\n  ."
    assert tile.puzzle(drawn, "L3", grid="ball") == tile.puzzle("pyramid 3", "L3")
    assert (2, 2, 2) in tile.puzzle("pyramid 3", "L3").board


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("grid: cube/board:/.../...//../..", 6, "layer 2 has 2 rows of 2"),
        ("grid: cube/board:/.. | .A/.. | ..", 3, "not 'A'"),
        ("grid: cube/board:/.. | | ../.. | | ..", 3, "is empty"),
        ("board:/.. | ../.. | ..", 2, "grid: cube"),
        ("grid: hex/board: 2x2x2", 2, "is a solid"),
        ("board: 17x17x17", 1, "4,096 cells"),
        ("board: 3x3/pieces: soma", 2, "grid: cube"),
        ("board: 2x2x2/placed:/AA|..|../AA|..|..", 4, "3 layers, and the board 2"),
    ],
)
def test_bad_layers_get_their_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        tile.parse(text.replace("/", "\n") + "\npieces: O4 any\n")
    assert raised.value.line == line


def test_a_mirror_image_is_another_piece():
    one, other = (
        tile.puzzle(at, SCREW, grid="cube") for at in (".# | .#\n.. | ##", "#. | #.\n.. | ##")
    )
    assert [tile.count(at).solutions for at in (one, other)] == [1, 0]
    assert tile.count(replace(other, moves="flip")).solutions == 1
    assert "mirror image" in tile.check(other, tile.parse_answer(other, "#A|#A\nAA|##")).message


def test_hints_build_the_cube():
    soma, position = tile.builtin("soma"), None
    for _ in soma.pieces:
        hint = tile.hint(soma, position)
        assert (hint.kind, "layer" in hint.message) == (HintKind.STEP, True)
        position = tile.parse_answer(soma, str(hint.position))
    assert tile.check(soma, position) is None


def test_proofs_and_the_most_that_fits():
    challenge = tile.puzzle(
        "#.. | ... | ...\n... | ... | ...\n... | ... | ...", "I2 any", grid="cube"
    )
    assert tile.solve(challenge)
    lame = tile.puzzle(".#. | ... | ...\n... | ... | ...\n... | ... | ...", "I2 any", grid="cube")
    proof = tile.proof(lame)
    assert "chequerboard" in proof.reason
    assert tile.check_proof(lame, proof) is None
    assert "<svg" in to_svg(tile.draw_proof(lame, proof))
    assert tile.most(lame)[1:3] == (24, True)


def test_the_command_line(tmp_path):
    status, (solved,) = run_json("tile", "solve", "kanoodle-pyramid")
    cells = {tuple(cell) for each in solved["placements"] for cell in each["cells"]}
    assert (status, cells) == (0, tile.builtin("kanoodle-pyramid").board)
    made = run("tile", "generate", "--map", "soma", "--seed", "1", "--clues").stdout
    assert tile.count(tile.parse(made)).solutions == 1
    assert run("tile", "print", "soma", "--out", tmp_path / "book.pdf").returncode == 0
    assert tile.parse(run("tile", "export", "soma").stdout) == tile.builtin("soma")
    for refused in (["export", "soma", "--to", "map"], ["solve", "soma", "--smallest", "square"]):
        done = run("tile", *refused)
        assert (done.returncode, "solid" in done.stderr) == (2, True)


@pytest.mark.parametrize("board", ["2x2x2", "pyramid 3"])
def test_a_flat_piece_may_be_given_as_flat_cells(board):
    assert tile.puzzle(board, {"a": [(0, 0), (1, 0)]}) == tile.puzzle(board, {"a": "##"})


def test_a_vast_solid_is_drawn_without_its_steps(monkeypatch):
    soma = tile.builtin("soma")
    assert ">7. " in to_svg(tile.draw(soma, tile.solve(soma)))
    monkeypatch.setattr("puzzles._tile.drawing.solids.steps.MOST_CELLS_DRAWN", 3 * 27)
    assert ">1. " not in to_svg(tile.draw(soma, tile.solve(soma)))


@pytest.mark.parametrize("corner", range(CORNERS))
def test_a_screw_keeps_its_hand(corner):
    """Typed, its arms run right, down the page and up. Seen from above, right turns clockwise into
    down; so it must on the screen, with the third arm rising, and hiding what is under it."""
    camera = Camera(corner)
    right, down, up = (camera.point(arm) for arm in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
    assert right[0] * down[1] - right[1] * down[0] > 0
    assert up[1] < 0 == up[0]
    colours = {
        (0, 0, 0): "#100000",
        (0, 1, 0): "#200000",
        (1, 1, 0): "#300000",
        (0, 0, 1): "#400000",
    }
    marks = perspective(
        LATTICES["cube"](), {at: Square(c) for at, c in colours.items()}, corner
    ).marks
    tops = {mark.paint: mark.points for mark in marks if isinstance(mark, Polygon)}
    assert "#100000" not in tops
    for (x, y, z), colour in list(colours.items())[1:]:
        middle = [sum(values) / 4 for values in zip(*tops[colour], strict=True)]
        assert middle == pytest.approx(camera.point((x, y, z + 0.5)))


@pytest.mark.parametrize(
    ("name", "real_piece"),
    [("bedlam", "#. | #./#. | ../## | .."), ("tetris-cube", "... | #../#.. | #../... | ###")],
)
def test_the_cubes_have_the_hand_of_the_real_toys(name, real_piece):
    cubes = LATTICES["cube"]()
    (real,) = tile.puzzle("4x4x4", real_piece.replace("/", "\n")).pieces
    ours = {way for piece in tile.builtin(name).pieces for way in poses(cubes, piece.cells, "turn")}
    assert real.cells in ours
    assert cubes.normalised(cubes.mirrored(real.cells)) not in ours
