"""`puzzles PUZZLE generate --count K` as a function."""

from collections.abc import Iterator
from typing import Any

from puzzles._core.control import Control
from puzzles._core.outcomes import Level


def generate_many(
    puzzle: str,
    seed: int,
    count: int,
    *,
    level: Level | str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    control: Control | None = None,
    **options: Any,
) -> Iterator[str]:
    """The file texts of `count` new challenges, no two equal up to symmetry.

    `options` are those of the puzzle's own `generate`. With `jobs` above 1 the work is done in new
    processes, so a script must call this under `if __name__ == "__main__"`.
    """
    from puzzles._jobs.series import series
    from puzzles._registry import configured_puzzle

    if level is not None:
        options["level"] = Level(level)
    configured = configured_puzzle(puzzle, options, "generate")
    if level is not None:
        configured.require_level()
    return series(configured, seed, count, jobs, scheduler, control or Control())
