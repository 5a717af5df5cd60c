"""How long a job has left to run."""

from puzzles._core.control import Control

_UNITS = ((86_400, "days"), (3600, "h"), (60, "min"), (1, "s"))


class Pace:
    """It goes by the progress that it has seen, as a resumed job starts with some done."""

    def __init__(self) -> None:
        self._first: tuple[float, float] | None = None  # A time, and the share done then.
        self._latest = 0.0

    def time_left(self, control: Control) -> str:
        """Such as "about 12 min left", or "" while there is no telling."""
        done, now = control.fraction, control.elapsed
        if done is None:
            return ""
        if self._first is None or done < self._latest / 2:  # The job is at another stage.
            self._first = now, done
        self._latest = done
        since, start = self._first
        if done <= start:
            return ""
        seconds = (now - since) * (1 - done) / (done - start)
        size, unit = next((each for each in _UNITS if seconds >= 2 * each[0]), _UNITS[-1])
        return f"about {seconds / size:.0f} {unit} left"
