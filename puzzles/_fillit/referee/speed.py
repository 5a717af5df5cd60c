"""Times programs on the same files, so that they can be ranked."""

from collections.abc import Sequence
from random import Random

from puzzles._core.control import Control
from puzzles._fillit.format import parse
from puzzles._fillit.model import SHAPES
from puzzles._fillit.referee.contestant import locate, run_on_text
from puzzles._fillit.referee.good_files import text_of
from puzzles._fillit.solve import solve

# From what plain backtracking does at once to what only a good search does at all.
SIZES = (7, 8, 8, 9, 10, 10, 11, 11, 12, 14, 18, 23)

_SHORT_RUN_SECONDS, _TRIES_OF_A_SHORT_RUN = 0.1, 3
# Times that differ by less are the same, as far as a shared machine can tell.
_NOISE_SHARE, _NOISE_SECONDS = 0.05, 0.01


def time_taken(program: str, seed: int, max_pieces: int, timeout: float, control: Control) -> float:
    """The seconds for all the files. One that gets no right answer counts as the whole time-out."""
    random, path = Random(f"speed {seed}"), locate(program)
    files = [text_of(random.choices(SHAPES, k=min(size, max_pieces))) for size in SIZES]
    return sum(_best_time(path, text, timeout, control) for text in files)


def _best_time(program: str, text: str, timeout: float, control: Control) -> float:
    expected = f"{solve(parse(text), control=control)}\n"
    best = timeout
    for _ in range(_TRIES_OF_A_SHORT_RUN):
        run = run_on_text(program, text, timeout, control)
        if run.output != expected or run.timed_out or run.crash:
            break
        best = min(best, run.seconds)
        if best > _SHORT_RUN_SECONDS:
            break
    return best


def rank(seconds: float, times: Sequence[float]) -> int:
    """From 1 for the fastest. Programs that are about as fast share a rank."""
    clearly_less = seconds * (1 - _NOISE_SHARE) - _NOISE_SECONDS
    return 1 + len([other for other in times if other < clearly_less])
