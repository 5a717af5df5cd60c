"""What later visits will show of a position. The static site shows that while Python starts."""

import datetime

from msgspec import Struct

from puzzles._core import clock
from puzzles._play.context import Context, Reply
from puzzles._protocol.position import KeptPosition, Outcome

DAYS_AHEAD = 14


class Prospect(Struct):
    """It holds on `day` alone, in the player's time zone, or else for as long as the position.

    A tab's first visit of the day shows `arrived`. So does a reload, unless there is an `as_left`.
    """

    day: datetime.date | None
    arrived: Reply
    as_left: Reply | None = None


class Today(Struct, tag="today's prospect"):
    position: KeptPosition

    def answer(self, context: Context) -> Prospect:
        with clock.set_to(clock.today()) as set_clock:
            arrived, as_left = _arrived(context, self.position), None
            if arrived.position != self.position:
                as_left = context.reply(Outcome(context.game(self.position).state, effect="look"))
        return Prospect(set_clock.day if set_clock.was_read else None, arrived, as_left)


class NextDay(Struct, tag="next day's prospect"):
    """For a position whose prospect holds only for a day, as a calendar's does. The answer is None
    past DAYS_AHEAD. A move has to wait while a view is drawn, so each day is a question of its own.
    """

    position: KeptPosition
    after: datetime.date

    def answer(self, context: Context) -> Prospect | None:
        if not 0 <= (self.after - clock.today()).days < DAYS_AHEAD:
            return None
        day = self.after + datetime.timedelta(1)
        with clock.set_to(day):
            return Prospect(day, _arrived(context, self.position))


def _arrived(context: Context, position: KeptPosition) -> Reply:
    return context.reply(context.game(position).arrive())
