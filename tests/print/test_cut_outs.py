"""Boards and pieces at true size, measured."""

import math
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from puzzles import InputError, cut_out, fold, tile
from puzzles._cli.main import main
from puzzles._tile.model import stock_of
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


def outlines(svg):
    paths = [path.get("d") for path in layer(svg, "cut").findall("*/*")]
    assert all(re.fullmatch("M[^MZ]+Z", path) for path in paths)
    return [[tuple(map(float, at.split(","))) for at in path[1:-1].split("L")] for path in paths]


def are_apart(one, other):
    return one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]


@pytest.mark.parametrize("name", ["a-puzzle-a-day", "hex-calendar", "hexiamonds"])
def test_every_part_has_its_true_area_on_every_grid(name):
    puzzle = tile.builtin(name)
    cells = [len(puzzle.board), *(len(piece.cells) for piece in stock_of(puzzle))]
    areas = pytest.approx([n * 15**2 * CELL_AREAS[puzzle.grid] for n in sorted(cells)], rel=1e-3)
    pages = list(map(loops_on, pages_of(cut(name, "cut.pdf", "--cell", "1.5cm"))))
    sheet = outlines(cut(name, "cut.svg", "--cell", "15"))
    assert sorted(area_of(loop) for page in pages for loop in page) == areas
    assert sorted(map(area_of, sheet)) == areas
    for loops in (*pages, sheet):
        assert all(are_apart(*pair) for pair in combinations(map(box_of, loops), 2))
    root = ElementTree.parse("cut.svg").getroot()
    _, _, width, height = root.get("viewBox").split()
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    assert all(0 < x < float(width) and 0 < y < float(height) for loop in sheet for x, y in loop)


def test_a_calendar_has_cells_of_20_mm_and_engraved_labels():
    pdf = cut("a-puzzle-a-day", "cut.pdf")
    left, bottom, right, top = box_of(loops_on(pages_of(pdf)[0])[0])
    assert (right - left, top - bottom) == pytest.approx((140, 140), abs=0.01)
    assert {"Jan", "Dec", "31"} <= set(texts_of(pdf)[0].split())
    svg = cut("a-puzzle-a-day", "cut.svg")
    assert {"Jan", "Dec", "31"} <= {label.text for label in layer(svg, "engrave")}
    assert len(outlines(svg)[0]) == 8  # Its corners, and nothing between.


def test_holes_copies_and_loose_pieces(capsys):
    Path("own.tiling").write_text(
        "board:\n.....\n.#...\n.....\ngaps: yes\npiece ring:\n###\n#.#\n##.\n"
        "piece dot x3:\n#\npiece gap x0-1:\n#.#\npiece bar any:\n#####\n"
    )
    areas = sorted(map(area_of, outlines(cut("own.tiling", "cut.svg", "--cell", "10mm"))))
    assert areas == [100] * (1 + 1 + 3 + 2) + [500, 500, 800, 1500]
    assert "piece gap falls apart" in capsys.readouterr().err


def test_a_large_board_turns_the_page_or_is_spread(capsys):
    first = pages_of(cut("pentomino-6x10", "cut.pdf", "--cell", "1in"))[0]
    assert first.mediabox.width > first.mediabox.height
    assert not capsys.readouterr().err
    texts = texts_of(cut("pentomino-3x20", "cut.pdf"))
    assert "the board: row 1, column 2" in texts[1]
    assert "with cells of 13.8 mm it fits on one" in capsys.readouterr().err
    cut("pentomino-3x20", "cut.pdf", "--cell", "13.8mm")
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
    assert len(outlines(cut("mutilated-chessboard", "cut.svg"))) == 32
    assert "mutilated-chessboard: warning: it has no solution" in capsys.readouterr().err


@pytest.mark.parametrize("form", ["pdf", "svg"])
def test_the_library_cuts_out_what_the_command_does(form):
    made = cut_out("tile", tile.builtin("tetrahexes"), form, cell=15, title="tetrahexes")
    assert made == cut("tetrahexes", f"out.{form}", "--cell", "15mm").read_bytes()
    with pytest.raises(InputError, match="no parts to cut out"):
        cut_out("fold", fold.parse("A."), form)
