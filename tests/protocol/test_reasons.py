"""How the front ends tell the reason of any puzzle's hint."""

import json
from dataclasses import replace

import pytest

from puzzles import Reason, fillit
from puzzles._cli.main import main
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
        assert (nudge.text.startswith(REASON.nudge), list(nudge.cells)) == (True, [(1, 1)])
        assert (seat.position.answer, seat.position.assisted) == (before, True)
        assert seat.do("hint").text.endswith(". Nothing else fits")
        assert seat.position.answer != before
