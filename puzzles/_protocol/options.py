"""How a puzzle declares command-line options, and those that many commands take."""

from typing import Any

from puzzles._core.arguments import MAX_JOBS
from puzzles._core.outcomes import Level
from puzzles._protocol.values import seconds, whole_number

MAX_GENERATED = 100_000
SMALLEST_CELL, LARGEST_CELL = 2, 200  # Of a cut-out, in millimetres.
MAX_PRINTED = 2000
MAX_PER_PAGE = 20
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # In millimetres.
FILE_HELP = "a file, - for standard input, or a name from the list command"


class Option:
    """One argument, in argparse's terms. `verbs` limits a puzzle's option to some of its verbs."""

    def __init__(self, *flags: str, verbs: tuple[str, ...] = (), **keywords: Any) -> None:
        self.flags = flags
        self.verbs = verbs
        self.keywords = keywords

    def but(self, **keywords: Any) -> "Option":
        return Option(*self.flags, verbs=self.verbs, **self.keywords | keywords)


JSON = Option("--json", action="store_true", help="print one JSON object a line")
TIMEOUT = Option(
    "--timeout", type=seconds, metavar="S", help="give up after S seconds, for each file"
)
JOBS = Option(
    "--jobs",
    type=whole_number(1, MAX_JOBS),
    default=1,
    metavar="N",
    help="use up to N cores (default 1)",
)
SCHEDULER = Option(
    "--scheduler", metavar="ADDRESS", help="work on this Dask cluster, such as tcp://host:8786"
)
PICTURE = Option("--picture", metavar="OUT", help="also draw the result in OUT.svg or OUT.png")
SEED = Option(
    "--seed", type=whole_number(0), metavar="N", help="the same seed gives the same result"
)
LEVEL = Option(
    "--level",
    type=str.lower,
    choices=[str(level) for level in Level],
    help="how hard (default intermediate)",
)
