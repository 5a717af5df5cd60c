"""`python -m bench [SUITE [OPTIONS]]`: one suite, or all of them with their defaults."""

import platform
import subprocess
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
    if argv:
        print(f"\n# {argv[0]}", flush=True)
        import_module(f"bench.{argv[0]}").main(argv[1:])
        return
    print(f"Python {platform.python_version()} on {platform.platform()}", flush=True)
    # A process each: after the peers are imported, one garbage collection takes about 0.2 s.
    for suite in SUITES:
        if status := subprocess.run([sys.executable, "-m", "bench", suite]).returncode:
            sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
