"""What the static site shows before its Python has started."""

import datetime

import pytest

from puzzles._core import clock
from puzzles._core.control import Control
from puzzles._play.context import Context
from puzzles._play.prospects import DAYS_AHEAD, NextDay, Today
from puzzles._play.shelf import Shelf
from puzzles._play.wire import line
from puzzles._registry import PUZZLES
from tests.play.seat import Seat

NEW_YEARS_EVE = datetime.date(2031, 12, 31)


@pytest.fixture(autouse=True)
def _on_new_years_eve():
    with clock.set_to(NEW_YEARS_EVE):
        yield


def answer(request, puzzle="tile"):
    return request.answer(Context(puzzle, Shelf(None), Control()))


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_board_without_dates_holds_on_every_day(puzzle):
    seat = Seat(puzzle, builtin="kanoodle" if puzzle == "tile" else "")
    seat.hint()
    prospect = answer(Today(seat.position), puzzle)
    seat.do("arrive")
    assert (prospect.day, prospect.as_left) == (None, None)
    assert line(reply=prospect.arrived) == line(reply=seat.reply)


@pytest.mark.parametrize("is_begun", [False, True])
def test_a_calendar_has_a_view_for_each_day_and_it_is_the_one_that_a_visit_gets(is_begun):
    seat = Seat("tile", builtin="a-puzzle-a-day")
    if is_begun:
        seat.hint()
    left = seat.position
    assert answer(Today(left)).day == NEW_YEARS_EVE
    days = [NEW_YEARS_EVE + datetime.timedelta(ahead) for ahead in range(-1, DAYS_AHEAD + 1)]
    past, *coming, too_far = (answer(NextDay(left, after=day)) for day in days)
    assert (past, too_far) == (None, None)
    assert [each.day for each in coming] == [
        datetime.date(2032, 1, day) for day in range(1, DAYS_AHEAD + 1)
    ]
    for prospect in coming:
        assert f" {prospect.day.day} January 2032" in prospect.arrived.view.score
        with clock.set_to(prospect.day):
            seat.go(left)
            seat.do("arrive")
        assert line(reply=prospect.arrived) == line(reply=seat.reply)
    assert clock.today() == NEW_YEARS_EVE


def test_a_reload_keeps_a_chosen_date_and_a_new_visit_goes_to_today():
    seat = Seat("tile", builtin="a-puzzle-a-day")
    seat.do("date", value="2033-05-17")
    prospect = answer(Today(seat.position))
    assert "17 May 2033" in prospect.as_left.view.score
    assert "31 December 2031" in prospect.arrived.view.score
