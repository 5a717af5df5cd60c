"""atheris on the Python readers: `python -m tests.fuzz.readers CORPUS [libFuzzer flags]`.

An input's first byte chooses the reader.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["puzzles"]):
    from tests.fuzz.targets import all_targets, feed

    TARGETS = list(all_targets())


def try_input(data):
    if data:
        feed(TARGETS[data[0] % len(TARGETS)][0], data[1:])


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for index, (_, samples) in enumerate(TARGETS):
        for number, sample in enumerate(samples):
            (corpus / f"sample-{index}-{number}").write_bytes(bytes([index]) + sample.encode())
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
