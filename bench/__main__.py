"""`python -m bench [SUITE [OPTIONS]]`: one suite, or all of them with their defaults."""

import platform
import sys
from importlib import import_module

SUITES = (
    "fillit",
    "fillit_ladder",
    "hunt",
    "tile",
    "tilings",
    "cliffs",
    "solids",
    "fold",
    "river",
    "laser",
    "laser_hunt",
    "books",
    "limits",
    "site",
)


def main(argv: list[str]) -> None:
    if argv and argv[0] not in SUITES:
        sys.exit(
            f"usage: make bench [ARGS='SUITE [--help]'], with SUITE one of {', '.join(SUITES)}"
        )
    print(f"Python {platform.python_version()} on {platform.platform()}")
    for suite in argv[:1] or SUITES:
        print(f"\n# {suite}", flush=True)
        import_module(f"bench.{suite}").main(argv[1:])


if __name__ == "__main__":
    main(sys.argv[1:])
