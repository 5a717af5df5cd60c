"""A message names the file that is at fault."""

import pytest

from puzzles._cli.main import main


@pytest.mark.parametrize("options", ["", "--cut-out", "--dates 2031-03"])
def test_print_blames_a_missing_font_and_not_the_puzzle(options, capsys, tmp_path):
    words = ["tile", "print", "weekday", "--font", "nope.ttf", *options.split()]
    assert main([*words, "--out", str(tmp_path / "out.pdf")]) == 2
    assert capsys.readouterr().err.startswith("nope.ttf: cannot read it")
