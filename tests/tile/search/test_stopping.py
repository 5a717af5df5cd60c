"""A search may be stopped at any poll, on one thread or two, and claims nothing then."""

import gc
import threading
from contextlib import suppress
from itertools import count

import pytest

from puzzles import Cancelled, Control, tile
from puzzles._native.tile import Tables
from tests.tile.maps import drawn

SCATTERED = drawn(
    "board:/. . . . . ./. A . . . ./. . . . . ./. . . B . ./. . . . . ./. . . . . ."
    "/area spot: A B/pieces: L4 x0-6, I2 x0-5, I1 x0-6"
)
BOX = drawn("board: 12x5/pieces: pentominoes")
JOBS = {
    "count": lambda control: tile.count(BOX, distinct=True, control=control),
    "count on threads": lambda control: tile.count(BOX, jobs=2, control=control),
    "solid": lambda control: tile.count(tile.builtin("kanoodle-pyramid"), jobs=2, control=control),
    "table": lambda control: tile.count_by_selection(SCATTERED, control=control),
    "table on threads": lambda control: tile.count_by_selection(SCATTERED, jobs=2, control=control),
    "listing": lambda control: list(tile.solutions(BOX, limit=300, control=control)),
    "beam": lambda control: tile.solve(tile.builtin("pentahexes"), control=control),
    "proof": lambda control: tile.solve(drawn("board: 14x14/pieces: I4 any"), control=control),
    "most": lambda control: tile.most(drawn("board: 7x7/pieces: X any"), control=control),
}


def stopping_at(poll):
    polls = count(1)
    return Control(on_progress=lambda control: next(polls) >= poll and control.stop())


@pytest.mark.parametrize("name", JOBS)
def test_a_stop_at_any_poll_ends_in_cancelled_or_the_right_result(name):
    job, threads, poll = JOBS[name], set(threading.enumerate()), 1
    expected = job(Control())
    while True:
        try:
            assert job(stopping_at(poll)) == expected
            break
        except Cancelled:
            assert set(threading.enumerate()) <= threads  # Those of earlier tests may end.
        poll += 1 + poll // 4
    assert poll > 2


def test_a_stop_inside_c_frees_the_tables_at_once():
    """The page stops a count at every move, and a phone cannot wait for the collector."""

    def held():
        return sum(isinstance(each, Tables) for each in gc.get_objects())

    endless = drawn("board: 20x20/pieces: pentominoes any")
    gc.disable()
    try:
        before = held()
        for poll in range(1, 12):
            with suppress(Cancelled):
                tile.count(endless, control=stopping_at(poll))
        assert held() == before
    finally:
        gc.enable()
