"""SVG and PNG."""

import subprocess
from functools import partial
from xml.etree import ElementTree

import pytest
import resvg_py
from rich.cells import cell_len

import puzzles
from puzzles import Drawing, fillit, fold, laser, river, tile
from puzzles._cli.main import main
from puzzles._cli.rich import print_drawings
from puzzles._drawing import fonts, png, svg
from puzzles._drawing.model import Square
from puzzles._protocol import output


def test_text_in_a_picture_stays_text():
    drawing = Drawing(1, 1, {(0, 0): Square("board", "<&")}, caption="</text><script>\0")
    root = ElementTree.fromstring(puzzles.to_svg(drawing))
    assert list(root.itertext()) == ["</text><script>\ufffd", "<&"]


def test_a_picture_has_one_outline_for_each_piece_and_one_for_the_gaps():
    challenge = fillit.generate(1, pieces=5)
    root = ElementTree.fromstring(puzzles.to_svg(fillit.draw(challenge, fillit.solve(challenge))))
    assert len(root.findall(".//{*}path")) == 6


def test_a_png_has_its_text_on_a_machine_with_no_fonts(monkeypatch):
    without_fonts = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", without_fonts)
    pictures = {puzzles.to_png(Drawing(1, 1, {(0, 0): Square("board", x)})) for x in ("", "A", "B")}
    assert len(pictures) == 3


def test_boards_past_the_limit_are_reported(tmp_path, capsys):
    names = [name for name in river.builtin_names() if name.startswith(("advanced", "expert"))]
    boards = sum(len(river.draw_steps(b, river.solve(b))) for b in map(river.builtin, names))
    assert main(["river", "solve", *names, "--picture", str(tmp_path / "a.svg")]) == 0
    assert f"warning: it has only the first 400 of {boards} boards" in capsys.readouterr().err


def test_a_time_out_covers_drawing(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(output, "Control", lambda timeout: puzzles.Control(timeout and 0))
    words = ["tile", "count", "a-puzzle-a-day", "--picture", str(tmp_path / "a.svg")]
    assert main([*words, "--timeout", "100"]) == 3
    assert ("not written: out of time" in capsys.readouterr().err, *tmp_path.iterdir()) == (True,)


@pytest.mark.parametrize("module", [fillit, fold, river, laser])
def test_a_notebook_shows_pictures(module):
    challenge = module.builtin("beginner-01")
    drawing = module.draw(challenge)
    assert challenge._repr_svg_() == drawing._repr_svg_() == puzzles.to_svg(drawing)
    if module in (fillit, laser):
        assert module.solve(challenge)._repr_svg_().startswith("<svg")


def test_a_png_refuses_letters_that_no_font_has(monkeypatch):
    monkeypatch.setattr(fonts, "installed_fonts", list)
    with pytest.raises(puzzles.InputError, match=r"no installed font has '月' \(U\+6708\):"):
        puzzles.to_png(Drawing(1, 1, {(0, 0): Square("board", "é月")}))


def test_a_png_takes_other_letters_from_an_installed_font():
    if not any(fonts.fonts_with("月")):
        pytest.skip("no installed font has Chinese")
    assert len({puzzles.to_png(Drawing(1, 1, {(0, 0): Square("board", x)})) for x in "月日"}) == 2


def stopped_when(condition):
    return puzzles.Control(on_progress=lambda control: condition() and control.stop())


def test_a_large_png_is_the_same_and_can_be_stopped(monkeypatch):
    drawings = [tile.draw(tile.builtin("datepuzzle"))]
    small = puzzles.to_png(*drawings)
    monkeypatch.setattr(png, "_SMALL_AREA", 0)
    assert puzzles.to_png(*drawings) == small
    children, start = [], subprocess.Popen
    monkeypatch.setattr(png, "_RENDERER", "import time; time.sleep(600)")
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[0]
    )
    with pytest.raises(puzzles.Cancelled):
        png.png_of(drawings, stopped_when(lambda: children))
    assert children[0].returncode not in (None, 0)


def test_spelling_an_svg_and_drawing_on_a_terminal_can_be_stopped(capsys):
    drawings = [tile.draw(tile.builtin("datepuzzle"))]
    with pytest.raises(puzzles.TimedOut):
        svg.spelled(svg.sheet(drawings, puzzles.Control()), puzzles.Control(0))
    with pytest.raises(puzzles.TimedOut):
        print_drawings(drawings, puzzles.Control(0))
    assert capsys.readouterr().out == ""


def test_cells_that_lie_far_apart_take_little_room(capsys):
    far = {(0, 0): Square("board", "A"), (1000, 1000): Square("board", "B")}
    print_drawings([Drawing(1001, 1001, far)], puzzles.Control())
    caption, *rows = capsys.readouterr().out.splitlines()
    assert caption == "1001 by 1001, gaps shortened"
    assert [row.strip() for row in rows] == ["A", *[""] * 5, "B"]
    challenge = tile.puzzle("2x2", [set(far)])
    assert len(tile.format(challenge)) < 4000
    assert tile.parse(tile.format(challenge)) == challenge


def test_wide_letters_keep_a_terminals_columns(capsys):
    squares = {(0, 0): Square("board", "12月"), (0, 1): Square("board", "12")}
    print_drawings([Drawing(1, 2, squares)], puzzles.Control())
    assert set(map(cell_len, capsys.readouterr().out.splitlines())) == {5}
