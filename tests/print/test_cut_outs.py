"""Boards and pieces at true size, measured."""

import json
import math
import re
import sys
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from puzzles import InputError, MissingExtra, cut_out, cut_sheets, fold, tile
from puzzles._cli.main import main
from puzzles._tile.model.challenge import stock_of
from tests.print.reading import area_of, box_of, loops_on, pages_of, texts_of

CELL_AREAS = {"square": 1, "hex": math.sqrt(3) / 2, "triangle": math.sqrt(3) / 4}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cut(file, out, *more):
    assert main(["tile", "print", file, "--cut-out", "--out", out, *more]) == 0
    return Path(out)


def layer(svg, name):
    return ElementTree.parse(svg).find(f"*[@id='{name}']")


def loops_in(path):
    assert re.fullmatch("(M[^MZ]+Z)+", path)
    loops = path[1:-1].split("ZM")
    return [[tuple(map(float, at.split(","))) for at in loop.split("L")] for loop in loops]


def parts_in(*svgs):
    """Each part's name and loops."""
    return [
        (group.get("aria-label"), [loops_in(path.get("d"))[0] for path in group])
        for svg in svgs
        for group in layer(svg, "cut")
    ]


def sides_of(loop):
    left, top, right, bottom = box_of(loop)
    return right - left, bottom - top


def are_apart(one, other):
    return one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]


def require_laid_out(svg):
    """The sheet's width and height."""
    root, boxes = ElementTree.parse(svg).getroot(), [box_of(at[-1]) for _, at in parts_in(svg)]
    _, _, width, height = root.get("viewBox").split()
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    assert all(0 < a < c < float(width) and 0 < b < d < float(height) for a, b, c, d in boxes)
    assert all(are_apart(*pair) for pair in combinations(boxes, 2))
    return float(width), float(height)


@pytest.mark.parametrize("name", ["a-puzzle-a-day", "hex-calendar", "hexiamonds"])
def test_every_part_has_its_true_area_on_every_grid(name):
    puzzle, sizes = tile.builtin(name), ("--cell", "1.5cm", "--clearance", "0")
    cells = [len(puzzle.board), *(len(piece.cells) for piece in stock_of(puzzle))]
    areas = pytest.approx([n * 15**2 * CELL_AREAS[puzzle.grid] for n in sorted(cells)], rel=1e-3)
    pages = [loop for page in pages_of(cut(name, "cut.pdf", *sizes)) for loop in loops_on(page)]
    sheet = [loop for _, loops in parts_in(cut(name, "cut.svg", *sizes)) for loop in loops]
    for loops in (pages, sheet):
        *inside, base, frame = sorted(map(area_of, loops))
        assert (inside, base) == (areas, pytest.approx(frame, rel=1e-4))
    require_laid_out("cut.svg")


@pytest.mark.parametrize("name", ["pentomino-8x8", "hex-calendar", "hexiamonds"])
def test_the_tool_runs_half_a_kerf_outside_the_material(name):
    true, offset = (parts_in(cut(name, "c.svg", "--kerf", kerf)) for kerf in ("0", "0.4mm"))
    for part, loops in true:
        depths = {"the frame": len(loops)}.get(part, 1)
        for number, (loop, path) in enumerate(zip(loops, dict(offset)[part], strict=True)):
            is_hole = depths - number == 2
            assert (area_of(path) < area_of(loop)) == is_hole
            perimeter = sum(map(math.dist, loop, loop[1:] + loop[:1]))
            assert abs(area_of(path) - area_of(loop)) == pytest.approx(0.2 * perimeter, rel=0.01)


def test_the_frame_holds_the_pieces_with_play_and_lies_on_the_base(capsys):
    svg = cut("pentomino-8x8", "cut.svg", "--kerf", "0.2mm", "--clearance", "0,5")
    parts = dict(parts_in(svg))
    sides = [side for loop in parts["the frame"] for side in sides_of(loop)]
    assert sides == pytest.approx([39.2, 39.2, 160.8, 160.8, 181.2, 181.2], abs=0.01)
    assert sides_of(*parts["the base"]) == pytest.approx((181.2, 181.2), abs=0.01)
    assert "the frame is in 2 parts" in capsys.readouterr().err
    scored = layer(svg, "score")[0].get("d").split("M")[-2:]
    guides = sorted(sides_of(*loops_in(f"M{line}Z"))[0] for line in scored)
    assert guides == pytest.approx([39, 161], abs=0.01)


def test_a_calendar_has_its_labels_as_outlines_inside_their_cells():
    assert {"Jan", "Dec", "31"} <= set(texts_of(cut("a-puzzle-a-day", "cut.pdf"))[0].split())
    svg = cut("a-puzzle-a-day", "cut.svg", "--clearance", "0")
    assert "<text" not in svg.read_text()
    assert {layer(svg, name).get("stroke-width") for name in ("cut", "score")} == {"0.025"}
    labels = {path.get("aria-label"): loops_in(path.get("d")) for path in layer(svg, "engrave")}
    assert [len(labels[text]) for text in ("1", "8", "Dec")] == [1, 3, 5]
    parts = dict(parts_in(svg))
    x, y, *_ = box_of(*parts["the base"])
    left, top, right, bottom = box_of([point for loop in labels["Jan"] for point in loop])
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((x + 20, y + 20), abs=0.5)
    assert 8 < right - left < 18
    assert len(parts["the frame"][0]) == 8  # Its corners, and nothing between.


def test_holes_copies_and_loose_pieces(capsys):
    Path("own.tiling").write_text(
        "board:\n.....\n.#...\n.....\ngaps: yes\npiece ring:\n###\n#.#\n##.\n"
        "piece dot x3:\n#\npiece gap x0-1:\n#.#\npiece bar any:\n#####\n"
    )
    _, _, *pieces = parts_in(cut("own.tiling", "cut.svg", "--cell", "10mm"))
    areas = sorted(area_of(loop) for _, loops in pieces for loop in loops)
    assert areas == pytest.approx([100] * (1 + 3 + 2) + [500, 500, 800])
    assert "piece gap falls apart" in capsys.readouterr().err
    ring = dict(parts_in(cut("own.tiling", "cut.svg", "--cell", "10mm", "--kerf", "1")))
    assert [sides_of(loop) for loop in ring["piece ring"]] == [(9, 9), (31, 31)]


def test_parts_are_shared_among_sheets(capsys):
    cut("weekday", "c.svg", "--sheet", "30x20cm", "--json")
    files = json.loads(capsys.readouterr().out)["files"]
    assert files == ["c-1.svg", "c-2.svg"]
    assert set(map(require_laid_out, files)) == {(300, 200)}
    assert len(dict(parts_in(*files))) == 12
    made = cut_sheets("tile", tile.builtin("weekday"), (300, 200), title="weekday")
    assert made == [Path(file).read_bytes() for file in files]
    assert require_laid_out(cut("weekday", "c.svg", "--sheet", "24x12in")) == (609.6, 304.8)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("c.svg --kerf 2cm", "a kerf of 20 mm would ruin .* at most 5 mm"),
        ("c.svg --kerf 1 --cell 3", "a kerf of 1 mm would ruin .* at most 0.75 mm"),
        ("c.svg --clearance 6", "a clearance of 6 mm would ruin"),
        ("c.svg --sheet 100x100", "the base needs a sheet of 167x187mm: choose a larger"),
        ("c.svg --sheet 190x170", "turn the sheet to 170x190mm"),
        ("c.svg --sheet 0x170", "a sheet's sides are 10 to"),
        ("c.pdf --sheet a4", "takes --paper"),
        ("c.svg --font /", "cannot read it"),
    ],
)
def test_what_cannot_be_made_is_refused(words, message, capsys):
    assert main(["tile", "print", "weekday", "--cut-out", "--out", *words.split()]) == 2
    assert re.search(message, capsys.readouterr().err)
    assert not list(Path().iterdir())


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyclipper", None)
    with pytest.raises(MissingExtra, match=r"pip install '\.\[cut\]'"):
        cut_out("tile", tile.builtin("weekday"), "svg")


def test_a_large_board_turns_the_page_or_is_spread(capsys):
    first = pages_of(cut("pentomino-6x10", "cut.pdf", "--cell", "1in"))[0]
    assert first.mediabox.width > first.mediabox.height
    assert not capsys.readouterr().err
    texts = texts_of(cut("pentomino-3x20", "cut.pdf"))
    assert "the base: row 1, column 2" in texts[1]
    assert "with cells of 12.8 mm it fits on one" in capsys.readouterr().err
    cut("pentomino-3x20", "cut.pdf", "--cell", "12.8mm")
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("board: 64x64\npieces: I2 any", "at most 2,000 parts"),
        ("board: 64x64\npieces: I1 x0-1", "over 200 pages"),
    ],
)
def test_too_much_is_refused(text, message, capsys):
    Path("big.tiling").write_text(text)
    assert (
        main(["tile", "print", "big.tiling", "--cut-out", "--cell", "9cm", "--out", "c.pdf"]) == 2
    )
    assert re.match(f"big.tiling: .*{message}", capsys.readouterr().err)
    assert not Path("c.pdf").exists()


def test_a_puzzle_with_no_solution_is_cut_with_a_warning(capsys):
    assert len(parts_in(cut("mutilated-chessboard", "cut.svg"))) == 33
    assert "mutilated-chessboard: warning: it has no solution" in capsys.readouterr().err


@pytest.mark.parametrize("form", ["pdf", "svg"])
def test_the_library_cuts_out_what_the_command_does(form):
    made = cut_out("tile", tile.builtin("tetrahexes"), form, cell=15, title="tetrahexes")
    assert made == cut("tetrahexes", f"out.{form}", "--cell", "15mm").read_bytes()
    with pytest.raises(InputError, match="no parts to cut out"):
        cut_out("fold", fold.parse("A."), form)
