"""SVG and PNG."""

from functools import partial
from xml.etree import ElementTree

import pytest
import resvg_py

import puzzles
from puzzles import Drawing, fillit, fold, laser, river
from puzzles._cli.main import main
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
