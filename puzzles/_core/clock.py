"""Today's date. The page sets it ahead, to prepare what a later visit will show."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class SetClock:
    """If it was never read, then whatever was done under it is the same on every day."""

    def __init__(self, day: datetime.date) -> None:
        self.day = day
        self.was_read = False


_set_clock: ContextVar[SetClock | None] = ContextVar("clock", default=None)


def today() -> datetime.date:
    clock = _set_clock.get()
    if clock is None:
        return datetime.date.today()
    clock.was_read = True
    return clock.day


@contextmanager
def set_to(day: datetime.date) -> Iterator[SetClock]:
    clock = SetClock(day)
    token = _set_clock.set(clock)
    try:
        yield clock
    finally:
        _set_clock.reset(token)
