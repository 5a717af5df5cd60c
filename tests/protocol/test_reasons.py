"""How the front ends tell the reason of any puzzle's hint."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from puzzles import Control, Reason, fillit
from puzzles._cli.main import main
from puzzles._cli.rich import print_drawings
from puzzles._drawing.model import Drawing, Square
from puzzles._fillit.front.puzzle import Fillit
from puzzles._protocol.reasons import NO_REASON
from tests.play.seat import Seat

REASON = Reason("corner", "nothing else fits", "look at the corner", ((1, 1),), {"ways": 1})
HINT = ["fillit", "hint", "beginner-01"]


@pytest.fixture
def reasoned(monkeypatch):
    def hint(_, challenge, so_far, control):
        return replace(fillit.hint(challenge, so_far), reason=REASON)

    monkeypatch.setattr(Fillit, "hint", hint)


def test_a_step_without_a_reason_says_so(capsys):
    main(HINT)
    assert capsys.readouterr().err.splitlines()[1:] == [NO_REASON]
    main([*HINT, "--json"])
    assert json.loads(capsys.readouterr().out)["hint"]["reason"] is None


def test_the_reason_follows_the_step(reasoned, capsys):
    main(HINT)
    out, errors = capsys.readouterr()
    assert (REASON.message in out, errors.splitlines()[1:]) == (False, [REASON.message])
    main([*HINT, "--json"])
    assert json.loads(capsys.readouterr().out)["hint"]["reason"] == vars(REASON) | {
        "cells": [[1, 1]]
    }


def test_a_small_hint_gives_nothing_away(reasoned, capsys):
    assert main([*HINT, "--small"]) == 0
    assert capsys.readouterr() == ("look at the corner\n", "")
    main([*HINT, "--small", "--json"])
    hint = json.loads(capsys.readouterr().out)["hint"]
    assert (hint["cells"], hint["position"], hint["reason"]) == ([[1, 1]], None, None)


def test_the_page_nudges_before_each_step(reasoned):
    seat = Seat("fillit", builtin="beginner-01")
    for _ in range(2):
        before = seat.position.answer
        nudge = seat.do("hint")
        assert (nudge.text.startswith(REASON.nudge), list(nudge.cited)) == (True, [(1, 1)])
        assert (seat.position.answer, seat.position.assisted) == (before, True)
        assert seat.do("hint").text.endswith(". Nothing else fits")
        assert seat.position.answer != before


def test_the_page_puts_no_full_stop_after_a_question():
    assert "reach it? Press Hint" in Seat("fold", builtin="beginner-01").do("hint").text


def test_a_picture_outlines_the_step_and_dashes_its_reason(tmp_path):
    def lines(*options):
        main(["laser", "hint", "beginner-05", "--picture", str(tmp_path / "hint.svg"), *options])
        paths = ElementTree.parse(tmp_path / "hint.svg").iterfind(".//{*}path[@fill='none']")
        looks = {(path.get("class"), "stroke-dasharray" in path.attrib): path for path in paths}
        return {look: path.get("d").count("M") for look, path in looks.items()}

    step, reason = ("stroke-accent", False), ("stroke-ink", True)
    assert (lines()[step], lines()[reason]) == (1, 3)
    assert (step in lines("--small"), lines("--small")[reason]) == (False, 3)


def test_a_terminal_tells_the_step_from_its_reason_without_colours(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    squares = {(x, 0): Square("board", label) for x, label in enumerate("ABC")}
    print_drawings([Drawing(3, 1, squares, highlight=[(0, 0)], cited=[(1, 0)])], Control())
    assert capsys.readouterr().out.startswith("\x1b[7m A \x1b[0m\x1b[1;4m B \x1b[0m C ")
